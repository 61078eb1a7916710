//! Every input that the judge could give, under both rules.
//!
//! The expected scores come from `Reference`, which shares no code with the solver. It prunes
//! nothing, and is quick only because it solves all games at once.

use std::collections::HashMap;
use std::rc::Rc;
use std::thread;

use judge_io::testkit::sweep;
use yut_nori::testkit::flawed::{game_number, Solver};
use yut_nori::testkit::oracle;
use yut_nori::{solve, Rule};

const TURNS: u32 = 10;
const RULES: [Rule; 2] = [Rule::Strict, Rule::AllowPass];

/// The points from each square that picks a route, up to the goal.
const OUTER: &[u16] = &[
    0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
];
const SHORTCUTS: [&[u16]; 3] = [
    &[10, 13, 16, 19, 25, 30, 35, 40],
    &[20, 22, 24, 25, 30, 35, 40],
    &[30, 28, 27, 26, 25, 30, 35, 40],
];

/// Each piece is the rest of its route, which is empty at the goal.
type Pieces = [&'static [u16]; 4];

struct Reference {
    rule: Rule,
    known: HashMap<(Pieces, u32), Rc<[u16]>>,
}

impl Reference {
    /// The best score of each game, in lexicographic order of the throws.
    fn all_games(rule: Rule) -> Rc<[u16]> {
        let known = HashMap::new();
        Self { rule, known }.scores([OUTER; 4], TURNS)
    }

    /// The same for every sequence of `left` throws that is played from `pieces`.
    fn scores(&mut self, mut pieces: Pieces, left: u32) -> Rc<[u16]> {
        pieces.sort_unstable();
        if left == 0 {
            return Rc::new([0]);
        } else if let Some(known) = self.known.get(&(pieces, left)) {
            return known.clone();
        }
        let mut scores = vec![0; 5usize.pow(left)];
        for (throw, best) in (1..).zip(scores.chunks_mut(5usize.pow(left - 1))) {
            for (piece, route) in pieces.into_iter().enumerate() {
                let ahead = route.get(throw..).unwrap_or_default();
                let corner = [5, 10, 15].iter().position(|&at| ahead == &OUTER[at..]);
                let ahead = corner.map_or(ahead, |corner| SHORTCUTS[corner]);
                let is_blocked = !ahead.is_empty() && pieces.contains(&ahead);
                if is_blocked || route.is_empty() && self.rule == Rule::Strict {
                    continue;
                }
                let mut moved = pieces;
                moved[piece] = ahead;
                let points = ahead.first().unwrap_or(&0);
                for (best, later) in best.iter_mut().zip(&*self.scores(moved, left - 1)) {
                    *best = (points + later).max(*best);
                }
            }
        }
        let scores: Rc<[u16]> = scores.into();
        self.known.insert((pieces, left), scores.clone());
        scores
    }
}

fn check_game(index: usize, rule: Rule, expected: u16) {
    let game = game_number(index);
    let play = solve(&game, rule);
    assert_eq!(play.score(), expected.into(), "{game} under {rule:?}");
    assert_eq!(oracle::replay(&game, &play, rule), Ok(play.score()));
}

/// The sums and the range are what `Reference` gives. They are written down so that it cannot drift.
#[test]
fn the_rules_differ_on_127_games_and_the_solver_is_right_on_each() {
    let [strict, passing] = RULES.map(Reference::all_games);
    let sum = |scores: &[u16]| scores.iter().copied().map(u64::from).sum::<u64>();
    assert_eq!(sum(&strict), 2_097_858_958);
    assert_eq!(sum(&passing), 2_097_860_559);
    assert_eq!(
        strict.iter().min().zip(strict.iter().max()),
        Some((&113, &284))
    );

    let differing = (0..strict.len()).filter(|&index| strict[index] != passing[index]);
    assert_eq!(differing.clone().count(), 127);
    for index in differing {
        check_game(index, Rule::Strict, strict[index]);
        check_game(index, Rule::AllowPass, passing[index]);
    }
}

/// The cases are chosen by comparing slips with this solver.
#[test]
fn without_a_slip_the_flawed_solver_is_right_on_every_game() {
    let scores = Solver::sound(Rule::Strict).every_score();
    let expected = Reference::all_games(Rule::Strict);
    assert!(scores.into_iter().eq(expected.iter().map(|&it| it as i16)));
}

#[test]
fn the_solver_is_right_on_every_game() {
    thread::scope(|scope| {
        for rule in RULES {
            scope.spawn(move || {
                let scores = Reference::all_games(rule);
                for (index, &score) in scores.iter().enumerate().step_by(sweep(101, 1)) {
                    check_game(index, rule, score);
                }
            });
        }
    });
}
