//! Chooses which trials to show, and how fully, so that a problem's report fits one screen.

use anyhow::Result;

use super::style::{field, names, BAD};
use super::trial::{Form, TrialView};
use crate::cases::Case;
use crate::judge::{CaseResult, Judge, Outcome, Trial};
use crate::reasons::Reasons;
use crate::text::excerpt::{self, harmless};
use crate::text::{self, units};
use crate::verdict::Verdict;

/// With the lines before and after it, a problem's report stays under 40.
const PAGE_LINES: usize = 33;
/// While no more cases than this fail, each is shown, with a note that is about its verdict.
const FEW: usize = 3;
/// How many outputs are shown, of inputs that have no answer.
const MOST_OUTPUTS: usize = 6;

/// What is kept of a case's trial.
pub(crate) struct CaseView {
    trial: TrialView,
    note: Option<Vec<u8>>,
}

pub(crate) struct Page {
    pub(crate) lines: Vec<String>,
    /// Whether it leaves out something of a failure that is no case.
    pub(crate) clips_failure: bool,
}

/// A part of the report in its forms, from the longest down.
struct Block {
    forms: Vec<Form>,
    in_use: usize,
    rank: Rank,
}

/// Blocks of a later rank keep their length longer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    OtherCase,
    FirstCase,
    Simplest,
    Fact,
    Advice,
}

type Entry<'a> = (&'a Case, &'a CaseView);

impl CaseView {
    /// `None` if there is nothing to show. `in_full` is for a case that the user named.
    pub(crate) fn new(
        case: &Case,
        trial: &Trial,
        judge: &Judge<'_>,
        in_full: bool,
    ) -> Result<Option<Self>> {
        if trial.verdict.passed() && trial.expected.is_some() && !in_full {
            return Ok(None);
        }
        // A note speaks of the answer in the file, and of a program that gave one.
        let is_varied = match (&case.answer, &judge.suite.settings.variant) {
            (Some(filed), Some(_)) => Some(filed.read()?) != trial.expected,
            _ => false,
        };
        let is_silent = trial.verdict == Verdict::WrongAnswer && text::is_blank(&trial.run.stdout);
        let note = case.note(trial.verdict, in_full)?;
        Ok(Some(Self {
            trial: TrialView::new(trial, &case.title(), judge.solution, in_full),
            note: note.filter(|_| !is_varied && !is_silent),
        }))
    }
}

impl Page {
    /// The reasons, and then the trials. `spent` is how many other lines the problem's report has.
    pub(crate) fn new(
        judge: &Judge<'_>,
        outcome: &Outcome<'_, CaseView>,
        reasons: &Reasons,
        in_full: bool,
        spent: usize,
    ) -> Self {
        let entries = |is_wanted: fn(&CaseResult<CaseView>) -> bool| {
            let results = outcome.cases.iter().filter(|result| is_wanted(result));
            Vec::from_iter(results.filter_map(|it| Some((it.case, it.kept.as_ref()?))))
        };
        let (failed, simplest) = (entries(|it| it.failed()), simplest(judge, outcome));
        let (mut shown, mut rest) = (entries(|_| true), Vec::new());
        if !in_full {
            shown = most_telling(&failed, simplest.as_ref());
            rest = others(&failed, &shown);
            shown.extend(entries(|it| !it.failed()).into_iter().take(MOST_OUTPUTS));
        }

        let source = judge.solution.source.as_ref();
        let warnings = source.filter(|it| !it.wants_warnings && outcome.failure.is_some());
        let mut blocks = explanation(reasons, warnings.map_or(&[], |source| &source.warnings));
        let has_sample = shown.first().is_some_and(|(case, _)| case.is_sample());
        let simplest_at = blocks.len() + usize::from(has_sample);
        let (mut trials, mut notes_shown) = (Vec::new(), Vec::new());
        for (index, (_, CaseView { trial, note })) in shown.iter().enumerate() {
            let alike = failed.iter().filter(|(_, it)| it.trial.kind == trial.kind);
            let is_evidence = || alike.count() <= FEW && !reasons.explain(trial.kind.verdict);
            let note = note.as_ref();
            let note = note.filter(|it| in_full || (is_evidence() && !notes_shown.contains(it)));
            notes_shown.extend(note);
            let most = if in_full { 20 } else { FEW };
            let note = note.map(|it| field("note", excerpt::lines(it, most, 0, 400)));
            let rank = match index == 0 && (has_sample || simplest.is_none()) {
                true => Rank::FirstCase,
                false => Rank::OtherCase,
            };
            trials.push((trial, note.unwrap_or_default(), rank));
        }
        if let Some(trial) = &simplest {
            trials.insert(usize::from(has_sample), (trial, Vec::new(), Rank::Simplest));
        }
        for (index, (trial, note, rank)) in trials.iter().enumerate() {
            let mut earlier = trials[..index].iter();
            let repeats = !in_full && earlier.any(|(it, ..)| it.kind.is_same_crash(&trial.kind));
            blocks.push(Block::of_trial(trial, note, !repeats, *rank));
        }
        if !in_full {
            fit(&mut blocks, PAGE_LINES.saturating_sub(spent + rest.len()));
        }
        let lines = blocks.iter().flat_map(|block| block.form().lines.clone());
        Self {
            lines: lines.chain(rest).collect(),
            clips_failure: simplest.is_some() && !blocks[simplest_at].form().is_whole,
        }
    }
}

/// The failure, unless it is a case's.
fn simplest(judge: &Judge<'_>, outcome: &Outcome<'_, CaseView>) -> Option<TrialView> {
    let failure = outcome.failure.as_ref().filter(|it| !it.is_a_case())?;
    let title = match judge.suite.problem {
        Some(problem) => format!("{}, on the simplest input found", problem.name),
        None => "counter-example".to_owned(),
    };
    let mut view = TrialView::new(&failure.trial, &title, judge.solution, false);
    if let Some(arguments) = &failure.made_by {
        let command = harmless(format!("generator {}", shell_words::join(arguments)));
        for form in &mut view.forms {
            form.lines.extend(field("made by", vec![command.clone()]));
        }
    }
    Some(view)
}

/// All while they are few. Otherwise a sample, and the smallest of each kind that neither it nor
/// the simplest input shows as well.
fn most_telling<'a>(failed: &[Entry<'a>], simplest: Option<&TrialView>) -> Vec<Entry<'a>> {
    let mut sorted = failed.to_vec();
    if failed.len() <= FEW {
        sorted.sort_by_key(|(case, _)| !case.is_sample());
        return sorted;
    }
    let mut shown = Vec::from_iter(failed.iter().copied().find(|(case, _)| case.is_sample()));
    sorted.sort_by_key(|(_, view)| view.trial.weight);
    for (case, view) in sorted {
        let TrialView { kind, weight, .. } = &view.trial;
        let beats = |(_, it): &Entry| it.trial.kind == *kind && it.trial.weight <= *weight;
        let is_shown = shown.iter().any(beats) || simplest.is_some_and(|it| it.kind == *kind);
        if shown.len() <= FEW && !is_shown {
            shown.push((case, view));
        }
    }
    shown
}

/// The lines that name the failing cases that are not shown.
fn others(failed: &[Entry], shown: &[Entry]) -> Vec<String> {
    let is_unshown = |case: &&Case| shown.iter().all(|(it, _)| !std::ptr::eq(*it, *case));
    let unshown = failed.iter().map(|(case, _)| *case).filter(is_unshown);
    let unshown = Vec::from_iter(unshown.map(|case| case.name.clone()));
    let cases = match (unshown.len(), shown.len()) {
        (0, _) => return Vec::new(),
        (count, 0) => units::count(count, "failing case"),
        (count, _) => units::count(count, "more failing case"),
    };
    vec![
        format!("{cases}: {}", names(&unshown)),
        "--case NAME shows one in full, and --json lists them all.".to_owned(),
        String::new(),
    ]
}

fn explanation(reasons: &Reasons, warnings: &[String]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for fact in &reasons.facts {
        blocks.push(Block::of_prose(None, ["", ""], fact, Rank::Fact));
    }
    for mistake in &reasons.diagnoses {
        let sentence = format!("{BAD}{}{BAD:#}", harmless(&mistake.sentence));
        let (indents, advice) = (["    "; 2], mistake.advice());
        blocks.push(Block::of_prose(
            Some(sentence),
            indents,
            &advice,
            Rank::Advice,
        ));
    }
    for hint in &reasons.hints {
        let indents = [&*format!("{BAD}hint:{BAD:#} "), "      "];
        blocks.push(Block::of_prose(None, indents, &hint.text, Rank::Advice));
    }
    if !warnings.is_empty() {
        let text = warnings[..warnings.len().min(FEW)].join("\n");
        blocks.push(Block::of_prose(None, ["", ""], &text, Rank::Fact));
    }
    for form in blocks.last_mut().into_iter().flat_map(|it| &mut it.forms) {
        form.lines.push(String::new());
    }
    blocks
}

impl Block {
    /// It may shrink to its first line. `indents` are for that line and for the others.
    fn of_prose(heading: Option<String>, indents: [&str; 2], text: &str, rank: Rank) -> Self {
        let form = |most| {
            let lines = text.lines().map(harmless);
            let indent = |(index, line)| format!("{}{line}", indents[usize::from(index > 0)]);
            let lines = lines.take(most).enumerate().map(indent);
            Form::clipped(heading.clone().into_iter().chain(lines).collect())
        };
        Self::new(vec![form(usize::MAX), form(1)], rank)
    }

    fn of_trial(trial: &TrialView, note: &[String], with_stderr: bool, rank: Rank) -> Self {
        let start = [std::slice::from_ref(&trial.headline), note].concat();
        let mut forms = Vec::from_iter(trial.forms.iter().map(|form| {
            let stderr = if with_stderr { &form.stderr[..] } else { &[] };
            Form {
                is_whole: form.is_whole,
                ..Form::clipped([&start[..], &form.lines, stderr, &[String::new()]].concat())
            }
        }));
        if rank == Rank::OtherCase {
            forms.push(Form::clipped(start));
        }
        Self::new(forms, rank)
    }

    fn new(forms: Vec<Form>, rank: Rank) -> Self {
        let in_use = 0;
        Self {
            forms,
            in_use,
            rank,
        }
    }

    fn form(&self) -> &Form {
        &self.forms[self.in_use]
    }
}

/// Shortens the least important blocks first: evenly, and starting with the later ones.
fn fit(blocks: &mut [Block], lines: usize) {
    while blocks.iter().map(|it| it.form().lines.len()).sum::<usize>() > lines {
        let shrinkable = blocks.iter_mut().rev();
        let shrinkable = shrinkable.filter(|block| block.in_use + 1 < block.forms.len());
        match shrinkable.min_by_key(|block| (block.rank, block.in_use)) {
            Some(block) => block.in_use += 1,
            None => return,
        }
    }
}
