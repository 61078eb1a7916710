//! Resuming a journal and adding to it. Nothing is written until all that is there has been checked.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context};
use n_queens::{Unit, Work};
use same_file::Handle;

use super::format::{Header, Record};
use super::read::{open, Reader};
use super::records::Records;
use crate::message::{name, note};

/// An open journal, locked for as long as it lives. The lock keeps out counts, but not editors.
pub(crate) struct Journal {
    path: PathBuf,
    /// Positioned where the last write ended.
    handle: Handle,
    header: Header,
}

impl Journal {
    /// Opens or creates the journal, drops its units from `work`, and returns their sum too.
    pub(crate) fn resume(
        path: PathBuf,
        header: Header,
        work: &mut Work,
    ) -> anyhow::Result<(Self, u128)> {
        let opened = lock(&path).and_then(|file| {
            let sum = catch_up(&path, &file, header, work)?;
            file.sync_all()?;
            sync_folder(&path)?;
            Ok((Handle::from_file(file)?, sum))
        });
        let (handle, sum) =
            opened.with_context(|| format!("cannot use the journal {}", name(&path)))?;
        Ok((
            Self {
                path,
                handle,
                header,
            },
            sum,
        ))
    }

    /// Returns once the records are on the disk, in the file that has the journal's name.
    pub(crate) fn append(&mut self, finished: &[(Unit, u128)]) -> anyhow::Result<()> {
        let appended = self.write(finished).and_then(|()| self.check_name());
        appended.with_context(|| format!("cannot add to the journal {}", name(&self.path)))
    }

    fn write(&self, finished: &[(Unit, u128)]) -> anyhow::Result<()> {
        const ADVICE: &str = "the same command resumes it";
        let mut file = self.handle.as_file();
        ensure!(
            file.metadata()?.len() == file.stream_position()?,
            "another program changed it during the count; {ADVICE}"
        );
        if finished.is_empty() {
            return Ok(());
        }
        let records = finished.iter().map(|&(unit, sum)| Record {
            white_rows: unit.white_rows(),
            sum,
        });
        let seal = self.header.seal();
        let lines: String = records
            .map(|record| record.line(self.header, seal))
            .collect();
        let written = file.write_all(lines.as_bytes());
        written
            .and_then(|()| file.sync_data())
            .or_else(|error| bail!("{error}; {ADVICE}"))
    }

    /// After `rm` or `sed -i`, the open file has no name and would vanish with this process.
    fn check_name(&self) -> anyhow::Result<()> {
        let named = open(&self.path, File::options().read(true));
        if named.is_ok_and(|file| Handle::from_file(file).is_ok_and(|named| named == self.handle)) {
            return Ok(());
        }
        let fault = "it was removed or replaced during the count";
        let copy = self.rescue();
        let copy = copy.with_context(|| format!("{fault}, and no copy can be saved beside it"))?;
        bail!(
            "{fault}; all its records are saved in {}, which can be resumed or merged",
            name(&copy)
        )
    }

    fn rescue(&self) -> io::Result<PathBuf> {
        let mut path = self.path.clone();
        let mut copy = loop {
            path.as_mut_os_string().push(".rescued");
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => break created?,
            }
        };
        let mut file = self.handle.as_file();
        file.rewind()?;
        io::copy(&mut file, &mut copy)?;
        copy.sync_all()?;
        sync_folder(&path)?;
        Ok(path)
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
    let mut reader = Reader::new(file)?;
    let mut records = Records::of_one(path, &mut reader)?;
    let Some(&(_, latest)) = records.journals.last() else {
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(header.line().as_bytes())?;
        return Ok(0);
    };
    ensure!(
        records.journals.iter().any(|(_, found)| *found == header),
        "it is for {latest}, not for {header}"
    );
    // Journals of other shards may have been joined to this one.
    let mut all: Vec<Unit> = work.units().collect();
    all.sort_unstable();
    records.retain(|unit| all.binary_search(&unit).is_ok());
    let total = records.total()?;

    if file.metadata()?.len() > reader.intact_bytes {
        file.set_len(reader.intact_bytes)?;
    }
    let mut last_byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last_byte)?;
    if last_byte != *b"\n" {
        file.write_all(b"\n")?;
    }
    if latest != header {
        file.write_all(header.line().as_bytes())?;
    }

    let done: Vec<Unit> = records.by_unit().map(|entries| entries[0].unit).collect();
    work.retain(|unit| done.binary_search(&unit).is_err());
    let (done, all) = (done.len(), all.len());
    note(format_args!(
        "resuming {}: {done} of {all} units are done",
        name(path)
    ));
    Ok(total)
}

/// A new file's name is safe from a power cut only once its folder is on the disk too.
fn sync_folder(file: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
    let mut folder = file.canonicalize()?;
    folder.pop();
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Some network file systems have no way to do it.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
