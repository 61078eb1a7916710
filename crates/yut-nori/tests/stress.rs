//! What `cargo xtask stress` relies on: its inputs expose every mistake, shrinking ends, and its facts
//! point at the mistake.

use judge_io::testkit::{sweep, Case, Kit as _};
use yut_nori::testkit::flawed::{game_number, Solver, GAMES};
use yut_nori::testkit::mistakes::{self, Wrong};
use yut_nori::testkit::{generate, Kit};
use yut_nori::{solve, Game, Rule, Square};

/// About how many inputs a default run tries on a compiled solution.
const BUDGET: usize = 3000;
const SEEDS: std::ops::Range<u64> = 0..5;

fn right_score(game: &Game) -> i32 {
    solve(game, Rule::Strict).score().try_into().unwrap()
}

/// The names of the wrong solvers that get all of `games` right.
fn survivors(wrong: Vec<Wrong>, games: impl Iterator<Item = Game>) -> Vec<String> {
    let cases: Vec<(i32, Game)> = games.map(|game| (right_score(&game), game)).collect();
    let survives = |solver: &Solver| cases.iter().all(|(a, game)| solver.best_score(game) == *a);
    let alive = wrong.into_iter().filter(|it| survives(&it.dialects[0]));
    alive.map(|wrong| wrong.name).collect()
}

fn of_rule() -> Vec<Wrong> {
    mistakes::known(Rule::Strict)
}

/// The slips whose names have one of these parts.
fn slips(parts: &[&str]) -> Vec<Wrong> {
    let is_wanted = |it: &Wrong| parts.iter().any(|part| it.name.contains(part));
    mistakes::slips(Rule::Strict).filter(is_wanted).collect()
}

/// Every wrong rule, arrow and score of a square.
fn of_rule_and_board() -> Vec<Wrong> {
    let mut board = slips(&["-leads-", "-turns-", "-scores-"]);
    board.retain(|it| !it.name.contains("-from-"));
    [of_rule(), board].concat()
}

const NONE: [&str; 0] = [];

#[test]
fn without_its_flaw_the_wrong_solver_is_right() {
    let [sound, passing] = [Rule::Strict, Rule::AllowPass].map(Solver::sound);
    for game in generate::games(0).take(BUDGET) {
        assert_eq!(sound.best_score(&game), right_score(&game), "{game}");
        let with_passing = solve(&game, Rule::AllowPass).score().try_into();
        assert_eq!(Ok(passing.best_score(&game)), with_passing, "{game}");
    }
}

#[test]
fn every_score_and_arrow_has_its_mutants() {
    let all = of_rule_and_board();
    let count = |verb| all.iter().filter(|it| it.name.contains(verb)).count();
    assert_eq!((count("-leads-"), count("-turns-")), (32 * 32, 3 * 32));
    for square in Square::all().skip(1) {
        let name = format!("{square}-scores-{}", square.points() + 1);
        assert!(all.iter().any(|it| it.name == name), "{name}");
    }
}

#[test]
fn the_first_input_exposes_passing_with_a_finished_piece() {
    for seed in SEEDS {
        let alive = survivors(of_rule(), generate::games(seed).take(1));
        assert!(!alive.contains(&"finished-piece-passes".to_owned()));
    }
}

#[test]
fn the_first_eight_inputs_expose_every_wrong_rule_score_and_arrow() {
    for seed in SEEDS {
        let wrong = of_rule_and_board();
        assert_eq!(survivors(wrong, generate::games(seed).take(8)), NONE);
    }
}

/// The scores are those of C programs that have these slips.
#[test]
fn slips_print_what_other_programs_with_them_do() {
    for (name, game, printed) in [
        ("20-blocks-30d", "1 4 4 4 4 2 1 1 1 5", 214),
        ("piece-2-misses-4", "1 5 1 3 2 4 5 5 2 1", 213),
    ] {
        let solver = &slips(&[name])[0].dialects[0];
        assert_eq!(solver.best_score(&game.parse().unwrap()), printed, "{name}");
    }
}

/// The two searches share the rules, but one prunes and the other does not.
#[test]
fn a_slips_score_on_one_game_is_its_score_among_all_games() {
    let sound = Solver::sound(Rule::Strict);
    let mut random = fastrand::Rng::with_seed(1);
    for (words, kind) in mistakes::KINDS.into_iter().step_by(sweep(4, 1)) {
        let slips = kind(&sound);
        let solver = &slips[random.usize(..slips.len())].dialects[0];
        let scores = solver.every_score();
        for number in (0..500).map(|_| random.usize(..GAMES)) {
            let game = game_number(number);
            assert_eq!(
                solver.best_score(&game),
                scores[number].into(),
                "{words}: {game}"
            );
        }
    }
}

/// The opening was chosen for the known mistakes, so this is the evidence for unknown ones.
#[test]
fn the_random_inputs_alone_expose_the_mistakes_too() {
    for seed in SEEDS {
        let mut wrong = of_rule_and_board();
        // Copying 25 and no other shared square shows in about one of these games in a thousand.
        wrong.retain(|wrong| wrong.name != "copies-of-25");
        let games = generate::random_games(seed).take(BUDGET);
        assert_eq!(survivors(wrong, games), NONE, "{seed}");
    }
}

#[test]
fn a_seed_fixes_the_inputs_and_they_are_legal() {
    let inputs = |seed| Kit::default().generate(seed).take(500).collect::<Vec<_>>();
    assert_eq!(inputs(7), inputs(7));
    assert_ne!(inputs(7), inputs(8));
    for input in inputs(7) {
        assert_eq!(format!("{}\n", input.parse::<Game>().unwrap()), input);
    }
}

#[test]
fn shrinking_keeps_ten_throws_and_ends_on_the_simplest_failure() {
    let fails = |input: &String| input.parse::<Game>().unwrap().to_string().contains("4 2");
    let mut input = "5 3 5 1 4 2 5 5 3 2\n".to_owned();
    while let Some(simpler) = Kit::default()
        .shrink(&input)
        .unwrap()
        .into_iter()
        .find(fails)
    {
        input = simpler;
    }
    assert_eq!(input.replace("4 2", "1 1"), "1 1 1 1 1 1 1 1 1 1\n");
}

/// The facts about a wrong solver, on one line.
fn facts_about(name: &str) -> String {
    let mut all = of_rule().into_iter().chain(mistakes::slips(Rule::Strict));
    let solver = all.find(|it| it.name == name).unwrap().dialects.remove(0);
    let case = |game: Game| Case {
        input: game.to_string(),
        output: solver.best_score(&game).to_string(),
        expected: right_score(&game).to_string(),
    };
    let cases: Vec<Case> = generate::games(1).take(400).map(case).collect();
    Kit::default().facts(&cases).join(" ").replace('\n', " ")
}

#[test]
fn facts_point_at_the_move_that_is_lost_or_the_rule_that_is_dropped() {
    for (name, fact) in [
        ("stuck-on-40", "has a move from 40 to the goal."),
        (
            "goal-needs-exact-throw",
            "has a move that reaches the goal with steps to spare.",
        ),
        (
            "27c-scores-26",
            "has a move that ends on the 27 on the shortcut from 30.",
        ),
        (
            "two-30s-are-one",
            "has pieces on the corner 30 and on the inner 30 at once",
        ),
        ("cannot-pass-over", "has a piece that passes over another."),
        ("copies-of-35", "If pieces could share the inner 35,"),
        (
            "shortcut-optional",
            "If a piece on a corner could go straight on,",
        ),
    ] {
        let facts = facts_about(name);
        assert!(facts.contains(fact), "{name}: {facts}");
    }
    assert!(!facts_about("40-scores-50").contains("If "));
}
