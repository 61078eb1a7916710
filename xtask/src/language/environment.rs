//! Keeps the user's own settings from changing what a program does.
//!
//! Every language's variables count for every program, since an executable may be in any.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};

use super::definition::Variables;
use super::known;
use crate::process::Program;

const COMMON: Variables = Variables {
    not_inherited: "FORCE_COLOR CLICOLOR_FORCE",
    inherited: "",
    read_by_tool: "",
    // A decimal point and English messages. In an ASCII locale a JVM cannot open a Korean name.
    set: &[("LC_ALL", "C.UTF-8"), ("LANGUAGE", "en")],
};

/// For compilers and for what they make. The program's own variables win.
pub(super) fn as_on_a_judge(mut program: Program) -> Program {
    let is_dropped = |name: &OsString| {
        is_listed(name, |it| it.not_inherited) && !is_listed(name, |it| it.inherited)
    };
    let dropped = env::vars_os().map(|(name, _)| name).filter(is_dropped);
    let set = all().flat_map(|it| it.set);
    let set = set.map(|(name, value)| (name.into(), Some(value.into())));
    let ours = dropped.map(|name| (name, None)).chain(set);
    program.environment.splice(..0, ours);
    program
}

pub(super) fn read_by_tools() -> BTreeMap<OsString, OsString> {
    BTreeMap::from_iter(env::vars_os().filter(|(name, _)| is_listed(name, |it| it.read_by_tool)))
}

fn all() -> impl Iterator<Item = &'static Variables> {
    known::ALL.iter().map(|it| &it.variables).chain([&COMMON])
}

fn is_listed(name: &OsStr, list: fn(&Variables) -> &str) -> bool {
    let name = name.to_string_lossy();
    let mut starts = all().flat_map(|it| list(it).split_ascii_whitespace());
    starts.any(|start| name.starts_with(start))
}
