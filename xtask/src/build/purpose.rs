//! What a program is built for, and the limits and options that follow from it.

use super::language::Language;
use crate::limits::{Limits, Terms};

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Solution(Terms),
    Helper(Limits),
}

impl Purpose {
    /// The limits in force, and what the language's allowance added to them, in words.
    pub(super) fn limits(self, language: &Language) -> (Limits, Vec<String>) {
        match self {
            Self::Solution(terms) => terms.allowing(language.allowance),
            Self::Helper(limits) => (limits, Vec::new()),
        }
    }

    pub(super) fn is_helper(self) -> bool {
        matches!(self, Self::Helper(_))
    }

    pub(super) fn debug(self) -> bool {
        matches!(self, Self::Solution(terms) if terms.debug)
    }

    /// Whether a JVM's heap starts at 1 GB.
    pub(super) fn has_baekjoons_heap(self) -> bool {
        let applies = |to: Terms| to.on_baekjoon && to.exact.memory_bytes.is_none();
        matches!(self, Self::Solution(terms) if applies(terms))
    }
}
