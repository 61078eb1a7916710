//! Shows a trial, at several lengths.

use judge_io::cli::printable;

use super::difference::SideBySide;
use super::failing_test::FailingTest;
use super::style::{field, BAD, GOOD, QUIET};
use crate::compare::Objection;
use crate::judge::{Trial, Weight};
use crate::language::CompileError;
use crate::process::{Ending, Speaker};
use crate::text::{self, excerpt, units};
use crate::verdict::Verdict;

const WIDTH: usize = 200;

/// How much of each text is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Length {
    /// For a case that the user asked for.
    Full,
    Roomy,
    Usual,
    /// One line a text.
    Brief,
}

/// One trial, in words.
pub(super) struct TrialView {
    pub(super) headline: String,
    /// The fields that go under it, from the longest form to the shortest.
    pub(super) forms: Vec<Form>,
    pub(super) kind: Kind,
    pub(super) weight: Weight,
}

pub(super) struct Form {
    pub(super) fields: Vec<String>,
    /// The field for standard error, which comes last.
    pub(super) stderr: Vec<String>,
}

/// Equal for two failures of one kind, such as crashes that differ only in their values.
#[derive(PartialEq)]
pub(super) struct Kind {
    pub(super) verdict: Verdict,
    ending: Option<Ending>,
    crash: Option<(Option<String>, String)>,
}

struct Texts<'a> {
    trial: &'a Trial,
    answers: Option<SideBySide>,
    test: Option<FailingTest>,
}

impl TrialView {
    /// `in_full` is for a trial that the user asked for.
    pub(super) fn new(trial: &Trial, title: &str, in_full: bool) -> Self {
        let (run, title) = (&trial.run, printable(title));
        let answers = match (&trial.objection, &trial.expected) {
            (Some(Objection::Mismatch(mismatch)), Some(expected)) => {
                Some(SideBySide::new(mismatch, [expected, &run.stdout]))
            }
            _ => None,
        };
        let mut reason = match (&answers, &trial.objection) {
            (Some(SideBySide { summary, .. }), _) if trial.dialogue.is_some() => {
                format!("in the interactor's output, without --checker: {summary}")
            }
            (Some(answers), _) => answers.summary.clone(),
            (_, Some(Objection::Rejection(it))) if it.of_the_answer_too => {
                let by = printable(&it.by);
                format!("rejected by {by}, which rejects the expected answer too")
            }
            (_, Some(Objection::Rejection(it))) => format!("rejected by {}", printable(&it.by)),
            _ if trial.verdict.passed() => {
                let time = units::time(run.usage.cpu.as_secs_f64());
                format!("{time}, {}", units::memory(run.usage.memory_bytes))
            }
            _ if trial.stalled => "it and the interactor both waited for the other".to_owned(),
            _ if trial.verdict == Verdict::MemoryLimit && run.breach.is_none() => {
                "asked for more memory than it could have".to_owned()
            }
            _ => run.why_it_failed(),
        };
        let crashed = trial.verdict == Verdict::RuntimeError;
        let crash = trial.crash.as_ref();
        if let Some(crash) = crash {
            reason += &format!(": {}", excerpt::clipped(crash.fault().as_bytes(), WIDTH));
        }
        let kind = Kind {
            verdict: trial.verdict,
            ending: crashed.then_some(run.ending),
            crash: crash.map(|it| (it.place.clone(), it.kind())),
        };
        let texts = Texts {
            trial,
            answers,
            test: FailingTest::find(trial),
        };
        let form = |&length| Form {
            fields: texts.fields(length),
            stderr: texts.stderr(length),
        };
        let lengths: &[Length] = match in_full {
            true => &[Length::Full],
            false => &[Length::Roomy, Length::Usual, Length::Brief],
        };
        Self {
            headline: match trial.verdict.passed() && trial.expected.is_none() {
                true => format!("--  {title}: no answer to compare with; {reason}"),
                false => headline(trial.verdict, &title, &reason),
            },
            forms: lengths.iter().map(form).collect(),
            kind,
            weight: trial.weight(),
        }
    }
}

impl Kind {
    /// Whether both are crashes with one cause at one place, so that one trace serves for both.
    pub(super) fn is_same_crash(&self, other: &Self) -> bool {
        self.crash.is_some() && self == other
    }
}

impl Length {
    fn scale(self) -> usize {
        match self {
            Self::Full => 10,
            _ => 1,
        }
    }

    /// A field with about so many of the text's first and last lines.
    fn prose(self, label: &str, text: &[u8], head: usize, tail: usize) -> Vec<String> {
        let [head, tail] = [head, tail].map(|lines| match self {
            Self::Brief => lines.min(1),
            _ => lines * self.scale(),
        });
        field(label, excerpt::prose(text, head, tail))
    }

    fn input_lines(self) -> usize {
        match self {
            Self::Full => 100,
            Self::Roomy => 22,
            Self::Usual | Self::Brief => 4,
        }
    }
}

impl Texts<'_> {
    fn fields(&self, length: Length) -> Vec<String> {
        let Trial { run, verdict, .. } = self.trial;
        let data = |label, text: &[u8]| match length {
            Length::Brief => field(label, vec![excerpt::one_line(text)]),
            _ => field(label, excerpt::lines(text, 4 * length.scale(), 0, WIDTH)),
        };
        let mut fields = Vec::new();
        if let Some(Objection::Rejection(rejection)) = &self.trial.objection {
            fields.extend(length.prose("message", &rejection.message, 6, 2));
        }
        fields.extend(self.input(length));
        let expected = self.trial.expected.as_deref().unwrap_or_default();
        if let Some(lines) = &self.trial.dialogue {
            fields.extend(dialogue(lines, length));
        }
        match (&self.trial.dialogue, &self.answers) {
            (Some(_), None) => {}
            (_, Some(answers)) if length != Length::Brief => {
                let [expected, actual] = answers.rows.clone();
                fields.extend(field("expected", expected));
                fields.extend(field("actual", actual));
            }
            _ if verdict.passed() => fields.extend(match length {
                Length::Full => field("output", excerpt::lines(&run.stdout, 100, 20, WIDTH)),
                Length::Roomy => field("output", excerpt::lines(&run.stdout, 18, 2, WIDTH)),
                _ => data("output", &run.stdout),
            }),
            _ => {
                if !expected.is_empty() {
                    fields.extend(data("expected", expected));
                }
                if !run.stdout.is_empty() || *verdict == Verdict::WrongAnswer {
                    fields.extend(data("actual", &run.stdout));
                }
            }
        }
        if let Some(recipe) = &self.trial.recipe {
            let command = format!("generator {}", shell_words::join(&recipe.arguments));
            fields.extend(field("made by", vec![excerpt::harmless(command)]));
        }
        fields
    }

    fn stderr(&self, length: Length) -> Vec<String> {
        let run = &self.trial.run;
        match &self.trial.crash {
            // A sanitizer's or a JVM's report starts with its news, and runs on for pages.
            Some(crash)
                if length != Length::Full && crash.stderr[crash.start..].lines().count() > 10 =>
            {
                length.prose("stderr", &crash.stderr.as_bytes()[crash.start..], 8, 1)
            }
            Some(crash) => length.prose("stderr", crash.stderr.as_bytes(), 2, 8),
            _ if run.stderr.is_empty() => Vec::new(),
            _ => length.prose("stderr", &run.stderr, 2, 8),
        }
    }

    fn input(&self, length: Length) -> Vec<String> {
        let input = &self.trial.input;
        let (head, count) = (length.input_lines(), text::lines(input).count());
        let is_short = count <= head + 3;
        // Where the whole is shown, the number of the wrong line finds a test of one line.
        let test = (self.test.as_ref()).filter(|it| it.length > 1 || !is_short);
        let rows = match length {
            Length::Brief => vec![excerpt::one_line(input)],
            _ if is_short => excerpt::lines(input, count, 0, WIDTH),
            _ if test.is_some() => excerpt::lines(input, 1, 0, WIDTH),
            _ => excerpt::lines(input, head, 2, WIDTH),
        };
        let Some(test) = test else {
            return field("input", rows);
        };
        let mut lines = match length {
            Length::Brief => vec![excerpt::one_line(&test.text)],
            _ => excerpt::lines(&test.text, head, 2, WIDTH),
        };
        let (count, each) = (test.count, units::count(test.length, "line"));
        lines.push(format!(
            "{QUIET}(if the input is {count} tests of {each}){QUIET:#}"
        ));
        [
            field("input", rows),
            field(&format!("test {}", test.number), lines),
        ]
        .concat()
    }
}

fn dialogue(lines: &[(Speaker, Vec<u8>)], length: Length) -> Vec<String> {
    let most = match length {
        Length::Full => lines.len(),
        Length::Roomy => 14,
        Length::Usual => 8,
        Length::Brief => 3,
    };
    let earlier = lines.len().saturating_sub(most);
    let row = |(speaker, line): &(Speaker, Vec<u8>)| {
        let name = match speaker {
            Speaker::Solution => "solution  ",
            Speaker::Interactor => "interactor",
        };
        format!("{QUIET}{name} |{QUIET:#} {}", excerpt::clipped(line, WIDTH))
    };
    let gap = (earlier > 0).then(|| excerpt::GAP.to_owned());
    let rows = gap.into_iter().chain(lines[earlier..].iter().map(row));
    field("dialogue", rows.collect())
}

pub(crate) fn compile_error(title: &str, error: &CompileError) -> Vec<String> {
    let headline = headline(Verdict::CompileError, &printable(title), "does not compile");
    [vec![headline], field("compiler", error.lines())].concat()
}

fn headline(verdict: Verdict, title: &str, reason: &str) -> String {
    let style = if verdict.passed() { GOOD } else { BAD };
    format!("{style}{verdict:<3}{style:#} {title}: {reason}")
}
