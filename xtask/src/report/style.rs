//! The report's colours and columns.

use anstyle::{AnsiColor, Style};

use crate::text::excerpt;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const QUIET: Style = Style::new().dimmed();

/// A labelled block.
pub(super) fn field(label: &str, mut rows: Vec<String>) -> Vec<String> {
    if rows.is_empty() {
        rows.push(format!("{QUIET}(nothing){QUIET:#}"));
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let line = |(label, row)| format!("    {QUIET}{label:<8}{QUIET:#}  {row}");
    labels.zip(rows).map(line).collect()
}

/// As many of them as fit on a line, and how many do not.
pub(super) fn names(all: &[String]) -> String {
    const MOST: usize = 6;
    let (mut shown, mut width) = (Vec::new(), 0);
    for name in all.iter().take(MOST) {
        width += name.len() + 2;
        if shown.is_empty() || width < 70 {
            shown.push(excerpt::clipped(name.as_bytes(), 80));
        }
    }
    match all.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
