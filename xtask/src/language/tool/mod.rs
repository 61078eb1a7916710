//! Finds a language's tool, runs it, and reads what it says.

pub(crate) mod cargo;
mod compiler;
mod diagnostics;
mod toolchain;

pub(super) use self::compiler::{run_tool, Compiled, Compiler};
pub(crate) use self::diagnostics::CompileError;
pub(super) use self::toolchain::Toolchain;
