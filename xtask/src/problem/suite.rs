//! What is judged: a solution, its settings and its cases, wherever those came from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

use super::declaration::Declaration;
use super::settings::Settings;
use super::{Home, Problem};
use crate::cases::{Beside, Cases, Package, Place};
use crate::compare::Rules;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Solution {
    File(PathBuf),
    Command(String),
    /// The problem's own solver.
    #[default]
    Ours,
}

#[derive(Default)]
pub(crate) struct Suite {
    /// The problem's name, or else where the cases are.
    pub(crate) title: String,
    pub(crate) solution: Solution,
    pub(crate) problem: Option<&'static Problem>,
    pub(crate) settings: Settings,
    pub(crate) cases: Cases,
    pub(crate) origin: Origin,
}

/// Where a suite's cases come from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The problem's own.
    Problem,
    /// The place that the user named.
    #[default]
    Named,
    /// The places beside the file.
    Beside,
    /// The problem whose number is in the file's name, and the places beside the file.
    Number,
}

impl Suite {
    /// With no cases yet. `flags` are the user's settings.
    pub(crate) fn new(solution: &Solution, flags: &Settings) -> Self {
        Self {
            solution: solution.clone(),
            settings: flags.clone(),
            ..Self::default()
        }
    }

    /// On the problem's own cases.
    pub(crate) fn of_problem(mut self, problem: &'static Problem) -> Result<Self> {
        let name = &problem.name;
        self.origin = Origin::Problem;
        match &problem.home {
            Home::Crate { root, .. } => {
                self.at(&root.join("testdata").join(name), Some(name), Some(problem))
            }
            Home::BuiltIn { cases, .. } => {
                (self.title, self.cases.all) = (name.clone(), cases(name));
                self.with_problem(Some(problem))
            }
        }
    }

    /// On the cases at `path`, which go by that title, or else by the path.
    pub(crate) fn at(
        mut self,
        path: &Path,
        title: Option<&str>,
        problem: Option<&'static Problem>,
    ) -> Result<Self> {
        let mut place = Place::open(path)?;
        place.title = title.map_or(place.title, str::to_owned);
        self.cases = place.cases()?;
        if let Some(description) = &place.description {
            self.settings = self.settings.or(description.into());
        }
        let may_be_empty = self.origin == Origin::Problem || self.settings.statement.is_interactive;
        ensure!(
            may_be_empty || !self.cases.all.is_empty(),
            "no cases in {}: expected pairs of files, such as 1.in and 1.out, or input1.txt and \
             output1.txt",
            path.display()
        );
        self.title = place.title.clone();
        if let Some(package) = place.package()? {
            self.follow(package)?;
        }
        self.with_problem(problem)
    }

    /// Takes what a package states, and Kattis's usual way of comparing. Any other takes flags.
    fn follow(&mut self, package: Package) -> Result<()> {
        let rules = &mut self.settings.rules;
        let is_unsaid = *rules == Rules::default();
        match (&package.validator, &package.arguments) {
            (Some(file), _) | (_, Some(file)) if is_unsaid => bail!(
                "{} says which answers are right, and is not read: give --validator, or a flag \
                 such as --tolerance",
                file.display()
            ),
            (_, Some(file)) if rules.validator.is_some() && rules.validator_args.is_none() => {
                bail!(
                    "{} gives the validator arguments, and is not read: pass them with \
                     --validator-args, or '' for none",
                    file.display()
                )
            }
            _ => rules.ignore_case |= is_unsaid,
        }
        self.settings.statement = self.settings.statement.clone().or(package.statement);
        self.cases.left_out.extend(package.left_out);
        Ok(())
    }

    /// On all the cases that belong to the file, which may be none.
    pub(crate) fn beside(mut self, file: &Path) -> Result<Self> {
        let name = file.display();
        fs::metadata(file).with_context(|| format!("cannot read {name}"))?;
        let beside = Beside::open(file)?;
        let described = beside.descriptions().map(Settings::from);
        let settings = described.fold(self.settings.clone(), Settings::or);
        let gather = |number| beside.cases(number, settings.files.output.as_deref());

        let mut problem = Problem::of_file(file)?;
        if beside.is_one_problem()
            || (problem.is_some() && is_named_for_codeforces(file) && !gather(None)?.all.is_empty())
        {
            problem = None;
        }
        if let Some(problem) = problem {
            let mut suite = self.of_problem(problem)?;
            suite.cases.append(gather(problem.number())?);
            suite.origin = Origin::Number;
            return Ok(suite);
        }
        self.cases = gather(None)?;
        self.title = match &self.cases.places()[..] {
            [place] => (*place).to_owned(),
            _ => name.to_string(),
        };
        (self.settings, self.origin) = (settings, Origin::Beside);
        Ok(self)
    }

    fn with_problem(mut self, problem: Option<&'static Problem>) -> Result<Self> {
        if let Some(problem) = problem {
            self.settings = self.settings.or(problem.declaration()?.settings.clone());
        }
        Ok(Self { problem, ..self })
    }

    /// Its problem's. No suite is made from a bad one.
    pub(crate) fn declaration(&self) -> Option<&'static Declaration> {
        self.problem?.declaration().ok()
    }

    pub(crate) fn has_problems_cases(&self) -> bool {
        matches!(self.origin, Origin::Problem | Origin::Number)
    }

    /// Whether its problem says that the cases are all the inputs that there are.
    pub(crate) fn is_exhaustive(&self) -> bool {
        self.declaration().is_some_and(|it| it.exhaustive)
    }

    /// The slips that no solution can have and pass, in words. That holds only of the problem's own
    /// cases, answers and way of comparing.
    pub(crate) fn rules_out(&self) -> Option<&'static str> {
        let declaration = self.declaration()?;
        let is_usual =
            self.settings.variant.is_none() && self.settings.rules == declaration.settings.rules;
        let slips = declaration.rules_out.as_deref();
        slips.filter(|_| self.has_problems_cases() && is_usual)
    }

    pub(crate) fn is_gathered(&self) -> bool {
        matches!(self.origin, Origin::Beside | Origin::Number)
    }

    pub(crate) fn require_interactor(&self) -> Result<()> {
        ensure!(
            self.settings.rules.has_interactor() || !self.settings.statement.is_interactive,
            "this problem is interactive: give --interactor FILE, or --validator FILE --interactive"
        );
        Ok(())
    }

    /// Fails on an input with no answer where the user named the cases, and nothing can give one.
    pub(crate) fn require_answers(&self) -> Result<()> {
        let needs_none = self.settings.reference.is_some() || self.settings.rules.has_interactor();
        if self.is_gathered() || needs_none {
            return Ok(());
        }
        self.cases.require_answers()
    }

    /// The line that says what differs under the variant, if one was asked for.
    pub(crate) fn variant(&self) -> Result<Option<String>> {
        let Some(name) = &self.settings.variant else {
            return Ok(None);
        };
        let variants = match self.declaration() {
            Some(declaration) if !declaration.variants.is_empty() => &declaration.variants,
            _ => bail!("--variant needs a problem that declares it"),
        };
        let Some(what) = variants.get(name) else {
            let known = Vec::from_iter(variants.keys().map(String::as_str)).join(", ");
            bail!("there is no variant `{name}`; choose from {known}");
        };
        Ok(Some(format!("variant {name}: {what}")))
    }
}

/// Whether a single letter directly follows a number in the file's name, as in `2045A` and
/// `2045b2`. In `2045v2` and `2045_b` it marks another attempt, which still needs all our cases.
fn is_named_for_codeforces(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut after_numbers = stem.split(|c: char| c.is_ascii_digit()).skip(1);
    after_numbers.any(|rest| {
        let letters = rest.chars().take_while(char::is_ascii_alphabetic);
        letters.count() == 1 && !rest.starts_with(['v', 'V'])
    })
}
