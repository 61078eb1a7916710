//! The runner's side of the protocol in `judge_io::testkit`.

use std::io::{self, BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};

use crate::interrupt;
use crate::limits::{Limits, OUTPUT_LIMIT};
use crate::process::{Executor, Program};
use crate::verdict::answer_of;

/// A problem's `<problem>-testkit` binary.
#[derive(Clone)]
pub(crate) struct Testkit {
    program: Program,
    /// For each request. A benchmark has none.
    limits: Option<Limits>,
}

/// An input, and what a program printed for it.
pub(crate) type Pair<'a> = [&'a [u8]; 2];

/// What a testkit makes of a program's answers.
pub(crate) enum Opinion {
    /// It wants the answers to these inputs too.
    Try(Vec<String>),
    Found(Vec<Diagnosis>),
}

/// A wrong solver whose answers match a program's.
pub(crate) struct Diagnosis {
    pub(crate) mistake: String,
    pub(crate) sentence: String,
    pub(crate) mend: String,
    /// Of the problem's lesson.
    pub(crate) section: Option<String>,
}

/// One solve, timed inside the testkit.
pub(crate) struct Timed {
    pub(crate) seconds: f64,
    pub(crate) answer: Vec<u8>,
}

/// Inputs as a running generator makes them.
pub(crate) struct InputStream {
    process: Child,
    /// Each ends in a NUL byte, unless the generator has ended.
    items: Receiver<io::Result<Vec<u8>>>,
    patience: Duration,
}

impl Testkit {
    pub(crate) fn new(program: Program, variant: Option<&str>, limits: Option<Limits>) -> Self {
        let program = program.args(variant.into_iter().flat_map(|name| ["variant", name]));
        Self { program, limits }
    }

    /// A program that answers an input as the solver does.
    pub(crate) fn solver(&self) -> Program {
        self.request(&["solve"])
    }

    /// The `last` opinion asks for no more inputs.
    pub(crate) fn diagnose(
        &self,
        executor: &mut Executor,
        pairs: &[Pair<'_>],
        last: bool,
    ) -> Result<Opinion> {
        let request: &[&str] = if last {
            &["diagnose", "last"]
        } else {
            &["diagnose"]
        };
        let reply = items(&self.ask(executor, request, &list(pairs))?);
        let diagnosis = |[mistake, sentence, mend, section]: [String; 4]| Diagnosis {
            mistake,
            sentence,
            mend,
            section: Some(section).filter(|it| !it.is_empty()),
        };
        Ok(match reply.split_first() {
            None => Opinion::Found(Vec::new()),
            Some((word, inputs)) if word == "try" => Opinion::Try(inputs.to_vec()),
            Some((word, rest)) if word == "found" => {
                Opinion::Found(rest.as_chunks().0.iter().cloned().map(diagnosis).collect())
            }
            Some((word, _)) => bail!("the testkit replied `{word}`"),
        })
    }

    /// What the problem can tell from these answers. The first is the failure that is shown.
    pub(crate) fn facts(&self, executor: &mut Executor, pairs: &[Pair<'_>]) -> Result<Vec<String>> {
        Ok(items(&self.ask(executor, &["facts"], &list(pairs))?))
    }

    /// The section of the lesson that covers a mistake, if the problem knows one by that name.
    pub(crate) fn section(&self, executor: &mut Executor, mistake: &str) -> Result<Option<String>> {
        let section = self.ask(executor, &["section"], mistake)?;
        Ok((!section.is_empty()).then_some(section))
    }

    pub(crate) fn generate(&self, seed: u64) -> Result<InputStream> {
        let mut command = self.request(&["generate", &seed.to_string()]).command();
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let mut process = command.spawn().context("cannot start the generator")?;
        let output = process.stdout.take().context("the generator has no pipe")?;
        let mut output = BufReader::new(output);
        // A thread reads, since a read from a generator that hangs would never end.
        let (sender, items) = mpsc::sync_channel(0);
        thread::spawn(move || loop {
            let mut item = Vec::new();
            let read = (&mut output).take(OUTPUT_LIMIT).read_until(0, &mut item);
            if sender.send(read.map(|_| item)).is_err() {
                break;
            }
        });
        Ok(InputStream {
            process,
            items,
            patience: self.limits.map_or(Duration::MAX, |limits| limits.time),
        })
    }

    /// A program that answers an input slowly and surely.
    pub(crate) fn oracle(&self) -> Program {
        self.request(&["oracle"])
    }

    pub(crate) fn shrink(&self, executor: &mut Executor, input: &[u8]) -> Result<Vec<String>> {
        let list = self.ask(executor, &["shrink"], str::from_utf8(input)?);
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
        self.program.clone().args(words)
    }

    fn ask(&self, executor: &mut Executor, words: &[&str], input: &str) -> Result<String> {
        let run = executor.run(&self.request(words), input.as_bytes(), self.limits)?;
        Ok(String::from_utf8(answer_of(run, self.limits)?)?)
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

impl InputStream {
    /// `None` once every input has been given. A crash must not pass for that.
    fn next_input(&mut self) -> Result<Option<String>> {
        let start = Instant::now();
        let mut item = loop {
            if let Ok(item) = self.items.recv_timeout(Duration::from_millis(50)) {
                break item?;
            }
            interrupt::check()?;
            let patience = self.patience;
            ensure!(
                start.elapsed() < patience,
                "the generator gave no input for {patience:?}"
            );
        };
        match item.pop() {
            Some(0) => return Ok(Some(String::from_utf8(item)?)),
            Some(_) => bail!("the generator failed in the middle of an input"),
            None => {}
        }
        let status = self.process.wait()?;
        ensure!(status.success(), "the generator failed ({status})");
        Ok(None)
    }
}

impl Iterator for InputStream {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_input().transpose()
    }
}

impl Drop for InputStream {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn list(pairs: &[Pair<'_>]) -> String {
    let item = |text: &&[u8]| String::from_utf8_lossy(text).replace('\0', "\u{FFFD}") + "\0";
    pairs.iter().flatten().map(item).collect()
}

fn items(list: &str) -> Vec<String> {
    list.split_terminator('\0').map(str::to_owned).collect()
}
