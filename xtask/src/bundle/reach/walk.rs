//! The one walk that numbers a file's parts: first to index them, then to remove some.

use syn::ext::IdentExt;
use syn::{File, Ident, ImplItem, Item, UseTree};

use super::mentions::Path;

/// A part's number in the walk's order.
pub(super) type Id = usize;
/// The file itself.
pub(super) const ROOT: Id = 0;

/// Something that is kept or removed as a whole.
pub(super) enum Node<'a> {
    /// Any item but a `use`.
    Item(&'a Item),
    /// A member of an `impl` that is of no trait.
    Member(&'a ImplItem),
    /// One name that a `use` brings in, or with no name a `*`.
    Import(Option<String>, Path),
}

/// Takes a node's id, its parent's and the node, and says whether it stays.
type Judge<'a> = &'a mut dyn FnMut(Id, Id, Node<'_>) -> bool;

/// Shows `stays` every node, parents first, and removes those that it refuses.
pub(super) fn retain(file: &mut File, stays: Judge<'_>) {
    Walk { last: ROOT, stays }.items(&mut file.items, ROOT);
}

pub(super) fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

struct Walk<'a> {
    last: Id,
    stays: Judge<'a>,
}

impl Walk<'_> {
    fn visit(&mut self, parent: Id, node: Node<'_>) -> bool {
        self.last += 1;
        (self.stays)(self.last, parent, node)
    }

    fn items(&mut self, items: &mut Vec<Item>, module: Id) {
        items.retain_mut(|item| {
            if let Item::Use(import) = item {
                return self.imports(&mut import.tree, module, Path::new());
            }
            let stays = self.visit(module, Node::Item(item));
            let id = self.last;
            match item {
                Item::Mod(syn::ItemMod {
                    content: Some((_, items)),
                    ..
                }) => self.items(items, id),
                Item::Impl(block) if block.trait_.is_none() => {
                    block
                        .items
                        .retain(|member| self.visit(id, Node::Member(member)));
                }
                _ => {}
            }
            stays
        });
    }

    fn imports(&mut self, tree: &mut UseTree, module: Id, mut path: Path) -> bool {
        let (ident, rename) = match tree {
            UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.imports(&mut step.tree, module, path);
            }
            UseTree::Group(group) => {
                let mut trees: Vec<UseTree> =
                    std::mem::take(&mut group.items).into_iter().collect();
                trees.retain_mut(|tree| self.imports(tree, module, path.clone()));
                group.items.extend(trees);
                return !group.items.is_empty();
            }
            UseTree::Glob(_) => return self.visit(module, Node::Import(None, path)),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name(&leaf.rename))),
        };
        let is_self = ident == "self";
        let own_name = if is_self {
            path.last().cloned()
        } else {
            Some(name(ident))
        };
        path.push(name(ident));
        self.visit(module, Node::Import(rename.or(own_name), path))
    }
}
