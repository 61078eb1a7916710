//! The usual solution, which is the lesson's: try each of the four pieces at each throw.

use crate::Game;

#[allow(dead_code, unreachable_pub)] // It is a whole program.
#[path = "../../examples/textbook.rs"]
mod textbook;

/// The best score under Baekjoon's rule, by plain four-way backtracking.
pub fn best_score(game: &Game) -> u32 {
    let throws: Vec<u8> = game.throws().iter().map(|throw| throw.steps()).collect();
    textbook::best_score(&throws, &mut [0; 4])
}
