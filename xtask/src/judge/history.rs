//! What is remembered of a solution's trials, to say why it fails.

use std::collections::HashSet;

use super::trial::Trial;
use crate::compare::Matching;
use crate::text;
use crate::verdict::Verdict;

/// How many answers are kept.
const MOST_RIGHT: usize = 300;
const MOST_WRONG: usize = 2000;
/// Nothing is concluded from a longer text.
const LONGEST_TEXT: usize = 16 * 1024;

#[derive(Default)]
pub(crate) struct History {
    pub(crate) right: Vec<Answer>,
    pub(crate) wrong: Vec<Answer>,
    /// How many answers were wrong, kept or not.
    pub(crate) wrong_count: usize,
    /// How many of those had several lines where one was expected.
    pub(crate) overlong_count: usize,
    pub(crate) verdicts: HashSet<Verdict>,
    /// Standard error of the first crash.
    pub(crate) crash: Option<Vec<u8>>,
    pub(crate) stalled: bool,
}

#[derive(Clone)]
pub(crate) struct Answer {
    /// `None` if it is long.
    pub(crate) input: Option<Vec<u8>>,
    pub(crate) expected: Vec<u8>,
    pub(crate) output: Vec<u8>,
}

impl History {
    /// That of one trial, which is small however much was printed.
    pub(super) fn of(trial: &Trial) -> Self {
        let (output, is_wrong) = (&trial.run.stdout, trial.verdict == Verdict::WrongAnswer);
        let short = |text: &Vec<u8>| (text.len() <= LONGEST_TEXT).then(|| text.clone());
        let expected = trial.expected.as_ref().filter(|_| trial.dialogue.is_none());
        let has_lines = |text: &[u8], count| text::lines(text).take(2).count() == count;
        let is_overlong = |expected: &Vec<u8>| {
            has_lines(expected, 1)
                && has_lines(output, 2)
                && !Matching::WORDS.accepts(expected, output)
        };
        let answer = || {
            Some(Answer {
                expected: short(expected?)?,
                output: short(output)?,
                input: short(&trial.input),
            })
        };
        Self {
            right: Vec::from_iter(trial.verdict.passed().then(answer).flatten()),
            wrong: Vec::from_iter(is_wrong.then(answer).flatten()),
            wrong_count: is_wrong.into(),
            overlong_count: (is_wrong && expected.is_some_and(is_overlong)).into(),
            verdicts: HashSet::from([trial.verdict]),
            crash: (trial.verdict == Verdict::RuntimeError).then(|| trial.run.stderr.clone()),
            stalled: trial.stalled,
        }
    }

    pub(super) fn append(&mut self, more: Self) {
        self.right.extend(more.right);
        self.right.truncate(MOST_RIGHT);
        self.wrong.extend(more.wrong);
        self.wrong.truncate(MOST_WRONG);
        self.wrong_count += more.wrong_count;
        self.overlong_count += more.overlong_count;
        self.verdicts.extend(more.verdicts);
        self.crash = self.crash.take().or(more.crash);
        self.stalled |= more.stalled;
    }
}
