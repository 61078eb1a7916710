//! `check`, `stress`, `bench` and `receive`, most often on the harness's small workspace.

mod bench;
mod beside;
mod built_in;
mod cache;
mod cases;
mod claims;
mod committed;
mod comparisons;
mod crashes;
mod files;
mod helpers;
mod interactive;
mod languages;
mod layouts;
mod limits;
mod own_problem;
mod processes;
mod reasons;
#[cfg(feature = "installed")]
mod receive;
mod remembered;
mod report;
mod run;
mod stress;
mod surroundings;
mod toolchains;
mod windows;
mod workspace;
