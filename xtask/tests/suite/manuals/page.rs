//! A Markdown page, as far as these tests read it.

use std::fs;
use std::path::Path;

use crate::harness::solvers::{entries, root};

/// Every README, every page under a `docs`, and the project's own pages.
pub(crate) fn pages() -> Vec<Page> {
    let mut folders = entries(&root().join("crates"));
    folders.extend(["", ".github", "testdata", "xtask"].map(|name| root().join(name)));
    let paths = folders
        .iter()
        .flat_map(|folder| [entries(folder), entries(&folder.join("docs"))].concat());
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(Page::read).collect()
}

pub(crate) struct Page {
    /// From the workspace's root.
    pub(crate) name: String,
    /// Everything outside the blocks.
    pub(crate) prose: String,
    pub(crate) blocks: Vec<Block>,
}

/// A fenced block.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) language: String,
    pub(crate) text: String,
}

impl Page {
    pub(crate) fn read(path: impl AsRef<Path>) -> Self {
        let path = root().join(path);
        let name = path.strip_prefix(root()).unwrap().display().to_string();
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{name}: {error}"));
        let (mut prose, mut blocks, mut open) = (String::new(), Vec::new(), None);
        for line in text.lines() {
            match (line.strip_prefix("```"), &mut open) {
                (Some(_), Some(_)) => blocks.extend(open.take()),
                (Some(language), None) => {
                    let (language, text) = (language.to_owned(), String::new());
                    open = Some(Block { language, text });
                }
                (None, Some(block)) => block.text.extend([line, "\n"]),
                (None, None) => prose.extend([line, "\n"]),
            }
        }
        Self {
            name,
            prose,
            blocks,
        }
    }

    pub(crate) fn blocks_in<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a str> {
        let blocks = self.blocks.iter().filter(move |it| it.language == language);
        blocks.map(|block| block.text.as_str())
    }

    /// Where its `[links](target)` lead.
    pub(crate) fn links(&self) -> impl Iterator<Item = &str> {
        let starts = self.prose.split("](").skip(1);
        starts.filter_map(|rest| Some(rest.split_once(')')?.0))
    }

    /// Whether a link to `#anchor` finds a heading, as GitHub spells them.
    pub(crate) fn has_section(&self, anchor: &str) -> bool {
        let mut headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings.any(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
            let dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
            words.replace(dropped, "").replace(' ', "-") == anchor
        })
    }
}
