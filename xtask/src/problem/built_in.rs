//! The problems that the installed program carries.
//!
//! It starts itself as their solvers and testkits, so they are run just as a crate's are.

use std::env;
use std::io::Write;
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::Result;
use judge_io::cli::{self, Exit};
use judge_io::testkit;

use super::declaration::Declaration;
use super::{Home, Problem, SERVES_TESTKIT};
use crate::cases::{Case, Text};
use crate::process::Program;

/// Names the problem that this process is to serve.
const SERVES: &str = "JUDGE_INTERNAL_PROBLEM";

/// Each file of `testdata/`, by its path from there. `build.rs` lists them.
static TESTDATA: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/testdata.rs"));

struct BuiltIn {
    name: &'static str,
    manifest: &'static str,
    lessons: [&'static str; 2],
    kit: fn() -> Box<dyn testkit::Kit>,
    explain: fn(&mut dyn Write) -> testkit::Outcome<Exit>,
}

static ALL: [BuiltIn; 3] = [
    BuiltIn {
        name: "magic-square",
        manifest: magic_square::testkit::MANIFEST,
        lessons: magic_square::testkit::LESSONS,
        kit: || Box::new(magic_square::testkit::Kit),
        explain: |out| magic_square::command::answer(None, true, out),
    },
    BuiltIn {
        name: "n-queens",
        manifest: n_queens::testkit::MANIFEST,
        lessons: n_queens::testkit::LESSONS,
        kit: || Box::new(n_queens::testkit::Kit),
        explain: |out| {
            n_queens::command::answer(true, out, |n, out| {
                writeln!(out, "{}", n_queens::count(n)?)?;
                Ok(Exit::Answered)
            })
        },
    },
    BuiltIn {
        name: "yut-nori",
        manifest: yut_nori::testkit::MANIFEST,
        lessons: yut_nori::testkit::LESSONS,
        kit: || Box::new(yut_nori::testkit::Kit::default()),
        explain: |out| yut_nori::command::Options::EXPLAIN.answer(None, out),
    },
];

pub(super) fn problems() -> Result<Vec<Problem>> {
    let problem = |it: &BuiltIn| {
        let manifest: serde_json::Value = toml::from_str(it.manifest)?;
        let table = &manifest["package"]["metadata"]["judge"];
        Ok(Problem {
            name: it.name.to_owned(),
            declaration: Declaration::parse(table, "".as_ref()),
            home: Home::BuiltIn {
                solver: Box::new(Program::new(env::current_exe()?).env(SERVES, it.name)),
                cases,
                lessons: it.lessons,
            },
            has_testkit: true,
            authority: OnceLock::new(),
        })
    };
    ALL.iter().map(problem).collect()
}

fn cases(problem: &str) -> Vec<Case> {
    let text = |wanted: String| {
        let index = TESTDATA.binary_search_by_key(&&*wanted, |(path, _)| path);
        Some(Text::Held(TESTDATA[index.ok()?].1.into()))
    };
    let case = |(path, input): &(&str, &'static [u8])| {
        let stem = path.strip_suffix(".in")?;
        Some(Case {
            place: problem.to_owned(),
            name: stem.strip_prefix(problem)?.strip_prefix('/')?.to_owned(),
            input: Text::Held((*input).into()),
            answer: text(format!("{stem}.out")),
            note: text(format!("{stem}.note")),
        })
    };
    let mut cases = Vec::from_iter(TESTDATA.iter().filter_map(case));
    cases.sort_by(Case::by_name);
    cases
}

/// Does a solver's or a testkit's work if this process was started as one.
pub(crate) fn serve_if_built_in() -> Option<ExitCode> {
    let name = env::var_os(SERVES)?;
    let problem = ALL.iter().find(|it| name == it.name)?;
    let kit = (problem.kit)();
    if env::var_os(SERVES_TESTKIT).is_some() {
        return Some(testkit::main(&*kit));
    }
    Some(cli::run(|out| -> testkit::Outcome<Exit> {
        if env::args_os().any(|argument| argument == "--explain") {
            return (problem.explain)(out);
        }
        let input = std::io::read_to_string(std::io::stdin())?;
        write!(out, "{}", kit.solve(&input, std::num::NonZeroUsize::MIN)?)?;
        Ok(Exit::Answered)
    }))
}
