//! Sharded counts are killed, damaged, edited and resumed at random. Every run must end in the
//! right total or in a refusal that names the cause, and doing as it says must lead to the total.

use std::fs;
use std::time::Duration;

use fastrand::Rng;
use judge_io::testkit::sweep;

use crate::program::{ended, miscounted, Folder, Outcome};

/// OEIS A000170.
const BOARDS: [(usize, &str); 3] = [(11, "2680\n"), (13, "73712\n"), (15, "2279184\n")];

#[test]
fn counts_end_in_the_right_total() {
    (0..sweep(8, 200)).for_each(suffer);
}

fn suffer(seed: u64) {
    println!("seed {seed}");
    let (rng, folder) = (&mut Rng::with_seed(seed), &Folder::new());
    let ((n, total), shards) = (rng.choice(BOARDS).unwrap(), rng.usize(1..=3));
    let count = |shard| format!("count {n} --shard {shard}/{shards} --journal {shard}");
    let names: Vec<String> = (1..=shards).map(|shard| shard.to_string()).collect();
    let on_all = |command| folder.run(&format!("{command} {}", names.join(" ")));
    names.iter().for_each(|name| folder.write(name, ""));

    // Two wrong sums could cancel modulo 8, and only an audit would see that.
    let mut may_miscount = true;
    for _ in 0..8 {
        let shard = rng.usize(1..=shards);
        let name = &names[shard - 1];
        let mut running = folder.start(&count(shard));
        if rng.bool() {
            std::thread::sleep(Duration::from_micros(rng.u64(..15_000)));
            if cfg!(unix) && rng.bool() {
                folder.write("saved", &folder.read(name));
                fs::rename(folder.path("saved"), folder.path(name)).unwrap();
            } else {
                running.kill().unwrap();
            }
        }
        let output = running.wait_with_output().unwrap();
        if output.status.code() == Some(2) {
            assert_names_a_cause(&ended(output));
        }
        folder.write(name, &mishap(rng, &folder.read(name), &mut may_miscount));
        match on_all("merge") {
            (0, printed, _) => assert_eq!(printed, total),
            refusal => assert_names_a_cause(&refusal),
        }
    }

    for (shard, name) in (1..).zip(&names) {
        while let (2, _, refusal) = folder.run(&count(shard)) {
            let damaged = number_after(&refusal, "line ").or(number_after(&refusal, "lines "));
            match damaged.filter(|_| !is_about_the_header(&refusal)) {
                Some(line) => delete_line(folder, name, line),
                None => {
                    assert!(is_about_the_header(&refusal), "{refusal}");
                    fs::remove_file(folder.path(name)).unwrap();
                }
            }
        }
        if let (1, verdict, _) = folder.run(&format!("audit --all {name}")) {
            delete_line(
                folder,
                name,
                number_after(&verdict, "wrong: line ").unwrap(),
            );
            folder.answer(&count(shard));
        }
    }
    assert_eq!(on_all("merge"), (0, total.into(), String::new()));
}

fn mishap(rng: &mut Rng, journal: &str, may_miscount: &mut bool) -> String {
    let (before, after) = journal.split_at(rng.usize(..=journal.len()));
    let mut lines: Vec<&str> = journal.split_inclusive('\n').collect();
    // Counted from 0, and never the header.
    let line = rng.usize(1..lines.len().max(2));
    match rng.u8(..10) {
        0 => before.to_owned(),
        1 => before.to_owned() + &"\0".repeat(after.len()),
        2 => format!(
            "{before}{}{}",
            rng.alphanumeric(),
            after.get(1..).unwrap_or("")
        ),
        3 => journal.replace('\n', " \r\n") + "\n",
        4 => journal.trim_end().to_owned(),
        5 if line < lines.len() => {
            lines.remove(line);
            lines.concat()
        }
        6 if line < lines.len() => {
            rng.shuffle(&mut lines[1..]);
            lines.concat()
        }
        7 | 8 if *may_miscount && lines.get(line).is_some_and(|text| is_sealed(journal, text)) => {
            *may_miscount = false;
            miscounted(journal, line + 1, rng.u128(1..8))
        }
        _ => journal.to_owned(),
    }
}

fn is_sealed(journal: &str, line: &str) -> bool {
    let sealed = |(record, _)| crate::program::sealed(journal, record);
    let has_header = journal
        .lines()
        .next()
        .is_some_and(|header| header.trim().contains(' '));
    has_header && line.trim_end().rsplit_once(' ').map(sealed).as_deref() == Some(line.trim_end())
}

#[track_caller]
fn assert_names_a_cause((code, out, errors): &Outcome) {
    let causes: &[&str] = match code {
        1 => &["work is missing"],
        _ => &[
            "is damaged",
            "are not records",
            "is wrong, and is not printed",
            "during the count",
        ],
    };
    let is_named = causes.iter().any(|cause| errors.contains(cause)) || is_about_the_header(errors);
    assert!(
        *code <= 2 && out.is_empty() && is_named,
        "{code}: {out}{errors}"
    );
}

fn is_about_the_header(refusal: &str) -> bool {
    refusal.contains("a damaged header") || refusal.contains("not an n-queens journal")
}

fn number_after(text: &str, label: &str) -> Option<usize> {
    text.split_once(label)?.1.split(' ').next()?.parse().ok()
}

fn delete_line(folder: &Folder, name: &str, line: usize) {
    let journal = folder.read(name);
    let mut lines: Vec<&str> = journal.split_inclusive('\n').collect();
    lines.remove(line - 1);
    folder.write(name, &lines.concat());
}
