//! Text as editors and programs really write it: any line end, perhaps a byte-order mark.

pub(crate) mod excerpt;
pub(crate) mod units;

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, EUC_KR, UTF_8};

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Reads a file. One that starts with a byte-order mark becomes plain UTF-8; others are untouched.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    match Encoding::for_bom(&bytes) {
        None => Ok(bytes),
        Some((encoding, mark)) if encoding == UTF_8 => Ok(bytes[mark..].to_vec()),
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .map(|text| text.into_owned().into_bytes())
            .with_context(|| format!("{} is damaged UTF-16", path.display())),
    }
}

/// Text in the code page of Korean Windows. `None` if it is UTF-8, or neither.
pub(crate) fn from_cp949(text: &[u8]) -> Option<Cow<'_, str>> {
    str::from_utf8(text).err()?;
    EUC_KR.decode_without_bom_handling_and_without_replacement(text)
}

/// Text as a judge holds it: every line, the last too, ends in LF. Binary data is left alone.
pub(crate) fn with_lf(mut text: Vec<u8>) -> Vec<u8> {
    if text.contains(&0) {
        return text;
    }
    if text.contains(&b'\r') {
        let mut last = 0;
        text.retain(|&byte| (std::mem::replace(&mut last, byte), byte) != (b'\r', b'\n'));
        let returns = text.iter_mut().filter(|byte| **byte == b'\r');
        returns.for_each(|byte| *byte = b'\n');
    }
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
    text
}

pub(crate) fn is_blank(text: &[u8]) -> bool {
    words(text).next().is_none()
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

/// The runs between whitespace.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = without_bom(text).split(u8::is_ascii_whitespace);
    pieces.filter(|word| !word.is_empty())
}

pub(crate) fn contains(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_BOM).unwrap_or(text)
}

/// A word as a finite number.
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
