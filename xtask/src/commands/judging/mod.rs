//! What `check` and `stress` share: their flags, the way to the pipeline, and kept failures.

mod flags;
mod keep;
mod run;

pub(super) use self::flags::Flags;
pub(super) use self::keep::{keep, save};
pub(super) use self::run::{build, Judged};
