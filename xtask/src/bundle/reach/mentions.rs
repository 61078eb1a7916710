//! The names that a piece of code uses, read from its tokens so that macros hide none.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use super::walk::name;
use crate::bundle::relocate::starts_with_colons;

/// The words of `a::b::c`.
pub(super) type Path = Vec<String>;

#[derive(Default)]
pub(super) struct Mentions {
    /// A lone word counts as a path, though it is most often a keyword or a variable.
    pub(super) paths: Vec<Path>,
    /// The words after `.` or `::`.
    pub(super) members: Vec<String>,
    /// The words before `!`.
    pub(super) macros: Vec<String>,
}

impl Mentions {
    pub(super) fn new(code: impl ToTokens) -> Self {
        let mut mentions = Self::default();
        mentions.scan(code.into_token_stream(), &[]);
        // Alone, these are a receiver or a visibility, and no use of a module.
        let is_keyword = |word: &str| matches!(word, "self" | "super" | "crate");
        mentions
            .paths
            .retain(|path| !matches!(&path[..], [word] if is_keyword(word)));
        mentions.paths.sort();
        mentions.paths.dedup();
        mentions
    }

    /// `prefix` is what stands before the braces in `a::{b, c}`.
    fn scan(&mut self, tokens: TokenStream, prefix: &[String]) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |index: Option<usize>, symbol: char| {
            let token = index.and_then(|index| tokens.get(index));
            matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
        };
        let mut path = Path::new();
        for (index, token) in tokens.iter().enumerate() {
            let follows = |distance, symbol| is(index.checked_sub(distance), symbol);
            let is_continued = index >= 2 && starts_with_colons(&tokens[index - 2..]);
            match token {
                TokenTree::Ident(word) => {
                    let is_member = follows(1, '.') && !follows(2, '.');
                    if is_member || is_continued {
                        self.members.push(name(word));
                    }
                    if is(Some(index + 1), '!') {
                        self.macros.push(name(word));
                    }
                    if !is_continued {
                        path = prefix.to_vec();
                    }
                    path.push(name(word));
                    let goes_on =
                        starts_with_colons(&tokens[index + 1..]) && !is(Some(index + 3), '<');
                    if !goes_on {
                        let whole = std::mem::take(&mut path);
                        self.paths.extend((!is_member).then_some(whole));
                    }
                }
                // What a `*` or a macro's `$name` takes from a module is unknown, so all is named.
                TokenTree::Punct(_) if is_continued && !path.is_empty() => {
                    path.push("self".to_owned());
                    self.paths.push(std::mem::take(&mut path));
                }
                TokenTree::Punct(_) => {}
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Bracket && follows(1, '#') => {}
                TokenTree::Group(group) if is_continued => {
                    self.scan(group.stream(), &std::mem::take(&mut path))
                }
                TokenTree::Group(group) => self.scan(group.stream(), &[]),
                TokenTree::Literal(literal) => self.scan_format(&literal.to_string()),
            }
        }
    }

    /// A format string may name constants, as in `{LIMIT:WIDTH$}`.
    fn scan_format(&mut self, text: &str) {
        let fields = text
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        let words =
            fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
        // A width may follow a padding zero.
        let words = words.map(|word| word.trim_start_matches('0'));
        self.paths.extend(words.map(|word| vec![word.to_owned()]));
    }
}
