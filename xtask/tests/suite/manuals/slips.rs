//! Programs with one small slip fail a case, and the report names the slip or says less.

use std::collections::HashMap;
use std::fs;

use super::edited::{edited, BLOCKED, FINISHED};
use crate::harness::solvers::{entries, judge, list, program, root};
use crate::harness::{quoted, sweep};

const RECURSION: &str = "best = best.max(POINTS[to] + best_score(&throws[1..], pieces));";

/// Each of these takes seconds.
#[test]
fn faults_in_yut_nori() {
    let tests = [
        a_corner_that_blocks_an_inner_square_is_named_by_both_squares,
        a_corner_that_blocks_one_route_alone_fails_a_case,
        two_slips_are_not_blamed_on_a_third,
        a_piece_that_is_overlooked_is_named_and_no_square_is_blamed,
        a_piece_that_finishes_but_is_not_moved_is_named_with_or_without_marks,
        scores_that_are_too_high_get_a_name,
    ];
    for test in sweep(&tests[..1], &tests) {
        test();
    }
}

fn a_corner_that_blocks_an_inner_square_is_named_by_both_squares() {
    let corner = "if to != GOAL && pieces.contains(&to) || (to == 31 && from != 10 && pieces.contains(&10)) {";
    edited("yut-nori", &[(BLOCKED, corner)])
        .names(&["20-blocks-30d"])
        .says("lets a piece on the corner 20 block the inner 30")
        .omits("the 13");
}

/// With an array for each route, the corner 20 and the inner 30 are both a tenth step.
fn a_corner_that_blocks_one_route_alone_fails_a_case() {
    let by_step = [
        ("&mut [START; 4]", "&mut [START; 4], [0; 4]"),
        ("&mut [usize; 4]", "&mut [usize; 4], steps: [u8; 4]"),
        ("&throws[1..], pieces", "&throws[1..], pieces, walked"),
        (
            BLOCKED,
            "let mut walked = steps;
            walked[piece] += throws[0];
            let is_marked = |corner| walked[piece] == corner && pieces.contains(&corner.into());
            if to != GOAL && (pieces.contains(&to) || is_marked(10) || is_marked(15)) {",
        ),
    ];
    edited("yut-nori", &by_step)
        .says("WA yut-nori/test-")
        .omits("the 13");
}

fn two_slips_are_not_blamed_on_a_third() {
    let two = "if to != GOAL && pieces.contains(&to)
        || (to == 31 && pieces.contains(&10))
        || (to == 30 && pieces.contains(&3)) {";
    edited("yut-nori", &[(BLOCKED, two)])
        .names(&[])
        .says("but these moves score")
        .omits("every best play has");
}

fn a_piece_that_is_overlooked_is_named_and_no_square_is_blamed() {
    let in_order = (
        FINISHED,
        "if from == GOAL || (from == START && pieces[..piece].contains(&START)) {",
    );
    let one_pair = "if to != GOAL && (0..4).any(|it| (piece, it) != (1, 3) && pieces[it] == to) {";
    let first_three = "if to != GOAL && pieces[..3].contains(&to) {";
    for (edits, name) in [
        (&[in_order, (BLOCKED, one_pair)][..], "piece-2-misses-4"),
        (&[in_order, (BLOCKED, first_three)], "piece-4-unseen"),
        (&[(BLOCKED, first_three)], "a-piece-unseen"),
    ] {
        edited("yut-nori", edits)
            .names(&[name])
            .says("lets a piece stop on another")
            .omits("share");
    }
}

fn a_piece_that_finishes_but_is_not_moved_is_named_with_or_without_marks() {
    let stays = (
        "pieces[piece] = to;",
        "if to != GOAL { pieces[piece] = to; }",
    );
    let marks = [
        stays,
        (
            "const START",
            "static mut TAKEN: [bool; 33] = [false; 33];\nconst START",
        ),
        (
            BLOCKED,
            "let is_taken = unsafe { TAKEN[from] = false; TAKEN[to] };
            if to != GOAL && is_taken { unsafe { TAKEN[from] = true; }",
        ),
        (
            RECURSION,
            "unsafe { TAKEN[to] = true; }
            best = best.max(POINTS[to] + best_score(&throws[1..], pieces));
            unsafe { TAKEN[to] = false; TAKEN[from] = true; }",
        ),
    ];
    for edits in [&[stays][..], &marks] {
        edited("yut-nori", edits)
            .names(&["finisher-stays"])
            .says("on a move to the goal");
    }
}

fn scores_that_are_too_high_get_a_name() {
    let kept = [
        ("best_score(&throws, &mut", "best_score(0, &throws, &mut"),
        ("fn best_score(", "fn best_score(mut score: u32, "),
        ("return 0;", "return score;"),
        (
            RECURSION,
            "score += POINTS[to]; best = best.max(best_score(score, &throws[1..], pieces));",
        ),
    ];
    let goal = [("POINTS[to] +", "POINTS[to] + 42 * u32::from(to == GOAL) +")];
    for (edits, name) in [
        (&kept[..], "score-never-taken-back"),
        (&goal, "goal-scores-42"),
        (&[("28, 27, 26,", "28, 72, 26,")], "27c-scores-72"),
    ] {
        edited("yut-nori", edits).names(&[name]).omits("would not");
    }
}

#[test]
fn a_one_that_is_taken_for_a_blank_is_named() {
    let by_centre = "if grid[4] != BLANK { return 3 * grid[4]; }
        if let Some(at) = (0..4).find(|&at| grid[at] > 1 && grid[8 - at] > 0) {
            return (grid[at] + grid[8 - at]) / 2 * 3;
        }
        return grid.iter().sum::<i64>() / 6 * 3;";
    let start = "fn line_sum(grid: &[i64; 9]) -> i64 {";
    edited("magic-square", &[(start, &format!("{start} {by_centre}"))]).names(&["one-is-blank"]);
}

#[test]
fn queens_whose_marks_stay_are_named() {
    let never_cleared = ("board.columns[column] = false;", "");
    edited("n-queens", &[never_cleared]).names(&["never-undoes"]);
}

#[test]
fn a_pass_says_what_it_rules_out_only_where_that_holds() {
    let solver = quoted(&program("yut-nori"));
    let passing = format!("{solver} --allow-pass");
    for (flags, holds) in [
        (&["--cmd", &solver][..], true),
        (&["--cmd", &solver, "--case", "sample-1"], false),
        (&["--cmd", &solver, "--tolerance", "0.5"], false),
        (&["--cmd", &passing, "--variant", "allow-pass"], false),
    ] {
        let report = judge(&[&["check", "yut-nori"], flags].concat()).stderr;
        assert!(report.contains(" passed, 0 failed"), "{report}");
        assert_eq!(report.contains("This rules out"), holds, "{report}");
    }
}

#[test]
fn most_slips_are_named_and_none_gets_anothers_name() {
    const PROBLEM: &str = "yut-nori";
    let mut paths = entries(&root().join("testdata").join(PROBLEM));
    paths.retain(|path| path.extension().is_some_and(|it| it == "in"));
    let cases = Vec::from_iter(paths.iter().map(|it| fs::read_to_string(it).unwrap()));
    let diagnoses = list(PROBLEM, &["diagnoses"], &[]);
    let sentences: HashMap<_, _> = diagnoses.chunks(4).map(|it| (&it[0], &it[1])).collect();

    let (mut named, mut unnamed) = (0, Vec::new());
    for name in diagnoses.iter().step_by(4 * 89 * sweep(80, 1)) {
        let (mut inputs, mut pairs) = (cases.clone(), Vec::new());
        // As the runner does it, but with one process for all the answers.
        let reply = loop {
            let answers = list(PROBLEM, &["wrong", name], &inputs);
            pairs.extend(
                inputs
                    .into_iter()
                    .zip(answers)
                    .flat_map(<[String; 2]>::from),
            );
            let reply = list(PROBLEM, &["diagnose"], &pairs);
            match reply.split_first() {
                Some((word, more)) if word == "try" => inputs = more.to_vec(),
                _ => break reply,
            }
        };
        match reply.get(2) {
            Some(sentence) => {
                // It may be one of two alternatives.
                let does = sentences[name].split_once("a solver that ").unwrap().1;
                assert!(
                    sentence.contains(does.trim_end_matches('.')),
                    "{name}: {sentence}"
                );
                named += 1;
            }
            None => unnamed.push(name),
        }
    }
    assert!(unnamed.len() * 10 < named, "{unnamed:?} got no name");
}
