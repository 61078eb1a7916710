//! A score that is too low has missed a legal play. Which move do all the missed plays have?

use std::collections::BTreeSet;

use super::theory::singled_out;
use crate::testkit::flawed::{Flaw, Solver};
use crate::testkit::score::Score;
use crate::testkit::tables::{square, words, Board, Move, GOAL, START};
use crate::{solve, Play, Rule, Square, Turn};

/// Something that a play may do. Of two that forbid the same moves, the first is told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Between(usize, usize),
    Overshoot(usize),
    StopOn(usize),
    MoveFrom(usize),
    Step(usize, usize),
    BothHeld(usize, usize),
    BothHeldOrJoined(usize, usize),
    Throw(usize, u8),
    AnyOvershoot,
    PassOver,
    FourthPiece,
}

pub(super) fn facts(low: &[&Score], right: &[&Score], rule: Rule) -> Vec<String> {
    let Some(first) = low.first() else {
        return Vec::new();
    };
    let play = solve(&first.game, rule);
    let turns = play.turns().iter();
    let moves: Vec<String> = turns.map(|it| format!("{}>{}", it.from, it.to)).collect();
    let mut shown = format!(
        "On {} you print {}, but these moves score {}:\n  {}",
        first.game,
        first.printed,
        first.best,
        moves.join("  ")
    );
    let is_lettered = |it: &Turn| it.to.to_string().ends_with(['a', 'b', 'c', 'd']);
    if play.turns().iter().any(is_lettered) {
        shown += "\n  (a, b and c mark the shortcuts from 10, 20 and 30, and d the way on from the centre.)";
    }
    let mut facts = vec![shown];
    if let Some((need, exceptions)) = missed(&play, low, right, rule) {
        let others = match exceptions {
            0 => "none needs".into(),
            1 => "only one needs".into(),
            count => format!("only {count} need"),
        };
        facts.push(format!(
            "On each of {} inputs where you print too little, every best play has {need}. \
             Of {} inputs that you get right, {others} that.",
            low.len(),
            right.len()
        ));
    }
    facts
}

/// What every low game needs and hardly any right one does, in words, and how many of those do.
fn missed(play: &Play, low: &[&Score], right: &[&Score], rule: Rule) -> Option<(String, usize)> {
    let sound = Solver::sound(rule);
    let mut theories = Vec::new();
    for need in needs(play) {
        let without = sound.with(|it| need.forbid(it));
        if low.iter().all(|it| without.best_score(&it.game) < it.best) {
            theories.push((need.in_words(), without));
        }
    }
    singled_out(theories, low, right)
}

/// Everything that this play might be doing.
fn needs(play: &Play) -> BTreeSet<Need> {
    let board = Board::right();
    let index = |at: Square| square(&at.to_string());
    let mut needs = BTreeSet::from([Need::AnyOvershoot, Need::PassOver, Need::FourthPiece]);
    let mut pieces = [START; 4];
    for turn in play.turns() {
        let (from, to, steps) = (index(turn.from), index(turn.to), turn.throw.steps());
        needs.extend([
            Need::Between(from, to),
            Need::StopOn(to),
            Need::MoveFrom(from),
        ]);
        needs.extend([Need::Throw(from, steps), Need::Overshoot(from)]);
        needs.extend(arrows(&board, from, steps).map(|(from, to)| Need::Step(from, to)));
        pieces[usize::from(turn.piece.number()) - 1] = to;
        let others = pieces
            .into_iter()
            .filter(|at| ![START, GOAL, to].contains(at));
        for other in others.chain([from]).filter(|_| to != GOAL) {
            let (one, other) = (other.min(to), other.max(to));
            needs.extend([
                Need::BothHeld(one, other),
                Need::BothHeldOrJoined(one, other),
            ]);
        }
    }
    needs
}

/// The single steps of a move.
fn arrows(board: &Board, from: usize, steps: u8) -> impl Iterator<Item = (usize, usize)> + '_ {
    let arrow = move |step| (board.walk(from, step).to, board.walk(from, step + 1).to);
    (0..steps).map(arrow).filter(|&(from, _)| from != GOAL)
}

impl Need {
    fn forbid(self, solver: &mut Solver) {
        let board = Board::right();
        solver.moves.forbid(|it: &Move| match self {
            Self::Between(from, to) => (it.from, it.to) == (from, to),
            Self::Overshoot(from) => it.from == from && it.overshoots(),
            Self::StopOn(at) => it.to == at,
            Self::MoveFrom(at) => it.from == at,
            Self::Step(from, to) => arrows(&board, it.from, it.steps).any(|it| it == (from, to)),
            Self::Throw(from, steps) => (it.from, it.steps) == (from, steps),
            Self::AnyOvershoot => it.overshoots(),
            _ => false,
        });
        match self {
            Self::BothHeld(one, other) | Self::BothHeldOrJoined(one, other) => {
                solver.labels[other] = solver.labels[one];
                solver.blocks_itself = self != Self::BothHeld(one, other);
            }
            Self::PassOver => solver.flaw = Some(Flaw::CannotPassOver),
            Self::FourthPiece => solver.flaw = Some(Flaw::ThreePieces),
            _ => {}
        }
    }

    fn in_words(self) -> String {
        match self {
            Self::Between(from, to) => format!("a move from {} to {}", words(from), words(to)),
            Self::Overshoot(from) => {
                format!(
                    "a move from {} to the goal with steps to spare",
                    words(from)
                )
            }
            Self::StopOn(at) => format!("a move that ends on {}", words(at)),
            Self::MoveFrom(at) => format!("a move that starts on {}", words(at)),
            Self::Step(from, to) => format!("a step from {} to {}", words(from), words(to)),
            Self::BothHeld(one, other) => {
                format!("pieces on {} and on {} at once", words(one), words(other))
            }
            Self::BothHeldOrJoined(one, other) => {
                let both = Self::BothHeld(one, other).in_words();
                format!("{both}, or a move from one to the other")
            }
            Self::Throw(from, steps) => format!("a throw of {steps} from {}", words(from)),
            Self::AnyOvershoot => "a move that reaches the goal with steps to spare".into(),
            Self::PassOver => "a piece that passes over another".into(),
            Self::FourthPiece => "a move by each of the four pieces".into(),
        }
    }
}
