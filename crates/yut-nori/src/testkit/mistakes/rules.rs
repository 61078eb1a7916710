//! Misread rules, and slips in the search. There is a function for each section of the lesson.

use std::{array, iter};

use super::wrong::Wrong;
use crate::testkit::flawed::{Flaw, Lapse, Solver};
use crate::testkit::tables::{square, squares, Board, Move, GOAL, JOINS, SQUARES};
use crate::Rule;

pub(super) const TURNS_IN_MID_MOVE: &str = "turns onto a shortcut in the middle of a move";
pub(super) const TURN_AT_FIRST_STEP: &str =
    "Only a move that starts on a corner turns. Look for a shortcut at the first step only.";

/// The solver that is right under the other rule for finished pieces.
pub fn other_rule(rule: Rule) -> Wrong {
    let (name, other, does, mend) = match rule {
        Rule::Strict => (
            "finished-piece-passes",
            Rule::AllowPass,
            "lets a finished piece be chosen, which passes the throw",
            "The statement forbids that: skip a piece that is at the goal.\n\
             It rarely changes the answer, so another judge's cases may not notice.\n\
             To look for other faults under your reading, add --variant allow-pass.",
        ),
        Rule::AllowPass => (
            "finished-piece-never-passes",
            Rule::Strict,
            "never chooses a finished piece",
            "That is the statement's own rule, so leave out --variant allow-pass.",
        ),
    };
    Wrong::new(name, Solver::sound(other), does).mended(mend, "finished-piece-passes")
}

/// Mistakes, each with its mend.
type Section = Vec<(Wrong, &'static str)>;

/// The mistakes that people make with the other rules, and with the search.
pub fn of_rule(rule: Rule) -> Vec<Wrong> {
    let sound = Solver::sound(rule);
    let sections = [
        ("blocking", blocking(&sound)),
        ("same-square", same_square(&sound)),
        ("corners", corners(&sound)),
        ("goal", goal(&sound)),
        ("search", search(&sound)),
    ];
    let mut all = Vec::new();
    for (section, mistakes) in sections {
        all.extend(
            mistakes
                .into_iter()
                .map(|(it, mend)| it.mended(mend, section)),
        );
    }
    all
}

#[rustfmt::skip]
fn blocking(sound: &Solver) -> Section {
    let returns = |blocked, finished| sound.flawed(Flaw::Returns { blocked, finished });
    vec![
        (Wrong::new("never-blocked", sound.with(|it| it.labels = [None; SQUARES]),
            "lets a piece stop on another"),
            "Before a move, test whether another piece stands where it ends.\n\
             If you keep marks, mark the old square again when you take a move back."),
        (Wrong::new("blocked-move-skips-turn", sound.flawed(Flaw::BlockedMoveSkipsTurn),
            "may skip a throw, as when the chosen piece is blocked")
            .or(sound.flawed(Flaw::AnyThrowSkipped)),
            "Every throw must move a piece. If one is blocked, try the next with the same throw."),
        (Wrong::new("returns-when-blocked", returns(true, false),
            "gives up on the other pieces when one cannot be chosen")
            .or(returns(false, true)).or(returns(true, true)),
            "Go on to the next piece: that is `continue`, not `return` or `break`."),
        (Wrong::new("cannot-pass-over", sound.flawed(Flaw::CannotPassOver),
            "never lets a piece pass over another"),
            "Only the square where a move ends has to be free."),
        (Wrong::new("square-never-freed", sound.flawed(Flaw::MarksStay((1 << GOAL) - 1)),
            "keeps a square occupied after its piece has left"),
            "Clear the old square when a piece moves, and mark it again when the move is undone."),
    ]
}

#[rustfmt::skip]
fn same_square(sound: &Solver) -> Section {
    const TWO_SQUARES: &str =
        "16, 22, 24, 26, 28 and 30 each stand on two squares. Give every square an index.";
    let board = Board::right();
    let labelled = |label: &dyn Fn(usize) -> usize| {
        sound.with(|it| it.labels = array::from_fn(|at| (at != GOAL).then(|| label(at) as u8)))
    };
    // A piece on a corner may count as on its shortcut already, or as still on the outer track.
    let distance = |at: usize, turned: bool| {
        let first = board.shortcut[at].filter(|_| turned).unwrap_or(board.next[at]);
        iter::successors(Some(first), |&at| (at != GOAL).then(|| board.next[at])).count()
    };
    let mut all = vec![
        (Wrong::new("square-known-by-number", labelled(&|at| board.points[at] as usize),
            "takes two squares with the same number for one"),
            TWO_SQUARES),
        (Wrong::new("two-30s-are-one", sound.with(|it| it.labels[square("30d")] = it.labels[square("30")]),
            "lets a piece on the corner 30 and one on the inner 30 block each other"),
            TWO_SQUARES),
        (Wrong::new("square-known-by-distance", labelled(&|at| distance(at, true)),
            "takes two squares at the same distance from the goal for one")
            .or(labelled(&|at| distance(at, false))),
            "Routes meet only on 25, 30, 35 and 40. Give every square an index."),
    ];
    let copied: [(&str, &[&str], &str); 6] = [
        ("per-route", &JOINS, "25, 30, 35 and 40"),
        ("of-25-30-35", &JOINS[..3], "25, 30 and 35"),
        ("of-25", &["25d"], "the centre 25"),
        ("of-30", &["30d"], "the inner 30"),
        ("of-35", &["35d"], "35"),
        ("of-40", &["40"], "40"),
    ];
    for (which, names, words) in copied {
        let solver = sound.with(|it| it.copied = squares(names));
        let does = format!("lets pieces from different routes share {words}");
        let mut wrong = Wrong::new(format!("copies-{which}"), solver.clone(), does);
        if names == ["40"] {
            wrong = wrong.or(solver.with(|it| it.shortcuts_are_one_route = true));
        }
        all.push((wrong,
            "Where routes join there is one square, however a piece came. Give it one index."));
    }
    all
}

#[rustfmt::skip]
fn corners(sound: &Solver) -> Section {
    const MUST_TURN: &str = "A move that starts on the corner 10, 20 or 30 must take its shortcut.";
    let right = Board::right();
    let on = |board: Board| Solver::on(&board, sound.rule);
    let straight = Board { shortcut: [None; SQUARES], ..right };
    let next = array::from_fn(|at| right.shortcut[at].unwrap_or(right.next[at]));
    let mut by_number = right;
    by_number.shortcut[square("30d")] = right.shortcut[square("30")];
    vec![
        (Wrong::new("shortcut-in-mid-move", on(Board { next, ..right }), TURNS_IN_MID_MOVE),
            TURN_AT_FIRST_STEP),
        (Wrong::new("inner-30-taken-for-corner", on(by_number),
            "treats the inner 30 as the corner"),
            "The 30 after the centre leads on to 35. Know a corner by its index, not its number."),
        (Wrong::new("shortcut-never-taken", on(straight),
            "never takes a shortcut"),
            MUST_TURN),
        (Wrong::new("shortcut-optional", sound.with(|it| it.other_moves = Some(straight.moves())),
            "lets a piece on a corner choose to go straight on"),
            MUST_TURN),
    ]
}

#[rustfmt::skip]
fn goal(sound: &Solver) -> Section {
    const ONE_MORE_MOVE: &str = "40 is an ordinary square. Any throw takes a piece from there to the goal.";
    let forty = square("40");
    let stays = sound.with(|it| {
        it.moves.edit(|step| Some(match step.to {
            GOAL => Move { to: step.from, ..step },
            _ => step,
        }));
        it.blocks_itself = false;
    });
    let without = |is_forbidden: &dyn Fn(&Move) -> bool| sound.with(|it| it.moves.forbid(is_forbidden));
    let ending_on_40 = |exactly: i16, beyond: i16| sound.with(|it| it.moves.edit(|step| Some(
        match step.to {
            to if to == forty => Move { to: GOAL, points: exactly, ..step },
            GOAL if step.from != GOAL => Move { points: beyond, ..step },
            _ => step,
        }
    )));
    vec![
        (Wrong::new("goal-occupied", sound.with(|it| it.labels[GOAL] = Some(GOAL as u8)),
            "lets only one piece reach the goal"),
            "Any number of pieces may finish. Leave the goal out of the check for a piece in the way."),
        (Wrong::new("finisher-stays", stays,
            "leaves a piece where it was on a move to the goal")
            .or(sound.flawed(Flaw::Careless(Lapse::FinisherStays))),
            "Put the piece on the goal, as on any other square. It then blocks nothing and moves no more."),
        (Wrong::new("stuck-on-40", without(&|it| it.from == forty),
            "never moves a piece on from 40"),
            ONE_MORE_MOVE),
        (Wrong::new("leaves-40-on-1", without(&|it| it.from == forty && it.overshoots()),
            "moves a piece on from 40 only with a throw of 1"),
            ONE_MORE_MOVE),
        (Wrong::new("40-never-blocked", sound.with(|it| it.labels[forty] = None),
            "lets any number of pieces stop on 40"),
            "Only the goal, one step past 40, holds more than one piece."),
        (Wrong::new("goal-needs-exact-throw", without(&Move::overshoots),
            "lets a piece finish only with an exact throw"),
            "A move that would pass the goal ends there."),
        (Wrong::new("40-is-the-goal", ending_on_40(40, 0), "takes 40 for the goal")
            .or(ending_on_40(0, 0)).or(ending_on_40(40, 40)),
            "The goal is one step past 40. A piece on 40 scores 40, blocks others and can move again."),
    ]
}

#[rustfmt::skip]
fn search(sound: &Solver) -> Section {
    let careless = |lapse| sound.flawed(Flaw::Careless(lapse));
    let points = Board::right().points;
    let passed = |step: Move| (0..SQUARES).filter(move |at| step.passed >> at & 1 == 1);
    let paid_all_the_way = |step: Move| {
        Some(Move { points: step.points + passed(step).map(|at| points[at]).sum::<i16>(), ..step })
    };
    vec![
        (Wrong::new("never-undoes", careless(Lapse::NeverUndoes),
            "never takes a move back"),
            "After the recursive call, put the piece back where it was."),
        (Wrong::new("score-never-taken-back", careless(Lapse::ScoreKept { is_global: false }),
            "never takes a move's points back")
            .or(careless(Lapse::ScoreKept { is_global: true })),
            "Pass `score + points` to the recursive call, or subtract the points after it."),
        (Wrong::new("new-mark-kept", careless(Lapse::NewMarkKept),
            "leaves a mark on the new square when it takes a move back"),
            "Taking a move back clears the new square, and marks the old one again."),
        (Wrong::new("memo-on-turn-and-score", careless(Lapse::MemoOnTurnAndScore),
            "skips a play whose turn and score it has seen before"),
            "What can still be scored depends on where the pieces are. Put them in the memo's key."),
        (Wrong::new("scores-passed-squares", sound.with(|it| it.moves.edit(paid_all_the_way)),
            "scores every square that a piece passes"),
            "A move scores only the square where it ends."),
        (Wrong::new("last-throw-ignored", careless(Lapse::LastThrowIgnored),
            "plays only nine throws"),
            "Take the score after the tenth move, not before it."),
        (Wrong::new("three-pieces", sound.flawed(Flaw::ThreePieces),
            "moves only three pieces"),
            "There are four. Check the bounds of the loop over pieces."),
    ]
}
