//! What there is to count: sets of lines, their weights, and the units that they make.

pub(super) mod crowding;
pub(crate) mod layer;
pub(super) mod lines;
pub(super) mod symmetry;
pub(super) mod work;
