//! The syntax tree as text. `prettyplease` breaks the lines, and this spaces and indents them.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{AttrStyle, Attribute, File, Item};

const SPACES: &str = "    ";
/// How long a line may grow by having the next joined to it.
const WIDEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Density {
    /// As `prettyplease` has it, with a blank line between items.
    Spaces,
    /// The same with tabs, and with fewer breaks inside a statement.
    Tabs,
    /// Only the spaces that Rust needs.
    Packed,
}

pub(super) fn text(file: File, density: Density) -> String {
    let indent = match density {
        Density::Spaces => SPACES,
        Density::Tabs => "\t",
        Density::Packed => return super::pack::text(file.into_token_stream()),
    };
    let literals = literals(file.to_token_stream());
    let text = module_body(file.attrs, file.items);
    let found = literals
        .iter()
        .flat_map(|literal| text.match_indices(literal));
    let verbatim: Vec<_> = found
        .map(|(start, literal)| start + 1..start + literal.len())
        .collect();

    let (mut lines, mut offset) = (Vec::<String>::new(), 0);
    for line in text.split_terminator('\n') {
        let code = line.trim_start_matches(SPACES);
        let indented = indent.repeat((line.len() - code.len()) / SPACES.len()) + code;
        match lines.last_mut() {
            _ if verbatim.iter().any(|range| range.contains(&offset)) => {
                lines.push(line.to_owned())
            }
            Some(previous) if density == Density::Tabs && can_join(previous, code) => {
                join(previous, code)
            }
            Some(previous) if is_new_paragraph(previous.trim(), code) => {
                lines.extend([String::new(), indented]);
            }
            _ => lines.push(indented),
        }
        offset += line.len() + 1;
    }
    lines.join("\n") + "\n"
}

/// Modules are not indented, so that their code has the room that it had in its own file.
fn module_body(attrs: Vec<Attribute>, items: Vec<Item>) -> String {
    let print = |attrs, items| {
        prettyplease::unparse(&File {
            shebang: None,
            attrs,
            items,
        })
    };
    let mut text = print(attrs, vec![]);
    for item in items {
        let Item::Mod(mut module) = item else {
            text += &print(vec![], vec![item]);
            continue;
        };
        let is_outer = |attribute: &Attribute| matches!(attribute.style, AttrStyle::Outer);
        let (outer, inner) = module.attrs.into_iter().partition(is_outer);
        let items = module.content.take().map_or(vec![], |(_, items)| items);
        (module.attrs, module.semi) = (outer, Some(Default::default()));
        let name = module.ident.to_string();
        let opening = print(vec![], vec![module.into()]);
        let (opening, body) = (
            opening.trim_end_matches([';', '\n']),
            module_body(inner, items),
        );
        text += &format!("{opening} {{\n{body}}} // mod {name}\n");
    }
    text
}

/// The literals that run over several lines, as they are written. Their insides must not change.
fn literals(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Group(group) => literals(group.stream()),
        TokenTree::Literal(literal) => vec![literal.to_string()],
        _ => vec![],
    };
    let all = tokens.into_iter().flat_map(within);
    all.filter(|text| text.contains('\n')).collect()
}

fn can_join(previous: &str, code: &str) -> bool {
    let is_attribute = previous.trim_start().starts_with('#');
    let ends_a_part = previous.ends_with([';', '{', '}']) || previous.contains("=>");
    let is_inside_statement = !is_attribute && !ends_a_part && !code.starts_with(['}', '#']);
    let has_comment = previous.contains("//") || code.contains("//");
    is_inside_statement && !has_comment && previous.len() + code.len() < WIDEST
}

fn join(previous: &mut String, code: &str) {
    if code.starts_with(')') {
        // The last comma is needless, unless it is the one that makes a tuple of one.
        if previous.ends_with(',') && is_inside_call(previous) {
            previous.pop();
        }
    } else if !previous.ends_with(['(', '[']) && !code.starts_with(['.', ']']) {
        previous.push(' ');
    }
    previous.push_str(code);
}

/// Whether the innermost parenthesis that `line` leaves open follows a name.
fn is_inside_call(line: &str) -> bool {
    let mut depth = 0;
    let open = line.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth < 0
    });
    // Parentheses inside a literal would spoil the count.
    let is_plain = |open: &usize| !line[*open..].contains(['"', '\'']);
    open.filter(is_plain)
        .is_some_and(|open| line[..open].ends_with(char::is_alphanumeric))
}

fn is_new_paragraph(previous: &str, code: &str) -> bool {
    #[rustfmt::skip]
    const OPENINGS: [&str; 13] = [
        "///", "#[", "pub ", "pub(", "fn ", "unsafe fn ", "const ", "struct ", "enum ", "impl ",
        "impl<", "trait ", "mod ",
    ];
    if previous.starts_with("//") {
        return previous.starts_with("//!") && !code.starts_with("//!");
    }
    let is_one_of_a_run =
        previous.ends_with(';') && previous.split(' ').next() == code.split(' ').next();
    let follows_item = previous.ends_with(['}', ';']) || previous.starts_with("#![");
    let opens_item = OPENINGS.iter().any(|opening| code.starts_with(opening));
    previous.starts_with("} // mod") || (follows_item && opens_item && !is_one_of_a_run)
}
