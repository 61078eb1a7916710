//! One slip in deciding which pieces may move.

use super::wrong::Wrong;
use crate::testkit::flawed::{Flaw, Solver};
use crate::testkit::tables::{route_words, routes, words, GOAL, NAMES, SQUARES, START};

/// The squares that hold one piece.
const ON_BOARD: std::ops::Range<usize> = START + 1..GOAL;
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
const TWO_SQUARES: &str = "They are different squares. Give every square its own index and mark.";
const TEST_EVERY_MOVE: &str =
    "Every move needs the test for a piece in the way, unless it finishes.";

/// A piece on one square stops another from landing on a second.
pub(super) fn blocks(sound: &Solver) -> Vec<Wrong> {
    blocks_where(sound, |on, to| {
        ON_BOARD.contains(&on) && ON_BOARD.contains(&to)
    })
}

/// The same, where one of the squares is the start or the goal.
pub(super) fn blocks_at_the_ends(sound: &Solver) -> Vec<Wrong> {
    blocks_where(sound, |on, to| !ON_BOARD.contains(&on) || to == GOAL)
}

fn blocks_where(sound: &Solver, is_wanted: fn(usize, usize) -> bool) -> Vec<Wrong> {
    let pairs = (0..SQUARES).flat_map(|on| (START + 1..SQUARES).map(move |to| (on, to)));
    let slip = |(on, to): (usize, usize)| {
        let name = format!("{}-blocks-{}", NAMES[on], NAMES[to]);
        let does = format!("lets a piece on {} block {}", words(on), words(to));
        Wrong::new(name, sound.flawed(Flaw::Blocks { on, to }), does)
            .mended(TWO_SQUARES, "same-square")
    };
    let wanted = pairs.filter(|&(on, to)| on != to && is_wanted(on, to));
    wanted.map(slip).collect()
}

/// One move is made without the test.
pub(super) fn untested_moves(sound: &Solver) -> Vec<Wrong> {
    let moves = sound.moves.iter().filter(|it| it.to != GOAL);
    moves
        .map(|it| untested(sound, it.from, Some(it.steps)))
        .collect()
}

fn untested(sound: &Solver, from: usize, steps: Option<u8>) -> Wrong {
    let throw = steps.map_or("any".into(), |steps| steps.to_string());
    let words = match steps {
        Some(steps) => format!("a throw of {steps} from {}", words(from)),
        None => format!("any move from {}", words(from)),
    };
    let name = format!("{throw}-from-{}-untested", NAMES[from]);
    let does = format!("lets a piece stop on another after {words}");
    Wrong::new(name, sound.flawed(Flaw::Untested { from, steps }), does)
        .mended(TEST_EVERY_MOVE, "blocking")
}

/// One piece never sees one other.
pub(super) fn unseen_pieces(sound: &Solver) -> Vec<Wrong> {
    let pairs = (0..4).flat_map(|mover| (0..4).map(move |other| (mover, other)));
    let slip = |(mover, other): (usize, usize)| {
        let name = format!("piece-{}-misses-{}", mover + 1, other + 1);
        let why = format!(
            "the {} to enter overlooks the {}",
            ORDINALS[mover], ORDINALS[other]
        );
        unseen(
            name,
            blind(sound, |one, two| (one, two) == (mover, other)),
            &why,
        )
    };
    pairs
        .filter(|(mover, other)| mover != other)
        .map(slip)
        .collect()
}

/// The solver in which a piece that moves `misses` another.
fn blind(sound: &Solver, misses: impl Fn(usize, usize) -> bool) -> Solver {
    let missed = |mover| {
        (0..4)
            .map(|other| u8::from(misses(mover, other)) << other)
            .sum()
    };
    sound.flawed(Flaw::Unseen([0, 1, 2, 3].map(missed)))
}

fn unseen(name: String, solver: Solver, why: &str) -> Wrong {
    let mend =
        "Compare the piece that moves with all three others. Check the test's bounds and indices.";
    Wrong::new(name, solver, format!("lets a piece stop on another: {why}"))
        .mended(mend, "blocking")
}

/// Where routes join, a piece from one never sees a piece from one other, or from the same.
pub(super) fn unseen_routes(sound: &Solver) -> Vec<Wrong> {
    let mut all = Vec::new();
    for (at, mover) in routes() {
        for (_, other) in routes().filter(|&(square, _)| square == at) {
            let name = format!(
                "{}-from-{}-misses-{}",
                NAMES[at], NAMES[mover], NAMES[other]
            );
            let (late, early) = (route_words(mover), route_words(other));
            let does = format!(
                "lets a piece from {late} stop on one from {early}, on {}",
                words(at)
            );
            let solver = sound.flawed(Flaw::RouteUnseen { at, mover, other });
            let mend =
                "Where routes join there is one square, however a piece came. Give it one index.";
            all.push(Wrong::new(name, solver, does).mended(mend, "same-square"));
        }
    }
    all
}

/// One square stays taken after its piece has left.
pub(super) fn marks_left(sound: &Solver) -> Vec<Wrong> {
    let slip = |at: usize| {
        let does = format!("keeps {} occupied after its piece has left", words(at));
        let solver = sound.flawed(Flaw::MarksStay(1 << at));
        Wrong::new(format!("{}-never-freed", NAMES[at]), solver, does)
            .mended("Clear the old square whenever a piece moves.", "blocking")
    };
    ON_BOARD.map(slip).collect()
}

/// The loop over pieces ends after one on some square, as it may after one at the start.
pub(super) fn breaks(sound: &Solver) -> Vec<Wrong> {
    let slip = |at: usize| {
        let does = format!("tries no further piece after one on {}", words(at));
        let mend = "Only pieces that wait at the start are alike. Try each of the others.";
        Wrong::new(
            format!("breaks-at-{}", NAMES[at]),
            sound.flawed(Flaw::BreaksAt(at)),
            does,
        )
        .mended(mend, "blocking")
    };
    ON_BOARD.map(slip).collect()
}

/// Several slips of one kind, as one wrong test makes them. A case that exposes one of the slips
/// exposes the whole, so these serve only a diagnosis.
pub(super) fn wider(sound: &Solver) -> Vec<Wrong> {
    let any_throw = (START..GOAL).map(|from| untested(sound, from, None));
    let shared = ON_BOARD.map(|at| never_blocked(sound, at));
    let pairs = ON_BOARD.flat_map(|at| (at + 1..GOAL).map(move |other| (at, other)));
    let is_known = |&(at, other): &(usize, usize)| (NAMES[at], NAMES[other]) == ("30", "30d");
    let merged = pairs
        .filter(|it| !is_known(it))
        .map(|(at, other)| one_square(sound, at, other));
    let all = any_throw.chain(shared).chain(merged);
    all.chain(unseen_by_several(sound)).collect()
}

fn never_blocked(sound: &Solver, at: usize) -> Wrong {
    let does = format!("lets any number of pieces stop on {}", words(at));
    let solver = sound.with(|it| it.labels[at] = None);
    Wrong::new(format!("{}-never-blocked", NAMES[at]), solver, does)
        .mended(TEST_EVERY_MOVE, "blocking")
}

fn one_square(sound: &Solver, at: usize, other: usize) -> Wrong {
    let does = format!("takes {} and {} for one square", words(at), words(other));
    let solver = sound.with(|it| it.labels[other] = it.labels[at]);
    Wrong::new(format!("{}-is-{}", NAMES[at], NAMES[other]), solver, does)
        .mended(TWO_SQUARES, "same-square")
}

fn unseen_by_several(sound: &Solver) -> Vec<Wrong> {
    let mut all = Vec::new();
    for (piece, ordinal) in ORDINALS.into_iter().enumerate() {
        let name = format!("piece-{}-unseen", piece + 1);
        let why = format!("none sees the {ordinal} to enter");
        all.push(unseen(name, blind(sound, |_, other| other == piece), &why));
        let name = format!("piece-{}-sees-none", piece + 1);
        let why = format!("the {ordinal} to enter sees none");
        all.push(unseen(name, blind(sound, |mover, _| mover == piece), &why));
    }
    // Where any waiting piece may enter, no answer tells which piece it is.
    let any_order = sound.with(|it| it.enters_in_order = false);
    let one_pair = blind(&any_order, |mover, other| (mover, other) == (0, 1));
    let why = "its test overlooks one of the four";
    let wrong = unseen("a-piece-unseen".into(), one_pair, why)
        .or(blind(&any_order, |mover, other| mover + other == 1))
        .or(blind(&any_order, |mover, _| mover == 0))
        .or(blind(&any_order, |_, other| other == 0));
    all.push(wrong);
    all
}
