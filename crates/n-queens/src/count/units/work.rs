//! A count as a sum over *units*, which can be done apart, in any order, and added up later.

use std::fmt;

use super::layer::{Layer, MAX_SIZE};
use super::lines::LineSet;
use crate::Error;

/// One choice of the rows whose queens stand on white squares, with its mirror images.
///
/// A unit's sum depends on the board alone, never on the kernel, the threads or the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u32);

/// Some or all of the units of one board. The sums of them all add up to its count.
///
/// ```
/// use std::ops::ControlFlow;
/// use n_queens::{Counter, Work};
///
/// let mut total = 0;
/// for remainder in 0..3 {
///     let mut part = Work::new(8)?;
///     part.retain(|unit| unit.white_rows() % 3 == remainder);
///     total += Counter::new().run(&part, |_| ControlFlow::Continue(()))?;
/// }
/// assert_eq!(total, 92);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone)]
pub struct Work {
    n: usize,
    pub(crate) layers: Vec<Units>,
}

/// Some units of one layer, named by their indices in [`Layer::a`] and [`Layer::b`].
#[derive(Clone)]
pub(crate) struct Units {
    pub(crate) layer: Layer,
    included: Vec<bool>,
}

impl Unit {
    /// Bit `r` is set where the queen of row `r` is on a square of the top-left corner's colour.
    pub fn white_rows(self) -> u32 {
        self.0
    }

    pub(crate) fn new(a: LineSet, b: LineSet) -> Self {
        Self(a.lines().chain(b.lines()).map(|row| 1 << row).sum())
    }
}

impl Work {
    /// Names the definition of units, their sums and their shards. Store it beside stored sums.
    pub const DIVISION: &'static str = "white-rows-1";

    /// Every unit of the `n`×`n` board.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] above [`Counter::MAX_SIZE`](crate::Counter::MAX_SIZE).
    pub fn new(n: usize) -> Result<Self, Error> {
        Error::check_size(n, MAX_SIZE)?;
        let layers = Layer::all(n).map(Units::new).collect();
        Ok(Self { n, layers })
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.n
    }

    /// The units, in no promised order.
    pub fn units(&self) -> impl Iterator<Item = Unit> + '_ {
        self.layers
            .iter()
            .flat_map(|units| units.indices().map(|(a, b)| units.unit(a, b)))
    }

    /// Drops the units that `keep` refuses, such as those already done.
    pub fn retain(&mut self, mut keep: impl FnMut(Unit) -> bool) {
        for units in &mut self.layers {
            units.retain(|units, a, b| keep(units.unit(a, b)));
        }
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Work {{ n: {}, units: {} }}",
            self.n,
            self.units().count()
        )
    }
}

impl Units {
    pub(crate) fn new(layer: Layer) -> Self {
        let symmetry = layer.symmetry;
        let has_weight = |a| layer.b.iter().map(move |&b| symmetry.row_weight(a, b) > 0);
        let included = layer.a.iter().copied().flat_map(has_weight).collect();
        Self { layer, included }
    }

    pub(crate) fn contains(&self, a: usize, b: usize) -> bool {
        self.included[a * self.layer.b.len() + b]
    }

    pub(crate) fn unit(&self, a: usize, b: usize) -> Unit {
        Unit::new(self.layer.a[a], self.layer.b[b])
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let all =
            (0..self.layer.a.len()).flat_map(|a| (0..self.layer.b.len()).map(move |b| (a, b)));
        all.filter(|&(a, b)| self.contains(a, b))
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&Self, usize, usize) -> bool) {
        let width = self.layer.b.len();
        for a in 0..self.layer.a.len() {
            for b in 0..width {
                self.included[a * width + b] = self.contains(a, b) && keep(self, a, b);
            }
        }
    }
}
