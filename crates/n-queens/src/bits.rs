//! Sets of up to 64 rows or columns, one bit each.

/// The set of 0, 1, … `n` − 1, for `n` up to 64.
pub(crate) fn first(n: usize) -> u64 {
    ((1u128 << n) - 1) as u64
}

/// The members of `set`, least first.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(least)
    })
}
