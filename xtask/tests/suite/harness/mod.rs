//! The one way in which the tests start the runner and other programs, and read what they print.

pub(crate) mod fixture;
mod patience;
mod run;
mod running;
mod session;
pub(crate) mod solvers;

pub(crate) use judge_io::testkit::{sweep, PATIENCE};

pub(crate) use self::patience::{wait_until, with_enough_time};
pub(crate) use self::run::Run;
pub(crate) use self::running::Running;
pub(crate) use self::session::{actor, quoted, Session, NO_HURRY};
