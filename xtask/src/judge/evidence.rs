//! What further runs show about a solution that has failed. `reasons` puts it into words.

use std::mem;

use anyhow::Result;

use super::debug_lines::DebugLines;
use super::history::{Answer, History};
use super::named_files::NamedFiles;
use super::search::{Found, Search, Shrinking};
use super::trial::Trial;
use crate::interrupt;
use crate::problem::testkit::{Diagnosis, Opinion, Pair};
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
    pub(super) fn gather(search: &mut Search<'_>, shown: &[u8], notes: &mut Vec<String>) -> Self {
        let mut evidence = Self {
            outputs: Outputs::of(search),
            ..Self::default()
        };
        if let (Err(error), Ok(())) = (evidence.investigate(search, shown), interrupt::check()) {
            notes.push(format!("cannot look for the mistake: {error:#}"));
        }
        evidence.history = mem::take(&mut search.history);
        evidence
    }

    fn investigate(&mut self, search: &mut Search<'_>, shown: &[u8]) -> Result<()> {
        interrupt::check()?;
        self.needed_files = needed_files(search, shown)?;
        if self.needed_files != NamedFiles::default() || self.outputs.wrong.is_empty() {
            return Ok(());
        }
        let Some(testkit) = search.judge.testkit().transpose()? else {
            return Ok(());
        };
        // Asks which wrong solvers match, and runs the program on whatever tells them apart.
        search.judge.status.doing("looking for the mistake");
        let mut is_last = false;
        for round in 1..=ROUNDS + 1 {
            let pairs = self.outputs.pairs(shown);
            match testkit.diagnose(search.pool.executor(), &pairs, is_last)? {
                Opinion::Try(inputs) => is_last = !search.probe(inputs)? || round == ROUNDS,
                Opinion::Found(diagnoses) => {
                    self.diagnoses = diagnoses;
                    break;
                }
            }
            self.outputs = Outputs::of(search);
        }
        if self.outputs.are_all {
            self.facts = testkit.facts(search.pool.executor(), &self.outputs.pairs(shown))?;
        }
        Ok(())
    }
}

fn needed_files(search: &mut Search<'_>, input: &[u8]) -> Result<NamedFiles> {
    let (judge, history) = (search.judge, &search.history);
    // A slow program would take its whole limit for each experiment.
    let is_slow = history.verdicts.contains(&Verdict::TimeLimit) && !history.right.is_empty();
    match &judge.solution.source {
        Some(source) if judge.uses_streams() && !is_slow => {
            let program = (judge.program, judge.solution.limits);
            NamedFiles::needed(source, program, search.pool.executor(), input)
        }
        _ => Ok(NamedFiles::default()),
    }
}

/// Tells the trials that fail as `found` does. Debug lines fail every input, so where they hide a
/// second mistake, `found` becomes an input that shows that one, and only such inputs count.
pub(super) fn what_to_shrink(
    search: &mut Search<'_>,
    found: &mut Found,
    shrinking: &mut Shrinking,
) -> impl Fn(&Trial) -> bool + Sync {
    let outputs = Outputs::of(search);
    let hidden = outputs.wrong.into_iter().filter_map(|it| it.input);
    let hidden = hidden.min_by_key(Vec::len);
    let hidden = hidden.filter(|_| outputs.debug_lines.is_some() && found.recipe.is_none());
    let lines = outputs.debug_lines.filter(|_| hidden.is_some());
    let verdict = found.trial.verdict;
    let alike = move |trial: &Trial| match (&lines, &trial.expected) {
        (Some(lines), Some(expected)) => {
            trial.verdict == Verdict::WrongAnswer
                && !lines.are_all_that_is_wrong(expected, &trial.run.stdout)
        }
        _ => trial.verdict == verdict,
    };
    if let Some(input) = hidden.filter(|input| *input != found.trial.input) {
        let trial = search.judge.trial(search.pool.executor(), input, None);
        if let Some(trial) = trial.ok().filter(&alike) {
            *found = Found::new(trial);
            shrinking.steps += 1;
        }
    }
    alike
}

impl Outputs {
    fn of(search: &Search<'_>) -> Self {
        let History { right, wrong, .. } = &search.history;
        let (mut right, mut wrong) = (right.clone(), wrong.clone());
        let are_all = wrong.len() == search.history.wrong_count;
        let debug_lines = search
            .judge
            .comparison
            .matching()
            .and_then(|it| DebugLines::find(&search.history, it));
        if let Some(lines) = &debug_lines {
            right.extend(wrong.extract_if(.., |it| {
                lines.are_all_that_is_wrong(&it.expected, &it.output)
            }));
            for answer in right.iter_mut().chain(&mut wrong) {
                answer.output = lines.strip(&answer.output);
            }
        }
        Self {
            right,
            wrong,
            debug_lines,
            are_all,
        }
    }

    /// For a testkit, which knows no tolerance or checker: a right output is sent as expected.
    fn pairs<'a>(&'a self, first: &[u8]) -> Vec<Pair<'a>> {
        let pair = |input: &'a Option<Vec<u8>>, output: &'a [u8]| Some([input.as_deref()?, output]);
        let wrong = self
            .wrong
            .iter()
            .filter_map(|it| pair(&it.input, &it.output));
        let mut pairs = Vec::from_iter(wrong);
        pairs.sort_by_key(|[input, _]| *input != first);
        pairs.extend(
            self.right
                .iter()
                .filter_map(|it| pair(&it.input, &it.expected)),
        );
        pairs
    }
}
