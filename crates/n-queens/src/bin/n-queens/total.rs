//! What must hold of a total before it is printed. None of it needs the right answer.

use anyhow::{anyhow, ensure};

use crate::message::note;

/// From here, counting the symmetric placements takes under 1% of the count's time.
pub(crate) const SMALLEST_WITH_CHEAP_SYMMETRY: usize = 19;
/// From here, it takes long enough to need a word.
const SMALLEST_WITH_SLOW_SYMMETRY: usize = 26;

/// The checks that cost nothing.
pub(crate) fn check_quickly(n: usize, total: u128) -> anyhow::Result<()> {
    let arrangements: u128 = (1..=n as u128).product();
    ensure!(total <= arrangements, failed(n, "it is greater than n!"));
    ensure!(
        n < 6 || total % 4 == 0,
        failed(n, "it is not a multiple of 4")
    );
    Ok(())
}

/// All the checks. The last one gives the number of distinct placements.
pub(crate) fn check(n: usize, total: u128) -> anyhow::Result<u128> {
    check_quickly(n, total)?;
    if n >= SMALLEST_WITH_SLOW_SYMMETRY {
        note("checking the total modulo 8: seconds at n = 26, and minutes at n = 30");
    }
    let distinct = n_queens::count_symmetric(n)?.distinct(total);
    distinct.ok_or_else(|| {
        failed(
            n,
            "modulo 8, it does not fit the number of symmetric placements",
        )
    })
}

fn failed(n: usize, check: &str) -> anyhow::Error {
    anyhow!(
        "the total for n = {n} is wrong, and is not printed: {check}; \
         `n-queens audit --all` on the count's journals finds the unit at fault"
    )
}
