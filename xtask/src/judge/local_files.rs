//! Finds the files, such as `input.txt`, that a program opens in place of the standard streams.

use anyhow::Result;

use crate::language::Source;
use crate::process::{plain_name, Executor, NamedFiles, Program};

/// The paths of such files that the source quotes.
pub(crate) fn quoted_in(source: &Source) -> Vec<&str> {
    let pieces = source.text.split(|byte| b"\"'`\n".contains(byte));
    let is_data = |path: &&str| {
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        let extension = extension.to_ascii_lowercase();
        !stem.is_empty() && ["txt", "in", "inp", "out", "dat"].contains(&&*extension)
    };
    let mut paths = Vec::from_iter(pieces.flat_map(str::from_utf8).filter(is_data).take(6));
    paths.dedup();
    paths
}

/// Finds by experiment which of those the program cannot do without: its answer changes when the
/// input is put in one, or goes to one. Source alone does not tell, since comments and
/// `#ifndef ONLINE_JUDGE` hide most of them.
pub(super) fn needed(source: &Source, program: &Program, input: &[u8]) -> Result<NamedFiles> {
    let mut names = quoted_in(source);
    names.retain(|name| plain_name(name).is_ok());
    if names.is_empty() {
        return Ok(NamedFiles::default());
    }
    // The answer, and the files that it came through.
    let answer = |given: Option<&str>| {
        Executor::with(|executor| {
            let run = executor.run(program, input, given.map(|name| (name, input)))?;
            let mut others = names.iter().filter(|name| Some(**name) != given);
            let written = others.find_map(|name| Some((executor.left_in(name)?, *name)));
            let (answer, output) = written.filter(|_| run.stdout.is_empty()).unzip();
            let [input, output] = [given, output].map(|name| name.map(str::to_owned));
            Ok((answer.unwrap_or(run.stdout), NamedFiles { input, output }))
        })
    };
    let (plain, usual) = answer(None)?;
    let is_no_output = |name: &&str| usual.output.as_deref() != Some(name);
    for name in names.iter().copied().filter(is_no_output) {
        let (fed, files) = answer(Some(name))?;
        // An answer may also change by chance.
        if fed != plain && fed == answer(Some(name))?.0 {
            return Ok(files);
        }
    }
    Ok(usual)
}
