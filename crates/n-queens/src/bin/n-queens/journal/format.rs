//! The lines of a journal. Every later release must go on reading this version.

use std::fmt;

use anyhow::{bail, ensure, Context};
use n_queens::{Counter, Shard, Work};

pub(super) const MAGIC: &str = "n-queens-journal";
const VERSION: &str = "1";
/// No line of this version comes near it.
pub(super) const LONGEST_LINE: usize = 256;
pub(super) const RESTORE_HEADER: &str =
    "the same `count` command writes the header again as the first line of a new journal";

/// Which count a journal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) n: usize,
    pub(crate) shard: Shard,
}

/// A finished unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) white_rows: u32,
    pub(super) sum: u128,
}

/// The header's checksum. Each record's continues from it, so a record fits no other journal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seal(u32);

impl Header {
    pub(super) fn line(self) -> String {
        Seal(0).close(self.body())
    }

    pub(super) fn seal(self) -> Seal {
        Seal(Seal(0).checksum(&self.body()))
    }

    /// How a record names the unit with these white rows.
    pub(crate) fn name(self, white_rows: u32) -> String {
        format!("{white_rows:0digits$x}", digits = self.digits())
    }

    /// Seven hexadecimal digits hold 28 rows.
    fn digits(self) -> usize {
        self.n.div_ceil(4).max(7)
    }

    /// `number` is that of the line, for errors.
    pub(super) fn parse(line: &str, number: usize) -> anyhow::Result<Self> {
        ensure!(
            line.starts_with(MAGIC),
            "it is not an n-queens journal, which starts with `{MAGIC}` and is ASCII"
        );
        let body = Seal(0)
            .open(line)
            .with_context(|| format!("line {number} is a damaged header; {RESTORE_HEADER}"))?;
        let field = |name: &str| {
            let mut values = body
                .split(' ')
                .filter_map(|field| field.strip_prefix(name)?.strip_prefix('='));
            values
                .next()
                .with_context(|| format!("line {number} has no {name}"))
        };
        for (name, known) in [("version", VERSION), ("division", Work::DIVISION)] {
            let found = field(name)?;
            ensure!(
                found == known,
                "it has {name} {found} and this release knows only {known}; use a newer release"
            );
        }
        let header = field("n")?.parse().ok().zip(field("shard")?.parse().ok());
        match header.map(|(n, shard)| Self { n, shard }) {
            Some(header) if header.n <= Counter::MAX_SIZE && header.body() == body => Ok(header),
            _ => bail!("line {number} is not a header that this release can read"),
        }
    }

    /// Whether an interrupted write can have left `text`.
    pub(super) fn starts_like(text: &str) -> bool {
        let is_one_line = text.split(' ').count() <= 6 && !text.contains(char::is_control);
        MAGIC.starts_with(text) || text.starts_with(MAGIC) && is_one_line
    }

    fn body(self) -> String {
        let (Self { n, shard }, division) = (self, Work::DIVISION);
        format!("{MAGIC} version={VERSION} n={n} shard={shard} division={division}")
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}, shard {}", self.n, self.shard)
    }
}

impl Record {
    pub(super) fn line(self, header: Header, seal: Seal) -> String {
        seal.close(format!("{} {}", header.name(self.white_rows), self.sum))
    }

    pub(super) fn parse(line: &str, seal: Seal) -> Option<Self> {
        let (white_rows, sum) = seal.open(line)?.split_once(' ')?;
        let white_rows = u32::from_str_radix(white_rows, 16).ok()?;
        Some(Self {
            white_rows,
            sum: sum.parse().ok()?,
        })
    }

    /// Whether some part of `text` is a whole record.
    pub(super) fn is_within(text: &str, seal: Seal) -> bool {
        let spans = (0..=text.len()).flat_map(|end| (0..end).map(move |start| start..end));
        let mut parts = spans.filter_map(|span| text.get(span));
        parts.any(|part| Self::parse(part, seal).is_some())
    }

    /// Whether an interrupted write can have left `text`.
    pub(super) fn starts_like(text: &str, header: Header) -> bool {
        let shapes = [(header.digits(), 16), (39, 10), (8, 16)];
        let fields: Vec<_> = text.split(' ').collect();
        let fits = |(field, (longest, radix)): (&&str, (usize, u32))| {
            field.len() <= longest && field.chars().all(|digit| digit.is_digit(radix))
        };
        fields.len() <= shapes.len() && fields.iter().zip(shapes).all(fits)
    }
}

impl Seal {
    fn checksum(self, body: &str) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(body.as_bytes());
        hasher.finalize()
    }

    fn close(self, body: String) -> String {
        format!("{body} {:08x}\n", self.checksum(&body))
    }

    fn open(self, line: &str) -> Option<&str> {
        let (body, checksum) = line.rsplit_once(' ')?;
        (checksum == format!("{:08x}", self.checksum(body))).then_some(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The checksums are from Python's `zlib.crc32`.
    #[test]
    fn only_boards_above_28_have_an_eighth_digit() {
        let (white_rows, sum) = (0x0000_0c03, 1 << 64);
        for (n, line) in [
            (28, "0000c03 18446744073709551616 850e841c"),
            (29, "00000c03 18446744073709551616 ba956575"),
            (30, "00000c03 18446744073709551616 ecb5ff9e"),
        ] {
            let shard = Shard::WHOLE;
            let header = Header { n, shard };
            let written = Record { white_rows, sum }.line(header, header.seal());
            assert_eq!(written, format!("{line}\n"));
            let read = Record::parse(line, header.seal()).unwrap();
            assert_eq!((read.white_rows, read.sum), (white_rows, sum));
            assert!(Record::starts_like(&line[..10], header));
            assert_eq!(Record::starts_like("3fffffff", header), n > 28);
        }
    }
}
