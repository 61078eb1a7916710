//! The paths of one build, and their names in a list of arguments.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex_lite::{escape, NoExpand};

use super::form::form;

#[derive(Clone)]
pub(crate) struct Places {
    /// `{source}`, which the tool is given: the user's file, or a copy.
    pub(crate) source: PathBuf,
    /// `{folder}`, which holds the user's file. Nothing is written there.
    pub(crate) folder: PathBuf,
    /// `{scratch}`, a temporary folder.
    pub(crate) scratch: PathBuf,
}

impl Places {
    /// Where a copy of the source goes.
    pub(crate) fn copies(&self) -> PathBuf {
        self.scratch.join("source")
    }

    /// `{out}`, whose files make the program.
    pub(crate) fn out(&self) -> PathBuf {
        self.scratch.join("out")
    }

    /// `{program}`, an executable there.
    pub(crate) fn program(&self) -> PathBuf {
        self.out().join(format!("solution{EXE_SUFFIX}"))
    }

    /// The words of a list of arguments, with the paths put in.
    pub(crate) fn fill(&self, arguments: &str) -> Vec<OsString> {
        let paths = [
            ("{source}", &self.source),
            ("{folder}", &self.folder),
            ("{scratch}", &self.scratch),
            ("{out}", &self.out()),
            ("{program}", &self.program()),
        ];
        let fill = |word: &str| {
            let filled = paths.iter().find_map(|(name, path)| {
                let (before, after) = word.split_once(name)?;
                Some([before.as_ref(), path.as_os_str(), after.as_ref()].join("".as_ref()))
            });
            filled.unwrap_or(word.into())
        };
        let words = shell_words::split(arguments).expect("a language's quotes are paired");
        words.iter().map(|word| fill(word)).collect()
    }
}

/// Calls the source by its author's name for it, in what a tool or a runtime wrote.
pub(crate) fn shorten(message: &str, source: &Path, name: &str) -> String {
    let path = source.to_string_lossy();
    let (folders, file) = path.split_at(path.rfind(['/', '\\']).unwrap_or(0));
    // Go leaves out the root, and MinGW spells a Korean folder in the system's code page.
    let folders = escape(folders.trim_start_matches('/'));
    let folders = form(r"[^\x00-\x7F]+").replace_all(&folders, r"[^\\/\n]+");
    let path = form(&format!("/?{folders}{}", escape(file)));
    path.replace_all(message, NoExpand(name)).into_owned()
}
