//! What the runner says about wrong solutions to the three problems.

use std::collections::HashMap;

use super::edited::{edited, names, BLOCKED, FINISHED};
use crate::harness::solvers::{ask, judge, list, problems, program};
use crate::harness::{quoted, sweep, Session};

const SAMPLE: &str = "1 2 3 4 1 2 3 4 1 2";

/// Each of these takes seconds.
#[test]
fn faults_in_yut_nori() {
    let tests = [
        a_piece_stuck_on_40_is_told_from_narrower_mistakes,
        a_mistake_that_is_wider_than_a_listed_one_gets_a_fact_and_no_name,
        a_piece_that_is_never_blocked_on_40_has_not_finished,
        a_piece_that_is_stuck_on_a_corner_is_not_just_said_to_jump,
        slips_in_the_test_for_a_piece_in_the_way_are_named,
        a_program_that_fails_nearly_everything_is_shown_the_sample,
        a_typo_is_named_through_a_debug_line,
        a_mistake_is_named_in_another_dialect,
        a_second_fault_is_named_beside_passing_or_under_its_variant,
    ];
    for test in sweep(&tests[..1], &tests) {
        test();
    }
}

fn a_piece_stuck_on_40_is_told_from_narrower_mistakes() {
    edited("yut-nori", &[(FINISHED, "if from == GOAL || from == 20 {")])
        .names(&["stuck-on-40"])
        .says("a move from 40 to the goal")
        .says("that you get right, none needs that");
    let on_1 = "if from == GOAL || (from == 20 && throws[0] > 1) {";
    edited("yut-nori", &[(FINISHED, on_1)]).names(&["leaves-40-on-1"]);
}

fn a_mistake_that_is_wider_than_a_listed_one_gets_a_fact_and_no_name() {
    let stuck = "if from == GOAL || (from == 20 && throws[0] < 5) {";
    edited("yut-nori", &[(FINISHED, stuck)])
        .names(&[])
        .says("a move from 40 to the goal")
        .says("that you get right, only ");
}

fn a_piece_that_is_never_blocked_on_40_has_not_finished() {
    let shared = "if to != GOAL && to != 20 && pieces.contains(&to) {";
    edited("yut-nori", &[(BLOCKED, shared)]).names(&["40-never-blocked"]);
}

fn a_piece_that_is_stuck_on_a_corner_is_not_just_said_to_jump() {
    edited("yut-nori", &[(FINISHED, "if from == GOAL || from == 15 {")])
        .says("gets stuck on the corner 30")
        .says("a move that starts on the corner 30");
}

fn slips_in_the_test_for_a_piece_in_the_way_are_named() {
    edited("yut-nori", &[(BLOCKED, "if false {")])
        .names(&["never-blocked"])
        .says("If a piece could stop on another, the best score would be just what you print");
    let returns = ("continue; // Only", "return best; // Only");
    edited("yut-nori", &[returns]).names(&["returns-when-blocked"]);
}

fn a_program_that_fails_nearly_everything_is_shown_the_sample() {
    edited("yut-nori", &[("pieces[piece] = from;", "")])
        .names(&["never-undoes"])
        .says(SAMPLE);
    let on_the_way = "(1..=throws[0]).map(|n| POINTS[destination(from, n)]).sum::<u32>() +";
    edited("yut-nori", &[("POINTS[to] +", on_the_way)])
        .names(&["scores-passed-squares"])
        .says(SAMPLE)
        .says("too high");
}

fn a_typo_is_named_through_a_debug_line() {
    let debug = ("fn main() {", "fn main() { println!(\"ready\");");
    edited("yut-nori", &[("28, 27, 26,", "28, 26, 26,"), debug])
        .names(&["27c-scores-26"])
        .says("other text around its answer, such as `ready`");
}

fn a_mistake_is_named_in_another_dialect() {
    let others = "if to != GOAL && (0..4).any(|it| it != piece && pieces[it] == to) {";
    let inner_30 = ("15 => 27,", "15 | 31 => 27,");
    edited("yut-nori", &[inner_30, (BLOCKED, others)]).names(&["inner-30-taken-for-corner"]);
}

#[test]
fn a_square_that_is_filled_too_early_is_shown_with_the_line_that_is_off() {
    let early = "grid[cell] == BLANK && (grid[one] != BLANK || grid[other] != BLANK)";
    let patient = "grid[cell] == BLANK && grid[one] != BLANK && grid[other] != BLANK";
    edited("magic-square", &[(patient, early)])
        .names(&[])
        .says("Your square for")
        .says(" adds up to ");
}

#[test]
fn one_pass_over_the_cells_is_named_with_or_without_patience() {
    let rounds = "for _ in 0..3 {\n        for line in LINES {";
    let by_cell = "for at in 0..9 { for line in [LINES[at / 3], LINES[3 + at % 3]] {";
    let only_it = ("if grid[cell] ==", "if cell == at && grid[cell] ==");
    let takes_it = ("sum: i64) {", "sum: i64, at: usize) {");
    let passes_it = ("line, sum);", "line, sum, at);");
    let once = [(rounds, by_cell), only_it, takes_it, passes_it];
    edited("magic-square", &once).names(&["single-pass"]);

    let row_or_else_column = "for at in 0..9 { if grid[at] == BLANK {
        let blanks = LINES[at / 3].iter().filter(|&&it| grid[it] == BLANK).count();
        let line = LINES[if blanks == 1 { at / 3 } else { 3 + at % 3 }];";
    let fill = "grid[at] = sum - line.iter().map(|&it| grid[it]).sum::<i64>();";
    let hasty = [
        (rounds, row_or_else_column),
        ("fill_line(grid, line, sum);", fill),
    ];
    edited("magic-square", &hasty)
        .names(&["fills-too-early"])
        .says("column 1 adds up to 4");
}

#[test]
fn an_answer_that_lacks_a_row_is_told_so() {
    edited(
        "magic-square",
        &[("grid.chunks(3)", "grid.chunks(3).skip(1)")],
    )
    .names(&[])
    .says("has fewer values than expected");
}

#[test]
fn a_program_that_ignores_its_input_is_told_so() {
    let eight = ("input.trim().parse().unwrap()", "8");
    edited("n-queens", &[eight])
        .names(&[])
        .says("whatever the input")
        .says("yours 92 92 92");
}

/// The names that a command gives a wrong solver, which `request` picks from the testkit.
fn named(command: &[&str], problem: &str, request: &[&str]) -> Vec<String> {
    let testkit = program(&format!("{problem}-testkit"));
    let solver = format!("{} {}", quoted(&testkit), request.join(" "));
    names(&judge(&[command, &[problem, "--cmd", &solver]].concat()).json())
}

fn a_second_fault_is_named_beside_passing_or_under_its_variant() {
    let both = ["variant", "allow-pass", "wrong", "copies-of-40"];
    let found = named(&["check"], "yut-nori", &both);
    assert_eq!(found, ["finished-piece-passes", "copies-of-40"]);
    let found = named(&["check", "--variant", "allow-pass"], "yut-nori", &both);
    assert_eq!(found, ["copies-of-40"]);
}

#[test]
fn one_failure_is_enough_to_start_from() {
    let found = named(
        &["stress", "--seed", "1"],
        "yut-nori",
        &["wrong", "copies-of-35"],
    );
    assert_eq!(found, ["copies-of-35"]);
}

#[test]
fn every_known_mistake_is_named() {
    for problem in &problems() {
        let diagnoses = list(problem, &["diagnoses"], &[]);
        let sentences: HashMap<_, _> = diagnoses.chunks(4).map(|it| (&it[0], &it[1])).collect();
        let mistakes = list(problem, &["mistakes"], &[]);
        for name in mistakes.into_iter().step_by(sweep(40, 1)) {
            match &named(&["check"], problem, &["wrong", &name])[..] {
                [found] => assert_eq!(sentences[found], sentences[&name]),
                found => panic!("{name} got {found:?}"),
            }
        }
    }
}

#[test]
fn a_near_miss_on_any_problem_is_told_with_the_flag_that_allows_it() {
    let solver = quoted(&program("n-queens"));
    // It prints 2, 10 and 4.
    for (answers, fact) in [
        (
            ["2.01", "10.05", "4.01"],
            "at most 1e-2.\nIf the problem allows that, add --tolerance",
        ),
        (["6", "30", "12"], "is exactly 1/3 of the right one"),
    ] {
        let session = Session::elsewhere();
        for (n, answer) in ["4", "5", "6"].into_iter().zip(answers) {
            session.write(&format!("{n}.in"), n);
            session.write(&format!("{n}.out"), answer);
        }
        let run = session.run(&["check", "--cmd", &solver, "--tests", "."]);
        run.says(fact);
    }
}

#[test]
fn a_match_is_not_named_until_it_has_predicted_an_answer() {
    // Each of these is what a program prints if it lets a finished piece be chosen.
    let passing = ["variant", "allow-pass", "solve"];
    let inputs = [
        "5 5 5 5 5 5 5 1 1 2",
        "5 5 5 5 5 5 5 1 2 1",
        "5 5 1 1 1 1 1 4 4 3",
    ];
    let cases = inputs.map(|input| [input.into(), ask("yut-nori", &passing, input)]);
    assert_eq!(list("yut-nori", &["diagnose"], &cases.concat())[0], "try");
    let last = list("yut-nori", &["diagnose", "last"], &cases.concat());
    assert_eq!(last, [""; 0]);
}

#[test]
fn nothing_is_said_of_right_answers_strange_ones_or_illegal_inputs() {
    for case in [["8", "92"], ["8", "ninety-two"], ["8", ""], ["eight", "0"]] {
        for request in ["diagnose", "facts"] {
            let reply = list("n-queens", &[request], &case.map(String::from));
            assert_eq!(reply, [""; 0], "{case:?}");
        }
    }
}

#[test]
fn facts_fit_the_report_whatever_was_printed() {
    let huge = i64::MIN.to_string();
    let wrong = [
        (
            "magic-square",
            "0 12 12 16 10 0 8 8 14",
            format!("{huge} ").repeat(9),
        ),
        ("yut-nori", SAMPLE, i32::MIN.to_string()),
        ("yut-nori", SAMPLE, i32::MAX.to_string()),
        ("n-queens", "8", huge),
    ];
    for (problem, input, output) in wrong {
        let facts = list(problem, &["facts"], &[input.into(), output]).join("\n");
        assert!((1..=9).contains(&facts.lines().count()), "{facts}");
        assert!(facts.lines().all(|line| line.len() <= 100), "{facts}");
    }
}

#[test]
fn counts_stand_beside_the_right_ones_with_their_pattern() {
    let facts = |printed: [u32; 8]| {
        let cases = (1..).zip(printed).flat_map(|(n, count)| [n, count]);
        let cases: Vec<String> = cases.map(|it| it.to_string()).collect();
        list("n-queens", &["facts"], &cases)
    };
    let table = "\
The first of your answers that differs is for n = 1:
  n      1  2  3  4   5  6   7   8
  yours  2  0  0  2  12  4  46  92
  right  1  0  0  2  10  4  40  92";
    let odd = "Every n that you get wrong is odd.";
    assert_eq!(facts([2, 0, 0, 2, 12, 4, 46, 92]), [table, odd]);
    assert!(facts([0, 0, 2, 10, 4, 40, 92, 352])[1].ends_with("the right one for n + 1."));
}
