//! Ordering placements so that those in one block have diagonals in common.
//!
//! A probe on any such diagonal attacks the whole block, and need not be tested against it.

use super::slices::BLOCK_BITS;

/// A placement, and a number by which its owner knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) diagonals: u64,
    pub(crate) tag: u32,
}

/// For each block, the diagonals that all its members use.
pub(crate) fn common(members: &[Member]) -> impl Iterator<Item = u64> + '_ {
    let blocks = members.chunks(BLOCK_BITS);
    blocks.map(|block| block.iter().fold(!0, |all, member| all & member.diagonals))
}

/// Splits on the diagonal that rules out most pairs, and again within both parts.
pub(crate) fn cluster(n: usize, mut members: &mut [Member]) {
    // Diagonals on which the sample misled: they split nothing off.
    let mut rejected = 0;
    while members.len() > BLOCK_BITS {
        let Some(diagonal) = busiest(n, members, rejected) else {
            return;
        };
        let users = move_users_first(members, diagonal);
        if users == members.len() || users < BLOCK_BITS {
            rejected |= 1 << diagonal;
            continue;
        }
        // The users that do not fill a block stay with the rest, so that no block needs padding.
        let (using, rest) = members.split_at_mut(users / BLOCK_BITS * BLOCK_BITS);
        cluster(n, using);
        members = rest;
    }
}

/// The diagonal with most users in a sample, weighted by how often a probe will stand on it.
fn busiest(n: usize, members: &[Member], rejected: u64) -> Option<usize> {
    const SAMPLE: usize = 255;
    // Byte `j` of `counters[i]` counts diagonal `8j + i`.
    let mut counters = [0u64; 8];
    for member in members.iter().step_by(members.len() / SAMPLE).take(SAMPLE) {
        for (shift, counter) in counters.iter_mut().enumerate() {
            *counter += member.diagonals >> shift & 0x0101_0101_0101_0101;
        }
    }
    let users = |diagonal: usize| usize::from(counters[diagonal % 8].to_le_bytes()[diagonal / 8]);
    let length = |diagonal: usize| n - (2 * (diagonal % n)).abs_diff(n - 1);
    (0..2 * n)
        .filter(|&diagonal| rejected >> diagonal & 1 == 0 && users(diagonal) < SAMPLE)
        .filter(|&diagonal| users(diagonal) * members.len() >= BLOCK_BITS * SAMPLE)
        .max_by_key(|&diagonal| users(diagonal) * length(diagonal))
}

fn move_users_first(members: &mut [Member], diagonal: usize) -> usize {
    let mut users = 0;
    for index in 0..members.len() {
        // Swapping regardless avoids an unpredictable branch.
        let uses = members[index].diagonals >> diagonal & 1;
        members.swap(users, index);
        users += uses as usize;
    }
    users
}
