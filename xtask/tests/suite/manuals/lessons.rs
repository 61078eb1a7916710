//! The lessons' code, inputs and links. Their `console` blocks run with the other pages'.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use super::page::Page;
use crate::harness::solvers::{ask, judge, list, problems, root};
use crate::harness::sweep;

/// The problems that have a lesson, with it.
fn lessons() -> Vec<(String, Page)> {
    let lesson = |problem: String| {
        let path = root().join(format!("crates/{problem}/docs/lesson.md"));
        path.is_file().then(|| (problem, Page::read(path)))
    };
    let lessons: Vec<_> = problems().into_iter().filter_map(lesson).collect();
    assert!(!lessons.is_empty(), "no lesson was found");
    lessons
}

fn korean(problem: &str) -> Page {
    Page::read(format!("crates/{problem}/docs/lesson.ko.md"))
}

fn textbook(problem: &str, extension: &str) -> PathBuf {
    root().join(format!("crates/{problem}/examples/textbook.{extension}"))
}

#[test]
fn the_textbook_solutions_are_short_and_linked_and_quoted_as_they_are() {
    for (problem, lesson) in lessons() {
        let mut quotes = 0;
        for (language, extension) in [("rust", "rs"), ("python", "py"), ("cpp", "cpp")] {
            let source = fs::read_to_string(textbook(&problem, extension)).unwrap();
            let link = format!("../examples/textbook.{extension}");
            assert!(
                source.lines().count() <= 90,
                "{problem}: {link} is too long"
            );
            assert!(lesson.links().any(|it| it == link), "{problem}: {link}");
            for quote in lesson.blocks_in(language) {
                assert!(source.contains(quote), "{problem}: {link} lacks\n{quote}");
                quotes += 1;
            }
        }
        assert!(quotes > 0, "{} quotes no code", lesson.name);
    }
}

#[test]
fn the_textbook_solutions_in_rust_are_accepted() {
    assert_accepted("rs");
}

#[test]
#[ignore = "needs Python and a C++ compiler"]
fn so_are_those_in_python_and_cpp() {
    assert_accepted("py");
    assert_accepted("cpp");
}

fn assert_accepted(extension: &str) {
    for (problem, _) in lessons() {
        let file = textbook(&problem, extension);
        // Naming the cases spares the search for new inputs.
        let flags = sweep(&["--case", "*"][..], &[]);
        let run = judge(&[&["check", &problem, file.to_str().unwrap()], flags].concat());
        let verdicts = run.column("verdict");
        let accepted = verdicts.iter().all(|verdict| verdict == "AC");
        assert!(accepted && !verdicts.is_empty(), "{}", run.stderr);
    }
}

/// A table's rows have a wrong solver's name, an input and two answers, with `/` for a line's end.
#[test]
fn each_section_shows_mistakes_that_point_to_it_with_their_right_and_wrong_answers() {
    for (problem, lesson) in lessons() {
        let diagnoses = list(&problem, &["diagnoses"], &[]);
        let mut sections: HashSet<&str> = diagnoses.chunks(4).map(section).collect();
        let blocks = lesson.blocks_in("text");
        let tables = blocks.filter(|block| block.starts_with("mistake "));
        for table in tables {
            let mut links = HashSet::new();
            for row in table.lines().skip(1) {
                let cells = row.split("  ").map(str::trim).filter(|it| !it.is_empty());
                let cells: Vec<String> = cells.map(|it| it.replace('/', "\n") + "\n").collect();
                let [name, input, right, wrong] = &cells[..] else {
                    panic!("{row}");
                };
                assert_ne!(right, wrong, "{row}");
                assert_eq!(&ask(&problem, &["oracle"], input), right, "{row}");
                assert_eq!(&ask(&problem, &["wrong", name.trim()], input), wrong);
                let named = diagnoses.chunks(4).filter(|it| it[0] == name.trim());
                links.extend(named.map(section));
            }
            assert_eq!(links.len(), 1, "{table}");
            sections.retain(|section| !links.contains(section));
        }
        assert!(sections.is_empty(), "no table illustrates {sections:?}");
    }
}

#[test]
fn every_wrong_solver_has_a_diagnosis_that_points_to_a_section() {
    for (problem, lesson) in lessons() {
        let diagnoses = list(&problem, &["diagnoses"], &[]);
        let names: Vec<String> = diagnoses.iter().step_by(4).cloned().collect();
        assert!(names.starts_with(&list(&problem, &["mistakes"], &[])));
        for diagnosis in diagnoses.chunks(4) {
            assert!(diagnosis[2].lines().count() <= 3, "{diagnosis:?}");
        }
        let (path, twin) = (&lesson.name, korean(&problem));
        for anchor in diagnoses.chunks(4).map(section).collect::<HashSet<_>>() {
            let found = lesson.has_section(anchor) && twin.has_section(anchor);
            assert!(found, "{path} or its twin has no section {anchor}");
        }
    }
}

fn section(diagnosis: &[String]) -> &str {
    &diagnosis[3]
}

#[test]
fn both_languages_have_the_same_blocks_and_link_to_each_other() {
    for (problem, lesson) in lessons() {
        let twin = korean(&problem);
        assert_eq!(lesson.blocks, twin.blocks);
        assert!(lesson.links().any(|link| link == "lesson.ko.md"));
        assert!(twin.links().any(|link| link == "lesson.md"));
    }
}
