//! What `stress` tried before it stopped.

use super::style::GOOD;
use crate::judge::{Exploration, Failure, Judge, Outcome};
use crate::text::excerpt::harmless;
use crate::text::units;

/// Passing fewer inputs than this shows little.
const FEW_INPUTS: usize = 200;

pub(crate) fn lines<T>(judge: &Judge<'_>, outcome: &Outcome<'_, T>, seed: u64) -> Vec<String> {
    let mut lines = Vec::from_iter(cases(judge, outcome));
    if let Some(exploration) = &outcome.exploration {
        let effort = harmless(search(exploration, &judge.authority(), seed));
        if outcome.failure.is_some() {
            lines.push(effort);
        } else {
            lines.push(format!("{GOOD}no counter-example{GOOD:#}: {effort}"));
            lines.extend(advice(exploration));
        }
    }
    lines.extend(outcome.failure.as_ref().map(shrinking));
    lines
}

fn cases<T>(judge: &Judge<'_>, outcome: &Outcome<'_, T>) -> Option<String> {
    let noun = match judge.suite.is_gathered() {
        true => "case",
        false => "committed case",
    };
    let judged = outcome.cases.iter().flat_map(|it| it.verdict).count();
    let failed = outcome.cases.iter().filter(|it| it.failed()).count();
    let mut line = match (failed, units::count(judged, noun)) {
        _ if judged == 0 => return None,
        (0, cases) => format!("passed {cases}"),
        (_, cases) => format!("failed {failed} of {cases}"),
    };
    let unrun = judge.suite.cases.all.len() - outcome.cases.len();
    if unrun > 0 {
        line += &format!(", and did not run the other {unrun}");
    }
    Some(line)
}

fn search(exploration: &Exploration, authority: &str, seed: u64) -> String {
    let inputs = units::count(exploration.tried, "input");
    let time = units::time(exploration.time.as_secs_f64());
    let effort = format!("in {time} against {authority} (seed {seed})");
    match (exploration.skipped, exploration.is_complete) {
        (_, true) if exploration.tried == 0 => {
            "the cases are all the inputs that there are".to_owned()
        }
        (0, true) => format!("tried {inputs}, all there are, {effort}"),
        (0, false) => format!("tried {inputs} {effort}"),
        (skipped, _) => format!(
            "tried {inputs} {effort}, and skipped {skipped} that repeated a case or were too large"
        ),
    }
}

fn advice(exploration: &Exploration) -> Option<String> {
    let longer = (exploration.time.as_secs_f64() * 10.0).ceil();
    (!exploration.is_complete && exploration.tried < FEW_INPUTS)
        .then(|| format!("That is only a few inputs, which shows little; try --seconds {longer}"))
}

fn shrinking(failure: &Failure<'_>) -> String {
    let culprit = harmless(failure.start.map_or("the last one", |case| &case.name));
    let until = String::from_iter(failure.shrunk_until.map(|end| format!(", until {end}")));
    match failure.shrinking_steps {
        0 => format!("{culprit} failed, and no simpler one was found{until}"),
        steps => format!(
            "{culprit} failed; shrunk in {}{until}",
            units::count(steps, "step")
        ),
    }
}
