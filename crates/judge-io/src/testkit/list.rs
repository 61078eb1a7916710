//! The protocol's lists, in which every item ends with a NUL byte.

use std::io::{self, Read, Write};

use super::mistake::Outcome;

/// Standard input. A program's output may hold any bytes.
pub(super) fn input() -> io::Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Inputs, each with the text that follows it in the list.
pub(super) fn pairs(list: &str) -> Outcome<Vec<(&str, &str)>> {
    let mut items = list.split_terminator('\0');
    let mut pairs = Vec::new();
    while let Some(input) = items.next() {
        pairs.push((input, items.next().ok_or("the last input has no answer")?));
    }
    Ok(pairs)
}

pub(super) fn write_list(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for item in items {
        write!(out, "{item}\0")?;
        out.flush()?;
    }
    Ok(())
}
