//! Where a path leads. One name may have several definitions: for several targets, or as both a
//! module and a function.

use super::index::{Index, Kind};
use super::walk::{Id, ROOT};

/// One meaning of a path.
#[derive(Clone)]
pub(super) struct Route {
    /// The imports and modules on the way.
    pub(super) through: Vec<Id>,
    /// For something of the standard library, the import that brings it in.
    pub(super) target: Id,
}

impl Route {
    pub(super) fn to(target: Id) -> Self {
        let through = Vec::new();
        Self { through, target }
    }

    fn then(&self, rest: Self) -> Self {
        let through = [&self.through[..], &[self.target], &rest.through].concat();
        Self { through, ..rest }
    }
}

impl Index {
    pub(super) fn resolve(&self, module: Id, path: &[String]) -> Vec<Route> {
        self.along(module, path, &[])
    }

    /// The routes that start with `import`, whose path is `path`.
    pub(super) fn resolve_import(&self, import: Id, path: &[String]) -> Vec<Route> {
        self.through_import(import, path, &[])
    }

    /// `open` holds the imports being resolved, which cannot be part of their own meaning.
    fn along(&self, module: Id, path: &[String], open: &[Id]) -> Vec<Route> {
        let mut routes = vec![Route::to(module)];
        for word in path {
            let step = |route: Route| match self[route.target].kind {
                Kind::Module => {
                    let found = self.look_up(route.target, word, open).into_iter();
                    found.map(|rest| route.then(rest)).collect()
                }
                Kind::Value | Kind::Macro => vec![],
                // The rest of the path is a member.
                _ => vec![route],
            };
            routes = routes.into_iter().flat_map(step).collect();
        }
        routes
    }

    fn through_import(&self, import: Id, path: &[String], open: &[Id]) -> Vec<Route> {
        if open.contains(&import) {
            return vec![];
        }
        let start = Route::to(import);
        let mut routes = self.along(self[import].parent, path, &[open, &[import]].concat());
        // Beside a macro's call any name may be ours, but these three are not.
        if matches!(
            path.first().map(String::as_str),
            Some("std" | "core" | "alloc")
        ) {
            routes.clear();
        }
        if routes.is_empty() {
            return vec![start];
        }
        routes.into_iter().map(|rest| start.then(rest)).collect()
    }

    fn look_up(&self, module: Id, word: &str, open: &[Id]) -> Vec<Route> {
        match word {
            "crate" => return vec![Route::to(ROOT)],
            "self" => return vec![Route::to(module)],
            "super" => return vec![Route::to(self[module].parent)],
            _ => {}
        }
        let (mut routes, mut guesses) = (Vec::new(), Vec::new());
        for id in self.children(module) {
            let is_named = self[id].name.as_deref() == Some(word);
            match &self[id].kind {
                Kind::Import(path) if is_named => {
                    routes.extend(self.through_import(id, path, open))
                }
                Kind::Glob(path) => routes.extend(self.through_glob(id, path, word, open)),
                Kind::Unnamed => guesses.push(Route::to(id)),
                _ if is_named => routes.push(Route::to(id)),
                _ => {}
            }
        }
        if routes.is_empty() {
            guesses
        } else {
            routes
        }
    }

    fn through_glob(&self, glob: Id, path: &[String], word: &str, open: &[Id]) -> Vec<Route> {
        let sources = self.through_import(glob, path, open).into_iter();
        let open = [open, &[glob]].concat();
        let within = |source: Route| match self[source.target].kind {
            Kind::Module => {
                let found = self.look_up(source.target, word, &open).into_iter();
                found.map(|rest| source.then(rest)).collect()
            }
            // An enum's variants.
            Kind::Type
                if self[source.target]
                    .mentions
                    .paths
                    .iter()
                    .any(|path| path == &[word]) =>
            {
                vec![source]
            }
            _ => vec![],
        };
        sources.flat_map(within).collect()
    }
}
