//! The table of times. Its widths are known beforehand, so each row prints as it is measured.

use super::race::{Lap, Laps, Rival};
use crate::report::{BAD, QUIET};
use crate::text::excerpt::{self, one_line};
use crate::text::units;

pub(super) const LEGEND: &str = "\
Times are medians; the ratio is theirs ÷ ours. Beside the baseline a time is one
solve; beside an outside program it is a whole process, for both sides.";

pub(super) struct Table {
    input_width: usize,
    rival_width: usize,
}

impl Table {
    pub(super) fn new(inputs: &[String], rivals: &[Rival]) -> Self {
        let width = |text: String| text.chars().count();
        let inputs = inputs.iter().map(|input| width(label(input)));
        let rivals = rivals.iter().map(|rival| width(rival.name.clone()));
        Self {
            input_width: inputs.fold("input".len(), usize::max),
            rival_width: rivals.fold("against".len(), usize::max),
        }
    }

    pub(super) fn heading(&self) -> String {
        let start = self.start("input", "against", "ours");
        format!("{QUIET}{start}    theirs    ratio  rounds{QUIET:#}")
    }

    pub(super) fn row(&self, input: &str, rival: &str, laps: &Laps) -> String {
        let medians = |time: fn(&Lap) -> Option<f64>| {
            [&laps.ours, &laps.theirs].map(|side| median(side.iter().filter_map(time).collect()))
        };
        let [ours, theirs] = medians(|lap| Some(lap.wall));
        let ours = ours.unwrap_or_default();
        let start = self.start(&label(input), rival, &units::time(ours));
        match (&laps.fault, theirs) {
            (Some(fault), _) => format!("{start}  {BAD}{fault}{BAD:#}"),
            (None, None) => format!("{start}   skipped: it would take minutes"),
            (None, Some(theirs)) => {
                let (time, ratio) = (units::time(theirs), units::ratio(theirs / ours));
                let row = format!("{start}  {time:>8}  {ratio:>7}  {:>6}", laps.theirs.len());
                match medians(|lap| lap.cpu) {
                    [Some(ours), Some(theirs)] if ours > 0.0 => {
                        format!("{row}  ({} in CPU time)", units::ratio(theirs / ours))
                    }
                    _ => row,
                }
            }
        }
    }

    /// For an input that no rival answered.
    pub(super) fn unchecked(&self, answer: &[u8]) -> String {
        let (indent, answer) = (" ".repeat(self.input_width), one_line(answer));
        format!("  {indent}  {QUIET}nothing checked our answer, {answer}{QUIET:#}")
    }

    fn start(&self, input: &str, rival: &str, ours: &str) -> String {
        let (input_width, rival_width) = (self.input_width, self.rival_width);
        format!("  {input:<input_width$}  {rival:<rival_width$}  {ours:>8}")
    }
}

/// An input on one short line.
pub(super) fn label(input: &str) -> String {
    excerpt::clipped(one_line(input.as_bytes()).as_bytes(), 32)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_divides_their_median_by_ours() {
        let laps = |times: &[f64]| times.iter().map(|&wall| Lap { wall, cpu: None }).collect();
        let laps = Laps {
            ours: laps(&[0.9, 0.002, 0.001]),
            theirs: laps(&[0.6, 0.1, 0.4, 9.0]),
            ..Laps::default()
        };
        let row = Table::new(&[], &[]).row("14\n", "baseline", &laps);
        let cells: Vec<&str> = row.split_whitespace().collect();
        assert_eq!(
            cells,
            ["14", "baseline", "2.00", "ms", "500", "ms", "250×", "4"]
        );
    }
}
