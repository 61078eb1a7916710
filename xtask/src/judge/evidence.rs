//! What further runs show about a solution that has failed. `reasons` puts it into words.

use anyhow::Result;

use super::debug_lines::DebugLines;
use super::history::{Answer, History};
use super::local_files;
use super::search::{Failure, Search};
use super::trial::Trial;
use crate::interrupt;
use crate::problem::testkit::{Diagnosis, Opinion, Pair};
use crate::process::NamedFiles;
use crate::status::Status;
use crate::verdict::Verdict;

/// How often a testkit may ask for more answers before it must decide.
const ROUNDS: usize = 4;

#[derive(Default)]
pub(crate) struct Evidence {
    pub(crate) history: History,
    pub(crate) outputs: Outputs,
    /// The local files that the solution cannot do without.
    pub(crate) needed_files: NamedFiles,
    pub(crate) diagnoses: Vec<Diagnosis>,
    /// What the problem can tell from the outputs.
    pub(crate) facts: Vec<String>,
}

/// A history's answers, as they would be without debug lines.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) right: Vec<Answer>,
    pub(crate) wrong: Vec<Answer>,
    pub(crate) debug_lines: Option<DebugLines>,
    /// Whether no wrong answer is missing from them.
    pub(crate) are_all: bool,
}

impl Evidence {
    /// `shown` is the input of the simplest failure, which the report shows.
    pub(super) fn gather(mut search: Search<'_>, shown: &[u8]) -> Self {
        let mut evidence = Self::default();
        if let (Err(error), Ok(())) = (evidence.investigate(&mut search, shown), interrupt::check())
        {
            Status::Note.tell(format!("cannot look for the mistake: {error:#}"));
        }
        evidence.history = search.history;
        evidence
    }

    fn investigate(&mut self, search: &mut Search<'_>, shown: &[u8]) -> Result<()> {
        self.outputs = Outputs::of(search);
        interrupt::check()?;
        let (judge, history) = (search.judge, &search.history);
        // A slow program would take its whole limit for each experiment.
        let is_slow = history.verdicts.contains(&Verdict::TimeLimit) && !history.right.is_empty();
        if let (Some(source), true) = (&judge.solution.source, judge.uses_streams() && !is_slow) {
            self.needed_files = local_files::needed(source, &judge.program, shown)?;
        }
        if !self.needed_files.is_empty() || self.outputs.wrong.is_empty() {
            return Ok(());
        }
        let Some(testkit) = judge.testkit()? else {
            return Ok(());
        };
        // Asks which wrong solvers match, and runs the program on whatever tells them apart.
        Status::Doing.tell("looking for the mistake");
        let mut is_last = false;
        for round in 1..=ROUNDS + 1 {
            match testkit.diagnose(&self.outputs.pairs(shown), is_last)? {
                Opinion::Try(inputs) => is_last = !search.probe(inputs)? || round == ROUNDS,
                Opinion::Found(diagnoses) => {
                    self.diagnoses = diagnoses;
                    break;
                }
            }
            self.outputs = Outputs::of(search);
        }
        if self.outputs.are_all {
            self.facts = testkit.facts(&self.outputs.pairs(shown))?;
        }
        Ok(())
    }
}

/// Tells the trials that fail as this one does. Debug lines fail every input, so where they hide a
/// second mistake, the failure becomes an input that shows that one, and only such inputs count.
pub(super) fn what_to_shrink(
    search: &Search,
    failure: &mut Failure,
) -> impl Fn(&Trial) -> bool + Sync {
    let (judge, outputs) = (search.judge, Outputs::of(search));
    let with_input = |answer: Answer| Some((answer.input?, answer.expected));
    let hidden = outputs.wrong.into_iter().filter_map(with_input);
    let hidden = hidden.min_by_key(|(input, _)| input.len());
    let hidden = hidden.filter(|_| failure.trial.recipe.is_none());
    let (lines, hidden) = outputs.debug_lines.zip(hidden).unzip();
    let verdict = failure.trial.verdict;
    let alike = move |trial: &Trial| match (&lines, &trial.expected) {
        (Some(lines), Some(expected)) => {
            trial.verdict == Verdict::WrongAnswer
                && !lines.are_all_that_is_wrong(expected, &trial.run.stdout)
        }
        _ => trial.verdict == verdict,
    };
    if let Some((input, expected)) = hidden.filter(|(input, _)| *input != failure.trial.input) {
        if let Some(trial) = judge.trial(input, Some(expected), None).ok().filter(&alike) {
            failure.trial = trial;
            failure.shrinking_steps += 1;
        }
    }
    alike
}

impl Outputs {
    fn of(Search { judge, history, .. }: &Search<'_>) -> Self {
        let (mut right, mut wrong) = (history.right.clone(), history.wrong.clone());
        let debug_lines = (judge.comparison.matching).and_then(|it| DebugLines::find(history, it));
        if let Some(lines) = &debug_lines {
            let is_right = |it: &mut Answer| lines.are_all_that_is_wrong(&it.expected, &it.output);
            right.extend(wrong.extract_if(.., is_right));
            for answer in right.iter_mut().chain(&mut wrong) {
                answer.output = lines.strip(&answer.output);
            }
        }
        Self {
            right,
            wrong,
            debug_lines,
            are_all: history.wrong.len() == history.wrong_count,
        }
    }

    /// For a testkit, which knows no tolerance or checker: a right output is sent as expected.
    fn pairs<'a>(&'a self, first: &[u8]) -> Vec<Pair<'a>> {
        let wrong = |it: &'a Answer| Some([it.input.as_deref()?, &it.output]);
        let right = |it: &'a Answer| Some([it.input.as_deref()?, &it.expected]);
        let mut pairs = Vec::from_iter(self.wrong.iter().filter_map(wrong));
        pairs.sort_by_key(|[input, _]| *input != first);
        pairs.extend(self.right.iter().filter_map(right));
        pairs
    }
}
