//! `run`.

use crate::harness::{Run, Session};

fn run(file: &str, source: &str, flags: &[&str]) -> Run {
    let session = Session::elsewhere();
    session.write(file, source);
    session.write("in.txt", "\u{FEFF}from\r\na file");
    let judge = session.command(&[]).get_program().to_owned();
    Run::of(
        session
            .program_reading(judge, "typed")
            .args(["run", file])
            .args(flags),
    )
}

#[test]
fn the_program_has_the_streams_and_the_folder() {
    let source = r#"fn main() {
        eprintln!("{}", std::path::Path::new("in.txt").exists());
        std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();
    }"#;
    let typed = run("a.rs", source, &[]);
    assert_eq!(typed.says("\ntrue\na.rs: ").output(), "typed");
    assert!(typed.stderr.ends_with(" MB; exit code 0\n"), "{typed:#?}");
    assert_eq!(run("a.rs", source, &["in.txt"]).output(), "from\na file\n");
    run("a.rs", source, &["absent.txt"]).refuses("cannot read absent.txt");
}

#[test]
fn nothing_is_clipped_and_no_limit_stops_it() {
    let source = r#"fn main() {
        let held = std::hint::black_box(vec![b'x'; 300 << 20]);
        std::thread::sleep(std::time::Duration::from_millis(2200));
        std::io::Write::write_all(&mut std::io::stdout(), &held[..65 << 20]).unwrap();
    }"#;
    let run = run("a.rs", source, &[]);
    assert_eq!((run.code, run.stdout.len()), (Some(0), 65 << 20));
    assert!(run.stderr.contains(" in all, 30"), "{}", run.stderr);
}

#[test]
fn any_other_ending_is_exit_1() {
    let exits = run("a.rs", "fn main() { std::process::exit(2) }", &[]);
    exits.exits(1).says("exit code 2");
    let broken = run("a.rs", "fn main() { oops }", &[]);
    assert_eq!(broken.exits(1).says("CE  a.rs").says("oops").stdout, "");
    let overflows = "fn main() { print!(\"{}\", std::hint::black_box(u8::MAX) + 4) }";
    assert_eq!(run("a.rs", overflows, &[]).output(), "3");
    run("a.rs", overflows, &["--debug"])
        .exits(1)
        .says("overflow");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_to_the_runner_ends_the_program() {
    use crate::harness::{fixture, wait_until, Running};

    let session = Session::elsewhere();
    let actor = crate::harness::quoted(&fixture::binary("actor"));
    session.write("a.rs", format!(
        r#"fn main() {{ std::process::Command::new({actor}).args(["lock=alive", "sleep=1200000"]).status().unwrap(); }}"#
    ));
    let mut runner = Running::start(&mut session.command(&["run", "a.rs"]));
    wait_until("started", || {
        session
            .path("alive")
            .metadata()
            .is_ok_and(|it| it.len() > 0)
    });
    runner.child.kill().unwrap();
    super::processes::assert_child_dies(&session);
}

/// The source prints the marks that are defined.
fn assert_local_replaces_online_judge(file: &str, source: &str) {
    for (flags, mark) in [(&[][..], "judge"), (&["--local"], "local")] {
        assert_eq!(run(file, source, flags).output(), mark, "{file}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn local_is_defined_on_request() {
    let cpp =
        "#include <cstdio>\nint main() {\n#if ONLINE_JUDGE || BOJ\nprintf(\"judge\");\n#endif\n\
               #ifdef LOCAL\nprintf(\"local\");\n#endif\n}";
    assert_local_replaces_online_judge("a.cpp", cpp);
}

#[test]
#[ignore = "needs a JDK"]
fn so_it_is_in_java() {
    let java = r#"class Main { public static void main(String[] a) {
        if (System.getProperty("ONLINE_JUDGE") != null) System.out.print("judge");
        if (System.getProperty("LOCAL") != null) System.out.print("local"); } }"#;
    assert_local_replaces_online_judge("Main.java", java);
}

#[test]
#[ignore = "needs the .NET SDK"]
fn so_it_is_in_csharp() {
    let source = "#if ONLINE_JUDGE && BOJ\nConsole.Write(\"judge\");\n#endif\n\
                  #if LOCAL\nConsole.Write(\"local\");\n#endif\nreturn;";
    assert_local_replaces_online_judge("a.cs", source);
}
