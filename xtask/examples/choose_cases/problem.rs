//! What the choice needs to know about a problem.

use std::num::NonZeroUsize;

use judge_io::testkit::Kit;

/// An input that might become a case, by its number.
pub(crate) type Candidate = u32;

pub(crate) trait Problem: Sync {
    const NAME: &str;
    /// A solver with one thing wrong.
    type Slip: Send + Sync;
    /// An input with its answer.
    type Case: Sync;

    fn kit(&self) -> impl Kit;

    /// Inputs that are cases whatever they expose.
    fn fixed(&self) -> Vec<String>;

    /// Each kind of slip in words, with its slips. The last is the known mistakes.
    fn kinds(&self) -> Vec<(&'static str, Vec<Self::Slip>)>;

    fn case(&self, input: &str, answer: &str) -> Self::Case;

    fn shows(&self, slip: &Self::Slip, case: &Self::Case) -> bool;

    fn candidate(&self, number: Candidate) -> String;

    /// All the candidates on which the slip shows, in order.
    fn showings(&self, slip: &Self::Slip) -> Vec<Candidate>;

    /// Whether cases that are chosen for other slips are likely to expose it too.
    fn is_common(&self, _slip: &Self::Slip) -> bool {
        false
    }

    /// With our solver's answer.
    fn solved(&self, input: &str) -> Self::Case {
        let answer = self.kit().solve(input, NonZeroUsize::MIN);
        self.case(input, &answer.expect("the input is legal"))
    }

    fn is_exposed(&self, slip: &Self::Slip, cases: &[Self::Case]) -> bool {
        cases.iter().any(|case| self.shows(slip, case))
    }
}
