//! The wrong solvers that a diagnosis weighs, in the protocol's terms.

use judge_io::testkit::Mistake;

use super::flawed::Solver;
use super::mistakes::{self, Wrong};
use super::score::Score;
use super::{generate, line};
use crate::{Game, Rule};

pub(super) fn in_dialects(wrong: Wrong) -> Vec<Mistake> {
    wrong
        .dialects
        .iter()
        .map(|it| on_text(&wrong, it))
        .collect()
}

/// Those that may have printed these scores. The other rule for finished pieces is so common that
/// it is also tried beside each of the rest.
pub(super) fn of(scores: &[Score], rule: Rule) -> Vec<Mistake> {
    let other = mistakes::other_rule(rule);
    let alone = Evidence::against(Solver::sound(rule), scores);
    let beside = Evidence::against(other.dialects[0].clone(), scores);
    let (mut all, mut pairs) = (Vec::new(), Vec::new());
    for wrong in mistakes::of_rule(rule)
        .into_iter()
        .chain(mistakes::slips(rule))
    {
        let single = alone.explained_by(&wrong);
        if !single.is_empty() {
            all.extend(single);
            continue;
        }
        let pair = beside.explained_by(&wrong);
        if !pair.is_empty() {
            // A pair is weighed against each of its halves.
            all.extend(in_dialects(wrong));
            pairs.extend(pair);
        }
    }
    let first = on_text(&other, &other.dialects[0]).combined(pairs);
    [first].into_iter().chain(all).collect()
}

/// A program's scores, beside a solver with no slip.
struct Evidence<'a> {
    sound: Solver,
    /// Those that the solver does not print. One of them rules out nearly every slip.
    unexplained: Vec<&'a Score>,
    explained: Vec<&'a Score>,
}

impl<'a> Evidence<'a> {
    fn against(sound: Solver, scores: &'a [Score]) -> Self {
        let (explained, unexplained) = scores.iter().partition(|it| it.is_given_by(&sound));
        Self {
            sound,
            unexplained,
            explained,
        }
    }

    /// The dialects of the mistake that print all the scores.
    fn explained_by(&self, wrong: &Wrong) -> Vec<Mistake> {
        let Some(first) = self.unexplained.first() else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for dialect in &wrong.dialects {
            let solver = dialect.with(|it| it.rule = self.sound.rule);
            let mut scores = self.unexplained.iter().chain(&self.explained);
            if scores.all(|it| it.is_given_by(&solver)) {
                all.push(self.with_showings(wrong, solver, first.game.clone()));
            }
        }
        all
    }

    fn with_showings(&self, wrong: &Wrong, solver: Solver, start: Game) -> Mistake {
        let mistake = on_text(wrong, &solver);
        if solver.is_careless() {
            return mistake;
        }
        let sound = self.sound.clone();
        mistake.shown_by(move || {
            let (solver, sound) = (solver.clone(), sound.clone());
            let shows = move |game: &Game| solver.best_score(game) != sound.best_score(game);
            Box::new(generate::wander(&start, shows).map(line))
        })
    }
}

fn on_text(wrong: &Wrong, solver: &Solver) -> Mistake {
    fn unnamed(name: &str, solver: Solver) -> Mistake {
        Mistake::new(name, move |input| {
            Ok(line(solver.best_score(&input.parse()?)))
        })
    }
    let mistake = unnamed(&wrong.name, solver.clone()).diagnosed(&wrong.does, &wrong.mend);
    let solver = solver.clone();
    mistake.taught_in(wrong.section).near(move || {
        let neighbours = mistakes::neighbours(&solver).into_iter();
        neighbours.map(|it| unnamed("", it)).collect()
    })
}
