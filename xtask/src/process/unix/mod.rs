//! On Unix, programs are started by a *monitor*: a second, small copy of the runner.
//!
//! - A child's peak memory starts at its parent's size, and the monitor holds next to nothing.
//! - On Linux it adopts orphans, so even a daemon is found, charged to the right case and killed.
//! - It kills the program when its socket closes, however the runner ended.
//!
//! One monitor serves many runs, so a run costs one `fork` and one `exec`.

/// Finds a running program's processes and what they use.
#[cfg_attr(target_os = "linux", path = "census/linux.rs")]
#[cfg_attr(target_os = "macos", path = "census/macos.rs")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos")),
    path = "census/other.rs"
)]
mod census;
mod family;
#[cfg(target_os = "linux")]
mod linux;
mod monitor;
mod sys;
mod wire;

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use self::census::Census;
pub(crate) use self::census::CAVEAT;
#[cfg(target_os = "linux")]
pub(super) use self::linux::share_a_processor;
pub(crate) use self::sys::{hangup_signal, stack_ceiling};
use self::wire::{Kind, Request, Streams};
use super::capture::Capture;
use super::meter::Sample;
use super::program::Program;
use super::run::{Run, Stream};
use crate::interrupt;

const MONITOR_ARGUMENT: &str = "--internal-monitor";
const LOST: &str = "lost its monitor process";

/// Does a monitor's work if this process was started as one.
pub(crate) fn serve_if_monitor() -> Option<ExitCode> {
    let is_monitor = std::env::args_os().nth(1)? == MONITOR_ARGUMENT;
    is_monitor.then(|| monitor::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// The runner's end of a monitor.
pub(super) struct Supervisor {
    monitor: Child,
    socket: BufReader<Interruptible>,
    last: Option<Request>,
}

impl Supervisor {
    pub(super) fn start() -> io::Result<Self> {
        let _alone = NEW_DESCRIPTORS.lock();
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(Duration::from_millis(50)))?;
        let monitor = Command::new(own_executable()?)
            .arg(MONITOR_ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Out of Ctrl-C's reach: it must live to clean up.
            .process_group(0)
            .spawn()?;
        let socket = BufReader::new(Interruptible(ours));
        Ok(Self {
            monitor,
            socket,
            last: None,
        })
    }

    pub(super) fn run(&mut self, program: &Program, input: &Path) -> Result<Run> {
        self.request(program, Streams::File(input.into()))?;
        self.wait()
    }

    pub(super) fn attach(&mut self, program: &Program, input: Option<File>) -> Result<Run> {
        self.request(program, Streams::Terminal)?;
        let (stdin, stdout) = (io::stdin(), io::stdout());
        let streams = [
            input.as_ref().map_or(stdin.as_fd(), File::as_fd),
            stdout.as_fd(),
        ];
        wire::send_pipes(&self.socket.get_ref().0, streams).context(LOST)?;
        self.wait()
    }

    /// Starts one side of a dialogue. Also gives a function that waits for its end.
    pub(super) fn launch<'a>(
        &'a mut self,
        program: &Program,
        stdin: PipeReader,
        stdout: PipeWriter,
    ) -> Result<(Handle, impl FnOnce() -> Result<Run> + Send + 'a)> {
        self.request(program, Streams::Dialogue)?;
        let socket = self.socket.get_ref().0.try_clone()?;
        wire::send_pipes(&socket, [stdin.as_fd(), stdout.as_fd()]).context(LOST)?;
        let leader = self.reply(&mut Capture::default())?;
        let census = Census::new(self.monitor.id() as sys::Pid, leader);
        Ok((Handle { census, socket }, || self.wait()))
    }

    fn request(&mut self, program: &Program, streams: Streams) -> Result<()> {
        let program = program.clone();
        let request = Request { program, streams };
        let socket = &self.socket.get_ref().0;
        let sent = match self.last.as_ref() == Some(&request) {
            true => wire::send(socket, Kind::Again, &[]),
            false => wire::send_message(socket, self.last.insert(request)),
        };
        sent.context(LOST)
    }

    fn wait(&mut self) -> Result<Run> {
        let mut capture = Capture::default();
        let run = self.reply(&mut capture)?;
        Ok(capture.attach_to(run))
    }

    fn reply<T: DeserializeOwned>(&mut self, capture: &mut Capture) -> Result<T> {
        let mut body = Vec::new();
        loop {
            match wire::receive(&mut self.socket, &mut body).context(LOST)? {
                Kind::Stdout => capture.push(Stream::Stdout, &body),
                Kind::Stderr => capture.push(Stream::Stderr, &body),
                Kind::Message | Kind::Again => break,
            }
        }
        serde_json::from_slice::<Result<T, String>>(&body)?.map_err(anyhow::Error::msg)
    }
}

/// One side of a dialogue, while another thread waits for its end.
pub(super) struct Handle {
    census: Census,
    socket: UnixStream,
}

impl Handle {
    pub(super) fn sample(&mut self) -> Sample {
        self.census.sample()
    }

    #[cfg(target_os = "linux")]
    pub(super) fn threads(&mut self) -> Vec<sys::Pid> {
        self.census.threads()
    }

    pub(super) fn stop(&self) {
        let _ = wire::send(&self.socket, Kind::Message, &[]);
    }
}

/// macOS marks a new descriptor as private in a second call. No monitor may start between the two.
static NEW_DESCRIPTORS: Mutex<()> = Mutex::new(());

pub(super) fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _alone = NEW_DESCRIPTORS.lock();
    io::pipe()
}

/// On Linux it holds 1 MiB, as in problemtools, so a solution may ask much before it reads.
pub(super) fn wide_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let ends = pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&ends.0, 1 << 20);
    Ok(ends)
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().0.shutdown(Shutdown::Both);
        let _ = self.monitor.wait();
    }
}

/// On Linux, a name that holds even if Cargo has replaced the file since the runner started.
fn own_executable() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    match cfg!(target_os = "linux") && link.exists() {
        true => Ok(link.into()),
        false => std::env::current_exe(),
    }
}

/// A socket that waits for as long as it takes, unless the runner is interrupted.
struct Interruptible(UnixStream);

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            interrupt::check()?;
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result,
            }
        }
    }
}
