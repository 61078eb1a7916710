//! What is remembered of a solution's trials, to say why it fails.

use std::collections::HashSet;

use super::trial::Trial;
use crate::compare::Matching;
use crate::hash::hash;
use crate::text;
use crate::verdict::Verdict;

/// How many right answers are kept, and how many wrong ones.
const MOST_KEPT: [usize; 2] = [300, 2000];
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
    /// Every verdict, once.
    pub(crate) verdicts: Vec<Verdict>,
    /// Standard error of the first crash.
    pub(crate) crash: Option<Vec<u8>>,
    pub(crate) stalled: bool,
    /// Hashes of the inputs that need not be tried again.
    pub(super) tried: HashSet<u64>,
}

#[derive(Clone)]
pub(crate) struct Answer {
    /// `None` if it is long.
    pub(crate) input: Option<Vec<u8>>,
    pub(crate) expected: Vec<u8>,
    pub(crate) output: Vec<u8>,
}

/// The part of a trial that a history takes, which is small however much was printed.
pub(super) struct Memory {
    pub(super) input_hash: u64,
    verdict: Verdict,
    answer: Option<Answer>,
    is_overlong: bool,
    crash: Option<Vec<u8>>,
    stalled: bool,
}

impl Memory {
    pub(super) fn of(trial: &Trial) -> Self {
        let short = |text: &Vec<u8>| (text.len() <= LONGEST_TEXT).then(|| text.clone());
        let expected = trial.expected.as_ref().filter(|_| trial.dialogue.is_none());
        let has_lines = |text: &[u8], count| text::lines(text).take(2).count() == count;
        let texts = expected.and_then(short).zip(short(&trial.run.stdout));
        Self {
            input_hash: hash(&trial.input),
            verdict: trial.verdict,
            answer: texts.map(|(expected, output)| Answer {
                input: short(&trial.input),
                expected,
                output,
            }),
            is_overlong: trial.verdict == Verdict::WrongAnswer
                && has_lines(&trial.run.stdout, 2)
                && expected.is_some_and(|it| {
                    has_lines(it, 1) && !Matching::WORDS.accepts(it, &trial.run.stdout)
                }),
            crash: (trial.verdict == Verdict::RuntimeError).then(|| trial.run.stderr.clone()),
            stalled: trial.stalled,
        }
    }
}

impl History {
    pub(super) fn add(&mut self, memory: Memory) {
        if !self.verdicts.contains(&memory.verdict) {
            self.verdicts.push(memory.verdict);
        }
        self.crash = self.crash.take().or(memory.crash);
        self.stalled |= memory.stalled;
        self.overlong_count += usize::from(memory.is_overlong);
        let (kept, most) = match memory.verdict {
            Verdict::Accepted => (&mut self.right, MOST_KEPT[0]),
            Verdict::WrongAnswer => {
                self.wrong_count += 1;
                (&mut self.wrong, MOST_KEPT[1])
            }
            _ => return,
        };
        if kept.len() < most {
            kept.extend(memory.answer);
        }
    }
}
