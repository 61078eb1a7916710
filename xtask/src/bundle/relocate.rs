//! Joins the two crates: the solver stays the root, and `judge-io` becomes its module `judge_io`.
//!
//! Paths are rewritten as tokens, so those inside macros are too.

use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::File;

pub(super) fn join(solver: File, judge_io: File) -> Result<File> {
    let solver = redirect(solver.into_token_stream(), "judge_io");
    let judge_io = redirect(judge_io.into_token_stream(), "crate");
    Ok(syn::parse2(quote!(#solver mod judge_io { #judge_io }))?)
}

/// Makes every path that starts with `root` start with `crate::judge_io`.
fn redirect(tokens: TokenStream, root: &str) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut output: Vec<TokenTree> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_imported = matches!(output.last(), Some(TokenTree::Ident(word)) if word == "use");
        match token {
            TokenTree::Group(group) => {
                let inner = redirect(group.stream(), root);
                output.push(Group::new(group.delimiter(), inner).into());
            }
            TokenTree::Ident(name)
                if name == root && (is_imported || starts_with_colons(&tokens[index + 1..])) =>
            {
                // `::judge_io` names the crate too, and `crate` may not follow `::`.
                let last_two = output.len().saturating_sub(2);
                if starts_with_colons(&output[last_two..]) {
                    output.truncate(last_two);
                }
                output.extend(quote!(crate::judge_io));
            }
            _ => output.push(token.clone()),
        }
    }
    output.into_iter().collect()
}

/// Whether `tokens` start with the path separator `::`.
pub(super) fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    use proc_macro2::Spacing::Joint;
    matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), ..]
        if (a.as_char(), a.spacing(), b.as_char()) == (':', Joint, ':'))
}
