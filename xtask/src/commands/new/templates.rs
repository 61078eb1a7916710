//! The files of a new problem.
//!
//! Each is `xtask/templates/<folder>/<path>.template`. The ending keeps Cargo from taking a
//! template for a manifest, which would break `cargo install --git`.

/// Each file's path within its folder, and its text.
macro_rules! templates {
    ($folder:literal: $($path:literal,)*) => {
        [$(($path, include_str!(concat!("../../../templates/", $folder, "/", $path, ".template")))),*]
    };
}

pub(super) const CRATE: [(&str, &str); 15] = templates! { "crate":
    "Cargo.toml",
    "README.md",
    "benches/solve.rs",
    "src/bin/testkit.rs",
    "src/error.rs",
    "src/judge.rs",
    "src/lib.rs",
    "src/main.rs",
    "src/puzzle.rs",
    "src/solve.rs",
    "src/testkit/facts.rs",
    "src/testkit/generate.rs",
    "src/testkit/mod.rs",
    "src/testkit/oracle.rs",
    "tests/oracle.rs",
};

pub(super) const CASES: [(&str, &str); 5] = templates! { "cases":
    "sample.in",
    "sample.out",
    "empty-run.in",
    "empty-run.out",
    "empty-run.note",
};
