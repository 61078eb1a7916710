//! A program that a test has started. It is killed if the test ends first.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;
use std::{iter, thread};

use judge_io::testkit::PATIENCE;

pub(crate) struct Running {
    pub(crate) child: Child,
    pub(crate) stdout: Lines,
    pub(crate) stderr: Lines,
}

/// What it prints to one stream, with the line ends.
pub(crate) struct Lines {
    lines: Receiver<Vec<u8>>,
    start: Instant,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let spawned = command.spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self {
            stdout: Lines::of(child.stdout.take()),
            stderr: Lines::of(child.stderr.take()),
            child,
        }
    }

    /// Also gives what is left of its standard output and standard error.
    pub(crate) fn finish(mut self) -> (ExitStatus, String, String) {
        let [stdout, stderr] = [&mut self.stdout, &mut self.stderr].map(String::from_iter);
        (self.child.wait().unwrap(), stdout, stderr)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Lines {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Self {
        let (sender, lines) = mpsc::channel();
        if let Some(mut pipe) = pipe.map(BufReader::new) {
            let next = move || {
                let mut line = Vec::new();
                (pipe.read_until(b'\n', &mut line).ok()? > 0).then_some(line)
            };
            thread::spawn(move || iter::from_fn(next).try_for_each(|line| sender.send(line)));
        }
        let start = Instant::now();
        Self { lines, start }
    }
}

impl Iterator for Lines {
    type Item = String;

    /// Whatever a solution prints, the runner's own output is UTF-8.
    fn next(&mut self) -> Option<String> {
        let left = PATIENCE.saturating_sub(self.start.elapsed());
        match self.lines.recv_timeout(left) {
            Ok(line) => Some(String::from_utf8(line).unwrap()),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs"),
        }
    }
}
