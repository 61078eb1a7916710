//! Asks Cargo what a project holds, and has it build one binary.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Error, Message, Metadata, MetadataCommand, Target};

use super::compiler::{Compiled, Compiler};
use super::diagnostics::{self, CompileError};
use crate::hash::hash;
use crate::interrupt;
use crate::process::{Program, CANNOT_WRITE};
use crate::status::Status;
use crate::text::excerpt;

/// Of the project around `dir`. `None` without Cargo.
pub(crate) fn metadata(dir: &Path) -> Result<Option<Metadata>> {
    match MetadataCommand::new().no_deps().current_dir(dir).exec() {
        Err(Error::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(Error::CargoMetadata { stderr }) => bail!("{}", stderr.trim_end()),
        metadata => Ok(Some(metadata?)),
    }
}

/// The Cargo that started the runner, or else the one on the path.
fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // A relative path was meant from the user's folder.
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(path::absolute) {
        cargo.env("CARGO_TARGET_DIR", target);
    }
    cargo
}

/// Runs `cargo build` in `dir`. The error is a [`CompileError`] if the source is at fault.
pub(crate) fn build(dir: &Path, arguments: Vec<&str>) -> Result<Program> {
    Ok(run(dir, "build", arguments)?.0?)
}

/// Builds the file by Cargo if it is a binary of the project around it, whose crates it may use.
pub(crate) fn own_binary(compiler: &Compiler) -> Result<Option<Compiled>> {
    let has_manifest = |dir: &&Path| dir.join("Cargo.toml").is_file();
    let dir = compiler.file.ancestors().skip(1).find(has_manifest);
    let Some(dir) = dir.filter(|_| compiler.language().has_cargo) else {
        return Ok(None);
    };
    let metadata = metadata(dir).unwrap_or_else(|error| {
        let why = excerpt::one_line(error.to_string().as_bytes());
        Status::Note.tell(format!("building without Cargo, which says: {why}"));
        None
    });
    let Some(metadata) = metadata else {
        return Ok(None);
    };
    let file = fs::canonicalize(compiler.file).ok();
    let is_it = |it: &&Target| it.is_bin() && fs::canonicalize(&it.src_path).ok() == file;
    let mut packages = metadata.packages.iter();
    let found = packages.find_map(|it| Some((it, it.targets.iter().find(is_it)?)));
    let Some((package, target)) = found else {
        return Ok(None);
    };
    let mut arguments = vec![
        format!("--manifest-path={}", package.manifest_path),
        format!("--bin={}", target.name),
        format!("--features={}", target.required_features.join(",")),
    ];
    arguments.extend((!compiler.purpose.debug()).then(|| "--release".to_owned()));
    // Cargo goes by a file's time, which an older file keeps when it is moved here. This flag
    // maps nothing, but a change in it builds again, and in the same place.
    let text = format!("--remap-path-prefix={:x}=", hash(&compiler.text));
    // The project may have a toolchain of its own.
    let stack = compiler.stack_flag(compiler.tool().in_dir(dir))?;
    arguments.extend(["--".into(), text].into_iter().chain(stack));
    let (built, said) = run(dir, "rustc", arguments)?;
    if let Ok(program) = &built {
        let made = fs::create_dir(compiler.places.out());
        made.and_then(|()| fs::copy(&program.executable, compiler.places.program()))
            .context(CANNOT_WRITE)?;
    }
    let path = &target.src_path;
    let built_from = path.strip_prefix(&metadata.workspace_root).unwrap_or(path);
    Ok(Some(Compiled {
        error: built.err(),
        warnings: diagnostics::warnings(
            &said,
            compiler.language().warning,
            built_from.as_str(),
            dir,
        ),
        built_from: built_from.into(),
        inputs: vec![package.manifest_path.with_file_name("src").into()],
        ..Compiled::default()
    }))
}

/// Also returns the compiler's warnings.
fn run(
    dir: &Path,
    subcommand: &str,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<(Result<Program, CompileError>, String)> {
    let (output, writer) = io::pipe()?;
    let mut cargo = command()
        .current_dir(dir)
        .args([subcommand, "--color", "never", "--message-format", "json"])
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()
        .context("cannot run cargo")?;
    let mut executable = None;
    let [mut faults, mut warnings, mut log] = [const { String::new() }; 3];
    for line in BufReader::new(output).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        match serde_json::from_str(&line) {
            Ok(Message::CompilerArtifact(built)) => executable = built.executable.or(executable),
            Ok(Message::CompilerMessage(said)) => {
                let text = match said.message.level == DiagnosticLevel::Error {
                    true if blames_the_source(&said) => &mut faults,
                    true => &mut log,
                    false => &mut warnings,
                };
                text.extend(said.message.rendered);
            }
            Ok(_) => {}
            Err(_) if line.starts_with("   Compiling ") => Status::Progress.tell(line),
            Err(_) => log += &(line + "\n"),
        }
    }
    let succeeded = cargo.wait()?.success();
    interrupt::check()?;
    if !succeeded {
        let log = excerpt::prose(log.as_bytes(), 12, 12).join("\n");
        let dir = dir.display();
        ensure!(!faults.is_empty(), "cargo cannot build in {dir}\n{log}");
        return Ok((Err(CompileError(faults)), warnings));
    }
    let executable = executable.context("cargo did not say where the program is")?;
    Ok((Ok(Program::new(executable)), warnings))
}

/// Whether an error is in the user's own files, and not a downloaded crate's or the linker's.
fn blames_the_source(said: &CompilerMessage) -> bool {
    let has_place = said.message.code.is_some() || !said.message.spans.is_empty();
    has_place && said.package_id.repr.contains("path+file:")
}
