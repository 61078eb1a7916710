//! Shortens documentation. Examples always go: they are tests of a crate that the bundle is not.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

/// How much of a doc comment stays.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    Prose,
    FirstParagraph,
    Nothing,
}

/// `modules` applies to `//!` comments and `items` to `///` comments.
pub(super) fn shorten(tokens: TokenStream, modules: Keep, items: Keep) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut output = TokenStream::new();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let outer = take_comment(&mut rest, "#");
        let inner = outer
            .is_none()
            .then(|| take_comment(&mut rest, "#!"))
            .flatten();
        if let Some(lines) = outer {
            let lines = kept_lines(lines, items);
            output.extend(quote!(#(#[doc = #lines])*));
        } else if let Some(lines) = inner {
            let lines = kept_lines(lines, modules);
            output.extend(quote!(#(#![doc = #lines])*));
        } else {
            rest = &rest[1..];
            output.extend([match first {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), shorten(group.stream(), modules, items)).into()
                }
                other => other.clone(),
            }]);
        }
    }
    output
}

/// Takes the run of `doc` attributes that open with `marks` from the start of `tokens`.
fn take_comment(tokens: &mut &[TokenTree], marks: &str) -> Option<Vec<String>> {
    let mut lines = None;
    while let Some((opening, [TokenTree::Group(body), rest @ ..])) =
        tokens.split_at_checked(marks.len())
    {
        let is_mark = |(token, mark): (&TokenTree, char)| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
        let mut body = body.stream().into_iter();
        if !opening.iter().zip(marks.chars()).all(is_mark)
            || !matches!(body.next(), Some(TokenTree::Ident(name)) if name == "doc")
        {
            break;
        }
        // `doc(hidden)` and `doc = include_str!(…)` have no text here.
        let text = syn::parse2::<syn::LitStr>(body.skip(1).collect());
        let lines: &mut Vec<String> = lines.get_or_insert_default();
        if let Ok(text) = text {
            lines.extend(text.value().split('\n').map(str::to_owned));
        }
        *tokens = rest;
    }
    lines
}

fn kept_lines(lines: Vec<String>, keep: Keep) -> Vec<String> {
    let is_blank = |line: &String| line.trim().is_empty();
    let mut lines = without_examples(lines);
    match keep {
        Keep::Prose => lines.dedup_by(|a, b| is_blank(a) && is_blank(b)),
        Keep::FirstParagraph => {
            lines.truncate(lines.iter().position(is_blank).unwrap_or(usize::MAX))
        }
        Keep::Nothing => lines.clear(),
    }
    while lines
        .pop_if(|line| is_blank(line) || line.trim().starts_with("# Example"))
        .is_some()
    {}
    lines
}

/// Fenced blocks of Rust go; diagrams, which are fenced as `text`, stay.
fn without_examples(mut lines: Vec<String>) -> Vec<String> {
    const RUST: [&str; 6] = [
        "",
        "rust",
        "no_run",
        "ignore",
        "should_panic",
        "compile_fail",
    ];
    let mut open_fence_is_rust = None;
    lines.retain(|line| {
        let Some(tags) = line.trim().strip_prefix("```") else {
            return open_fence_is_rust != Some(true);
        };
        let closed = open_fence_is_rust.take();
        let is_rust = closed.unwrap_or_else(|| {
            *open_fence_is_rust.insert(tags.split(',').any(|tag| RUST.contains(&tag.trim())))
        });
        !is_rust
    });
    lines
}
