//! Tables that give the sliced placements left alone by a probe's queens on a pair of rows.
//!
//! A probe is then one load for each byte of its code, and an AND of them all.

use super::class::Class;
use super::memory::{self, OutOfMemory};
use super::simd::Simd;
use super::slices::Block;
use super::MAX_SIZE;

/// The most columns that a class has. The code of two must fit a byte.
const COLUMNS: usize = MAX_SIZE.div_ceil(2);
const _: () = assert!(COLUMNS * COLUMNS <= 256);

/// Indexed by a whole byte, so a load needs no bounds check. An entry is `WIDTH` blocks.
#[derive(Clone, Debug)]
pub(crate) struct Table<const WIDTH: usize>([[Block; WIDTH]; 256]);

#[derive(Debug, Default)]
pub(crate) struct Lookup<const WIDTH: usize>(Vec<Table<WIDTH>>);

impl<const WIDTH: usize> Default for Table<WIDTH> {
    fn default() -> Self {
        Self([[Block::default(); WIDTH]; 256])
    }
}

impl Class {
    /// How many tables this class needs as probes.
    pub(crate) fn tables(&self) -> usize {
        self.rows.len().div_ceil(2).max(1)
    }
}

impl<const WIDTH: usize> Lookup<WIDTH> {
    pub(crate) fn tables<const TABLES: usize>(
        &mut self,
    ) -> Result<&mut [Table<WIDTH>; TABLES], OutOfMemory> {
        memory::grow(&mut self.0, TABLES)?;
        self.0.first_chunk_mut().ok_or(OutOfMemory)
    }
}

/// Fills the tables for the probes' class, against `WIDTH` sliced groups.
#[inline(always)]
pub(crate) fn fill<S: Simd, const WIDTH: usize>(
    simd: S,
    tables: &mut [Table<WIDTH>],
    class: &Class,
    groups: [&[Block]; WIDTH],
) {
    let columns = class.columns.count();
    for (part, free) in groups.into_iter().enumerate() {
        // A probe without queens attacks nothing.
        tables[0].0[0][part] = free[free.len() - 1];
        for (table, rows) in tables.iter_mut().zip(class.rows.chunks(2)) {
            let mut last = [Block::default(); COLUMNS];
            for (column, block) in last[..columns].iter_mut().enumerate() {
                *block = simd.store(safe(simd, class, free, rows[rows.len() - 1], column));
            }
            if rows.len() == 1 {
                for (entry, block) in table.0.iter_mut().zip(&last[..columns]) {
                    entry[part] = *block;
                }
                continue;
            }
            for column in 0..columns {
                let first = safe(simd, class, free, rows[0], column);
                let entries = &mut table.0[column * columns..][..columns];
                for (entry, second) in entries.iter_mut().zip(&last) {
                    entry[part] = simd.store(simd.and(first, simd.load(second)));
                }
            }
        }
    }
}

/// The placements of group `part` that the probe with this `code` does not attack.
#[inline(always)]
pub(crate) fn compatible<S: Simd, const WIDTH: usize, const TABLES: usize>(
    simd: S,
    tables: &[Table<WIDTH>; TABLES],
    code: &[u8],
    part: usize,
) -> S::Vector {
    let mut left = simd.load(&tables[0].0[usize::from(code[0])][part]);
    for (table, &byte) in tables[1..].iter().zip(&code[1..]) {
        left = simd.and(left, simd.load(&table.0[usize::from(byte)][part]));
    }
    left
}

/// The placements that a queen on one square does not attack.
#[inline(always)]
fn safe<S: Simd>(simd: S, class: &Class, free: &[Block], row: usize, column: usize) -> S::Vector {
    let [rising, falling] = class.diagonals(row, column);
    simd.and(simd.load(&free[rising]), simd.load(&free[falling]))
}
