//! The languages that the runner knows, each in a file of its own.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod ruby;
mod rust;

use std::path::Path;

use super::definition::Language;

/// Of two for one extension, the first is preferred.
pub(super) static ALL: &[Language] = &[
    c::C,
    cpp::CPP,
    rust::RUST,
    go::GO,
    java::JAVA,
    kotlin::KOTLIN,
    csharp::DOTNET,
    csharp::MONO,
    python::PYPY,
    python::CPYTHON,
    javascript::JAVASCRIPT,
    ruby::RUBY,
];

/// Those for a file's extension.
pub(super) fn of(file: &Path) -> Vec<&'static Language> {
    let extension = file.extension().unwrap_or_default();
    let fits = |known: &&str| extension.eq_ignore_ascii_case(known);
    Vec::from_iter(ALL.iter().filter(|it| it.extensions.iter().any(fits)))
}

/// The usual one of each language.
pub(super) fn extensions() -> Vec<&'static str> {
    let mut extensions = Vec::from_iter(ALL.iter().map(|it| it.extensions[0]));
    extensions.dedup();
    extensions
}

/// Whether the file's name is that of source in a language that the runner knows.
pub(crate) fn is_source(file: &Path) -> bool {
    !of(file).is_empty()
}

#[cfg(test)]
mod tests {
    use crate::language::definition::form;

    #[test]
    fn every_form_has_its_groups() {
        let has = |pattern, group| form(pattern).capture_names().any(|it| it == Some(group));
        for language in super::ALL {
            assert!(has(language.warning, "place") && has(language.warning, "news"));
            for words in language.crashes.last_words {
                assert!(has(words.1, "cause"), "{}", words.1);
            }
        }
    }
}
