//! The search for one completion.
//!
//! A backtracking search that goes wrong early on an easy board can stay lost for hours. Starting
//! afresh cures that, but throws away the proof that a hard board has no completion. So one
//! thorough search runs to its end, and now and then pauses for a short *probe*: a search from
//! the start in random order. The first to find a completion ends both.

use super::branch::{promise, tightest_line};
use super::candidates::Candidates;
use crate::{Placement, Square};

/// In dead ends. Their ratio is about the share of the time that goes to probes.
const PROBE_LENGTH: u32 = 64;
const PROBE_INTERVAL: u64 = 1024;

pub(super) fn find(mut candidates: Candidates) -> Option<Placement> {
    let mut search = Search {
        start: candidates.clone(),
        dead_ends: 0,
        random: Random(0),
    };
    search.exhaust(&mut candidates)
}

struct Search {
    start: Candidates,
    dead_ends: u64,
    random: Random,
}

impl Search {
    /// `None` proves that `candidates` has no completion. A probe's find completes only the start.
    fn exhaust(&mut self, candidates: &mut Candidates) -> Option<Placement> {
        if let Some(placement) = candidates.placement() {
            return Some(placement);
        }
        let Some(line) = tightest_line(candidates) else {
            return self.dead_end();
        };
        let mut descend = |candidates: &mut Candidates, square: Square| {
            candidates.with_queen(square, |candidates| self.exhaust(candidates))
        };
        let mut squares = candidates.squares(line);
        if candidates.size(line) == 1 {
            return descend(candidates, squares.next()?);
        }
        let scored = squares.map(|square| (promise(candidates, square), square));
        let mut scored: Vec<(f32, Square)> = scored.collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored
            .into_iter()
            .find_map(|(_, square)| descend(candidates, square))
    }

    fn dead_end(&mut self) -> Option<Placement> {
        self.dead_ends += 1;
        if self.dead_ends % PROBE_INTERVAL != 0 {
            return None;
        }
        let mut patience = PROBE_LENGTH;
        probe(&mut self.start, &mut self.random, &mut patience)
    }
}

/// Gives up after `patience` dead ends.
fn probe(
    candidates: &mut Candidates,
    random: &mut Random,
    patience: &mut u32,
) -> Option<Placement> {
    if let Some(placement) = candidates.placement() {
        return Some(placement);
    }
    let Some(line) = tightest_line(candidates) else {
        *patience -= 1;
        return None;
    };
    let size = usize::from(candidates.size(line));
    let skipped = random.below(size);
    let twice = candidates.squares(line).chain(candidates.squares(line));
    for square in twice.skip(skipped).take(size) {
        let found = candidates.with_queen(square, |candidates| probe(candidates, random, patience));
        if found.is_some() || *patience == 0 {
            return found;
        }
    }
    None
}

/// Knuth's 64-bit linear congruential generator. Its fixed seed makes every run the same.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
