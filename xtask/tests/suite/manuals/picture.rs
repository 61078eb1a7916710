//! The README's picture is the report that its command gives. `SNAPSHOTS=overwrite` redraws it.

use std::{env, fs};

use anstyle::AnsiColor;

use super::page::Page;
use crate::harness::solvers::root;
use crate::harness::{Run, Session};

#[test]
#[ignore = "needs a C++ compiler"]
fn the_readmes_picture_is_true() {
    let readme = Page::read("README.md");
    let mut commands = readme.blocks_in("sh").flat_map(str::lines);
    let command = commands.find(|line| line.contains("wrong.cpp")).unwrap();
    let session = Session::elsewhere();
    let mut command = session.at_root(&Vec::from_iter(command.split(' ').skip(2)));
    // As `cargo xtask` starts it.
    command.env("CARGO_PKG_NAME", "xtask");
    let run = Run::of(command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
    let drawn = anstyle_svg::Term::new()
        .fg_color(AnsiColor::Black.into())
        .bg_color(AnsiColor::BrightWhite.into())
        .render_svg(&run.exits(1).stdout);

    let path = root().join("xtask/docs/report.svg");
    if env::var_os("SNAPSHOTS").is_some_and(|action| action == "overwrite") {
        fs::write(&path, &drawn).unwrap();
    }
    let without_measurements = |picture: &str| {
        let lines = picture.lines().filter(|line| !line.contains("slowest"));
        lines.collect::<Vec<_>>().join("\n")
    };
    let stored = fs::read_to_string(path).unwrap();
    snapbox::Assert::new().eq(without_measurements(&drawn), without_measurements(&stored));
}
