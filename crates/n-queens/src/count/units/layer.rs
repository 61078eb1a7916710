//! A *layer* is all the work in which `b` has a given size.

use std::cmp::Reverse;

use super::lines::{LineSet, Lines};
use super::symmetry::Symmetry;

/// The largest board whose bounds have been checked: `docs/counting.md` lists them.
pub(crate) const MAX_SIZE: usize = 30;

/// The sets that have weight somewhere in the layer.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) n: usize,
    pub(crate) symmetry: Symmetry,
    /// In order of their bits.
    pub(crate) a: Vec<LineSet>,
    pub(crate) b: Vec<LineSet>,
    /// By falling key, so those that have weight with one `a` come first.
    pub(crate) c: Vec<LineSet>,
    pub(crate) d: Vec<LineSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    White,
    Black,
}

/// A colour's class on even rows is *sliced*; its class on odd rows supplies the *probes*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Sliced,
    Probe,
}

impl Layer {
    /// The layers of a board, by rising size of `b`.
    pub(crate) fn all(n: usize) -> impl Iterator<Item = Self> {
        (0..=n / 2).filter_map(move |size| Self::new(n, size))
    }

    fn new(n: usize, size: usize) -> Option<Self> {
        let symmetry = Symmetry::new(n);
        let even = || Lines::even(n).sets(size + n % 2);
        let odd = || Lines::odd(n).sets(size);
        let a: Vec<_> = even().filter(|&a| symmetry.keeps(a)).collect();
        let least = *a.first()?;
        let by_key = |mut sets: Vec<LineSet>| {
            sets.retain(|&set| symmetry.column_weight(least, set) > 0);
            sets.sort_by_key(|&set| Reverse(symmetry.key(set)));
            sets
        };
        Some(Self {
            n,
            symmetry,
            a,
            b: odd().collect(),
            c: by_key(even().collect()),
            d: by_key(odd().collect()),
        })
    }

    /// The sets, `c` or `d`, that name the columns of one class.
    pub(crate) fn columns(&self, colour: Colour, side: Side) -> &[LineSet] {
        match (colour, side) {
            (Colour::White, Side::Sliced) | (Colour::Black, Side::Probe) => &self.c,
            (Colour::White, Side::Probe) | (Colour::Black, Side::Sliced) => &self.d,
        }
    }

    /// The first of those sets, as far as they have weight with `a`.
    pub(crate) fn weighted(&self, colour: Colour, side: Side, a: LineSet) -> &[LineSet] {
        let sets = self.columns(colour, side);
        &sets[..sets.partition_point(|&set| self.symmetry.column_weight(a, set) > 0)]
    }

    pub(crate) fn class_queens(&self, colour: Colour, side: Side) -> usize {
        let white_rows = match side {
            Side::Sliced => self.a[0],
            Side::Probe => self.b[0],
        };
        colour.share(white_rows).len()
    }

    pub(crate) fn queens(&self, colour: Colour) -> usize {
        self.class_queens(colour, Side::Sliced) + self.class_queens(colour, Side::Probe)
    }

    /// The colours, the one with fewer queens first.
    pub(crate) fn by_queens(&self) -> [Colour; 2] {
        let mut colours = Colour::BOTH;
        colours.sort_by_key(|&colour| self.queens(colour));
        colours
    }
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The lines that this colour's queens use, where white's use `set`.
    pub(crate) fn share(self, set: LineSet) -> LineSet {
        match self {
            Self::White => set,
            Self::Black => set.complement(),
        }
    }
}
