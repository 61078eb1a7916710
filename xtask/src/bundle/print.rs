//! Prints the bundle, giving up what helps a reader least until it fits a judge's limit.

use anyhow::{bail, Result};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::File;

use super::docs::{self, Keep};

pub(super) const LIMIT_KIB: usize = 64;
const SPACES: &str = "    ";

/// One way to print: the indent, what stays of modules' and of items' docs, and what is lost.
struct Style(&'static str, Keep, Keep, Option<&'static str>);

/// From the most readable to the smallest.
#[rustfmt::skip]
const STYLES: [Style; 5] = [
    Style(SPACES, Keep::Prose, Keep::Prose, None),
    Style("\t", Keep::Prose, Keep::Prose, None),
    Style("\t", Keep::Prose, Keep::FirstParagraph, Some("has only a summary of each item")),
    Style("\t", Keep::Prose, Keep::Nothing, Some("has comments on modules only")),
    Style("\t", Keep::Nothing, Keep::Nothing, Some("has no comments")),
];

pub(super) struct Printed {
    pub(super) source: String,
    /// Completes "the bundle …".
    pub(super) loss: Option<&'static str>,
}

pub(super) fn within_limit(header: &str, file: &File) -> Result<Printed> {
    let mut size = 0;
    for Style(indent, modules, items, loss) in STYLES {
        let tokens = docs::shorten(file.to_token_stream(), modules, items);
        let text = prettyplease::unparse(&syn::parse2(tokens.clone())?);
        let source = header.to_owned() + &lay_out(&text, &literals(tokens), indent);
        // A browser's form sends each line end as two bytes.
        size = source.len() + source.lines().count();
        if size < LIMIT_KIB * 1024 {
            return Ok(Printed { source, loss });
        }
    }
    bail!("it takes {size} bytes even without comments, and must be under {LIMIT_KIB} KiB");
}

/// The literals that run over several lines, as they are written.
fn literals(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Group(group) => literals(group.stream()),
        TokenTree::Literal(literal) => vec![literal.to_string()],
        _ => vec![],
    };
    tokens
        .into_iter()
        .flat_map(within)
        .filter(|text| text.contains('\n'))
        .collect()
}

/// Sets the indent and parts items with blank lines, leaving the inside of `literals` alone.
fn lay_out(text: &str, literals: &[String], indent: &str) -> String {
    let found = literals
        .iter()
        .flat_map(|literal| text.match_indices(literal));
    let verbatim: Vec<_> = found
        .map(|(start, literal)| start + 1..start + literal.len())
        .collect();
    let (mut output, mut offset, mut previous) = (String::new(), 0, "");
    for line in text.split_inclusive('\n') {
        if verbatim.iter().any(|range| range.contains(&offset)) {
            output += line;
        } else {
            if is_new_paragraph(previous, line.trim()) {
                output.push('\n');
            }
            let rest = line.trim_start_matches(SPACES);
            output += &indent.repeat((line.len() - rest.len()) / SPACES.len());
            output += rest;
        }
        (offset, previous) = (offset + line.len(), line.trim());
    }
    output
}

fn is_new_paragraph(previous: &str, line: &str) -> bool {
    const OPENINGS: [&str; 13] = [
        "///",
        "#[",
        "pub ",
        "pub(",
        "fn ",
        "unsafe fn ",
        "const ",
        "struct ",
        "enum ",
        "impl ",
        "impl<",
        "trait ",
        "mod ",
    ];
    let opens_item = OPENINGS.iter().any(|opening| line.starts_with(opening));
    match previous.starts_with("//") {
        true => previous.starts_with("//!") && !line.starts_with("//!"),
        false => opens_item && (previous.ends_with(['}', ';']) || previous.starts_with("#![")),
    }
}
