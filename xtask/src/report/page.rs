//! Chooses which trials to show, and how fully, so that a problem's report fits one screen.

use anyhow::Result;

use super::style::{field, names, BAD};
use super::trial::TrialView;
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

/// A part of the report in its forms, from the longest down.
struct Block {
    forms: Vec<Vec<String>>,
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
            trial: TrialView::new(trial, &case.title(), in_full),
            note: note.filter(|_| !is_varied && !is_silent),
        }))
    }
}

/// The reasons, and then the trials. `spent` is how many other lines the problem's report has.
pub(crate) fn page(
    judge: &Judge<'_>,
    outcome: &Outcome<'_, Option<CaseView>>,
    reasons: &Reasons,
    in_full: bool,
    spent: usize,
) -> Vec<String> {
    let entries = |is_wanted: fn(&CaseResult<_>) -> bool| {
        let results = outcome.cases.iter().filter(|result| is_wanted(result));
        Vec::from_iter(results.filter_map(|it| Some((it.case, it.kept.as_ref()?))))
    };
    let title = match judge.suite.problem {
        Some(problem) => format!("{}, on the simplest input found", problem.name),
        None => "counter-example".to_owned(),
    };
    let simplest = outcome.failure.as_ref().filter(|it| it.case().is_none());
    let simplest = simplest.map(|failure| TrialView::new(&failure.trial, &title, false));
    let (failed, mut shown, mut rest) = (entries(|it| it.failed()), entries(|_| true), Vec::new());
    if !in_full {
        shown = most_telling(&failed, simplest.as_ref());
        rest = others(&failed, &shown);
        shown.extend(entries(|it| !it.failed()).into_iter().take(MOST_OUTPUTS));
    }

    let has_sample = shown.first().is_some_and(|(case, _)| case.is_sample());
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

    let source = judge.solution.source.as_ref();
    let warnings = source.filter(|it| !it.wants_warnings && outcome.failure.is_some());
    let mut blocks = explanation(reasons, warnings.map_or(&[], |source| &source.warnings));
    for (index, (trial, note, rank)) in trials.iter().enumerate() {
        let mut earlier = trials[..index].iter();
        let repeats = !in_full && earlier.any(|(it, ..)| it.kind.is_same_crash(&trial.kind));
        blocks.push(Block::of_trial(trial, note, !repeats, *rank));
    }
    let room = PAGE_LINES.saturating_sub(spent + rest.len());
    [fit(&blocks, if in_full { usize::MAX } else { room }), rest].concat()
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
    let plain = |text: &str| Block::of_prose(["", ""], text, Rank::Fact);
    let mut blocks = Vec::from_iter(reasons.facts.iter().map(|fact| plain(fact)));
    for mistake in &reasons.diagnoses {
        let mut block = Block::of_prose(["    "; 2], &mistake.mend, Rank::Advice);
        for form in &mut block.forms {
            form.insert(0, format!("{BAD}{}{BAD:#}", harmless(&mistake.sentence)));
        }
        blocks.push(block);
    }
    for hint in &reasons.hints {
        let indents = [&*format!("{BAD}hint:{BAD:#} "), "      "];
        blocks.push(Block::of_prose(indents, &hint.text, Rank::Advice));
    }
    if !warnings.is_empty() {
        blocks.push(plain(&warnings[..warnings.len().min(FEW)].join("\n")));
    }
    for form in blocks.last_mut().into_iter().flat_map(|it| &mut it.forms) {
        form.push(String::new());
    }
    blocks
}

impl Block {
    /// It may shrink to its first line. `indents` are for that line and for the others.
    fn of_prose(indents: [&str; 2], text: &str, rank: Rank) -> Self {
        let indent =
            |(index, line)| format!("{}{}", indents[usize::from(index > 0)], harmless(line));
        let form = |most| text.lines().take(most).enumerate().map(indent).collect();
        let forms = vec![form(usize::MAX), form(1)];
        Self { forms, rank }
    }

    fn of_trial(trial: &TrialView, note: &[String], with_stderr: bool, rank: Rank) -> Self {
        let start = [std::slice::from_ref(&trial.headline), note].concat();
        let mut forms = Vec::from_iter(trial.forms.iter().map(|form| {
            let stderr = if with_stderr { &form.stderr[..] } else { &[] };
            [&start[..], &form.fields, stderr, &[String::new()]].concat()
        }));
        forms.extend((rank == Rank::OtherCase).then_some(start));
        Self { forms, rank }
    }
}

/// Shortens the least important blocks first: evenly, and starting with the later ones.
fn fit(blocks: &[Block], room: usize) -> Vec<String> {
    let mut in_use = vec![0; blocks.len()];
    loop {
        let forms = (0..blocks.len()).map(|at| &blocks[at].forms[in_use[at]]);
        let lines = Vec::from_iter(forms.flatten().cloned());
        let shrinkable = (0..blocks.len()).filter(|&at| in_use[at] + 1 < blocks[at].forms.len());
        let importance = |&at: &usize| (blocks[at].rank, in_use[at]);
        match shrinkable.rev().min_by_key(importance) {
            Some(at) if lines.len() > room => in_use[at] += 1,
            _ => return lines,
        }
    }
}
