//! On Windows a program runs in a job object, which counts and kills its children with it.

mod job;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
pub(super) use std::io::{pipe, pipe as wide_pipe};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use anyhow::Result;

pub(super) use self::job::Handle;
use self::job::Job;
use super::capture::Capture;
use super::meter::{Meter, SAMPLE_INTERVAL};
use super::program::Program;
use super::run::{Ending, Run, Stream, Usage};
use crate::interrupt;

pub(crate) const CAVEAT: Option<&str> = None;

/// The linker sets the stack here.
pub(crate) fn stack_ceiling() -> Option<u64> {
    None
}

pub(crate) fn hangup_signal() -> Option<i32> {
    None
}

pub(super) struct Supervisor;

/// What the threads that read the two streams share with the one that watches the limits.
struct Progress(Mutex<(Meter, Capture)>);

impl Supervisor {
    pub(super) fn start() -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn run(&mut self, program: &Program, input: &Path) -> Result<Run> {
        let (stdout, stdout_writer) = io::pipe()?;
        let (job, stderr) = start(program, File::open(input)?.into(), stdout_writer)?;
        wait(job, Meter::new(program), [Some(stdout), Some(stderr)])
    }

    pub(super) fn attach(&mut self, program: &Program, input: Option<File>) -> Result<Run> {
        let mut command = program.command();
        command.stdin(input.map_or_else(Stdio::inherit, Stdio::from));
        wait(Job::start(command)?, Meter::default(), [None, None])
    }

    /// Starts one side of a dialogue. Also gives a function that waits for its end.
    pub(super) fn launch(
        &mut self,
        program: &Program,
        stdin: PipeReader,
        stdout: PipeWriter,
    ) -> Result<(Handle, impl FnOnce() -> Result<Run> + Send)> {
        let (job, stderr) = start(program, stdin.into(), stdout)?;
        Ok((job.handle()?, || {
            wait(job, Meter::default(), [None, Some(stderr)])
        }))
    }
}

/// Also gives the pipe from standard error.
fn start(program: &Program, stdin: Stdio, stdout: PipeWriter) -> io::Result<(Job, PipeReader)> {
    let (stderr, stderr_writer) = io::pipe()?;
    let mut command = program.command();
    command.stdin(stdin).stdout(stdout).stderr(stderr_writer);
    Ok((Job::start(command)?, stderr))
}

fn wait(job: Job, meter: Meter, [stdout, stderr]: [Option<PipeReader>; 2]) -> Result<Run> {
    let progress = Progress(Mutex::new((meter, Capture::default())));
    let (ending, totals) = thread::scope(|scope| {
        scope.spawn(|| stdout.map(|stdout| progress.drain(Stream::Stdout, stdout)));
        scope.spawn(|| stderr.map(|stderr| progress.drain(Stream::Stderr, stderr)));
        // Drops the job, which closes the pipes and so ends both threads.
        progress.watch(job)
    })?;
    let shared = progress.0.into_inner();
    let (mut meter, capture) = shared.unwrap_or_else(PoisonError::into_inner);
    Ok(capture.attach_to(meter.finish(ending, totals)))
}

impl Progress {
    fn watch(&self, mut job: Job) -> io::Result<(Ending, Usage)> {
        let (start, mut handle) = (Instant::now(), job.handle()?);
        while !job.leader_ends_within(SAMPLE_INTERVAL) {
            interrupt::check()?;
            let sample = handle.sample();
            let (meter, _) = &mut *self.lock();
            meter.record(start.elapsed(), sample);
            if meter.breach().is_some() {
                break;
            }
        }
        let wall = start.elapsed();
        let totals = Usage {
            wall,
            ..handle.usage()?
        };
        Ok((job.end()?, totals))
    }

    fn drain(&self, stream: Stream, mut pipe: impl Read) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let (meter, capture) = &mut *self.lock();
            meter.count_output(stream, length);
            capture.push(stream, &buffer[..length]);
        }
    }

    fn lock(&self) -> MutexGuard<'_, (Meter, Capture)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
