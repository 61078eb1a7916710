//! Advice that follows from how a solution was built and run.

use std::fs;

use crate::compare::Matching;
use crate::judge::{local_files, Answer, Evidence, History, Judge, Outputs};
use crate::text::{self, excerpt, units};
use crate::verdict::Verdict;

const ALL_IS_READ: &str =
    "All of standard output is judged: remove prompts, and send debug lines to standard error.";

/// Fewer outputs than this could hold the right answer by chance, unless they are all there are.
const CONVINCING: usize = 3;

pub(crate) struct Hint {
    /// The verdict that it explains, or `None` if it explains them all.
    pub(super) verdict: Option<Verdict>,
    pub(crate) text: String,
}

pub(super) fn of(outputs: &Outputs, history: &History, judge: &Judge<'_>) -> Vec<Hint> {
    let source = judge.solution.source.as_ref();
    let flush = source.map(|source| source.language.flush);
    let advice = source.map(|source| source.advice).unwrap_or_default();
    let if_slow = match history.stalled {
        true => Some(unflushed(flush)),
        false => advice.if_slow.map(str::to_owned),
    };
    let is_silent = outputs.wrong.iter().any(|it| it.output.is_empty());
    let file = judge.suite.settings.files.output.as_ref();
    let unwritten =
        |name| format!("The output must go to the file `{name}`, but nothing was there.");
    let all = [
        (Verdict::WrongAnswer, other_text(outputs, history)),
        (
            Verdict::WrongAnswer,
            file.filter(|_| is_silent).map(unwritten),
        ),
        (Verdict::MemoryLimit, advice.if_large.map(str::to_owned)),
        (Verdict::TimeLimit, if_slow),
        (Verdict::RuntimeError, advice.if_crashed.map(str::to_owned)),
    ];
    let hint = |(verdict, text): (Verdict, Option<String>)| {
        let verdict = Some(*history.verdicts.get(&verdict)?);
        text.map(|text| Hint { verdict, text })
    };
    all.into_iter().filter_map(hint).collect()
}

fn unflushed(way: Option<&str>) -> String {
    format!(
        "Both sides waited for each other: the solution may not have flushed its output.\n\
         Flush after each line that needs a reply{}.",
        way.map_or(String::new(), |way| format!(": use {way}"))
    )
}

fn other_text(outputs: &Outputs, history: &History) -> Option<String> {
    if let Some(example) = outputs.debug_lines.as_ref().and_then(|it| it.example()) {
        let (right, all) = (outputs.right.len(), history.wrong.len());
        return Some(format!(
            "Every output has other text around its answer, such as `{}`. Without that, {right} \
             of {all} are right.\n{ALL_IS_READ}",
            excerpt::clipped(example, 30)
        ));
    }
    let surrounded = history.wrong.iter().filter(|it| is_surrounded(it)).count();
    let wrong = history.wrong_count;
    (surrounded >= wrong.min(CONVINCING.max(wrong / 4))).then(|| {
        format!(
            "The right answer is there, with other text around it, in {surrounded} of {}.\n\
             {ALL_IS_READ}",
            units::count(wrong, "wrong output")
        )
    })
}

/// Whether the expected lines all come in order, each alone on its line or beside words.
fn is_surrounded(answer: &Answer) -> bool {
    let mut lines = text::lines(&answer.output);
    let mut wanted = text::lines(&answer.expected).filter(|line| !line.is_empty());
    !Matching::WORDS.accepts(&answer.expected, &answer.output)
        && !text::is_blank(&answer.expected)
        && wanted.all(|wanted| lines.any(|line| holds(line, wanted)))
}

/// Whether the line is `wanted`, perhaps with a prompt or a label, but not with other numbers.
fn holds(line: &[u8], wanted: &[u8]) -> bool {
    let is_wordy = |byte: &u8| byte.is_ascii_alphabetic() || b":>=".contains(byte) || *byte > 127;
    let joins = |byte: Option<&u8>| {
        byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(byte))
    };
    let before = line.strip_suffix(wanted).filter(|rest| !joins(rest.last()));
    let after = line
        .strip_prefix(wanted)
        .filter(|rest| !joins(rest.first()));
    line == wanted
        || before
            .or(after)
            .is_some_and(|rest| rest.iter().any(is_wordy))
}

/// The hint for a program that fails for want of a local file.
pub(super) fn missed_file(evidence: &Evidence, judge: &Judge<'_>) -> Option<Hint> {
    let (needed, history) = (&evidence.needed_files, &evidence.history);
    let source = judge.solution.source.as_ref();
    let source = source.filter(|_| judge.uses_streams())?;
    let text = if let Some(name) = needed.input.as_ref().or(needed.output.as_ref()) {
        format!(
            "The program opens `{name}`. Read from standard input and write to standard output,\n\
             or, if the problem names such files, add {}",
            needed.flags()
        )
    } else {
        // A path into another folder cannot be tried out.
        let crash = history.crash.as_deref().unwrap_or_default();
        let is_deaf = history.wrong.len() > 1
            && (history.wrong.iter().chain(&history.right))
                .all(|it| it.output == history.wrong[0].output);
        let is_missed = |path: &&str| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let is_compiled_in = || {
                let code = fs::read(&judge.program.executable).unwrap_or_default();
                judge.program.arguments.is_empty() && text::contains(&code, name.as_bytes())
            };
            says_missing(crash, name) || (name != *path && is_deaf && is_compiled_in())
        };
        let path = local_files::quoted_in(source).into_iter().find(is_missed)?;
        format!(
            "The program opens `{path}`, which an online judge lacks. Read from standard input,\n\
             or, if the problem names a file, open it by that name and add --input-file NAME."
        )
    };
    let verdict = None;
    Some(Hint { verdict, text })
}

/// A trace may also quote a line of source that only mentions the file.
fn says_missing(stderr: &[u8], name: &str) -> bool {
    let signs = ["o such file", "FileNotFound", "NoSuchFile"];
    let has = |line: &[u8], part: &str| text::contains(line, part.as_bytes());
    text::lines(stderr).any(|line| has(line, name) && signs.iter().any(|sign| has(line, sign)))
}
