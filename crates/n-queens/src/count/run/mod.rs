//! Running the steps over many units: in which order, on which threads, and in how much memory.

pub(super) mod counter;
pub(crate) mod plan;
pub(super) mod progress;
mod schedule;
pub(crate) mod threads;
