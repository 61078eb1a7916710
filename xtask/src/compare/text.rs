//! Finds where an output parts from the expected one: line by line, or word by word.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Matching {
    Lines,
    Words {
        /// How far a number may be off, absolutely or relatively.
        tolerance: Option<f64>,
        ignores_case: bool,
    },
}

#[derive(Debug, PartialEq)]
pub(crate) struct Mismatch {
    /// Where it is in the expected output and in the actual one, counted from 0.
    pub(crate) lines: [usize; 2],
    pub(crate) difference: Difference,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Difference {
    Line {
        change: Change,
        /// Whether the outputs hold the same words in the same order.
        only_whitespace: bool,
    },
    Word {
        /// Counted from 0.
        index: usize,
        /// The expected word and the actual one; `None` for a side that has ended.
        words: [Option<Vec<u8>>; 2],
        tolerance: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Altered,
    Missing,
    Extra,
}

impl Matching {
    /// The same words, whatever the whitespace.
    pub(crate) const WORDS: Self = Self::words(None, false);

    pub(crate) const fn words(tolerance: Option<f64>, ignores_case: bool) -> Self {
        Self::Words {
            tolerance,
            ignores_case,
        }
    }

    pub(crate) fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        self.mismatch(expected, actual).is_none()
    }

    pub(crate) fn mismatch(self, expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
        match self {
            _ if expected == actual => None,
            Self::Lines => line_mismatch(expected, actual),
            Self::Words {
                tolerance,
                ignores_case,
            } => word_mismatch([expected, actual], tolerance, |wanted, got| {
                wanted == got
                    || (ignores_case && lower_case(wanted) == lower_case(got))
                    || tolerance.is_some_and(|tolerance| are_close(wanted, got, tolerance))
            }),
        }
    }
}

fn line_mismatch(expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let pairs = text::lines(expected).zip(text::lines(actual));
    let line = pairs.take_while(|(wanted, got)| wanted == got).count();
    let [wanted, got] = [expected, actual].map(|text| text::lines(text).count());
    if line == wanted.max(got) {
        return None;
    }
    // Lines were added only if the longer output has the shorter one's line within its surplus.
    let resumes = |longer, shorter| {
        let mut later = text::lines(longer)
            .skip(line + 1)
            .take(wanted.abs_diff(got));
        let next = text::lines(shorter).nth(line);
        next.is_none_or(|next| later.any(|other| other == next))
    };
    let change = if wanted > got && resumes(expected, actual) {
        Change::Missing
    } else if got > wanted && resumes(actual, expected) {
        Change::Extra
    } else {
        Change::Altered
    };
    Some(Mismatch {
        lines: [line; 2],
        difference: Difference::Line {
            change,
            only_whitespace: text::words(expected).eq(text::words(actual)),
        },
    })
}

fn word_mismatch(
    texts: [&[u8]; 2],
    tolerance: Option<f64>,
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Mismatch> {
    let [mut wanted, mut got] = texts.map(text::words);
    let mut index = 0;
    let words = loop {
        match [wanted.next(), got.next()] {
            [None, None] => return None,
            [Some(a), Some(b)] if agree(a, b) => index += 1,
            words => break words.map(|word| word.map(<[u8]>::to_vec)),
        }
    };
    let line_of_word = |text| {
        let mut words = 0;
        let before = text::lines(text).take_while(|line| {
            words += text::words(line).count();
            words <= index
        });
        before.count()
    };
    Some(Mismatch {
        lines: texts.map(line_of_word),
        difference: Difference::Word {
            index,
            words,
            tolerance,
        },
    })
}

fn lower_case(word: &[u8]) -> Vec<u8> {
    str::from_utf8(word).map_or(word.to_ascii_lowercase(), |word| word.to_lowercase().into())
}

fn are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    if let (Some(wanted), Some(got)) = (integer(expected), integer(actual)) {
        return wanted == got;
    }
    let (Some(wanted), Some(got)) = (text::number(expected), text::number(actual)) else {
        // Each language spells `inf` and `nan` in its own letter case.
        let is_special = |word| {
            let word = str::from_utf8(word).unwrap_or_default();
            word.parse::<f64>().is_ok()
        };
        return is_special(expected) && expected.eq_ignore_ascii_case(actual);
    };
    // In binary, 1.1 - 1.0 is a little over 0.1; an error of just the tolerance must pass.
    let slack = (f64::EPSILON * wanted.abs().max(got.abs())).min(tolerance);
    match tolerance == 0.0 && wanted.abs() >= EXACT_INTEGERS {
        true => false,
        false => (wanted - got).abs() <= tolerance * wanted.abs().max(1.0) + slack,
    }
}

/// From here on, two different whole numbers can be one `f64`.
const EXACT_INTEGERS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// An integer of any length: whether it is negative, and its digits without leading zeros.
fn integer(word: &[u8]) -> Option<(bool, &str)> {
    let word = str::from_utf8(word).ok()?;
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let digits = digits.trim_start_matches('0');
    is_whole.then_some((word.starts_with('-') && !digits.is_empty(), digits))
}

#[cfg(test)]
mod tests {
    use super::Change::{Altered, Extra, Missing};
    use super::*;

    const EXPECTED: &str = "1 2\n\n3\n";

    fn by_lines(expected: &str, actual: &str) -> Option<Mismatch> {
        Matching::Lines.mismatch(expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn line_ends_and_trailing_whitespace_make_no_difference() {
        for actual in [
            "1 2\n\n3",
            "1 2\r\n\r\n3\r\n",
            "1 2\r\r3\r",
            "1 2 \t\n \n3 \n\n \n",
            "\u{FEFF}1 2\n\n3\n",
        ] {
            assert_eq!(by_lines(EXPECTED, actual), None);
            assert_eq!(by_lines(actual, EXPECTED), None);
        }
        assert_eq!(by_lines("", "\n \n"), None);
    }

    #[test]
    fn everything_else_does() {
        for (expected, actual, line, change, only_whitespace) in [
            (EXPECTED, "1  2\n\n3\n", 0, Altered, true),
            (EXPECTED, " 1 2\n\n3\n", 0, Altered, true),
            (EXPECTED, "1\t2\n\n3\n", 0, Altered, true),
            (EXPECTED, "\n1 2\n\n3\n", 0, Extra, true),
            (EXPECTED, "1 2\n3\n", 1, Missing, true),
            (EXPECTED, "12\n\n3\n", 0, Altered, false),
            (EXPECTED, "1 2\n\n03\n", 2, Altered, false),
            (EXPECTED, "1 2\n\n3\0", 2, Altered, false),
            (EXPECTED, "1 2\n\n3\n4\n", 3, Extra, false),
            (EXPECTED, "1 2\n", 1, Missing, false),
            (EXPECTED, "", 0, Missing, false),
            ("YES\nNO\nNO\nYES", "NO\nNO\nNO\nYES", 0, Altered, false),
        ] {
            let difference = Difference::Line {
                change,
                only_whitespace,
            };
            let lines = [line; 2];
            let found = by_lines(expected, actual);
            assert_eq!(found, Some(Mismatch { lines, difference }), "{actual:?}");
        }
        assert!(!Matching::Lines.accepts(b"\xB0\xA1", b"\xB0\xA2"));
    }

    #[test]
    fn only_fractions_get_the_tolerance() {
        for (expected, actual, tolerance, accepted) in [
            ("1.0 yes", "1.1\r\n  yes\n", 0.1, true),
            ("0", "-1e-7", 1e-6, true),
            ("1000000", "1000000.9", 1e-6, true),
            ("1000000", "1000001.1", 1e-6, false),
            ("1000000000", "1000000001", 1e-6, false),
            ("0 7", "-0 +07", 1e-6, true),
            ("7", "-7", 0.5, false),
            ("0.5", "+.50", 0.0, true),
            ("9007199254740992", "9007199254740993.0", 0.0, false),
            ("1 2", "1 nan", 0.9, false),
            ("inf", "1", 0.9, false),
            ("inf nan", "INF NaN", 0.1, true),
            ("1e999", "2e999", 0.1, false),
            ("yes", "YES", 0.1, false),
            ("1 2", "1", 0.1, false),
            ("1", "1 2", 0.1, false),
        ] {
            let matching = Matching::words(Some(tolerance), false);
            let found = matching.accepts(expected.as_bytes(), actual.as_bytes());
            assert_eq!(found, accepted, "{actual}");
        }
    }
}
