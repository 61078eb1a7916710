//! A flawed solver's best score, by branch and bound. A diagnosis asks thousands of solvers.
//!
//! The ceiling is that of `bound.rs`, from the solver's own tables: each piece plays alone, and buys
//! the throws that it likes at a price.

use std::array;

use super::position::Position;
use super::solver::{Flaw, Solver};
use crate::testkit::tables::SQUARES;

/// They affect the speed and never the answer.
const PRICES: PerPrice = [12, 16, 20, 24, 28, 32, 36, 40];

type PerPrice = [i16; 8];

struct Search<'a> {
    solver: &'a Solver,
    /// A piece's best profits, by the number of throws left and then by square.
    profits: Vec<[PerPrice; SQUARES]>,
    best: i16,
}

pub(super) fn best_score(solver: &Solver, throws: &[u8]) -> i32 {
    let mut search = Search {
        solver,
        profits: profits(solver, throws),
        best: 0,
    };
    search.visit(Position::default(), throws, 0);
    search.best.into()
}

fn profits(solver: &Solver, throws: &[u8]) -> Vec<[PerPrice; SQUARES]> {
    let mut all = vec![[[0; 8]; SQUARES]; throws.len() + 1];
    for (left, &steps) in throws.iter().rev().enumerate() {
        let later = all[left];
        all[left + 1] = later;
        for table in solver.tables() {
            for step in (0..SQUARES).filter_map(|from| table.get(from, steps)) {
                let points = match solver.flaw {
                    Some(Flaw::RouteScores { at, more, .. }) if at == step.to => {
                        step.points + more.max(0)
                    }
                    _ => step.points,
                };
                let profit = &mut all[left + 1][step.from];
                let bought = |lane: usize| later[step.to][lane] + points - PRICES[lane];
                *profit = array::from_fn(|lane| profit[lane].max(bought(lane)));
            }
        }
    }
    all
}

impl Search<'_> {
    fn visit(&mut self, position: Position, throws: &[u8], score: i16) {
        if throws.is_empty() || self.solver.dead_end_scores {
            self.best = self.best.max(score);
        }
        let Some((&steps, later)) = throws.split_first() else {
            return;
        };
        if score + self.ceiling(position, throws.len()) > self.best {
            position.each_move(self.solver, steps, |next, points| {
                self.visit(next, later, score + points);
            });
        }
    }

    fn ceiling(&self, position: Position, left: usize) -> i16 {
        let mut sums = PRICES.map(|price| price * left as i16);
        for piece in position.pieces {
            let profit = self.profits[left][usize::from(piece.at)];
            sums = array::from_fn(|lane| sums[lane] + profit[lane]);
        }
        sums.into_iter().fold(i16::MAX, i16::min)
    }
}
