//! From the results of sparse tests to the tally. A *hit* is a compatible pair: a set bit.
//!
//! Hits fall at random, so a loop over a word's bits would mispredict all the time. Instead each
//! word that has hits gives up one, and queues for another turn if it has more.

use super::bit_list::BitList;
use super::simd::Simd;
use super::slices::{BLOCK_BITS, BLOCK_WORDS};
use super::tally::Tally;

/// Tests whose results are kept at once: few enough to stay in the L1 cache.
pub(crate) const BATCH: usize = 128;
const BATCH_WORDS: usize = BATCH * BLOCK_WORDS;
/// Work waits until there is this much, since reading what was just written stalls the processor.
const BACKLOG: usize = 256;
/// Room for the backlog and a batch. As a power of two it makes bounds checks a mask.
const QUEUE: usize = (BACKLOG + BATCH_WORDS).next_power_of_two();

/// The results of some tests against one block.
#[derive(Debug)]
#[repr(C, align(64))]
pub(crate) struct Batch {
    words: [u64; BATCH_WORDS],
    /// A bit for each word that has hits, and room to list those.
    nonzero: [u8; BATCH],
    listed: [u16; BATCH_WORDS],
    /// For each test, its row's first cell in the tally.
    rows: [u32; BATCH],
}

/// The hits of one probe on 64 placements.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    bits: u64,
    row: u32,
    first_placement: u32,
}

/// Hits that have not reached the tally yet.
#[derive(Debug)]
pub(crate) struct Hits {
    words: Queue<Word>,
    retaken: Vec<Word>,
    cells: Queue<u32>,
}

#[derive(Debug)]
struct Queue<T> {
    items: [T; QUEUE],
    len: usize,
}

impl Batch {
    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, simd: S, test: usize, row: u16, hits: S::Vector) {
        self.words[test * BLOCK_WORDS..][..BLOCK_WORDS].copy_from_slice(&simd.store(hits).0);
        self.nonzero[test] = simd.nonzero_words(hits);
        self.rows[test] = Tally::index(0, row.into(), 0) as u32;
    }

    /// The words that have hits, where the tests were against block number `block`.
    #[inline(always)]
    pub(crate) fn drain(&mut self, block: usize) -> impl ExactSizeIterator<Item = Word> + '_ {
        let mut listed = BitList::new(&mut self.listed);
        if self.nonzero != [0; BATCH] {
            for bytes in self.nonzero.chunks_exact(8) {
                listed.push(std::array::from_fn(|index| bytes[index]));
            }
            self.nonzero = [0; BATCH];
        }
        let (words, rows) = (&self.words, &self.rows);
        listed.finish().iter().map(move |&number| {
            let number = usize::from(number) % BATCH_WORDS;
            Word {
                bits: words[number],
                row: rows[number / BLOCK_WORDS],
                first_placement: (block * BLOCK_BITS + number % BLOCK_WORDS * 64) as u32,
            }
        })
    }
}

impl Hits {
    /// Takes in a batch. `lanes` has each placement's first cell in the tally.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        words: impl ExactSizeIterator<Item = Word>,
        lanes: &[u32],
        tally: &mut Tally,
    ) {
        self.take_one_from_each(words, lanes);
        self.work_down_to(BACKLOG, lanes, tally);
    }

    #[inline(always)]
    pub(crate) fn finish(&mut self, lanes: &[u32], tally: &mut Tally) {
        self.work_down_to(0, lanes, tally);
    }

    #[inline(always)]
    fn work_down_to(&mut self, backlog: usize, lanes: &[u32], tally: &mut Tally) {
        loop {
            if self.cells.len > backlog {
                tally.increment(self.cells.take());
            }
            if self.words.len <= backlog {
                return;
            }
            let mut retaken = std::mem::take(&mut self.retaken);
            retaken.extend_from_slice(self.words.take());
            self.take_one_from_each(retaken.drain(..), lanes);
            self.retaken = retaken;
        }
    }

    #[inline(always)]
    fn take_one_from_each(&mut self, words: impl ExactSizeIterator<Item = Word>, lanes: &[u32]) {
        let cells = &mut self.cells.items[self.cells.len..][..words.len()];
        self.cells.len += cells.len();
        let mut queued = self.words.len;
        for (word, cell) in words.zip(cells) {
            *cell = word.row + lanes[(word.first_placement + word.bits.trailing_zeros()) as usize];
            let bits = word.bits & (word.bits - 1);
            self.words.items[queued % QUEUE] = Word { bits, ..word };
            queued += usize::from(bits != 0);
        }
        self.words.len = queued;
    }
}

impl<T: Copy + Default> Queue<T> {
    fn new() -> Self {
        let items = [T::default(); QUEUE];
        Self { items, len: 0 }
    }

    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            words: [0; BATCH_WORDS],
            nonzero: [0; BATCH],
            listed: [0; BATCH_WORDS],
            rows: [0; BATCH],
        }
    }
}

impl Default for Hits {
    fn default() -> Self {
        Self {
            words: Queue::new(),
            retaken: Vec::new(),
            cells: Queue::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::simd::portable::Portable;
    use crate::count::slices::Block;

    #[test]
    fn the_fullest_batches_lose_no_hit() {
        let (mut batch, mut hits, mut tally) = <(Batch, Hits, Tally)>::default();
        tally.reset(1, 1, 0).unwrap();
        let lanes = [0; BLOCK_BITS];
        let mut expected = 0;
        for (tests, word) in [(BACKLOG / BLOCK_WORDS, 0b111), (BATCH, !0), (BATCH, !0)] {
            for test in 0..tests {
                batch.record(Portable, test, 0, Block([word; BLOCK_WORDS]));
            }
            hits.add(batch.drain(0), &lanes, &mut tally);
            expected += tests * BLOCK_WORDS * word.count_ones() as usize;
        }
        hits.finish(&lanes, &mut tally);
        assert!(expected > u16::MAX.into(), "the cell must carry");
        assert_eq!(tally.count(0, 0), expected as u128);
    }
}
