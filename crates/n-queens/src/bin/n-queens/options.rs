//! The options that choose how the counter runs.

use std::num::NonZeroUsize;

use anyhow::ensure;
use clap::builder::PossibleValuesParser;
use n_queens::{Counter, Error, Kernel};

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Use at most T threads [default: one for each core]
    #[arg(long, value_name = "T")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// The vector instructions to use [default: auto]
    #[arg(long, value_name = "NAME", value_parser = kernel_names())]
    kernel: Option<String>,
}

impl Options {
    pub(crate) fn kernel(&self) -> Option<Kernel> {
        Kernel::all().find(|kernel| self.kernel.as_deref() == Some(kernel.name()))
    }

    pub(crate) fn counter(&self) -> anyhow::Result<Counter> {
        let mut counter = Counter::new();
        if let Some(threads) = self.threads {
            counter = counter.threads(threads);
        }
        if let Some(kernel) = self.kernel() {
            ensure!(kernel.is_available(), Error::KernelUnavailable(kernel));
            counter = counter.kernel(kernel);
        }
        Ok(counter)
    }
}

fn kernel_names() -> PossibleValuesParser {
    PossibleValuesParser::new(std::iter::once("auto").chain(Kernel::all().map(Kernel::name)))
}
