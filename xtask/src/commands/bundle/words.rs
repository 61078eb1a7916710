//! Code as a flat list of words, in which macros hide nothing.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

/// A name, a literal, `::`, `..`, another mark, or the bracket that opens a group.
pub(super) struct Word {
    pub(super) text: String,
    pub(super) range: Range<usize>,
}

/// Comments are left out, doc comments too.
pub(super) fn words(code: TokenStream) -> Vec<Word> {
    let mut all: Vec<Word> = Vec::new();
    for tree in code {
        let range = tree.span().byte_range();
        let (text, inner) = match tree {
            TokenTree::Group(group) => ("(".to_owned(), words(group.stream())),
            tree => (tree.to_string(), Vec::new()),
        };
        let is_half = matches!(&*text, ":" | ".");
        match all.last_mut() {
            _ if matches!(&inner[..], [doc, is, _] if doc.text == "doc" && is.text == "=") => {}
            Some(last) if is_half && last.text == text && last.range.end == range.start => {
                (last.text, last.range.end) = (text.repeat(2), range.end);
            }
            _ => {
                all.push(Word { text, range });
                all.extend(inner);
            }
        }
    }
    all
}

/// The names in each `a::b::c`. A lone word counts, though it is most often a keyword or a variable.
pub(super) fn paths(words: &[String]) -> Vec<Vec<&str>> {
    let (mut paths, mut before) = (Vec::<Vec<&str>>::new(), "");
    for word in words {
        let is_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
        match paths.last_mut() {
            _ if word.contains('"') => paths.extend(in_format(word).map(|name| vec![name])),
            Some(path) if before == "::" && is_name => path.push(word),
            // What `a::*`, `a::{…}` or a macro's `a::$name` takes is unknown, so all is named.
            Some(path) if before == "::" && word != "<" => path.push("self"),
            _ if is_name && before != "." => paths.push(vec![word]),
            // What stands before a later `::`, as in `Vec<u8>::new`, is no path of ours.
            _ if word != "::" => paths.push(Vec::new()),
            _ => {}
        }
        before = word;
    }
    // Alone, these are a receiver or a visibility, and no use of a module.
    paths.retain(|path| !matches!(path[..], [] | [""] | ["self" | "super" | "crate"]));
    paths
}

/// The names in a format string, as in `{LIMIT:0WIDTH$}`.
fn in_format(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1);
    let fields = fields.filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    names.map(|name| name.trim_start_matches('0'))
}
