//! Keeps builds between runs. `reuse` puts one in the `store`, under a `key` for all that went
//! into it, and has the `header` precompiled.

mod header;
mod key;
mod reuse;
mod stamp;
mod store;

pub(super) use self::reuse::compile;
pub(super) use self::stamp::stamp;
pub(super) use self::store::{copy_folder, Cache};
