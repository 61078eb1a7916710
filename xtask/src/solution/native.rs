//! C, C++ and Rust, with the flags that judges use.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;

use super::compile::Workshop;
use crate::binaries::Built;
use crate::limits::MB;
use crate::process::Program;

pub(super) fn compile_c(workshop: &mut Workshop<'_>, standard: &str) -> Result<Built> {
    let language = if standard.contains("++") { "c++" } else { "c" };
    let compiler = workshop.tool.clone();
    let compiler = compiler
        .args(["-O2", standard, "-DONLINE_JUDGE", "-x", language])
        .arg(workshop.source)
        .arg("-lm")
        .args(stack_flag(workshop, false));
    link(workshop, compiler)
}

pub(super) fn compile_rust(workshop: &mut Workshop<'_>) -> Result<Built> {
    let stack = stack_flag(workshop, cfg!(target_env = "msvc"));
    let compiler = workshop.tool.clone();
    let compiler = compiler
        .args(["-O", "--edition", "2021", "--crate-name", "solution"])
        .args(["--cap-lints", "allow"])
        .args(stack.map(|flag| format!("-Clink-arg={flag}")))
        .arg(workshop.source);
    link(workshop, compiler)
}

fn link(workshop: &mut Workshop<'_>, compiler: Program) -> Result<Built> {
    let executable = workshop.dir.join(format!("solution{EXE_SUFFIX}"));
    let compiled = workshop.run(compiler.arg("-o").arg(&executable))?;
    Ok(compiled.map(|_| Program::new(executable)))
}

/// On Windows and macOS a large stack has to be asked for when linking.
fn stack_flag(workshop: &Workshop<'_>, microsoft_linker: bool) -> Option<String> {
    let bytes = workshop.limits.stack_bytes();
    if microsoft_linker {
        Some(format!("/STACK:{bytes}"))
    } else if cfg!(windows) {
        Some(format!("-Wl,--stack,{bytes}"))
    } else if cfg!(target_os = "macos") {
        // Apple's linker takes no more on Arm.
        Some(format!("-Wl,-stack_size,{:#x}", bytes.min(512 * MB)))
    } else {
        None
    }
}
