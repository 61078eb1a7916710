//! Reading a journal line by line, telling a torn end from damage.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{ensure, Context};

use super::format::{Header, Record, Seal, LONGEST_LINE};

pub(crate) struct Reader<'a> {
    source: BufReader<&'a File>,
    pub(crate) header: Header,
    seal: Seal,
    /// The number of the last line read, and the offset past the last whole one.
    pub(super) line: usize,
    pub(super) intact_bytes: u64,
}

/// Opens a regular file. A pipe or a device could block, or swallow the records.
pub(crate) fn open(path: &Path, options: &OpenOptions) -> anyhow::Result<File> {
    let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    ensure!(!is_special, "it is not a regular file");
    Ok(options.open(path)?)
}

impl<'a> Reader<'a> {
    /// Reads the header, from the start of `file`.
    pub(crate) fn new(file: &'a File) -> anyhow::Result<Self> {
        let mut source = BufReader::new(file);
        let bytes = next_line(&mut source)?;
        ensure!(!bytes.is_empty(), "it is empty");
        let header = Header::parse(text(&bytes).trim_start_matches('\u{feff}'))?;
        ensure!(bytes.ends_with(b"\n"), "line 1 is cut short");
        let (seal, intact_bytes) = (header.seal(), bytes.len() as u64);
        Ok(Self {
            source,
            header,
            seal,
            line: 1,
            intact_bytes,
        })
    }

    pub(super) fn next_record(&mut self) -> anyhow::Result<Option<Record>> {
        let bytes = next_line(&mut self.source)?;
        self.line += 1;
        let damaged = || format!("line {} is damaged", self.line);
        if bytes.ends_with(b"\n") {
            self.intact_bytes += bytes.len() as u64;
            return Record::parse(&text(&bytes), self.seal)
                .with_context(damaged)
                .map(Some);
        }
        // After a power cut, a file system may show the part never written as zeros.
        ensure!(
            Record::starts_like(text(&bytes).trim_end_matches('\0')),
            damaged()
        );
        for byte in self.source.by_ref().bytes() {
            ensure!(byte? == 0, damaged());
        }
        Ok(None)
    }
}

fn next_line(source: &mut impl BufRead) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(LONGEST_LINE as u64)
        .read_until(b'\n', &mut bytes)?;
    Ok(bytes)
}

/// A copy through Windows may have changed the line ends.
fn text(line: &[u8]) -> String {
    String::from_utf8_lossy(line)
        .trim_end_matches(['\n', '\r'])
        .to_owned()
}
