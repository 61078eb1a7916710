//! What the runner and a monitor say to each other.
//!
//! A frame is a kind byte, a four-byte length and a body. The runner sends a [`Request`], and an
//! empty message if the run must stop early. The monitor answers with the program's output as it
//! comes, and then the run or an error's text. In a dialogue it first sends the leader's number.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{self, RecvAncillaryMessage, RecvFlags, SendAncillaryMessage, SendFlags};
use serde::{Deserialize, Serialize};

use crate::process::program::Program;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// JSON.
    Message,
    Stdout,
    Stderr,
    /// The last request once more, as for most cases. Its JSON would add a tenth to a quick one.
    Again,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) program: Program,
    pub(super) streams: Streams,
}

/// Unless the input is a file, standard input and output follow the request.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Streams {
    File(OsString),
    Dialogue,
    /// The program also shares the runner's standard error, and its place on the terminal.
    Terminal,
}

pub(super) fn send(mut socket: impl Write, kind: Kind, body: &[u8]) -> io::Result<()> {
    let length = u32::try_from(body.len()).map_err(io::Error::other)?;
    // One write wakes the reader once.
    socket.write_all(&[&[kind as u8][..], &length.to_le_bytes(), body].concat())
}

pub(super) fn send_message(socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    send(socket, Kind::Message, &serde_json::to_vec(message)?)
}

pub(super) fn receive(mut socket: impl Read, body: &mut Vec<u8>) -> io::Result<Kind> {
    let mut header = [0; 5];
    socket.read_exact(&mut header)?;
    let [kind, length @ ..] = header;
    body.resize(u32::from_le_bytes(length) as usize, 0);
    socket.read_exact(body)?;
    let kinds = [Kind::Message, Kind::Stdout, Kind::Stderr, Kind::Again];
    let kind = kinds.get(usize::from(kind)).copied();
    kind.ok_or_else(|| io::ErrorKind::InvalidData.into())
}

/// Hands over a program's standard input and output, attached to one byte.
pub(super) fn send_pipes(socket: &UnixStream, pipes: [BorrowedFd<'_>; 2]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut attached = net::SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(&pipes));
    let byte = [IoSlice::new(&[0])];
    net::sendmsg(socket, &byte, &mut attached, SendFlags::empty())?;
    Ok(())
}

pub(super) fn receive_pipes(socket: &UnixStream) -> io::Result<[OwnedFd; 2]> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut attached = net::RecvAncillaryBuffer::new(&mut space);
    let byte = &mut [0];
    let byte = &mut [IoSliceMut::new(byte)];
    net::recvmsg(socket, byte, &mut attached, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(mut pipes)) = attached.drain().next() else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    // A copy is closed by `exec`, as the original would not be.
    let mut next = || pipes.next().ok_or(io::ErrorKind::InvalidData)?.try_clone();
    Ok([next()?, next()?])
}
