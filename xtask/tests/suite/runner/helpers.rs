//! Checkers, validators and interactors as their authors write them.

use std::fs;

use crate::harness::{actor, Run, Session};

fn with_case(input: &str, answer: &str) -> Session {
    let session = Session::new();
    session.case("only", input, answer);
    session
}

/// A helper in Rust, which has its `files` and the words `in_file` of each.
fn helper(session: &Session, body: &str) {
    let source = format!(
        "use std::{{fs, io, process::exit}};
        fn main() {{
            let files: Vec<String> = std::env::args().collect();
            let in_file = |index: usize| -> Vec<String> {{
                let text = fs::read_to_string(&files[index]).unwrap();
                text.split_whitespace().map(String::from).collect()
            }};
            let heard = || io::read_to_string(io::stdin()).unwrap();
            {body}
        }}"
    );
    session.write("helper.rs", source);
}

const CHECKER: [&str; 2] = ["--checker", "helper.rs"];
const VALIDATOR: [&str; 2] = ["--validator", "helper.rs"];
const INTERACTOR: [&str; 2] = ["--interactor", "helper.rs"];

#[test]
fn a_score_or_a_further_pass_is_no_verdict() {
    let session = with_case("5", "5");
    helper(
        &session,
        r#"let word = heard();
        fs::write(files[3].clone() + &files[4], "0").unwrap();
        exit(if word.trim() == "5" { 42 } else { println!("not five"); 43 })"#,
    );
    let flags = [&VALIDATOR[..], &["--validator-args", "other"]].concat();
    session.judge("say=4", &flags).says("message   not five");
    for more in [&[][..], &["--interactive"]] {
        let judge = |acts, file| {
            session.judge(
                acts,
                &[&VALIDATOR, more, &["--validator-args", file]].concat(),
            )
        };
        judge("say=5", "nextpass.in").refuses("several passes are not supported");
        judge("say=4", "nextpass.in").refuses("several passes are not supported");
        for file in ["score.txt", "score_multiplier.txt"] {
            judge("say=5", file).refuses("scores are not supported: 0");
            judge("say=4", file).gives(&["WA"]);
        }
        judge("say=4", "teammessage.txt")
            .gives(&["WA"])
            .says("message   0");
    }
}

#[test]
fn testlibs_other_results_are_never_accepted() {
    let session = with_case("", "ok");
    helper(
        &session,
        r#"let words = in_file(2);
        eprint!("{}", words[1..].join(" "));
        exit(words[0].parse().unwrap())"#,
    );
    let judge = |result| session.judge(&format!("'say={result}'"), &CHECKER);
    judge("0 tracing partially correct (0) none").gives(&["WA"]);
    judge("8 unexpected eof").gives(&["WA"]);
    judge("7 points 10").refuses("scores are not supported");
    judge("3 FAIL").refuses("exit code 3");
}

#[test]
fn a_sound_checker_may_accept_an_odd_output() {
    for is_right in [
        "words.len() == 1",
        "!words.is_empty()",
        "words.iter().all(|it| !it.starts_with('9'))",
    ] {
        let session = with_case("", "abc");
        let body = format!(
            r#"let words = in_file(2); println!("ok {{words:?}}"); exit(i32::from(!({is_right})))"#
        );
        helper(&session, &body);
        session.judge("say=xyz", &CHECKER).gives(&["AC"]);
    }
}

#[test]
fn a_checker_that_prints_its_verdict_is_not_believed() {
    let session = with_case("", "abc");
    helper(
        &session,
        r#"if in_file(2).len() != 1 { exit(2) }
        println!("{}", if in_file(2) == in_file(3) { "AC" } else { "WA" })"#,
    );
    session
        .judge("say=xyz", &CHECKER)
        .refuses("it prints its verdict");
}

#[test]
fn an_answer_file_need_not_be_an_output_but_a_references_is_one() {
    let session = with_case("5", "2");
    // The answer is a count, and the output that many numbers with the input's sum.
    helper(
        &session,
        "let numbers = |index| Vec::from_iter(in_file(index).iter().flat_map(|it| it.parse::<i64>()));
        let (sum, count) = (numbers(2).iter().sum::<i64>(), numbers(2).len() as i64);
        exit(i32::from([sum, count] != [numbers(1)[0], numbers(3)[0]]))",
    );
    session.judge("'say=1 4'", &CHECKER).gives(&["AC"]);
    for acts in ["'say=1 1'", "say=2"] {
        let run = session.judge(acts, &CHECKER);
        run.gives(&["WA"]).says("rejects the expected answer too");
    }
    fs::remove_file(session.path("cases/mine/only.out")).unwrap();
    session.write("two.rs", "fn main() { println!(\"2\") }");
    session
        .judge(
            "say=2",
            &[&CHECKER[..], &["--reference", "two.rs"]].concat(),
        )
        .refuses("one of them is at fault");
}

#[test]
fn what_an_interactor_wrote_is_compared_with_the_answer() {
    let session = with_case("", "0.5");
    helper(&session, "fs::write(&files[2], heard()).unwrap()");
    session.judge("say=0.5", &INTERACTOR).gives(&["AC"]);
    session.judge("exit=0", &INTERACTOR).gives(&["WA"]);
    session
        .judge("say=0.51", &INTERACTOR)
        .gives(&["WA"])
        .says("solution   | 0.51")
        .says("expected  0.5");
    let tolerant = [&INTERACTOR[..], &["--tolerance", "0.1"]].concat();
    session.judge("say=0.51", &tolerant).gives(&["AC"]);
    fs::remove_file(session.path("cases/mine/only.out")).unwrap();
    session
        .judge("say=0.5", &INTERACTOR)
        .refuses("nothing judges that");
}

#[test]
fn an_interactor_that_decides_keeps_the_answer_for_itself() {
    let session = with_case("", "7");
    helper(&session, "exit(i32::from(heard().trim() != in_file(3)[0]))");
    session.judge("say=7", &INTERACTOR).gives(&["AC"]);
    session.judge("say=8", &INTERACTOR).gives(&["WA"]);
}

#[test]
fn what_a_package_gives_and_is_not_followed_is_said() {
    let session = Session::elsewhere();
    for file in ["data/secret/a/1.in", "data/secret/a/1.ans"] {
        session.write(file, "5");
    }
    session.write("problem.yaml", "name: five\n#validator_flags: x\n");
    helper(&session, r#"exit(if heard() == "5\n" { 42 } else { 43 })"#);
    let check = |tests, flags: &[&str]| {
        let fixed = ["check", "--json", "--cmd", &actor("echo"), "--tests", tests];
        session.run(&[&fixed, flags].concat())
    };
    check("data", &VALIDATOR).gives(&["AC"]).omits("left out");
    let group = "data/secret/test_group.yaml";
    session.write(group, "\u{FEFF}output_validator_args:\r\n  - strict\r\n");
    for tests in ["data", "data/secret/a"] {
        check(tests, &VALIDATOR).refuses("pass them with --validator-args");
        check(tests, &[&VALIDATOR[..], &["--validator-args", ""]].concat())
            .gives(&["AC"])
            .says("test_group.yaml");
    }
    session.write(group, "args: [fast]\n");
    check("data", &[]).refuses("arguments or files");
    session.write(group, "args: []\n");
    session.write("include/cpp/driver.cpp", "");
    check("data", &[])
        .gives(&["AC"])
        .says("builds with each solution");
    session.write("data/secret/a/1.files/words", "");
    check("data", &[]).refuses("arguments or files");
}

#[test]
fn a_package_is_judged_by_its_own_limits_and_way_of_comparing_or_not_at_all() {
    let session = Session::elsewhere();
    session.write("data/secret/1.in", "Yes  5");
    session.write("data/secret/1.ans", "YES\n5");
    let limits = "limits:\r\n  time_limit: 90.5 # s\r\n  memory: 300\r\n";
    session.write("problem.yaml", limits);
    let check = |flags: &[&str]| {
        let fixed = [
            "check",
            "--json",
            "--cmd",
            &actor("echo"),
            "--tests",
            "data",
        ];
        session.run(&[&fixed, flags].concat())
    };
    check(&[]).gives(&["AC"]).says("limits 90.5 s, 300 MB");
    check(&["--words", "--time-limit", "80"])
        .gives(&["WA"])
        .says("limits 80 s");
    session.write("problem.yaml", limits.replace("300", "much"));
    check(&[]).refuses("a limit in");
    session.write("problem.yaml", "validator_flags: float_tolerance 1e-6");
    check(&[]).refuses("problem.yaml says which answers are right");
    check(&["--ignore-case"]).gives(&["AC"]);
    session.write("problem.yaml", "validation: custom interactive");
    check(&["--words"]).refuses("is interactive");
    session.write("problem.yaml", "");
    session.write("output_validator/any.py", "");
    check(&[]).refuses("output_validator says which answers are right");
}

#[test]
#[ignore = "needs Python"]
fn a_script_is_judged_by_its_exit_code_unless_it_crashed() {
    let session = with_case("5", "5");
    let judge = |flag, body: &str| {
        let start = "import sys, threading, traceback\ndef fail(): 1 / 0\n";
        session.write("chk.py", format!("{start}{body}"));
        session.judge("say=5", &[flag, "chk.py"])
    };
    for body in [
        "sys.exit('chk.py: wrong answer')",
        "sys.exit('read Traceback (most recent call last):\\n    at line 1')",
        "try: fail()\nexcept Exception: traceback.print_exc(); sys.exit('wrong')",
    ] {
        judge("--checker", body).gives(&["WA"]);
    }
    for (body, reason) in [
        ("fail()", "chk.py\", line 2"),
        ("assert False, 'two\\nlines'", "AssertionError"),
        ("threading.Thread(target=fail).start()", "ZeroDivisionError"),
        (
            "import argparse; argparse.ArgumentParser().parse_args()",
            "usage",
        ),
    ] {
        judge("--checker", body).refuses(reason);
    }
    let warns = "got = input()\nif len(got) is 0: pass\nsys.exit(42 if got == '5' else 43)";
    judge("--validator", warns).gives(&["AC"]);
}

#[test]
#[ignore = "needs a JDK, Node, Go and Ruby"]
fn a_checkers_crash_is_no_rejection_in_any_language() {
    let session = with_case("5", "5");
    for (file, source) in [
        (
            "a.java",
            "class A { public static void main(String[] a) { a[9] = null; } }",
        ),
        ("a.js", "throw 'wrong'"),
        ("a.go", "package main; func main() { panic(1) }"),
        ("a.rb", "raise 'wrong'"),
    ] {
        session.write(file, source);
        let run = session.judge("say=5", &["--checker", file]);
        run.refuses("failed on the input");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_crashed_first_is_shown_whatever_the_interactor_does_then() {
    let session = with_case("7", "");
    session.write("guess.py", "while True: input(); print('<', flush=True)");
    session.write("a.py", "print('? 5', flush=True)\ninput()\n[][1]");
    let flags = ["--json", "--solution", "a.py", "--interactor", "guess.py"];
    Run::of(&mut session.check_command(&flags))
        .gives(&["RE"])
        .says("a.py:3: IndexError")
        .says("solution   | ? 5")
        .omits("EOFError");
}

#[test]
#[ignore = "needs Python and Ruby"]
fn a_helpers_script_is_built_as_a_solutions_is() {
    for (file, source) in [
        (
            "ref.py",
            "import bisect; bisect.insort; open('ref.py', 'w'); print('ok')",
        ),
        (
            "ref.py",
            "import word; open('word.py', 'w'); print(word.WORD)",
        ),
        ("ref.rb", "File.write('ref.rb', ''); puts 'ok'"),
    ] {
        let session = Session::with_one_case();
        session.write("cases/mine/second.in", "ok");
        session.write("bisect.py", "print('shadowed')");
        session.write("word.py", "WORD = 'ok'");
        // It empties a file of its own, as a save in mid-run may.
        let folder = session.path("").display().to_string();
        let source = source.replace("open('", &format!("open('{folder}"));
        session.write(file, source.replace("write('", &format!("write('{folder}")));
        session
            .judge("echo", &["--reference", file])
            .gives(&["AC", "AC"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_helper_that_is_a_folder_has_all_its_files() {
    let session = Session::with_one_case();
    let source = "import pathlib\nprint(pathlib.Path(__file__).with_name('word').read_text())";
    session.write("slow/answer.py", source);
    session.write("slow/word", "ok");
    session
        .judge("echo", &["--reference", "slow"])
        .gives(&["AC"]);
}
