//! Evaluates conditions as a judge's plain `rustc` would: no features, no tests, any target.
//!
//! It works on tokens, so it sees inside macros too. A false `#[cfg]` becomes `#[cfg(any())]`,
//! which is right wherever it stands, and `strip` then removes what it guards.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

/// The conditions that are off in a bundle. All others are the judge's compiler's to decide.
const OFF: [&str; 4] = ["feature", "test", "doctest", "doc"];

enum Condition {
    Known(bool),
    /// What is left of one that depends on the target.
    Open(TokenStream),
}

pub(super) fn evaluate(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut output = TokenStream::new();
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let (replacement, used) = step(rest);
        output.extend(replacement);
        rest = &rest[used..];
    }
    output
}

/// What the start of `tokens` becomes, and how many tokens that accounts for.
fn step(tokens: &[TokenTree]) -> (TokenStream, usize) {
    use TokenTree::{Ident, Punct};
    let is = |token: &TokenTree, symbol| matches!(token, Punct(punct) if punct.as_char() == symbol);
    match tokens {
        [hash, TokenTree::Group(body), ..] | [hash, Punct(_), TokenTree::Group(body), ..]
            if is(hash, '#') && body.delimiter() == Delimiter::Bracket =>
        {
            let bang = is(&tokens[1], '!').then_some(&tokens[1]);
            let attributes = attribute(body.stream()).into_iter();
            let attributes = attributes.map(|body| quote!(#hash #bang [#body]));
            (attributes.collect(), 2 + usize::from(bang.is_some()))
        }
        [Ident(name), bang, TokenTree::Group(body), ..] if name == "cfg" && is(bang, '!') => {
            let replacement = match combine(body.stream(), false) {
                Condition::Known(value) => quote!(#value),
                Condition::Open(condition) => quote!(cfg!(#condition)),
            };
            (replacement, 3)
        }
        [TokenTree::Group(group), ..] => {
            let group = Group::new(group.delimiter(), evaluate(group.stream()));
            (quote!(#group), 1)
        }
        _ => (tokens.iter().take(1).cloned().collect(), 1),
    }
}

/// The attributes that one attribute stands for, each without its `#[]`.
fn attribute(body: TokenStream) -> Vec<TokenStream> {
    let Some((name, arguments)) = call(&body) else {
        return vec![body];
    };
    match (name.as_str(), &split(arguments.clone())[..]) {
        ("cfg", _) => match combine(arguments, false) {
            Condition::Known(true) => vec![],
            Condition::Known(false) => vec![quote!(cfg(any()))],
            Condition::Open(condition) => vec![quote!(cfg(#condition))],
        },
        ("cfg_attr", [first, attributes @ ..]) => match condition(first.clone()) {
            Condition::Known(true) => attributes.iter().cloned().flat_map(attribute).collect(),
            Condition::Known(false) => vec![],
            Condition::Open(condition) => vec![quote!(cfg_attr(#condition, #(#attributes),*))],
        },
        _ => vec![body],
    }
}

fn condition(tokens: TokenStream) -> Condition {
    match call(&tokens) {
        Some((name, parts)) if name == "all" => combine(parts, false),
        Some((name, parts)) if name == "any" => combine(parts, true),
        Some((name, part)) if name == "not" => match combine(part, false) {
            Condition::Known(value) => Condition::Known(!value),
            Condition::Open(part) => Condition::Open(quote!(not(#part))),
        },
        _ => match tokens.clone().into_iter().next() {
            Some(TokenTree::Ident(name)) if OFF.iter().any(|off| name == off) => {
                Condition::Known(false)
            }
            _ => Condition::Open(tokens),
        },
    }
}

/// `any` of `parts` if one that is true is `decisive`, and `all` of them if one that is false is.
fn combine(parts: TokenStream, decisive: bool) -> Condition {
    let mut open = Vec::new();
    for part in split(parts) {
        match condition(part) {
            Condition::Known(value) if value == decisive => return Condition::Known(value),
            Condition::Known(_) => {}
            Condition::Open(part) => open.push(part),
        }
    }
    match &open[..] {
        [] => Condition::Known(!decisive),
        [only] => Condition::Open(only.clone()),
        _ if decisive => Condition::Open(quote!(any(#(#open),*))),
        _ => Condition::Open(quote!(all(#(#open),*))),
    }
}

/// The two halves of `name(arguments)`.
fn call(tokens: &TokenStream) -> Option<(String, TokenStream)> {
    match &tokens.clone().into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Ident(name), TokenTree::Group(group)] => {
            Some((name.to_string(), group.stream()))
        }
        _ => None,
    }
}

fn split(list: TokenStream) -> Vec<TokenStream> {
    let tokens: Vec<TokenTree> = list.into_iter().collect();
    let is_comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    let parts = tokens.split(is_comma).filter(|part| !part.is_empty());
    parts.map(|part| part.iter().cloned().collect()).collect()
}
