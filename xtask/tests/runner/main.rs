//! Runs `check`, `stress` and `bench` as a user does, on the small workspace in `fixture`.
//!
//! No test relies on how fast anything runs. Those that need another language are ignored.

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
mod fixture;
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
mod report;
mod session;
mod stress;
mod surroundings;
mod toolchains;
mod workspace;
