//! Accounting for every unit of a board across journals, each unit once.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context};
use n_queens::{Shard, Unit};

use super::format::Record;
use super::Reader;

pub(crate) struct Books {
    pub(crate) n: usize,
    /// For each number of shards met, every unit in order with its shard.
    deals: BTreeMap<u32, Vec<(Unit, Shard)>>,
    /// In the order of the units.
    entries: Vec<Option<Entered>>,
    journals: Vec<PathBuf>,
    pub(crate) total: u128,
}

/// A unit's sum, and where it was first seen.
#[derive(Clone, Copy)]
struct Entered {
    sum: u128,
    journal: u32,
    line: usize,
}

impl Books {
    pub(crate) fn new(n: usize) -> Self {
        let (deals, entries, journals) = Default::default();
        Self {
            n,
            deals,
            entries,
            journals,
            total: 0,
        }
    }

    /// Enters the rest of a journal's records.
    pub(crate) fn enter(&mut self, path: &Path, reader: &mut Reader<'_>) -> anyhow::Result<()> {
        let header = reader.header;
        ensure!(
            header.n == self.n,
            "it is for n = {}, and the journals before it for n = {}",
            header.n,
            self.n
        );
        let deal = match self.deals.entry(header.shard.count()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut deal = Shard::assign(self.n, header.shard.count())?;
                deal.sort_unstable();
                new.insert(deal)
            }
        };
        self.entries.resize(deal.len(), None);
        let journal = self.journals.len() as u32;
        self.journals.push(path.to_owned());

        while let Some(Record { white_rows, sum }) = reader.next_record()? {
            let line = reader.line;
            let index = deal.binary_search_by_key(&white_rows, |(unit, _)| unit.white_rows());
            let index = index.ok().filter(|&index| deal[index].1 == header.shard);
            let index = index.with_context(|| format!("line {line} has no unit of {header}"))?;
            match self.entries[index] {
                None => {
                    self.entries[index] = Some(Entered { sum, journal, line });
                    self.total = self.total.checked_add(sum).context("its sums are impossibly large")?;
                }
                Some(earlier) if earlier.sum != sum => bail!(
                    "records of unit {white_rows:07x} disagree: line {line} has {sum}, and line {} of {} has {}",
                    earlier.line,
                    self.journals[earlier.journal as usize].display(),
                    earlier.sum
                ),
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The units that no journal has, in order, each with its shard of `count`.
    /// A journal with that many shards must have been entered.
    pub(crate) fn missing(&self, count: u32) -> impl Iterator<Item = (Unit, Shard)> + '_ {
        let units = self.deals[&count].iter().zip(&self.entries);
        units
            .filter(|(_, entry)| entry.is_none())
            .map(|(&unit, _)| unit)
    }
}
