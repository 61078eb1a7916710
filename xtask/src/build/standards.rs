//! Compiles a source as its language's usual standard, and then as each other that may help.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::compiler::{Compiled, Compiler};
use super::diagnostics::CompileError;
use super::language::Runtime;
use super::purpose::Purpose;
use super::{jvm, reuse};
use crate::limits::Terms;
use crate::text::excerpt;

/// Builds the text that the file had at the start.
pub(super) fn compile(compiler: &mut Compiler) -> Result<Compiled> {
    let language = compiler.toolchain.language;
    compiler.write_support()?;
    let public = jvm::public_class(compiler.text).filter(|_| language.runtime == Runtime::Classes);
    let stays = compiler.purpose.is_helper() && language.helper_stays_in_place;
    if let Some(name) = public.as_deref().or(language.copy_as).filter(|_| !stays) {
        compiler.copy_as(name)?;
    }
    if compiler.has_its_text() {
        let compiled = in_turn(compiler)?;
        if compiler.has_its_text() {
            return Ok(compiled);
        }
    }
    compiler.copy_as(&compiler.name())?;
    in_turn(compiler)
}

/// If no standard takes the source, the error is the usual one's.
fn in_turn(compiler: &mut Compiler) -> Result<Compiled> {
    let mut standards = compiler.toolchain.standards().iter();
    let &(usual, usual_flag) = standards.next().unwrap_or(&("", ""));
    let first = reuse::compile(compiler, usual_flag, true)?;
    let Some(error) = first.error.as_ref().filter(|error| !error.ran_away()) else {
        return Ok(first);
    };
    if let Some(name) = jvm::wanted_file_name(&error.0) {
        compiler.copy_as(name)?;
        return reuse::compile(compiler, usual_flag, true);
    }
    if !first.is_settled() {
        ensure_toolchain_works(compiler)?;
    }
    // Only C++ is slow enough to be worth these shortcuts.
    let mut undeclared = None;
    if compiler.toolchain.language.is_cpp() {
        let tool = compiler.toolchain.name();
        ensure!(
            !error.wants_gccs_library(),
            "{} includes a header of GCC's own library, which {tool} lacks; install GCC and set \
             CXX to it",
            compiler.name()
        );
        if error.holds_in_every_standard() {
            return Ok(first);
        }
        if let Some(line) = error.first_in_source().filter(|_| standards.len() > 0) {
            let note = format!("{line}; trying other standards than {usual}");
            compiler.status.note(&note);
        }
        if let Some(name) = error.undeclared_name() {
            undeclared = Some((name, mentions(compiler, usual_flag, name)?));
        }
    }
    for (standard, flag) in standards {
        if let Some((name, usually)) = &undeclared {
            let lines = mentions(compiler, flag, name)?;
            if lines.is_empty() || lines == *usually {
                continue;
            }
        }
        let mut compiled = reuse::compile(compiler, flag, false)?;
        if compiled.error.is_none() {
            compiled.reminder = Some(format!(
                "built as {standard}, since it is not valid {usual}"
            ));
            return Ok(compiled);
        }
    }
    Ok(first)
}

/// The lines of the preprocessed source that use this name or define it as a macro. A standard
/// that has the same does not declare it either.
fn mentions(compiler: &mut Compiler, standard: &str, name: &str) -> Result<Vec<String>> {
    let run = compiler.run_on_source(standard, compiler.fill("-E -P -dD -x c++ {source}"))?;
    let has_name = |line: &&str| {
        let defined = line.strip_prefix("#define ");
        let words = defined
            .unwrap_or(line)
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        let most = if defined.is_some() { 1 } else { usize::MAX };
        line.contains(name) && words.take(most).any(|word| word == name)
    };
    let text = String::from_utf8_lossy(&run.stdout);
    Ok(text.lines().filter(has_name).map(str::to_owned).collect())
}

/// A placeholder for a tool, a bad flag or a missing library is no verdict on the source.
fn ensure_toolchain_works(compiler: &mut Compiler) -> Result<()> {
    let language = compiler.toolchain.language;
    let mut trial = Compiler {
        text: language.empty_program.as_bytes(),
        source: PathBuf::new(),
        scratch: &compiler.scratch.join("empty"),
        executor: compiler.executor,
        ..*compiler
    };
    trial.write_support()?;
    trial.copy_as(&format!("Main.{}", language.extensions[0]))?;
    let Some(CompileError(message)) = trial.compile("", Vec::new())?.error else {
        return Ok(());
    };
    let tool = trial.toolchain.name();
    let message = excerpt::prose(message.as_bytes(), 4, 2).join("\n");
    if let Purpose::Solution(terms @ Terms { debug: true, .. }) = &mut trial.purpose {
        terms.debug = false;
        ensure!(
            trial.compile("", Vec::new())?.error.is_some(),
            "--debug needs the sanitizer libraries of {tool}: install libasan and libubsan for \
             GCC, or compiler-rt (Debian's libclang-rt-dev) for Clang. MinGW's GCC has none\n{message}"
        );
    }
    let variable = language.variable;
    bail!("{tool} fails even on an empty program; mend it, or set {variable}\n{message}")
}
