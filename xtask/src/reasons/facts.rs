//! What is true of all a program's wrong answers, whatever the problem.

use std::collections::BTreeSet;

use crate::compare::Matching;
use crate::judge::{Answer, History, Judge, Outputs};
use crate::text::{self, excerpt};

/// Fewer different answers than this could share an offset or a factor by chance.
const CONVINCING: usize = 3;

pub(super) fn of(outputs: &Outputs, history: &History, judge: &Judge<'_>) -> Option<String> {
    let wrong = &outputs.wrong[..];
    let overlong = overlong(outputs, history);
    if wrong.is_empty() || !outputs.are_all {
        return overlong;
    }
    // Where a checker decides, the expected answer is only one of many.
    let matching = judge.comparison.matching;
    matching
        .and_then(|matching| near_miss(wrong, matching, judge.suite.problem.is_none()))
        .or(overlong)
        .or_else(|| constant(outputs))
        .or_else(|| drift(wrong, matching?))
        .or_else(|| matching.and_then(|_| cut_short(wrong)))
}

/// It gives no count, which would include inputs that are no cases and so contradict the summary.
fn subject(count: usize) -> &'static str {
    match count {
        1 => "The wrong answer",
        _ => "Every wrong answer found",
    }
}

fn overlong(outputs: &Outputs, history: &History) -> Option<String> {
    let count = history.wrong_count;
    let holds = count > 0 && history.overlong_count == count && outputs.debug_lines.is_none();
    let subject = subject(count);
    holds.then(|| format!("{subject} has several lines, where one is expected."))
}

fn constant(outputs: &Outputs) -> Option<String> {
    let all = Vec::from_iter(outputs.wrong.iter().chain(&outputs.right));
    let is_constant = |text: fn(&Answer) -> &[u8]| {
        let same = |it: &&Answer| Matching::WORDS.accepts(text(all[0]), text(it));
        all.iter().all(same)
    };
    let holds = is_constant(|it| &it.output) && !is_constant(|it| &it.expected);
    let output = match excerpt::one_line(&all[0].output) {
        shown if shown.is_empty() => "nothing".to_owned(),
        shown => format!("`{shown}`"),
    };
    let count = all.len();
    (holds && count >= CONVINCING)
        .then(|| format!("The program prints {output} whatever the input ({count} tried)."))
}

/// The least leniency under which every wrong answer is right.
fn near_miss(wrong: &[Answer], matching: Matching, takes_flags: bool) -> Option<String> {
    let (tolerance, ignores_case) = match matching {
        Matching::Lines => (None, false),
        Matching::Words {
            tolerance,
            ignores_case,
        } => (tolerance, ignores_case),
    };
    let find = |what: &str, flag: &str, lenient: Matching| {
        let is_right = |it: &Answer| lenient.accepts(&it.expected, &it.output);
        let is_enough = wrong.iter().all(is_right);
        is_enough.then(|| (what.to_owned(), flag.to_owned()))
    };
    let rounding = |error: f64| {
        let what = format!("an absolute or relative error of at most {error:e}");
        let lenient = Matching::words(Some(error), ignores_case);
        find(&what, &format!("--tolerance {error:e}"), lenient)
    };
    let (what, flag) = find("spaces or line breaks", "--words", Matching::WORDS)
        .or_else(|| {
            find(
                "letter case",
                "--ignore-case",
                Matching::words(tolerance, true),
            )
        })
        .or_else(|| [1e-9, 1e-6, 1e-4, 1e-2].into_iter().find_map(rounding))?;
    let fact = format!("{} is right but for {what}.", subject(wrong.len()));
    Some(match takes_flags {
        true => format!("{fact}\nIf the problem allows that, add {flag}."),
        false => fact,
    })
}

/// How the wrong numbers lie against the right ones.
fn drift(wrong: &[Answer], matching: Matching) -> Option<String> {
    let mut pairs: Vec<(f64, f64)> = Vec::new();
    for answer in wrong {
        let [wanted, got] =
            [&answer.expected, &answer.output].map(|it| Vec::from_iter(text::words(it)));
        let known = pairs.len();
        for (wanted, got) in wanted.iter().zip(&got) {
            if !matching.accepts(wanted, got) {
                pairs.push((exact(wanted)?, exact(got)?));
            }
        }
        if wanted.len() != got.len() || pairs.len() == known {
            return None;
        }
    }
    let (wanted, got) = pairs[0];
    let all = |holds: &dyn Fn(f64, f64) -> bool| pairs.iter().all(|&(a, b)| holds(a, b));
    let side = if got > wanted { "high" } else { "low" };
    if wrong.len() < 2 || !all(&|a, b| a != b && (b > a) == (got > wanted)) {
        return None;
    }
    let different = BTreeSet::from_iter(pairs.iter().map(|pair| pair.0.to_bits()));
    let (offset, factor) = (got - wanted, got / wanted);
    let how = if different.len() < CONVINCING {
        format!("too {side}")
    } else if all(&|a, b| b - a == offset) {
        format!("too {side} by exactly {}", offset.abs())
    } else if factor > 1.0 && factor.fract() == 0.0 && all(&|a, b| b == a * factor) {
        format!("exactly {factor} times the right one")
    } else if factor.recip().fract() == 0.0 && all(&|a, b| a == b / factor) {
        format!("exactly 1/{} of the right one", factor.recip())
    } else {
        format!("too {side}")
    };
    let is_one_number = wrong
        .iter()
        .all(|it| text::words(&it.expected).count() == 1);
    Some(match is_one_number {
        true => format!("{} is {how}.", subject(wrong.len())),
        false => format!("Every wrong number found is {how}."),
    })
}

fn cut_short(wrong: &[Answer]) -> Option<String> {
    let is_short =
        |it: &Answer| text::words(&it.output).count() < text::words(&it.expected).count();
    let holds = wrong.len() > 1 && wrong.iter().all(is_short);
    holds.then(|| format!("{} has fewer values than expected.", subject(wrong.len())))
}

/// A number that is small enough for its arithmetic to be trusted.
fn exact(word: &[u8]) -> Option<f64> {
    text::number(word).filter(|value| value.abs() < 1e15)
}
