//! Runs `check`, `stress` and `bench` as a user does, on the small workspace in `fixture`.
//!
//! No test relies on how fast anything runs. Those that need another language are ignored.

mod bench;
mod cases;
mod committed;
mod fixture;
mod languages;
mod limits;
mod processes;
mod report;
mod session;
mod stress;
mod workspace;
