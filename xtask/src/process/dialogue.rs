//! Two programs that talk to each other, each supervised as in any other run.
//!
//! ```text
//! solution ──▶ relay ──▶ interactor     A relay is a thread that records what it passes on.
//!     ▲                      │
//!     └─────── relay ◀───────┘
//! ```
//!
//! - A program sees the end of its input only once the other has been reaped, as in problemtools.
//!   The exception is an interactor that closes its output and then waits for the reply.
//! - A relay goes on reading when its listener has ended, so no program meets a broken pipe.
//! - Both are sampled from here, since it takes both to tell who keeps the other waiting.

use std::io::{PipeReader, PipeWriter};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::meter::{Meter, Sample, SAMPLE_INTERVAL};
use super::program::Program;
use super::referee::{Referee, Side};
use super::relay::{Record, Speaker};
use super::run::Run;
use super::system::{self, Handle, Supervisor};

/// How long to wait for the last of the output, once both sides have ended.
const DRAINING: Duration = Duration::from_secs(1);

/// What became of a dialogue. The runs have no standard output.
#[derive(Debug)]
pub(crate) struct Dialogue {
    pub(crate) solution: Run,
    /// `None` if the solution kept it talking until it ran out of time.
    pub(crate) interactor: Option<Run>,
    /// Also if it ended just after a solution that failed, without waiting to hear more.
    pub(crate) interactor_ended_first: bool,
    /// Whether the solution ran out of time because both sides waited for each other.
    pub(crate) stalled: bool,
    /// The last lines, in order and without their line ends.
    pub(crate) transcript: Vec<(Speaker, Vec<u8>)>,
}

/// A program, and who runs it.
pub(super) type Entrant<'a> = (&'a mut Supervisor, &'a Program);

enum Event {
    Ended(Speaker, Result<Run>),
    /// A relay has passed on all that was said.
    Drained(Speaker),
}

/// One side's process.
struct Talker {
    handle: Handle,
    /// Keeps its input from ending.
    input: Option<PipeWriter>,
}

pub(super) fn converse(solution: Entrant<'_>, interactor: Entrant<'_>) -> Result<Dialogue> {
    let record = Record::default();
    let referee = Referee::new([solution.1, interactor.1].map(Meter::new));
    let (sender, events) = mpsc::channel();
    thread::scope(|scope| {
        let (first, second) = (Speaker::Interactor, Speaker::Solution);
        let (interactor, told) = Talker::start(scope, first, interactor, &sender)?;
        let (solution, asked) = Talker::start(scope, second, solution, &sender)?;
        for (speaker, from, to) in [(first, told, &solution), (second, asked, &interactor)] {
            let to = to.input.as_ref().expect("both have just started");
            let to = to.try_clone()?;
            let (record, sender) = (record.clone(), sender.clone());
            // Not scoped: on macOS a process that escaped may hold its pipe for ever.
            thread::Builder::new().spawn(move || {
                record.relay(speaker, from, to);
                let _ = sender.send(Event::Drained(speaker));
            })?;
        }
        watch(referee, [solution, interactor], &record, &events)
    })
}

/// Tells the referee what happens and does as it says, until both sides have ended.
fn watch(
    mut referee: Referee,
    mut talkers: [Talker; 2],
    record: &Record,
    events: &Receiver<Event>,
) -> Result<Dialogue> {
    let start = Instant::now();
    let is_open = |side: &Side| side.run.is_none() || !side.drained;
    while referee.sides.iter().any(is_open) {
        let is_over = referee.sides.iter().all(|side| side.run.is_some());
        match events.recv_timeout(if is_over { DRAINING } else { SAMPLE_INTERVAL }) {
            Ok(Event::Ended(speaker, run)) => referee.end(speaker, run?, start.elapsed()),
            Ok(Event::Drained(speaker)) => referee.sides[speaker as usize].drained = true,
            Err(_) if is_over => break,
            Err(_) => {
                let samples = [0, 1].map(|side| match referee.sides[side].run {
                    None => talkers[side].handle.sample(),
                    Some(_) => Sample::default(),
                });
                referee.sample(start.elapsed(), samples, record.take_fresh());
                #[cfg(target_os = "linux")]
                if let Some(relays) = record.relays_if_chatty() {
                    let programs = talkers.each_mut().map(|it| it.handle.threads());
                    system::share_a_processor(&[relays, programs.concat()].concat());
                }
            }
        }
        for (side, talker) in referee.sides.iter().zip(&mut talkers) {
            talker.input.take_if(|_| side.input_has_ended);
            if side.must_stop() {
                talker.handle.stop();
            }
        }
    }
    let ([solution, interactor], fresh) = (&mut referee.sides, record.take_fresh());
    Ok(Dialogue {
        solution: solution.finish(fresh[0]),
        interactor: (!referee.endless).then(|| interactor.finish(fresh[1])),
        interactor_ended_first: referee.interactor_ended_first,
        stalled: referee.stalled,
        transcript: record.take_lines(),
    })
}

impl Talker {
    /// Also gives the pipe from its standard output.
    fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        speaker: Speaker,
        (supervisor, program): Entrant<'scope>,
        events: &Sender<Event>,
    ) -> Result<(Self, PipeReader)> {
        let ((stdin, input), (output, stdout)) = (system::wide_pipe()?, system::pipe()?);
        let launched = supervisor.launch(program, stdin, stdout);
        let (handle, wait) = launched.with_context(|| program.cannot_run())?;
        let events = events.clone();
        scope.spawn(move || events.send(Event::Ended(speaker, wait())).is_ok());
        let input = Some(input);
        Ok((Self { handle, input }, output))
    }
}

/// After an error this lets the thread that waits for the program end.
impl Drop for Talker {
    fn drop(&mut self) {
        self.handle.stop();
    }
}
