//! Reads a library's files into one syntax tree, as it is without features or tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Context, Result};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, File, Item, ItemMod, Lit};

use super::{cfg, strip};

/// Far beyond any real crate, so reaching it means that `#[path]` makes a circle.
const DEEPEST: usize = 32;

/// The library of the crate in `dir`, with every module inline.
pub(super) fn library(dir: &Path) -> Result<File> {
    let source = dir.join("src");
    let mut file = parse(&source.join("lib.rs"))?;
    inline(&mut file.items, &source, &source, 0)?;
    Ok(file)
}

fn parse(path: &Path) -> Result<File> {
    let shown = path.display();
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
    let bad = |error| anyhow!("cannot parse {shown}: {error}; `cargo check` shows where");
    // As rustc does, so that a literal over several lines means the same.
    let file = syn::parse_file(&text.replace("\r\n", "\n")).map_err(bad)?;
    let tokens: TokenStream = cfg::evaluate(file.into_token_stream());
    let mut file = syn::parse2(tokens).map_err(bad)?;
    strip::disabled(&mut file);
    Ok(file)
}

/// `mod x;` is looked for in `children`, and a `#[path]` starts from `beside`.
fn inline(items: &mut [Item], children: &Path, beside: &Path, depth: usize) -> Result<()> {
    ensure!(
        depth < DEEPEST,
        "a module in {} includes itself",
        beside.display()
    );
    for item in items {
        let Item::Mod(module) = item else { continue };
        let stated = take_path(module).map(|path| beside.join(path));
        let usual = children.join(module.ident.unraw().to_string());
        if let Some((_, items)) = &mut module.content {
            let dir = stated.unwrap_or(usual);
            inline(items, &dir, &dir, depth + 1)?;
            continue;
        }
        let path = stated.clone().map_or_else(|| locate(&usual), Ok)?;
        let mut file = parse(&path)?;
        let beside = path.parent().unwrap_or(beside);
        let children = if stated.is_some() { beside } else { &usual };
        inline(&mut file.items, children, beside, depth + 1)?;
        module.attrs.extend(file.attrs);
        (module.content, module.semi) = (Some((Default::default(), file.items)), None);
    }
    Ok(())
}

fn locate(module: &Path) -> Result<PathBuf> {
    let (flat, nested) = (module.with_extension("rs"), module.join("mod.rs"));
    match (flat.is_file(), nested.is_file()) {
        (true, _) => Ok(flat),
        (_, true) => Ok(nested),
        _ => bail!("neither {} nor {} exists", flat.display(), nested.display()),
    }
}

/// Removes a `#[path = "…"]` and gives its value.
fn take_path(module: &mut ItemMod) -> Option<String> {
    let index = module
        .attrs
        .iter()
        .position(|attribute| attribute.path().is_ident("path"))?;
    match &module
        .attrs
        .remove(index)
        .meta
        .require_name_value()
        .ok()?
        .value
    {
        Expr::Lit(ExprLit {
            lit: Lit::Str(path),
            ..
        }) => Some(path.value()),
        _ => None,
    }
}
