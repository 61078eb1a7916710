//! Chooses inputs that expose every slip, and puts the most telling first.

use std::thread;

use crate::cover::{cover, Need};
use crate::problem::{Candidate, Problem};

/// Shares of it keep their precision as whole numbers, which every machine adds up alike.
const WHOLE: u64 = 1 << 40;
/// How much more the known mistakes count for than any one kind of slip.
const KNOWN_MISTAKES: u64 = 10;

/// The inputs that follow the samples.
pub(crate) fn choose<P: Problem>(problem: &P, samples: &[String]) -> Vec<String> {
    let kinds = problem.kinds();
    let slips = Vec::from_iter(kinds.iter().flat_map(|(_, slips)| slips));
    let mut inputs = problem.fixed();
    let fixed = 0..inputs.len() as Candidate;
    // The second round is for what the first leaves, and finds that the rest are harmless.
    for takes_common in [false, true] {
        let cases = Vec::from_iter(samples.iter().chain(&inputs).map(|it| problem.solved(it)));
        let needs = in_parallel(&slips, |slip| {
            if problem.is_exposed(slip, &cases) || (!takes_common && problem.is_common(slip)) {
                return None;
            }
            let candidates = problem.showings(slip);
            // Rare slips decide how many cases it takes. This weight gave the fewest of those tried.
            let worth = WHOLE / (1 + candidates.len() as u64).isqrt();
            Some(Need { candidates, worth })
        });
        let chosen = cover(needs.into_iter().flatten().collect());
        inputs.extend(chosen.into_iter().map(|it| problem.candidate(it)));
    }

    let [samples, cases] =
        [samples, &inputs].map(|all| Vec::from_iter(all.iter().map(|it| problem.solved(it))));
    let mut needs = Vec::new();
    for (place, (_, slips)) in kinds.iter().enumerate() {
        let share = if place + 1 == kinds.len() {
            KNOWN_MISTAKES
        } else {
            1
        };
        let open = Vec::from_iter(slips.iter().filter(|it| !problem.is_exposed(it, &samples)));
        needs.extend(in_parallel(&open, |slip| {
            let shown = (0..).zip(&cases).filter(|(_, it)| problem.shows(slip, it));
            Need {
                candidates: shown.map(|(number, _)| number).collect(),
                worth: share * WHOLE / slips.len() as u64,
            }
        }));
    }
    let mut order = cover(needs);
    let idle_fixed = fixed.filter(|it| !order.contains(it));
    order.extend(Vec::from_iter(idle_fixed));
    order
        .iter()
        .map(|&it| inputs[it as usize].clone())
        .collect()
}

/// Neighbouring items cost alike, so the threads take them in turn. The order of the results is not
/// that of the items.
fn in_parallel<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first| Vec::from_iter(items.iter().skip(first).step_by(threads).map(&work));
    thread::scope(|scope| {
        let shares = Vec::from_iter((0..threads).map(|first| scope.spawn(move || share(first))));
        let results = shares
            .into_iter()
            .map(|it| it.join().expect("no work fails"));
        results.flatten().collect()
    })
}
