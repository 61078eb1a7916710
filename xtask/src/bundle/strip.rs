//! Removes whatever stands under `#[cfg(any())]`, the form that `cfg` gives a false condition.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, File};

pub(super) fn disabled(file: &mut File) {
    if file.attrs.iter().any(is_false) {
        file.items.clear();
    }
    Strip.visit_file_mut(file);
}

fn is_false(attribute: &Attribute) -> bool {
    let never: syn::Meta = parse_quote!(cfg(any()));
    attribute.meta.to_token_stream().to_string() == never.to_token_stream().to_string()
}

/// Any kind of node prints its attributes first, which spares a case for each kind.
fn is_enabled(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream<'_>| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = leading.parse2(node.to_token_stream()).unwrap_or_default();
    !attributes.iter().any(is_false)
}

/// A list of nodes that may carry attributes.
trait List {
    fn strip(&mut self);
}

impl<T: ToTokens> List for Vec<T> {
    fn strip(&mut self) {
        self.retain(is_enabled);
    }
}

impl<T: ToTokens, P> List for Punctuated<T, P> {
    fn strip(&mut self) {
        let pairs = std::mem::take(self).into_pairs();
        *self = pairs.filter(|pair| is_enabled(pair.value())).collect();
    }
}

struct Strip;

macro_rules! strip_lists {
    ($($visit:ident: $node:ident.$list:ident,)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            node.$list.strip();
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Strip {
    strip_lists! {
        visit_file_mut: File.items,
        visit_item_impl_mut: ItemImpl.items,
        visit_item_trait_mut: ItemTrait.items,
        visit_item_enum_mut: ItemEnum.variants,
        visit_fields_named_mut: FieldsNamed.named,
        visit_fields_unnamed_mut: FieldsUnnamed.unnamed,
        visit_signature_mut: Signature.inputs,
        visit_block_mut: Block.stmts,
        visit_expr_match_mut: ExprMatch.arms,
        visit_expr_array_mut: ExprArray.elems,
        visit_expr_tuple_mut: ExprTuple.elems,
        visit_expr_call_mut: ExprCall.args,
        visit_expr_method_call_mut: ExprMethodCall.args,
        visit_expr_struct_mut: ExprStruct.fields,
        visit_pat_struct_mut: PatStruct.fields,
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.strip();
        }
        visit_mut::visit_item_mod_mut(self, module);
    }
}
