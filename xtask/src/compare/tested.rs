//! A checker, and the tests that it must pass to be believed.
//!
//! It fails one only on evidence that no sound checker could give. A sound one may accept an odd
//! output, and may reject the answer file, which need not be an output at all.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{anyhow, ensure, Result};

use super::checker::{all_said, Checker, Convention, Rejection};
use super::text::Matching;
use crate::helper::on_input;
use crate::process::{Executor, Run};
use crate::text::{self, excerpt};

/// Hardly any problem's answer. The numbers are for a checker that crashes on anything else.
const WORD: &str = "not-an-answer";
const NUMBERS: [&str; 2] = ["-987654321", "987654321"];
/// How many acceptances are tested, of outputs that equal the answer and of others.
const TESTED: usize = 6;

pub(crate) struct TestedChecker {
    pub(crate) checker: Checker,
    /// An interactor may leave it nothing to reject.
    follows_interactor: bool,
    tested: [AtomicUsize; 2],
}

impl TestedChecker {
    pub(super) fn new(checker: Checker, follows_interactor: bool) -> Self {
        Self {
            checker,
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
        let (ruling, _) = self.checker.ask(executor, input, answer, output)?;
        let Some(mut rejection) = ruling? else {
            let tested = &self.tested[usize::from(Matching::WORDS.accepts(answer, output))];
            let model = [output, answer].into_iter().find(|it| !text::is_blank(it));
            if let Some(model) = model.filter(|_| tested.fetch_add(1, Ordering::Relaxed) < TESTED) {
                self.ensure_it_can_reject(executor, input, answer, model)?;
                self.ensure_it_reads_the_output(executor, input, answer)?;
            }
            return Ok(None);
        };
        // Many a broken program exits with 1 or 2, but none with Kattis's 43.
        if self.checker.convention == Convention::Testlib && !text::is_blank(answer) {
            let (ruling, _) = self.checker.ask(executor, input, answer, answer)?;
            let again = ruling.ok().flatten();
            rejection.of_the_answer_too = again.is_some_and(|it| it.message == rejection.message);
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
        let mut accepts = |answer| self.accepts(executor, input, answer, output);
        ensure!(
            !accepts(output)? || accepts(b"")?,
            "{} needs an expected answer {}: add an answer file, or --reference FILE",
            self.checker.helper.title,
            on_input(input)
        );
        Ok(())
    }

    /// It must reject something: nonsense with as many lines and words as `model`, more, or nothing.
    fn ensure_it_can_reject(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
        model: &[u8],
    ) -> Result<()> {
        let shaped = |word| {
            let line = |line| vec![word; text::words(line).take(10_000).count()].join(" ") + "\n";
            String::from_iter(text::lines(model).take(10_000).map(line))
        };
        let mut ask = |output: &[u8]| self.checker.ask(executor, input, answer, output);
        let (mut accepted, mut has_rejected) = (None, false);
        for words in [&[WORD], &NUMBERS[..1], &NUMBERS[1..], &NUMBERS, &[]] {
            let nonsense = String::from_iter(words.iter().copied().map(shaped));
            match ask(nonsense.as_bytes())? {
                (Ok(None), run) => _ = accepted.get_or_insert((nonsense, run)),
                (Ok(Some(_)), _) => {
                    has_rejected = true;
                    break;
                }
                (Err(_), _) => {}
            }
        }
        let Some((nonsense, run)) = accepted else {
            return Ok(());
        };
        // testlib speaks on standard error, so one that prints may mean that as its verdict.
        let printed = text::words(&run.stdout).next();
        if !has_rejected && (printed.is_some() || !self.follows_interactor) {
            let nonsense = excerpt::one_line(nonsense.as_bytes());
            let deed = format!("accepts `{nonsense}`, and rejects nothing,");
            return Err(self.distrust(&deed, input, &run));
        }
        match ask(answer)? {
            (Ok(None), usual) if printed != text::words(&usual.stdout).next() => {
                Err(self.distrust("prints its verdict", input, &run))
            }
            _ => Ok(()),
        }
    }

    /// One that takes the files in another order reads little of ours, and all of the answer.
    fn ensure_it_reads_the_output(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
    ) -> Result<()> {
        let Some(last) = text::words(answer).skip(1).last() else {
            return Ok(());
        };
        let start = answer
            .trim_ascii_end()
            .strip_suffix(last)
            .unwrap_or_default();
        let [low, high] = NUMBERS.map(|number| [start, number.as_bytes(), b"\n"].concat());
        let (Ok(None), run) = self.checker.ask(executor, input, answer, &low)? else {
            return Ok(());
        };
        let mut accepts = |answer, output| self.accepts(executor, input, answer, output);
        if accepts(answer, &high)? && accepts(answer, answer)? && !accepts(&low, answer)? {
            let deed = "judges the expected answer in place of the output";
            return Err(self.distrust(deed, input, &run));
        }
        Ok(())
    }

    fn accepts(
        &self,
        executor: &mut Executor,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<bool> {
        let (ruling, _) = self.checker.ask(executor, input, answer, output)?;
        Ok(matches!(ruling, Ok(None)))
    }

    fn distrust(&self, deed: &str, input: &[u8], run: &Run) -> anyhow::Error {
        let convention = match self.checker.convention {
            Convention::Testlib => {
                "`checker INPUT OUTPUT ANSWER`, and must exit with 0 to accept and 1 to reject"
            }
            Convention::Kattis(_) => {
                "`validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`, and must exit with 42 to accept \
                 and 43 to reject"
            }
        };
        let said = match excerpt::prose(&all_said(run), 4, 2) {
            lines if lines.is_empty() => "nothing".to_owned(),
            lines => lines.join("\n"),
        };
        anyhow!(
            "{} is at fault: it {deed} {}\nIt is run as {convention}.\nIt printed: {said}",
            self.checker.helper.title,
            on_input(input)
        )
    }
}
