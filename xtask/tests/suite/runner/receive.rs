//! `receive`, spoken to as the Competitive Companion extension does.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use serde_json::{json, Value};

use crate::harness::{actor, Run, Running, Session, PATIENCE};

const EXTENSION: &str = "Origin: chrome-extension://abcdef\r\n";

/// `judge receive` on a free port.
struct Listener {
    /// Comes first, so that it has ended when its folder is removed.
    judge: Running,
    session: Session,
    port: u16,
}

impl Listener {
    fn start(into: &str) -> Self {
        let session = Session::new();
        let mut command = session.command(&["receive", "--port", "0", "--into", into]);
        let mut judge = Running::start(&mut command);
        let greeting = judge.stderr.next().unwrap();
        let mut words = greeting.split([' ', '.']);
        let port = words.find_map(|word| word.parse().ok()).expect(&greeting);
        Self {
            judge,
            session,
            port,
        }
    }

    fn open(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    /// The status of the reply.
    fn request(&self, text: &str) -> u16 {
        let mut start = [0; 12];
        self.open(text).read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn post(&self, headers: &str, body: &str) -> u16 {
        self.request(&(head(headers, body.len()) + body))
    }

    #[track_caller]
    fn send(&self, problem: &Value) {
        assert_eq!(self.post(EXTENSION, &problem.to_string()), 200);
    }
}

fn head(headers: &str, length: usize) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n\
         {headers}Content-Length: {length}\r\n\r\n"
    )
}

fn problem(name: &str) -> Value {
    json!({
        "name": name,
        "group": "Example - Round 1",
        "url": "https://example.com/1/A",
        "interactive": false,
        "memoryLimit": 200,
        "timeLimit": 90500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5\n", "output": "5\n"}],
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "batch": {"id": "7", "size": 2},
    })
}

#[test]
fn each_problem_of_a_contest_gets_its_samples_and_limits() {
    let listener = Listener::start("got");
    let (session, mut sent) = (&listener.session, problem("A. Sum"));
    listener.send(&sent);
    let firefox = "Origin: moz-extension://0-1\r\n";
    assert_eq!(listener.post(firefox, &problem("B. 합").to_string()), 200);
    assert_eq!(session.list("got"), ["A-Sum", "B-합"]);
    let files = ["1.in", "1.out", "2.in", "2.out", "problem.json"];
    assert_eq!(session.list("got/A-Sum"), files);
    sent.as_object_mut().unwrap().remove("tests");
    let stored = session.read("got/A-Sum/problem.json");
    assert_eq!(serde_json::from_str::<Value>(&stored).unwrap(), sent);
    session
        .run(&[
            "check",
            "--tests",
            "got/A-Sum",
            "--json",
            "--cmd",
            &actor("sum"),
        ])
        .gives(&["AC", "AC"])
        .says("90.5 s, 200 MB");
}

#[test]
fn any_title_is_one_folder() {
    let listener = Listener::start("got");
    let long = "가".repeat(300);
    let mut folders = Vec::new();
    for (title, folder) in [
        ("../../up", "up"),
        ("/a/b\\c:d", "a-b-c-d"),
        ("..", "problem"),
        ("", "problem-2"),
        ("-rf $HOME\n\u{1b}[2J\0", "rf-HOME-2J"),
        ("NUL", "problem-NUL"),
        ("com1", "problem-com1"),
        ("1000", "1000"),
        ("A+B", "A+B"),
        (&long, &long[..180]),
    ] {
        listener.send(&problem(title));
        folders.push(folder);
    }
    folders.sort_unstable();
    assert_eq!(listener.session.list("got"), folders);
}

#[test]
fn nothing_is_overwritten() {
    let listener = Listener::start("got");
    let (session, mut sent) = (&listener.session, problem("A"));
    listener.send(&sent);
    let edits = [
        ("1.out", "mended"),
        ("3.in", "mine"),
        ("4.out", "alone"),
        ("1.in", "1 2\r\n"),
    ];
    for (name, text) in edits {
        session.write(&format!("got/A/{name}"), text);
    }
    let description = session.read("got/A/problem.json").replace("90500", "7000");
    session.write("got/A/problem.json", &description);
    let added = json!({"input": "9\n", "output": "9\n"});
    sent["tests"].as_array_mut().unwrap().push(added);
    listener.send(&sent);
    listener.send(&sent);
    for (name, text) in edits
        .into_iter()
        .chain([("5.in", "9\n"), ("problem.json", &description)])
    {
        assert_eq!(session.read(&format!("got/A/{name}")), text);
    }
    assert_eq!(session.list("got/A").len(), 9);

    session.write("got/A-2/notes.txt", "the user's own folder");
    sent["url"] = "https://example.com/2/A".into();
    listener.send(&sent);
    assert_eq!(session.list("got"), ["A", "A-2", "A-3"]);
    assert_eq!(session.list("got/A-2"), ["notes.txt"]);
}

#[test]
fn a_corrected_answer_or_limit_is_pointed_out() {
    let (mut listener, mut sent) = (Listener::start("got"), problem("A"));
    listener.send(&sent);
    sent["tests"][1]["output"] = "6".into();
    sent["timeLimit"] = 3000.into();
    listener.send(&sent);
    let said = Vec::from_iter(listener.judge.stdout.by_ref().skip(2).take(2));
    assert!(said[0].contains("timeLimit is now 3000, but problem.json has 90500"));
    assert!(said[1].contains("2.in is now `6`") && said[1].contains("delete both files"));
    assert_eq!(listener.session.read("got/A/2.out"), "5\n");

    for file in ["got/A/2.in", "got/A/2.out"] {
        std::fs::remove_file(listener.session.path(file)).unwrap();
    }
    listener.send(&sent);
    assert_eq!(listener.session.read("got/A/2.out"), "6");
}

#[test]
fn a_refusal_names_its_cause_and_the_listener_goes_on() {
    let mut listener = Listener::start("got");
    let good = problem("A").to_string();
    let post = |headers, body: &str| head(headers, body.len()) + body;
    let with = |key: &str, value: Value| {
        let mut problem = problem("A");
        problem[key] = value;
        post(EXTENSION, &problem.to_string())
    };
    let chunks = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2000000\r\n";
    for (request, status, cause) in [
        (
            post("Origin: https://example.com\r\n", &good),
            403,
            "web page",
        ),
        (
            post("Origin: http://localhost:8000\r\n", &good),
            403,
            "web page",
        ),
        (post("Origin: null\r\n", &good), 403, "web page"),
        ("GET / HTTP/1.1\r\n\r\n".into(), 405, "not a POST"),
        (head(EXTENSION, 1 << 30), 413, "16 MB"),
        (
            chunks.to_owned() + &" ".repeat((16 << 20) + 1),
            413,
            "16 MB",
        ),
        (post(EXTENSION, "hello"), 400, "not a problem"),
        (post(EXTENSION, "{}"), 400, "`name`"),
        (post(EXTENSION, "[]"), 400, "not a problem"),
        (with("tests", json!([{"input": "1"}])), 400, "`output`"),
        (with("timeLimit", json!(-1)), 400, "`timeLimit`"),
        (with("memoryLimit", json!(1e300)), 400, "`memoryLimit`"),
        (
            with("input", json!({"type": "file", "fileName": "../a"})),
            400,
            "one plain name",
        ),
    ] {
        assert_eq!(listener.request(&request), status, "{cause}");
        let note = listener.judge.stderr.next().unwrap();
        assert!(note.contains(cause), "no {cause} in {note}");
    }
    assert_eq!(listener.session.list("got"), [""; 0]);
    assert_eq!(listener.post("", &good), 200);
}

#[test]
fn a_sender_that_stalls_holds_up_nobody_and_is_dropped() {
    let listener = Listener::start("got");
    let stalled = ["", "POST / HT", &(head(EXTENSION, 99) + "{")].map(|it| listener.open(it));
    listener.send(&problem("A"));
    for mut stream in stalled {
        let end = stream.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_only() {
    let listener = Listener::start("got");
    // Linux refuses this address if the listener has taken every address.
    TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), listener.port)).unwrap();
}

#[test]
fn the_same_json_in_a_file_gives_cases_and_limits() {
    let (session, mut saved) = (Session::new(), problem("A"));
    session.write("a.json", format!("\u{feff}{saved:#}").replace('\n', "\r\n"));
    // cph adds keys of its own.
    saved["srcPath"] = "/elsewhere/a.rs".into();
    saved["tests"][1] = json!({"id": 17, "input": "5\n", "output": "6\n"});
    let prob = ".cph/.a.rs_0123456789abcdef0123456789abcdef.prob";
    session.write(prob, saved.to_string());
    let check = |file| session.run(&["check", "--tests", file, "--json", "--cmd", &actor("sum")]);
    check("a.json").gives(&["AC", "AC"]).says("90.5 s, 200 MB");
    check(prob).gives(&["AC", "WA"]);
    session.write("a.rs", "fn main() { println!(\"3\") }");
    session
        .run(&["check", "a.rs", "--json"])
        .gives(&["AC", "WA"]);

    saved["interactive"] = true.into();
    session.write("talk.json", saved.to_string());
    check("talk.json").refuses("--interactor");
    let talk = [
        "check",
        "a.rs",
        "--tests",
        "talk.json",
        "--interactor",
        "a.rs",
    ];
    session
        .run(&talk)
        .refuses("transcripts, which are no inputs");
    session.write("cut.json", &saved.to_string()[..50]);
    check("cut.json").refuses("cut.json");
}

#[test]
fn an_interactive_problems_samples_are_kept_as_transcripts() {
    let (mut listener, mut sent) = (Listener::start("."), problem("A"));
    sent["interactive"] = true.into();
    for said in ["A: 2 transcripts; ", "A: 2 transcripts, 0 new"] {
        listener.send(&sent);
        assert!(listener.judge.stdout.next().unwrap().starts_with(said));
    }
    let session = &listener.session;
    let files = ["problem.json", "sample-1.transcript", "sample-2.transcript"];
    assert_eq!(session.list("A"), files);
    let transcript = session.read("A/sample-1.transcript");
    assert_eq!(transcript, "The interactor:\n1 2\n\nThe solution:\n3\n");

    session.write("A/a.rs", "fn main() {}");
    let talker = crate::harness::fixture::binary("talker")
        .display()
        .to_string();
    let check = || session.run(&["check", "A/a.rs", "--json", "--interactor", &talker]);
    session.run(&["check", "A/a.rs"]).refuses("--interactor");
    check().refuses("what the interactor is to read");
    session.write("A/1.in", "exit=0");
    check().gives(&["AC"]).omits("left out");
}

#[test]
fn nothing_that_is_sent_names_a_program() {
    let (listener, mut sent) = (Listener::start("."), problem("judge.toml"));
    let program = "checker = 'absent.py'";
    sent["checker"] = "absent.py".into();
    sent["tests"] = json!([{"input": program, "output": program}]);
    sent["input"] = json!({"type": "file", "fileName": "judge.toml"});
    listener.send(&sent);
    let session = &listener.session;
    session.write("judge-toml/a.rs", "fn main() {}");
    for _ in 0..2 {
        let run = session.run(&["check", "judge-toml/a.rs", "--json"]);
        run.gives(&["WA"]).omits("cannot");
    }
    assert_eq!(
        session.list("judge-toml"),
        ["1.in", "1.out", "a.rs", "problem.json"]
    );
}

#[test]
fn a_problem_may_name_its_files() {
    let (listener, mut sent) = (Listener::start("."), problem("A"));
    sent["input"] = json!({"type": "file", "fileName": "a.in"});
    sent["output"] = json!({"type": "file", "fileName": "a.out"});
    listener.send(&sent);
    let source = r#"fn main() { std::fs::copy("a.in", "a.out").unwrap(); }"#;
    listener.session.write("A/a.rs", source);
    let run = listener.session.run(&["check", "A/a.rs", "--json"]);
    run.gives(&["WA", "AC"]);
}

#[test]
fn a_port_in_use_is_refused() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = Session::new().run(&["receive", "--port", &port]);
    run.refuses("--port");
}

/// The page's JSON is the click, its C++ the solution and its `diff` the fix. Each `text` block is
/// a command with lines that it must print.
#[test]
#[ignore = "needs a C++ compiler"]
fn the_manuals_walk_through_ends_in_a_pass() {
    let page = include_str!("../../../docs/samples.md").replace('\r', "");
    let blocks = page.split("```").skip(1).step_by(2);
    let mut listener = Listener::start(".");
    let (source, mut codes) = ("A-Total/a.cpp", Vec::new());
    for (language, text) in blocks.map(|block| block.split_once('\n').unwrap()) {
        let (first, rest) = text.split_once('\n').unwrap();
        let session = &listener.session;
        match (language, first.strip_prefix("$ judge ")) {
            ("json", _) => assert_eq!(listener.post(EXTENSION, text), 200),
            ("cpp", _) => session.write(source, text),
            ("diff", _) => {
                let mended = session
                    .read(source)
                    .replace(&first[1..], rest[1..].trim_end());
                session.write(source, mended);
            }
            ("text", Some("receive")) => {
                let said = listener.judge.stdout.next().unwrap();
                assert_eq!(Some(said.trim_end()), rest.lines().last());
            }
            ("text", Some(command)) => {
                let mut command = session.command(&command.split(' ').collect::<Vec<_>>());
                let run = Run::of(command.current_dir(session.path("A-Total")));
                for line in rest.lines().filter(|line| *line != "...") {
                    run.says(line);
                }
                codes.extend(run.code);
            }
            _ => panic!("no step for {text}"),
        }
    }
    assert_eq!(codes, [1, 0]);
}
