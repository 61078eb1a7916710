//! The probes, as the dense method takes them. A *run* is those of one column set that a group spares.

use std::ops::Range;

use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Block, Simd, BLOCK_BITS, BLOCK_WORDS, STRIP};
use crate::count::steps::class::{Class, Partial};
use crate::count::steps::memory::{self, OutOfMemory};
use crate::count::steps::slices::{Slices, PADDING};
use crate::count::steps::tables;

#[derive(Default)]
pub(crate) struct DenseProbes {
    diagonals: Vec<u64>,
    slices: Slices,
    codes: Vec<u32>,
    /// Where the probes of each column set start, and where the last ones end.
    starts: Vec<usize>,
}

/// The runs of one group.
#[derive(Default)]
pub(super) struct Runs {
    /// The spared probes: as bits, counted up to each word, and as codes.
    spared: Vec<Block>,
    spared_before: Vec<u32>,
    codes: Vec<u32>,
    /// Where each run starts in `codes`, and where the last one ends.
    starts: Vec<u32>,
}

impl DenseProbes {
    /// `lists` has the placements of each column set from `first_set` on.
    pub(crate) fn new(
        processor: Processor,
        class: &Class,
        first_set: usize,
        lists: &[&[Partial]],
    ) -> Result<Self, OutOfMemory> {
        let len: usize = lists.iter().map(|list| list.len()).sum();
        let mut probes = Self {
            diagonals: memory::with_capacity(len + 1)?,
            codes: memory::with_capacity(len + 64)?,
            starts: vec![0; first_set + 1],
            ..Self::default()
        };
        for &list in lists {
            probes.codes.extend(list.iter().map(|probe| {
                let [code @ .., _, _, _, _] = tables::code(class, probe);
                u32::from_ne_bytes(code)
            }));
            probes
                .diagonals
                .extend(list.iter().map(|probe| probe.diagonals));
            probes.starts.push(probes.diagonals.len());
        }
        probes.slice(processor, class.n, len)?;
        Ok(probes)
    }

    /// Becomes those probes of `all` that have one of `sets`, and avoid the diagonals `taken`.
    pub(super) fn pick(
        &mut self,
        processor: Processor,
        (class, all): (&Class, &Self),
        sets: &Range<usize>,
        taken: u64,
    ) -> Result<(), OutOfMemory> {
        let most = all.starts[sets.end] - all.starts[sets.start];
        memory::grow(&mut self.diagonals, most)?;
        memory::grow(&mut self.codes, most)?;
        self.starts.resize(sets.end + 1, 0);
        self.starts[sets.start] = 0;
        let mut len = 0;
        for set in sets.clone() {
            let list = all.starts[set]..all.starts[set + 1];
            for (&diagonals, &code) in all.diagonals[list.clone()].iter().zip(&all.codes[list]) {
                (self.diagonals[len], self.codes[len]) = (diagonals, code);
                len += usize::from(diagonals & taken == 0);
            }
            self.starts[set + 1] = len;
        }
        self.slice(processor, class.n, len)
    }

    /// Slices the first `len` probes, and pads them so that the end of the last list lies in a word.
    fn slice(&mut self, processor: Processor, n: usize, len: usize) -> Result<(), OutOfMemory> {
        memory::grow(&mut self.codes, len + 64)?;
        memory::grow(&mut self.diagonals, len + 1)?;
        self.diagonals[len] = PADDING;
        let diagonals = &self.diagonals[..=len];
        self.slices.fill(processor, n, diagonals, |&used| used)
    }
}

impl Runs {
    /// Makes a run of the probes that avoid `taken` for each of `sets`.
    pub(super) fn choose(
        &mut self,
        processor: Processor,
        probes: &DenseProbes,
        sets: &Range<usize>,
        taken: u64,
    ) -> Result<(), OutOfMemory> {
        let firsts = &probes.starts[sets.start..=sets.end];
        let words = firsts[0] / 64..firsts[sets.len()] / 64 + 1;
        let blocks = words.start / BLOCK_WORDS..words.end.div_ceil(BLOCK_WORDS);
        memory::grow(&mut self.spared, blocks.end)?;
        memory::grow(&mut self.spared_before, words.end)?;
        memory::grow(&mut self.codes, words.len() * 64 + 1)?;
        self.starts.resize(firsts.len(), 0);
        vectorised!(processor, |simd| {
            let spared = &mut self.spared[..];
            let before = &mut self.spared_before[..];
            let codes = &mut self.codes[..];
            for block in blocks {
                spared[block] = probes.slices.avoiding(simd, block, taken);
            }
            let mut len = 0;
            for word in words {
                let bits = spared[word / BLOCK_WORDS].0[word % BLOCK_WORDS];
                let out = codes[len..].first_chunk_mut().expect("a place for each");
                simd.select(
                    bits,
                    probes.codes[64 * word..].first_chunk().expect("padded"),
                    out,
                );
                before[word] = len as u32;
                len += bits.count_ones() as usize;
            }
            for (start, &probe) in self.starts.iter_mut().zip(firsts) {
                let bits = spared[probe / BLOCK_BITS].0[probe / 64 % BLOCK_WORDS];
                *start = before[probe / 64] + (bits & ((1 << (probe % 64)) - 1)).count_ones();
            }
        });
        Ok(())
    }

    /// The codes of all runs and at least one more; and where the runs of the `index`th strip
    /// start among them, and the last one ends.
    pub(super) fn of_strip(&self, index: usize) -> (&[u32], &[u32]) {
        let starts = &self.starts[index * STRIP..];
        (&self.codes, &starts[..starts.len().min(STRIP + 1)])
    }
}
