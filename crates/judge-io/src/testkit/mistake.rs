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
    advice: Option<Advice>,
    pub(super) section: String,
    pub(super) combinations: Vec<Mistake>,
    pub(super) neighbours: Box<dyn Fn() -> Vec<Mistake>>,
    pub(super) showings: Box<dyn Fn() -> Inputs>,
}

type Inputs = Box<dyn Iterator<Item = String>>;

type TextSolver = dyn Fn(&str) -> Outcome<String>;

/// A mistake in words.
struct Advice {
    /// The end of "Your answers match a solver that".
    does: String,
    mend: String,
}

impl Mistake {
    /// `solve` takes and gives the problem's text. It fails only on input that the problem refuses,
    /// or that would take it too long.
    pub fn new(name: impl Into<String>, solve: impl Fn(&str) -> Outcome<String> + 'static) -> Self {
        Self {
            name: name.into(),
            solve: Box::new(solve),
            advice: None,
            section: String::new(),
            combinations: Vec::new(),
            neighbours: Box::new(Vec::new),
            showings: Box::new(|| Box::new(std::iter::empty())),
        }
    }

    /// Lets it be named. `does` ends the sentence "Your answers match a solver that".
    ///
    /// Wrong solvers with the same `does` count as one mistake, under the first one's name.
    #[must_use]
    pub fn diagnosed(mut self, does: impl Into<String>, mend: impl Into<String>) -> Self {
        self.advice = Some(Advice {
            does: does.into(),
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

    /// Gives it inputs on which it is likely to go wrong, where the kit's probes might hold too few.
    /// They should be unlike each other, and the same on each call.
    #[must_use]
    pub fn shown_by(mut self, inputs: impl Fn() -> Inputs + 'static) -> Self {
        self.showings = Box::new(inputs);
        self
    }

    /// Wrong solvers that have the same count as one mistake.
    pub(super) fn does(&self) -> Option<&str> {
        Some(&self.advice.as_ref()?.does)
    }

    /// Its name, its sentence, its mend and its section, if it can be named. A `twin` is another
    /// mistake that no answer has told from it.
    pub(super) fn diagnosis(&self, twin: Option<&Self>) -> Option<[String; 4]> {
        let Advice { does, mend } = self.advice.as_ref()?;
        let (mut does, mut mend) = (does.clone(), mend.clone());
        if let Some(twin) = twin {
            let other = twin.advice.as_ref()?;
            does += &format!(", or one that {}", other.does);
            if other.mend != mend {
                mend += &format!("\nOr: {}", other.mend);
            }
        }
        let sentence = format!("Your answers match a solver that {does}.");
        Some([self.name.clone(), sentence, mend, self.section.clone()])
    }

    /// Whether it prints what the program did; `None` if it has no answer.
    pub(super) fn agrees(&self, case: &Case) -> Option<bool> {
        Some(same(&(self.solve)(&case.input).ok()?, &case.output))
    }
}
