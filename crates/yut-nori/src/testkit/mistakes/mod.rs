//! The wrong solvers that test cases have to expose, with their diagnoses.
//!
//! A *known mistake* is one that people make. A *slip* is any one wrong entry or test of some kind,
//! whether or not anyone has made it, and may even be harmless.

mod clashes;
mod entries;
mod neighbours;
mod rules;
mod wrong;

use super::flawed::Solver;
use crate::Rule;
pub(super) use neighbours::neighbours;
pub use rules::{of_rule, other_rule};
pub use wrong::Wrong;

/// Makes every slip of one kind in the given solver.
type Kind = fn(&Solver) -> Vec<Wrong>;

/// The kinds of slip that the test cases rule out, as `testdata/README.md` words them.
#[rustfmt::skip]
pub const KINDS: [(&str, Kind); 11] = [
    ("A piece on one square blocks another square", clashes::blocks),
    ("The same, where one is the start or the goal", clashes::blocks_at_the_ends),
    ("One move is not tested for a piece in the way", clashes::untested_moves),
    ("One piece never sees one other", clashes::unseen_pieces),
    ("Where routes join, one route never sees one other", clashes::unseen_routes),
    ("One square stays taken after its piece has left", clashes::marks_left),
    ("No piece is tried after one on some square", clashes::breaks),
    ("One move ends on a wrong square, or is lost", entries::moves),
    ("One arrow leads to a wrong square", entries::arrows),
    ("One square has a wrong score", entries::scores),
    ("The same, on one route alone", entries::scores_of_route),
];

/// The mistakes that people make, where `rule` is the right one.
pub fn known(rule: Rule) -> Vec<Wrong> {
    [vec![other_rule(rule)], of_rule(rule)].concat()
}

/// Every slip that a diagnosis can name, made a kind at a time.
pub fn slips(rule: Rule) -> impl Iterator<Item = Wrong> {
    let sound = Solver::sound(rule);
    let kinds = KINDS.map(|(_, kind)| kind).into_iter();
    kinds
        .chain([clashes::wider as Kind])
        .flat_map(move |kind| kind(&sound))
}
