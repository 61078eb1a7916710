//! Ten-throw games for stress tests.
//!
//! Uniform throws seldom finish a piece early or make two want one square, and most mistakes show
//! only then. So several generators take turns.

use fastrand::Rng;

use super::game;
use crate::{Game, Square, Throw};

const TURNS: usize = Game::JUDGE_TURNS;

/// Between them these expose every mistaken rule, for a solution too slow to meet much else.
const OPENING: [[u8; TURNS]; 1] = [[5, 5, 5, 5, 5, 5, 5, 1, 1, 1]];

/// An endless stream, the most telling games first.
pub fn games(seed: u64) -> impl Iterator<Item = Game> {
    let opening = OPENING.iter().map(|throws| game(throws));
    opening.chain(random_games(seed))
}

/// The stream without its fixed opening.
pub fn random_games(seed: u64) -> impl Iterator<Item = Game> {
    let generators = [crowded, early_finishes, long_way_round, few_kinds, uniform];
    let mut rng = Rng::with_seed(seed);
    let in_turn = generators.into_iter().cycle();
    in_turn.map(move |generator| generator(&mut rng))
}

/// Every game is as likely as any other.
pub fn uniform(rng: &mut Rng) -> Game {
    uniform_of_length(rng, TURNS)
}

/// The same, with any number of throws.
pub fn uniform_of_length(rng: &mut Rng, turns: usize) -> Game {
    (0..turns).map(|_| throw(rng, &[1, 2, 3, 4, 5])).collect()
}

/// Fives open shortcuts for several pieces, whose short moves then meet around the centre.
fn crowded(rng: &mut Rng) -> Game {
    let odds = |turn| -> &[u8] {
        match turn {
            0..=3 => &[5, 5, 5, 5, 4, 3, 2, 1],
            _ => &[1, 1, 2, 2, 3, 3, 4, 5],
        }
    };
    (0..TURNS).map(|turn| throw(rng, odds(turn))).collect()
}

/// A run of fives drives pieces home, and leaves short throws that one would rather pass.
fn early_finishes(rng: &mut Rng) -> Game {
    let run = rng.usize(6..=8);
    let odds = |turn| -> &[u8] {
        if turn < run {
            &[5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 4]
        } else {
            &[1, 1, 1, 1, 2, 3, 4, 5]
        }
    };
    (0..TURNS).map(|turn| throw(rng, odds(turn))).collect()
}

/// Throws on which one piece misses the first corners, and so reaches the far side of the board.
fn long_way_round(rng: &mut Rng) -> Game {
    let mut square = Square::START;
    let mut next = || loop {
        let throw = throw(rng, &[1, 2, 3, 4, 5]);
        if !matches!(square.after(throw).points(), 10 | 20) {
            square = square.after(throw);
            return throw;
        }
    };
    (0..TURNS).map(|_| next()).collect()
}

/// With only two kinds of throw, pieces keep landing on each other's squares.
fn few_kinds(rng: &mut Rng) -> Game {
    let kinds = [rng.u8(1..=5), rng.u8(1..=5)];
    (0..TURNS).map(|_| throw(rng, &kinds)).collect()
}

fn throw(rng: &mut Rng, odds: &[u8]) -> Throw {
    Throw::new(odds[rng.usize(..odds.len())]).expect("odds list throws of 1 to 5")
}
