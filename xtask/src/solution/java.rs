//! Java: a class `Main`, in a file of any name and in any package.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::compile::Workshop;
use crate::binaries::{Built, CompileError};
use crate::limits::MB;
use crate::process::Program;
use crate::text;

const MAIN_FILE: &str = "Main.java";
const CLASSES: &str = "classes";
const NEEDS_MAIN: &str = "a judge runs the class named Main; give yours that name";

pub(super) fn compile(workshop: &mut Workshop<'_>) -> Result<Built> {
    // The `java` beside this `javac` can read its classes; an older one on the path may not.
    let beside = Path::new(&workshop.tool.executable).with_file_name("java");
    let java = which::which(beside).or_else(|_| which::which("java"));
    let java = java
        .ok()
        .context("Java needs java on the PATH; install a JDK")?;

    let source = text::read(workshop.source)?;
    fs::write(workshop.dir.join(MAIN_FILE), &source)?;
    fs::create_dir(workshop.dir.join(CLASSES))?;
    // Editors on Korean Windows save in its code page.
    let encoding = str::from_utf8(&source).map_or("MS949", |_| "UTF-8");
    let javac = workshop.tool.clone();
    let javac = javac
        .args(["-J-Dfile.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8"])
        .args(["-encoding", encoding, "-d", CLASSES, MAIN_FILE]);
    if let Err(CompileError(message)) = workshop.run(javac)? {
        let name = workshop.source.file_name().unwrap_or_default().display();
        let mut message = message.replace(&format!("{MAIN_FILE}:"), &format!("{name}:"));
        if message.contains("should be declared in a file named") {
            message += NEEDS_MAIN;
        }
        return Ok(Err(CompileError(message)));
    }
    let Some(class) = main_class(&workshop.dir.join(CLASSES)) else {
        return Ok(Err(CompileError(NEEDS_MAIN.to_owned())));
    };

    // A heap that starts small keeps the memory figure near what the program really needs.
    let heap = (workshop.limits.memory_bytes / MB).max(16);
    let stack = workshop.limits.stack_bytes() / MB;
    Ok(Ok(Program::new(java)
        .args(["-Xms16m", &format!("-Xmx{heap}m"), &format!("-Xss{stack}m")])
        .args([
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-DONLINE_JUDGE=true",
        ])
        .args(["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"])
        .args(["-cp", CLASSES, &class])))
}

/// The full name of `Main`. One source file makes one chain of package folders.
fn main_class(dir: &Path) -> Option<String> {
    if dir.join("Main.class").is_file() {
        return Some("Main".to_owned());
    }
    fs::read_dir(dir).ok()?.flatten().find_map(|entry| {
        let rest = main_class(&entry.path())?;
        Some(format!("{}.{rest}", entry.file_name().display()))
    })
}
