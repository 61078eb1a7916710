//! `merge` gives a total only when every unit is accounted for, once.
#![cfg(feature = "cli")]

mod program;

use program::{assert_refused, Folder};

/// Journals `1` to `4` of n = 12.
fn four_shards() -> Folder {
    let folder = Folder::new();
    for shard in 1..=4 {
        assert_eq!(
            folder.answer(&format!("count 12 --shard {shard}/4 --journal {shard}")),
            ""
        );
    }
    folder
}

/// The header of `journal`, and one record with a right checksum.
fn forged(journal: &str, record: &str) -> String {
    let header = journal.lines().next().unwrap();
    let (body, _) = header.rsplit_once(' ').unwrap();
    let checksum = crc32fast::hash(format!("{body}{record}").as_bytes());
    format!("{header}\n{record} {checksum:08x}\n")
}

fn first_unit(journal: &str) -> &str {
    &journal.lines().nth(1).unwrap()[..7]
}

#[test]
fn repeated_work_counts_once() {
    let folder = four_shards();
    folder.answer("count 12 --shard 2/3 --journal other");
    assert_eq!(folder.answer("count 12 --shard 1/1 --journal whole"), "");
    for journals in [
        "1 2 3 4",
        "4 2 2 3 1 4",
        "other 1 2 3 4",
        "whole",
        "3 whole",
    ] {
        assert_eq!(folder.answer(&format!("merge {journals}")), "14200\n");
    }
}

#[test]
fn missing_work_is_named() {
    let folder = four_shards();
    let lines: Vec<_> = folder
        .read("2")
        .split_inclusive('\n')
        .map(String::from)
        .collect();
    folder.write("2", &lines[..lines.len() - 3].concat());
    let (code, out, errors) = folder.run("merge 1 2 4");
    let left = folder.read("3").lines().count() - 1;
    let expected = format!(
        "no total for n = 12: work is missing\n  shard 2/4: unfinished, units left: 3\n  \
         shard 3/4: no journal, units left: {left}\n"
    );
    assert_eq!((code, out.as_str(), errors), (1, "", expected));
}

#[test]
fn a_shard_without_work_needs_no_journal() {
    let folder = Folder::new();
    folder.answer("count 1 --shard 1/9 --journal j");
    assert_eq!(folder.answer("merge j"), "1\n");
}

#[test]
fn disagreement_and_damage_give_no_total() {
    let folder = four_shards();
    let (first, second) = (folder.read("1"), folder.read("2"));
    let unit = first_unit(&first);
    folder.answer("count 11 --journal eleven");
    for (text, reason) in [
        (
            forged(&first, &format!("{unit} 99999")),
            &*format!("records of unit {unit} disagree: line 2 has 99999, and line 2 of 1 has"),
        ),
        (
            forged(&first, &format!("{} 0", first_unit(&second))),
            "line 2 has no unit of n = 12, shard 1/4",
        ),
        (forged(&first, "fffffff 0"), "line 2 has no unit"),
        (first.clone() + &second, "is damaged"),
        (folder.read("eleven"), "it is for n = 11"),
        (String::new(), "it is empty"),
    ] {
        folder.write("bad", &text);
        assert_refused(folder.run("merge 1 2 3 4 bad"), 2, reason);
    }
    folder.write("huge", &forged(&first, &format!("{unit} {}", u128::MAX)));
    assert_refused(folder.run("merge 2 3 4 huge"), 2, "impossibly large");
    assert_refused(folder.run("merge 1 absent"), 2, "cannot merge absent");
}
