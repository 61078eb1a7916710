//! Serves `cargo xtask stress` and `cargo xtask bench`.

fn main() -> std::process::ExitCode {
    judge_io::testkit::main(&n_queens::testkit::Kit)
}
