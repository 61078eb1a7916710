//! What each part of the file defines and mentions.

use quote::{quote, ToTokens};
use syn::{File, Ident, ImplItem, Item, ItemImpl, TraitItem};

use super::mentions::{Mentions, Path};
use super::walk::{self, Id, Node, ROOT};

pub(super) struct Index(Vec<Part>);

pub(super) struct Part {
    /// The module, or for a member the `impl`, that holds it.
    pub(super) parent: Id,
    pub(super) name: Option<String>,
    pub(super) kind: Kind,
    pub(super) mentions: Mentions,
}

pub(super) enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Alias,
    Trait {
        members: Vec<String>,
    },
    /// A function, constant or static.
    Value,
    /// A `macro_rules!` definition.
    Macro,
    Impl {
        header: Vec<Path>,
        of_trait: bool,
    },
    Member,
    Import(Path),
    Glob(Path),
    /// What may define any name or none, such as a macro's call or a `const _`.
    Unnamed,
}

impl Index {
    pub(super) fn new(file: &mut File) -> Self {
        let mut parts = vec![Part::new(ROOT, None, Kind::Module, quote!())];
        walk::retain(file, &mut |_, parent, node| {
            parts.push(match node {
                Node::Item(item) => Part::of_item(parent, item),
                Node::Member(member) => {
                    Part::new(parent, member_name(member), Kind::Member, member)
                }
                Node::Import(None, path) => Part::new(parent, None, Kind::Glob(path), quote!()),
                Node::Import(name, path) => Part {
                    name,
                    ..Part::new(parent, None, Kind::Import(path), quote!())
                },
            });
            true
        });
        Self(parts)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        ROOT + 1..self.0.len()
    }

    pub(super) fn children(&self, parent: Id) -> impl Iterator<Item = Id> + '_ {
        self.ids().filter(move |&id| self[id].parent == parent)
    }

    pub(super) fn is_module(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Module)
    }

    /// The module in which the part's paths start.
    pub(super) fn module_of(&self, id: Id) -> Id {
        match self[id].parent {
            parent if self.is_module(parent) => parent,
            block => self[block].parent,
        }
    }

    /// Macros are in scope by their place in the text, so any of the right name may be meant.
    pub(super) fn macros_named<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = Id> + 'a {
        self.ids().filter(|&id| {
            matches!(&self[id], Part { kind: Kind::Macro, name: Some(name), .. } if names.contains(name))
        })
    }
}

impl std::ops::Index<Id> for Index {
    type Output = Part;

    fn index(&self, id: Id) -> &Part {
        &self.0[id]
    }
}

impl Part {
    fn new(parent: Id, name: Option<&Ident>, kind: Kind, code: impl ToTokens) -> Self {
        let (name, mentions) = (name.map(walk::name), Mentions::new(code));
        Self {
            parent,
            name,
            kind,
            mentions,
        }
    }

    fn of_item(parent: Id, item: &Item) -> Self {
        let (name, kind) = match item {
            Item::Mod(module) => {
                return Self::new(parent, Some(&module.ident), Kind::Module, quote!())
            }
            Item::Impl(block) => return Self::of_impl(parent, block),
            Item::Struct(item) => (&item.ident, Kind::Type),
            Item::Enum(item) => (&item.ident, Kind::Type),
            Item::Union(item) => (&item.ident, Kind::Type),
            Item::Type(item) => (&item.ident, Kind::Alias),
            Item::Trait(item) => {
                let members = item
                    .items
                    .iter()
                    .filter_map(trait_member_name)
                    .map(walk::name)
                    .collect();
                (&item.ident, Kind::Trait { members })
            }
            Item::Fn(item) => (&item.sig.ident, Kind::Value),
            Item::Const(item) if item.ident != "_" => (&item.ident, Kind::Value),
            Item::Static(item) => (&item.ident, Kind::Value),
            Item::Macro(syn::ItemMacro {
                ident: Some(name), ..
            }) => (name, Kind::Macro),
            _ => return Self::new(parent, None, Kind::Unnamed, item),
        };
        Self::new(parent, Some(name), kind, item)
    }

    fn of_impl(parent: Id, block: &ItemImpl) -> Self {
        let ItemImpl {
            generics, self_ty, ..
        } = block;
        let trait_path = block.trait_.as_ref().map(|(_, path, _)| path);
        let kind = Kind::Impl {
            header: Mentions::new(quote!(#trait_path, #self_ty)).paths,
            of_trait: trait_path.is_some(),
        };
        let bounds = &generics.where_clause;
        match trait_path {
            Some(_) => Self::new(parent, None, kind, block),
            // Its members are parts of their own.
            None => Self::new(parent, None, kind, quote!(#generics #self_ty #bounds)),
        }
    }
}

fn member_name(member: &ImplItem) -> Option<&Ident> {
    match member {
        ImplItem::Fn(function) => Some(&function.sig.ident),
        ImplItem::Const(constant) => Some(&constant.ident),
        _ => None,
    }
}

fn trait_member_name(member: &TraitItem) -> Option<&Ident> {
    match member {
        TraitItem::Fn(function) => Some(&function.sig.ident),
        TraitItem::Const(constant) => Some(&constant.ident),
        _ => None,
    }
}
