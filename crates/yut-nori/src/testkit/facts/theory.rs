//! Decides whether the evidence singles out one way to account for some wrong scores.

use crate::testkit::flawed::Solver;
use crate::testkit::score::Score;
use crate::Game;

/// Games that are much alike, as the steps of shrinking are, share many things by chance. So two
/// count as separate evidence only if they differ in so many throws.
const APART: usize = 4;
const FEWEST_WRONG: usize = 3;
const FEWEST_RIGHT: usize = 10;

/// A change to the rules, in words, and the solver that plays so.
pub(super) type Theory = (String, Solver);

/// Of the theories that account for the `wrong` scores, the one that the fewest `right` scores
/// contradict, and how many do. `None` if another is as good, or there is too little to go on.
pub(super) fn singled_out(
    theories: Vec<Theory>,
    wrong: &[&Score],
    right: &[&Score],
) -> Option<(String, usize)> {
    let evidence = unlike(wrong);
    if evidence < FEWEST_WRONG || right.len() < FEWEST_RIGHT {
        return None;
    }
    // The mistake may be a little narrower than any theory.
    let most = (evidence - FEWEST_WRONG).min(right.len() / 10);
    let mut ranked = Vec::new();
    for (words, solver) in theories {
        let against = right.iter().filter(|it| !it.is_given_by(&solver));
        let exact = wrong.iter().filter(|it| it.is_given_by(&solver)).count();
        let rank = (against.take(most + 1).count(), wrong.len() - exact);
        ranked.push((rank, words, solver));
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    let (rank @ (against, _), words, solver) = ranked.first()?;
    let is_rival = |(other, _, its): &(_, _, Solver)| other == rank && its != solver;
    (*against <= most && !ranked.iter().any(is_rival)).then(|| (words.clone(), *against))
}

/// How many of the games are unlike each other.
fn unlike(scores: &[&Score]) -> usize {
    let mut kept: Vec<&Game> = Vec::new();
    for Score { game, .. } in scores {
        let is_apart = |other: &&Game| {
            let throws = game.throws().iter().zip(other.throws());
            throws.filter(|(one, other)| one != other).count() >= APART
        };
        if kept.iter().all(is_apart) {
            kept.push(game);
        }
    }
    kept.len()
}
