//! Journals survive what ends a run, and are never changed when they are refused.

use std::fs;

use crate::program::{assert_refused, ended, Folder};

const COUNT_9: &str = "count 9 --journal j";

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    lines.sort_unstable();
    lines
}

fn journal_of(arguments: &str) -> String {
    let folder = Folder::new();
    folder.answer(arguments);
    folder.read("j")
}

#[test]
fn journals_of_version_1_still_open_and_are_what_a_count_writes() {
    let folder = Folder::new();
    for (name, arguments, stored) in [
        (
            "first",
            "count 9 --shard 1/2",
            include_str!("../../fixtures/v1-n9-1of2.journal"),
        ),
        (
            "second",
            "count 9 --shard 2/2",
            include_str!("../../fixtures/v1-n9-2of2.journal"),
        ),
        (
            "large",
            "count 16 --shard 3/40",
            include_str!("../../fixtures/v1-n16-3of40.journal"),
        ),
    ] {
        folder.write(name, &stored[..stored.len() * 2 / 3]);
        assert_eq!(folder.answer(&format!("{arguments} --journal {name}")), "");
        assert_eq!(sorted_lines(&folder.read(name)), sorted_lines(stored));
    }
    assert_eq!(folder.answer("merge first second"), "352\n");
}

#[test]
fn a_journal_cut_anywhere_resumes_on_any_kernel() {
    let (folder, whole) = (Folder::new(), journal_of(COUNT_9));
    for length in (0..130).chain(whole.len() - 25..=whole.len()) {
        folder.write("j", &whole[..length]);
        assert_eq!(
            folder.answer("count 9 --journal j --kernel portable"),
            "352\n"
        );
        assert_eq!(sorted_lines(&folder.read("j")), sorted_lines(&whole));
    }
    assert_eq!(folder.answer("count 9 --journal j --distinct"), "46\n");
}

#[test]
fn a_power_cut_or_a_copy_through_windows_loses_nothing() {
    let (folder, whole) = (Folder::new(), journal_of(COUNT_9));
    let half = &whole[..whole.len() / 2];
    for text in [
        half.to_owned() + &"\0".repeat(5000),
        "\0".repeat(5000),
        whole[..20].to_owned() + &"\0".repeat(5000),
        format!("\u{feff}{}", half.replace('\n', "\r\n")),
    ] {
        folder.write("j", &text);
        assert_eq!(folder.answer(COUNT_9), "352\n");
        assert_eq!(folder.read("j").lines().count(), whole.lines().count());
        assert_eq!(folder.answer("merge j"), "352\n");
    }
}

#[test]
fn what_an_editor_adds_or_drops_is_no_damage() {
    let (folder, whole) = (Folder::new(), journal_of(COUNT_9));
    let second_line = whole.split_inclusive('\n').nth(1).unwrap();
    let edits: [fn(&str) -> String; 6] = [
        |text| text.replace('\n', "\r"),
        |text| format!("{text}\n"),
        |text| format!("\n{text}\r\n  "),
        |text| text.replace('\n', " \t\n"),
        |text| text.replace('\n', "\n\n"),
        |text| text.trim_end().to_owned(),
    ];
    for edit in edits {
        folder.write("j", &edit(&whole.replace(second_line, "")));
        assert_refused(folder.run("merge j"), 1, "units left: 1\n");
        assert_eq!(folder.answer(COUNT_9), "352\n");
        assert_eq!(folder.answer("merge j"), "352\n");
    }
}

#[test]
fn any_changed_byte_is_refused() {
    let (folder, whole) = (Folder::new(), journal_of(COUNT_9));
    for index in (0..110).chain(whole.len() - 20..whole.len()) {
        let mut bytes = whole.clone().into_bytes();
        bytes[index] ^= 1;
        let damaged = String::from_utf8(bytes).unwrap();
        folder.write("j", &damaged);
        assert_refused(folder.run(COUNT_9), 2, "cannot use the journal j");
        assert_eq!(folder.read("j"), damaged);
    }
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let (folder, whole) = (Folder::new(), journal_of(COUNT_9));
    let other = journal_of("count 8 --journal j");
    let foreign_record = other.split_inclusive('\n').nth(1).unwrap();
    let newer = "n-queens-journal version=2 n=9";
    for (text, reason) in [
        (other.clone(), "it is for n = 8, shard 1/1, not for n = 9"),
        (journal_of("count 9 --shard 2/3 --journal j"), "shard 2/3"),
        ("dear diary\n".into(), "not an n-queens journal"),
        (whole.replace("n=9", "n=8"), "line 1 is a damaged header"),
        ("\0".repeat(300) + &whole[1..], "not an n-queens journal"),
        ("352".into(), "not an n-queens journal"),
        (whole.clone() + foreign_record, "is damaged"),
        (whole.clone() + "a note", "is damaged"),
        (whole.clone() + "\0\0\0 1", "is damaged"),
        (
            format!("{newer} {:08x}\n", crc32fast::hash(newer.as_bytes())),
            "use a newer release",
        ),
    ] {
        folder.write("j", &text);
        assert_refused(folder.run(COUNT_9), 2, reason);
        assert_eq!(folder.read("j"), text);
    }
    assert_refused(folder.run("count 9 --journal ."), 2, "not a regular file");
}

#[test]
fn a_running_count_locks_its_journal_and_a_killed_one_leaves_its_work() {
    let _watchdog = judge_io::testkit::watchdog();
    let folder = Folder::new();
    let arguments = "count 21 --threads 1 --journal j";
    let mut kept = String::new();
    for _ in 0..2 {
        let mut running = folder.start(arguments);
        folder.wait_for(&mut running, "j", kept.len() + 1000);
        let second = folder.run(arguments);
        running.kill().unwrap();
        running.wait().unwrap();
        assert_refused(second, 2, "another process is using it");

        let journal = folder.read("j");
        assert!(journal.starts_with(&kept));
        let mut lines = sorted_lines(&journal);
        lines.dedup();
        assert_eq!(lines.len(), journal.lines().count(), "work was redone");
        assert_refused(folder.run("merge j"), 1, "shard 1/1: unfinished");
        kept = journal[..=journal.rfind('\n').unwrap()].to_owned();
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "the lock keeps other programs out")]
fn a_count_stops_when_its_journal_is_taken_from_under_it() {
    let _watchdog = judge_io::testkit::watchdog();
    let (removed, edited) = ("saved in j.rescued,", "another program changed it");
    type Meddler = fn(&Folder);
    let meddlers: [(Meddler, &str); 3] = [
        (|folder| fs::remove_file(folder.path("j")).unwrap(), removed),
        (
            |folder| {
                folder.write("copy", &folder.read("j"));
                fs::rename(folder.path("copy"), folder.path("j")).unwrap();
            },
            removed,
        ),
        (|folder| folder.write("j", &folder.read("j")[..500]), edited),
    ];
    for (meddle, reason) in meddlers {
        let folder = Folder::new();
        let mut running = folder.start("count 21 --threads 1 --journal j");
        folder.wait_for(&mut running, "j", 1000);
        let before = folder.read("j");
        meddle(&folder);
        assert_refused(ended(running.wait_with_output().unwrap()), 2, reason);
        let kept = if reason == removed { "j.rescued" } else { "j" };
        assert!(reason == edited || folder.read(kept).starts_with(&before));
        assert_refused(folder.run(&format!("merge {kept}")), 1, "unfinished");
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs ulimit")]
fn a_full_disk_gives_no_total_and_a_journal_that_resumes() {
    let folder = Folder::new();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 4; exec \"$0\" count 14 --journal j",
    ]);
    shell
        .arg(env!("CARGO_BIN_EXE_n-queens"))
        .current_dir(folder.path(""));
    assert_refused(
        crate::program::outcome(&mut shell),
        2,
        "cannot add to the journal",
    );
    assert!(folder.read("j").len() >= 2048);
    assert_eq!(folder.answer("count 14 --journal j"), "365596\n");
}
