//! A *form* is a regular expression for what a tool writes, in which `^` and `$` bound a line.

use regex_lite::Regex;

pub(crate) fn form(pattern: &str) -> Regex {
    Regex::new(&format!("(?m){pattern}")).expect("every language's forms are tested")
}
