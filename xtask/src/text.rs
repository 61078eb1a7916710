//! Text as editors and programs really write it: any line end, perhaps a byte-order mark.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Reads a file. One that starts with a byte-order mark becomes plain UTF-8; others are untouched.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let decoded = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        marked if marked.starts_with(UTF8_BOM) => Some(without_bom(marked).to_vec()),
        _ => Some(bytes),
    };
    decoded.with_context(|| format!("{} is damaged UTF-16", path.display()))
}

/// The lines that count: without a byte-order mark, line ends, or whitespace at the end of a line
/// or of the text. Lazy, because an output may have 64 million of them.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = without_bom(text).trim_ascii_end();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = match after {
            [b'\r', b'\n', next @ ..] | [_, next @ ..] => next,
            [] => after,
        };
        Some(line.trim_ascii_end())
    })
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_BOM).unwrap_or(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Vec<u8>> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let text: String = characters.collect::<Result<_, _>>().ok()?;
    Some(text.into_bytes())
}
