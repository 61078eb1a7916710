//! Reading a journal, or several end to end, and telling a torn end from damage.

use std::fs::{File, OpenOptions};
use std::path::Path;

use anyhow::{bail, ensure};

use super::format::{Header, Record, Seal, MAGIC, RESTORE_HEADER};
use super::lines::{Line, Lines};

pub(super) struct Reader<'a> {
    lines: Lines<'a>,
    /// The latest header, and its seal.
    current: Option<(Header, Seal)>,
    /// The offset past the last line that was whole.
    pub(super) intact_bytes: u64,
}

/// What a whole line holds. Records belong to the latest header.
pub(super) enum Item {
    Header(Header),
    Record(Record),
}

/// Opens a regular file. A pipe or a device could block, or swallow the records.
pub(super) fn open(path: &Path, options: &OpenOptions) -> anyhow::Result<File> {
    let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    ensure!(!is_special, "it is not a regular file");
    Ok(options.open(path)?)
}

impl<'a> Reader<'a> {
    /// Reads a file that has just been opened.
    pub(super) fn new(file: &'a File) -> anyhow::Result<Self> {
        Ok(Self {
            lines: Lines::new(file)?,
            current: None,
            intact_bytes: 0,
        })
    }

    /// The next whole line and its number. The first is a header.
    pub(super) fn next(&mut self) -> anyhow::Result<Option<(Item, usize)>> {
        while let Some(line) = self.lines.next()? {
            let item = match self.current {
                Some((header, seal)) if !line.text.starts_with(MAGIC) => {
                    match Record::parse(&line.text, seal) {
                        Some(record) => Item::Record(record),
                        None if is_torn(&line, header) => continue,
                        None => bail!(self.describe_damage(&line, header)?),
                    }
                }
                _ => match Header::parse(&line.text, line.number) {
                    Ok(header) => {
                        self.current = Some((header, header.seal()));
                        Item::Header(header)
                    }
                    Err(_) if line.is_last && Header::starts_like(&line.text) => continue,
                    Err(error) => return Err(error),
                },
            };
            self.intact_bytes = line.end;
            return Ok(Some((item, line.number)));
        }
        Ok(None)
    }

    /// Advises deleting only a lone line with no record in it. A run of bad lines is more likely
    /// good work that has lost its header, or that a program has rewritten.
    fn describe_damage(&mut self, line: &Line, header: Header) -> anyhow::Result<String> {
        let (Line { text, number, .. }, seal) = (line, header.seal());
        if Record::is_within(text, seal) {
            return Ok(format!(
                "line {number} is damaged, but has a good record in it; give each record a line of its own"
            ));
        }
        let is_bad = |next: &Line| {
            !next.text.starts_with(MAGIC)
                && Record::parse(&next.text, seal).is_none()
                && !is_torn(next, header)
        };
        let mut last = None;
        while let Some(next) = self.lines.next()?.filter(is_bad) {
            last = Some(next.number);
        }
        Ok(match last {
            None => format!(
                "line {number} is damaged; delete \"{text}\", and the count will redo that work"
            ),
            Some(last) => format!(
                "lines {number} to {last} are not records of {header}, but may hold good work; \
                 undo any edit to them, or put their own header back above them ({RESTORE_HEADER})"
            ),
        })
    }
}

fn is_torn(line: &Line, header: Header) -> bool {
    line.is_last && (Record::starts_like(&line.text, header) || Header::starts_like(&line.text))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use n_queens::Shard;

    use super::{File, Header, Item, Reader, Record};

    #[test]
    fn a_line_that_a_count_is_still_writing_is_a_torn_end() {
        let (n, shard) = (9, Shard::WHOLE);
        let header = Header { n, shard };
        let (white_rows, sum) = (0x37, 8);
        let record = Record { white_rows, sum }.line(header, header.seal());
        let (written, rest) = record.split_at(5);
        let mut journal = tempfile::NamedTempFile::new().unwrap();
        write!(journal, "{}{record}{written}", header.line()).unwrap();

        let file = File::open(&journal).unwrap();
        let mut reader = Reader::new(&file).unwrap();
        write!(journal, "{rest}{record}").unwrap();
        let mut next = || reader.next().unwrap();
        assert!(matches!(next(), Some((Item::Header(_), 1))));
        assert!(matches!(
            next(),
            Some((Item::Record(Record { sum: 8, .. }), 2))
        ));
        assert!(next().is_none());
    }
}
