//! Resuming a journal and adding to it. Nothing is written until all that is there has been checked.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context};
use judge_io::cli;
use n_queens::{Unit, Work};

use super::format::{Record, Seal};
use super::{open, Books, Header, Reader};

/// An open journal, locked for as long as it lives.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    seal: Seal,
}

impl Journal {
    /// Opens or creates the journal, drops its units from `work`, and returns their sum too.
    pub(crate) fn resume(
        path: PathBuf,
        header: Header,
        work: &mut Work,
    ) -> anyhow::Result<(Self, u128)> {
        let opened = lock(&path).and_then(|file| Ok((catch_up(&path, &file, header, work)?, file)));
        let (sum, file) =
            opened.with_context(|| format!("cannot use the journal {}", path.display()))?;
        Ok((
            Self {
                path,
                file,
                seal: header.seal(),
            },
            sum,
        ))
    }

    /// Returns once the records are on the disk.
    pub(crate) fn append(&mut self, finished: &[(Unit, u128)]) -> anyhow::Result<()> {
        if finished.is_empty() {
            return Ok(());
        }
        let records = finished.iter().map(|&(unit, sum)| Record {
            white_rows: unit.white_rows(),
            sum,
        });
        let lines: String = records.map(|record| record.line(self.seal)).collect();
        let written = self
            .file
            .write_all(lines.as_bytes())
            .and_then(|()| self.file.sync_data());
        written.with_context(|| {
            format!(
                "cannot add to the journal {} (the same command resumes it)",
                self.path.display()
            )
        })
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let file = open(
        path,
        File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false),
    )?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another process is using it"),
        Err(TryLockError::Error(error)) => Err(error).context("its file system cannot lock it"),
    }
}

/// Leaves `file` ready for the next record, and returns the sum of those in it.
fn catch_up(path: &Path, mut file: &File, header: Header, work: &mut Work) -> anyhow::Result<u128> {
    let first_line = header.line();
    let mut start = Vec::new();
    file.take(first_line.len() as u64).read_to_end(&mut start)?;
    if start.len() < first_line.len() && first_line.as_bytes().starts_with(&start) {
        // The file is new, or was torn within its header.
        file.write_all(&first_line.as_bytes()[start.len()..])?;
        return Ok(0);
    }

    file.rewind()?;
    let mut reader = Reader::new(file)?;
    ensure!(
        reader.header == header,
        "it is for {}, not for {header}",
        reader.header
    );
    let mut books = Books::new(header.n);
    books.enter(path, &mut reader)?;
    if file.metadata()?.len() > reader.intact_bytes {
        file.set_len(reader.intact_bytes)?;
    }
    file.seek(SeekFrom::End(0))?;

    let missing: Vec<Unit> = books
        .missing(header.shard.count())
        .map(|(unit, _)| unit)
        .collect();
    let all = work.units().count();
    work.retain(|unit| missing.binary_search(&unit).is_ok());
    let done = all - work.units().count();
    cli::note(format_args!(
        "resuming {}: {done} of {all} units are done",
        path.display()
    ));
    Ok(books.total)
}
