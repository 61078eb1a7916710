//! Dealing a board's units out to machines. Journals depend on the deal, so it is fixed for good.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Work};

/// The sets `a` whose units with one `b` go to the same shard, which can then share their lists.
const PARCEL: usize = 32;

/// One of a number of fixed, nearly equal shares of a count. It is written `I/K`, counting from 1.
///
/// ```
/// use n_queens::{Shard, Work};
///
/// let shards: [Shard; 2] = ["1/2".parse()?, "2/2".parse()?];
/// let units = shards.map(|shard| shard.work(12).unwrap().units().count());
/// assert_eq!(units[0] + units[1], Work::new(12)?.units().count());
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The only shard of one.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Shard `number` of `count`.
    ///
    /// # Errors
    ///
    /// [`Error::BadShard`] unless 1 ≤ `number` ≤ `count`.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        let exists = (1..=count).contains(&number);
        exists
            .then_some(Self { number, count })
            .ok_or(Error::BadShard)
    }

    /// Which shard this is, counting from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's units of the `n`×`n` board.
    ///
    /// # Errors
    ///
    /// Those of [`Work::new`].
    pub fn work(self, n: usize) -> Result<Work, Error> {
        let mut work = Work::new(n)?;
        for (layer, parcels) in deal(&work, self.count).into_iter().enumerate() {
            work.layers[layer].retain(|_, a, b| parcels[a / PARCEL][b] == self.number);
        }
        Ok(work)
    }

    /// Each unit of the `n`×`n` board, with the one of `count` shards that has it.
    ///
    /// # Errors
    ///
    /// Those of [`Work::new`], and [`Error::BadShard`] for a `count` of 0.
    pub fn assign(n: usize, count: u32) -> Result<Vec<(crate::Unit, Self)>, Error> {
        let (work, first) = (Work::new(n)?, Self::new(1, count)?);
        let mut assigned = Vec::new();
        for (units, parcels) in work.layers.iter().zip(deal(&work, count)) {
            assigned.extend(units.indices().map(|(a, b)| {
                let number = parcels[a / PARCEL][b];
                (units.unit(a, b), Self { number, ..first })
            }));
        }
        Ok(assigned)
    }
}

/// The shard number of each parcel, by layer, group of sets `a`, and `b`.
fn deal(work: &Work, count: u32) -> Vec<Vec<Vec<u32>>> {
    // There and back again, so that a steady rise in cost favours no shard.
    let mut turns = (1..=count).chain((1..=count).rev()).cycle();
    let mut layers = Vec::new();
    for units in &work.layers {
        let (sets_a, sets_b) = (units.layer.a.len(), &units.layer.b);
        // The spread of `b` is what most sets the costs of parcels apart.
        let mut order: Vec<usize> = (0..sets_b.len()).collect();
        order.sort_by_key(|&b| sets_b[b].spread(work.size()));
        let mut groups = Vec::new();
        for first in (0..sets_a).step_by(PARCEL) {
            let group = first..sets_a.min(first + PARCEL);
            let filled = order
                .iter()
                .filter(|&&b| group.clone().any(|a| units.contains(a, b)));
            let mut numbers = vec![0; sets_b.len()];
            for (&b, number) in filled.zip(&mut turns) {
                numbers[b] = number;
            }
            groups.push(numbers);
        }
        layers.push(groups);
    }
    layers
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = text.split_once('/').ok_or(Error::BadShard)?;
        let whole = |text: &str| text.parse().or(Err(Error::BadShard));
        Self::new(whole(number)?, whole(count)?)
    }
}
