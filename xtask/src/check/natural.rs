//! Natural order: `case-2` comes before `case-10`.

use std::cmp::Ordering;

pub(super) fn compare(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    /// Length first, without leading zeros, so that no number is too long to compare.
    Number(usize, &'a [u8]),
    Text(Vec<u8>),
}

fn pieces(name: &str) -> impl Iterator<Item = Piece<'_>> {
    let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    name.as_bytes().chunk_by(same_kind).map(|run| {
        if !run[0].is_ascii_digit() {
            return Piece::Text(run.to_ascii_lowercase());
        }
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        Piece::Number(run.len() - zeros, &run[zeros..])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value() {
        let huge = "a99999999999999999999999";
        let sorted = [
            "2", "10", "a", "a02", "a2", "a2-b", "a10", huge, "B", "c", "윷",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| super::compare(a, b));
        assert_eq!(names, sorted);
    }
}
