//! A crash is told from the runtime's own last words, never from a word that a program may hold.

use super::languages::judge_with;
use crate::harness::NO_HURRY;

/// How one language's programs die. `frame` is a program, with `BODY` on its second line.
struct Deaths<'a> {
    extension: &'a str,
    variables: &'a [(&'a str, &'a str)],
    frame: &'a str,
    /// Asks for far too much at once.
    greedy: &'a str,
    /// Writes `WORDS` and a line end to standard error.
    says: &'a str,
    /// What the runtime calls a refused allocation.
    words: &'a str,
    /// Dies of something else, and how that is reported.
    crash: (&'a str, &'a str),
}

impl Deaths<'_> {
    #[track_caller]
    fn are_told_apart(self) {
        let run = |body: &str| {
            let source = self.frame.replace("BODY", body);
            judge_with(self.variables, self.extension, source, &NO_HURRY)
        };
        run(self.greedy).gives(&["MLE"]).says("asked for more");
        let decoy = self.says.replace("WORDS", self.words);
        run(&format!("{decoy} {}", self.crash.0))
            .gives(&["RE"])
            .says(self.crash.1);
    }
}

#[test]
fn rust() {
    Deaths {
        extension: "rs",
        variables: &[],
        frame: "fn main() {\nBODY }",
        greedy: "std::hint::black_box(Vec::<u8>::with_capacity(1 << 60));",
        says: "eprintln!(\"WORDS\");",
        words: "memory allocation of 8 bytes failed",
        crash: ("panic!(\"MemoryError\")", ".rs:2: MemoryError"),
    }
    .are_told_apart();
}

#[test]
#[ignore = "needs GCC, and Clang with libc++"]
fn cpp() {
    for compiler in ["g++", "clang++ -stdlib=libc++"] {
        for crash in [
            ("assert(!p == 0);", "Assertion `!p == 0' failed."),
            ("throw std::logic_error(\"std::bad_alloc\");", "logic_error"),
        ] {
            Deaths {
                extension: "cpp",
                variables: &[("CXX", compiler)],
                frame: "#include <cassert>\n#include <cstdio>\n#include <stdexcept>\n\
                        char *volatile p; int main() { BODY }",
                greedy: "p = new char[1ULL << 60];",
                says: "fputs(\"WORDS\\n\", stderr);",
                words: "terminate called after throwing an instance of 'std::bad_alloc'",
                crash,
            }
            .are_told_apart();
        }
    }
    let greedy = "char *volatile p;\nint main() { p = new char[1ULL << 60]; }";
    judge_with(&[], "cpp", greedy, &["--debug"])
        .gives(&["MLE"])
        .says(".cpp:2: AddressSanitizer: requested allocation size");
}

#[test]
#[ignore = "needs CPython and PyPy"]
fn python() {
    for python in ["pypy3", "python3"] {
        for crash in [
            ("{}[1]  # MemoryError", ".py:2: KeyError: 1"),
            (
                "raise ValueError('a\\nMemoryError')",
                ".py:2: ValueError: a",
            ),
            ("sys.exit(1)", "exit code 1\n"),
        ] {
            Deaths {
                extension: "py",
                variables: &[("PYTHON", python)],
                frame: "import sys\nBODY",
                greedy: "[0] * (1 << 50)",
                says: "print('WORDS', file=sys.stderr);",
                words: "MemoryError",
                crash,
            }
            .are_told_apart();
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    Deaths {
        extension: "java",
        variables: &[],
        frame: "class Main { public static void main(String[] a) {\nBODY } }",
        greedy: "long[] all = new long[1 << 30];",
        says: "new WORDS().printStackTrace();",
        words: "OutOfMemoryError",
        crash: (
            "Integer.parseInt(\"java.lang.OutOfMemoryError\");",
            ".java:2: java.lang.NumberFormatException: For input",
        ),
    }
    .are_told_apart();
}

#[test]
#[ignore = "needs Go"]
fn go() {
    Deaths {
        extension: "go",
        variables: &[],
        frame: "package main; var n = 1 << 46; func main() {\nBODY }",
        greedy: "println(len(make([]byte, n)))",
        says: "println(\"WORDS\");",
        words: "fatal error: runtime: out of memory",
        crash: ("panic(\"no\")", "exit code 2: "),
    }
    .are_told_apart();
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    Deaths {
        extension: "js",
        variables: &[],
        frame: "\nBODY",
        greedy: "new ArrayBuffer(2 ** 50)",
        says: "console.error('WORDS');",
        words: "FATAL ERROR: JavaScript heap out of memory",
        crash: ("null.a", ".js:2: TypeError: Cannot read"),
    }
    .are_told_apart();
    judge_with(&[], "js", "null.a", &[]).omits("node:internal");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    Deaths {
        extension: "rb",
        variables: &[],
        frame: "\nBODY",
        greedy: "'a' * (1 << 50)",
        says: "warn 'WORDS';",
        words: "a.rb: failed to allocate memory (NoMemoryError)",
        crash: ("1 / 0", ".rb:2: divided by 0 (ZeroDivisionError)"),
    }
    .are_told_apart();
}

#[test]
#[ignore = "needs Mono and the .NET SDK"]
fn csharp() {
    for compiler in ["mcs", "dotnet"] {
        Deaths {
            extension: "cs",
            variables: &[("CSC", compiler)],
            frame: "using System; class A { static void Main() {\nBODY } }",
            greedy: "Console.Write(new long[int.MaxValue, 1 << 16].Length);",
            says: "Console.Error.WriteLine(\"WORDS\");",
            words: "System.OutOfMemoryException: Out of memory.",
            crash: (
                "throw new Exception(\"no\");",
                ".cs:2: System.Exception: no",
            ),
        }
        .are_told_apart();
    }
}

#[test]
#[ignore = "needs C, Python and a JDK"]
fn a_source_may_speak_of_a_full_disk() {
    for (extension, source) in [
        ("c", "int main(void) { oops; } // No space left on device"),
        ("c", "#error No space left on device"),
        ("c", "#include <absent.h> // : No space left on device"),
        ("py", "print('No space left on device'"),
        ("java", "class Main { oops } // Disk quota exceeded"),
        ("rs", "compile_error!(\"No space left on device\");"),
    ] {
        judge_with(&[], extension, source, &[]).gives(&["CE"]);
    }
}
