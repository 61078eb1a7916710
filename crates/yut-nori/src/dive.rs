//! The search for short games: depth first, most promising move first.
//!
//! A move is dropped when its ceiling (see `bound`) cannot beat the best play so far. Of the
//! million ways to assign ten throws, that leaves about fifty positions to visit, too few for a
//! memo to pay. Those visits take three quarters of the time, and filling the table
//! most of the rest.

use crate::board::Square;
use crate::bound::{Profits, MOST_THROWS};
use crate::game::{Rule, Throw};
use crate::position::{sort, Position, PIECES};

/// The square that a best play moves from at each throw. There are at most `MOST_THROWS`.
pub(crate) fn best_choices(throws: &[Throw], rule: Rule) -> [Square; MOST_THROWS] {
    let mut profits = Profits::EMPTY;
    profits.fill(throws);
    let mut dive = Dive {
        throws,
        rule,
        profits: &profits,
        choices: [Square::START; MOST_THROWS],
        best_choices: [Square::START; MOST_THROWS],
        best_score: 0,
    };
    if !throws.is_empty() {
        dive.visit(0, Position::START, 0);
    }
    dive.best_choices
}

struct Dive<'a> {
    throws: &'a [Throw],
    rule: Rule,
    profits: &'a Profits,
    choices: [Square; MOST_THROWS],
    best_choices: [Square; MOST_THROWS],
    /// Starts at 0, which every play beats with its first move.
    best_score: u32,
}

impl Dive<'_> {
    fn visit(&mut self, turn: usize, position: Position, score: u32) {
        let throw = self.throws[turn];
        let left = self.throws.len() - turn - 1;
        let targets = position.targets(throw);
        let ceilings = self.profits.ceilings(position, targets, left);

        let mut candidates = [Candidate(0); PIECES];
        for (piece, to) in targets.into_iter().enumerate() {
            let hope = score + to.points() + u32::from(ceilings[piece]);
            let allowed = position.may_move(piece, to);
            candidates[piece] = Candidate::new(hope * u32::from(allowed), piece);
        }
        if position.may_pass(self.rule) {
            if let Some(piece) = position.0.iter().position(|&at| at == Square::GOAL) {
                candidates[piece] = Candidate::new(score + u32::from(ceilings[piece]), piece);
            }
        }

        for candidate in sort(candidates).into_iter().rev() {
            if candidate.hope() <= self.best_score {
                return;
            }
            let piece = candidate.piece();
            let to = targets[piece];
            self.choices[turn] = position.0[piece];
            if left == 0 {
                self.best_score = candidate.hope();
                self.best_choices = self.choices;
                return;
            }
            self.visit(turn + 1, position.with(piece, to), score + to.points());
        }
    }
}

/// A piece and the most that moving it might lead to, in one word that sorts by the latter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u32);

impl Candidate {
    fn new(hope: u32, piece: usize) -> Self {
        Self(hope * PIECES as u32 + piece as u32)
    }

    fn hope(self) -> u32 {
        self.0 / PIECES as u32
    }

    fn piece(self) -> usize {
        self.0 as usize % PIECES
    }
}
