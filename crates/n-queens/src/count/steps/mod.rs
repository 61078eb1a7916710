//! The steps that count one band of sets `a` against one `b`. `engine.rs` has them in order.

pub(crate) mod class;
mod dense;
pub(crate) mod engine;
mod memory;
pub(crate) mod method;
mod product;
mod slices;
mod slots;
mod sparse;
mod tables;
pub(super) mod tally;
