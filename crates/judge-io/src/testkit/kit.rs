//! What a problem implements.

use std::num::NonZeroUsize;

use super::case::Case;
use super::mistake::{Mistake, Outcome};

/// What the runner needs to know about a problem. Inputs and answers are the problem's text.
pub trait Kit {
    /// Inputs within the problem's limits, the most telling first. Ends only once it has given all.
    fn generate(&self, seed: u64) -> Box<dyn Iterator<Item = String>>;

    /// Legal inputs that are strictly simpler than `input`, the boldest step first.
    fn shrink(&self, input: &str) -> Outcome<Vec<String>>;

    /// The answer by a slow, plainly right method that shares no logic with the solver.
    fn oracle(&self, input: &str) -> Outcome<String>;

    /// The real solver's answer, on at most `threads` threads.
    fn solve(&self, input: &str, threads: NonZeroUsize) -> Outcome<String>;

    /// The answer by the usual plain method, or `None` where that would take minutes.
    fn baseline(&self, input: &str) -> Outcome<Option<String>> {
        self.oracle(input).map(Some)
    }

    /// The inputs that a benchmark times by default.
    fn bench_inputs(&self) -> Vec<String>;

    /// The vector kernel that the solver picks on this processor, if it has kernels.
    fn kernel(&self) -> Option<String> {
        None
    }

    /// Wrong solvers, each of which the problem's test cases must reject.
    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }

    /// The wrong solvers that a diagnosis weighs. Beside the mistakes there may be thousands of small
    /// slips, so it may leave out any that these cases refute.
    fn suspects(&self, _cases: &[Case]) -> Vec<Mistake> {
        self.mistakes()
    }

    /// Legal inputs that tell wrong solvers apart, and that even a slow program answers at once.
    fn probes(&self, seed: u64) -> Box<dyn Iterator<Item = String>> {
        self.generate(seed)
    }

    /// Paragraphs that are certainly true of a program's answers, whatever its mistake is.
    ///
    /// The first case is the failure that the report shows, and at least one case is not right.
    /// Long lines are wrapped, and a paragraph that would end past the ninth line is left out.
    fn facts(&self, _cases: &[Case]) -> Vec<String> {
        Vec::new()
    }

    /// The same problem under a variant of the rules that its manifest declares.
    fn variant(&self, _name: &str) -> Option<Box<dyn Kit>> {
        None
    }
}
