//! Compares an output with the expected one, line by line.

use crate::text;

/// Where two outputs first part.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mismatch {
    /// Counted from 0.
    pub(crate) line: usize,
    /// Whether the outputs hold the same words in the same order.
    pub(crate) only_whitespace: bool,
}

/// `None` if the outputs agree.
pub(crate) fn mismatch(expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
    if expected == actual || text::lines(expected).eq(text::lines(actual)) {
        return None;
    }
    let pairs = text::lines(expected).zip(text::lines(actual));
    Some(Mismatch {
        line: pairs.take_while(|(wanted, got)| wanted == got).count(),
        only_whitespace: words(expected).eq(words(actual)),
    })
}

fn words(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text::lines(output).flat_map(|line| line.split(u8::is_ascii_whitespace));
    pieces.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPECTED: &str = "1 2\n\n3\n";

    #[test]
    fn line_ends_and_trailing_whitespace_make_no_difference() {
        for actual in [
            "1 2\n\n3",
            "1 2\r\n\r\n3\r\n",
            "1 2\r\r3\r",
            "1 2 \t\n \n3 \n\n \n",
            "\u{FEFF}1 2\n\n3\n",
        ] {
            assert_eq!(mismatch(EXPECTED.as_bytes(), actual.as_bytes()), None);
            assert_eq!(mismatch(actual.as_bytes(), EXPECTED.as_bytes()), None);
        }
        assert_eq!(mismatch(b"", b"\n \n"), None);
    }

    #[test]
    fn everything_else_does() {
        for (actual, line, only_whitespace) in [
            ("1  2\n\n3\n", 0, true),
            (" 1 2\n\n3\n", 0, true),
            ("1\t2\n\n3\n", 0, true),
            ("\n1 2\n\n3\n", 0, true),
            ("1 2\n3\n", 1, true),
            ("12\n\n3\n", 0, false),
            ("1 2\n\n03\n", 2, false),
            ("1 2\n\n3\0", 2, false),
            ("1 2\n\n3\n4\n", 3, false),
            ("1 2\n", 1, false),
            ("", 0, false),
        ] {
            let expected = Mismatch {
                line,
                only_whitespace,
            };
            let found = mismatch(EXPECTED.as_bytes(), actual.as_bytes());
            assert_eq!(found, Some(expected), "{actual:?}");
        }
    }

    #[test]
    fn different_bad_bytes_are_different() {
        assert!(mismatch(b"\xB0\xA1", b"\xB0\xA2").is_some());
    }
}
