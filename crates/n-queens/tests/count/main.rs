//! The counter: its totals, its units and shards, and how it runs.

#[cfg(feature = "cli")]
mod estimate;
mod largest;
mod totals;
mod units;
