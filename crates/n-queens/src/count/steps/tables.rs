//! Tables that give the sliced placements left alone by a probe's queens on a pair of rows.
//!
//! A probe is then one load for each byte of its *code*, and an AND of them all.

use super::class::{Class, Partial};
use super::memory::{self, OutOfMemory};
use crate::bits::members;
use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Block, Simd};
use crate::count::units::layer::MAX_SIZE;

/// At least as many columns as any class has. The code of two must fit a byte.
const COLUMNS: usize = 16;
const _: () = assert!(MAX_SIZE.div_ceil(2) <= COLUMNS && COLUMNS * COLUMNS <= 256);

/// Indexed by a whole byte, so a load needs no bounds check. An entry is `WIDTH` blocks.
#[derive(Clone, Debug)]
pub(crate) struct Table<const WIDTH: usize>([[Block; WIDTH]; 256]);

pub(crate) struct Tables<const WIDTH: usize> {
    tables: Vec<Table<WIDTH>>,
    /// The two rows of each table.
    rows: Vec<[Row; 2]>,
    columns: usize,
    /// Space for what each square of a table's first row spares.
    firsts: Box<[[Block; WIDTH]; COLUMNS]>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The columns in which a probe may stand, as bits.
    columns: u64,
    /// The diagonals of its first square.
    diagonals: [usize; 2],
    /// The columns of the table's first row that a queen in column [`COLUMNS`] would attack.
    attacks: u64,
}

/// A byte for each pair of rows: `first column + second column × columns`.
#[inline]
pub(crate) fn code(class: &Class, probe: &Partial) -> [u8; 8] {
    let seconds = probe.columns >> 4 & 0x0f0f_0f0f_0f0f_0f0f;
    (probe.columns - seconds * (16 - class.columns.count() as u64)).to_le_bytes()
}

impl<const WIDTH: usize> Tables<WIDTH> {
    /// Prepares at least `least` tables for the probes of `class` that avoid the diagonals `taken`.
    pub(crate) fn prepare(
        &mut self,
        class: &Class,
        least: usize,
        taken: u64,
    ) -> Result<(), OutOfMemory> {
        let row = |index: usize| match class.rows.get(index) {
            Some(&row) => Row {
                columns: class.free_columns(row, taken),
                diagonals: class.diagonals(row, 0),
                attacks: {
                    let gap = row.abs_diff(class.rows[index & !1]) / 2;
                    1 << (COLUMNS - gap) | 1 << COLUMNS | 1 << (COLUMNS + gap)
                },
            },
            // A row without a queen leaves every placement that is present.
            None => Row {
                columns: 1,
                diagonals: [2 * class.n; 2],
                attacks: 0,
            },
        };
        let tables = class.rows.len().div_ceil(2).max(least);
        self.columns = class.columns.count();
        self.rows.clear();
        self.rows
            .extend((0..tables).map(|table| [row(2 * table), row(2 * table + 1)]));
        memory::grow(&mut self.tables, tables)
    }

    /// How many tables are prepared.
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Fills the tables from the slices of up to `WIDTH` blocks of placements.
    pub(crate) fn fill<const BLOCKS: usize>(
        &mut self,
        processor: Processor,
        free: [&[Block]; BLOCKS],
    ) {
        let (tables, rows, columns) = (&mut self.tables[..], &self.rows[..], self.columns);
        let firsts = &mut *self.firsts;
        vectorised!(processor, |simd| fill(
            simd, tables, rows, columns, free, firsts
        ));
    }

    /// Some tables as an array, whose constant length unrolls [`compatible`].
    #[inline(always)]
    pub(crate) fn some<const TABLES: usize>(&self, first: usize) -> &[Table<WIDTH>; TABLES] {
        self.tables[first..]
            .first_chunk()
            .expect("they were prepared")
    }

    /// One byte of what [`compatible`] gives.
    pub(crate) fn compatible_byte(&self, code: &[u8], part: usize, byte: usize) -> u8 {
        let entries = self.tables[..self.len()].iter().zip(code);
        let words = entries.map(|(table, &index)| table.0[usize::from(index)][part].0[byte / 8]);
        words.fold(!0, |all, word| all & word).to_le_bytes()[byte % 8]
    }
}

/// The placements of block `part` that the probe with this `code` does not attack.
///
/// It never stops at an empty AND, since that branch costs more than the loads that it saves.
#[inline(always)]
pub(crate) fn compatible<S: Simd, const WIDTH: usize>(
    simd: S,
    tables: &[Table<WIDTH>],
    code: &[u8],
    part: usize,
) -> S::Vector {
    let mut left = simd.load(&tables[0].0[usize::from(code[0])][part]);
    for index in 1..tables.len() {
        left = simd.and(
            left,
            simd.load(&tables[index].0[usize::from(code[index])][part]),
        );
    }
    left
}

#[inline(always)]
fn fill<S: Simd, const WIDTH: usize, const BLOCKS: usize>(
    simd: S,
    tables: &mut [Table<WIDTH>],
    rows: &[[Row; 2]],
    columns: usize,
    free: [&[Block]; BLOCKS],
    firsts: &mut [[Block; WIDTH]; COLUMNS],
) {
    for (table, &[first_row, second_row]) in tables.iter_mut().zip(rows) {
        for first in members(first_row.columns) {
            let spared = first_row.spares(simd, first, free);
            for part in 0..BLOCKS {
                firsts[first % COLUMNS][part] = simd.store(spared[part]);
            }
        }
        for second in members(second_row.columns) {
            let spared = second_row.spares(simd, second, free);
            // No probe has two queens that attack each other, so their entry is never counted.
            for first in members(first_row.columns & !(second_row.attacks << second >> COLUMNS)) {
                let entry = &mut table.0[(first + second * columns) % 256];
                for part in 0..BLOCKS {
                    let both = simd.and(simd.load(&firsts[first % COLUMNS][part]), spared[part]);
                    entry[part] = simd.store(both);
                }
            }
        }
    }
}

impl Row {
    /// The placements that a queen in this column does not attack.
    #[inline(always)]
    fn spares<S: Simd, const BLOCKS: usize>(
        self,
        simd: S,
        column: usize,
        free: [&[Block]; BLOCKS],
    ) -> [S::Vector; BLOCKS] {
        let (rising, falling) = (self.diagonals[0] + column, self.diagonals[1] - column);
        let mut spared = [simd.load(&Block::default()); BLOCKS];
        for (spared, free) in spared.iter_mut().zip(free) {
            *spared = simd.and(simd.load(&free[rising]), simd.load(&free[falling]));
        }
        spared
    }
}

impl<const WIDTH: usize> Default for Table<WIDTH> {
    fn default() -> Self {
        Self([[Block::default(); WIDTH]; 256])
    }
}

impl<const WIDTH: usize> Default for Tables<WIDTH> {
    fn default() -> Self {
        Self {
            tables: Vec::new(),
            rows: Vec::new(),
            columns: 0,
            firsts: Box::new([[Block::default(); WIDTH]; COLUMNS]),
        }
    }
}
