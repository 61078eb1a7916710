//! The moves that a flawed solver takes to be legal.

use super::solver::{Flaw, Solver};
use crate::testkit::tables::{Move, CORNERS, GOAL, START};
use crate::Rule;

/// All that a solver's later moves depend on. It starts as its default.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) pieces: [Piece; 4],
    /// A bit for each square whose mark will never be cleared.
    marks: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Piece {
    pub(super) at: u8,
    /// Kept only where the solver looks at it.
    route: u8,
}

impl Position {
    /// Calls `visit` with each position that the throw leads to, and the points for getting there.
    pub(super) fn each_move(self, solver: &Solver, steps: u8, mut visit: impl FnMut(Self, i16)) {
        let has = |flaw| solver.flaw == Some(flaw);
        let (returns_if_blocked, returns_if_finished) = match solver.flaw {
            Some(Flaw::Returns { blocked, finished }) => (blocked, finished),
            _ => (false, false),
        };
        let mut may_skip = has(Flaw::AnyThrowSkipped);
        let mut tried_start = false;
        for index in 0..4 - usize::from(has(Flaw::ThreePieces)) {
            let from = usize::from(self.pieces[index].at);
            if from == GOAL && returns_if_finished {
                return;
            }
            let repeats = from == START && tried_start && solver.enters_in_order;
            tried_start |= from == START;
            if repeats || (from == GOAL && solver.rule == Rule::Strict) {
                continue;
            }
            for step in solver.tables().filter_map(|it| it.get(from, steps)) {
                let moved = self.pieces[index].after(solver, step);
                if !self.is_blocked(solver, index, moved, step) {
                    let mut next = self;
                    next.pieces[index] = moved;
                    if let Some(Flaw::MarksStay(squares)) = solver.flaw {
                        next.marks |= squares & 1 << step.to;
                    }
                    visit(next, moved.points(solver, step));
                } else if returns_if_blocked {
                    return;
                } else {
                    may_skip |= has(Flaw::BlockedMoveSkipsTurn);
                }
            }
            if has(Flaw::BreaksAt(from)) {
                break;
            }
        }
        if may_skip {
            visit(self, 0);
        }
    }

    /// The same for all positions that differ only in which piece is which, if that cannot matter.
    pub(super) fn sorted(mut self, solver: &Solver) -> Self {
        match solver.flaw {
            Some(
                Flaw::Returns { .. } | Flaw::ThreePieces | Flaw::BreaksAt(_) | Flaw::Unseen(_),
            ) => {}
            _ => self.pieces.sort_unstable(),
        }
        self
    }

    fn is_blocked(&self, solver: &Solver, index: usize, moved: Piece, step: Move) -> bool {
        let Move { to, passed, .. } = step;
        let is_seen = |other: usize, piece: &Piece| match solver.flaw {
            Some(Flaw::Untested { from, steps }) => {
                (from, steps.unwrap_or(step.steps)) != (step.from, step.steps)
            }
            Some(Flaw::Unseen(unseen)) => unseen[index] >> other & 1 == 0,
            Some(Flaw::RouteUnseen { at, mover, other }) => {
                (at, mover, other) != (to, moved.route.into(), piece.route.into())
            }
            _ => solver.copied >> to & 1 == 0 || piece.route == moved.route,
        };
        let blocks = |(other, piece): (usize, &Piece)| {
            let on = piece.at.into();
            match solver.are_one(on, to) {
                true => (other != index || solver.blocks_itself) && is_seen(other, piece),
                false => other != index && solver.flaw == Some(Flaw::Blocks { on, to }),
            }
        };
        let is_passed = |piece: &Piece| passed >> piece.at & 1 == 1;
        self.marks >> to & 1 == 1
            || self.pieces.iter().enumerate().any(blocks)
            || (solver.flaw == Some(Flaw::CannotPassOver) && self.pieces.iter().any(is_passed))
    }
}

impl Piece {
    fn after(self, solver: &Solver, step: Move) -> Self {
        let knows_routes = match solver.flaw {
            Some(Flaw::RouteUnseen { .. } | Flaw::RouteScores { .. }) => true,
            _ => solver.copied != 0,
        };
        let route = if !knows_routes || step.to == GOAL {
            START
        } else if !CORNERS.contains(&step.from) {
            self.route.into()
        } else if solver.shortcuts_are_one_route {
            CORNERS[0]
        } else {
            step.from
        };
        Self {
            at: step.to as u8,
            route: route as u8,
        }
    }

    /// For the move that brought it here.
    fn points(self, solver: &Solver, step: Move) -> i16 {
        match solver.flaw {
            Some(Flaw::RouteScores { at, route, more })
                if (at, route) == (step.to, self.route.into()) =>
            {
                step.points + more
            }
            _ => step.points,
        }
    }
}
