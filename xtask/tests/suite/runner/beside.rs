//! Which cases run when only a file is given. The problem is to add two numbers.

use std::fs;

use serde_json::{json, Value};

use crate::harness::fixture::helper;
use crate::harness::{Run, Session};

pub(crate) const RIGHT: &str = include_str!("../harness/fixtures/sum.rs");
/// It multiplies, which is right only for `2 2`.
pub(crate) const WRONG: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|it| it.parse::<u64>().unwrap()).product::<u64>());
}"#;

/// An input and its answer.
type Texts = [&'static str; 2];
pub(crate) const EASY: Texts = ["2 2", "4"];
pub(crate) const TELLING: Texts = ["1 2", "3"];
/// Neither solution passes it.
const FOREIGN: Texts = ["5 5", "0"];

impl Session {
    pub(crate) fn pair(&self, stem: &str, [input, answer]: Texts) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.out"), answer);
    }

    /// Outside any workspace, with the samples `1` and `2`.
    pub(crate) fn with_samples() -> Self {
        let session = Self::elsewhere();
        session.pair("1", EASY);
        session.pair("2", TELLING);
        session
    }

    pub(crate) fn check_file(&self, file: &str, source: &str) -> Run {
        self.write(file, source);
        self.run(&["check", file, "--json"])
    }

    fn cph(&self, file: &str, tests: &[Texts]) {
        let test = |[input, output]: &Texts| json!({"input": input, "output": output});
        let tests = Vec::from_iter(tests.iter().map(test));
        let entry = json!({"name": "Local", "timeLimit": 30_000, "tests": tests});
        self.write(&format!(".cph/.{file}_0a1b.prob"), entry.to_string());
    }
}

impl Run {
    fn titles(&self) -> Vec<String> {
        let pairs = self.column("problem").into_iter().zip(self.column("name"));
        let text = |value: Value| value.as_str().unwrap().to_owned();
        let title = |(place, name)| format!("{}/{}", text(place), text(name));
        pairs.map(title).collect()
    }

    fn left_out(&self) -> Vec<String> {
        let json = self.json();
        let files = json["left_out"].as_array().into_iter().flatten();
        let path = |file: &Value| file["path"].as_str().unwrap().replace('\\', "/");
        let mut paths = Vec::from_iter(files.map(path));
        paths.sort();
        paths
    }
}

#[test]
fn every_place_is_read_within_the_problems_limits() {
    let session = Session::with_samples();
    let problem = json!({"name": "A", "timeLimit": 90_000, "memoryLimit": 200});
    session.write("problem.json", problem.to_string());
    for place in ["samples", "test", "Tests", "Tests/deep", "wrong"] {
        session.pair(&format!("{place}/mine"), EASY);
    }
    session.cph("wrong.rs", &[EASY]);
    let run = session.check_file("wrong.rs", WRONG);
    run.gives(&["AC", "WA", "AC", "AC", "AC", "AC", "AC", "AC"])
        .says("WA  ./2")
        .says("limits 90 s, 200 MB");
    let titles = "./1 ./2 Tests/deep/mine Tests/mine samples/mine test/mine wrong/mine .cph/1";
    assert_eq!(run.titles().join(" "), titles);
    let run = session.run(&["check", "wrong.rs", "--json", "--case", "test/mine"]);
    assert_eq!(run.titles(), ["test/mine"]);
}

#[test]
fn a_file_with_no_cases_is_refused() {
    let session = Session::elsewhere();
    session
        .check_file("work/a.rs", RIGHT)
        .refuses("no cases for");
    session.run(&["check", "work/b.rs"]).refuses("cannot read");
    session.write("work/nohup.out", "");
    session.write("work/kept/.a.rs_0a1b.prob", "");
    session.pair("work/my-cases/deep/1", EASY);
    session.pair("work/found/stress-1", EASY);
    let run = session.run(&["check", "work/a.rs"]);
    run.says("found");
    run.says("nohup.out").says("0a1b.prob").refuses("my-cases");
}

#[test]
fn a_case_with_the_files_name_hides_no_other() {
    let session = Session::with_samples();
    session.check_file("1.rs", WRONG).gives(&["AC", "WA"]);
    let session = Session::with_samples();
    // What a run by hand leaves behind passes, whatever it is.
    session.pair("add", ["3 3", "9"]);
    let run = session.check_file("add.rs", WRONG);
    run.gives(&["AC", "WA", "AC"]);
}

#[test]
fn a_saved_counterexample_is_run_even_beside_a_script_called_stress() {
    let session = Session::elsewhere();
    session.pair("a1", EASY);
    session.write("a.rs", WRONG);
    session.write("stress.py", "");
    let (generator, reference) = (helper("constant"), helper("adder"));
    let helpers = ["--generator", &generator, "--reference", &reference];
    let flags = ["stress", "a.rs", "--seconds", "0.1", "--save", "."];
    session.run(&[&flags[..], &helpers].concat()).exits(1);
    session.check_file("a.rs", WRONG).gives(&["AC", "WA"]);
}

#[test]
fn a_programs_own_output_is_no_answer() {
    for (input, output) in [("input.txt", "output.txt"), ("in.txt", "OUT.TXT")] {
        let session = Session::elsewhere();
        session.write(input, "3 3");
        session.write(output, "9");
        let run = session.check_file("wrong.rs", WRONG);
        run.exits(2)
            .says("output    9")
            .says("no case has an answer");
        assert_eq!(run.left_out(), [output]);
        assert_eq!(run.json()["no_answer"], json!([format!("./{input}")]));
        session.write("answer.txt", "6");
        session.check_file("wrong.rs", WRONG).gives(&["WA"]);
    }
}

#[test]
fn nor_is_the_file_that_the_problem_names() {
    let session = Session::elsewhere();
    let problem = json!({"name": "A", "output": {"type": "file", "fileName": "sum.out"}});
    session.write("problem.json", problem.to_string());
    session.pair("sum", ["3 3", "9"]);
    let source = r#"fn main() { std::fs::write("sum.out", "9").unwrap() }"#;
    let run = session.check_file("sum.rs", source);
    assert_eq!(run.exits(2).left_out(), ["sum.out"]);
    // A folder for each case may use such names.
    session.pair("tests/1/sum", ["3 3", "6"]);
    session.check_file("sum.rs", source).gives(&["WA"]);
}

#[test]
fn more_words_make_a_case_and_a_file_with_none_is_named() {
    let session = Session::elsewhere();
    session.pair("1", EASY);
    session.write("wrong.rs", WRONG);
    let decomposed = "\u{110B}\u{1175}\u{11B8}\u{1105}\u{1167}\u{11A8}4.txt";
    for (input, answer) in [
        ("stdin2.txt", "stdout2.txt"),
        ("입력3.txt", "출력3.txt"),
        ("예제입력1.txt", "예제출력1.txt"),
        (decomposed, "출력4.txt"),
        ("input5.txt", "expected_output5.txt"),
    ] {
        session.write(input, "1 2");
        session.write(answer, "3");
    }
    session.write("question.txt", "1 2");
    for flags in [&[][..], &["--tests", "."]] {
        let run = session.run(&[&["check", "wrong.rs", "--json"], flags].concat());
        run.gives(&["AC", "WA", "WA", "WA", "WA", "WA"]);
        assert_eq!(run.left_out(), ["question.txt"]);
    }
}

#[test]
fn an_input_with_no_answer_is_shown_and_only_a_crash_fails_it() {
    let session = Session::with_samples();
    session.write("input.txt", "40 2");
    session.write("in.txt", "50 3");
    session.write("empty.in", "");
    session.write("nohup.out", "log");
    session.cph("right.rs", &[["60 4", ""]]);
    let run = session.check_file("right.rs", RIGHT);
    run.gives(&["AC", "AC"]);
    for output in ["42", "53", "64"] {
        run.says(&format!("output    {output}"));
    }
    assert_eq!(run.left_out(), ["empty.in", "nohup.out"]);
    let last = "left out (an answer with no input): nohup.out\n\
                left out (empty, and with no answer): empty.in\n\
                no answer to compare with: ./in.txt, ./input.txt, .cph/1\n\
                2 passed, 0 failed\n";
    assert!(run.stderr.ends_with(last), "{run:#?}");

    session.write("in.txt", "no numbers");
    let run = session.check_file("right.rs", RIGHT);
    run.gives(&["AC", "AC", "RE"]);
}

#[test]
#[cfg(unix)]
fn what_wsl_leaves_beside_a_download_is_no_case() {
    let session = Session::with_samples();
    for name in [
        "1.in:Zone.Identifier",
        "1.out:Zone.Identifier",
        "2.in\u{F03A}Zone.Identifier",
    ] {
        session.write(name, "[ZoneTransfer]");
    }
    let run = session.check_file("right.rs", RIGHT);
    run.gives(&["AC", "AC"]).omits("Zone");
}

#[test]
fn another_problems_cases_are_left_out_and_named() {
    for (file, own, other, source) in [
        ("a.rs", "tests/a1", "tests/b1", None),
        ("a.rs", "tests/A/1", "tests/B/1", None),
        ("A.rs", "a_0", "b_0", None),
        ("a_slow.rs", "a1", "B1", Some("a.cpp")),
        ("1000.rs", "1000-1", "1001-2", Some("1001.py")),
        ("A1.rs", "A1_1", "A2_1", Some("A2.cpp")),
    ] {
        let session = Session::elsewhere();
        session.pair(own, TELLING);
        session.pair(other, FOREIGN);
        session.pair("sample", EASY);
        if let Some(source) = source {
            session.write(source, "");
        }
        let run = session.check_file(file, RIGHT);
        run.gives(&["AC", "AC"])
            .says("left out (another problem's)");
        assert_eq!(
            run.left_out(),
            [".in", ".out"].map(|end| format!("{other}{end}"))
        );
    }
}

#[test]
fn no_case_is_anothers_if_none_is_this_files_or_the_folder_is_one_problems() {
    let session = Session::elsewhere();
    session.pair("b1", TELLING);
    session.check_file("a.rs", WRONG).gives(&["WA"]);
    session.pair("a1", EASY);
    session.check_file("a.rs", WRONG).gives(&["AC"]);
    session.write("problem.json", r#"{"name": "A"}"#);
    session.check_file("a.rs", WRONG).gives(&["AC", "WA"]);
}

#[test]
fn a_number_selects_a_problem_unless_the_folder_says_otherwise() {
    // The fixture's problem `sum` has the number 1000, and the one case `sample`.
    let session = Session::new();
    let titles = |file| {
        session.write(file, RIGHT);
        let run = session.run(&["check", file, "--json", "--case", "*"]);
        (run.exits(0).titles(), run.left_out())
    };
    assert_eq!(titles("1000A.rs").0, ["sum/sample"]);
    session.pair("tests/1", EASY);
    session.pair("1000-1", EASY);
    assert_eq!(titles("1000A.rs").0, ["./1000-1", "tests/1"]);
    let (run, left_out) = titles("BOJ_1000.rs");
    assert_eq!(run, ["sum/sample", "./1000-1"]);
    assert_eq!(left_out, ["tests/1.in", "tests/1.out"]);
    for attempt in ["1000_v2.rs", "1000V2.rs", "1000_b.rs"] {
        assert_eq!(titles(attempt).0, ["sum/sample", "./1000-1"], "{attempt}");
    }
    session.write("problem.json", r#"{"name": "A"}"#);
    assert_eq!(titles("BOJ_1000.rs").0, ["./1000-1", "tests/1"]);
}

#[test]
fn a_bare_check_among_a_users_files_asks_for_one() {
    for file in ["a.py", "1.in", "tests/1.in"] {
        let session = Session::elsewhere();
        session.write(file, "1 2");
        session.run(&["check"]).refuses("name your solution's file");
    }
}

#[test]
fn a_kattis_package_is_judged_on_its_samples_and_secret_cases() {
    let session = Session::elsewhere();
    for (stem, [input, answer]) in [
        ("sample/1", EASY),
        ("secret/group/1", TELLING),
        ("invalid_output/1", FOREIGN),
        ("valid_output/1", FOREIGN),
    ] {
        session.write(&format!("data/{stem}.in"), input);
        session.write(&format!("data/{stem}.ans"), answer);
    }
    for file in ["sample/1.out", "invalid_output/1.out", "invalid_input/1.in"] {
        session.write(&format!("data/{file}"), "other");
    }
    session.write("a.rs", WRONG);
    let check = |tests| session.run(&["check", "a.rs", "--json", "--tests", tests]);
    let run = check("data");
    assert_eq!(run.gives(&["AC", "WA"]).left_out().len(), 7);
    check("data/sample").gives(&["AC"]);
}

#[test]
fn every_case_file_of_a_random_folder_is_run_or_named() {
    let places = [
        "", "", "a/", "tests/", "test/", "samples/", "tests/A/", "tests/B/", "data/",
    ];
    let labels = ["", "a", "A_", "b", "other-", "sample"];
    let forms = [
        ["#.in", "#.out"],
        ["#.in", "#.ans"],
        ["#_input.txt", "#_output.txt"],
        ["#입력.txt", "#출력.txt"],
        ["#question.txt", "#reply.txt"],
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let [mut run_count, mut named_count] = [0, 0];
    for _ in 0..60 {
        let session = Session::elsewhere();
        fs::copy(helper("a"), session.path("a.exe")).unwrap();
        session.pair("base", EASY);
        for file in ["problem.json", "other.py"] {
            if random.u8(..3) == 0 {
                session.write(file, r#"{"name": "A"}"#);
            }
        }
        // Each path, the number of its case, and whether it is the answer.
        let mut files = Vec::new();
        for number in 100..100 + random.usize(..8) {
            let (place, label) = (
                random.choice(places).unwrap(),
                random.choice(labels).unwrap(),
            );
            let form = random.choice(forms).unwrap();
            let sides = random.choice([0..2, 0..2, 0..1, 1..2]).unwrap();
            for side in sides {
                let name = form[side].replace('#', &format!("{label}{number}"));
                session.write(&format!("{place}{name}"), TELLING[side]);
                files.push((format!("{place}{name}"), number.to_string(), side == 1));
            }
        }

        let run = session.run(&["check", "a.exe", "--json"]);
        let (judged, left_out) = (run.exits(0).titles(), run.left_out());
        let unanswered = run.json()["no_answer"].to_string();
        for (path, number, is_answer) in files {
            let is_named = left_out.iter().any(|it| path.starts_with(it));
            let is_run = judged.iter().any(|title| title.contains(&number))
                || (!is_answer && unanswered.contains(&number));
            assert_ne!(is_run, is_named, "{path}: {run:#?}");
            run_count += usize::from(is_run);
            named_count += usize::from(is_named);
        }
    }
    assert!(run_count > 50 && named_count > 50);
}
