//! Programs that read or write a file of a fixed name, in place of the standard streams.

use anyhow::Result;

use crate::language::Source;
use crate::limits::Limits;
use crate::problem::Settings;
use crate::process::{Executor, Program, Run};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct NamedFiles {
    pub(crate) input: Option<String>,
    pub(crate) output: Option<String>,
}

impl NamedFiles {
    pub(super) fn of(settings: &Settings) -> Self {
        Self {
            input: settings.input_file.clone(),
            output: settings.output_file.clone(),
        }
    }

    /// What the program wrote to the output file becomes the run's standard output.
    pub(super) fn run(
        &self,
        executor: &mut Executor,
        (program, limits): (&Program, Limits),
        input: &[u8],
    ) -> Result<Run> {
        let file = self.input.as_deref().map(|name| (name, input));
        let stdin = if file.is_some() { &[] } else { input };
        let mut run = executor.run_beside(file, program, stdin, Some(limits))?;
        if let Some(name) = &self.output {
            run.stdout = executor.left_in(name).unwrap_or_default();
        }
        Ok(run)
    }

    /// The paths such as `input.txt` that the source quotes.
    pub(crate) fn quoted_in(source: &Source) -> Vec<&str> {
        let pieces = source.text.split(|byte| b"\"'`\n".contains(byte));
        let is_data = |path: &&str| {
            let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
            let extension = extension.to_ascii_lowercase();
            !stem.is_empty() && ["txt", "in", "inp", "out", "dat"].contains(&&*extension)
        };
        let mut paths = Vec::from_iter(pieces.flat_map(str::from_utf8).filter(is_data).take(6));
        paths.dedup();
        paths
    }

    /// Finds by experiment which of those files the program cannot do without: its answer changes
    /// when the input is put in one, or goes to one. Source alone does not tell, since comments
    /// and `#ifndef ONLINE_JUDGE` hide most of them.
    pub(super) fn needed(
        source: &Source,
        (program, limits): (&Program, Limits),
        executor: &mut Executor,
        input: &[u8],
    ) -> Result<Self> {
        let mut names = Self::quoted_in(source);
        names.retain(|name| !name.contains(['/', '\\', ':', '\0']) && name.len() < 100);
        let mut needed = Self::default();
        if names.is_empty() {
            return Ok(needed);
        }
        // The answer, and the file that it went to.
        let mut answer = |given: Option<&str>| {
            let file = given.map(|name| (name, input));
            let run = executor.run_beside(file, program, input, Some(limits))?;
            let mut others = names.iter().filter(|name| Some(**name) != given);
            let written = others.find_map(|name| Some((executor.left_in(name)?, Some(*name))));
            let written = written.filter(|_| run.stdout.is_empty());
            anyhow::Ok(written.unwrap_or((run.stdout, None)))
        };
        let (plain, mut output) = answer(None)?;
        for name in names.iter().copied() {
            if output == Some(name) {
                continue;
            }
            let (fed, written) = answer(Some(name))?;
            // An answer may also change by chance.
            if fed != plain && fed == answer(Some(name))?.0 {
                (needed.input, output) = (Some(name.to_owned()), written);
                break;
            }
        }
        needed.output = output.map(str::to_owned);
        Ok(needed)
    }

    /// The flags that provide these files.
    pub(crate) fn flags(&self) -> String {
        let flags = [
            ("--input-file", &self.input),
            ("--output-file", &self.output),
        ];
        let given = flags.map(|(flag, name)| name.as_deref().map(|name| [flag, name]));
        shell_words::join(given.into_iter().flatten().flatten())
    }
}
