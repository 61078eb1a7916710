//! Tells whether a file was saved between two looks, even if the change was then undone.

use std::path::{Path, PathBuf};

use crate::hash::hash;

#[derive(Default)]
pub(super) struct Stamps(Vec<(PathBuf, Option<u64>)>);

impl Stamps {
    pub(super) fn of(paths: &[PathBuf]) -> Self {
        Self(paths.iter().map(|it| (it.clone(), stamp(it))).collect())
    }

    pub(super) fn still_hold(&self) -> bool {
        self.0.iter().all(|(path, then)| stamp(path) == *then)
    }
}

pub(crate) fn stamp(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    // No program can set this time back.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = metadata.created().ok();
    Some(hash(&(metadata.len(), metadata.modified().ok(), changed)))
}
