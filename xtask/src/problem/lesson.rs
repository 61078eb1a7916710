//! A problem's lesson, in the user's language.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::{Home, Problem};

/// The languages that lessons are in.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Locale {
    En,
    Ko,
}

impl Problem {
    pub(crate) fn lesson(&self, locale: Locale) -> Result<String> {
        match &self.home {
            Home::BuiltIn { lessons, .. } => Ok(lessons[locale as usize].to_owned()),
            Home::Crate { dir, .. } => fs::read_to_string(locale.page(dir))
                .with_context(|| format!("{} has no lesson", self.name)),
        }
    }

    /// How this user can open that section of it.
    pub(crate) fn link(&self, section: &str) -> Option<String> {
        let Some(dir) = self.dir() else {
            return Some(format!("judge lesson {} {section}", self.name));
        };
        let (page, here) = (Locale::of_user().page(dir), env::current_dir().ok()?);
        let shown = page.strip_prefix(here).unwrap_or(&page).display();
        page.is_file().then(|| format!("{shown}#{section}"))
    }
}

impl Locale {
    pub(crate) fn of_user() -> Self {
        match sys_locale::get_locale() {
            Some(tag) if tag.split('-').next() == Some("ko") => Self::Ko,
            _ => Self::En,
        }
    }

    /// A crate's lesson in this language, or else in English.
    fn page(self, dir: &Path) -> PathBuf {
        match (self, dir.join("docs/lesson.ko.md")) {
            (Self::Ko, korean) if korean.is_file() => korean,
            _ => dir.join("docs/lesson.md"),
        }
    }
}
