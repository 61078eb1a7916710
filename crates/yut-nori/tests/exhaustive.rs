//! Every input that the judge could give, under both rules.

use std::thread;

use yut_nori::testkit::{game, oracle};
use yut_nori::{solve, Game, Rule};

const GAMES: u32 = 5u32.pow(10);
const RULES: [Rule; 2] = [Rule::Strict, Rule::AllowPass];

fn nth_game(index: u32) -> Game {
    let throws: [u8; 10] =
        std::array::from_fn(|turn| (index / 5u32.pow(turn as u32) % 5) as u8 + 1);
    game(&throws)
}

fn replayed_scores(index: u32) -> [u16; 2] {
    let game = nth_game(index);
    RULES.map(|rule| {
        let play = solve(&game, rule);
        assert_eq!(oracle::replay(&game, &play, rule), Ok(play.score()));
        play.score().try_into().unwrap()
    })
}

/// A replayed play cannot score more than the best, so the right sum makes every score right.
#[test]
#[ignore = "solves 9,765,625 games twice: about a minute in release mode"]
fn all_games_give_the_reference_totals() {
    let mut scores = vec![[0; 2]; GAMES as usize];
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = scores.len().div_ceil(threads);
    thread::scope(|scope| {
        for (part, slots) in scores.chunks_mut(share).enumerate() {
            let work = slots.iter_mut().zip((part * share) as u32..);
            scope.spawn(|| work.for_each(|(slot, index)| *slot = replayed_scores(index)));
        }
    });

    let under = |rule: usize| scores.iter().map(move |pair| u64::from(pair[rule]));
    assert_eq!(under(0).sum::<u64>(), 2_097_858_958);
    assert_eq!(under(1).sum::<u64>(), 2_097_860_559);
    assert_eq!((under(0).min(), under(0).max()), (Some(113), Some(284)));

    let differing: Vec<_> = (0..).zip(&scores).filter(|(_, [a, b])| a != b).collect();
    assert_eq!(differing.len(), 127);
    for (index, pair) in differing {
        let game = nth_game(index);
        let expected = RULES.map(|rule| oracle::best_score(&game, rule));
        assert_eq!(pair.map(u32::from), expected, "{game}");
    }
}
