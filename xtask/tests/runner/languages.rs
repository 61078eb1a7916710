//! `--solution` in each language.

use crate::session::{Run, Session, NO_HURRY};

/// Judges one source file on the case `1 2`, whose answer is 3. Nothing may be left behind.
fn judge(extension: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let session = Session::new();
    session.case("sample", "1 2\n", "3\n");
    let name = format!("-백준 1000번.{extension}");
    session.write(&name, source);
    let solution = format!("--solution={name}");
    let run = Run::of(session.check_command(&["--json", &solution]).args(flags));
    assert_eq!(session.list(""), [&name, "cases", "tmp"]);
    assert_eq!(session.list("tmp"), [""; 0]);
    run
}

#[test]
fn rust() {
    let source = r#"fn main() {
        std::fs::write("litter", "").unwrap();
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", text.split_whitespace().flat_map(str::parse::<i32>).sum::<i32>());
    }"#;
    judge("rs", source, &[])
        .gives(&["AC"])
        .says("limits 2 s, 256 MB");
    judge("rs", "fn main() { oops }", &[])
        .gives(&["CE"])
        .says("oops");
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
    judge("c", source, &[]).gives(&["AC"]);
    let crash = "int *volatile nowhere; int main(void) { return *nowhere; }";
    let run = judge("c", crash, &NO_HURRY);
    run.gives(&["RE"]).says(if cfg!(unix) {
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
    judge("cpp", source, &NO_HURRY).gives(&["AC"]);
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
    let run = judge("java", JAVA.replace("Main", "Solution"), &[]);
    run.gives(&["CE"])
        .says("1000번.java:3")
        .says("class named Main");
    judge("java", "class Other {}", &[])
        .gives(&["CE"])
        .says("class named Main");
    let greedy = JAVA.replace("deep(300000)", "new long[1 << 28].length");
    judge("java", greedy, &[]).gives(&["MLE"]);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let source = "# 더하기\nprint(sum(map(int, input().split())))";
    let run = judge("py", source, &[]);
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
    judge("py", "[][0]", &[]).gives(&["RE"]).says("IndexError");
}
