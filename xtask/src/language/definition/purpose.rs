//! What a program is built for, and the limits and options that follow from it.

use crate::limits::{Allowance, Limits, Terms};

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Solution(Terms),
    Helper(Limits),
}

impl Purpose {
    /// The limits in force, and what the language's allowance added to them, in words.
    pub(crate) fn limits(self, allowance: Allowance) -> (Limits, Vec<String>) {
        match self {
            Self::Solution(terms) => terms.allowing(allowance),
            Self::Helper(limits) => (limits, Vec::new()),
        }
    }

    pub(crate) fn is_helper(self) -> bool {
        matches!(self, Self::Helper(_))
    }

    pub(crate) fn debug(self) -> bool {
        matches!(self, Self::Solution(terms) if terms.debug)
    }

    /// That of the two which is for a judge, or else the one for `run --local`.
    pub(crate) fn marks(self, [on_judge, local]: [&str; 2]) -> &str {
        match self {
            Self::Solution(terms) if terms.local => local,
            _ => on_judge,
        }
    }

    /// Whether the memory limit is Baekjoon's, and so a runtime's settings for memory too.
    pub(crate) fn has_baekjoons_memory(self) -> bool {
        let applies = |to: Terms| to.on_baekjoon && to.exact.memory_bytes.is_none();
        matches!(self, Self::Solution(terms) if applies(terms))
    }
}
