//! The runner.

mod workspace;

fn main() -> anyhow::Result<()> {
    for problem in workspace::Workspace::find()?.problems {
        println!("{}", problem.name);
    }
    Ok(())
}
