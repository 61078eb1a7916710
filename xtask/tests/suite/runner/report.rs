//! What `check` prints.

use std::process::Stdio;

use crate::harness::{actor, Run, Session};

fn report(session: &Session, acts: &str) -> Run {
    Run::of(&mut session.check_command(&["--cmd", &actor(acts)]))
}

#[test]
fn a_pass_is_one_line_and_the_total() {
    let run = report(&Session::with_one_case(), "echo");
    run.exits(0)
        .says("AC  mine    1/1  peak ")
        .says(" ms (only)  limits 2 s, 256 MB");
    assert_eq!(
        run.stdout.lines().skip(1).collect::<Vec<_>>(),
        ["1 passed, 0 failed"]
    );
}

#[test]
fn a_case_that_is_asked_for_shows_its_note_input_and_both_answers() {
    let session = Session::new();
    session.case("carry", "19 23\n", "42\n");
    session.write("cases/mine/carry.note", "Catches a lost carry.\n");
    let expected = "\
WA  mine/carry: line 1 differs
    note      Catches a lost carry.
    input     19 23
    expected  42
    actual    32
";
    let flags = ["--cmd", &actor("say=32"), "--case", "carry"];
    let run = Run::of(&mut session.check_command(&flags));
    assert!(run
        .exits(1)
        .says(expected)
        .stdout
        .ends_with("\n0 passed, 1 failed\n"));
}

#[test]
fn one_wrong_line_is_found_in_a_long_output() {
    let session = Session::new();
    let lines: String = (1..=100_000).map(|line| format!("{line}\n")).collect();
    session.case("long", lines.replace("\n77777\n", "\noops\n"), &lines);
    let run = report(&session, "echo");
    run.says("line 77777 differs").says("77776 | 77776");
    run.says("77777 > 77777").says("77777 > oops");
    assert!(run.stdout.len() < 2000, "{run:#?}");
}

#[test]
fn one_wrong_word_is_found_in_a_long_line() {
    let session = Session::new();
    let filler = "7 ".repeat(100_000);
    session.case(
        "wide",
        format!("{filler}oops {filler}"),
        format!("{filler}fine {filler}"),
    );
    let run = report(&session, "echo");
    run.says("column 200001").says("7 fine 7").says("7 oops 7");
    assert!(run.stdout.len() < 2000, "{run:#?}");
}

#[test]
fn a_difference_in_whitespace_alone_is_named_and_drawn() {
    let session = Session::new();
    session.case("spaces", "1  2", "1 2");
    report(&session, "echo")
        .exits(1)
        .says("only in whitespace")
        .says("1··2");
}

#[test]
fn bad_bytes_and_escape_codes_never_reach_the_terminal() {
    let session = Session::with_one_case();
    session.write("cases/mine/only.note", "\x1b[31m");
    // Without colour, codes would be stripped whether or not they had been spelled out.
    let mut command = session.check_command(&["--cmd", &actor("garble"), "--case", "only"]);
    let run = Run::of(command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
    run.exits(1)
        .says(r"\x1b[2J\xff")
        .says(r"\x1b]0;title\x07\xfe")
        .says(r"\x1b[31m");
    assert!(!run.stdout.contains("\x1b[2J") && !run.stdout.contains("\x1b]"));
}

#[test]
fn many_failures_show_a_sample_and_the_smallest_but_no_note() {
    let session = Session::new();
    for (name, input) in [("1", "long"), ("2", "long"), ("3", "a"), ("sample", "long")] {
        session.case(name, input, "other");
        session.write(&format!("cases/mine/{name}.note"), "a guess");
    }
    let run = report(&session, "echo");
    let shown = run.stdout.lines().filter(|line| line.contains("differs"));
    let titles = Vec::from_iter(shown.flat_map(|line| line.split(':').next()));
    assert_eq!(titles, ["WA  mine/sample", "WA  mine/3"]);
    run.says("2 more failing cases: 1, 2").omits("a guess");
}

#[test]
fn a_long_input_is_not_clipped_where_it_fails() {
    for (length, bad) in [(21, 11), (500, 321)] {
        let session = Session::new();
        let lines: String = (1..=length).map(|line| format!("{line}\n")).collect();
        session.case(
            "a",
            lines.replace(&format!("\n{bad}\n"), "\nhere\n"),
            &lines,
        );
        let run = report(&session, "echo");
        let (input, _) = run.stdout.split_once("expected").unwrap();
        assert!(input.contains("here"), "{run:#?}");
    }
}

#[test]
fn the_failing_test_is_shown_where_all_take_as_many_lines() {
    // The actor prints 0 for each test, which is wrong for the 31st.
    let failing_test = |test: &dyn Fn(usize) -> String, lines_each: usize| {
        let session = Session::new();
        let answer = |number| format!("{}\n", u8::from(number == 31)).repeat(lines_each);
        let [input, answers] = [test, &answer].map(|text| String::from_iter((1..=40).map(text)));
        session.case("a", format!("40\n{input}"), answers);
        let printed = report(&session, &"say=0 ".repeat(40 * lines_each)).stdout;
        let (_, rest) = printed.split_once("    test ")?;
        let shown = rest.split_once("expected")?.0.split_whitespace();
        Some(Vec::from_iter(shown).join(" "))
    };
    for lines_each in [1, 3] {
        let shown = failing_test(&|number| format!("2\n{number} 7\n"), lines_each);
        assert_eq!(
            shown.unwrap(),
            "31 2 31 7 (if the input is 40 tests of 2 lines)"
        );
    }
    // These fill 40 times three lines too.
    let uneven = |number: usize| ["1\n5 5\n", "3\n5 5\n5 5\n5 5\n"][number % 2].to_owned();
    assert_eq!(failing_test(&uneven, 1), None);
}

#[test]
fn json_has_exactly_the_promised_fields() {
    let json = Session::with_one_case().judge("echo", &[]).json();
    assert_eq!(json.as_object().unwrap().len(), 2);
    assert_eq!(json["diagnoses"], serde_json::json!([]));
    let fields: Vec<&String> = json["cases"][0].as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "cpu_ms",
            "memory_kib",
            "name",
            "problem",
            "verdict",
            "wall_ms"
        ]
    );
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_standard_error() {
    let session = Session::with_one_case();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = session.check_command(&["--cmd", &actor("say=no")]);
    let run = Run::of(command.stdout(Stdio::from(writer)));
    assert!(!run.exits(1).stderr.contains("error"), "{run:#?}");
}
