//! Edits that leave the rest of a source text as it was written.

use std::ops::Range;

/// The text to put in place of a range of bytes.
pub(super) type Edit = (Range<usize>, String);

/// Removes the range and the comma after it. If it has its lines to itself, they go too, with the
/// comments above it and beside it.
pub(super) fn cut(source: &str, range: Range<usize>) -> Edit {
    let before = source[..range.start].trim_end_matches([' ', '\t']);
    let after = &source[range.end..];
    let after = after.strip_prefix(',').unwrap_or(after);
    let after = after.trim_start_matches(' ');
    let (beside, below) = after.split_once('\n').unwrap_or((after, ""));
    let starts_line = before.is_empty() || before.ends_with('\n');
    if !starts_line || !(beside.is_empty() || beside.starts_with("//")) {
        return (range.start..source.len() - after.len(), String::new());
    }
    let is_remark = |line: &&str| line.trim_start().starts_with("// ") && !line.contains("*/");
    let remarks = before.split_inclusive('\n').rev().take_while(is_remark);
    let start = before.len() - remarks.map(str::len).sum::<usize>();
    (start..source.len() - below.len(), String::new())
}

/// An edit that lies within another is needless.
pub(super) fn splice(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
    edits.push((source.len()..source.len(), String::new()));
    let (mut output, mut done) = (String::new(), 0);
    for (range, text) in edits {
        let Some(mut kept) = source.get(done..range.start) else {
            continue;
        };
        // A cut leaves no stray blank line or comma behind.
        if output.ends_with("\n\n") || output.ends_with("{\n") {
            kept = kept.trim_start_matches('\n');
        } else if output.ends_with('\n') && kept.starts_with("\n\n") {
            kept = &kept[1..];
        }
        if output.ends_with("\n\n") && kept.trim_start().starts_with('}') {
            output.pop();
        } else if output.ends_with(", ") && kept.starts_with('}') {
            output.truncate(output.len() - 2);
        }
        output.extend([kept, &text]);
        done = range.end;
    }
    output
}
