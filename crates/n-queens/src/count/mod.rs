//! Counts placements without walking through them. Read `plain.rs` first: it is the idea in one
//! page. The rest is the *engine*, whose words `docs/counting.md` defines with pictures.
//!
//! Queens on opposite colours never share a diagonal. Sort the squares into four *classes* by the
//! parity of row and column, and describe a placement by the lines that its white queens use:
//!
//! ```text
//!                 rows  columns                    rows  columns
//! white, sliced    a       c       black, sliced    a'      d'      a, c: even lines
//! white, probes    b       d       black, probes    b'      c'      b, d: odd lines
//! ```
//!
//! Here `x'` is the rest of the lines of that parity. If `W` counts the ways to fill the two white
//! classes, and `B` the two black, the answer is the sum of `W × B` over all `a`, `b`, `c` and `d`.
//! `W` and `B` count pairs of partial placements that share no diagonal, 512 pairs to an AND.
//!
//! Imports run one way: `run` uses `steps`, which use `units` and `kernels`.

pub(crate) mod kernels;
mod plain;
pub(crate) mod run;
pub(crate) mod small;
pub(crate) mod steps;
pub(crate) mod units;

pub use kernels::kernel::Kernel;
pub use plain::{count_plainly, sum_plainly};
pub use run::counter::{count, Counter};
pub use run::progress::Progress;
pub(crate) use units::layer::MAX_SIZE;
pub use units::work::{Unit, Work};
