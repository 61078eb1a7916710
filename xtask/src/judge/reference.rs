//! A solution that the user trusts, and the tests that it must pass before we do.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{ensure, Result};

use super::named_files::NamedFiles;
use crate::cases::Case;
use crate::compare::Comparison;
use crate::helper::{on_input, Helper};
use crate::limits::Limits;
use crate::process::{Executor, Pool};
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

impl Reference {
    pub(super) fn new(mut helper: Helper, files: NamedFiles) -> Self {
        helper.program = helper.program.in_own_folder();
        Self { helper, files }
    }

    pub(super) fn answer(&self, executor: &mut Executor, input: &[u8]) -> Result<Vec<u8>> {
        self.answer_within(self.helper.build.limits, executor, input)
    }

    fn answer_within(
        &self,
        limits: Limits,
        executor: &mut Executor,
        input: &[u8],
    ) -> Result<Vec<u8>> {
        let run = (self.files).run(executor, (&self.helper.program, limits), input)?;
        match (run.succeeded(), run.breach) {
            (true, _) => Ok(text::with_lf(run.stdout)),
            (false, None) => Err(self.helper.fault(&run, &on_input(input))),
            (false, Some(_)) => Err(self.helper.fault(&run, &on_input(input)).context(Outgrown)),
        }
    }

    /// `None` if it is too slow.
    fn quick_answer(&self, executor: &mut Executor, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let limits = Limits {
            time: TESTING_TIME,
            ..self.helper.build.limits
        };
        match self.answer_within(limits, executor, input) {
            Err(error) if error.is::<Outgrown>() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Fails unless it reads what it is given, and prints something for some of it. `input` gives
    /// the one of that index, while there are any.
    pub(super) fn ensure_it_answers(
        &self,
        executor: &mut Executor,
        mut input: impl FnMut(&mut Executor, usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<()> {
        let Helper {
            title,
            program,
            build,
        } = &self.helper;
        let source = build.source.as_ref().filter(|source| {
            self.files == NamedFiles::default() && !NamedFiles::quoted_in(source).is_empty()
        });
        let (mut tried, mut has_printed) = (0, false);
        while tried < CHANCES && (!has_printed || (source.is_some() && tried < WATCHED)) {
            let Some(input) = input(executor, tried)? else {
                break;
            };
            if let Some(source) = source.filter(|_| tried < WATCHED) {
                let needed = NamedFiles::needed(source, (program, build.limits), executor, &input)?;
                let fault = match needed.output {
                    Some(_) => "prints nothing, but writes a file",
                    None => "reads a file, not its standard input",
                };
                ensure!(
                    needed == self.files,
                    "{title} {fault}\nIt runs in an empty folder, as a solution does. If the \
                     problem names those files, add {}",
                    needed.flags()
                );
            }
            let answer = self.quick_answer(executor, &input)?;
            has_printed |= answer.is_none_or(|answer| !text::is_blank(&answer));
            tried += 1;
        }
        ensure!(
            has_printed || tried == 0,
            "{title} prints nothing, on {}",
            units::count(tried, "input")
        );
        Ok(())
    }

    /// Fails unless it passes the cases that have answers. Gives the number that it was too slow for.
    pub(super) fn ensure_it_passes(
        &self,
        cases: &[Case],
        comparison: &Comparison,
        pool: &mut Pool,
    ) -> Result<usize> {
        let answered = cases
            .iter()
            .filter_map(|it| Some((it, it.answer.as_ref()?)));
        let mut answered = Vec::from_iter(answered);
        answered.sort_by_cached_key(|(case, _)| case.input.size());
        let (title, time_outs) = (&self.helper.title, AtomicUsize::new(0));
        let mut untested = answered.len();
        pool.run(
            answered.into_iter(),
            |executor, (case, answer)| {
                let (input, expected) = (case.input.read()?, answer.read()?);
                let Some(output) = self.quick_answer(executor, &input)? else {
                    return Ok(match time_outs.fetch_add(1, Ordering::Relaxed) + 1 {
                        MOST_TIME_OUTS.. => ControlFlow::Break(false),
                        _ => ControlFlow::Continue(false),
                    });
                };
                ensure!(
                    (comparison.object(executor, &input, &expected, &output)?).is_none(),
                    "{title} fails the case {}: it prints `{}`, and the answer is `{}`",
                    case.title(),
                    one_line(&output),
                    one_line(&expected)
                );
                Ok(ControlFlow::Continue(true))
            },
            |passed| untested -= usize::from(passed),
        )?;
        Ok(untested)
    }
}
