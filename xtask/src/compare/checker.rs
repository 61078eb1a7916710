//! A program of the user's that rules on an output or a dialogue, and the tests that it must pass.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{anyhow, bail, ensure, Result};

use super::text::Matching;
use crate::helper::{on_input, Helper};
use crate::process::{Executor, Program, Run};
use crate::text::{self, excerpt};

/// No problem's answer. The number is for a checker that crashes on anything else.
const NONSENSE: [&str; 2] = ["not-an-answer", "-987654321"];
/// How many acceptances are tested, of outputs that equal the answer and of others.
const TESTED: usize = 6;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Convention {
    Testlib,
    /// With the arguments that follow the convention's three.
    Kattis(Vec<String>),
}

pub(crate) struct Checker {
    pub(crate) helper: Helper,
    convention: Convention,
    /// An interactor may leave it nothing to reject.
    follows_interactor: bool,
    tested: [AtomicUsize; 2],
}

#[derive(PartialEq, Eq)]
pub(crate) struct Rejection {
    /// As in "the checker check.cpp".
    pub(crate) by: String,
    pub(crate) message: Vec<u8>,
}

/// One run of a checker, with its files in place.
pub(crate) struct Call {
    pub(crate) program: Program,
    /// testlib's `OUTPUT`, or Kattis's `judgemessage.txt`.
    pub(crate) file: PathBuf,
}

impl Checker {
    pub(crate) fn new(helper: Helper, convention: Convention, follows_interactor: bool) -> Self {
        Self {
            helper,
            convention,
            follows_interactor,
            tested: Default::default(),
        }
    }

    /// `None` if the output is right. Fails if the checker cannot be believed.
    pub(super) fn check(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<Rejection>> {
        let (ruling, _) = self.ask(executor, input, answer, output)?;
        let Some(rejection) = ruling? else {
            let tested = &self.tested[usize::from(Matching::WORDS.accepts(answer, output))];
            let model = [output, answer].into_iter().find(|it| !text::is_blank(it));
            if let Some(model) = model.filter(|_| tested.fetch_add(1, Ordering::Relaxed) < TESTED) {
                self.ensure_it_rejects_nonsense(executor, input, answer, model)?;
            }
            return Ok(None);
        };
        // Many a broken program exits with 1 or 2, but none with Kattis's 43.
        if self.convention == Convention::Testlib && !text::is_blank(answer) {
            let (ruling, run) = self.ask(executor, input, answer, answer)?;
            if ruling.ok().flatten().as_ref() == Some(&rejection) {
                return Err(self.distrust("rejects the expected answer", input, &run));
            }
        }
        Ok(Some(rejection))
    }

    /// For an input that has no expected answer. Fails if the ruling would change with one.
    pub(crate) fn ensure_it_needs_no_answer(
        &self,
        executor: &mut Executor,
        input: &[u8],
        output: &[u8],
    ) -> Result<()> {
        let output = if text::is_blank(output) {
            b"0\n"
        } else {
            output
        };
        let mut accepts = |answer| {
            anyhow::Ok(matches!(
                self.ask(executor, input, answer, output)?.0,
                Ok(None)
            ))
        };
        ensure!(
            !accepts(output)? || accepts(b"")?,
            "{} needs an expected answer {}: add an answer file, or --reference FILE",
            self.helper.title,
            on_input(input)
        );
        Ok(())
    }

    /// The nonsense has as many lines and words as `model`.
    fn ensure_it_rejects_nonsense(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
        model: &[u8],
    ) -> Result<()> {
        let mut ask = |answer: &[u8], output: &[u8]| self.ask(executor, input, answer, output);
        for word in NONSENSE {
            let nonsense = text::lines(model)
                .take(10_000)
                .map(|line| vec![word; text::words(line).take(10_000).count()].join(" ") + "\n");
            match ask(answer, String::from_iter(nonsense).as_bytes())? {
                // testlib speaks on standard error, so one that prints means that as its verdict.
                (Ok(None), run) if self.follows_interactor && run.stdout.is_empty() => {
                    return Ok(())
                }
                (Ok(None), run) => {
                    return Err(self.distrust(&format!("accepts `{word}`"), input, &run))
                }
                (Ok(Some(_)), _) => break,
                (Err(_), _) => {}
            }
        }
        // One that takes the files in another order reads little of ours, and all of the answer.
        let Some(last) = text::words(answer).skip(1).last() else {
            return Ok(());
        };
        let start = answer
            .trim_ascii_end()
            .strip_suffix(last)
            .unwrap_or_default();
        let spoiled = [start, NONSENSE[1].as_bytes(), b"\n"].concat();
        if let (Ok(None), run) = ask(answer, &spoiled)? {
            if !matches!(ask(&spoiled, answer)?.0, Ok(None)) {
                let deed = "judges the expected answer in place of the output";
                return Err(self.distrust(deed, input, &run));
            }
        }
        Ok(())
    }

    fn ask(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Result<Option<Rejection>>, Run)> {
        let call = self.call(executor, input, answer, output)?;
        let stdin = match self.convention {
            Convention::Testlib => &[],
            Convention::Kattis(_) => output,
        };
        let run = executor.run(&call.program, stdin, Some(self.helper.build.limits))?;
        Ok((self.ruling(&call, &run, input), run))
    }

    pub(crate) fn call(
        &self,
        executor: &Executor,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Call> {
        let input = executor.file("input", input)?;
        let answer = executor.file("answer", answer)?;
        let program = self.helper.program.clone();
        let (program, file) = match &self.convention {
            Convention::Testlib => {
                let output = executor.file("output", output)?;
                (program.args([&input, &output, &answer]), output)
            }
            Convention::Kattis(arguments) => {
                // Kattis ends the folder's name with a separator, and validators rely on it.
                let feedback = executor.empty_folder("feedback")?.join("");
                let program = program.args([&input, &answer, &feedback]).args(arguments);
                (program, feedback.join("judgemessage.txt"))
            }
        };
        Ok(Call { program, file })
    }

    /// `None` if it accepted. Fails if the run ended in no way that its convention knows.
    pub(crate) fn ruling(&self, call: &Call, run: &Run, input: &[u8]) -> Result<Option<Rejection>> {
        let title = &self.helper.title;
        let message = match (&self.convention, self.helper.chosen_code(run)) {
            // testlib exits with the share of the points, which may be 0.
            (Convention::Testlib, Some(_)) if run.stderr.starts_with(b"partially correct") => {
                run.stderr.clone()
            }
            (Convention::Testlib, Some(7)) => bail!(
                "{title} gives points, and scores are not supported: {}",
                excerpt::one_line(&run.stderr)
            ),
            (Convention::Testlib, Some(0)) | (Convention::Kattis(_), Some(42)) => return Ok(None),
            (Convention::Testlib, Some(1 | 2)) => [&run.stderr[..], &run.stdout].concat(),
            (Convention::Kattis(_), Some(43)) => fs::read(&call.file).unwrap_or(run.stderr.clone()),
            (Convention::Testlib, _) => return Err(self.helper.fault(run, &on_input(input))),
            (Convention::Kattis(_), _) => {
                let occasion = on_input(input) + ", where it must exit with 42 or 43";
                return Err(self.helper.fault(run, &occasion));
            }
        };
        let by = title.clone();
        Ok(Some(Rejection { by, message }))
    }

    fn distrust(&self, deed: &str, input: &[u8], run: &Run) -> anyhow::Error {
        let convention = match self.convention {
            Convention::Testlib => {
                "`checker INPUT OUTPUT ANSWER`, and must exit with 0 to accept and 1 to reject"
            }
            Convention::Kattis(_) => {
                "`validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`, and must exit with 42 to accept \
                 and 43 to reject"
            }
        };
        let said = match excerpt::prose(&[&run.stdout[..], &run.stderr].concat(), 4, 2) {
            lines if lines.is_empty() => "nothing".to_owned(),
            lines => lines.join("\n"),
        };
        anyhow!(
            "{} is at fault: it {deed} {}\nIt is run as {convention}.\nIt printed: {said}",
            self.helper.title,
            on_input(input)
        )
    }
}
