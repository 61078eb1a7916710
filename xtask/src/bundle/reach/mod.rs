//! Keeps the code that an entry point reaches, and removes the rest.
//!
//! Paths are followed through modules and imports, but types are not inferred. So a method stays
//! when its type does and something of its name is called, and a trait's `impl` stays with its
//! types. Every doubt keeps code. The compiler's own dead-code report would be exact, but for one
//! target only, and the judge's may differ from ours.

mod index;
mod mentions;
mod resolve;
mod walk;

use std::collections::HashSet;

use anyhow::{ensure, Result};
use syn::File;

use self::index::{Index, Kind, Part};
use self::mentions::{Mentions, Path};
use self::resolve::Route;
use self::walk::{Id, ROOT};

/// Leaves in `file` what its function `entry` reaches.
pub(super) fn prune(file: &mut File, entry: &str) -> Result<()> {
    let index = Index::new(file);
    let mut reach = Reach {
        index: &index,
        kept: HashSet::from([ROOT]),
        members: HashSet::new(),
    };
    let mut routes = index.resolve(ROOT, &[entry.to_owned()]);
    routes.retain(|route| matches!(index[route.target].kind, Kind::Value));
    ensure!(
        !routes.is_empty(),
        "its src/lib.rs exports no function `{entry}`"
    );
    reach.keep_routes(routes);

    let mut known = 0;
    while known < reach.kept.len() {
        known = reach.kept.len();
        index.ids().for_each(|id| reach.keep_if_implied(id));
    }
    walk::retain(file, &mut |id, _, _| reach.kept.contains(&id));
    Ok(())
}

struct Reach<'a> {
    index: &'a Index,
    kept: HashSet<Id>,
    /// The names that kept code uses after `.` or `::`.
    members: HashSet<&'a str>,
}

impl<'a> Reach<'a> {
    fn keep(&mut self, id: Id) {
        if self.kept.insert(id) {
            let part = &self.index[id];
            self.keep(part.parent);
            self.follow(self.index.module_of(id), &part.mentions, &mut Vec::new());
        }
    }

    fn keep_routes(&mut self, routes: impl IntoIterator<Item = Route>) {
        for Route { through, target } in routes {
            through
                .into_iter()
                .chain([target])
                .for_each(|id| self.keep(id));
        }
    }

    /// Keeps what `mentions` name in `module`. A macro's body is read again where it is called.
    fn follow(&mut self, module: Id, mentions: &'a Mentions, expanded: &mut Vec<Id>) {
        let index = self.index;
        let mut calls_macro = mentions.macros.iter().any(|name| name == "macro_rules");
        for id in index.macros_named(&mentions.macros) {
            calls_macro = true;
            if !expanded.contains(&id) {
                expanded.push(id);
                self.keep(id);
                self.follow(module, &index[id].mentions, expanded);
            }
        }
        self.members
            .extend(mentions.members.iter().map(String::as_str));
        for path in &mentions.paths {
            // A macro may turn a lone word into a method's or a module's name.
            if calls_macro {
                self.members.extend(path.iter().map(String::as_str));
            }
            let routes = index.resolve(module, path).into_iter();
            let (modules, items): (Vec<_>, Vec<_>) =
                routes.partition(|route| index.is_module(route.target));
            if items.is_empty() && (calls_macro || path.len() > 1) {
                modules
                    .into_iter()
                    .for_each(|route| self.keep_whole_module(route));
            }
            self.keep_routes(items);
        }
    }

    /// For a module that is named as a whole, so that its uses cannot be followed.
    fn keep_whole_module(&mut self, route: Route) {
        let index = self.index;
        for id in index.children(route.target) {
            match &index[id].kind {
                Kind::Import(path) => self.keep_routes(index.resolve(route.target, path)),
                Kind::Module => self.keep_whole_module(Route::to(id)),
                Kind::Impl { .. } | Kind::Glob(_) => continue,
                _ => {}
            }
            self.keep(id);
        }
        self.keep_routes([route]);
    }

    /// Keeps a part that can matter without any path leading to it.
    fn keep_if_implied(&mut self, id: Id) {
        let Part {
            parent, name, kind, ..
        } = &self.index[id];
        let is_used = |name: &String| self.members.contains(name.as_str());
        let is_implied = match kind {
            Kind::Trait { members } => members.iter().any(is_used),
            Kind::Impl { of_trait, .. } => *of_trait && self.has_types_of(id),
            Kind::Member => name.as_ref().is_none_or(is_used) && self.has_types_of(*parent),
            Kind::Unnamed => self.kept.contains(parent),
            Kind::Import(path) | Kind::Glob(path) if self.kept.contains(parent) => {
                return self.keep_if_traits_come_through(id, path);
            }
            _ => false,
        };
        if is_implied {
            self.keep(id);
        }
    }

    /// Whether every type and trait of ours that the header of the `impl` names is kept.
    fn has_types_of(&self, block: Id) -> bool {
        let Part {
            parent,
            kind: Kind::Impl { header, .. },
            ..
        } = &self.index[block]
        else {
            return false;
        };
        let is_missing = |route: &Route| {
            matches!(
                self.index[route.target].kind,
                Kind::Type | Kind::Trait { .. }
            ) && !self.kept.contains(&route.target)
        };
        !header
            .iter()
            .any(|path| self.index.resolve(*parent, path).iter().any(is_missing))
    }

    /// A trait must be in scope for its methods to be called, though no code names it.
    fn keep_if_traits_come_through(&mut self, import: Id, path: &Path) {
        let part = &self.index[import];
        let is_glob = matches!(part.kind, Kind::Glob(_));
        let is_capitalised = path
            .last()
            .is_some_and(|name| name.starts_with(char::is_uppercase));
        let mut routes = self.index.resolve_import(import, path);
        routes.retain(|route| match self.index[route.target].kind {
            Kind::Trait { .. } => self.kept.contains(&route.target),
            Kind::Import(_) | Kind::Glob(_) => is_glob || is_capitalised,
            _ => is_glob && self.kept.contains(&route.target),
        });
        self.keep_routes(routes);
    }
}
