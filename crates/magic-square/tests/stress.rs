//! What `cargo xtask stress` relies on: its inputs expose every mistake, shrinking ends, and its facts
//! point at the mistake.

use std::collections::HashSet;

use judge_io::testkit::{Case, Kit as _};
use magic_square::judge;
use magic_square::testkit::generate::cases;
use magic_square::testkit::mistakes::{self, Wrong};
use magic_square::testkit::{baseline, grid, oracle, text, Grid, Kit, JUDGE_MAX};

const SEEDS: std::ops::Range<u64> = 0..20;

#[test]
fn inputs_are_within_the_judges_limits_and_all_solvers_give_their_square() {
    for case in SEEDS.flat_map(|seed| cases(seed).take(1000)) {
        let square = case.square();
        assert!(oracle::is_magic(&square) && case.blanks.count_ones() <= 3);
        assert!(square.iter().all(|value| (1..=JUDGE_MAX).contains(value)));
        assert_eq!(judge(&text(&case.puzzle())).unwrap(), text(&square));
        assert_eq!(baseline::complete(case.puzzle()), square);
    }
    for case in cases(0).take(137) {
        assert_eq!(
            Kit.oracle(&text(&case.puzzle())).unwrap(),
            text(&case.square())
        );
    }
}

#[test]
fn the_first_657_inputs_have_all_130_patterns_with_ones_and_small_repeated_and_large_values() {
    let kinds: [fn(&Grid) -> bool; 4] = [
        |square| square.contains(&1),
        |square| square.iter().all(|&value| value < 20),
        |square| HashSet::from(*square).len() <= 5,
        |square| square.contains(&JUDGE_MAX),
    ];
    for seed in SEEDS {
        for is_of_kind in kinds {
            let of_kind = cases(seed)
                .take(657)
                .filter(|case| is_of_kind(&case.square()));
            assert_eq!(
                of_kind
                    .map(|case| case.blanks)
                    .collect::<HashSet<_>>()
                    .len(),
                130
            );
        }
    }
}

#[test]
fn the_first_ten_inputs_expose_every_mistake() {
    for seed in 0..1000 {
        for wrong @ Wrong { name, .. } in mistakes::ALL {
            let exposed = cases(seed)
                .take(10)
                .any(|case| wrong.answer(case.puzzle()) != case.square());
            assert!(exposed, "{name} survives seed {seed}");
        }
    }
}

#[test]
fn the_wrong_solvers_are_plausible_enough_to_solve_an_easy_puzzle() {
    for wrong @ Wrong { name, .. } in mistakes::ALL {
        let square = wrong.answer([0, 1, 6, 3, 5, 7, 4, 9, 2]);
        assert_eq!(square, [8, 1, 6, 3, 5, 7, 4, 9, 2], "{name}");
    }
}

#[test]
fn a_seed_fixes_the_inputs() {
    let inputs = |seed| Kit.generate(seed).take(200).collect::<Vec<_>>();
    assert_eq!(inputs(7), inputs(7));
    assert_ne!(inputs(7), inputs(8));
}

#[test]
fn failures_shrink_in_few_steps_to_small_legal_inputs() {
    for wrong @ Wrong { name, .. } in mistakes::ALL {
        let fails =
            |input: &String| text(&wrong.answer(grid(input).unwrap())) != judge(input).unwrap();
        let mut input = Kit.generate(3).skip(1).find(fails).unwrap();
        let mut steps = 0;
        while let Some(simpler) = Kit.shrink(&input).unwrap().into_iter().find(fails) {
            (input, steps) = (simpler, steps + 1);
        }
        let square = grid(&Kit.oracle(&input).unwrap()).unwrap();
        // The least centre whose line sum overflows.
        let small = if name == "sum-in-16-bits" { 10_923 } else { 10 };
        assert!(
            square[4] <= small && steps < 40,
            "{name}, {steps} steps:\n{input}"
        );
    }
}

#[test]
fn the_oracle_refuses_inputs_outside_the_judges_limits() {
    for input in [
        "0 0 0  0 5 7  4 9 2",
        "8 1 6  3 5 7  4 9 3",
        "20001 20001 20001  20001 20001 20001  20001 20001 0",
        "0 19999 20000  19999 20000 0  20000 0 19999",
    ] {
        assert!(Kit.oracle(input).is_err(), "{input}");
    }
}

/// The facts about a program, on one line.
fn facts_about(program: impl Fn(Grid) -> Grid) -> String {
    let inputs = cases(1).take(267).map(|case| Case {
        input: text(&case.puzzle()),
        output: text(&program(case.puzzle())),
        expected: text(&case.square()),
    });
    Kit.facts(&inputs.collect::<Vec<_>>()).join(" ")
}

#[test]
fn facts_say_what_the_failing_inputs_share() {
    for (name, fact) in [
        ("sum-is-largest-line", "have a whole diagonal erased"),
        ("rows-only", "have two or more blanks in one row. Of"),
        ("rows-only", "still has a blank."),
        ("fixed-order", "00x/xxx/x0x"),
        ("values-are-1-to-9", "have an erased value of 10 or more."),
    ] {
        let wrong = mistakes::ALL.iter().find(|it| it.name == name).unwrap();
        let facts = facts_about(|puzzle| wrong.answer(puzzle));
        assert!(facts.contains(fact), "{name}: {facts}");
    }
}

#[test]
fn facts_show_a_given_cell_that_changed_and_the_lines_that_are_off() {
    let case = Case {
        input: "0 12 12\n16 10 0\n8 8 14\n".into(),
        output: "6 12 12\n16 10 4\n8 9 14\n".into(),
        expected: "6 12 12\n16 10 4\n8 8 14\n".into(),
    };
    let drawn = "\
Your square for 0 12 12 / 16 10 0 / 8 8 14, where each line should add up to 30:
   6 12 12
  16 10  4
   8  9 14     row 3 adds up to 31
Also, row 3, column 2 was given as 8, and column 2 adds up to 31.";
    assert_eq!(Kit.facts(&[case]), [drawn]);
}
