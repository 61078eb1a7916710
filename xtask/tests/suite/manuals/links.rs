//! Every relative link and every path that a page names exists.

use std::path::Path;

use super::page::{pages, Page};
use crate::harness::solvers::root;

/// A path in backquotes is one of ours if it starts with one of these.
const FOLDERS: [&str; 9] = [
    ".ci/",
    ".github/",
    "benches/",
    "crates/",
    "docs/",
    "examples/",
    "src/",
    "testdata/",
    "xtask/",
];

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links().filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => root().join(&page.name),
                _ => root().join(&page.name).with_file_name(file),
            };
            if !path.exists() || !(anchor.is_empty() || Page::read(path).has_section(anchor)) {
                broken.push(format!("{}: {link}", page.name));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn named_paths_exist() {
    let (mut named, mut missing) = (0, Vec::new());
    for page in pages() {
        let quoted = page.prose.split('`').skip(1).step_by(2);
        for path in quoted.filter(|text| is_our_path(text)) {
            let mut folders = Path::new(&page.name).ancestors();
            // The runner's pages also speak of files that every problem's crate has.
            let exists = |folder: &Path| root().join(folder).join(path).exists();
            if !folders.any(exists) && !exists("crates/yut-nori".as_ref()) {
                missing.push(format!("{}: {path}", page.name));
            }
            named += 1;
        }
    }
    assert!(named > 10, "only {named} paths were found");
    assert_eq!(missing, [""; 0]);
}

fn is_our_path(text: &str) -> bool {
    let is_test = text.starts_with("tests/") && text.ends_with(".rs");
    let is_pattern = text.contains(['<', '*', ' ']) || text.contains("PROBLEM");
    (is_test || FOLDERS.iter().any(|folder| text.starts_with(folder))) && !is_pattern
}
