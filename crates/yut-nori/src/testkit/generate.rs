//! Ten-throw games for stress tests.
//!
//! Uniform throws seldom finish a piece early or make two want one square, and most mistakes show
//! only then. So several generators take turns.

use fastrand::Rng;

use super::game;
use crate::{Game, Square, Throw};

const TURNS: usize = Game::JUDGE_TURNS;
const ANY: [u8; 5] = [1, 2, 3, 4, 5];

/// Between them these expose every mistaken rule, score and arrow, so they are a diagnosis's first
/// probes. They were chosen greedily from the random stream, but for the first.
pub const OPENING: [[u8; TURNS]; 8] = [
    [5, 5, 5, 5, 5, 5, 5, 1, 1, 1],
    [2, 3, 5, 2, 4, 4, 5, 1, 3, 3],
    [5, 3, 5, 5, 2, 3, 2, 2, 2, 5],
    [5, 5, 5, 5, 5, 5, 4, 2, 1, 5],
    [1, 1, 5, 5, 3, 4, 3, 2, 1, 2],
    [1, 4, 5, 5, 4, 2, 4, 4, 4, 1],
    [1, 1, 2, 4, 4, 3, 2, 1, 3, 1],
    [1, 1, 4, 4, 1, 4, 4, 4, 4, 4],
];

type Generator = fn(&mut Rng) -> Game;

/// Each of these makes some rare event common.
const TARGETED: [Generator; 8] = [
    early_finishes,
    rendezvous,
    through_shortcut,
    long_way_round,
    crowded,
    through_shortcut,
    few_kinds,
    long_way_round,
];

/// An endless stream, the most telling games first.
pub fn games(seed: u64) -> impl Iterator<Item = Game> {
    opening().chain(random_games(seed))
}

/// The stream without its fixed opening. Every third game is uniform, for the mistakes that no
/// generator foresaw.
pub fn random_games(seed: u64) -> impl Iterator<Item = Game> {
    let threes = TARGETED.chunks(2).flat_map(|it| [uniform, it[0], it[1]]);
    in_turn(threes, seed)
}

/// The games on which a diagnosis is tested, which has to make even a rare mistake show.
pub(super) fn probes(seed: u64) -> impl Iterator<Item = Game> {
    let generators = [uniform as Generator].into_iter().chain(TARGETED);
    opening().chain(in_turn(generators, seed))
}

/// Games on which a mistake `shows`, however rare they are. Each is many small changes away from
/// the last, so they keep of `start` little but what the mistake needs.
pub(super) fn wander(start: &Game, shows: impl Fn(&Game) -> bool) -> impl Iterator<Item = Game> {
    const CHANGES: usize = 150;
    let (mut rng, mut throws) = (Rng::with_seed(0), start.throws().to_vec());
    std::iter::repeat_with(move || {
        for _ in 0..CHANGES {
            let mut changed = throws.clone();
            for _ in 0..rng.u8(1..=3) {
                let old = changed.remove(rng.usize(..TURNS));
                let new = if rng.bool() {
                    old
                } else {
                    throw(&mut rng, &ANY)
                };
                changed.insert(rng.usize(..TURNS), new);
            }
            if shows(&changed.iter().copied().collect()) {
                throws = changed;
            }
        }
        throws.iter().copied().collect()
    })
}

fn opening() -> impl Iterator<Item = Game> {
    OPENING.iter().map(|throws| game(throws))
}

fn in_turn(
    generators: impl Iterator<Item = Generator> + Clone,
    seed: u64,
) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(seed);
    generators.cycle().map(move |generator| generator(&mut rng))
}

/// Every game is as likely as any other.
pub fn uniform(rng: &mut Rng) -> Game {
    uniform_of_length(rng, TURNS)
}

/// The same, with any number of throws.
pub fn uniform_of_length(rng: &mut Rng, turns: usize) -> Game {
    (0..turns).map(|_| throw(rng, &ANY)).collect()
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

/// Three pieces' routes to one of the shared squares, shuffled together.
fn rendezvous(rng: &mut Rng) -> Game {
    // 25, 30, 35 or 40, as reached through the first shortcut.
    let centre = [5, 4].map(|steps| throw(rng, &[steps]));
    let centre = centre.into_iter().fold(Square::START, Square::after);
    let meeting = (0..rng.u8(..4)).fold(centre, |at, _| at.after(throw(rng, &[1])));
    let mut routes = [3, 5, 5].map(|longest| route_to(rng, meeting, longest).into_iter());
    let next = |_| {
        let route = &mut routes[rng.usize(..3)];
        route.next().unwrap_or_else(|| throw(rng, &ANY))
    };
    (0..TURNS).map(next).collect()
}

/// A route into the second or third shortcut, which best plays otherwise seldom take.
fn through_shortcut(rng: &mut Rng) -> Game {
    let corners: Vec<Square> = Square::all()
        .filter(|at| matches!(at.points(), 20 | 30))
        .collect();
    let inside = corners[rng.usize(..2)].after(throw(rng, &[1, 1, 2, 2, 3]));
    let mut throws = route_to(rng, inside, 8);
    while throws.len() < TURNS {
        throws.push(throw(rng, &ANY));
    }
    throws.into_iter().collect()
}

fn route_to(rng: &mut Rng, target: Square, longest: usize) -> Vec<Throw> {
    loop {
        let route: Vec<Throw> = (0..rng.usize(2..=longest))
            .map(|_| throw(rng, &ANY))
            .collect();
        if route
            .iter()
            .fold(Square::START, |at, &throw| at.after(throw))
            == target
        {
            return route;
        }
    }
}

/// Throws on which one piece misses a corner or more, and so reaches the far side of the board.
fn long_way_round(rng: &mut Rng) -> Game {
    let missed = &[10, 20, 30][..rng.usize(1..=3)];
    let mut square = Square::START;
    let mut next = || loop {
        let throw = throw(rng, &ANY);
        if !missed.contains(&square.after(throw).points()) {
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
