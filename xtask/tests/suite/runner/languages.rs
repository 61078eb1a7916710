//! `--solution` in each language.

use crate::harness::{Run, Session, NO_HURRY};

/// Judges one source file on the case `1 2`, whose answer is 3. Nothing may be left behind.
pub(crate) fn judge(extension: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    judge_with(&[], extension, source, flags)
}

/// The same, with these environment variables.
pub(crate) fn judge_with(
    variables: &[(&str, &str)],
    extension: &str,
    source: impl AsRef<[u8]>,
    flags: &[&str],
) -> Run {
    let session = Session::new();
    session.case("sample", "1 2\n", "3\n");
    let name = format!("-백준 1000번.{extension}");
    session.write(&name, source);
    let solution = format!("--solution={name}");
    let mut command = session.check_command(&["--json", &solution]);
    let run = Run::of(command.args(flags).envs(variables.iter().copied()));
    assert_eq!(session.list(""), [&name, "cases", "tmp"]);
    assert_eq!(session.list("tmp"), [""; 0]);
    run
}

/// As Notepad's "Unicode" and Windows PowerShell save it.
fn utf16(source: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{source}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn rust() {
    let source = r#"fn main() {
        std::fs::write("litter", "").unwrap();
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", text.split_whitespace().flat_map(str::parse::<i32>).sum::<i32>());
    }"#;
    judge("rs", utf16(source), &[])
        .gives(&["AC"])
        .says("limits 2 s, 256 MB");
    judge("rs", "fn main() { oops }", &[])
        .gives(&["CE"])
        .says("oops");
}

#[test]
fn rust_under_debug_names_an_overflow() {
    let source =
        "fn main() {\nlet most = std::hint::black_box(u8::MAX);\nprint!(\"{}\", most + 4) }";
    judge("rs", source, &[]).gives(&["AC"]);
    judge("rs", source, &["--debug"])
        .gives(&["RE"])
        .says("1000번.rs:3: attempt to add with overflow");
}

#[test]
fn files_are_capped_like_output_and_gone_by_the_next_case() {
    let session = Session::new();
    for (name, files_and_megabytes) in [("1", "1 100"), ("2", "3 30"), ("3", "2 30"), ("4", "1 30")]
    {
        session.case(name, files_and_megabytes, "0");
    }
    let source = r#"fn main() {
        println!("{}", std::fs::read_dir(".").unwrap().count());
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let (files, megabytes) = text.trim().split_once(' ').unwrap();
        for name in 0..files.parse().unwrap() {
            let file = std::fs::File::create(format!("{name}")).unwrap();
            file.set_len(megabytes.parse::<u64>().unwrap() << 20).unwrap();
        }
    }"#;
    session.write("a.rs", source);
    Run::of(&mut session.check_command(&["--json", "--solution", "a.rs"]))
        .gives(&["OLE", "OLE", "AC", "AC"])
        .says("wrote more than 64 MiB to files");
}

#[test]
fn a_missing_toolchain_is_named() {
    let session = Session::with_one_case();
    for (file, tool) in [
        ("a.c", "gcc"),
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.py", "pypy3"),
    ] {
        session.write(file, "");
        let mut command = session.check_command(&["--solution", file]);
        for variable in ["CC", "CXX", "JAVAC", "PYTHON"] {
            command.env_remove(variable);
        }
        Run::of(command.env("PATH", session.path("tmp"))).refuses(&format!("needs {tool}"));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let source = r#"
        #include <math.h>
        #include <stdio.h>
        int main(void) {
        #ifndef ONLINE_JUDGE
            freopen("input.txt", "r", stdin);
        #endif
            double new, class;
            scanf("%lf %lf", &new, &class);
            printf("%.0f\n", exp(log(new + class)));
        }"#;
    judge("c", utf16(source), &[]).gives(&["AC"]);
    let crash = "int *volatile nowhere; int main(void) { return *nowhere; }";
    let run = judge("c", crash, &NO_HURRY);
    run.gives(&["RE"]).says("Add --debug").says(if cfg!(unix) {
        "SIGSEGV"
    } else {
        "access violation"
    });
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let source = "
        #include <iostream>
        int deep(int n) { volatile char frame[1000]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
        int main() { int a, b; std::cin >> a >> b; std::cout << a + b + deep(100000); }";
    judge("cpp", utf16(source), &NO_HURRY).gives(&["AC"]);
    judge("cpp", "int main() { oops; }", &[])
        .gives(&["CE"])
        .says("oops");
    let greedy = "char *volatile p; int main() { p = new char[1ULL << 60]; }";
    judge("cpp", greedy, &NO_HURRY).gives(&["MLE"]);
}

const JAVA: &str = "
    // 두 수를 더한다
    public class Main {
        static int deep(int n) { return n == 0 ? 0 : deep(n - 1); }
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt() + deep(300000));
        }
    }";

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let run = judge("java", format!("\u{FEFF}package boj.p1000;{JAVA}"), &[]);
    run.gives(&["AC"])
        .says("extra time (×2 + 1 s) and twice the memory")
        .says("5 s, 512 MB");
    let (_, code) = JAVA.split_once("더한다").unwrap();
    let in_korean_code_page = [b"// \xC7\xD1\xB1\xDB", code.as_bytes()].concat();
    judge("java", in_korean_code_page, &[]).gives(&["AC"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_mistakes() {
    let run = judge(
        "java",
        JAVA.replace("Main", "Solution").replace("deep(3", "oops(3"),
        &[],
    );
    run.gives(&["CE"]).says("1000번.java:7");
    judge("java", "class Other {}", &[])
        .gives(&["CE"])
        .says("class named Main");
    let greedy = JAVA.replace("deep(300000)", "new long[1 << 28].length");
    judge("java", greedy, &[]).gives(&["MLE"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_whichever_class_has_main() {
    let korean = format!(
        "package 백준; class Main {{}} {}",
        JAVA.replace("Main", "덧셈")
    );
    judge_with(&[("LC_ALL", "C")], "java", utf16(&korean), &[])
        .gives(&["AC"])
        .says("running 백준.덧셈; online judges want the class named Main");
    let asserts = JAVA.replace("System.out", "assert false : \"why\"; System.out");
    let run = judge("java", &asserts, &[]);
    assert!(!run.gives(&["AC"]).stderr.contains("online judges want"));
    judge("java", asserts, &["--debug"])
        .gives(&["RE"])
        .says("1000번.java:7: java.lang.AssertionError: why");
}

#[test]
#[cfg(unix)]
#[ignore = "needs a JDK"]
fn garbage_counts_only_under_baekjoons_heap() {
    let churn = "int[][] kept = new int[400][];
        for (int i = 0; i < 6000; i++) kept[i % 400] = new int[1 << 16];
        System.out";
    let session = Session::new();
    session.write("a.java", JAVA.replace("System.out", churn));
    let check = |flags: &[&str]| {
        let fixed = ["check", "sum", "a.java", "--json", "--case", "sample"];
        session.run(&[&fixed, flags].concat())
    };
    check(&[])
        .gives(&["MLE"])
        .says("208 MB")
        .says("garbage counts");
    check(&["--memory-limit", "256"]).gives(&["AC"]);
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    let source = "const path = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';
        const [a, b] = require('fs').readFileSync(path).toString().split(' ').map(Number);
        const deep = n => n ? deep(n - 1) : 0;
        console.log(a + b + deep(process.env.windir ? 50000 : 100000));";
    judge("js", utf16(source), &[])
        .gives(&["AC"])
        .says("8 s, 512 MB");
    // Whatever the system gives, Node must still see its end coming.
    let endless = "const f = () => f() + 1; try { f() } catch { console.log(3) }";
    judge("js", endless, &[]).gives(&["AC"]);
    judge("js", source.replace("'linux'", "'other'"), &[])
        .gives(&["RE"])
        .says("opens `input.txt`")
        .says("1000번.js:2: Error: ENOENT");
}

#[test]
#[ignore = "needs Go"]
fn go() {
    let source = "package main\nimport \"fmt\"\n\
        func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }";
    judge("go", utf16(source), &[]).gives(&["AC"]);
    judge("go", source.replace("a + b", "b / (a - 1)"), &[])
        .gives(&["RE"])
        .says("1000번.go:3: panic: runtime error: integer divide by zero");
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin() {
    let source = "fun main() = println(readLine()!!.split(' ').sumOf { it.toInt() })";
    judge("kt", utf16(source), &[]).gives(&["AC"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs CPython and PyPy"]
fn each_python_gets_its_own_memory_and_only_a_missing_pypy_is_suggested() {
    let session = Session::new();
    session.write("a.py", "while True: pass");
    let check = |variables: &[(&str, &str)]| {
        let flags = [
            "check",
            "sum",
            "--json",
            "--solution",
            "a.py",
            "--time-limit",
            "0.2",
        ];
        Run::of(session.command(&flags).envs(variables.iter().copied()))
    };
    for (python, limit) in [("pypy3", "320 MB"), ("python3", "224 MB")] {
        let run = check(&[("PYTHON", python)]);
        assert!(!run.gives(&["TLE"]).says(limit).stderr.contains("hint"));
    }
    let rustc = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    check(&[
        ("PYTHON", "/usr/bin/python3"),
        ("PATH", ""),
        ("RUSTC", rustc.to_str().unwrap()),
    ])
    .gives(&["TLE"])
    .says("PyPy is not installed");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let source = "# 더하기\nprint(sum(map(int, input().split())))";
    let run = judge("py", utf16(source), &[]);
    run.gives(&["AC"])
        .says("extra time (×3 + 2 s) and twice the memory")
        .says("8 s, 512 MB");
    let run = judge(
        "py",
        source,
        &["--time-limit", "9", "--memory-limit", "300"],
    );
    assert!(!run
        .gives(&["AC"])
        .says("9 s, 300 MB")
        .stderr
        .contains("extra"));
    judge("py", "print(", &[])
        .gives(&["CE"])
        .says("SyntaxError");
    judge("py", "[][0]", &[])
        .gives(&["RE"])
        .says("1000번.py:1: IndexError");
    judge("py", "open('data/input.txt')", &[])
        .gives(&["RE"])
        .says("opens `data/input.txt`");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    let source = "# 더하기\nputs gets.split.sum(&:to_i) * '윷'.size";
    judge_with(
        &[("RUBYOPT", "-rabsent"), ("LC_ALL", "C")],
        "rb",
        utf16(source),
        &[],
    )
    .gives(&["AC"]);
    judge("rb", "puts(", &[]).gives(&["CE"]).says("1000번.rb:1");
    judge("rb", "\n1 / 0", &[])
        .gives(&["RE"])
        .says("ZeroDivisionError");
}

#[test]
#[ignore = "needs Mono"]
fn csharp_on_mono() {
    let source = "using System; using System.Linq; class 덧셈 { static void Main() {
        Console.WriteLine(new System.Numerics.BigInteger(Console.ReadLine().Split().Sum(int.Parse))); } }";
    let mono = [("CSC", "mcs")];
    judge_with(&mono, "cs", utf16(source), &[]).gives(&["AC"]);
    judge_with(&mono, "cs", source.replace("Sum", "Oops"), &[])
        .says("1000번.cs(2,")
        .refuses("the .NET SDK can tell");
}

#[test]
#[ignore = "needs the .NET SDK"]
fn csharp_on_dotnet() {
    let source = "Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse));";
    judge("cs", utf16(source), &[])
        .gives(&["AC"])
        .says("C# with dotnet");
    judge("cs", source.replace("Sum", "Oops"), &[])
        .gives(&["CE"])
        .says("1000번.cs(1,");
    judge("cs", "class NoMain {}", &[])
        .gives(&["CE"])
        .says("C# with dotnet");
}

#[test]
fn rust_of_another_edition_is_named() {
    let source = "fn main() { print!(\"{}\", [1, 2].into_iter().map(|term| *term).sum::<i32>()) }";
    judge("rs", source, &[])
        .gives(&["AC"])
        .says("built as Rust 2018");
}

#[test]
fn a_binary_of_the_users_cargo_project_has_its_crates() {
    let session = Session::with_one_case();
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let manifest = package("mine") + "[workspace]\n[dependencies]\nword.path = 'word'\n";
    session.write("Cargo.toml", &manifest);
    session.write("word/Cargo.toml", package("word"));
    session.write("word/src/lib.rs", "pub const WORD: &str = \"ok\";");
    let uses_it = "fn main() { print!(\"{}\", word::WORD) }";
    session.write("src/bin/a.rs", uses_it);
    session.write("src/bin/b.rs", "fn main() { oops }");
    session.write("loose.rs", "fn main() { print!(\"ok\") }");
    let check = |file| {
        let mut command = session.command(&[
            "check",
            "--json",
            "--tests",
            "cases/mine",
            "--solution",
            file,
        ]);
        Run::of(
            command
                .env("CARGO_TARGET_DIR", "built")
                .env("CARGO_NET_OFFLINE", "true"),
        )
    };
    check("src/bin/a.rs").gives(&["AC"]).says("Rust with cargo");
    session.write("older.rs", "fn main() {}");
    let older = std::fs::File::options()
        .write(true)
        .open(session.path("older.rs"));
    older.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    std::fs::rename(session.path("older.rs"), session.path("src/bin/a.rs")).unwrap();
    check("src/bin/a.rs").gives(&["WA"]);
    check("src/bin/b.rs").gives(&["CE"]).says("oops");
    check("loose.rs").gives(&["AC"]).says("Rust with rustc");
    session.write("Cargo.toml", manifest + "not-downloaded = '1'");
    check("src/bin/a.rs").refuses("not-downloaded");
}
