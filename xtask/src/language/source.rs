//! Builds a source file with the toolchain that suits it, and says how it will run.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::built::{Build, Source};
use super::cache::{copy_folder, stamp};
use super::definition::{Language, Launch, Made, Places, Purpose};
use super::tool::{cargo, CompileError, Compiled, Compiler, Toolchain};
use super::{environment, known, standards};
use crate::process::{scratch_folder, CANNOT_WRITE};
use crate::status::Status;
use crate::{interrupt, text};

/// What makes one program together with a file.
#[derive(Clone, Copy)]
pub(super) enum Beside<'a> {
    Nothing,
    Sources(&'a [PathBuf]),
    /// All that is in its folder.
    Folder,
}

pub(super) fn build(file: &Path, beside: Beside, purpose: Purpose) -> Result<Build> {
    Status::Doing.tell(format!("compiling {}", file.display()));
    let (path, language) = (path::absolute(file)?, known::of(file)[0]);
    let mut text = text::read(file)?;
    // A judge gets it through a browser, as UTF-8.
    if language.takes_cp949 {
        if let Some(korean) = text::from_cp949(&text) {
            text = korean.into_owned().into_bytes();
        }
    }
    let source = match may_be_mingw(language) {
        true => Path::new(".").join(file),
        false => path.clone(),
    };
    // An interpreter that lacks a module of the source may still run it, if no other has that.
    let (mut lacking, mut refused, mut broken) = (None, None, None);
    let mut passed_over = None;
    for mut toolchain in Toolchain::candidates(file)? {
        let scratch = scratch_folder()?;
        let places = Places {
            source: source.clone(),
            folder: source.parent().unwrap_or(&source).into(),
            scratch: scratch.path().into(),
        };
        let is_interpreted = toolchain.language.is_interpreted;
        match beside {
            Beside::Sources(others) => toolchain.flags.extend(others.iter().map(Into::into)),
            Beside::Folder if is_interpreted => {
                copy_folder(&places.folder, &places.copies()).context(CANNOT_WRITE)?;
            }
            _ => {}
        }
        let mut compiler = Compiler {
            toolchain: &toolchain,
            purpose,
            file: &path,
            text: &text,
            places,
        };
        let built = build_with(&mut compiler, file, passed_over.as_deref());
        interrupt::check()?;
        let why = match built {
            Ok((mut build, lacks)) => {
                build._scratch = Some(scratch);
                if build.program.is_err() && is_interpreted {
                    // The last to refuse knows the newest syntax.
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
        None => (toolchain.to_string(), compile(compiler)?),
    };
    let (limits, extras) = purpose.limits(language.allowance);
    let text = &String::from_utf8_lossy(compiler.text);
    let made = Made {
        text,
        places: &compiler.places,
        tool: toolchain.tool.executable.as_ref(),
        printed: &compiled.printed,
        purpose,
        limits,
    };
    let refusal = || (language.only_for_windows)(text);
    let launch = match compiled.error.take() {
        Some(CompileError(message)) => Launch::refused(message, refusal()),
        None => match cfg!(windows).then(refusal).flatten() {
            Some(message) => Launch::refused(message, None),
            None => (language.launch)(&made)?,
        },
    };
    let program = launch.program.map(environment::as_on_a_judge);
    let imported = Vec::from_iter(made.said("neighbour").map(|it| made.places.folder.join(it)));

    let mut how = format!("{} with {tool}", language.name);
    how.extend(passed_over.map(|why| format!(", because {why}")));
    if purpose.debug() {
        how += ", with run-time checks";
    }
    if !extras.is_empty() {
        how += &format!("; it gets {}, as on Baekjoon", extras.join(" and "));
    }
    let one_file = one_file_reminder(compiled.neighbours.iter().chain(&imported));
    let remarks = [Some(how), one_file, compiled.reminder, launch.reminder];
    let remarks = remarks.into_iter().flatten();
    let lacks = made.said("lacks").next().map(str::to_owned);
    let mut build = Build::new(program.map_err(CompileError), limits);
    build.source = Some(Source {
        name: compiler.name(),
        built_from: compiled.built_from,
        text: compiler.text.to_vec(),
        inputs: [imported, compiled.inputs].concat(),
        language,
        remarks: Vec::from_iter(remarks.map(|text| format!("{}: {text}", typed.display()))),
        warnings: compiled.warnings,
        wants_warnings: purpose.debug() || toolchain.asks_for_warnings(),
        advice: launch.advice,
    });
    Ok((build, lacks))
}

/// Builds the text that the file had at the start.
fn compile(compiler: &mut Compiler) -> Result<Compiled> {
    let language = compiler.language();
    compiler.write_support()?;
    let name = (language.name_for)(compiler.text, None);
    if let Some(name) = name.as_deref().or(language.copy_as) {
        compiler.copy_as(name)?;
        let compiled = standards::in_turn(compiler)?;
        let complaint = compiled.error.as_ref().map(|error| &*error.0);
        let Some(name) = complaint.and_then(|it| (language.name_for)(compiler.text, Some(it)))
        else {
            return Ok(compiled);
        };
        compiler.copy_as(&name)?;
        return standards::in_turn(compiler);
    }
    // A tool that has headers goes by the extension, and takes `a.C` for another language than `a.c`.
    let extension = compiler.file.extension().unwrap_or_default();
    let lower_case = extension.to_ascii_lowercase();
    let is_misread = language.headers.is_some() && extension != lower_case
        || may_be_mingw(language) && !compiler.places.source.as_os_str().is_ascii();
    // Only in place does a source find all its neighbours, so one save gets a second try.
    for _ in 0..2 {
        let before = stamp(compiler.file);
        if is_misread || !compiler.has_its_text() {
            break;
        }
        let compiled = standards::in_turn(compiler)?;
        if stamp(compiler.file) == before {
            return Ok(compiled);
        }
    }
    compiler.copy_as(&format!("Main.{}", lower_case.display()))?;
    standards::in_turn(compiler)
}

/// MinGW reads a path in the system's code page, which may lack its letters. So it gets the path
/// as the user typed it, or else a copy.
fn may_be_mingw(language: &Language) -> bool {
    cfg!(windows) && language.headers.is_some()
}

fn one_file_reminder<'a>(neighbours: impl Iterator<Item = &'a PathBuf>) -> Option<String> {
    let names = neighbours.filter_map(|path| path.file_name());
    let names = Vec::from_iter(names.map(OsStr::to_string_lossy).take(4)).join(", ");
    (!names.is_empty()).then(|| format!("it uses {names}, but an online judge takes only one file"))
}
