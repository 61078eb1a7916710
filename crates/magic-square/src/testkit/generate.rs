//! Puzzles within Baekjoon's limits: each of its 130 blank patterns with each kind of values.

use std::sync::OnceLock;

use fastrand::Rng;

use super::{Grid, JUDGE_MAX};

/// A magic square, by its centre and how far its top corners are above that, and what is erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The centre.
    pub centre: i64,
    /// The top left and the top right, each less the centre.
    pub corners: [i64; 2],
    /// A bit for each blank; the lowest is the top left.
    pub blanks: u16,
}

impl Case {
    /// The case that has this puzzle and this answer.
    pub fn of(puzzle: &Grid, square: &Grid) -> Self {
        let blanks = (0..9).filter(|&cell| puzzle[cell] == 0);
        Self {
            centre: square[4],
            corners: [square[0] - square[4], square[2] - square[4]],
            blanks: blanks.map(|cell| 1 << cell).sum(),
        }
    }

    /// The full square.
    #[rustfmt::skip]
    pub fn square(&self) -> Grid {
        let (c, [a, b]) = (self.centre, self.corners);
        [
            c + a,     c - a - b, c + b,
            c - a + b, c,         c + a - b,
            c - b,     c + a + b, c - a,
        ]
    }

    /// The square with its blanks.
    pub fn puzzle(&self) -> Grid {
        erase(self.square(), self.blanks)
    }

    /// How far the largest and the smallest value are from the centre.
    pub(super) fn spread(&self) -> i64 {
        self.corners[0].abs() + self.corners[1].abs()
    }
}

/// `grid` with a blank for each bit of `blanks`.
pub fn erase(grid: Grid, blanks: u16) -> Grid {
    std::array::from_fn(|cell| {
        if blanks >> cell & 1 == 1 {
            0
        } else {
            grid[cell]
        }
    })
}

/// The 130 ways to erase up to three cells.
pub(super) fn patterns() -> impl Iterator<Item = u16> {
    (0..512u16).filter(|blanks| blanks.count_ones() <= 3)
}

/// Every pattern with every way in which its square can hold a 1, or Baekjoon's largest value, or
/// neither. Each comes several times, with other values for the rest.
pub fn every_shape() -> &'static [Case] {
    static ALL: OnceLock<Vec<Case>> = OnceLock::new();
    ALL.get_or_init(shuffled_shapes)
}

fn shuffled_shapes() -> Vec<Case> {
    let (mut all, mut rng) = (Vec::new(), Rng::with_seed(0));
    for blanks in patterns().flat_map(|blanks| [blanks; 6]) {
        let mut squares = Vec::from_iter((0..16).map(|_| any_size(&mut rng)));
        for shape in 0..9 {
            let (centre, corners) = with_ones_as(&mut rng, shape);
            squares.extend([(centre, corners), (JUDGE_MAX + 1 - centre, corners)]);
        }
        all.extend(squares.into_iter().map(|(centre, corners)| Case {
            centre,
            corners,
            blanks,
        }));
    }
    rng.shuffle(&mut all);
    all
}

/// Gives a centre and two corners.
type Values = fn(&mut Rng) -> (i64, [i64; 2]);

/// An endless stream, the most telling cases first.
pub fn cases(seed: u64) -> impl Iterator<Item = Case> {
    const MAIN_DIAGONAL: u16 = 0b100_010_001;
    const ANTI_DIAGONAL: u16 = 0b001_010_100;
    const FIRST_BLANK_MUST_WAIT: u16 = 0b000_010_110;
    const COLUMN_MUST_WAIT: u16 = 0b010_000_011;
    const ONLY_MAIN_DIAGONAL_COMPLETE: u16 = 0b001_100_010;
    const ONLY_ANTI_DIAGONAL_COMPLETE: u16 = 0b010_100_001;
    let opening: [(u16, Values); 7] = [
        (MAIN_DIAGONAL, any_size),
        (ANTI_DIAGONAL, large),
        (FIRST_BLANK_MUST_WAIT, small),
        (ONLY_MAIN_DIAGONAL_COMPLETE, large),
        (ONLY_ANTI_DIAGONAL_COMPLETE, any_size),
        (MAIN_DIAGONAL, repeated),
        (COLUMN_MUST_WAIT, small),
    ];

    let mut rng = Rng::with_seed(seed);
    let mut patterns: Vec<u16> = patterns().collect();
    rng.shuffle(&mut patterns);
    patterns.sort_by_key(|pattern| pattern.count_zeros());
    // The kinds change from case to case, and shift by one in each round of the patterns.
    let kinds: [Values; 5] = [small, repeated, large, any_size, with_ones];
    let rounds = (0..).map(move |index: usize| {
        let (round, place) = (index / patterns.len(), index % patterns.len());
        (patterns[place], kinds[(round + place) % kinds.len()])
    });

    opening
        .into_iter()
        .chain(rounds)
        .map(move |(blanks, values)| {
            let (centre, corners) = values(&mut rng);
            Case {
                centre,
                corners,
                blanks,
            }
        })
}

/// Nothing above 19.
fn small(rng: &mut Rng) -> (i64, [i64; 2]) {
    let centre = rng.i64(1..=10);
    let spread = rng.i64(0..centre);
    (centre, corners(rng, spread))
}

/// At most five different values.
fn repeated(rng: &mut Rng) -> (i64, [i64; 2]) {
    let step = rng.i64(-30..=30);
    let corners = [[0, 0], [step, 0], [0, step], [step, step], [step, -step]][rng.usize(..5)];
    (2 * step.abs() + rng.i64(1..=40), corners)
}

/// The largest value is Baekjoon's limit, and the line sum overflows an `i16`.
fn large(rng: &mut Rng) -> (i64, [i64; 2]) {
    let spread = rng.i64(0..9000);
    (JUDGE_MAX - spread, corners(rng, spread))
}

/// Two to five digits, each about as likely.
fn any_size(rng: &mut Rng) -> (i64, [i64; 2]) {
    let largest = JUDGE_MAX >> rng.u32(0..10);
    let centre = rng.i64(largest / 2..=largest);
    let spread = rng.i64(0..centre.min(JUDGE_MAX + 1 - centre));
    (centre, corners(rng, spread))
}

fn with_ones(rng: &mut Rng) -> (i64, [i64; 2]) {
    let shape = rng.i64(0..9);
    with_ones_as(rng, shape)
}

/// The two corners' signs give the nine shapes. The 1 is in one side, or in a corner and two sides,
/// or everywhere.
fn with_ones_as(rng: &mut Rng, shape: i64) -> (i64, [i64; 2]) {
    let [a, b] = [shape / 3 - 1, shape % 3 - 1].map(|sign| sign * rng.i64(2..200));
    (a.abs() + b.abs() + 1, [a, b])
}

fn corners(rng: &mut Rng, spread: i64) -> [i64; 2] {
    let first = rng.i64(0..=spread);
    [first, spread - first].map(|size| if rng.bool() { size } else { -size })
}
