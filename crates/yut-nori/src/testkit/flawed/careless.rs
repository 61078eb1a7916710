//! Plain backtracking that goes wrong in what it takes back. Its board is right.
//!
//! One branch changes what the next one sees, so nothing is pruned.

use std::collections::HashSet;

use super::solver::{Lapse, Solver};
use crate::testkit::tables::{GOAL, SQUARES, START};
use crate::Rule;

struct Search<'a> {
    solver: &'a Solver,
    lapse: Lapse,
    pieces: [usize; 4],
    marks: [bool; SQUARES],
    /// The points of every move that was ever made.
    all_points: i32,
    memo: HashSet<(usize, i32)>,
    best: i32,
}

pub(super) fn best_score(solver: &Solver, lapse: Lapse, throws: &[u8]) -> i32 {
    let mut search = Search {
        solver,
        lapse,
        pieces: [START; 4],
        marks: [false; SQUARES],
        all_points: 0,
        memo: HashSet::new(),
        best: 0,
    };
    let ignored = usize::from(lapse == Lapse::LastThrowIgnored);
    search.visit(&throws[..throws.len() - ignored], 0);
    search.best
}

impl Search<'_> {
    fn visit(&mut self, throws: &[u8], mut score: i32) {
        let (solver, lapse) = (self.solver, self.lapse);
        if lapse == Lapse::MemoOnTurnAndScore && !self.memo.insert((throws.len(), score)) {
            return;
        }
        if lapse == (Lapse::ScoreKept { is_global: true }) {
            score = self.all_points;
        }
        if throws.is_empty() || solver.dead_end_scores {
            self.best = self.best.max(score);
        }
        let Some((&steps, later)) = throws.split_first() else {
            return;
        };
        let mut tried_start = false;
        for index in 0..4 {
            let from = self.pieces[index];
            let repeats = from == START && tried_start && solver.enters_in_order;
            tried_start |= from == START;
            if repeats || (from == GOAL && solver.rule == Rule::Strict) {
                continue;
            }
            let step = solver.moves.get(from, steps).expect("the board is right");
            let (to, points) = (step.to, i32::from(step.points));
            if to != GOAL && self.is_taken(to) {
                self.marks[from] = true;
                continue;
            }
            (self.marks[from], self.marks[to]) = (false, true);
            if to != GOAL || lapse != Lapse::FinisherStays {
                self.pieces[index] = to;
            }
            self.all_points += points;
            self.visit(later, score + points);

            if lapse != Lapse::NeverUndoes {
                self.pieces[index] = from;
            }
            self.marks[to] &= lapse == Lapse::NewMarkKept;
            self.marks[from] = true;
            if matches!(lapse, Lapse::ScoreKept { .. }) {
                score += points;
            }
        }
    }

    fn is_taken(&self, at: usize) -> bool {
        match self.lapse {
            Lapse::FinisherStays | Lapse::NewMarkKept => self.marks[at],
            _ => self.pieces.contains(&at),
        }
    }
}
