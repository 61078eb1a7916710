//! The monitor process: starts a program, passes its output on and watches its limits.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGCHLD;

use super::family::Family;
use super::sys;
use super::wire::{self, Kind, Request, Streams};
use crate::limits::Limits;
use crate::process::meter::{Meter, SAMPLE_INTERVAL};
use crate::process::run::{Run, Stream};

/// Serves requests until the runner hangs up.
pub(super) fn serve() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    super::linux::become_monitor();
    let (exits, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
    let mut monitor = Monitor {
        runner: io::stdin().as_fd().try_clone_to_owned()?.into(),
        exits,
        buffer: vec![0; 64 * 1024],
    };
    let (mut body, mut request) = (Vec::new(), None);
    while let Ok(kind) = wire::receive(&monitor.runner, &mut body) {
        match kind {
            Kind::Again => {}
            // A run that was to be stopped has ended by itself.
            _ if body.is_empty() => continue,
            _ => request = Some(serde_json::from_slice(&body)?),
        }
        let run = monitor.run(request.as_ref().ok_or(io::ErrorKind::InvalidData)?);
        wire::send_message(&monitor.runner, &run.map_err(|error| error.to_string()))?;
    }
    Ok(())
}

struct Monitor {
    runner: UnixStream,
    /// Gets a byte whenever a child ends.
    exits: UnixStream,
    buffer: Vec<u8>,
}

/// Standard output and standard error, while they are open.
type Pipes = [Option<File>; 2];

/// What woke the monitor.
struct Events {
    output: bool,
    exit: bool,
    /// The runner has asked for the run to end, or has hung up.
    stop: bool,
}

impl Monitor {
    fn run(&mut self, request: &Request) -> io::Result<Run> {
        let start = Instant::now();
        let (mut family, mut pipes) = self.start(request)?;
        let mut meter = Meter::new(&request.program);
        // The runner samples a dialogue itself.
        let is_sampled =
            request.streams != Streams::Dialogue && request.program.limits != Limits::NONE;
        let mut sample_due = is_sampled.then(|| Instant::now() + SAMPLE_INTERVAL);
        while meter.breach().is_none() {
            let timeout = sample_due.map(|due| due.saturating_duration_since(Instant::now()));
            let events = self.relay(&mut pipes, &mut meter, timeout)?;
            if events.stop || events.exit && sys::has_ended(family.leader)? {
                break;
            }
            if sample_due.is_some_and(|due| Instant::now() >= due) {
                let mut sample = family.census.sample();
                // A writer that waits for the runner to read is not sleeping.
                if pipes.iter().flatten().any(sys::may_be_full) {
                    sample.asleep = sample.asleep.and(Some(false));
                }
                meter.record(start.elapsed(), sample);
                sample_due = Some(Instant::now() + SAMPLE_INTERVAL);
            }
        }
        let wall = start.elapsed();
        let (ending, mut totals) = family.end();
        totals.wall = wall;
        // What is left in the pipes is finite even if a writer escaped: output has a limit too.
        let at_once = Some(Duration::ZERO);
        while meter.breach().is_none() && self.relay(&mut pipes, &mut meter, at_once)?.output {}
        Ok(meter.finish(ending, totals))
    }

    fn start(&self, request: &Request) -> io::Result<(Family, Pipes)> {
        let ([stdin, stdout], output) = match &request.streams {
            Streams::File(input) => {
                let (output, writer) = io::pipe()?;
                let output = Some(OwnedFd::from(output).into());
                ([File::open(input)?.into(), writer.into()], output)
            }
            _ => (wire::receive_pipes(&self.runner)?, None),
        };
        let (family, stderr) = Family::start(request, stdin, stdout)?;
        if request.streams == Streams::Dialogue {
            wire::send_message(&self.runner, &Ok::<_, ()>(family.leader))?;
        }
        Ok((family, [output, Some(stderr)]))
    }

    /// Waits for something to happen, and passes on one helping of output.
    fn relay(
        &mut self,
        pipes: &mut Pipes,
        meter: &mut Meter,
        timeout: Option<Duration>,
    ) -> io::Result<Events> {
        let [stdout, stderr] = pipes.each_ref().map(|pipe| pipe.as_ref().map(File::as_fd));
        let (runner, exits) = (Some(self.runner.as_fd()), Some(self.exits.as_fd()));
        let [stop, exit, ready @ ..] = sys::poll([runner, exits, stdout, stderr], timeout)?;
        if exit {
            let _signals = self.exits.read(&mut self.buffer)?;
        }
        let kinds = [Kind::Stdout, Kind::Stderr];
        for stream in [Stream::Stdout, Stream::Stderr] {
            let slot = &mut pipes[stream as usize];
            let Some(pipe) = slot.as_mut().filter(|_| ready[stream as usize]) else {
                continue;
            };
            match pipe.read(&mut self.buffer)? {
                0 => *slot = None,
                length => {
                    meter.count_output(stream, length);
                    wire::send(&self.runner, kinds[stream as usize], &self.buffer[..length])?;
                }
            }
        }
        let output = ready.contains(&true);
        Ok(Events { output, exit, stop })
    }
}
