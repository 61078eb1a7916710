//! The file as *parts*, each of which is kept or cut whole.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::spanned::Spanned;
use syn::{File, ImplItem, Item, ItemImpl, UseTree};

use super::words::words;

/// A part's place in the list. The first is the file itself.
pub(super) type Id = usize;

#[derive(Default)]
pub(super) struct Part {
    pub(super) range: Range<usize>,
    /// The module, `impl` or `use` that holds it.
    pub(super) parent: Id,
    pub(super) module: Id,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// Its code, without the parts that it holds.
    pub(super) words: Vec<String>,
}

#[derive(Default, PartialEq)]
pub(super) enum Kind {
    /// What is kept only for the parts that it holds.
    #[default]
    Holder,
    Module,
    Type,
    Trait,
    Value,
    Macro,
    /// One name that a `use` brings in, which may be `*`, with its path.
    Import(Vec<String>),
    /// A trait's `impl`, or a member of another. It has the words of the trait and the type.
    Implementation(Vec<String>),
    /// What may define any name or none, such as a macro's call.
    Unnamed,
}

pub(super) struct Parts(pub(super) Vec<Part>);

impl Parts {
    pub(super) fn new(file: &File) -> Self {
        let mut parts = Self(vec![Part::default()]);
        file.items.iter().for_each(|item| parts.add_item(item, 0));
        parts
    }

    fn add(
        &mut self,
        node: &impl Spanned,
        parent: Id,
        name: String,
        kind: Kind,
        code: TokenStream,
    ) -> Id {
        let holder = &self.0[parent];
        self.0.push(Part {
            range: node.span().byte_range(),
            parent,
            module: if holder.kind == Kind::Module {
                parent
            } else {
                holder.module
            },
            name,
            kind,
            words: texts(code),
        });
        self.0.len() - 1
    }

    fn add_item(&mut self, item: &Item, parent: Id) {
        let (name, kind) = match item {
            Item::Mod(module) => {
                let id = self.add(
                    item,
                    parent,
                    module.ident.to_string(),
                    Kind::Module,
                    quote!(),
                );
                let items = module.content.iter().flat_map(|(_, items)| items);
                return items.for_each(|item| self.add_item(item, id));
            }
            Item::Use(import) => {
                let id = self.add(item, parent, String::new(), Kind::Holder, quote!());
                return self.add_import(&import.tree, id, Vec::new());
            }
            Item::Impl(block) => return self.add_impl(block, parent),
            Item::Const(it) if it.ident != "_" => (Some(&it.ident), Kind::Value),
            Item::Static(it) => (Some(&it.ident), Kind::Value),
            Item::Fn(it) => (Some(&it.sig.ident), Kind::Value),
            Item::Struct(it) => (Some(&it.ident), Kind::Type),
            Item::Enum(it) => (Some(&it.ident), Kind::Type),
            Item::Type(it) => (Some(&it.ident), Kind::Type),
            Item::Trait(it) => (Some(&it.ident), Kind::Trait),
            Item::Macro(it) if it.ident.is_some() => (it.ident.as_ref(), Kind::Macro),
            _ => (None, Kind::Unnamed),
        };
        let name = name.map(ToString::to_string).unwrap_or_default();
        self.add(item, parent, name, kind, item.to_token_stream());
    }

    fn add_impl(&mut self, block: &ItemImpl, parent: Id) {
        let (generics, owner) = (&block.generics, &block.self_ty);
        if let Some((path, _)) = &block.trait_ {
            let kind = Kind::Implementation(texts(quote!(#path #owner)));
            self.add(block, parent, String::new(), kind, quote!(#block));
            return;
        }
        let bounds = &generics.where_clause;
        let header = quote!(#generics #owner #bounds);
        let id = self.add(block, parent, String::new(), Kind::Holder, header);
        for member in &block.items {
            let name = match member {
                ImplItem::Fn(it) => it.sig.ident.to_string(),
                ImplItem::Const(it) => it.ident.to_string(),
                _ => String::new(),
            };
            let kind = Kind::Implementation(texts(quote!(#owner)));
            self.add(member, id, name, kind, quote!(#member));
        }
    }

    /// `path` is what leads up to the tree.
    fn add_import(&mut self, tree: &UseTree, parent: Id, mut path: Vec<String>) {
        let mut rest = tree;
        while let UseTree::Path(step) = rest {
            path.push(step.ident.to_string());
            rest = &step.tree;
        }
        let (target, name) = match rest {
            UseTree::Group(group) => {
                let id = self.add(tree, parent, String::new(), Kind::Holder, quote!());
                let trees = group.items.iter();
                return trees.for_each(|tree| self.add_import(tree, id, path.clone()));
            }
            UseTree::Name(it) => (Some(&it.ident), None),
            UseTree::Rename(it) => (Some(&it.ident), Some(it.rename.to_string())),
            _ => (None, Some("*".to_owned())),
        };
        path.extend(target.filter(|it| *it != "self").map(ToString::to_string));
        let name = name.or(path.last().cloned()).unwrap_or_default();
        self.add(tree, parent, name, Kind::Import(path), quote!());
    }
}

fn texts(code: TokenStream) -> Vec<String> {
    words(code).into_iter().map(|word| word.text).collect()
}
