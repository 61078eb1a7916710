//! How work makes itself known without printing. `report` listens.

use std::fmt::Display;
use std::sync::OnceLock;

#[derive(Clone, Copy)]
pub(crate) enum Status {
    /// What the user is waiting for. It shows on a terminal until something else does.
    Doing,
    /// The same after a long wait, for a user who has no terminal to show that.
    StillDoing,
    /// A line that stays.
    Note,
    /// One with no label, such as another tool's progress.
    Progress,
}

pub(crate) static LISTENER: OnceLock<fn(Status, &dyn Display)> = OnceLock::new();

impl Status {
    pub(crate) fn tell(self, text: impl Display) {
        if let Some(listener) = LISTENER.get() {
            listener(self, &text);
        }
    }
}
