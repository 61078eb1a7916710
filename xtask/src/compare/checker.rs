//! A program of the user's that rules on an output or a dialogue, by testlib's or Kattis's
//! convention.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;

use anyhow::{bail, ensure, Result};

use super::rules::Rules;
use crate::helper::{on_input, Helper};
use crate::limits::Limits;
use crate::process::{split_words, Executor, Program, Run};
use crate::text::{self, excerpt};

const SCORES: &str = "gives points, and scores are not supported";

#[derive(PartialEq, Eq)]
pub(crate) enum Convention {
    Testlib,
    /// With the arguments that follow the convention's three.
    Kattis(Vec<String>),
}

pub(crate) struct Checker {
    pub(crate) helper: Helper,
    pub(crate) convention: Convention,
    /// An interactor may leave it nothing to reject.
    pub(super) follows_interactor: bool,
    /// How many of its acceptances were tested, of outputs that differ from the answer and of others.
    pub(super) tested: [AtomicUsize; 2],
}

pub(crate) struct Rejection {
    /// As in "the checker check.cpp".
    pub(crate) by: String,
    pub(crate) message: Vec<u8>,
    /// Whether it says the same of the expected answer, which a broken checker would.
    pub(crate) of_the_answer_too: bool,
}

/// `None` if it accepted. An error if it ended in no way that its convention knows, or asked for
/// what is not supported.
type Ruling = Result<Option<Rejection>>;

/// One run of a checker, with its files in place.
pub(crate) struct Call {
    pub(crate) program: Program,
    /// testlib's `OUTPUT`, or Kattis's `FEEDBACK_DIR`.
    pub(crate) path: PathBuf,
}

impl Checker {
    pub(super) fn build(role: &str, file: &Path, rules: &Rules, limits: Limits) -> Result<Self> {
        let arguments = split_words(rules.validator_args.as_deref().unwrap_or_default())?;
        Ok(Self {
            helper: Helper::build(role, file, limits)?,
            convention: match rules.validator {
                Some(_) => Convention::Kattis(arguments),
                None => Convention::Testlib,
            },
            follows_interactor: rules.has_interactor(),
            tested: Default::default(),
        })
    }

    /// Its ruling on an output, and the run that gave it.
    pub(super) fn ask(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<(Ruling, Run)> {
        let reads_output = self.convention != Convention::Testlib;
        Executor::with(|executor| {
            let call = self.call(executor, [input, answer, output])?;
            let run = executor.run(&call.program, if reads_output { output } else { &[] }, None)?;
            Ok((self.ruling(&call, &run, input), run))
        })
    }

    pub(crate) fn accepts(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<bool> {
        Ok(matches!(self.ask(input, answer, output)?.0, Ok(None)))
    }

    pub(crate) fn call(&self, executor: &Executor, texts: [&[u8]; 3]) -> Result<Call> {
        let [input, answer, output] = texts;
        let input = executor.file("input", input)?;
        let answer = executor.file("answer", answer)?;
        let program = self.helper.program.clone();
        let (program, path) = match &self.convention {
            Convention::Testlib => {
                let output = executor.file("output", output)?;
                (program.args([&input, &output, &answer]), output)
            }
            Convention::Kattis(arguments) => {
                // Kattis ends the folder's name with a separator, and validators rely on it.
                let feedback = executor.empty_folder("feedback")?.join("");
                let program = program.args([&input, &answer, &feedback]);
                (program.args(arguments), feedback)
            }
        };
        Ok(Call { program, path })
    }

    pub(crate) fn ruling(&self, call: &Call, run: &Run, input: &[u8]) -> Ruling {
        let message = match self.convention {
            Convention::Testlib => self.testlibs_objection(run, input)?,
            Convention::Kattis(_) => self.kattis_objection(call, run, input)?,
        };
        Ok(message.map(|message| Rejection {
            by: self.helper.title.clone(),
            message,
            of_the_answer_too: false,
        }))
    }

    fn testlibs_objection(&self, run: &Run, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let is_partial = run.stderr.starts_with(b"partially correct")
            || text::contains(&run.stderr, b"partially correct (");
        match self.helper.chosen_code(run) {
            // It then exits with the share of the points, which may be 0.
            Some(_) if is_partial => Ok(Some(run.stderr.clone())),
            Some(0) => Ok(None),
            // A wrong answer, a wrong format, and an output that ends early.
            Some(1 | 2 | 8) => Ok(Some(all_said(run))),
            Some(7) => {
                let said = excerpt::one_line(&run.stderr);
                bail!("{} {SCORES}: {said}", self.helper.title)
            }
            _ => Err(self.helper.fault(run, &on_input(input))),
        }
    }

    fn kattis_objection(&self, call: &Call, run: &Run, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let title = &self.helper.title;
        let read = |name| fs::read(call.path.join(name)).ok();
        ensure!(
            read("nextpass.in").is_none(),
            "{title} asks for another pass, and problems with several passes are not supported"
        );
        match self.helper.chosen_code(run) {
            Some(42) => match read("score.txt").or(read("score_multiplier.txt")) {
                Some(score) => bail!("{title} {SCORES}: {}", excerpt::one_line(&score)),
                None => Ok(None),
            },
            Some(43) => {
                let messages = ["judgemessage.txt", "teammessage.txt"].map(read);
                let message = messages.into_iter().flatten().find(|it| !it.is_empty());
                Ok(Some(message.unwrap_or_else(|| all_said(run))))
            }
            _ => {
                let occasion = on_input(input) + ", where it must exit with 42 or 43";
                Err(self.helper.fault(run, &occasion))
            }
        }
    }
}

pub(super) fn all_said(run: &Run) -> Vec<u8> {
    [&run.stderr[..], &run.stdout].concat()
}
