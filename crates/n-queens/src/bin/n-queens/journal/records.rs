//! The records of one board's journals, gathered by unit.

use std::collections::{btree_map, BTreeMap};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context};
use n_queens::{Shard, Unit};

use super::format::{Header, Record};
use super::read::{open, Item, Reader};
use crate::message::{name, note};

#[derive(Default)]
pub(crate) struct Records {
    /// One for each header, of which a file may have several. All are for one n.
    pub(crate) journals: Vec<(PathBuf, Header)>,
    /// For each number of shards met, every unit in order with its shard.
    deals: BTreeMap<u32, Vec<(Unit, Shard)>>,
    /// In the order of the units, once the last journal has been added.
    entries: Vec<Entry>,
}

/// A record, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) unit: Unit,
    pub(crate) sum: u128,
    journal: u32,
    line: usize,
}

impl Records {
    /// Reads journals without locking them, and names those that hold no work. `verb` is for errors.
    pub(crate) fn read(paths: &[PathBuf], verb: &str) -> anyhow::Result<Self> {
        let mut records = Self::default();
        for path in paths {
            let before = records.journals.len();
            let added = open(path, File::options().read(true))
                .and_then(|file| records.add(path, &mut Reader::new(&file)?));
            added.with_context(|| format!("cannot {verb} {}", name(path)))?;
            if records.journals.len() == before {
                note(format_args!("{} holds no work yet", name(path)));
            }
        }
        Ok(records.sorted())
    }

    pub(super) fn of_one(path: &Path, reader: &mut Reader<'_>) -> anyhow::Result<Self> {
        let mut records = Self::default();
        records.add(path, reader)?;
        Ok(records.sorted())
    }

    /// The size of the board, unless no journal has a header.
    pub(crate) fn size(&self) -> Option<usize> {
        self.journals.first().map(|(_, header)| header.n)
    }

    /// Forgets the records of all but the `wanted` units.
    pub(super) fn retain(&mut self, wanted: impl Fn(Unit) -> bool) {
        self.entries.retain(|entry| wanted(entry.unit));
    }

    /// Each recorded unit's entries, of which there is at least one.
    pub(crate) fn by_unit(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.unit == b.unit)
    }

    /// The sum over the recorded units, each once.
    pub(crate) fn total(&self) -> anyhow::Result<u128> {
        self.by_unit().try_fold(0_u128, |total, entries| {
            let first = &entries[0];
            if let Some(other) = entries.iter().find(|other| other.sum != first.sum) {
                bail!(
                    "records of unit {} disagree: {} has {}, and {} has {}; \
                     `n-queens audit` shows which is right",
                    self.journal(first).1.name(first.unit.white_rows()),
                    self.place(other),
                    other.sum,
                    self.place(first),
                    first.sum
                );
            }
            total.checked_add(first.sum).with_context(|| {
                let place = self.place(first);
                format!("the sums up to {place} are impossibly large; run `n-queens audit --all`")
            })
        })
    }

    /// The units that no journal has, in order. Each comes with its shard in the finest division
    /// met, which names the least work to do.
    pub(crate) fn missing(&self) -> impl Iterator<Item = (Unit, Shard)> + '_ {
        let mut recorded = self.by_unit().map(|entries| entries[0].unit).peekable();
        let units = self.deals.values().next_back().into_iter().flatten();
        units
            .copied()
            .filter(move |(unit, _)| recorded.next_if_eq(unit).is_none())
    }

    pub(crate) fn journal(&self, entry: &Entry) -> &(PathBuf, Header) {
        &self.journals[entry.journal as usize]
    }

    pub(crate) fn place(&self, entry: &Entry) -> String {
        format!("line {} of {}", entry.line, name(&self.journal(entry).0))
    }

    fn add(&mut self, path: &Path, reader: &mut Reader<'_>) -> anyhow::Result<()> {
        while let Some((item, line)) = reader.next()? {
            match item {
                Item::Header(header) => self.add_header(path, header, line)?,
                Item::Record(record) => self.add_record(record, line)?,
            }
        }
        Ok(())
    }

    fn add_header(&mut self, path: &Path, header: Header, line: usize) -> anyhow::Result<()> {
        let n = self.size().unwrap_or(header.n);
        ensure!(
            header.n == n,
            "from line {line} it is for n = {}, and the journals before that for n = {n}",
            header.n
        );
        if let btree_map::Entry::Vacant(new) = self.deals.entry(header.shard.count()) {
            new.insert(Shard::assign(n, header.shard.count())?)
                .sort_unstable();
        }
        self.journals.push((path.to_owned(), header));
        Ok(())
    }

    fn add_record(
        &mut self,
        Record { white_rows, sum }: Record,
        line: usize,
    ) -> anyhow::Result<()> {
        let journal = self.journals.len() - 1;
        let header = self.journals[journal].1;
        let deal = &self.deals[&header.shard.count()];
        let index = deal.binary_search_by_key(&white_rows, |(unit, _)| unit.white_rows());
        let index = index.ok().filter(|&index| deal[index].1 == header.shard);
        let index = index.with_context(|| format!("line {line} has no unit of {header}"))?;
        self.entries.push(Entry {
            unit: deal[index].0,
            sum,
            journal: journal as u32,
            line,
        });
        Ok(())
    }

    fn sorted(mut self) -> Self {
        self.entries
            .sort_unstable_by_key(|entry| (entry.unit, entry.journal, entry.line));
        self
    }
}
