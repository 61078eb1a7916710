//! Finds the test on which an answer first goes wrong, in an input that holds several.

use crate::compare::Objection;
use crate::judge::Trial;
use crate::text;

pub(super) struct FailingTest {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: Vec<u8>,
    /// How many tests there are, and how many lines each takes.
    pub(super) count: usize,
    pub(super) length: usize,
}

impl FailingTest {
    /// The first line must count tests of one length, whose answers have one length too. Or else
    /// each line is a test, with one line of answer.
    pub(super) fn find(trial: &Trial) -> Option<Self> {
        let (Some(Objection::Mismatch(mismatch)), None) = (&trial.objection, &trial.dialogue)
        else {
            return None;
        };
        let lines = || text::lines(&trial.input);
        let total = lines().count();
        let answers = text::lines(trial.expected.as_ref()?).count();
        let stated = String::from_utf8_lossy(lines().next()?).trim().parse().ok();
        let fits = |&count: &usize| {
            count > 1 && (total - 1).is_multiple_of(count) && answers.is_multiple_of(count)
        };
        let (heading, count) = match stated.filter(fits) {
            Some(count) => (1, count),
            None => (total.checked_sub(answers).filter(|&it| it <= 1)?, answers),
        };
        let length = (total - heading).checked_div(count).filter(|&it| it > 0)?;
        let index = mismatch.lines[0].checked_div(answers / count)?;
        // Tests that differ in length may fill as many lines by chance, but seldom start alike.
        let starts = lines().skip(heading).step_by(length);
        let mut widths = starts.map(|line| text::words(line).count());
        let first = widths.next();
        let is_regular = length == 1 || widths.all(|width| Some(width) == first);
        (index < count && is_regular).then(|| Self {
            number: index + 1,
            text: Vec::from_iter(lines().skip(heading + index * length).take(length)).join(&b'\n'),
            count,
            length,
        })
    }
}
