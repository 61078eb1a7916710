//! Placements through the library, and every command as a user runs it.

mod oracle;
#[cfg(feature = "cli")]
mod program;

mod library {
    mod board;
    mod complete;
    mod list;
    mod place;
}

#[cfg(feature = "cli")]
mod commands {
    mod audit;
    mod check;
    mod count;
    mod estimate;
    mod journal;
    mod merge;
    mod mishaps;
    mod placements;
}
