//! The committed cases have the oracle's answers, and reject every known wrong solver.
//!
//! Each problem's testkit binary is asked, so a new problem or mistake needs no edit here.

use std::fs;
use std::path::PathBuf;

use crate::harness::solvers::{ask, entries, list, problems, root};

struct Case {
    name: String,
    input: String,
    answer: String,
}

#[test]
fn every_wrong_solver_is_rejected() {
    let mut tried = 0;
    for name in &problems() {
        let cases = cases(name);
        let survivors = list(name, &["survivors"], &items(&cases));
        assert!(
            survivors.is_empty(),
            "no case of {name} rejects {survivors:?}"
        );

        tried += wrong_solvers(name).len();
    }
    assert!(tried > 0, "no problem has a wrong solver");
}

#[test]
fn with_no_case_every_wrong_solver_survives() {
    for problem in &problems() {
        assert_eq!(list(problem, &["survivors"], &[]), wrong_solvers(problem));
    }
}

#[test]
fn every_answer_is_the_oracles() {
    for problem in &problems() {
        for case in cases(problem) {
            let expected = ask(problem, &["oracle"], &case.input);
            let same = case.answer.lines().eq(expected.lines());
            assert!(
                same,
                "{problem}/{}: the oracle answers\n{expected}",
                case.name
            );
        }
    }
}

/// Short inputs first, since they are likely to be the quick ones.
fn cases(problem: &str) -> Vec<Case> {
    let mut paths = entries(&root().join("testdata").join(problem));
    paths.retain(|path| path.extension().is_some_and(|end| end == "in"));
    assert!(!paths.is_empty(), "{problem} has no cases");
    let read = |path: PathBuf| Case {
        name: path.file_stem().unwrap().to_string_lossy().into_owned(),
        input: fs::read_to_string(&path).unwrap(),
        answer: fs::read_to_string(path.with_extension("out")).unwrap(),
    };
    let mut cases: Vec<Case> = paths.into_iter().map(read).collect();
    cases.sort_by_key(|case| (case.input.len(), case.input.clone()));
    cases
}

/// An input, its answer, and so on.
fn items(cases: &[Case]) -> Vec<String> {
    let texts = cases.iter().flat_map(|case| [&case.input, &case.answer]);
    texts.cloned().collect()
}

fn wrong_solvers(problem: &str) -> Vec<String> {
    list(problem, &["mistakes"], &[])
}
