//! Gathers a solution's cases from every place beside it.
//!
//! A case too many gives a failure that names itself, but a case too few gives a false `AC`. So a
//! case runs unless something says that it is not this problem's, and what is left out is named.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::companion::{Description, DESCRIPTION};
use super::found::{Cases, Omission};
use super::label::{Labels, Owner};
use super::layout::{self, is_among, Group};
use super::place::Place;
use crate::language::is_source;

const CASE_FOLDERS: &str = "tests test testcases samples sample";
/// A folder with one of these in its name is not read for cases, but may have been meant to be.
const LIKE_CASE_FOLDERS: &str = "test sample example case data input output 예제 테스트";
/// What a program that is run by hand is told to write.
const OWN_OUTPUTS: &str = "output.txt out.txt";

pub(crate) struct Beside {
    stem: String,
    /// The solution's folder first. With `true`, all its cases have the solution's label.
    places: Vec<(Place, bool)>,
    /// The cases in places that are not read.
    passed_over: Vec<(PathBuf, Omission)>,
}

impl Beside {
    pub(crate) fn open(solution: &Path) -> Result<Self> {
        let folder = solution.parent().unwrap_or(solution);
        let here = match folder.as_os_str().is_empty() {
            true => Path::new("."),
            false => folder,
        };
        let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
        let mut beside = Self {
            stem: stem.into_owned(),
            places: vec![(Place::to_depth(here, 1)?, false)],
            passed_over: Vec::new(),
        };
        let entries = fs::read_dir(here).with_context(|| format!("cannot read {}", here.display()));
        let mut names = Vec::from_iter(entries?.flatten().map(|entry| entry.file_name()));
        names.sort();
        for name in names.iter().filter(|name| here.join(name).is_dir()) {
            beside.add_folder(solution, &folder.join(name))?;
        }
        let mut entries = cph_entries(solution, &folder.join(".cph"));
        if let Some(newest) = entries.pop() {
            let mut place = Place::open(&newest)?;
            place.title = folder.join(".cph").display().to_string();
            beside.places.push((place, false));
        }
        let older = entries.into_iter().map(|it| (it, Omission::OLDER_ENTRY));
        beside.passed_over.extend(older);
        Ok(beside)
    }

    fn add_folder(&mut self, solution: &Path, path: &Path) -> Result<()> {
        let name = &path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if name.starts_with('.') {
            return Ok(());
        }
        // cph can be told to keep its entries elsewhere.
        let mut unread = cph_entries(solution, path);
        if is_among(name, CASE_FOLDERS) {
            let mut place = Place::open(path)?;
            let own = format!("{}/{DESCRIPTION}", self.stem);
            if let Some(own) = place.names.iter().find(|it| it.eq_ignore_ascii_case(&own)) {
                place.description = Some(Description::read(&path.join(own))?);
            }
            self.places.push((place, false));
        } else if *name == self.stem.to_lowercase() {
            self.places.push((Place::open(path)?, true));
        } else if may_hold_its_cases(path, name) {
            unread.push(path.into());
        }
        let unread = unread.into_iter().map(|it| (it, Omission::OTHER_FOLDER));
        self.passed_over.extend(unread);
        Ok(())
    }

    /// The one that counts most first.
    pub(crate) fn descriptions(&self) -> impl Iterator<Item = &Description> {
        let places = self.places.iter();
        places.filter_map(|(place, _)| place.description.as_ref())
    }

    /// Whether a `problem.json` says that the solution's folder is one problem's.
    pub(crate) fn is_one_problem(&self) -> bool {
        self.places[0].0.description.is_some()
    }

    /// Only those with the solution's label, if it is of the built-in problem with that `number`.
    /// `output_file` is the file that the problem has a solution write.
    pub(crate) fn cases(&self, number: Option<&str>, output_file: Option<&str>) -> Result<Cases> {
        let labels = Labels::new(&self.stem, number, &self.source_stems());
        let owner = |group: &Group, is_own: bool| match is_own {
            true => Some(Owner::This),
            false => labels.owner(group.files().next()?),
        };
        let mut cases = Cases::default();
        let mut has_own = false;
        let mut grouped = Vec::new();
        for (index, (place, is_own)) in self.places.iter().enumerate() {
            let groups = groups(place, index == 0, output_file, &mut cases);
            has_own |= groups
                .iter()
                .any(|it| owner(it, *is_own) == Some(Owner::This));
            grouped.push((place, groups, *is_own));
        }
        let leaves_others = has_own && !self.is_one_problem();
        for (place, mut groups, is_own) in grouped {
            groups.retain(|group| {
                let why = match owner(group, is_own) {
                    Some(Owner::This) => return true,
                    _ if number.is_some() => Omission::NO_LABEL,
                    Some(Owner::Other) if leaves_others => Omission::OTHER_PROBLEM,
                    _ => return true,
                };
                place.leave_out(group.files(), why, &mut cases);
                false
            });
            place.add(groups, &mut cases)?;
        }
        cases.left_out.extend(self.passed_over.clone());
        Ok(cases)
    }

    fn source_stems(&self) -> Vec<String> {
        let names = self.places[0].0.names.iter().map(Path::new);
        let sources = names.filter(|name| is_source(name));
        let stems = sources.filter_map(|name| name.file_stem()?.to_str());
        stems.map(str::to_owned).collect()
    }
}

/// Whether someone solves problems in this folder: it has a source file or a case.
pub(crate) fn holds_work(folder: &Path) -> bool {
    let Ok(beside) = Beside::open(&folder.join("solution")) else {
        return true;
    };
    let has_no_case = beside.cases(None, None).is_ok_and(|it| it.all.is_empty());
    !has_no_case || !beside.source_stems().is_empty()
}

/// For a folder that is not read. One with a source or a `problem.json` is another problem's, unless
/// its name says otherwise.
fn may_hold_its_cases(path: &Path, name: &str) -> bool {
    if is_among(name, "in out") || LIKE_CASE_FOLDERS.split(' ').any(|it| name.contains(it)) {
        let has_data = |place: Place| place.names.iter().any(|name| layout::is_data(name));
        return Place::to_depth(path, 3).map_or(true, has_data);
    }
    Place::to_depth(path, 1).is_ok_and(|place| {
        let names = Vec::from_iter(place.names.iter().map(String::as_str));
        let is_problem =
            place.description.is_some() || names.iter().any(|it| is_source(it.as_ref()));
        !is_problem
            && layout::group(&names)
                .0
                .iter()
                .any(|it| !it.inputs.is_empty())
    })
}

/// The groups that have something to run. Scratch files lie here too, so no lone file is a fault.
fn groups<'a>(
    place: &'a Place,
    is_solutions_folder: bool,
    output_file: Option<&str>,
    cases: &mut Cases,
) -> Vec<Group<'a>> {
    let is_output = |name: &&str| {
        is_among(name, OWN_OUTPUTS) || output_file.is_some_and(|it| name.eq_ignore_ascii_case(it))
    };
    let names = place.names.iter().map(String::as_str);
    let (outputs, names): (Vec<&str>, Vec<&str>) = names.partition(is_output);
    place.leave_out(outputs, Omission::OWN_OUTPUT, cases);

    let (found, mut unknown) = layout::group(&names);
    // Among sources lie files of every kind, and few but texts could be cases.
    unknown.retain(|name| !is_solutions_folder || name.to_lowercase().ends_with(".txt"));
    place.leave_out(unknown, Omission::UNKNOWN_NAME, cases);

    let mut groups = Vec::new();
    for group in found {
        if group.inputs.is_empty() {
            place.leave_out(group.answers, Omission::NO_INPUT, cases);
        } else if !group.answers.is_empty() {
            groups.push(group);
        } else {
            for input in group.inputs {
                let size = place.path.join(input).metadata().map(|file| file.len());
                match size {
                    Ok(0) => place.leave_out([input], Omission::EMPTY, cases),
                    _ => groups.push(Group::of_input(input)),
                }
            }
        }
    }
    groups
}

/// cph keeps `.cph/.NAME_HASH.prob`, and leaves the old one when a folder is moved. The newest
/// comes last.
fn cph_entries(solution: &Path, folder: &Path) -> Vec<PathBuf> {
    let start = format!(".{}_", solution.file_name().unwrap_or_default().display());
    let entries = fs::read_dir(folder);
    let is_its = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with(&start) && name.ends_with(".prob")
    };
    let entries = entries.into_iter().flatten().flatten().filter(is_its);
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths
}
