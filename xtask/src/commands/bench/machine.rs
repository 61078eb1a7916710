//! Names the processor and the compiler, without which a time means little.

use std::env::{self, consts};
use std::fs;
use std::process::Command;

use crate::process;
use crate::text::units;

pub(super) fn describe() -> String {
    let processor = processor().unwrap_or_else(|| "unknown".to_owned());
    let cores = process::cores();
    let (cores, system, architecture) = (units::count(cores, "core"), consts::OS, consts::ARCH);
    let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());
    let mut compiler = printed_by(&rustc, &["--version"]).unwrap_or_else(|| "unknown".to_owned());
    if let Some(flags) = env::var("RUSTFLAGS").ok().filter(|flags| !flags.is_empty()) {
        compiler += &format!(" with {flags}");
    }
    format!("processor  {processor}, {cores}, {architecture} {system}\ncompiler   {compiler}")
}

fn processor() -> Option<String> {
    match consts::OS {
        "macos" => printed_by("sysctl", &["-n", "machdep.cpu.brand_string"]),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => from_cpuinfo(&fs::read_to_string("/proc/cpuinfo").ok()?),
    }
}

/// Virtual machines often blur the name, so the numbers go with it. Arm has only numbers.
fn from_cpuinfo(table: &str) -> Option<String> {
    let field = |wanted: &str| {
        let mut fields = table.lines().filter_map(|line| line.split_once(':'));
        fields.find_map(|(key, value)| (key.trim() == wanted).then_some(value.trim()))
    };
    let Some(name) = field("model name") else {
        let (maker, part) = (field("CPU implementer")?, field("CPU part")?);
        return Some(format!("Arm implementer {maker}, part {part}"));
    };
    Some(match field("cpu family").zip(field("model")) {
        Some((family, model)) => format!("{name} (family {family}, model {model})"),
        None => name.to_owned(),
    })
}

fn printed_by(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}
