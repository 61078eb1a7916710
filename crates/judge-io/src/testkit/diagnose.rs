//! Names a program's mistake from its answers alone, after trying to refute that name.
//!
//! Among thousands of wrong solvers, one matches a few wrong answers by chance. It may even match
//! every step by which a failing input was shrunk, since those are much alike. So a suspect has to
//! pass three tests on *probes*: the kit's fixed stream, which owes nothing to the program, and for a
//! rare mistake the suspect's own inputs.
//!
//! - It gives the program's answers to the first probes, which were not chosen for it.
//! - It predicts the program's wrong answers to the first probes on which its mistake shows.
//! - It wins the first probe that tells it from a *rival*: one of its neighbours, or a suspect with
//!   another diagnosis.
//!
//! Two mistakes that no probe tells apart are named together, as alternatives.
//!
//! Nothing is kept between requests. The same walk along the probes first finds the inputs to ask
//! for, and then finds them answered.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::num::NonZeroUsize;

use super::case::{same, Case};
use super::kit::Kit;
use super::mistake::Mistake;
use super::suspect::{matches, suspects, Fault, Suspect, ENOUGH_SHOWINGS};

/// The protocol's limit on the inputs after `try`.
const MOST_INPUTS: usize = 16;
/// How many probes every suspect faces.
const UNCHOSEN: usize = 8;
/// How many wrong answers each mistake should predict.
const PREDICTIONS: usize = 5;
/// How many probes the suspects may add.
const MOST_SHOWINGS: usize = 100;
/// How often wrong solvers may be run on a walk.
const EFFORT: usize = 8000;

/// The reply to `diagnose`, as the protocol has it.
pub(super) fn diagnose(kit: &dyn Kit, mut cases: Vec<Case>, may_try: bool) -> Vec<String> {
    if cases.iter().all(Case::is_right) {
        return Vec::new();
    }
    // One wrong answer rules out nearly every wrong solver, and a short input does so soonest.
    cases.sort_by_key(|case| (case.is_right(), case.input.len()));
    let mistakes = kit.suspects(&cases);
    let suspects = suspects(&mistakes, &cases);
    let Some(first) = suspects.first() else {
        return Vec::new();
    };
    // Only what every suspect does can be named, so the first one's neighbours are enough.
    let mut neighbours = (first.solver.neighbours)();
    neighbours.retain(|neighbour| matches(neighbour, &cases));

    let walk = Walk::along_probes(kit, &suspects, &neighbours, &cases);
    if may_try && !walk.unanswered.is_empty() {
        return [vec!["try".into()], walk.unanswered].concat();
    }
    let is_common = |fault: &&Fault| {
        let does_it = |it: &Prediction| it.fault.mistake.does() == fault.mistake.does();
        let proven = |it: &&Prediction| does_it(it) && it.is_proven(walk.ran_out);
        walk.predictions.iter().filter(proven).count() == suspects.len()
    };
    let common = first.faults.iter().filter(is_common);
    let mut found = Vec::from_iter(common.filter_map(|it| it.mistake.diagnosis(None)));
    if found.is_empty() && !walk.rival_unrefuted {
        found.extend(
            walk.twins()
                .and_then(|[one, other]| one.diagnosis(Some(other))),
        );
    }
    if found.is_empty() || walk.neighbour_unrefuted {
        return Vec::new();
    }
    [vec!["found".into()], found.concat()].concat()
}

/// What the probes have to say about the suspects.
struct Walk<'a> {
    /// Probes that would test a suspect, and that the program has not answered.
    unanswered: Vec<String>,
    predictions: Vec<Prediction<'a>>,
    /// One of those probes would tell the first suspect from a neighbour.
    neighbour_unrefuted: bool,
    /// One of them would tell two suspects apart.
    rival_unrefuted: bool,
    /// The kit has no more probes.
    ran_out: bool,
}

/// The probes on which one mistake of one suspect shows.
struct Prediction<'a> {
    suspect: usize,
    fault: &'a Fault<'a>,
    made: usize,
    come_true: usize,
}

impl Prediction<'_> {
    /// A mistake that shows only once, such as on the smallest board, can be named if every probe
    /// has been seen.
    fn is_proven(&self, ran_out: bool) -> bool {
        let all_seen = ran_out && self.come_true == self.made;
        self.come_true > 0 && (all_seen || self.fault.showings >= ENOUGH_SHOWINGS)
    }
}

impl<'a> Walk<'a> {
    fn along_probes(
        kit: &dyn Kit,
        suspects: &'a [Suspect<'a>],
        neighbours: &[Mistake],
        cases: &[Case],
    ) -> Self {
        let solvers = suspects.iter().map(|suspect| suspect.solver);
        let solvers: Vec<&Mistake> = solvers.chain(neighbours).collect();
        let mut rivals = rivals(suspects, solvers.len());
        let mut walk = Self::new(suspects);
        let effort = Cell::new(0);
        let run = |solver: &Mistake, input: &str| {
            effort.set(effort.get() + 1);
            (solver.solve)(input).ok()
        };

        for (place, input) in probes(kit, suspects).enumerate() {
            let answers = vec![OnceCell::new(); solvers.len()];
            let answer = |at: usize| answers[at].get_or_init(|| run(solvers[at], &input));
            let is_answered = cases.iter().any(|case| same(&case.input, &input));
            let mut is_telling = place < UNCHOSEN;

            let right = kit.solve(&input, NonZeroUsize::MIN).ok();
            let wanted = |prediction: &Prediction| prediction.made < PREDICTIONS;
            for prediction in walk.predictions.iter_mut().filter(|it| wanted(it)) {
                let printed = answer(prediction.suspect);
                let shows = match &prediction.fault.mended[..] {
                    [] => differ(printed, &right),
                    dialects => dialects.iter().all(|it| differ(printed, &run(it, &input))),
                };
                prediction.made += usize::from(shows);
                prediction.come_true += usize::from(shows && is_answered);
                is_telling |= shows;
            }
            rivals.retain(|&(one, other)| {
                let apart = differ(answer(one), answer(other));
                walk.neighbour_unrefuted |= apart && other >= suspects.len();
                walk.rival_unrefuted |= apart;
                is_telling |= apart;
                !apart
            });

            if is_telling && !is_answered && !walk.unanswered.contains(&input) {
                walk.unanswered.push(input);
            }
            let settled = rivals.is_empty() && !walk.predictions.iter().any(wanted);
            let spent = walk.unanswered.len() == MOST_INPUTS || effort.get() > EFFORT;
            if spent || (settled && place >= UNCHOSEN) {
                return walk;
            }
        }
        walk.ran_out = true;
        walk
    }

    fn new(suspects: &'a [Suspect<'a>]) -> Self {
        let mut predictions = Vec::new();
        for (suspect, Suspect { faults, .. }) in suspects.iter().enumerate() {
            predictions.extend(faults.iter().map(|fault| Prediction {
                suspect,
                fault,
                made: 0,
                come_true: 0,
            }));
        }
        Self {
            unanswered: Vec::new(),
            predictions,
            neighbour_unrefuted: false,
            rival_unrefuted: false,
            ran_out: false,
        }
    }

    /// The two mistakes, if each suspect makes one of just two and has proved it.
    fn twins(&self) -> Option<[&'a Mistake; 2]> {
        let mut mistakes: Vec<&Mistake> = Vec::new();
        for prediction in &self.predictions {
            let Fault {
                mistake, mended, ..
            } = prediction.fault;
            if !mended.is_empty() || !prediction.is_proven(self.ran_out) {
                return None;
            }
            if mistakes.iter().all(|it| it.does() != mistake.does()) {
                mistakes.push(mistake);
            }
        }
        mistakes.try_into().ok()
    }
}

/// The kit's first probes, then the suspects' own in turn, and then the rest of the kit's.
fn probes(kit: &dyn Kit, suspects: &[Suspect]) -> impl Iterator<Item = String> {
    let mut streams = Vec::from_iter(suspects.iter().map(|it| (it.solver.showings)()));
    let turns = (0..streams.len()).cycle().take(MOST_SHOWINGS);
    let mut seen = HashSet::new();
    let showings = turns.filter_map(move |turn| streams[turn].next());
    let showings = showings.filter(move |input| seen.insert(input.clone()));
    let mut fixed = kit.probes(0);
    let first = Vec::from_iter(fixed.by_ref().take(UNCHOSEN));
    first.into_iter().chain(showings).chain(fixed)
}

/// The pairs to tell apart, as places in a list of the suspects and then the first one's neighbours.
fn rivals(suspects: &[Suspect], solvers: usize) -> Vec<(usize, usize)> {
    let sentences = |at: usize| suspects[at].faults.iter().map(|it| it.mistake.does());
    let pairs = (0..suspects.len()).flat_map(|other| (0..other).map(move |one| (one, other)));
    let disagreeing = pairs.filter(|&(one, other)| !sentences(one).eq(sentences(other)));
    let neighbours = (suspects.len()..solvers).map(|neighbour| (0, neighbour));
    disagreeing.chain(neighbours).collect()
}

/// A solver that has no answer differs from none.
fn differ(one: &Option<String>, other: &Option<String>) -> bool {
    matches!((one, other), (Some(one), Some(other)) if !same(one, other))
}
