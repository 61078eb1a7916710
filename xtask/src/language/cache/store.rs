//! Keeps files under a key, between runs. Nothing here can fail: at worst an entry is not there.
//!
//! An entry is a folder with a `record` and its `files`. It is written as a draft and then
//! renamed, so neither a kill nor a second run can show half of one.

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use serde::de::DeserializeOwned;
use serde::Serialize;
use walkdir::WalkDir;

use crate::limits::MB;

/// A precompiled header takes up to 200 MB, and most programs 20 kB.
const MOST_BYTES: u64 = 1024 * MB;
const MOST_ENTRIES: usize = 200;

/// An entry or a draft is called this and a key's 16 digits.
const PREFIX: &str = "build-";

pub(crate) struct Cache(PathBuf);

impl Cache {
    pub(crate) fn open() -> Option<Self> {
        let chosen = env::var_os("JUDGE_CACHE").and_then(|folder| path::absolute(folder).ok());
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("judge")))?;
        Some(Self(folder.join("builds")))
    }

    /// An entry's record, and the folder of its files.
    pub(crate) fn find<T: DeserializeOwned>(&self, key: u64) -> Option<(T, PathBuf)> {
        let files = self.entry(key).join("files");
        Some((self.record(key, &files)?, files))
    }

    /// An entry's record, with a copy of its files in `into`.
    pub(crate) fn restore<T: DeserializeOwned>(&self, key: u64, into: &Path) -> Option<T> {
        let _ = fs::remove_dir_all(into);
        copy_folder(&self.entry(key).join("files"), into).ok()?;
        self.record(key, into)
    }

    /// `fill` puts the entry's files in an empty folder, and gives its record or else gives up.
    pub(crate) fn store<T: Serialize>(
        &self,
        key: u64,
        fill: impl FnOnce(&Path) -> Option<T>,
    ) -> Option<()> {
        fs::create_dir_all(&self.0).ok()?;
        let (name, mut builder) = (name_for(fastrand::u64(..)), tempfile::Builder::new());
        let draft = builder
            .prefix(&name)
            .rand_bytes(0)
            .tempdir_in(&self.0)
            .ok()?;
        let files = draft.path().join("files");
        fs::create_dir(&files).ok()?;
        let record = fill(&files)?;
        let record = serde_json::to_vec(&(measure(&files).1, record)).ok()?;
        if fs::write(draft.path().join("record"), record).is_ok() {
            self.remove(key);
            let _ = fs::rename(draft.path(), self.entry(key));
        }
        self.trim();
        Some(())
    }

    pub(crate) fn remove(&self, key: u64) {
        if is_ours(&self.entry(key)) {
            let _ = fs::remove_dir_all(self.entry(key));
        }
    }

    fn entry(&self, key: u64) -> PathBuf {
        self.0.join(name_for(key))
    }

    /// `None` also if a deletion or a power cut has left `files` short.
    fn record<T: DeserializeOwned>(&self, key: u64, files: &Path) -> Option<T> {
        let path = self.entry(key).join("record");
        let (bytes, record): (u64, T) = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        let opened = File::options().write(true).open(path);
        let _ = opened.and_then(|file| file.set_modified(SystemTime::now()));
        (measure(files).1 == bytes).then_some(record)
    }

    /// Deletes what was used longest ago, until the rest is within the limits.
    fn trim(&self) {
        let listed = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let ours = listed.map(|it| it.path()).filter(|path| is_ours(path));
        let mut entries = Vec::from_iter(ours.map(|path| (measure(&path), path)));
        entries.sort_by_key(|((used, _), _)| Reverse(*used));
        let mut total = 0;
        for (index, ((_, bytes), path)) in entries.iter().enumerate() {
            total += bytes;
            if total > MOST_BYTES || index >= MOST_ENTRIES {
                let _ = fs::remove_dir_all(path);
            }
        }
    }
}

fn name_for(key: u64) -> String {
    format!("{PREFIX}{key:016x}")
}

/// Whether a folder has an entry's name, and nothing but an entry's parts. No other is deleted.
fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let key = u64::from_str_radix(name.trim_start_matches(PREFIX), 16);
    let is_part = |it: io::Result<DirEntry>| {
        it.is_ok_and(|it| matches!(it.file_name().to_str(), Some("record" | "files")))
    };
    key.is_ok_and(|key| name == name_for(key))
        && !path.is_symlink()
        && fs::read_dir(path).is_ok_and(|mut parts| parts.all(is_part))
}

/// When anything in a folder was last written, and the size of its files.
fn measure(folder: &Path) -> (Option<SystemTime>, u64) {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let all = Vec::from_iter(entries.flat_map(|entry| entry.metadata()));
    let sizes = all.iter().filter(|it| it.is_file()).map(|it| it.len());
    (all.iter().flat_map(|it| it.modified()).max(), sizes.sum())
}

pub(crate) fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    // Listed first, since `to` may be within `from`.
    for entry in Vec::from_iter(WalkDir::new(from).follow_links(true)) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(target)?,
            false => _ = fs::copy(entry.path(), target)?,
        }
    }
    Ok(())
}
