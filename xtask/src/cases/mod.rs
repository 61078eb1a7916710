//! Finds, reads and saves cases: each an input, its answer, and perhaps a note.
//!
//! A *place* is a folder or a JSON file that holds cases. `layout` pairs the files of a `place`,
//! and `beside` gathers the places around a solution, asking `label` whose each case is.

mod beside;
mod case;
pub(crate) mod companion;
mod found;
mod label;
mod layout;
mod package;
mod place;
mod save;

pub(crate) use self::beside::{holds_work, Beside};
pub(crate) use self::case::{Case, Text};
pub(crate) use self::found::{Cases, Omission};
pub(crate) use self::package::Package;
pub(crate) use self::place::Place;
pub(crate) use self::save::{save, SAVED_BY_STRESS};
