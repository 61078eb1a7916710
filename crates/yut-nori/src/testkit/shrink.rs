//! Simpler games. Baekjoon's game keeps its ten throws, so simpler means smaller throws.

use super::game;
use crate::Game;

/// Games of the same length with a smaller sum, the smallest first.
pub(super) fn simpler(original: &Game) -> Vec<Game> {
    let throws: Vec<u8> = original.throws().iter().map(|t| t.steps()).collect();
    let mut candidates = Vec::new();
    for turn in 0..throws.len() {
        let (before, after) = (&throws[..turn], &throws[turn + 1..]);
        candidates.push([before, &vec![1; after.len() + 1]].concat());
        candidates.push([before, after, &[1]].concat());
        candidates.extend((1..throws[turn]).map(|lower| [before, &[lower], after].concat()));
    }
    let sum = |throws: &[u8]| throws.iter().map(|&steps| u32::from(steps)).sum::<u32>();
    candidates.retain(|candidate| sum(candidate) < sum(&throws));
    candidates.sort_by_key(|candidate| (sum(candidate), candidate.clone()));
    candidates.dedup();
    candidates.iter().map(|throws| game(throws)).collect()
}
