//! A solution that the user trusts, and the tests that it must pass before we do.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{ensure, Result};

use super::{local_files, Judge};
use crate::cases::{Case, Text};
use crate::helper::{on_input, Helper};
use crate::limits::Limits;
use crate::problem::Settings;
use crate::process::{in_order, NamedFiles, Program};
use crate::status::Status;
use crate::text::excerpt::one_line;
use crate::text::{self, units};

/// It gets this many inputs on which to print something.
const CHANCES: usize = 50;
/// On this many it is watched for files that it lacks.
const WATCHED: usize = 3;
/// A plain reference is slow on large cases, so a test gives it only this long.
const TESTING_TIME: Duration = Duration::from_secs(2);
/// After this many time-outs, the larger cases are not tried.
const MOST_TIME_OUTS: usize = 3;

/// It runs as any solution does.
pub(super) struct Reference {
    pub(super) helper: Helper,
    files: NamedFiles,
}

/// The error of a reference that passed its limits, as a plain one does on a large input.
#[derive(Debug)]
pub(super) struct Outgrown;

impl fmt::Display for Outgrown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the input is too large for the reference")
    }
}

impl Judge<'_> {
    /// Tests it before anything rests on it: on new inputs, or else on these cases.
    pub(super) fn test_reference(&self, cases: &[&Case], seed: u64) -> Result<()> {
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        let unanswered = Vec::from_iter(cases.iter().filter(|case| case.answer.is_none()));
        Status::Doing.tell("testing the reference");
        if let Some(generator) = &self.generator {
            let recipes = generator.growing(1, fastrand::Rng::with_seed(seed));
            reference.ensure_it_answers(recipes.map(|recipe| generator.make(&recipe)))?;
        } else if let Ok(Some(testkit)) = self.testkit() {
            reference.ensure_it_answers(testkit.generate(seed)?)?;
        } else if unanswered.is_empty() {
            return Ok(());
        } else {
            reference.ensure_it_answers(unanswered.iter().map(|case| case.input.read()))?;
        }
        reference.ensure_it_passes(self)
    }
}

impl Reference {
    pub(super) fn build(settings: &Settings, limits: Limits) -> Result<Option<Self>> {
        let Some(file) = &settings.reference else {
            return Ok(None);
        };
        let mut helper = Helper::build("reference", file, limits)?;
        helper.program = helper.program.in_own_folder();
        let files = settings.files.clone();
        Ok(Some(Self { helper, files }))
    }

    pub(super) fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        self.answer_of(&self.helper.program, input)
    }

    fn answer_of(&self, program: &Program, input: &[u8]) -> Result<Vec<u8>> {
        let run = self.files.run(program, input)?;
        match (run.succeeded(), run.breach) {
            (true, _) => Ok(text::with_lf(run.stdout)),
            (false, None) => Err(self.helper.fault(&run, &on_input(input))),
            (false, Some(_)) => Err(self.helper.fault(&run, &on_input(input)).context(Outgrown)),
        }
    }

    /// `None` if it is too slow.
    fn quick_answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut hurried = self.helper.program.clone();
        hurried.limits.time = TESTING_TIME;
        match self.answer_of(&hurried, input) {
            Err(error) if error.is::<Outgrown>() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Fails unless it reads what it is given, and prints something for some of it.
    fn ensure_it_answers(&self, inputs: impl Iterator<Item = Result<Vec<u8>>>) -> Result<()> {
        let (title, source) = (&self.helper.title, self.helper.build.source.as_ref());
        let source =
            source.filter(|it| self.files.is_empty() && !local_files::quoted_in(it).is_empty());
        let (mut tried, mut has_printed) = (0, false);
        for input in inputs.take(CHANCES) {
            let input = input?;
            if let Some(source) = source.filter(|_| tried < WATCHED) {
                let needed = local_files::needed(source, &self.helper.program, &input)?;
                let fault = match needed.output {
                    Some(_) => "prints nothing, but writes a file",
                    None => "reads a file, not its standard input",
                };
                ensure!(
                    needed.is_empty(),
                    "{title} {fault}\nIt runs in an empty folder, as a solution does. If the \
                     problem names those files, add {}",
                    needed.flags()
                );
            }
            let answer = self.quick_answer(&input)?;
            has_printed |= answer.is_none_or(|it| !text::is_blank(&it));
            tried += 1;
            if has_printed && (source.is_none() || tried >= WATCHED) {
                break;
            }
        }
        let inputs = units::count(tried, "input");
        ensure!(
            has_printed || tried == 0,
            "{title} prints nothing, on {inputs}"
        );
        Ok(())
    }

    /// Fails unless it passes the cases that have answers, and tells of those that it is too slow for.
    fn ensure_it_passes(&self, judge: &Judge<'_>) -> Result<()> {
        let cases = judge.suite.cases.all.iter();
        let mut answered = Vec::from_iter(cases.filter_map(|it| Some((it, it.answer.as_ref()?))));
        answered.sort_by_cached_key(|(case, _)| case.input.size());
        let (title, time_outs) = (&self.helper.title, AtomicUsize::new(0));
        let passes = |&(case, answer): &(&Case, &Text)| {
            let (input, expected) = (case.input.read()?, answer.read()?);
            let Some(output) = self.quick_answer(&input)? else {
                time_outs.fetch_add(1, Ordering::Relaxed);
                return Ok(false);
            };
            let objection = judge.comparison.object(&input, &expected, &output)?;
            ensure!(
                objection.is_none(),
                "{title} fails the case {}: it prints `{}`, and the answer is `{}`",
                case.title(),
                one_line(&output),
                one_line(&expected)
            );
            Ok(true)
        };
        let mut untested = answered.len();
        let cases = answered.iter();
        let cases = cases.take_while(|_| time_outs.load(Ordering::Relaxed) < MOST_TIME_OUTS);
        let count = |passed| untested -= usize::from(passed);
        in_order(judge.jobs, cases, passes, |_| false, count)?;
        if untested > 0 {
            Status::Note.tell(format!(
                "{title} is too slow to be tested on {untested} of the cases"
            ));
        }
        Ok(())
    }
}
