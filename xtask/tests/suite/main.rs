//! Runs the runner as a user does. No test relies on how fast anything runs, and none waits for
//! ever. One that needs another tool than Rust's compiler is ignored.

mod crates;
mod harness;
mod manuals;
mod runner;
mod testdata;
