//! Says why a run failed.

use super::answers::Answers;
use super::{excerpt, units, BAD, QUIET};
use crate::binaries::CompileError;
use crate::limits::{Limits, MB, OUTPUT_LIMIT};
use crate::process::{Breach, Outcome};
use crate::verdict::Verdict;

const WIDTH: usize = 200;

pub(crate) struct Failure<'a> {
    pub(crate) verdict: Verdict,
    pub(crate) input: &'a [u8],
    pub(crate) expected: &'a [u8],
    pub(crate) outcome: &'a Outcome,
    pub(crate) limits: Limits,
}

impl Failure<'_> {
    /// A headline, and the fields that go under it.
    pub(crate) fn describe(&self, title: &str) -> (String, String) {
        let Outcome { stdout, stderr, .. } = self.outcome;
        let mut details = field("input", excerpt::lines(self.input, 10, 2, WIDTH));
        let wrong = self.verdict == Verdict::WrongAnswer;
        let answers = wrong.then(|| Answers::compare(self.expected, stdout));
        let reason = if let Some(answers) = answers.flatten() {
            details += &field("expected", answers.expected);
            details += &field("actual", answers.actual);
            answers.summary
        } else {
            details += &field("expected", excerpt::lines(self.expected, 5, 0, WIDTH));
            if !stdout.is_empty() {
                details += &field("actual", excerpt::lines(stdout, 5, 0, WIDTH));
            }
            self.reason()
        };
        if !stderr.is_empty() {
            // Java names an exception first; most other languages name it last.
            details += &field("stderr", excerpt::prose(stderr, 2, 8));
        }
        (headline(self.verdict, title, &reason), details)
    }

    fn reason(&self) -> String {
        let usage = self.outcome.usage;
        let [cpu, wall] = [usage.cpu, usage.wall].map(|time| units::time(time.as_secs_f64()));
        let time_limit = self.limits.time.as_secs_f32();
        match self.outcome.breach {
            Some(Breach::Cpu) => format!("over the {time_limit} s limit, with {cpu} of CPU time"),
            Some(Breach::Asleep) => {
                format!(
                    "over the {time_limit} s limit, mostly asleep or waiting ({cpu} of CPU time)"
                )
            }
            Some(Breach::Clock) => format!("still running after {wall}, with {cpu} of CPU time"),
            Some(Breach::Memory) => {
                let (used, limit) = (usage.memory_bytes, self.limits.memory_bytes / MB);
                format!("over the {limit} MB limit, with {}", units::memory(used))
            }
            Some(Breach::Output(stream)) => {
                format!("wrote more than {} MiB to {stream}", OUTPUT_LIMIT / MB)
            }
            None if self.verdict == Verdict::MemoryLimit => {
                "asked for more memory than it could have".to_owned()
            }
            None => self.outcome.ending.to_string(),
        }
    }
}

pub(crate) fn compile_error(title: &str, error: &CompileError) -> String {
    let message = excerpt::prose(error.0.as_bytes(), 30, 3);
    headline(Verdict::CompileError, title, "does not compile") + &field("compiler", message)
}

/// A labelled block. Each of its lines starts with a line break.
pub(crate) fn field(label: &str, mut lines: Vec<String>) -> String {
    if lines.is_empty() {
        lines.push(format!("{QUIET}(nothing){QUIET:#}"));
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let row = |(label, line)| format!("\n    {QUIET}{label:<8}{QUIET:#}  {line}");
    labels.zip(lines).map(row).collect()
}

fn headline(verdict: Verdict, title: &str, reason: &str) -> String {
    format!(
        "{BAD}{verdict:<3}{BAD:#} {}: {reason}",
        excerpt::name(title)
    )
}
