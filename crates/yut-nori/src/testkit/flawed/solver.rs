//! What can be wrong with a solver.

use std::array;

use crate::testkit::tables::{Board, Moves, Route, GOAL, SQUARES};
use crate::Rule;

/// A solver that is right until one of its fields is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    pub(crate) rule: Rule,
    pub(crate) moves: Moves,
    /// A second way to move, which a piece may choose instead.
    pub(crate) other_moves: Option<Moves>,
    /// Pieces meet on squares with the same label. A square without one holds any number.
    pub(crate) labels: [Option<u8>; SQUARES],
    /// A bit for each square on which pieces meet only if they came by the same route.
    pub(crate) copied: u64,
    /// Whether the three shortcuts count as one route there.
    pub(crate) shortcuts_are_one_route: bool,
    pub(crate) flaw: Option<Flaw>,
    /// Whether a piece can be in its own way, on the square that it is leaving.
    pub(crate) blocks_itself: bool,
    /// Whether a play counts although it cannot use all the throws.
    pub(crate) dead_end_scores: bool,
    /// Whether it tries only the first of the pieces that wait at the start.
    pub(crate) enters_in_order: bool,
}

/// What the tables cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    BlockedMoveSkipsTurn,
    AnyThrowSkipped,
    CannotPassOver,
    /// A bit for each square that stays taken after its piece has left.
    MarksStay(u64),
    /// It has `return` for `continue`, after one or both of the two tests.
    Returns {
        blocked: bool,
        finished: bool,
    },
    ThreePieces,
    /// It leaves the loop over pieces after one on this square.
    BreaksAt(usize),
    Blocks {
        on: usize,
        to: usize,
    },
    /// Moves from there are never blocked: those of so many steps, or all.
    Untested {
        from: usize,
        steps: Option<u8>,
    },
    /// For each piece, a bit for each piece that it does not see.
    Unseen([u8; 4]),
    RouteUnseen {
        at: usize,
        mover: Route,
        other: Route,
    },
    RouteScores {
        at: usize,
        route: Route,
        more: i16,
    },
    Careless(Lapse),
}

/// A flaw in the backtracking itself, so that the order of the search matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lapse {
    MemoOnTurnAndScore,
    LastThrowIgnored,
    NeverUndoes,
    /// A move's points are not taken back: from one total for the whole search, or for each call.
    ScoreKept {
        is_global: bool,
    },
    /// A piece that finishes is not moved, though its square's mark is cleared.
    FinisherStays,
    /// Taking a move back does not clear the new square.
    NewMarkKept,
}

impl Solver {
    /// The solver with nothing wrong.
    pub fn sound(rule: Rule) -> Self {
        Self::on(&Board::right(), rule)
    }

    /// The solver that is right but for its board.
    pub(crate) fn on(board: &Board, rule: Rule) -> Self {
        Self {
            rule,
            moves: board.moves(),
            other_moves: None,
            labels: array::from_fn(|at| (at != GOAL).then_some(at as u8)),
            copied: 0,
            shortcuts_are_one_route: false,
            flaw: None,
            blocks_itself: true,
            dead_end_scores: false,
            enters_in_order: true,
        }
    }

    pub(crate) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub(crate) fn flawed(&self, flaw: Flaw) -> Self {
        self.with(|it| it.flaw = Some(flaw))
    }

    /// Itself, and the solvers that differ from it in a detail that would not matter to a right one.
    pub(crate) fn dialects(self) -> Vec<Self> {
        let meets_itself =
            self.blocks_itself && self.moves.iter().any(|it| self.are_one(it.from, it.to));
        // A wrong entry in the tables leaves too many moves for the best play to get stuck.
        let may_get_stuck = self.moves.iter().count() < 5 * SQUARES
            || self.labels[GOAL].is_some()
            || match self.flaw {
                Some(Flaw::Careless(Lapse::ScoreKept { .. } | Lapse::FinisherStays)) => false,
                Some(Flaw::Careless(_) | Flaw::Returns { .. } | Flaw::ThreePieces) => true,
                Some(Flaw::Blocks { to, .. }) => to == GOAL,
                _ => false,
            };
        let order_matters = matches!(
            self.flaw,
            Some(Flaw::Careless(_) | Flaw::Returns { .. } | Flaw::BreaksAt(_))
        );
        let mut all = vec![self];
        let mut vary = |matters: bool, change: fn(&mut Self)| {
            if matters {
                all.extend(Vec::from_iter(all.iter().map(|it| it.with(change))));
            }
        };
        vary(meets_itself, |it| it.blocks_itself = false);
        vary(may_get_stuck, |it| it.dead_end_scores = true);
        vary(order_matters, |it| it.enters_in_order = false);
        all
    }

    /// Whether it takes the two for one square that holds one piece.
    pub(super) fn are_one(&self, one: usize, other: usize) -> bool {
        self.labels[one].is_some() && self.labels[one] == self.labels[other]
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Moves> {
        [&self.moves].into_iter().chain(&self.other_moves)
    }
}
