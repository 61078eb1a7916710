//! Reads the cases in a folder, or in a JSON file from the browser or an editor.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf, MAIN_SEPARATOR};

use anyhow::{bail, ensure, Result};
use walkdir::{DirEntry, WalkDir};

use super::case::{Case, Text};
use super::companion::{Description, DESCRIPTION};
use super::found::{refuse, Cases, Omission};
use super::layout::{self, Group};
use super::package::{self, Package};

pub(crate) struct Place {
    pub(crate) title: String,
    pub(super) path: PathBuf,
    /// Its files' paths from the folder, in order and with `/`.
    pub(super) names: Vec<String>,
    /// The JSON file, or the folder's `problem.json`.
    pub(crate) description: Option<Description>,
}

impl Place {
    /// With its subfolders. A folder that is missing holds nothing.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::to_depth(path, usize::MAX)
    }

    pub(super) fn to_depth(path: &Path, depth: usize) -> Result<Self> {
        let described = [path.into(), path.join(DESCRIPTION)];
        let described = described.iter().find(|file| file.is_file());
        let title = path.display().to_string();
        Ok(Self {
            title: title.trim_end_matches(['/', '\\']).to_owned(),
            path: path.into(),
            names: names(path, depth)?,
            description: described.map(|file| Description::read(file)).transpose()?,
        })
    }

    /// For a place that the user named: all that is there is meant.
    pub(crate) fn cases(&self) -> Result<Cases> {
        let mut cases = Cases::default();
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        let (groups, unknown) = layout::group(&names);
        self.leave_out(unknown, Omission::UNKNOWN_NAME, &mut cases);
        self.add(groups, &mut cases)?;
        Ok(cases)
    }

    pub(crate) fn package(&self) -> Result<Option<Package>> {
        Package::around(&self.path, &self.names)
    }

    /// Adds the tests of a JSON file, or else a case for each of these groups.
    pub(super) fn add(&self, groups: Vec<Group<'_>>, cases: &mut Cases) -> Result<()> {
        if self.path.is_file() {
            cases.files.push(self.path.clone());
            if (self.description.iter()).any(|it| it.statement.is_interactive) {
                let omission = (self.path.clone(), Omission::TRANSCRIPTS);
                cases.left_out.push(omission);
            } else {
                cases.all.extend(self.described_cases());
            }
            return Ok(());
        }
        cases.files.push(self.path.join(DESCRIPTION));
        let (first, mut faults) = (cases.all.len(), Vec::new());
        for mut group in groups {
            if group
                .files()
                .any(|name| package::tests_validators(&self.path, name))
            {
                self.leave_out(group.files(), Omission::NOT_FOR_SOLUTIONS, cases);
                continue;
            }
            for answer in group.answers.clone() {
                if let Some(why) = self.yields(answer, &group) {
                    group.answers.retain(|other| *other != answer);
                    self.leave_out([answer], why, cases);
                }
            }
            let files = group.files().map(|name| self.path.join(name));
            cases.files.extend(files);
            match self.case(&group) {
                Ok(case) => cases.all.push(case),
                Err(fault) => faults.push(fault.to_string()),
            }
        }
        cases.all[first..].sort_by(Case::by_name);
        refuse(faults, "")
    }

    pub(super) fn leave_out<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
        why: Omission,
        cases: &mut Cases,
    ) {
        let paths = names.into_iter().map(|name| (self.path.join(name), why));
        cases.left_out.extend(paths);
    }

    fn described_cases(&self) -> impl Iterator<Item = Case> + '_ {
        let tests = self.description.iter().flat_map(|it| &it.tests).zip(1..);
        // cph starts with a blank test, and leaves an answer blank until it is typed.
        let tests = tests.filter(|(test, _)| !(test.input.is_empty() && test.output.is_empty()));
        let held = |text: &str| Text::Held(text.as_bytes().to_vec().into());
        tests.map(move |(test, number): (_, usize)| Case {
            place: self.title.clone(),
            name: number.to_string(),
            input: held(&test.input),
            answer: (!test.output.is_empty()).then(|| held(&test.output)),
            note: None,
        })
    }

    /// Where a `.out` file gives way to its `.ans`: Kattis has it for the statement to show, and
    /// cpbooster keeps the program's last output in `a.out1`.
    fn yields(&self, answer: &str, group: &Group<'_>) -> Option<Omission> {
        let (stem, number) = answer.rsplit_once(".out")?;
        if !group.answers.contains(&&*format!("{stem}.ans{number}")) {
            return None;
        }
        if number.parse::<u32>().is_ok() {
            return Some(Omission::OWN_OUTPUT);
        }
        let path = path::absolute(self.path.join(answer)).ok()?;
        let is_kattis =
            |folder: &Path| folder.ends_with("sample") && folder.with_file_name("secret").is_dir();
        (path.ancestors().any(is_kattis)).then_some(Omission::NOT_FOR_SOLUTIONS)
    }

    fn case(&self, group: &Group<'_>) -> Result<Case> {
        let file = |name: &str| Text::File(self.path.join(name));
        let shown = |name: &str| self.path.join(name).display().to_string();
        for name in group.files() {
            let is_file = self.path.join(name).is_file();
            ensure!(is_file, "{} is not a readable file", shown(name));
        }
        let input = match group.inputs[..] {
            [input] => input,
            [] => bail!("{} has no input", shown(group.answers[0])),
            [a, b, ..] => bail!("{} and {} are one input twice", shown(a), shown(b)),
        };
        for pair in group.answers.windows(2) {
            let [a, b] = [pair[0], pair[1]];
            let agree = file(a).read()? == file(b).read()?;
            let [input, a, b] = [input, a, b].map(shown);
            ensure!(agree, "{input} has two answers: {a} and {b}");
        }
        let name = match input.rsplit_once('.') {
            Some((name, extension)) if extension.eq_ignore_ascii_case("in") => name,
            _ => input,
        };
        let note = format!("{name}.note");
        Ok(Case {
            place: self.title.clone(),
            name: name.to_owned(),
            input: file(input),
            answer: group.answers.first().map(|answer| file(answer)),
            note: self.names.binary_search(&note).is_ok().then(|| file(&note)),
        })
    }
}

fn names(folder: &Path, depth: usize) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if !folder.is_dir() {
        return Ok(names);
    }
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth);
    // macOS leaves a `._NAME.in` beside each file on foreign disks and in archives.
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walk.min_depth(1).into_iter().filter_entry(is_visible) {
        let path: PathBuf = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A link to nothing matters only if it has a case's name.
            Err(error) => match error.path().filter(|path| !path.exists()) {
                Some(link) => link.into(),
                None => return Err(error.into()),
            },
        };
        let name = path.strip_prefix(folder)?.to_string_lossy();
        if !name.starts_with('.') && !is_program(&path) {
            names.push(name.replace(MAIN_SEPARATOR, "/"));
        }
    }
    names.sort();
    Ok(names)
}

/// A compiler's output may be called `a.out` or `17825`, on Linux and on macOS.
fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    path.extension().is_none_or(|extension| extension == "out")
        && path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && matches!(&start, b"\x7fELF" | b"\xCF\xFA\xED\xFE")
}
