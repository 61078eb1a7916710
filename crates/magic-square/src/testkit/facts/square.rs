//! What is wrong with the squares that a program prints.

use super::{cell_name, on_one_line, Attempt, LINE_NAMES};
use crate::testkit::{Grid, LINES};

/// The program's square. A row's sum stands beside it, and up to two other faults below.
pub(super) fn drawn(attempt: &Attempt) -> Option<String> {
    let (puzzle, printed) = (&attempt.puzzle, &attempt.printed?);
    let sum = line_sum(&attempt.answer, LINES[0]);
    let off = |line: usize| {
        let (name, total) = (LINE_NAMES[line], line_sum(printed, LINES[line]));
        (total != sum).then(|| format!("{name} adds up to {total}"))
    };

    let width = printed.iter().map(|it| it.to_string().len()).max()?;
    let mut text = format!(
        "Your square for {}, where each line should add up to {sum}:",
        on_one_line(puzzle)
    );
    for (row, values) in printed.chunks(3).enumerate() {
        let cells: Vec<String> = values.iter().map(|it| format!("{it:>width$}")).collect();
        let line = format!(
            "\n  {}     {}",
            cells.join(" "),
            off(row).unwrap_or_default()
        );
        text += line.trim_end();
    }
    let changed = (0..9).filter(|&cell| puzzle[cell] != 0 && printed[cell] != puzzle[cell]);
    let changed = changed.map(|cell| format!("{} was given as {}", cell_name(cell), puzzle[cell]));
    let others = Vec::from_iter(changed.chain((3..8).filter_map(off)).take(2));
    if !others.is_empty() {
        text += &format!("\nAlso, {}.", others.join(", and "));
    }
    Some(text)
}

/// What several wrong squares all have in common.
pub(super) fn habit(wrong: &[Attempt]) -> Option<String> {
    let squares = wrong.iter().map(|it| Some((it, it.printed?)));
    let squares: Vec<(&Attempt, Grid)> = squares.collect::<Option<_>>()?;
    let in_each = |holds: &dyn Fn(&Attempt, &Grid, usize) -> bool| {
        let mut squares = squares.iter();
        squares.all(|(it, printed)| (0..9).any(|cell| holds(it, printed, cell)))
    };
    let is_off = |it: &Attempt, printed: &Grid, cell: usize| printed[cell] != it.answer[cell];
    let only_off = |only: &usize| {
        let mut squares = squares.iter();
        squares.all(|(it, printed)| (0..9).all(|cell| cell == *only || !is_off(it, printed, cell)))
    };
    let habit = if squares.len() < 3 {
        return None;
    } else if let Some(cell) = (0..9).find(only_off) {
        format!("is wrong only at {}", cell_name(cell))
    } else if in_each(&|it, printed, cell| it.puzzle[cell] != 0 && is_off(it, printed, cell)) {
        "changes a cell that was given".into()
    } else if in_each(&|it, printed, cell| it.puzzle[cell] == 0 && printed[cell] == 0) {
        "still has a blank".into()
    } else {
        return None;
    };
    Some(format!(
        "Each of the {} wrong squares found {habit}.",
        squares.len()
    ))
}

/// A program may print numbers whose sum overflows.
fn line_sum(grid: &Grid, line: [usize; 3]) -> i128 {
    line.iter().map(|&cell| i128::from(grid[cell])).sum()
}
