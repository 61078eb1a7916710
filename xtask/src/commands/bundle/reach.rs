//! Keeps the code that `judge` reaches, and cuts the rest.
//!
//! Paths are followed through modules and imports, but types are not inferred. So a method stays
//! when its type does and something of its name is called, and a trait's `impl` stays with its
//! types. Every doubt keeps code. The compiler's own dead-code report would be exact, but for one
//! target only, and the judge's may differ from ours.

use std::collections::HashSet;

use anyhow::{ensure, Result};

use super::edit::{cut, splice};
use super::parts::{Id, Kind, Part, Parts};
use super::words;

pub(super) fn prune(source: &str) -> Result<String> {
    let parts = &Parts::new(&syn::parse_file(source)?).0;
    let mut reach = Reach {
        parts,
        kept: HashSet::from([0]),
        members: HashSet::from([""]),
        followed: HashSet::new(),
    };
    let entry = reach.find(0, &["judge"], End::Item, &[]);
    ensure!(
        !entry.is_empty(),
        "its src/lib.rs exports no function `judge`"
    );
    entry.into_iter().for_each(|id| reach.keep(id));
    let mut known = 0;
    while known < reach.kept.len() {
        known = reach.kept.len();
        (0..parts.len()).for_each(|id| reach.keep_if_implied(id));
    }
    let unreached = (0..parts.len()).filter(|id| !reach.kept.contains(id));
    let edits = unreached.map(|id| cut(source, parts[id].range.clone()));
    Ok(splice(source, edits.collect()))
}

struct Reach<'a> {
    parts: &'a [Part],
    kept: HashSet<Id>,
    /// The names that kept code uses after `.` or `::`, and the empty name of a trait's `impl`.
    members: HashSet<&'a str>,
    /// Each part whose words have been followed, with the module in which they were.
    followed: HashSet<(Id, Id)>,
}

/// What a path is taken to lead to.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Item,
    Module,
    /// A module whose uses cannot be followed, with all that it holds.
    WholeModule,
}

impl<'a> Reach<'a> {
    fn keep(&mut self, id: Id) {
        if self.kept.insert(id) {
            self.keep(self.parts[id].parent);
            self.follow(id, self.parts[id].module);
        }
    }

    /// Keeps what the part names in `module`. A macro's body is read again where it is called.
    fn follow(&mut self, id: Id, module: Id) {
        let (parts, code) = (self.parts, &self.parts[id].words);
        if !self.followed.insert((id, module)) {
            return;
        }
        let calls = |name: &str| code.windows(2).any(|pair| pair == [name, "!"]);
        let mut has_macro = calls("macro_rules");
        for (id, part) in parts.iter().enumerate() {
            if part.kind == Kind::Macro && calls(&part.name) {
                has_macro = true;
                self.keep(id);
                self.follow(id, module);
            }
        }
        // A macro may turn a lone word into a method's or a module's name.
        let is_member = |pair: &&[String]| has_macro || matches!(&*pair[0], "." | "::");
        let members = code.windows(2).filter(is_member);
        self.members.extend(members.map(|pair| &*pair[1]));
        for path in words::paths(code) {
            let mut found = self.find(module, &path, End::Item, &[]);
            let is_item = |&id: &Id| matches!(parts[id].kind, Kind::Value | Kind::Type);
            if !found.iter().any(is_item) && (has_macro || path.len() > 1) {
                found.extend(self.find(module, &path, End::WholeModule, &[]));
            }
            found.into_iter().for_each(|id| self.keep(id));
        }
    }

    /// Keeps a part that can matter without any path leading to it.
    fn keep_if_implied(&mut self, id: Id) {
        let part = &self.parts[id];
        let is_in_kept = self.kept.contains(&part.module);
        let implied = match &part.kind {
            _ if self.kept.contains(&id) => return,
            Kind::Trait | Kind::Unnamed if is_in_kept => vec![id],
            Kind::Implementation(subjects) if self.members.contains(&*part.name) => {
                let paths = words::paths(subjects);
                let ends = paths
                    .iter()
                    .flat_map(|it| self.find(part.module, it, End::Item, &[]).pop());
                let mut ours =
                    ends.filter(|&end| matches!(self.parts[end].kind, Kind::Type | Kind::Trait));
                Vec::from_iter(ours.all(|end| self.kept.contains(&end)).then_some(id))
            }
            // A trait or an enum's variants may come through an import that no code names.
            Kind::Import(_) if is_in_kept && part.name == "*" => [End::Item, End::Module]
                .map(|end| self.through(id, &[], end, &[]))
                .concat(),
            Kind::Import(_) if is_in_kept => {
                let found = self.through(id, &[], End::Item, &[]);
                match found.last().map(|&end| &self.parts[end].kind) {
                    Some(Kind::Trait | Kind::Import(_) | Kind::Unnamed) => found,
                    _ => return,
                }
            }
            _ => return,
        };
        implied.into_iter().for_each(|id| self.keep(id));
    }

    /// The parts on every way that the path can take from `module`, each way ending in what it
    /// names. `open` holds the imports being followed, which cannot define themselves.
    fn find(&self, module: Id, path: &[&str], end: End, open: &[Id]) -> Vec<Id> {
        let within = (1..self.parts.len()).filter(|&id| self.parts[id].module == module);
        let (first, rest) = match path {
            [] if end == End::Item => return Vec::new(),
            [] if end == End::Module => return vec![module],
            [] => return within.flat_map(|id| self.whole(id, open)).collect(),
            ["crate", rest @ ..] => return self.find(0, rest, end, open),
            ["self", rest @ ..] => return self.find(module, rest, end, open),
            ["super", rest @ ..] => return self.find(self.parts[module].module, rest, end, open),
            [first, rest @ ..] => (*first, rest),
        };
        let (mut found, mut is_value) = (Vec::new(), false);
        for id in within.clone().filter(|&id| self.parts[id].name == first) {
            is_value |= self.parts[id].kind == Kind::Value;
            found.extend(match self.parts[id].kind {
                Kind::Module => self.find(id, rest, end, open),
                Kind::Import(_) => self.through(id, rest, end, open),
                Kind::Type | Kind::Trait if end == End::Item => vec![id],
                Kind::Value | Kind::Macro if end == End::Item && rest.is_empty() => vec![id],
                _ => continue,
            });
        }
        // A path ends at a function, and no guess may lead it on.
        if is_value {
            return found;
        }
        if found.is_empty() {
            let globs = within.clone().filter(|&id| self.parts[id].name == "*");
            found.extend(globs.flat_map(|id| self.through(id, path, end, open)));
        }
        // A macro may define it.
        if found.is_empty() && end == End::Item {
            found.extend(within.filter(|&id| self.parts[id].kind == Kind::Unnamed));
        }
        found
    }

    /// The same for an import's path, and then `rest`. One from outside ends at the import.
    fn through(&self, import: Id, rest: &[&str], end: End, open: &[Id]) -> Vec<Id> {
        let Part {
            module,
            kind: Kind::Import(path),
            ..
        } = &self.parts[import]
        else {
            return Vec::new();
        };
        let path = Vec::from_iter(path.iter().map(String::as_str).chain(rest.iter().copied()));
        let found = match path[..] {
            _ if open.contains(&import) => Vec::new(),
            ["std" | "core" | "alloc", ..] => return vec![import],
            _ => self.find(*module, &path, end, &[open, &[import]].concat()),
        };
        match found.is_empty() {
            true => found,
            false => [vec![import], found].concat(),
        }
    }

    fn whole(&self, id: Id, open: &[Id]) -> Vec<Id> {
        match self.parts[id].kind {
            Kind::Module => self.find(id, &[], End::WholeModule, open),
            Kind::Import(_) => [End::Item, End::WholeModule]
                .map(|end| self.through(id, &[], end, open))
                .concat(),
            Kind::Holder | Kind::Implementation(_) => Vec::new(),
            _ => vec![id],
        }
    }
}
