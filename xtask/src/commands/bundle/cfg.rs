//! Tells what a judge's plain `rustc` surely switches off: it has no features and runs no tests.

use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

const OFF: [&str; 4] = ["feature", "test", "doctest", "doc"];

/// For anything that attributes can stand on.
pub(super) fn is_off(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<proc_macro2::TokenStream>()?;
        Ok(attributes)
    };
    let attributes = leading.parse2(node.to_token_stream());
    attributes.is_ok_and(|attributes| switch_off(&attributes))
}

pub(super) fn switch_off(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.any(|it| it.parse_args().is_ok_and(|it| value(&it) == Some(false)))
}

/// `None` if it depends on the target.
fn value(condition: &Meta) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    let Meta::List(list) = condition else {
        return OFF.contains(&&*name).then_some(false);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let values = Vec::from_iter(parts.ok()?.iter().map(value));
    // One true part decides `any`, and one false part `all`.
    let decisive = name == "any";
    match &values[..] {
        [part] if name == "not" => part.map(|value| !value),
        _ if values.contains(&Some(decisive)) => Some(decisive),
        _ => (!values.contains(&None)).then_some(!decisive),
    }
}
