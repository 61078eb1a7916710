//! What there is to know of a language. Each file of `known` fills this in.
//!
//! A list of arguments is split as a shell would, and may name the `places` of a build.

mod form;
mod launch;
mod places;
mod purpose;

use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::form::form;
pub(crate) use self::launch::{Advice, Launch, Made};
pub(crate) use self::places::{shorten, Places};
pub(crate) use self::purpose::Purpose;
use crate::limits::Allowance;
use crate::process::Program;

pub(crate) struct Language {
    pub(crate) name: &'static str,
    pub(crate) extensions: &'static [&'static str],
    /// On other judges' problems than Baekjoon's, the added megabytes are left out.
    pub(crate) allowance: Allowance,

    /// The first of these that is installed is used, unless `variable` names another.
    pub(crate) tools: &'static [&'static str],
    pub(crate) variable: &'static str,
    /// A tool to try before those, and where it is from.
    pub(crate) preferred_tool: fn() -> Option<(PathBuf, &'static str)>,
    /// Holds the user's flags. Their paths start where the user is, so the tool runs there.
    pub(crate) flags_variable: Option<&'static str>,
    pub(crate) variables: Variables,

    /// Whether a source that is not UTF-8 is read as Korean. Visual Studio and Eclipse save it so.
    pub(crate) takes_cp949: bool,
    /// The name of a copy to build from, where the file's own name or folder would matter.
    pub(crate) copy_as: Option<&'static str>,
    /// A better name, by the source's text or else by the tool's complaint.
    pub(crate) name_for: fn(&[u8], Option<&str>) -> Option<String>,
    /// Files of ours for `{scratch}`, with their contents.
    pub(crate) support: &'static [(&'static str, &'static str)],
    /// Whether it runs the source itself. Nothing is then kept, and another tool may be asked.
    pub(crate) is_interpreted: bool,
    /// Whether all the sources in a helper's folder go into one program.
    pub(crate) links_files: bool,
    /// Whether a file may be a binary of a Cargo project.
    pub(crate) has_cargo: bool,

    pub(crate) flags: Flags,
    pub(crate) linker: Option<Linker>,
    /// Whether its runtime makes a stack of its own, whatever the system gives.
    pub(crate) makes_its_stack: bool,
    /// Each that the tool has is tried in turn.
    pub(crate) standards: &'static [Standard],
    pub(crate) check: Option<Check>,
    pub(crate) headers: Option<Headers>,
    /// The arguments that build, and those that print the tool's version.
    pub(crate) build: &'static str,
    pub(crate) version: &'static str,
    /// Those that give a rule for Make: in `{scratch}/rule`, or else on standard output.
    pub(crate) lists_inputs: Option<&'static str>,
    /// Words by which a source reads a file that is not listed, so that its build is not kept.
    pub(crate) hidden_inputs: &'static [&'static str],
    /// Whether all of the user's flags are known to bring in no such file.
    pub(crate) are_plain_flags: fn(&[String]) -> bool,
    /// A program that every working toolchain builds.
    pub(crate) empty_program: &'static str,

    /// The form of a warning, with the groups `place` and `news`.
    pub(crate) warning: &'static str,
    /// The form of an error that may be the tool's fault and not the source's, and what to say then.
    pub(crate) shortcoming: Option<(&'static str, &'static str)>,
    /// Why a judge on Linux refuses this source, though a tool on Windows may not.
    pub(crate) only_for_windows: fn(&str) -> Option<String>,
    /// What to add to an error that only `--debug` gives.
    pub(crate) debug_needs: Option<&'static str>,

    pub(crate) launch: fn(&Made) -> Result<Launch>,
    pub(crate) crashes: Crashes,
    /// How a program flushes its output.
    pub(crate) flush: &'static str,
}

/// Its name on a judge, and its flags.
pub(crate) type Standard = (&'static str, &'static str);

pub(crate) struct Flags {
    pub(crate) always: &'static str,
    /// Without `--debug`, and with it.
    pub(crate) usual: &'static str,
    pub(crate) debug: &'static str,
    /// They tell a program that it is on a judge, or else that it is not.
    pub(crate) marks: [&'static str; 2],
    /// For warnings that point to real faults.
    pub(crate) warnings: &'static str,
    /// These go after the user's.
    pub(crate) last: &'static str,
}

/// For a language whose linker sets the stack on Windows and macOS.
pub(crate) struct Linker {
    /// The arguments that make the tool name the system that it builds for.
    pub(crate) target: &'static str,
    /// What passes a flag on to Microsoft's linker, and to any other.
    pub(crate) to_microsofts: &'static str,
    pub(crate) to_others: &'static str,
}

/// For a language that is too slow to build in every standard.
pub(crate) struct Check {
    /// They only look for an error.
    pub(crate) arguments: &'static str,
    /// Whether this first error in this source is sure to be found.
    pub(crate) is_slip: fn(&str, &str) -> bool,
}

/// For a language that includes files.
pub(crate) struct Headers {
    /// The flags by which a source finds those around it, and a helper a few more.
    pub(crate) nearby: &'static str,
    pub(crate) for_helpers: &'static str,
    /// The flags that keep the tool from taking the user's precompiled copy of one.
    pub(crate) afresh: &'static str,
    /// One that is worth precompiling: its name, and our text for a tool that lacks it.
    pub(crate) catch_all: Option<(&'static str, &'static str)>,
}

/// Environment variables. A list has spaces between the starts of their names.
pub(crate) struct Variables {
    /// They change a runtime's syntax, output, stack or memory.
    pub(crate) not_inherited: &'static str,
    /// Those of them that only say where libraries are installed.
    pub(crate) inherited: &'static str,
    /// They can change a build.
    pub(crate) read_by_tool: &'static str,
    pub(crate) set: &'static [(&'static str, &'static str)],
}

pub(crate) struct Crashes {
    /// The first that fits counts.
    pub(crate) last_words: &'static [LastWords],
    /// The form of the innermost frame in `{source}`, whose group is the line's number.
    pub(crate) frame: &'static str,
    /// The form of what tells a learner nothing.
    pub(crate) noise: Option<&'static str>,
}

/// How a runtime dies: with one of these exit codes, and this form on standard error. A signal
/// counts as 128 more than its number. The group `cause` names the fault, and the group `refusal`
/// takes part if that is a refused allocation.
pub(crate) struct LastWords(pub(crate) &'static [i32], pub(crate) &'static str);

/// The codes of `abort`: SIGABRT, and those of Windows' two C runtimes.
pub(crate) const ABORT: [i32; 3] = [134, 3, 0xC000_0409_u32 as i32];

/// A compiler of native programs, which is told nothing special.
pub(crate) const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    allowance: Allowance::NONE,
    tools: &[],
    variable: "",
    preferred_tool: || None,
    flags_variable: None,
    variables: Variables {
        not_inherited: "",
        inherited: "",
        read_by_tool: "",
        set: &[],
    },
    takes_cp949: false,
    copy_as: None,
    name_for: |_, _| None,
    support: &[],
    is_interpreted: false,
    links_files: false,
    has_cargo: false,
    flags: Flags {
        always: "",
        usual: "",
        debug: "",
        marks: [""; 2],
        warnings: "",
        last: "",
    },
    linker: None,
    makes_its_stack: false,
    standards: &[],
    headers: None,
    build: "",
    version: "",
    check: None,
    lists_inputs: None,
    hidden_inputs: &[],
    are_plain_flags: <[String]>::is_empty,
    empty_program: "",
    warning: r"^(?<place>.*?:\d[:\d]*): (?<news>\w*[Ww]arning: .*)",
    shortcoming: None,
    only_for_windows: |_| None,
    debug_needs: None,
    launch: |made| Ok(Launch::of(Program::new(made.places.program()))),
    crashes: Crashes {
        last_words: &[],
        frame: r"{source}:(\d+)",
        noise: None,
    },
    flush: "",
};
