//! What is certainly true of a program's scores, whatever its mistake is.

mod theory;
mod too_high;
mod too_low;

use std::cmp::Ordering;

use super::score::Score;
use crate::Rule;

/// So many wrong scores in each direction are examined, which keeps the search quick.
const MOST_EXAMINED: usize = 40;

pub(super) fn facts(scores: &[Score], rule: Rule) -> Vec<String> {
    let those = |order, most| -> Vec<&Score> {
        let chosen = scores.iter().filter(|it| it.printed.cmp(&it.best) == order);
        chosen.take(most).collect()
    };
    let low = those(Ordering::Less, MOST_EXAMINED);
    let high = those(Ordering::Greater, MOST_EXAMINED);
    let right = those(Ordering::Equal, usize::MAX);

    let mut facts = [
        too_low::facts(&low, &right, rule),
        too_high::facts(&high, &right, rule),
    ];
    if scores.first().is_some_and(|it| it.printed > it.best) {
        facts.reverse();
    }
    facts.concat()
}
