//! The usual solution: try each of the four pieces at each throw.
//!
//! It looks moves up in the solver's own table, so a comparison measures the search alone.

use crate::{Game, Square, Throw};

/// The best score under the judge's rule, by plain four-way backtracking.
pub fn best_score(game: &Game) -> u32 {
    backtrack(game.throws(), &mut [Square::START; 4])
}

fn backtrack(throws: &[Throw], pieces: &mut [Square; 4]) -> u32 {
    let Some((&throw, later)) = throws.split_first() else {
        return 0;
    };
    let mut best = 0;
    for piece in 0..pieces.len() {
        let from = pieces[piece];
        let to = from.after(throw);
        if from == Square::GOAL || (to != Square::GOAL && pieces.contains(&to)) {
            continue;
        }
        pieces[piece] = to;
        best = best.max(to.points() + backtrack(later, pieces));
        pieces[piece] = from;
    }
    best
}
