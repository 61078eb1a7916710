//! Prints the bundle, giving up what helps a reader least until it fits a judge's limit.

use anyhow::{bail, Result};
use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{parse_quote, File, Visibility};

use super::docs::{self, Keep};
use super::layout::{self, Density};

pub(super) const LIMIT_KIB: usize = 64;

/// One way to print: the layout, what stays of modules' and of items' docs, and what is lost.
struct Style(Density, Keep, Keep, Option<&'static str>);

/// From the most readable to the smallest.
#[rustfmt::skip]
const STYLES: [Style; 7] = {
    use {Density::*, Keep::*};
    [
        Style(Spaces, Prose, Prose, None),
        Style(Tabs, Prose, Prose, None),
        Style(Tabs, Prose, FirstParagraph, Some("has only a summary of each item")),
        Style(Tabs, Prose, Nothing, Some("has comments on modules only")),
        Style(Tabs, FirstParagraph, Nothing, Some("has only a summary of each module")),
        Style(Tabs, Nothing, Nothing, Some("has no comments")),
        Style(Packed, Nothing, Nothing, Some("is packed, without comments; rustfmt makes it readable")),
    ]
};

pub(super) struct Printed {
    pub(super) source: String,
    /// Completes "the bundle …".
    pub(super) loss: Option<&'static str>,
}

pub(super) fn within_limit(header: &str, file: &File) -> Result<Printed> {
    let mut size = 0;
    for Style(density, modules, items, loss) in STYLES {
        let mut shortened: File =
            syn::parse2(docs::shorten(file.to_token_stream(), modules, items))?;
        if density != Density::Spaces {
            Terse.visit_file_mut(&mut shortened);
            shortened
                .attrs
                .push(parse_quote!(#![allow(private_bounds, private_interfaces)]));
        }
        let source = header.to_owned() + &layout::text(shortened, density);
        // A browser's form sends each line end as two bytes.
        size = source.len() + source.lines().count();
        if size < LIMIT_KIB * 1024 {
            return Ok(Printed { source, loss });
        }
    }
    bail!("it takes {size} bytes at its smallest, and must be under {LIMIT_KIB} KiB");
}

/// Shortens what guards a library against misuse, which a finished program can do without.
struct Terse;

impl VisitMut for Terse {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<syn::Attribute>) {
        attributes.retain(|attribute| {
            !["must_use", "non_exhaustive"]
                .iter()
                .any(|name| attribute.path().is_ident(name))
        });
    }

    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        if matches!(visibility, Visibility::Restricted(_)) {
            *visibility = parse_quote!(pub);
        }
    }

    /// An import may not be more public than its item, and a macro is never `pub`.
    fn visit_item_use_mut(&mut self, _: &mut syn::ItemUse) {}
}
