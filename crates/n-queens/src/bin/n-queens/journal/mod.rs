//! Journals: append-only records of finished units. `docs/long-counts.md` specifies the format.

mod append;
mod books;
mod format;
mod read;

pub(crate) use append::Journal;
pub(crate) use books::Books;
pub(crate) use format::Header;
pub(crate) use read::{open, Reader};
