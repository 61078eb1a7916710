//! A verdict does not depend on the files around a solution, on variables, or on a later edit.

use super::languages::{judge, judge_with};
use crate::harness::{Run, Session};

fn check(session: &Session, file: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = session.check_command(&["--json", "--solution", file]);
    Run::of(command.envs(variables.iter().copied()))
}

#[test]
#[ignore = "needs CPython and PyPy"]
fn a_neighbour_can_be_imported_but_hides_no_standard_module() {
    let session = Session::with_one_case();
    session.write("heapq.py", "raise SystemExit(1)");
    session.write(
        "queue.py",
        "import heapq, queue\nqueue.Queue().put(heapq.heappop([1]))\nprint('ok')",
    );
    session.write(
        "word.py",
        "import heapq\nfrom letters.first import O\nWORD = O + 'k'",
    );
    session.write("letters/first.py", "O = 'o'");
    session.write("a.py", "from word import WORD\nprint(WORD)");
    let here = session.path("");
    for python in ["pypy3", "python3"] {
        let variables = [("PYTHON", python), ("PYTHONPATH", here.to_str().unwrap())];
        let run = check(&session, "queue.py", &variables);
        assert!(!run.gives(&["AC"]).stderr.contains("one file"));
        check(&session, "a.py", &variables[..1])
            .gives(&["AC"])
            .says("uses word.py, letters, but an online judge takes only one file");
    }
    assert_eq!(session.list("letters"), ["first.py"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_local_header_is_named() {
    let session = Session::with_one_case();
    session.write("lib/낱 말.h", "#define WORD \"ok\"");
    session.write(
        "src/a.c",
        "#include \"stdio.h\"\n#include \"../lib/낱 말.h\"\nint main(void) { puts(WORD); }",
    );
    check(&session, "src/a.c", &[])
        .gives(&["AC"])
        .says("uses 낱 말.h, but an online judge takes only one file");
}

#[test]
#[ignore = "needs Python, Ruby and Node"]
fn the_text_at_the_start_is_judged() {
    for (file, spoiled, source) in [
        ("a.py", "a.py", "open(PATH, 'w').close(); print('ok')"),
        (
            "a.py",
            "word.py",
            "import word; open(PATH, 'w').close(); print(word.WORD)",
        ),
        (
            "a.py",
            "letters/first.py",
            "import letters.first as it; open(PATH, 'w').close(); print(it.WORD)",
        ),
        (
            "a.py",
            "word.py",
            "import letters.first as it; open(PATH, 'w').close(); print(it.WORD)",
        ),
        ("a.rb", "a.rb", "File.write(PATH, ''); puts 'ok'"),
        (
            "a.js",
            "a.js",
            "require('fs').writeFileSync(PATH, ''); console.log('ok')",
        ),
    ] {
        let session = Session::with_one_case();
        session.case("second", "", "ok");
        session.write("word.py", "WORD = 'ok'");
        session.write("letters/first.py", "from word import WORD");
        session.write("letters/unused.py", "not Python at all");
        session.write(
            file,
            source.replace("PATH", &format!("{:?}", session.path(spoiled))),
        );
        let flags = ["--json", "--jobs", "1", "--solution", file];
        Run::of(&mut session.check_command(&flags)).gives(&["AC", "AC"]);
        assert_eq!(session.read(spoiled), "");
    }
}

#[test]
#[ignore = "needs CPython 3.10 or later, and a PyPy of Python 3.9"]
fn what_pypy_lacks_runs_under_cpython() {
    Run::of(Session::new().program("pypy3").arg("-V")).says("Python 3.9");
    for (source, needs_cpython) in [
        ("match 3:\n case n: print(n)", true),
        ("from itertools import pairwise\nprint(3)", true),
        ("print((7).bit_count())", true),
        ("def f(n: int | None): print(n)\nf(3)", true),
        ("try: import absent\nexcept ImportError: print(3)", false),
    ] {
        let run = judge("py", source, &[]);
        let falls_back = run
            .gives(&["AC"])
            .stderr
            .contains("with python3, because pypy3");
        assert_eq!(falls_back, needs_cpython, "{source}");
    }
    judge("py", "match 3:\n case n: print(n", &[])
        .gives(&["CE"])
        .says("line 2");
    judge("py", "import absent", &[])
        .gives(&["RE"])
        .says("with pypy3");
}

#[test]
#[cfg(unix)]
#[ignore = "needs CPython and PyPy"]
fn a_virtual_environment_comes_first_and_a_package_decides() {
    let session = Session::with_one_case();
    let venv = session.path("venv");
    let create = ["-m", "venv", "--without-pip", "venv"];
    Run::of(session.program("python3").args(create)).exits(0);
    let version = &session.list("venv/lib")[0];
    session.write(
        &format!("venv/lib/{version}/site-packages/word.py"),
        "WORD = 'ok'",
    );
    session.write("a.py", "import word\nprint(word.WORD)");
    check(&session, "a.py", &[("VIRTUAL_ENV", venv.to_str().unwrap())])
        .gives(&["AC"])
        .says("with python (from the virtual environment);");
    let path = format!("{}/bin:{}", venv.display(), std::env::var("PATH").unwrap());
    check(&session, "a.py", &[("PATH", &path)])
        .gives(&["AC"])
        .says("because pypy3 lacks word");
}

#[test]
#[ignore = "needs Node"]
fn standard_input_has_the_names_that_it_has_on_baekjoon() {
    let sum = "text => console.log(+text[0] + +text[2])";
    for read in [
        "(SUM)(fs.readFileSync('./dev/stdin', 'utf8'))",
        "(SUM)(fs.readFileSync('dev/stdin').toString())",
        "fs.readFile('/dev/stdin', 'utf8', (_, text) => (SUM)(text))",
        "fs.createReadStream('dev/stdin', 'utf8').on('data', SUM)",
    ] {
        let source = format!("const fs = require('fs'); {}", read.replace("SUM", sum));
        judge("js", source, &[]).gives(&["AC"]);
    }
}

#[test]
#[ignore = "needs Node, Python, Go and a JDK"]
fn settings_of_a_runtime_are_not_inherited() {
    let variables = [
        ("FORCE_COLOR", "1"),
        ("NODE_OPTIONS", "--require absent"),
        ("PYTHONOPTIMIZE", "1"),
        ("PYTHONIOENCODING", "utf-16"),
        ("GOOS", "plan9"),
        ("_JAVA_OPTIONS", "-Duser.language=de"),
    ];
    for (file, source) in [
        ("a.js", "require('fs'); console.log(1.5)"),
        ("a.py", "assert not print(1.5)"),
        ("a.go", "package main\nimport \"fmt\"\nfunc main() { var n any = 1.5; fmt.Println(n) }"),
        ("a.java", "class Main { public static void main(String[] a) { System.out.printf(\"%.1f\", 1.5); } }"),
    ] {
        let session = Session::new();
        session.case("only", "", "1.5");
        session.write("package.json", r#"{"type": "module"}"#);
        session.write("go.mod", "module mine\ngo 1.12\n");
        session.write(file, source);
        check(&session, file, &variables).gives(&["AC"]);
    }
}

#[test]
fn rusts_stack_is_not_inherited() {
    let source = "fn main() { print!(\"{}\", std::env::var(\"RUST_MIN_STACK\").map_or(3, |_| 0)) }";
    judge_with(&[("RUST_MIN_STACK", "100000000")], "rs", source, &[]).gives(&["AC"]);
}
