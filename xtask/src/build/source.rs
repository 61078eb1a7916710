//! Builds a source file with the toolchain that suits it, and says how it will run.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use super::compiler::{Compiled, Compiler};
use super::language::Runtime;
use super::purpose::Purpose;
use super::toolchain::Toolchain;
use super::{cargo, launch, standards, Build, Source};
use crate::process::{scratch_folder, Executor};
use crate::status::Status;
use crate::{interrupt, text};

/// `others` are compiled together with the file.
pub(super) fn build(
    file: &Path,
    others: &[PathBuf],
    purpose: Purpose,
    executor: &mut Executor,
    status: &dyn Status,
) -> Result<Build> {
    status.doing(&format!("compiling {}", file.display()));
    let (path, text) = (path::absolute(file)?, text::read(file)?);
    // An interpreter that lacks a module of the source may still run it, if no other has that.
    let (mut lacking, mut refused, mut broken) = (None, None, None);
    let mut passed_over = None;
    for mut toolchain in Toolchain::candidates(file)? {
        toolchain.flags.extend(others.iter().map(Into::into));
        let scratch = scratch_folder()?;
        let mut compiler = Compiler {
            toolchain: &toolchain,
            purpose,
            file: &path,
            text: &text,
            source: path.clone(),
            scratch: scratch.path(),
            executor,
            status,
        };
        let built = build_with(&mut compiler, file, passed_over.as_deref());
        interrupt::check()?;
        let why = match built {
            Ok((mut build, lacks)) => {
                build._scratch = Some(scratch);
                let is_interpreted = matches!(toolchain.language.runtime, Runtime::Interpreter(_));
                if build.program.is_err() && is_interpreted {
                    // The last to refuse is CPython, which knows the newer syntax.
                    refused = Some(build);
                    "cannot compile it".to_owned()
                } else if let Some(what) = lacks {
                    lacking.get_or_insert(build);
                    format!("lacks {what}")
                } else {
                    return Ok(build);
                }
            }
            Err(error) => {
                broken.get_or_insert(error);
                "does not work".to_owned()
            }
        };
        passed_over = Some(format!("{} {why}", toolchain.name()));
    }
    let best = lacking.or(refused);
    best.ok_or_else(|| broken.expect("there is a candidate, and it failed"))
}

/// Also returns what an interpreter lacks.
fn build_with(
    compiler: &mut Compiler,
    typed: &Path,
    passed_over: Option<&str>,
) -> Result<(Build, Option<String>)> {
    let (toolchain, purpose) = (compiler.toolchain, compiler.purpose);
    let language = toolchain.language;
    let (tool, mut compiled) = match cargo::own_binary(compiler)? {
        Some(compiled) => ("cargo".to_owned(), compiled),
        None => (toolchain.to_string(), standards::compile(compiler)?),
    };
    let program = launch::program(compiler, &mut compiled)?;

    let (limits, extras) = purpose.limits(language);
    let mut how = format!("{} with {tool}", language.name);
    how.extend(passed_over.map(|why| format!(", because {why}")));
    if purpose.debug() {
        how += ", with run-time checks and relaxed limits";
    }
    if !extras.is_empty() {
        how += &format!("; it gets {}, as on Baekjoon", extras.join(" and "));
    }
    let reminders = [one_file_reminder(&compiled), compiled.reminder.clone()];
    let remarks = [how].into_iter().chain(reminders.into_iter().flatten());
    let lacks = compiled.said("lacks").next().map(str::to_owned);
    let imported = compiled.said("neighbour");
    let mut inputs = Vec::from_iter(imported.map(|name| compiler.folder().join(name)));
    inputs.append(&mut compiled.inputs);
    let is_jvm = matches!(language.runtime, Runtime::Classes | Runtime::Jar);
    let mut build = Build::new(program, limits);
    build.source = Some(Source {
        name: compiler.name(),
        built_from: compiled.built_from,
        text: compiler.text.to_vec(),
        inputs,
        language: language.name,
        remarks: Vec::from_iter(remarks.map(|text| format!("{}: {text}", typed.display()))),
        warnings: compiled.warnings,
        wants_warnings: purpose.debug() || toolchain.asks_for_warnings(),
        has_baekjoons_heap: purpose.has_baekjoons_heap() && is_jvm,
        lacks_pypy: language.lacks_pypy(),
        has_sanitizers: !purpose.debug() && language.is_c_family(),
    });
    Ok((build, lacks))
}

fn one_file_reminder(compiled: &Compiled) -> Option<String> {
    let paths = compiled.neighbours.iter().map(PathBuf::as_path);
    let paths = paths.chain(compiled.said("neighbour").map(Path::new));
    let names = paths
        .filter_map(Path::file_name)
        .map(OsStr::to_string_lossy);
    let names = names.take(4).collect::<Vec<_>>().join(", ");
    (!names.is_empty()).then(|| format!("it uses {names}, but a judge takes only one file"))
}
