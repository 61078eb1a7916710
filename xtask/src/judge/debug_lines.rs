//! Text that a program prints around every answer, so that a second mistake can be seen behind it.

use super::history::{Answer, History};
use crate::compare::Matching;
use crate::text;

pub(crate) struct DebugLines {
    /// Whole lines that every output has, and no expected one.
    lines: Vec<Vec<u8>>,
    /// What every answer starts with, as `Enter n: `.
    prompt: Vec<u8>,
    matching: Matching,
}

impl DebugLines {
    pub(super) fn find(history: &History, matching: Matching) -> Option<Self> {
        let wrong = &history.wrong[..];
        let first = wrong.first().filter(|_| history.right.is_empty())?;
        let has = |text: &[u8], line: &[u8]| text::lines(text).any(|other| other == line);
        let is_debug = |line: &&[u8]| {
            let is_extra = |it: &Answer| has(&it.output, line) && !has(&it.expected, line);
            wrong.iter().all(is_extra)
        };
        let candidates = text::lines(&first.output).take(50);
        let mut found = Self {
            lines: candidates.filter(is_debug).map(<[u8]>::to_vec).collect(),
            prompt: Vec::new(),
            matching,
        };
        let outputs = Vec::from_iter(wrong.iter().map(|it| found.strip(&it.output)));
        let line = text::lines(&outputs[0]).next().unwrap_or_default();
        let ends = (1..line.len()).filter(|&end| b" :=>".contains(&line[end - 1]));
        let is_prompt = |start: &&[u8]| {
            !start.trim_ascii().is_empty()
                && !start.iter().any(u8::is_ascii_digit)
                && outputs.iter().all(|output| output.starts_with(start))
                && !wrong.iter().any(|it| it.expected.starts_with(start))
        };
        let prompt = ends.rev().take(200).map(|end| &line[..end]).find(is_prompt);
        found.prompt = prompt.unwrap_or_default().to_vec();

        // What is left must look like an answer, or the wrong part was taken for the debug line.
        let left = Vec::from_iter(
            wrong
                .iter()
                .map(|it| (&it.expected, found.strip(&it.output))),
        );
        let fits = |(expected, output): &(&Vec<u8>, Vec<u8>)| {
            text::words(expected).count() == text::words(output).count()
        };
        let some_are_right = left.iter().any(|(it, output)| matching.accepts(it, output));
        let is_prose = |line: &Vec<u8>| !text::words(line).all(|it| text::number(it).is_some());
        let varies = left.iter().any(|(_, output)| *output != left[0].1);
        let is_sure = some_are_right || (varies && found.lines.iter().all(is_prose));
        (found.example().is_some() && left.iter().all(fits) && is_sure).then_some(found)
    }

    pub(crate) fn example(&self) -> Option<&[u8]> {
        let mut texts = self.lines.iter().chain([&self.prompt]);
        texts
            .find(|it| !text::is_blank(it))
            .map(|it| it.trim_ascii())
    }

    pub(super) fn strip(&self, output: &[u8]) -> Vec<u8> {
        let kept = text::lines(output).filter(|line| !self.lines.iter().any(|it| it == line));
        let output = kept
            .flat_map(|line| [line, b"\n"])
            .collect::<Vec<_>>()
            .concat();
        let answer = output.strip_prefix(&self.prompt[..]);
        answer.unwrap_or(&output).to_vec()
    }

    pub(super) fn are_all_that_is_wrong(&self, expected: &[u8], output: &[u8]) -> bool {
        self.matching.accepts(expected, &self.strip(output))
    }
}
