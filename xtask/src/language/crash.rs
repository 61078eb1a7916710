//! Reads a runtime's last words: the fault that it names, and its place in the source.
//!
//! They count only in the runtime's own form and with its own exit code, since a program and its
//! source may hold any word.

use std::path::Path;

use super::definition::{form, shorten, Crashes, LastWords, PLAIN};
use super::known;
use crate::process::{Ending, Run};

pub(crate) struct Crash {
    /// As in `a.cpp:3`.
    pub(crate) place: Option<String>,
    /// As in `runtime error: signed integer overflow`.
    cause: String,
    /// One huge request fails before any of it shows in the memory figure.
    pub(crate) was_refused_memory: bool,
    /// Standard error, with the source's own name in it.
    pub(crate) stderr: String,
    /// Where in that the last words start.
    pub(crate) start: usize,
}

/// A program that we did not build may be a script.
const SHELL: Crashes = Crashes {
    last_words: &[LastWords(
        &[2],
        r"^.+: (?:line )?\d+: (?<cause>[Ss]yntax error.*)",
    )],
    ..PLAIN.crashes
};

impl Crash {
    /// For a program that may be in any language.
    pub(super) fn in_any_language(run: &Run) -> Option<Self> {
        let mut all = known::ALL.iter().map(|it| &it.crashes).chain([&SHELL]);
        all.find_map(|crashes| Self::find(run, crashes, None))
    }

    /// `source` is the path by which a crash names it, and the name that its author knows.
    pub(super) fn find(
        run: &Run,
        crashes: &Crashes,
        source: Option<(&Path, &str)>,
    ) -> Option<Self> {
        let code = match run.ending {
            _ if run.breach.is_some() || run.stderr.is_empty() => return None,
            Ending::Code(code) => code,
            Ending::Signal(number) => 128 + number,
        };
        let said = String::from_utf8_lossy(&run.stderr).replace("\r\n", "\n");
        let mut possible = crashes.last_words.iter().filter(|it| it.0.contains(&code));
        let words = possible.find_map(|it| form(it.1).captures(&said))?;
        let start = said[..words.get(0)?.start()].rfind('\n');
        let (before, report) = said.split_at(start.map_or(0, |end| end + 1));

        let tidy = |text: &str| {
            let text = match crashes.noise {
                Some(noise) => form(noise).replace_all(text, ""),
                None => text.into(),
            };
            match source {
                Some((path, name)) => shorten(&text, path, name),
                None => text.into_owned(),
            }
        };
        let place = source.and_then(|(path, name)| {
            let file = regex_lite::escape(&path.file_name()?.to_string_lossy());
            let frame = form(&crashes.frame.replace("{source}", &file)).captures(report)?;
            Some(format!("{name}:{}", &frame[1]))
        });
        let before = tidy(before);
        Some(Self {
            place,
            cause: Vec::from_iter(words["cause"].lines().map(str::trim)).join(" "),
            was_refused_memory: words.name("refusal").is_some(),
            start: before.len(),
            stderr: before + &tidy(report),
        })
    }

    pub(crate) fn fault(&self) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.cause),
            None => self.cause.clone(),
        }
    }

    /// The cause without its numbers and what it quotes, which differ from one input to the next.
    pub(crate) fn kind(&self) -> String {
        let unquoted = self.cause.split(['\'', '"']).next().unwrap_or_default();
        unquoted.replace(|c: char| c.is_ascii_digit() || c == '-', "")
    }
}
