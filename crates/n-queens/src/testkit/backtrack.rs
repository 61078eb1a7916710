//! Plain backtracking, which shares no logic with the counter.

/// Whether queens so many rows apart, in the upper one's and the lower one's column, attack.
pub(super) type Diagonal = fn(usize, usize, usize) -> bool;

/// Calls `found` with the columns of each placement.
pub fn each_placement(n: usize, found: &mut dyn FnMut(&[usize])) {
    let attack = |rows, above: usize, below| above.abs_diff(below) == rows;
    extend(n, &mut Vec::new(), attack, found);
}

/// Backtracking on bit masks.
pub fn with_masks(n: usize) -> u64 {
    count_below((1 << n) - 1, 0, 0, 0)
}

/// Backtracking on bit masks, with the mirror symmetry.
pub fn with_mirror(n: usize) -> u64 {
    match n {
        0 => 1,
        _ => 2 * (0..n / 2).map(|column| starting_at(n, column)).sum::<u64>() + middle(n),
    }
}

/// The placements with the first queen in the middle column, if there is one.
pub(super) fn middle(n: usize) -> u64 {
    (n / 2..n.div_ceil(2))
        .map(|column| starting_at(n, column))
        .sum()
}

pub(super) fn count_with(n: usize, attack: Diagonal) -> u64 {
    let mut count = 0;
    extend(n, &mut Vec::new(), attack, &mut |_| count += 1);
    count
}

/// The count of a search that never takes a queen back: 1 if its first attempt fills the board.
pub(super) fn first_attempt(n: usize) -> u64 {
    let mut columns: Vec<usize> = Vec::new();
    for _ in 0..n {
        let is_free = |&column: &usize| {
            let mut above = (1..).zip(columns.iter().rev());
            above.all(|(rows, &other)| other != column && other.abs_diff(column) != rows)
        };
        match (0..n).find(is_free) {
            Some(column) => columns.push(column),
            None => return 0,
        }
    }
    1
}

fn extend(n: usize, columns: &mut Vec<usize>, attack: Diagonal, found: &mut dyn FnMut(&[usize])) {
    if columns.len() == n {
        return found(columns);
    }
    for column in 0..n {
        let mut above = (1..).zip(columns.iter().rev());
        if above.all(|(rows, &other)| other != column && !attack(rows, other, column)) {
            columns.push(column);
            extend(n, columns, attack, found);
            columns.pop();
        }
    }
}

fn starting_at(n: usize, column: usize) -> u64 {
    let queen = 1 << column;
    count_below((1 << n) - 1, queen, queen << 1, queen >> 1)
}

/// Each mask has a bit for each square of the next row that is attacked in its direction.
fn count_below(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut free, mut count) = (all & !(columns | left | right), 0);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        let (left, right) = ((left | queen) << 1, (right | queen) >> 1);
        count += count_below(all, columns | queen, left, right);
    }
    count
}
