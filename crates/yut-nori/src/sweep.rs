//! The search for long games: turn by turn, keeping the best score of each position.
//!
//! A turn has at most 41,979 positions, so the time is linear in the throws, whatever they are.
//! A pass leaves no record and a move is kept only where it beats passing, so the records stop
//! growing however long the game is.

use crate::board::Square;
use crate::game::{Rule, Throw};
use crate::position::Position;

/// The square that a best play moves from at each throw; the goal where it moves nothing.
pub(crate) fn best_choices(throws: &[Throw], rule: Rule) -> Vec<Square> {
    let mut trail: Vec<Step> = Vec::new();
    let mut next = Layer::new();
    let mut reached = vec![Reached {
        position: Position::START,
        score: 0,
        earlier: None,
        moved_from: None,
    }];
    for (turn, &throw) in throws.iter().enumerate() {
        // Passes go first, so that they win ties.
        for &state in reached.iter().filter(|state| state.position.may_pass(rule)) {
            next.offer(state);
        }
        for state in &reached {
            for (piece, to) in state.position.targets(throw).into_iter().enumerate() {
                if state.position.may_move(piece, to) {
                    next.offer(Reached {
                        position: state.position.with(piece, to).sorted(),
                        score: state.score + to.points(),
                        earlier: state.earlier,
                        moved_from: Some(state.position.0[piece]),
                    });
                }
            }
        }
        next.move_into(&mut reached);
        for state in &mut reached {
            if let Some(from) = state.moved_from.take() {
                let earlier = state.earlier.replace(trail.len() as u32);
                trail.push(Step {
                    turn,
                    from,
                    earlier,
                });
            }
        }
    }

    let mut choices = vec![Square::GOAL; throws.len()];
    let best = reached.iter().max_by_key(|state| state.score);
    let mut link = best.and_then(|state| state.earlier);
    while let Some(step) = link.map(|index| &trail[index as usize]) {
        choices[step.turn] = step.from;
        link = step.earlier;
    }
    choices
}

/// A move in the trail, which all plays share as a tree.
struct Step {
    turn: usize,
    from: Square,
    earlier: Option<u32>,
}

/// A sorted position and the best way to it.
#[derive(Clone, Copy)]
struct Reached {
    position: Position,
    score: u32,
    /// The last of its moves that is in the trail.
    earlier: Option<u32>,
    /// This turn's move, which enters the trail only if nothing beats it.
    moved_from: Option<Square>,
}

/// The positions of one turn, each held once.
struct Layer {
    states: Vec<Reached>,
    /// For each rank, its place in `states` counted from 1, or 0.
    places: Vec<u16>,
}

impl Layer {
    fn new() -> Self {
        Self {
            states: Vec::new(),
            places: vec![0; Position::RANKS],
        }
    }

    fn offer(&mut self, state: Reached) {
        let place = &mut self.places[state.position.rank()];
        if *place == 0 {
            self.states.push(state);
            *place = self.states.len() as u16;
        } else {
            let held = &mut self.states[usize::from(*place) - 1];
            if state.score > held.score {
                *held = state;
            }
        }
    }

    /// Replaces the contents of `states`, and leaves the layer empty.
    fn move_into(&mut self, states: &mut Vec<Reached>) {
        for state in &self.states {
            self.places[state.position.rank()] = 0;
        }
        std::mem::swap(&mut self.states, states);
        self.states.clear();
    }
}
