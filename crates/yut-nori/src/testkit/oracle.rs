//! The rules stated a second time, sharing neither board nor search with the solver.
//!
//! There are no square numbers or arrows here. A piece is the list of numbers from where it stands
//! to the goal, so two pieces share a square exactly when their lists are equal.

use std::collections::HashMap;

use crate::{Game, Play, Rule, Throw};

/// The numbers under and ahead of a piece; empty at the goal.
type Way = &'static [u8];

const FROM_START: Way = &[
    0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
];

/// The best score, by trying every assignment of throws to pieces.
pub fn best_score(game: &Game, rule: Rule) -> u32 {
    fn best(throws: &[Throw], pieces: [Way; 4], rule: Rule) -> u32 {
        let Some((&throw, later)) = throws.split_first() else {
            return 0;
        };
        let moves = (0..4).filter_map(|piece| make_move(pieces, piece, throw, rule));
        let totals = moves.map(|(moved, points)| points + best(later, moved, rule));
        totals.max().expect("a legal move always exists")
    }
    best(game.throws(), [FROM_START; 4], rule)
}

/// The same for games too long for that, by keeping each turn's positions in a map.
pub fn best_score_by_positions(game: &Game, rule: Rule) -> u32 {
    let mut scores = HashMap::from([([FROM_START; 4], 0)]);
    for &throw in game.throws() {
        for (pieces, score) in std::mem::take(&mut scores) {
            let moves = (0..4).filter_map(|piece| make_move(pieces, piece, throw, rule));
            for (mut moved, points) in moves {
                moved.sort();
                let best = scores.entry(moved).or_insert(0);
                *best = (score + points).max(*best);
            }
        }
    }
    scores.into_values().max().unwrap_or(0)
}

/// Plays `play` through under the rules and returns its score.
///
/// # Errors
///
/// A turn is illegal, or its record differs from what happens.
pub fn replay(game: &Game, play: &Play, rule: Rule) -> Result<u32, String> {
    if play.turns().len() != game.throws().len() {
        return Err(format!("{game}: {} turns", play.turns().len()));
    }
    let (mut pieces, mut total) = ([FROM_START; 4], 0);
    let mut squares = [crate::Square::START; 4];
    for (turn, &throw) in play.turns().iter().zip(game.throws()) {
        let piece = usize::from(turn.piece.number()) - 1;
        let (moved, points) = make_move(pieces, piece, throw, rule)
            .ok_or_else(|| format!("{game}: illegal {turn:?}"))?;
        total += points;
        let happened = (throw, squares[piece], points, total);
        if (turn.throw, turn.from, turn.to.points(), turn.total) != happened {
            return Err(format!("{game}: misreported {turn:?}"));
        }
        (pieces, squares[piece]) = (moved, turn.to);
    }
    Ok(total)
}

/// The pieces after a move and its points, or `None` if it is illegal.
fn make_move(
    mut pieces: [Way; 4],
    piece: usize,
    throw: Throw,
    rule: Rule,
) -> Option<([Way; 4], u32)> {
    if pieces[piece].is_empty() {
        let all_finished = pieces.iter().all(|way| way.is_empty());
        return (rule == Rule::AllowPass || all_finished).then_some((pieces, 0));
    }
    let way: Way = match pieces[piece].get(usize::from(throw.steps())..) {
        Some([10, 12, ..]) => &[10, 13, 16, 19, 25, 30, 35, 40],
        Some([20, 22, ..]) => &[20, 22, 24, 25, 30, 35, 40],
        Some([30, 32, ..]) => &[30, 28, 27, 26, 25, 30, 35, 40],
        way => way.unwrap_or_default(),
    };
    if !way.is_empty() && pieces.contains(&way) {
        return None;
    }
    pieces[piece] = way;
    Some((pieces, way.first().map_or(0, |&points| points.into())))
}
