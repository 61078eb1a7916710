//! Which answers are right, as settings say it before anything is built.

use std::path::PathBuf;

const PROGRAMS: [&str; 2] = ["checker", "validator"];

/// With none of these, outputs are compared line by line.
#[derive(Clone, Default, PartialEq, clap::Args)]
pub(crate) struct Rules {
    /// Compare word by word, whatever the whitespace
    #[arg(long, conflicts_with_all = PROGRAMS)]
    pub(crate) words: bool,

    /// Compare word by word, whatever the letter case
    #[arg(long, conflicts_with_all = PROGRAMS)]
    pub(crate) ignore_case: bool,

    /// Compare word by word; fractions match within EPS, absolute or relative
    #[arg(long, value_name = "EPS", allow_negative_numbers = true, conflicts_with_all = PROGRAMS)]
    #[arg(value_parser = |text: &str| tolerance(text.parse().unwrap_or(f64::NAN)))]
    pub(crate) tolerance: Option<f64>,

    /// Ask this testlib checker, run as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE", conflicts_with = "validator")]
    pub(crate) checker: Option<PathBuf>,

    /// Ask this Kattis validator, run as `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`
    #[arg(long, value_name = "FILE")]
    pub(crate) validator: Option<PathBuf>,

    /// Further arguments for the validator
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(requires = "validator")]
    pub(crate) validator_args: Option<String>,

    /// Let the validator talk to the solution, as on Kattis
    #[arg(long, requires = "validator")]
    pub(crate) interactive: bool,

    /// Let this testlib interactor talk to the solution, run as `interactor INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE", conflicts_with = "validator")]
    pub(crate) interactor: Option<PathBuf>,
}

impl Rules {
    pub(crate) fn has_interactor(&self) -> bool {
        self.interactive || self.interactor.is_some()
    }
}

pub(crate) fn tolerance(error: f64) -> Result<f64, &'static str> {
    let advice = "a tolerance is a number from 0 up to but not including 1, such as 1e-6";
    (0.0..1.0).contains(&error).then_some(error).ok_or(advice)
}
