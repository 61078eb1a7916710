//! A flawed solver's scores on all Baekjoon's games at once, in a fraction of a second.
//!
//! Games that reach one position with as many throws left share all the work from there on.

use std::collections::HashMap;
use std::rc::Rc;

use super::position::Position;
use super::solver::Solver;
use crate::Game;

const TURNS: u32 = Game::JUDGE_TURNS as u32;
/// How many games the judge could give.
pub const GAMES: usize = 5usize.pow(TURNS);
/// The score of a play that gets stuck. No points make it positive.
const STUCK: i16 = i16::MIN / 2;

/// The game at this place in the lexicographic order of their throws.
pub fn game_number(number: usize) -> Game {
    let throw = |place| (number / 5usize.pow(place) % 5) as u8 + 1;
    Game::from_steps((0..TURNS).rev().map(throw)).expect("each throw is 1 to 5")
}

pub(super) fn best_scores(solver: &Solver) -> Vec<i16> {
    let scores = from(solver, Position::default(), TURNS, &mut HashMap::new());
    scores.iter().map(|&score| score.max(0)).collect()
}

/// The best score of each sequence of `left` throws that is played from `position`.
fn from(
    solver: &Solver,
    position: Position,
    left: u32,
    known: &mut HashMap<(Position, u32), Rc<Vec<i16>>>,
) -> Rc<Vec<i16>> {
    let key = (position.sorted(solver), left);
    if let Some(scores) = known.get(&key) {
        return scores.clone();
    }
    let without_a_move = if solver.dead_end_scores { 0 } else { STUCK };
    let mut scores = vec![without_a_move; 5usize.pow(left)];
    for (steps, best) in (1..).zip(scores.chunks_mut(5usize.pow(left - 1))) {
        position.each_move(solver, steps, |next, points| {
            if left == 1 {
                best[0] = best[0].max(points);
                return;
            }
            for (best, later) in best.iter_mut().zip(&*from(solver, next, left - 1, known)) {
                *best = (points + later).max(*best);
            }
        });
    }
    known.entry(key).or_insert(Rc::new(scores)).clone()
}
