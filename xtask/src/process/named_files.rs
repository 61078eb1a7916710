//! Programs that read or write a file of a fixed name, in place of the standard streams.

use anyhow::Result;

use super::executor::Executor;
use super::program::Program;
use super::run::Run;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct NamedFiles {
    /// The solution and the reference read this file, in their own folder
    #[arg(long = "input-file", value_name = "NAME", value_parser = plain_name)]
    pub(crate) input: Option<String>,

    /// The solution and the reference write this file, in their own folder
    #[arg(long = "output-file", value_name = "NAME", value_parser = plain_name)]
    pub(crate) output: Option<String>,
}

impl NamedFiles {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What the program wrote to the output file becomes the run's standard output.
    pub(crate) fn run(&self, program: &Program, input: &[u8]) -> Result<Run> {
        let file = self.input.as_deref().map(|name| (name, input));
        Executor::with(|executor| {
            let mut run = executor.run(program, if file.is_some() { &[] } else { input }, file)?;
            if let Some(name) = &self.output {
                run.stdout = executor.left_in(name).unwrap_or_default();
            }
            Ok(run)
        })
    }

    /// The flags that provide these files.
    pub(crate) fn flags(&self) -> String {
        let input = self.input.iter().flat_map(|name| ["--input-file", name]);
        let output = self.output.iter().flat_map(|name| ["--output-file", name]);
        shell_words::join(input.chain(output))
    }
}

/// One that leads out of no folder, on any system.
pub(crate) fn plain_name(name: &str) -> Result<String, &'static str> {
    let odd = |letter: char| letter.is_control() || matches!(letter, '/' | '\\' | ':');
    let is_plain = !matches!(name, "" | "." | "..") && !name.contains(odd) && name.len() <= 255;
    let advice = "expected one plain name, without a folder, such as input.txt";
    is_plain.then(|| name.to_owned()).ok_or(advice)
}
