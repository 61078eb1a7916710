//! Simpler puzzles. Changing one value would break the square, so its three parameters shrink.

use super::generate::Case;
use crate::{solve, Error, Puzzle};

/// Cases with a smaller centre, a smaller spread or fewer blanks, the simplest first.
pub(super) fn simpler(puzzle: &Puzzle) -> Result<Vec<Case>, Error> {
    let square = solve(puzzle).into_unique()?.values;
    let original = Case::of(&puzzle.values, &square);
    let Case {
        centre,
        corners: [a, b],
        blanks,
    } = original;
    let blank_bits = (0..9).map(|cell| 1 << cell).filter(|bit| blanks & bit != 0);

    let case = |centre, corners| Case {
        centre,
        corners,
        blanks,
    };
    let mut candidates = vec![case(1, [0, 0]), case(2, [1, 0]), case(5, [3, 1])];
    candidates.push(case(centre / 2 + 1, [a / 2, b / 2]));
    let slack = centre - original.spread() - 1;
    candidates.extend(halvings(slack).map(|step| case(centre - step, [a, b])));
    candidates.extend(halvings(a).map(|step| case(centre, [a - step, b])));
    candidates.extend(halvings(b).map(|step| case(centre, [a, b - step])));
    candidates.extend(blank_bits.map(|bit| Case {
        blanks: blanks - bit,
        ..original
    }));

    let size = |case: &Case| (case.centre + case.spread(), case.blanks.count_ones());
    candidates.retain(|case| size(case) < size(&original));
    candidates.sort_by_key(|case| (size(case), case.corners));
    candidates.dedup();
    Ok(candidates)
}

/// `distance`, half of it, a quarter and so on, short of 0.
fn halvings(distance: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(distance), |step| Some(step / 2)).take_while(|&step| step != 0)
}
