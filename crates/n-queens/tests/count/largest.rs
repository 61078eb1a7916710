//! Units of the two largest boards, whose totals are out of a test's reach.

use std::ops::ControlFlow;

use judge_io::testkit::sweep;
use n_queens::{sum_plainly, Counter, Work};

/// The white rows of a light unit with placements, from each layer that crowding leaves open.
/// The quickest come first.
const UNITS: [(usize, &[u32]); 2] = [
    (
        29,
        &[
            353021461, 340437013, 529531135, 532678399, 285403153, 535036927, 535826431, 5302288,
        ],
    ),
    (30, &[895224747, 896871147, 1037380287, 1071385599]),
];

#[test]
fn both_opinions_agree_with_the_plain_count() {
    for (n, rows) in UNITS {
        let rows = &rows[..sweep(1, rows.len())];
        let mut work = Work::new(n).unwrap();
        work.retain(|unit| rows.contains(&unit.white_rows()));
        let plain = |unit| (unit, sum_plainly(n, unit).unwrap());
        let mut expected: Vec<_> = work.units().map(plain).collect();
        expected.sort_unstable();
        assert_eq!(
            expected.iter().filter(|(_, sum)| *sum > 0).count(),
            rows.len()
        );

        for counter in [Counter::new(), Counter::new().second_opinion()] {
            let mut sums = Vec::new();
            let counted = counter.run(&work, |progress| {
                sums.extend_from_slice(progress.finished);
                ControlFlow::Continue(())
            });
            counted.unwrap();
            sums.sort_unstable();
            assert_eq!(sums, expected, "n = {n}, {counter:?}");
        }
    }
}
