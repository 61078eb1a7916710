//! `lesson`: the page that a diagnosis points to, for those who have no clone.

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::limits::Terms;
use crate::problem::{Locale, Problem};
use crate::report::Report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem, by name or by Baekjoon number
    problem: String,

    /// One section, by its heading or by the name of a mistake in it [default: all]
    section: Option<String>,

    /// English or Korean [default: by your system's locale]
    #[arg(long)]
    language: Option<Locale>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let locale = args.language.unwrap_or_else(Locale::of_user);
    let problem = Problem::named(&args.problem)?;
    let lesson = problem.lesson(locale)?;
    let report = Report::default();
    let Some(name) = &args.section else {
        report.say(lesson)?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut text = section(&lesson, name);
    if text.is_none() && problem.has_testkit {
        let testkit = problem.testkit(None, Terms::default().limits().for_helper())?;
        text = section(&lesson, &testkit.ask("section", name.as_bytes())?);
    }
    report.say(text.with_context(|| {
        let anchors = Vec::from_iter(lesson.lines().filter_map(heading).map(|(_, it)| it));
        let anchors = anchors.join(", ");
        format!("no section or mistake is called `{name}`; choose from {anchors}")
    })?)?;
    Ok(ExitCode::SUCCESS)
}

/// From its heading to the next of the same or a higher level.
fn section(lesson: &str, name: &str) -> Option<String> {
    let mut lines = lesson.lines();
    let (level, title) = lines.find_map(|line| {
        let (level, _) = heading(line).filter(|(_, found)| *found == anchor(name))?;
        Some((level, line))
    })?;
    let body = lines.take_while(|line| heading(line).is_none_or(|(next, _)| next > level));
    Some(Vec::from_iter([title].into_iter().chain(body)).join("\n"))
}

/// Its level and its anchor, if the line heads a section.
fn heading(line: &str) -> Option<(usize, String)> {
    let (marks, title) = line.split_once(' ')?;
    let is_heading = marks.len() > 1 && marks.bytes().all(|mark| mark == b'#');
    is_heading.then(|| (marks.len(), anchor(title)))
}

/// A heading as a link spells it.
fn anchor(title: &str) -> String {
    let dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    title.to_lowercase().replace(dropped, "").replace(' ', "-")
}
