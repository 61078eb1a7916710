//! Greedy set cover.

use std::cmp::Reverse;

use crate::problem::Candidate;

/// Some candidates in order, of which one is needed, and what that is worth.
pub(crate) struct Need {
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) worth: u64,
}

/// Candidates that meet every need that can be met. Each gains the most after those before it.
pub(crate) fn cover(mut needs: Vec<Need>) -> Vec<Candidate> {
    needs.retain(|need| !need.candidates.is_empty());
    let last = needs.iter().filter_map(|need| need.candidates.last()).max();
    let mut gains = vec![0; last.map_or(0, |&last| last as usize + 1)];
    for need in &needs {
        for &candidate in &need.candidates {
            gains[candidate as usize] += need.worth;
        }
    }
    let mut chosen = Vec::new();
    while !needs.is_empty() {
        let best = (0..).zip(&gains).min_by_key(|&(_, gain)| Reverse(gain));
        let (best, _) = best.expect("a need has a candidate");
        for need in needs.extract_if(.., |need| need.candidates.binary_search(&best).is_ok()) {
            for candidate in need.candidates {
                gains[candidate as usize] -= need.worth;
            }
        }
        chosen.push(best);
    }
    chosen
}
