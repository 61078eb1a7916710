//! The tests that a checker must pass to be believed.
//!
//! It fails one only on evidence that no sound checker could give. A sound one may accept an odd
//! output, and may reject the answer file, which need not be an output at all.

use std::sync::atomic::Ordering;

use anyhow::{anyhow, ensure, Result};

use super::checker::{all_said, Checker, Convention, Rejection};
use super::text::Matching;
use crate::helper::on_input;
use crate::process::Run;
use crate::text::{self, excerpt};

/// Hardly any problem's answer. The numbers are for a checker that crashes on anything else.
const WORD: &str = "not-an-answer";
const NUMBERS: [&str; 2] = ["-987654321", "987654321"];
/// How many acceptances are tested, of outputs that equal the answer and of others.
const TESTED: usize = 6;

impl Checker {
    /// `None` if the output is right. Fails if the checker cannot be believed.
    pub(super) fn check(
        &self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<Rejection>> {
        let (ruling, _) = self.ask(input, answer, output)?;
        let Some(mut rejection) = ruling? else {
            let tested = &self.tested[usize::from(Matching::WORDS.accepts(answer, output))];
            let model = [output, answer].into_iter().find(|it| !text::is_blank(it));
            if let Some(model) = model.filter(|_| tested.fetch_add(1, Ordering::Relaxed) < TESTED) {
                self.ensure_it_can_reject(input, answer, model)?;
                self.ensure_it_reads_the_output(input, answer)?;
            }
            return Ok(None);
        };
        // Many a broken program exits with 1 or 2, but none with Kattis's 43.
        if self.convention == Convention::Testlib && !text::is_blank(answer) {
            let (ruling, _) = self.ask(input, answer, answer)?;
            let again = ruling.ok().flatten();
            rejection.of_the_answer_too = again.is_some_and(|it| it.message == rejection.message);
        }
        Ok(Some(rejection))
    }

    /// For an input that has no expected answer. Fails if the ruling would change with one.
    pub(crate) fn ensure_it_needs_no_answer(&self, input: &[u8], output: &[u8]) -> Result<()> {
        let is_blank = text::is_blank(output);
        let output = if is_blank { b"0\n" } else { output };
        let accepts = |answer| self.accepts(input, answer, output);
        ensure!(
            !accepts(output)? || accepts(b"")?,
            "{} needs an expected answer {}: add an answer file, or --reference FILE",
            self.helper.title,
            on_input(input)
        );
        Ok(())
    }

    /// It must reject something: nonsense with as many lines and words as `model`, more, or nothing.
    fn ensure_it_can_reject(&self, input: &[u8], answer: &[u8], model: &[u8]) -> Result<()> {
        let shaped = |word| {
            let line = |line| vec![word; text::words(line).take(10_000).count()].join(" ") + "\n";
            String::from_iter(text::lines(model).take(10_000).map(line))
        };
        let ask = |output: &[u8]| self.ask(input, answer, output);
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
    fn ensure_it_reads_the_output(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        let Some(last) = text::words(answer).skip(1).last() else {
            return Ok(());
        };
        let start = &answer[..answer.trim_ascii_end().len() - last.len()];
        let [low, high] = NUMBERS.map(|number| [start, number.as_bytes(), b"\n"].concat());
        let (Ok(None), run) = self.ask(input, answer, &low)? else {
            return Ok(());
        };
        let accepts = |answer, output| self.accepts(input, answer, output);
        if accepts(answer, &high)? && accepts(answer, answer)? && !accepts(&low, answer)? {
            let deed = "judges the expected answer in place of the output";
            return Err(self.distrust(deed, input, &run));
        }
        Ok(())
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
        let said = match excerpt::prose(&all_said(run), 4, 2) {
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
