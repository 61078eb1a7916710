//! One rule: a source is built in the first standard that the tool has and that takes it. If none
//! does, the error is the first one's.
//!
//! Where building is slow, a quicker check finds that standard. A slip of punctuation needs none.

use anyhow::{bail, Result};

use super::cache::{self, Cache};
use super::definition::{form, Places, Purpose, Standard};
use super::tool::{run_tool, CompileError, Compiled, Compiler};
use crate::hash::hash;
use crate::limits::Terms;
use crate::process::{cores, in_order};
use crate::status::Status;
use crate::text::excerpt;

pub(super) fn in_turn(compiler: &Compiler) -> Result<Compiled> {
    let all = compiler.toolchain.standards();
    let (mut standards, mut first) = (all, cache::compile(compiler, all[0].1, true)?);
    while !first.is_settled()
        && empty_program(compiler, standards[0].1, compiler.purpose)?.is_some()
    {
        ensure_toolchain_works(compiler)?;
        if standards.len() == 1 {
            break;
        }
        standards = &standards[1..];
        first = cache::compile(compiler, standards[0].1, true)?;
    }
    let (usual, tool) = (standards[0].0, compiler.toolchain.name());
    if standards.len() < all.len() {
        first.reminder = Some(format!("read as {usual}, since {tool} lacks {}", all[0].0));
    }
    let Some(error) = first.error.as_ref().filter(|error| !error.ran_away()) else {
        return Ok(first);
    };
    if let Some((pattern, why)) = compiler.language().shortcoming {
        if form(pattern).is_match(&error.0) {
            let (name, said) = (compiler.name(), error.lines().join("\n"));
            bail!("{tool} cannot build {name}: {why}\n{said}");
        }
    }
    if let (Some(check), [_, _, ..]) = (&compiler.language().check, standards) {
        if let Some(line) = error.first_in_source() {
            if (check.is_slip)(line, &String::from_utf8_lossy(compiler.text)) {
                return Ok(first);
            }
            Status::Note.tell(format!("{line}; trying other standards than {usual}"));
        } else if first_to_pass(compiler, &standards[..1])?.is_some() {
            // The standard took it, and the linker did not.
            return Ok(first);
        }
    }
    let Some((other, mut compiled)) = in_another(compiler, &standards[1..])? else {
        return Ok(first);
    };
    compiled.reminder = Some(format!("built as {other}, since it is not valid {usual}"));
    Ok(compiled)
}

fn in_another(
    compiler: &Compiler,
    mut standards: &[Standard],
) -> Result<Option<(&'static str, Compiled)>> {
    // What took the file last time needs no check, unless an edit may have let in an earlier one.
    let key = hash(&(compiler.file, compiler.toolchain.to_string()));
    let (cache, text) = (Cache::open(), hash(compiler.text));
    let last_time = cache.as_ref().and_then(|it| it.find::<(String, u64)>(key));
    let known = last_time.and_then(|((name, then), _)| {
        let open = if then == text { usize::MAX } else { 1 };
        standards.iter().take(open).find(|it| it.0 == name)
    });
    if let Some(&(name, flags)) = known {
        let compiled = cache::compile(compiler, flags, false)?;
        if compiled.error.is_none() {
            return Ok(Some((name, compiled)));
        }
    }
    while let Some(index) = first_to_pass(compiler, standards)? {
        let (name, flags) = standards[index];
        let compiled = cache::compile(compiler, flags, false)?;
        if compiled.error.is_none() {
            cache.and_then(|cache| cache.store(key, |_| Some((name, text))));
            return Ok(Some((name, compiled)));
        }
        standards = &standards[index + 1..];
    }
    Ok(None)
}

/// The first in which the language's check finds no error. The checks run side by side.
fn first_to_pass(compiler: &Compiler, standards: &[Standard]) -> Result<Option<usize>> {
    let Some(check) = &compiler.language().check else {
        return Ok((!standards.is_empty()).then_some(0));
    };
    let run = |index: usize| {
        let command = compiler.on_source(standards[index].1, None, check.arguments);
        Ok(run_tool(command, b"")?.succeeded().then_some(index))
    };
    let (all, mut passed) = (0..standards.len(), None);
    in_order(cores(), all, run, Option::is_some, |it| passed = it)?;
    Ok(passed)
}

/// A placeholder for a tool, a bad flag or a missing library is no verdict on the source.
fn ensure_toolchain_works(compiler: &Compiler) -> Result<()> {
    let Some(CompileError(message)) = empty_program(compiler, "", compiler.purpose)? else {
        return Ok(());
    };
    let (language, tool) = (compiler.language(), compiler.toolchain.name());
    let message = excerpt::prose(message.as_bytes(), 4, 2).join("\n");
    if let Some(needs) = language.debug_needs.filter(|_| compiler.purpose.debug()) {
        if empty_program(compiler, "", Purpose::Solution(Terms::default()))?.is_none() {
            bail!("for --debug, {tool} needs {needs}\n{message}");
        }
    }
    let variable = language.variable;
    bail!("{tool} fails even on an empty program; mend it, or set {variable}\n{message}")
}

/// The error for a program that has none.
fn empty_program(
    compiler: &Compiler,
    standard: &str,
    purpose: Purpose,
) -> Result<Option<CompileError>> {
    let language = compiler.language();
    let mut trial = Compiler {
        text: language.empty_program.as_bytes(),
        places: Places {
            scratch: compiler.places.scratch.join("empty"),
            ..compiler.places.clone()
        },
        purpose,
        ..*compiler
    };
    trial.write_support()?;
    trial.copy_as(&format!("Main.{}", language.extensions[0]))?;
    Ok(trial.compile(standard, None)?.error)
}
