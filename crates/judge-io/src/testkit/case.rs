//! What a program printed, beside what it should have.

/// A legal input, a program's output for it, and the right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The problem's text.
    pub input: String,
    /// What the program printed, which may be any text at all.
    pub output: String,
    /// The real solver's answer.
    pub expected: String,
}

impl Case {
    /// Whether the output has the expected words. Spacing is the runner's business.
    #[must_use]
    pub fn is_right(&self) -> bool {
        same(&self.output, &self.expected)
    }
}

/// The testkit's one notion of equality.
pub(super) fn same(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}
