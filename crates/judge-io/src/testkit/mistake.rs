//! Wrong solvers, and what to tell someone whose program answers as one does.

use std::error::Error;

use super::case::{same, Case};

/// The result of a kit's method; it fails on an input that the problem refuses.
pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// A solver with a known mistake. The problem's test cases must reject it.
///
/// Later ones with the same name are its *dialects*: they make the same mistake, and differ in a
/// detail that is beside the point. Only a diagnosis uses those.
pub struct Mistake {
    pub(super) name: String,
    pub(super) solve: Box<TextSolver>,
    pub(super) advice: Option<Advice>,
    section: String,
    pub(super) combinations: Vec<Mistake>,
    pub(super) neighbours: Box<dyn Fn() -> Vec<Mistake>>,
}

type TextSolver = dyn Fn(&str) -> Outcome<String>;

/// A mistake in words.
pub(super) struct Advice {
    /// "Your answers match a solver that…"
    pub(super) sentence: String,
    pub(super) mend: String,
}

impl Mistake {
    /// `solve` takes and gives the judge's text. It fails only on input that the problem refuses,
    /// or that would take it too long.
    pub fn new(name: impl Into<String>, solve: impl Fn(&str) -> Outcome<String> + 'static) -> Self {
        Self {
            name: name.into(),
            solve: Box::new(solve),
            advice: None,
            section: String::new(),
            combinations: Vec::new(),
            neighbours: Box::new(Vec::new),
        }
    }

    /// Lets it be named. `does` ends the sentence "Your answers match a solver that".
    ///
    /// Wrong solvers with the same `does` count as one mistake, under the first one's name.
    #[must_use]
    pub fn diagnosed(mut self, does: impl Into<String>, mend: impl Into<String>) -> Self {
        self.advice = Some(Advice {
            sentence: format!("Your answers match a solver that {}.", does.into()),
            mend: mend.into(),
        });
        self
    }

    /// Points its diagnosis to a section of the crate's `docs/lesson.md`, as a link spells it.
    #[must_use]
    pub fn taught_in(mut self, section: impl Into<String>) -> Self {
        self.section = section.into();
        self
    }

    /// Lets it be named beside a second mistake. Each of `others` makes both this mistake and the
    /// one whose name it has.
    #[must_use]
    pub fn combined(mut self, others: Vec<Mistake>) -> Self {
        self.combinations = others;
        self
    }

    /// Gives it solvers with a wider or narrower form of its mistake. It is named only once the
    /// program has been told apart from each of them that a probe can tell apart.
    #[must_use]
    pub fn near(mut self, neighbours: impl Fn() -> Vec<Mistake> + 'static) -> Self {
        self.neighbours = Box::new(neighbours);
        self
    }

    pub(super) fn sentence(&self) -> Option<&str> {
        Some(&self.advice.as_ref()?.sentence)
    }

    /// Its name, its sentence, its mend and its section, if it can be named.
    pub(super) fn diagnosis(&self) -> Option<[String; 4]> {
        let Advice { sentence, mend } = self.advice.as_ref()?;
        Some([&self.name, sentence, mend, &self.section].map(String::clone))
    }

    /// Whether it prints what the program did; `None` if it has no answer.
    pub(super) fn agrees(&self, case: &Case) -> Option<bool> {
        Some(same(&(self.solve)(&case.input).ok()?, &case.output))
    }
}
