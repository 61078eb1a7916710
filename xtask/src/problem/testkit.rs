//! The runner's side of the protocol in `judge_io::testkit`.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};

use crate::interrupt;
use crate::limits::OUTPUT_LIMIT;
use crate::process::Program;

/// A problem's `<problem>-testkit` binary.
pub(crate) struct Testkit(pub(crate) Program);

/// An input, and what a program printed for it.
pub(crate) type Pair<'a> = [&'a [u8]; 2];

/// What a testkit makes of a program's answers.
pub(crate) enum Opinion {
    /// It wants the answers to these inputs too.
    Try(Vec<String>),
    Found(Vec<Diagnosis>),
}

/// A wrong solver whose answers match a program's.
#[derive(Clone)]
pub(crate) struct Diagnosis {
    pub(crate) mistake: String,
    pub(crate) sentence: String,
    pub(crate) mend: String,
    /// Of the problem's lesson, or else empty.
    pub(crate) section: String,
}

/// Inputs as a running generator makes them.
pub(crate) struct InputStream {
    process: Child,
    /// Each ends in a NUL byte, unless the generator has ended.
    items: Receiver<io::Result<Vec<u8>>>,
    patience: Duration,
}

impl Testkit {
    /// `request` is its words, as in `time solver 4`.
    pub(crate) fn ask(&self, request: &str, input: &[u8]) -> Result<String> {
        let run = self.0.clone().args(request.split(' ')).run(input)?;
        Ok(String::from_utf8(run.into_answer()?)?)
    }

    /// For a request whose reply is a list.
    pub(crate) fn list(&self, request: &str, input: &[u8]) -> Result<Vec<String>> {
        let reply = self.ask(request, input)?;
        Ok(reply.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The `last` opinion asks for no more inputs.
    pub(crate) fn diagnose(&self, pairs: &[Pair<'_>], last: bool) -> Result<Opinion> {
        let request = if last { "diagnose last" } else { "diagnose" };
        let diagnosis = |[mistake, sentence, mend, section]: [String; 4]| Diagnosis {
            mistake,
            sentence,
            mend,
            section,
        };
        Ok(match self.list(request, &as_list(pairs))?.split_first() {
            None => Opinion::Found(Vec::new()),
            Some((word, inputs)) if word == "try" => Opinion::Try(inputs.to_vec()),
            Some((word, rest)) if word == "found" => {
                Opinion::Found(rest.as_chunks().0.iter().cloned().map(diagnosis).collect())
            }
            Some((word, _)) => bail!("the testkit replied `{word}`"),
        })
    }

    /// What the problem can tell from these answers. The first is the failure that is shown.
    pub(crate) fn facts(&self, pairs: &[Pair<'_>]) -> Result<Vec<String>> {
        self.list("facts", &as_list(pairs))
    }

    pub(crate) fn generate(&self, seed: u64) -> Result<InputStream> {
        let mut command = self.0.command();
        command.args(["generate", &seed.to_string()]);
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
            patience: self.0.limits.time,
        })
    }
}

impl InputStream {
    /// `None` once every input has been given. A crash must not pass for that.
    fn next_input(&mut self) -> Result<Option<Vec<u8>>> {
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
            Some(0) => return Ok(Some(item)),
            Some(_) => bail!("the generator failed in the middle of an input"),
            None => {}
        }
        let status = self.process.wait()?;
        ensure!(status.success(), "the generator failed ({status})");
        Ok(None)
    }
}

impl Iterator for InputStream {
    type Item = Result<Vec<u8>>;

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

fn as_list(pairs: &[Pair<'_>]) -> Vec<u8> {
    let item = |text: &&[u8]| String::from_utf8_lossy(text).replace('\0', "\u{FFFD}") + "\0";
    String::from_iter(pairs.iter().flatten().map(item)).into()
}
