//! One wrong entry in the board's tables.

use super::rules::{TURNS_IN_MID_MOVE, TURN_AT_FIRST_STEP};
use super::wrong::Wrong;
use crate::testkit::flawed::{Flaw, Solver};
use crate::testkit::tables::{route_words, routes, words, Board, Move, GOAL, NAMES, SQUARES};

/// The lesson's section on every slip in a table.
const WRONG_ENTRY: &str = "wrong-entry";
/// The best score can only grow with a square's points. So a case that exposes the last of these
/// exposes any higher score too.
const SCORES: std::ops::RangeInclusive<i16> = 0..=99;

/// Each square, the goal too, with each wrong score.
pub(super) fn scores(sound: &Solver) -> Vec<Wrong> {
    let (mut all, right) = (Vec::new(), Board::right());
    // No move ends on the start, so its score is never read.
    for (at, name) in NAMES.into_iter().enumerate().skip(1) {
        let worth = right.points[at];
        for points in SCORES.filter(|&it| it != worth) {
            let mut board = right;
            board.points[at] = points;
            let solver = Solver::on(&board, sound.rule);
            let does = format!("scores {points} on {}", words(at));
            let wrong = Wrong::new(format!("{name}-scores-{points}"), solver, does);
            let mend = format!("It is worth {worth}. Check your table of points.");
            all.push(wrong.mended(mend, WRONG_ENTRY));
        }
    }
    all
}

/// The same in one route's own copy of a square where routes join.
pub(super) fn scores_of_route(sound: &Solver) -> Vec<Wrong> {
    let (mut all, right) = (Vec::new(), Board::right());
    for (at, route) in routes() {
        let worth = right.points[at];
        for points in SCORES.filter(|&it| it != worth) {
            let more = points - worth;
            let solver = sound.flawed(Flaw::RouteScores { at, route, more });
            let name = format!("{}-from-{}-scores-{points}", NAMES[at], NAMES[route]);
            let does = format!(
                "scores {points} on {} after {}",
                words(at),
                route_words(route)
            );
            let mend = format!("It is worth {worth} on every route. Check that route's points.");
            all.push(Wrong::new(name, solver, does).mended(mend, WRONG_ENTRY));
        }
    }
    all
}

/// Each arrow, shortcuts included, turned to each other square.
pub(super) fn arrows(sound: &Solver) -> Vec<Wrong> {
    let right = Board::right();
    let changed = |change: &dyn Fn(&mut Board)| {
        let mut board = right;
        change(&mut board);
        Solver::on(&board, sound.rule)
    };
    let mut all = Vec::new();
    for (from, name) in NAMES.into_iter().enumerate().take(GOAL) {
        let straight_on = right.next[from];
        for (to, target) in NAMES.into_iter().enumerate() {
            let arrow = |verb: &str, motion: &str, right, solver| {
                let does = if to == from {
                    format!("stays on {} for a step that should leave it", words(from))
                } else if to == GOAL {
                    // Both lose the rest of the route, and hardly any game tells them apart.
                    format!(
                        "gets stuck on {}, or {motion} from it to the goal",
                        words(from)
                    )
                } else if to == straight_on {
                    format!(
                        "goes straight on from {}, not onto its shortcut",
                        words(from)
                    )
                } else {
                    format!("{motion} from {} to {}", words(from), words(to))
                };
                let wrong = Wrong::new(format!("{name}-{verb}-to-{target}"), solver, does);
                let mend = format!("That step goes to {}. Check your board.", words(right));
                wrong.mended(mend, WRONG_ENTRY)
            };
            if right.next[from] != to {
                let solver = changed(&|board| board.next[from] = to);
                let mut wrong = arrow("leads", "steps on", right.next[from], solver);
                // No piece then gets past the first corner, so the two mistakes are one.
                if (name, target) == ("10", "13a") {
                    wrong.does = TURNS_IN_MID_MOVE.into();
                    wrong = wrong.mended(TURN_AT_FIRST_STEP, "corners");
                }
                all.push(wrong);
            }
            if let Some(right) = right.shortcut[from].filter(|&right| right != to) {
                let solver = changed(&|board| board.shortcut[from] = Some(to));
                all.push(arrow("turns", "turns", right, solver));
            }
        }
    }
    all
}

/// Each entry of a table of whole moves, ending on each other square, or missing.
///
/// A best play often avoids such a move altogether, so the diagnosis does not say where it ends.
pub(super) fn moves(sound: &Solver) -> Vec<Wrong> {
    let (mut all, points) = (Vec::new(), Board::right().points);
    for right in sound.moves.iter().filter(|it| it.from != GOAL) {
        let Move { from, steps, .. } = right;
        let does = format!("goes wrong on a throw of {steps} from {}", words(from));
        let mend = format!("That move ends at {}. Check your board.", words(right.to));
        let mut add = |ending: &str, solver| {
            let name = format!("{steps}-from-{}-{ending}", NAMES[from]);
            all.push(Wrong::new(name, solver, &does).mended(&mend, WRONG_ENTRY));
        };
        add(
            "is-lost",
            sound.with(|it| it.moves.forbid(|it| *it == right)),
        );
        for to in (0..SQUARES).filter(|&to| to != right.to) {
            let points = points[to];
            let solver = sound.with(|it| {
                it.moves.set(Move {
                    to,
                    points,
                    ..right
                })
            });
            add(&format!("ends-on-{}", NAMES[to]), solver);
        }
    }
    all
}
