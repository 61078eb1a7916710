//! A score that is too high comes from no legal play. Which rule stands in its way?

use super::theory::{singled_out, Theory};
use crate::testkit::flawed::{Flaw, Solver};
use crate::testkit::score::Score;
use crate::testkit::tables::{square, words, Board, CORNERS, JOINS, SQUARES};
use crate::Rule;

pub(super) fn facts(high: &[&Score], right: &[&Score], rule: Rule) -> Vec<String> {
    let Some(first) = high.first() else {
        return Vec::new();
    };
    let mut fact = format!(
        "No legal play of {} scores {}: the most is {}.",
        first.game, first.printed, first.best
    );
    let exact = |mut all: Vec<Theory>| {
        all.retain(|(_, solver)| high.iter().all(|it| it.is_given_by(solver)));
        singled_out(all, high, right)
    };
    let alone = freedoms(rule);
    if let Some((freedom, _)) = exact(alone.clone()).or_else(|| exact(with_passing(&alone))) {
        fact += &format!(
            "\nIf {freedom}, the best score would be just what you print, on each of {} inputs where \
             you print too much.",
            high.len()
        );
    }
    vec![fact]
}

/// Rules that are dropped, in words that follow "if".
fn freedoms(rule: Rule) -> Vec<Theory> {
    let sound = Solver::sound(rule);
    let sharing =
        |squares: &[usize]| sound.with(|it| squares.iter().for_each(|&at| it.labels[at] = None));
    let straight = Board {
        shortcut: [None; SQUARES],
        ..Board::right()
    };

    let every: Vec<usize> = (1..SQUARES - 1).collect();
    let share = |&at: &usize| (format!("pieces could share {}", words(at)), sharing(&[at]));
    let mut all = vec![(PASSING.into(), Solver::sound(Rule::AllowPass))];
    all.extend(every.iter().map(share));
    let wider = [
        (
            "pieces could share 25, 30, 35 and 40, where routes join",
            sharing(&JOINS.map(square)),
        ),
        ("pieces could share the corners", sharing(&CORNERS)),
        ("a piece could stop on another", sharing(&every)),
        (
            "a blocked piece could use up the throw",
            sound.flawed(Flaw::BlockedMoveSkipsTurn),
        ),
        (
            "a throw could be left unused",
            sound.flawed(Flaw::AnyThrowSkipped),
        ),
        (
            "a piece on a corner could go straight on",
            sound.with(|it| it.other_moves = Some(straight.moves())),
        ),
    ];
    all.extend(wider.map(|(words, solver)| (words.into(), solver)));
    all
}

const PASSING: &str = "a finished piece could be chosen";

/// That mistake is so common that it often comes with another.
fn with_passing(alone: &[Theory]) -> Vec<Theory> {
    let strict = alone.iter().filter(|(_, it)| it.rule == Rule::Strict);
    let both = |(words, solver): &Theory| {
        let solver = solver.with(|it| it.rule = Rule::AllowPass);
        (format!("{PASSING} and {words}"), solver)
    };
    strict.map(both).collect()
}
