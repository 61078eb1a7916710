//! The expected and the actual output around the first place where they differ.

use super::style::{BAD, GOOD, QUIET};
use crate::compare::{Change, Difference, Mismatch};
use crate::text;
use crate::text::excerpt::{self, GAP};

/// Lines shown on each side of the first difference.
pub(super) const CONTEXT: usize = 2;
pub(super) const WIDTH: usize = 60;

pub(super) struct SideBySide {
    /// How they differ, in words.
    pub(super) summary: String,
    /// The rows of the expected output, and of the actual one.
    pub(super) rows: [Vec<String>; 2],
}

impl SideBySide {
    pub(super) fn new(mismatch: &Mismatch, texts: [&[u8]; 2]) -> Self {
        let line_of = |side: usize| text::lines(texts[side]).nth(mismatch.lines[side]);
        let (change, only_whitespace) = match mismatch.difference {
            Difference::Line {
                change,
                only_whitespace,
            } => (Some(change), only_whitespace),
            Difference::Word { .. } => (None, false),
        };
        let shared = match (line_of(0), line_of(1)) {
            (Some(a), Some(b)) if change == Some(Change::Altered) => shared_start(a, b),
            _ => "",
        };
        let line = mismatch.lines[0] + 1;
        let mut summary = match (&mismatch.difference, change) {
            _ if text::is_blank(texts[1]) => "printed nothing".to_owned(),
            (
                Difference::Word {
                    index,
                    words,
                    tolerance,
                },
                _,
            ) => in_words(index + 1, words, *tolerance),
            (_, Some(Change::Missing)) => format!("line {line} is missing"),
            (_, Some(Change::Extra)) => format!("line {line} should not be there"),
            _ if shared.len() < WIDTH / 2 => format!("line {line} differs"),
            _ => format!(
                "line {line} differs at column {}",
                shared.chars().count() + 1
            ),
        };
        if only_whitespace {
            summary += "; the difference is only in whitespace";
        }

        // A long line is shown from just before its first wrong character.
        let offset = shared
            .char_indices()
            .nth_back(WIDTH / 2)
            .map_or(0, |it| it.0);
        let totals = texts.map(|text| text::lines(text).count());
        let sides = [(0, GOOD, Change::Extra), (1, BAD, Change::Missing)];
        let rows = sides.map(|(side, style, unmarked)| {
            let first = mismatch.lines[side];
            let end = totals[side].min(first + CONTEXT + 1);
            let digits = (first + CONTEXT + 1).to_string().len();
            let draw = |(index, line): (usize, &[u8])| {
                let mut shown = match index == first && offset > 0 {
                    true => format!("{GAP}{}", excerpt::clipped(&line[offset..], WIDTH)),
                    false => excerpt::clipped(line, WIDTH),
                };
                let mut marker = '|';
                if index == first && change != Some(unmarked) {
                    if only_whitespace {
                        shown = shown.replace(' ', "·");
                    }
                    (marker, shown) = ('>', format!("{style}{shown}{style:#}"));
                }
                match totals.iter().any(|&total| total > 1) {
                    true => format!("{QUIET}{:>digits$} {marker}{QUIET:#} {shown}", index + 1),
                    false => shown,
                }
            };
            let window = text::lines(texts[side]).enumerate().take(end);
            let mut rows = Vec::from_iter(window.skip(first.saturating_sub(CONTEXT)).map(draw));
            rows.extend(excerpt::more_lines(totals[side] - end));
            rows
        });
        Self { summary, rows }
    }
}

fn in_words(number: usize, words: &[Option<Vec<u8>>; 2], tolerance: Option<f64>) -> String {
    let shown = |word: &Option<Vec<u8>>| word.as_ref().map(|word| excerpt::clipped(word, 40));
    let tolerance = tolerance.map_or(String::new(), |it| format!(" (tolerance {it:e})"));
    match words.each_ref().map(shown) {
        [Some(wanted), Some(got)] => format!("word {number} is `{got}`, not `{wanted}`{tolerance}"),
        [Some(wanted), None] => format!("word {number}, `{wanted}`, is missing"),
        [None, got] => format!(
            "word {number}, `{}`, should not be there",
            got.unwrap_or_default()
        ),
    }
}

/// What two lines start with, as far as that is text.
fn shared_start<'a>(a: &'a [u8], b: &[u8]) -> &'a str {
    let length = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let first_chunk = a[..length].utf8_chunks().next();
    first_chunk.map_or("", |chunk| chunk.valid())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::Matching;

    fn summary(matching: Matching, texts: [&[u8]; 2]) -> Option<String> {
        let mismatch = matching.mismatch(texts[0], texts[1])?;
        Some(SideBySide::new(&mismatch, texts).summary)
    }

    #[test]
    fn the_summary_tells_a_changed_line_from_a_missing_or_extra_one() {
        let [long, other] = ["가", "각"].map(|last| "윷".repeat(500) + last);
        for (expected, actual, said) in [
            ("a\nb\nc", "a\nx\nc", "line 2 differs"),
            ("a\nb\nc", "a\nc", "line 2 is missing"),
            ("a\nb", "debug\na\nb", "line 1 should not be there"),
            ("a", "\n", "printed nothing"),
            (&long, &other, "line 1 differs at column 501"),
        ] {
            let texts = [expected, actual].map(str::as_bytes);
            assert_eq!(summary(Matching::Lines, texts).unwrap(), said);
        }
    }

    #[test]
    fn any_two_different_outputs_can_be_shown() {
        let long = "윷".repeat(40);
        let pieces: [&[u8]; 7] = [b"a", b"b", b" ", b"\n", b"\r", b"\xEC", long.as_bytes()];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let [a, b] = [(); 2].map(|()| {
                let picks = (0..random.usize(..8)).flat_map(|_| pieces[random.usize(..7)]);
                picks.copied().collect::<Vec<u8>>()
            });
            let differ = text::lines(&a).ne(text::lines(&b));
            assert_eq!(summary(Matching::Lines, [&a, &b]).is_some(), differ);
            let differ = text::words(&a).ne(text::words(&b));
            assert_eq!(summary(Matching::WORDS, [&a, &b]).is_some(), differ);
        }
    }
}
