//! The board as a learner types it in, and the whole moves that follow from that.

use std::array;

/// The squares, in the order of a learner's tables.
#[rustfmt::skip]
pub(super) const NAMES: [&str; 33] = [
    "start", "2", "4", "6", "8", "10", "12", "14", "16", "18", "20",
    "22", "24", "26", "28", "30", "32", "34", "36", "38", "40",
    "13a", "16a", "19a", "22b", "24b", "28c", "27c", "26c", "25d", "30d", "35d", "goal",
];
pub(super) const SQUARES: usize = NAMES.len();
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = SQUARES - 1;

/// The squares where routes join.
pub(super) const JOINS: [&str; 4] = ["25d", "30d", "35d", "40"];

pub(super) const CORNERS: [usize; 3] = [5, 10, 15];

/// The corner from which a piece took a shortcut, or the start if it took none.
pub(crate) type Route = usize;

/// Each square where routes join, with each route that leads to it.
pub(super) fn routes() -> impl Iterator<Item = (usize, Route)> {
    let by_shortcut = JOINS
        .into_iter()
        .flat_map(|name| CORNERS.map(|it| (square(name), it)));
    by_shortcut.chain([(square("40"), START)])
}

pub(super) fn route_words(route: Route) -> String {
    match route {
        START => "the outer track".into(),
        corner => format!("the shortcut from {}", NAMES[corner]),
    }
}

pub(super) fn square(name: &str) -> usize {
    let index = NAMES.iter().position(|&known| known == name);
    index.expect("the board has a square of this name")
}

/// A bit for each of these squares.
pub(super) fn squares(names: &[&str]) -> u64 {
    names.iter().map(|name| 1 << square(name)).sum()
}

/// A square, for someone who has only Baekjoon's picture.
pub(super) fn words(at: usize) -> String {
    let name = NAMES[at];
    let (number, letter) = name.split_at(name.trim_end_matches(char::is_alphabetic).len());
    match (number, letter) {
        ("", _) => format!("the {name}"),
        ("10" | "20" | "30", "") => format!("the corner {number}"),
        ("25", _) => "the centre 25".into(),
        ("40", _) => "40".into(),
        (_, "") => format!("the outer {number}"),
        (_, "a") => format!("the {number} on the shortcut from 10"),
        (_, "b") => format!("the {number} on the shortcut from 20"),
        (_, "c") => format!("the {number} on the shortcut from 30"),
        _ => format!("the inner {number}"),
    }
}

/// What each square is worth, and where its arrows lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(super) points: [i16; SQUARES],
    pub(super) next: [usize; SQUARES],
    pub(super) shortcut: [Option<usize>; SQUARES],
}

/// Where a throw takes a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) steps: u8,
    pub(super) to: usize,
    pub(super) points: i16,
    /// A bit for each square that it passes over on the way.
    pub(super) passed: u64,
}

/// For each throw and square, the move if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moves(Box<[[Option<Move>; SQUARES]; 5]>);

impl Board {
    pub(super) fn right() -> Self {
        let number = |name: &str| name.trim_end_matches(char::is_alphabetic).parse();
        let mut board = Self {
            points: NAMES.map(|name| number(name).unwrap_or(0)),
            next: array::from_fn(|from| (from + 1).min(GOAL)),
            shortcut: [None; SQUARES],
        };
        let joins = [("19a", "25d"), ("24b", "25d"), ("35d", "40")];
        for (from, to) in joins.into_iter().chain([("40", "goal")]) {
            board.next[square(from)] = square(to);
        }
        for (from, to) in [("10", "13a"), ("20", "22b"), ("30", "28c")] {
            board.shortcut[square(from)] = Some(square(to));
        }
        board
    }

    /// The move of so many steps. Only its first can take a shortcut.
    pub(super) fn walk(&self, from: usize, steps: u8) -> Move {
        let (mut to, mut passed) = (from, 0);
        for step in 0..steps {
            passed |= u64::from(step > 0 && to != GOAL) << to;
            let shortcut = self.shortcut[to].filter(|_| step == 0);
            to = shortcut.unwrap_or(self.next[to]);
        }
        Move {
            from,
            steps,
            to,
            points: self.points[to],
            passed,
        }
    }

    pub(super) fn moves(&self) -> Moves {
        let row = |steps| array::from_fn(|from| Some(self.walk(from, steps)));
        Moves(Box::new([1, 2, 3, 4, 5].map(row)))
    }
}

impl Move {
    /// Whether it reaches the goal with steps to spare.
    pub(super) fn overshoots(&self) -> bool {
        self.from != GOAL && self.passed.count_ones() + 1 < self.steps.into()
    }
}

impl Moves {
    pub(super) fn get(&self, from: usize, steps: u8) -> Option<Move> {
        self.0[usize::from(steps) - 1][from]
    }

    pub(super) fn set(&mut self, entry: Move) {
        self.0[usize::from(entry.steps) - 1][entry.from] = Some(entry);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        self.0.iter().flatten().flatten().copied()
    }

    /// Replaces each move, or with `None` forbids it.
    pub(super) fn edit(&mut self, edit: impl Fn(Move) -> Option<Move>) {
        for entry in self.0.iter_mut().flatten() {
            *entry = entry.and_then(&edit);
        }
    }

    pub(super) fn forbid(&mut self, is_forbidden: impl Fn(&Move) -> bool) {
        self.edit(|it| (!is_forbidden(&it)).then_some(it));
    }
}
