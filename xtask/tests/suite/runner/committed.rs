//! The real workspace.

use crate::harness::{sweep, Run, Session};

#[test]
fn every_solver_passes_its_committed_cases() {
    let arguments = sweep(&["check", "magic-square"][..], &["check"]);
    Run::of(&mut Session::elsewhere().at_root(arguments))
        .exits(0)
        .says(" passed, 0 failed");
}
