//! The rule that pairs files: two are a case when their paths differ only in a word for input and
//! a word for answer.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::language::is_source;

const INPUT_WORDS: &str = "in inp input inputs dat stdin";
const ANSWER_WORDS: &str = "out oup output outputs ans answer answers expected stdout";
/// Words that need no gap around them. macOS may spell Korean letter by letter.
const COMPOUNDS: [(&str, &str); 6] = [
    ("입력", "\tin\t"),
    ("출력", "\tout\t"),
    ("\u{110B}\u{1175}\u{11B8}\u{1105}\u{1167}\u{11A8}", "\tin\t"),
    (
        "\u{110E}\u{116E}\u{11AF}\u{1105}\u{1167}\u{11A8}",
        "\tout\t",
    ),
    ("expected_output", "expected"),
    ("expected-output", "expected"),
];

/// What lies among cases without being one.
const NOT_DATA: &str = "note md desc hint html tex h hpp sh bat bak pdf png jpg svg zip exe o \
                        class actual wanted download statement interaction transcript";
/// These are settings, unless they pair up.
const SETTINGS: &str = "yaml yml json toml xml";

/// Stands in a key where the paths of an input and its answer may differ. No path holds it.
const GAP: char = '\0';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// Files that belong together. A case has one input and one answer.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub(super) inputs: Vec<&'a str>,
    pub(super) answers: Vec<&'a str>,
}

/// A path that has at least one such word.
struct Part<'a> {
    path: &'a str,
    roles: Vec<Role>,
}

/// Groups every file that looks like part of a case. Also gives the data files whose names tell
/// nothing. Paths are relative, with `/`.
pub(super) fn group<'a>(paths: &[&'a str]) -> (Vec<Group<'a>>, Vec<&'a str>) {
    let all: HashSet<&str> = paths.iter().copied().collect();
    let (mut by_key, mut unknown) = (BTreeMap::<String, Vec<Part>>::new(), Vec::new());
    let is_setting = |path: &&str| is_among(path.rsplit('.').next().unwrap_or(path), SETTINGS);
    for path in paths.iter().filter(|path| is_data(path)) {
        match Part::new(path, &all) {
            Some((key, part)) => by_key.entry(key).or_default().push(part),
            None if is_setting(path) => {}
            None => unknown.push(*path),
        }
    }
    let counts = |Group { inputs, answers }: &Group| {
        (!inputs.is_empty() && !answers.is_empty()) || !inputs.iter().chain(answers).all(is_setting)
    };
    let groups = by_key.into_values().flat_map(pair).filter(counts);
    (groups.collect(), unknown)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl<'a> Group<'a> {
    pub(super) fn of_input(input: &'a str) -> Self {
        let (inputs, answers) = (vec![input], Vec::new());
        Self { inputs, answers }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.inputs.iter().chain(&self.answers).copied()
    }
}

/// A name may hold such words too, as `out-of-range.in` does, so the last word decides. What that
/// leaves alone may differ earlier, as `in/a.in` and `out/a.in` do.
fn pair<'a>(parts: Vec<Part<'a>>) -> Vec<Group<'a>> {
    let are_partners = |input: &Part, answer: &Part| {
        let mut pairs = input.roles.iter().zip(&answer.roles);
        input.roles != answer.roles && pairs.all(|(a, b)| a == b || *a == Role::Input)
    };
    let mut by_start: Vec<Vec<Part>> = Vec::new();
    for part in parts {
        let start = &part.roles[..part.roles.len() - 1];
        match by_start
            .iter_mut()
            .find(|it| it[0].roles.starts_with(start))
        {
            Some(alike) => alike.push(part),
            None => by_start.push(vec![part]),
        }
    }
    if let [a, b] = &by_start[..] {
        for (inputs, answers) in [(a, b), (b, a)] {
            if let ([input], [answer]) = (&inputs[..], &answers[..]) {
                if are_partners(input, answer) {
                    let (inputs, answers) = (vec![input.path], vec![answer.path]);
                    return vec![Group { inputs, answers }];
                }
            }
        }
    }
    let group = |alike: Vec<Part<'a>>| {
        let mut group = Group::default();
        for part in alike {
            match part.roles.last() {
                Some(Role::Input) => group.inputs.push(part.path),
                _ => group.answers.push(part.path),
            }
        }
        group
    };
    by_start.into_iter().map(group).collect()
}

impl<'a> Part<'a> {
    /// Also gives its key: the path, with a gap for each such word.
    fn new(path: &'a str, all: &HashSet<&str>) -> Option<(String, Self)> {
        let name = file_name(path);
        // Polygon's `01` and `01.a` have no such words, and get them here.
        let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        let mut spelled = match path.strip_suffix(".a") {
            Some(input) if all.contains(input) || is_number(&name[..name.len() - 2]) => {
                format!("{input}.ans")
            }
            _ if is_number(name) || all.contains(&*format!("{path}.a")) => format!("{path}.in"),
            _ => path.to_owned(),
        };
        for (compound, word) in COMPOUNDS {
            spelled = spelled.replace(compound, word);
        }
        let (mut key, mut roles) = (String::new(), Vec::new());
        for word in words(&spelled) {
            match role_of(word) {
                Some(role) => {
                    roles.push(role);
                    key.push(GAP);
                }
                None if word.eq_ignore_ascii_case("txt") => key += "txt",
                None => key += word,
            }
        }
        (!roles.is_empty()).then_some((key, Self { path, roles }))
    }
}

/// Cuts a path where letters start or end, and where `sampleInput` has its capital.
fn words(path: &str) -> impl Iterator<Item = &str> {
    let runs = path.as_bytes().chunk_by(|a, b| {
        a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    });
    runs.flat_map(str::from_utf8)
}

fn role_of(word: &str) -> Option<Role> {
    let input = is_among(word, INPUT_WORDS).then_some(Role::Input);
    input.or_else(|| is_among(word, ANSWER_WORDS).then_some(Role::Answer))
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| word.eq_ignore_ascii_case(known))
}

pub(super) fn is_data(path: &str) -> bool {
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    // WSL shows what Windows knows of a download as a file, `1.in:Zone.Identifier`.
    let stream = name.split_once([':', '\u{F03A}']);
    role_of(extension).is_some()
        || !(is_among(stem, "readme notes license cmakelists requirements")
            || stream.is_some_and(|(file, _)| file.contains('.'))
            || name.ends_with('~')
            || is_among(extension, NOT_DATA)
            || is_source(Path::new(name)))
}
