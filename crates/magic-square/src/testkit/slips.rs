//! The kinds of slip that the test cases rule out. A slip is any one wrong test or step of some kind,
//! whether or not anyone has made it, and may even be harmless.

use std::collections::{BTreeSet, HashSet};

use super::flawed::{Order, ORDERS};
use super::generate::{patterns, Case};
use super::mistakes::{self, Wrong};
use super::recipe::{Recipe, RECIPES};
use super::{JUDGE_MAX, LINES};

/// One thing wrong with a solution.
#[derive(Clone, Copy, Debug)]
pub enum Slip {
    /// It leaves a cell blank or adds up the wrong ones, where these are erased.
    OnPattern(u16),
    /// A 1 in any cell holds up a step, where these are erased.
    AmongOnes(u16),
    /// It cannot take or give this value in this cell.
    OutOfRange {
        /// In reading order.
        cell: usize,
        /// The least or the greatest that there is.
        value: i64,
        /// Whether it has to find the value, or is given it.
        is_erased: bool,
    },
    /// It follows a recipe with a wrong test or step.
    In(Recipe),
    /// It makes a known mistake, and fills lines in this order.
    Known(Wrong, Order),
}

/// Makes every slip of one kind.
type Kind = fn() -> Vec<Slip>;

/// As `testdata/README.md` words them.
#[rustfmt::skip]
pub const KINDS: [(&str, Kind); 5] = [
    ("A wrong or missing step for one pattern of blanks", || patterns().map(Slip::OnPattern).collect()),
    ("A 1 holds up a step, for one pattern of three blanks", among_ones),
    ("One test of a usual method takes a 1 for a blank", || one_is_blank().map(Slip::In).collect()),
    ("One cell cannot be 1, or cannot be 20,000", out_of_range),
    ("A known mistake", known),
];

impl Slip {
    /// Whether a solution with this slip gets the case wrong.
    pub fn shows_on(&self, case: &Case) -> bool {
        let square = case.square();
        match *self {
            Self::OnPattern(blanks) => case.blanks == blanks && hides_nothing(case),
            Self::AmongOnes(blanks) => case.blanks == blanks && case.centre == 1,
            Self::OutOfRange {
                cell,
                value,
                is_erased,
            } => square[cell] == value && (case.blanks >> cell & 1 == 1) == is_erased,
            Self::In(recipe) => recipe.answer(case.puzzle()) != square,
            Self::Known(wrong, order) => (wrong.solver)(case.puzzle(), order) != square,
        }
    }
}

/// Whether no wrong step gives the right value by chance: not a sum of other cells, nor one that is
/// right only beside a 1, nor halving a cell.
fn hides_nothing(case: &Case) -> bool {
    let (c, [a, b]) = (case.centre, case.corners);
    // Differences of these 125 sums are all those with factors from -4 to 4.
    let sums = (0..125).map(|i| i % 5 * a + i / 5 % 5 * b + i / 25 * c);
    let is_telling = |&value: &i64| value > 1 && value % 2 == 1;
    case.square().iter().all(is_telling) && sums.collect::<HashSet<_>>().len() == 125
}

/// One test in a program's text may serve a line or a loop over lines, and one of their cells or all.
pub(super) fn one_is_blank() -> impl DoubleEndedIterator<Item = Recipe> {
    let mask = |serves: &dyn Fn(usize, usize) -> bool| -> u32 {
        let bits = (0..24).filter(|bit| serves(bit / 3, bit % 3));
        bits.map(|bit| 1 << bit).sum()
    };
    let mut tests = BTreeSet::new();
    let alone = (0..8).map(|line| line..line + 1);
    for lines in alone.chain([0..3, 3..6, 6..8, 0..6, 0..8]) {
        for places in [0..1, 1..2, 2..3, 0..3] {
            tests.insert(mask(&|line, place| {
                lines.contains(&line) && places.contains(&place)
            }));
        }
    }
    tests.extend((0..9).map(|cell| mask(&|line, place| LINES[line][place] == cell)));
    let stages = tests
        .into_iter()
        .flat_map(|it| [(it, 0), (0, it), (it, it)]);
    stages.flat_map(|(in_sum, in_filling)| {
        RECIPES.map(|recipe| {
            let mut recipe = Recipe::sound(recipe);
            (recipe.in_sum, recipe.in_filling) = (in_sum, in_filling);
            recipe
        })
    })
}

/// Fewer blanks only leave more ways round the step.
fn among_ones() -> Vec<Slip> {
    let hardest = patterns().filter(|blanks| blanks.count_ones() == 3);
    hardest.map(Slip::AmongOnes).collect()
}

fn out_of_range() -> Vec<Slip> {
    let mut all = Vec::new();
    for cell in 0..9 {
        for value in [1, JUDGE_MAX] {
            all.extend([false, true].map(|is_erased| Slip::OutOfRange {
                cell,
                value,
                is_erased,
            }));
        }
    }
    all
}

fn known() -> Vec<Slip> {
    let dialects = |wrong| ORDERS.map(|order| Slip::Known(wrong, order));
    mistakes::ALL.into_iter().flat_map(dialects).collect()
}
