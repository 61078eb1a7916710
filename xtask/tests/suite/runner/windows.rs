//! What a learner on Korean Windows has. Most of it holds on every system.

use encoding_rs::EUC_KR;

use super::languages::judge;
use crate::harness::{Run, Session, NO_HURRY};

const GREETING: &str = "안녕 똠방각하";

/// With CRLF, in each encoding that Visual Studio or Notepad offers.
fn as_saved(text: &str) -> [Vec<u8>; 3] {
    let text = text.replace('\n', "\r\n");
    let (cp949, ..) = EUC_KR.encode(&text);
    let marked = format!("\u{FEFF}{text}");
    [cp949.to_vec(), marked.into(), text.into()]
}

/// The temporary folder has a plain name, which any code page can spell.
fn check(session: &Session, folder: &str, file: &str) -> Run {
    let mut command = session.command(&["check", file, "--json"]);
    command.current_dir(session.path(folder)).args(NO_HURRY);
    Run::of(command.env("TMP", std::env::temp_dir()))
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn a_source_from_visual_studio_is_judged_in_a_korean_folder() {
    let source = format!(
        "#include <stdio.h>\n#include \"word.h\"\n// 이름을 읽는다\n\
         int main(void) {{ char name[9]; gets_line(name); printf(\"{GREETING}, %s\", name); }}\n"
    );
    let header = "#define gets_line(it) \\\n    fgets(it, sizeof it, stdin)\n";
    for file in ["ok.c", "인사 하기.cpp"] {
        for source in as_saved(&source) {
            let session = Session::elsewhere();
            session.write(&format!("백준 풀이/{file}"), source);
            session.write("백준 풀이/word.h", &as_saved(header)[1]);
            for (case, answer) in (1..).zip(as_saved(&format!("{GREETING}, Kim\n"))) {
                session.write(&format!("백준 풀이/{case}.in"), "Kim\r\n");
                session.write(&format!("백준 풀이/{case}.out"), answer);
            }
            check(&session, "백준 풀이", file).gives(&["AC"; 3]);
        }
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn an_error_there_names_the_file_and_quotes_its_line() {
    for source in as_saved("int main(void) {\n    return 1 +; // 더하기\n}\n") {
        let session = Session::elsewhere();
        session.pair("백준 풀이/1", ["1", "1"]);
        session.write("백준 풀이/덧셈.c", source);
        check(&session, "", "백준 풀이/덧셈.c")
            .gives(&["CE"])
            .says("덧셈.c:2:")
            .says("// 더하기")
            .omits("Main.c");
    }
}

#[test]
fn only_the_same_korean_is_right_in_another_encoding() {
    let session = Session::new();
    let [answer, ..] = as_saved(GREETING);
    session.case("other", "안녕", &answer);
    session.case("same", GREETING, &answer);
    session.judge("echo", &[]).gives(&["WA", "AC"]);
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn the_author_of_scanf_s_is_told_what_to_write() {
    let source = "#include <stdio.h>\n\
        int main(void) { int a, b; scanf_s(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    for extension in ["c", "cpp"] {
        let run = judge(extension, source, &[]);
        run.says("Write scanf, without")
            .says("#define _CRT_SECURE_NO_WARNINGS");
        run.gives(&["CE"]);
        let hidden =
            "/* gets_s(a) */ puts(\"\" /* \" */); \n#ifndef ONLINE_JUDGE\nscanf_s(\"\");\n#endif\n";
        let hidden = source
            .replace("scanf_s(", "scanf(")
            .replace("a + b);", &format!("a + b); {hidden}"));
        judge(extension, hidden, &[]).gives(&["AC"]);
        let portable = source.replace("int main", "#define scanf_s scanf\nint main");
        judge(extension, &portable, &[])
            .gives(&["AC"])
            .omits("Visual Studio");
        judge(extension, portable.replace("printf(", "printf_s("), &[])
            .gives(&["CE"])
            .says("Write printf, without");
        judge(extension, "int main(void) { // scanf_s(\n", &[])
            .gives(&["CE"])
            .omits("Visual Studio");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_crash_and_a_warning_have_their_line_in_any_c_runtime() {
    let source = "#include <cassert>\nint f() {}\nint main() { assert(1 > 2); }";
    let session = Session::elsewhere();
    session.pair("1", ["1", "1"]);
    session.write("가정.cpp", source);
    let run = check(&session, "", "가정.cpp");
    run.gives(&["RE"]).says("1 > 2").omits("Main.cpp");
    run.says("가정.cpp:2:").says(": 가정.cpp:3: ");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_long_that_is_shorter_than_baekjoons_is_pointed_out() {
    for (kind, is_short) in [("long", cfg!(windows)), ("long long", false)] {
        let run = judge(
            "c",
            format!("int main(void) {{ {kind} a = 0; return a; }}"),
            &[],
        );
        assert_eq!(run.stderr.contains("has 32 bits"), is_short);
    }
}

#[test]
#[cfg(windows)]
fn the_stack_is_asked_for_in_the_words_of_the_users_linker() {
    let session = Session::with_one_case();
    for (variable, file, target, flag) in [
        ("RUSTC", "a.rs", "msvc", " -Clink-arg=/STACK:268435456"),
        ("RUSTC", "a.rs", "gnu", " -Clink-arg=-Wl,--stack,268435456"),
        ("CC", "a.c", "windows-msvc", " -Wl,/STACK:268435456"),
        ("CC", "a.c", "w64-mingw32", " -Wl,--stack,268435456"),
    ] {
        session.write(file, "");
        session.write("target", target);
        let mut command = session.check_command(&["--solution", file]);
        let compiler = crate::harness::fixture::helper("compiler");
        command.env(variable, compiler).env("CARGO", "absent");
        Run::of(command.env("SESSION", session.path("")));
        assert!(session.read("arguments").ends_with(flag));
    }
}

/// Windows tells who sleeps most plainly while a processor is idle.
#[test]
#[cfg(windows)]
fn sides_that_wait_for_each_other_are_too_slow_on_a_busy_machine() {
    use std::thread;

    let talk = || super::interactive::talk("expect=a", "drain", &["--time-limit", "0.5"]);
    let dialogue = thread::spawn(talk);
    thread::scope(|scope| {
        for _ in 0..=thread::available_parallelism().unwrap().get() {
            scope.spawn(|| while !dialogue.is_finished() {});
        }
    });
    let run = dialogue.join().unwrap();
    run.gives(&["TLE"]).says("may not have flushed");
}
