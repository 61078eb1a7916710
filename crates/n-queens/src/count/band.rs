//! A *band* is a few consecutive sets `a`, whose placements are sliced together.

use std::cmp::Reverse;
use std::ops::Range;

use super::class::{Class, Lists, Partial};
use super::dense;
use super::layer::{Colour, Layer, Side};
use super::lines::LineSet;
use super::memory::{self, OutOfMemory};
use super::tally::{Strip, LANES};

/// One colour's lanes in a band.
#[derive(Debug, Default)]
pub(crate) struct Lanes {
    pub(crate) strips: Vec<Strip>,
    /// The strips of each `a`.
    pub(crate) ranges: Vec<Range<usize>>,
}

/// The placements of those lanes, until they are sliced.
#[derive(Debug, Default)]
pub(crate) struct Unsliced {
    diagonals: Vec<u64>,
    lanes: Vec<Range<usize>>,
}

/// Gives lanes to the column sets that have weight and placements.
pub(crate) fn lay_out(
    layer: &Layer,
    colour: Colour,
    band: &[LineSet],
    lists: &mut Lists,
) -> Result<(Lanes, Unsliced), OutOfMemory> {
    let (mut lanes, mut unsliced) = (Lanes::default(), Unsliced::default());
    let sets = layer.columns(colour, Side::Sliced);
    for &a in band {
        let first = layer.first_columns(colour, Side::Sliced, a);
        let wanted = sets[first..].iter().map(|&set| colour.share(set));
        lists.build(&Class::new(layer, colour, Side::Sliced, a), wanted.clone())?;
        let filled = (first..).zip(wanted.map(|set| lists.on(set)));
        let mut filled: Vec<_> = filled.filter(|(_, list)| !list.is_empty()).collect();
        if layer.is_dense(colour) {
            filled = even_out(filled, layer.class_queens(colour, Side::Probe));
        }

        let start = lanes.strips.len();
        for members in filled.chunks(LANES) {
            let mut strip = Strip::default();
            for (lane, &(index, list)) in members.iter().enumerate() {
                strip.columns[lane] = index as u16;
                strip.weights[lane] = layer.symmetry.column_weight(a, sets[index]);
                unsliced.push(list)?;
            }
            lanes.strips.push(strip);
            unsliced.lanes.resize(lanes.strips.len() * LANES, 0..0);
        }
        lanes.ranges.push(start..lanes.strips.len());
    }
    Ok((lanes, unsliced))
}

/// A dense strip is padded to its longest lane, so this splits long lanes and sorts by length.
/// A column set may have several lanes, since the product is linear in each colour.
fn even_out(lanes: Vec<(usize, &[Partial])>, probe_queens: usize) -> Vec<(usize, &[Partial])> {
    let mut lengths: Vec<_> = lanes.iter().map(|(_, list)| list.len()).collect();
    lengths.sort_unstable_by_key(|&len| Reverse(len));
    let longest = dense::longest_lane(&lengths, probe_queens);
    let mut parts = Vec::with_capacity(2 * lanes.len());
    for (index, list) in lanes {
        parts.extend(list.chunks(longest).map(|part| (index, part)));
    }
    parts.sort_unstable_by_key(|(_, part)| Reverse(part.len()));
    parts
}

impl Unsliced {
    pub(crate) fn placements(&self) -> usize {
        self.diagonals.len()
    }

    pub(crate) fn lanes(&self) -> usize {
        self.lanes.len()
    }

    /// The diagonals of each placement in a lane.
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> &[u64] {
        &self.diagonals[self.lanes[lane].clone()]
    }

    fn push(&mut self, lane: &[Partial]) -> Result<(), OutOfMemory> {
        let start = self.diagonals.len();
        memory::reserve(&mut self.diagonals, lane.len())?;
        self.diagonals
            .extend(lane.iter().map(|partial| partial.diagonals));
        self.lanes.push(start..self.diagonals.len());
        Ok(())
    }
}
