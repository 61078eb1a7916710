//! The runner's side of the protocol in `judge_io::testkit`.

use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{ensure, Context, Result};

use crate::process::{Executor, Program};

/// A problem's `<problem>-testkit` binary.
pub(crate) struct Testkit(pub(crate) Program);

/// One solve, timed inside the testkit.
pub(crate) struct Timed {
    pub(crate) seconds: f64,
    pub(crate) answer: Vec<u8>,
}

/// Inputs as a running generator makes them.
pub(crate) struct Generator {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Testkit {
    pub(crate) fn generate(&self, seed: u64) -> Result<Generator> {
        let mut command = self.request(&["generate", &seed.to_string()]).command();
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let mut process = command.spawn().context("cannot start the generator")?;
        let output = process.stdout.take().context("the generator has no pipe")?;
        let output = BufReader::new(output);
        Ok(Generator { process, output })
    }

    /// A program that answers an input slowly and surely.
    pub(crate) fn oracle(&self) -> Program {
        self.request(&["oracle"])
    }

    pub(crate) fn shrink(&self, executor: &mut Executor, input: &str) -> Result<Vec<String>> {
        let list = self.ask(executor, &["shrink"], input);
        Ok(items(&list.context("the shrinker failed")?))
    }

    pub(crate) fn bench_inputs(&self, executor: &mut Executor) -> Result<Vec<String>> {
        Ok(items(&self.ask(executor, &["bench-inputs"], "")?))
    }

    pub(crate) fn kernel(&self, executor: &mut Executor) -> Result<Option<String>> {
        let name = self.ask(executor, &["kernel"], "")?.trim().to_owned();
        Ok((!name.is_empty()).then_some(name))
    }

    pub(crate) fn time_solver(
        &self,
        executor: &mut Executor,
        input: &str,
        threads: NonZeroUsize,
    ) -> Result<Timed> {
        Timed::parse(&self.ask(executor, &["time", "solver", &threads.to_string()], input)?)
    }

    /// `None` where the baseline would take minutes.
    pub(crate) fn time_baseline(
        &self,
        executor: &mut Executor,
        input: &str,
    ) -> Result<Option<Timed>> {
        let reply = self.ask(executor, &["time", "baseline"], input)?;
        let ran = reply.trim() != "skipped";
        ran.then(|| Timed::parse(&reply)).transpose()
    }

    fn request(&self, words: &[&str]) -> Program {
        self.0.clone().args(words)
    }

    fn ask(&self, executor: &mut Executor, words: &[&str], input: &str) -> Result<String> {
        let outcome = executor.run(&self.request(words), input.as_bytes(), None)?;
        Ok(String::from_utf8(outcome.into_answer()?)?)
    }
}

impl Timed {
    fn parse(reply: &str) -> Result<Self> {
        let (time, answer) = reply.split_once('\n').unwrap_or((reply, ""));
        let nanoseconds: f64 = time.parse().context("the testkit gave no time")?;
        Ok(Self {
            seconds: nanoseconds / 1e9,
            answer: answer.into(),
        })
    }
}

impl Generator {
    /// `None` once every input has been given. A crash must not pass for that.
    fn next_input(&mut self) -> Result<Option<String>> {
        let mut item = Vec::new();
        self.output.read_until(0, &mut item)?;
        if item.pop() == Some(0) {
            return Ok(Some(String::from_utf8(item)?));
        }
        let status = self.process.wait()?;
        ensure!(status.success(), "the generator failed ({status})");
        Ok(None)
    }
}

impl Iterator for Generator {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_input().transpose()
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn items(list: &str) -> Vec<String> {
    list.split_terminator('\0').map(str::to_owned).collect()
}
