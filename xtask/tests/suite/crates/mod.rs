//! `cargo xtask bundle` and `cargo xtask new`, in scratch copies of the workspace.

mod bundle;
mod new;
mod scratch;
