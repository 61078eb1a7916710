//! How slow work makes itself known without printing.

pub(crate) trait Status: Sync {
    /// What the user is waiting for. It shows on a terminal until something else does.
    fn doing(&self, what: &str);

    /// The same after a long wait, for a user who has no terminal to show that.
    fn still_doing(&self, what: &str);

    /// A line that stays.
    fn note(&self, text: &str);

    /// A line of another tool's progress, as it is.
    fn progress(&self, line: &str);
}
