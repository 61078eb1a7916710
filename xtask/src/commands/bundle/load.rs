//! Reads a library's files into one text, as it is without features, tests or examples.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemMod, Stmt};

use super::cfg;
use super::edit::{cut, splice, Edit};
use super::words::words;

/// Far beyond any real crate, so reaching it means that `#[path]` makes a circle.
const DEEPEST: usize = 32;
/// What may follow the fence that opens an example. Any other block is a diagram, and stays.
const EXAMPLE_TAGS: [&str; 6] = [
    "",
    "rust",
    "no_run",
    "ignore",
    "should_panic",
    "compile_fail",
];

/// The library of the crate in `dir`. Paths that start with `root` start with `crate::judge_io`.
pub(super) fn library(dir: &Path, root: &str) -> Result<String> {
    let text = module(&dir.join("src/lib.rs"), &dir.join("src"), 0)?;
    let words = words(text.parse().map_err(|error| anyhow!("{error}"))?);
    let mut edits = Vec::new();
    for window in words.windows(3) {
        let [before, word, after] = [0, 1, 2].map(|at| &window[at]);
        if word.text == root && (after.text == "::" || before.text == "use") {
            let first = if before.text == "::" { before } else { word };
            edits.push((first.range.start..word.range.end, "crate::judge_io".into()));
        }
    }
    Ok(splice(&text, edits))
}

/// It is not indented, which keeps its lines short and its literals as they are.
pub(super) fn module_body(name: &str, text: &str) -> String {
    format!(" {{\n{text}}} // mod {name}\n")
}

/// The file with its modules put in. `mod x;` is looked for in `children`.
fn module(path: &Path, children: &Path, depth: usize) -> Result<String> {
    let shown = path.display();
    ensure!(depth < DEEPEST, "the module in {shown} includes itself");
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {shown}"))?;
    // As rustc does, so that a literal over several lines means the same.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = format!("{}\n", text.trim_end());
    let file = syn::parse_file(&text).with_context(|| format!("cannot parse {shown}"))?;
    if cfg::switch_off(&file.attrs) {
        return Ok(String::new());
    }
    let mut loader = Loader {
        text: &text,
        children: children.into(),
        beside: path.with_file_name(""),
        depth,
        in_example: None,
        edits: Vec::new(),
    };
    loader.visit_file(&file);
    let edits = loader.edits.into_iter().collect::<Result<_>>()?;
    Ok(splice(&text, edits))
}

struct Loader<'a> {
    text: &'a str,
    children: PathBuf,
    /// Where a `#[path]` starts.
    beside: PathBuf,
    depth: usize,
    /// There within a doc comment's fenced block.
    in_example: Option<bool>,
    edits: Vec<Result<Edit>>,
}

impl Loader<'_> {
    /// Cuts the node if it is off. What is smaller than a statement is left to the compiler.
    fn stays(&mut self, node: &impl ToTokens) -> bool {
        let is_off = cfg::is_off(node);
        if is_off {
            self.edits
                .push(Ok(cut(self.text, node.span().byte_range())));
        }
        !is_off
    }
}

impl Visit<'_> for Loader<'_> {
    fn visit_item(&mut self, item: &Item) {
        if self.stays(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if self.stays(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if self.stays(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let name = item.ident.to_string();
        let usual = self.children.join(name.trim_start_matches("r#"));
        let attribute = item.attrs.iter().find(|it| it.path().is_ident("path"));
        let stated = attribute.and_then(|it| {
            let written = &self.text[it.span().byte_range()];
            Some(self.beside.join(written.split('"').nth(1)?))
        });
        let Some(semicolon) = item.semi else {
            let outer = (self.children.clone(), self.beside.clone());
            self.children = stated.unwrap_or(usual);
            self.beside.clone_from(&self.children);
            visit::visit_item_mod(self, item);
            (self.children, self.beside) = outer;
            return;
        };
        let (path, children) = match stated {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if usual.join("mod.rs").is_file() => (usual.join("mod.rs"), usual),
            None => (usual.with_extension("rs"), usual),
        };
        let body = module(&path, &children, self.depth + 1).map(|it| module_body(&name, &it));
        (self.edits).push(body.map(|body| (semicolon.span.byte_range(), body)));
        visit::visit_item_mod(self, item);
    }

    /// Cuts an example, which tests a crate that the bundle is not, and a file that a doc includes.
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let range = attribute.span().byte_range();
        let written = &self.text[range.clone()];
        let line = written.get(3..).unwrap_or_default().trim();
        let mut goes = self.in_example == Some(true) || line.starts_with("# Example");
        if let Some(tags) = line.strip_prefix("```") {
            let is_example = tags
                .split(',')
                .any(|tag| EXAMPLE_TAGS.contains(&tag.trim()));
            self.in_example = self.in_example.is_none().then_some(is_example);
            goes |= self.in_example == Some(true);
        }
        if goes || (written.starts_with('#') && written.contains("include_str!")) {
            self.edits.push(Ok(cut(self.text, range)));
        }
    }
}
