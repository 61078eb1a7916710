//! C, as GCC and Clang build it.

use anyhow::Result;

use crate::language::definition::*;
use crate::process::Program;

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "clang", "cc"],
    variable: "CC",
    flags_variable: Some("CFLAGS"),
    variables: Variables {
        not_inherited: "MALLOC_ GLIBC_TUNABLES ASAN_OPTIONS LSAN_OPTIONS UBSAN_OPTIONS",
        read_by_tool: "CPATH C_INCLUDE CPLUS_INCLUDE LIBRARY_PATH COMPILER_PATH GCC_ CCC_ \
                       LD_RUN_PATH SDKROOT MACOSX_ NIX_",
        ..PLAIN.variables
    },
    takes_cp949: true,
    support: &[NOTHING],
    links_files: true,
    flags: Flags {
        always: "",
        marks: ["-DONLINE_JUDGE -DBOJ", "-DLOCAL"],
        // Else MinGW's program takes the first libstdc++ on the path, which is often Git's.
        usual: if cfg!(windows) { "-O2 -static" } else { "-O2" },
        debug: "-g -fsanitize=address,undefined -fno-sanitize-recover=all",
        warnings: "-Wreturn-type -Wuninitialized -Wformat -Warray-bounds -Wsequence-point \
                   -Wno-unused-result",
        last: "-fdiagnostics-color=never",
    },
    linker: Some(Linker {
        target: "-dumpmachine",
        to_microsofts: "-Wl,",
        to_others: "-Wl,",
    }),
    standards: &[
        ("C17", "-std=gnu17"),
        ("C11", "-std=gnu11"),
        ("C99", "-std=gnu99"),
        ("C23", "-std=gnu2x"),
        // GCC 14 and Clang 16 made errors of what the judges' older compilers only warn of.
        (
            "C11 under the rules of GCC 13",
            "-std=gnu11 -fpermissive -Wno-error=implicit-function-declaration \
             -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types",
        ),
        // Here a `main` without `return` would exit with any code.
        ("C90", "-std=gnu89 -Werror=return-type"),
    ],
    headers: Some(HEADERS),
    build: "{source} -o {program} -lm",
    version: "--version",
    // Clang warns of the linker's flags when it does not link.
    lists_inputs: Some(
        "-E -P -MD -MP -MF {scratch}/rule -Wno-unused-command-line-argument {source}",
    ),
    hidden_inputs: &[".incbin", ".include "],
    are_plain_flags,
    empty_program: "int main(void) { return 0; }",
    only_for_windows,
    debug_needs: Some(
        "its sanitizer libraries: install libasan and libubsan for GCC, or compiler-rt (Debian's \
         libclang-rt-dev) for Clang. MinGW's GCC has none",
    ),
    launch,
    crashes: Crashes {
        last_words: &[ASSERTION, MINGWS_ASSERTION, UNDEFINED_BEHAVIOUR, BAD_ADDRESS],
        frame: r"{source}(?::|, [Ll]ine )(\d+)",
        ..PLAIN.crashes
    },
    flush: "fflush(stdout)",
    ..PLAIN
};

pub(super) const NOTHING: (&str, &str) = ("nothing.h", "");

pub(super) const HEADERS: Headers = Headers {
    nearby: "-iquote {folder}",
    // Where `testlib.h` usually is. A Polygon package has it in `files`.
    for_helpers: "-idirafter {folder} -idirafter {folder}/files -idirafter {folder}/.. \
                  -idirafter {folder}/../files -idirafter .",
    // GCC takes a `.gch`, however stale, but only for the first file that it reads.
    afresh: "-imacros {scratch}/nothing.h",
    catch_all: None,
};

/// A sanitizer catches the abort, and exits with 1.
pub(super) const ABORT_OR_SANITIZER: &[i32] = &[ABORT[0], ABORT[1], ABORT[2], 1];

/// What follows the line that explains an abort: nothing, a sanitizer, or Windows' old C runtime.
macro_rules! aborted {
    () => {
        r"\n(?:\z|AddressSanitizer:DEADLYSIGNAL|\nThis application has requested the Runtime)"
    };
}
pub(super) use aborted;

pub(super) const ASSERTION: LastWords = LastWords(
    ABORT_OR_SANITIZER,
    concat!(
        r"(?<cause>Assertion (?:[`'].*' failed\.|failed: .*, line \d+\.?))",
        aborted!()
    ),
);
pub(super) const MINGWS_ASSERTION: LastWords = LastWords(
    &ABORT,
    concat!(
        r"Assertion failed!\n\nProgram: .*\nFile: .*\n\n(?<cause>Expression: .*)",
        aborted!()
    ),
);
pub(super) const UNDEFINED_BEHAVIOUR: LastWords =
    LastWords(ABORT_OR_SANITIZER, r":\d+:\d+: (?<cause>runtime error: .*)");
/// The address is left out, as it differs on every run.
pub(super) const BAD_ADDRESS: LastWords = LastWords(
    ABORT_OR_SANITIZER,
    concat!(
        r"==\d+==ERROR: (?<cause>AddressSanitizer: ",
        r"(?:(?<refusal>requested allocation size|(?:allocator is )?out of memory)|\S+))"
    ),
);

/// Leaks are no fault on a judge. An abort gets a stack trace, which has the line number.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1";

fn launch(made: &Made) -> Result<Launch> {
    let program = Program::new(made.places.program()).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
    let mut launch = Launch::of(program.env("UBSAN_OPTIONS", "print_stacktrace=1"));
    let advice = "Add --debug to have the fault and its line named.";
    launch.advice.if_crashed = (!made.purpose.debug()).then_some(advice);
    if cfg!(windows) && has_a_lone_long(made.text) {
        let reminder = "`long` has 32 bits here and 64 on Baekjoon; write `long long`";
        launch.reminder = Some(reminder.into());
    }
    Ok(launch)
}

fn has_a_lone_long(source: &str) -> bool {
    let rest = form(r"long\s+(?:long|double)").replace_all(source, "");
    form(r"\blong\b").is_match(&rest)
}

/// Visual Studio asks its users for `scanf_s` and the like. MinGW has some, but Linux has none.
fn only_for_windows(source: &str) -> Option<String> {
    let prose = form(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'"#);
    let (code, mut depth) = (prose.replace_all(source, " "), 0);
    // Code under a condition may well be left out there.
    let unconditional = code.lines().filter(|line| {
        let start = line.replace([' ', '\t'], "");
        depth += i32::from(start.starts_with("#if")) - i32::from(start.starts_with("#endif"));
        depth == 0
    });
    let call =
        form(r"\b([fs]?scanf|[fs]?printf|gets|strn?cpy|strn?cat|strtok|f(?:re)?open|memcpy)_s *\(");
    let calls = unconditional.flat_map(|line| call.captures_iter(line));
    let mut names = calls.filter_map(|call| Some(call.get(1)?.as_str()));
    let name = names.find(|name| !code.contains(&format!("define {name}_s")))?;
    let usual = match name {
        "gets" => "fgets(line, size, stdin)".to_owned(),
        _ => format!("{name}, without the arguments that {name}_s adds"),
    };
    Some(format!(
        "Baekjoon refuses {name}_s. Write {usual}; Visual Studio allows that if the \
         first line is #define _CRT_SECURE_NO_WARNINGS"
    ))
}

fn are_plain_flags(flags: &[String]) -> bool {
    let plain = form(
        r"(?x) \A (?: (?:
            -(?:[DUI]|iquote|isystem|idirafter) \n? .+    # macros, and folders of headers
          | -[Ogm][\w=,.+-]* | -w | -W[^,\n]* | -pedantic.* | -ansi | -std(?:lib)?=.+
          | -f[\w+-]+ (?:=\d+)? | -f(?:no-)?(?:sanitize|sanitize-recover|diagnostics-color)=.+
          | -Wl,(?:-z,|--stack|-stack_size)[\w=,-]+
          | -static[\w+-]* | -pthread | -pipe | -s | -l(?:m|pthread|stdc\+\+)
        ) \n )* \z",
    );
    let reads_by_itself = form("^-f.*(?:profile|probabilities|module)");
    let lines = String::from_iter(flags.iter().map(|flag| format!("{flag}\n")));
    plain.is_match(&lines) && !reads_by_itself.is_match(&lines)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_flags_that_surely_read_no_file_are_plain() {
        let are_plain =
            |flags: &str| super::are_plain_flags(&shell_words::split(flags).unwrap()[..]);
        assert!(are_plain(
            "-O3 -D LOCAL -I 'my lib' -Wall -std=c++17 -fno-rtti -Wl,-z,stack-size=1 -lm"
        ));
        for flags in [
            "-lmine",
            "a.o",
            "@more",
            "-Tlink.ld",
            "-Wl,@more",
            "-Wl,--script=link",
            "-Wa,-Iasm",
            "-Xlinker x",
            "--sysroot=x",
            "-include all.h",
            "-fprofile-use",
            "-fsanitize-ignorelist=list",
        ] {
            assert!(!are_plain(&format!("-O2 {flags}")), "{flags}");
        }
    }
}
