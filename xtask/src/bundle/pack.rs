//! The last resort: tokens with only the spaces that Rust needs. `rustfmt` undoes it.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// A line ends at the first word after a `;` or `}` past this column.
const WIDTH: usize = 100;

/// Pairs of symbols that would run together into another.
const JOINED: [&str; 24] = [
    "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "..", ".=", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "//", "/*",
];

pub(super) fn text(tokens: TokenStream) -> String {
    let mut packer = Packer::default();
    packer.tokens(tokens);
    packer.text + "\n"
}

#[derive(Default)]
struct Packer {
    text: String,
    /// The last token and the next are one symbol, such as `::`.
    is_joint: bool,
}

impl Packer {
    fn tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            let TokenTree::Group(group) = &token else {
                self.push(&token.to_string());
                self.is_joint =
                    matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
            };
            self.push(open);
            self.tokens(group.stream());
            self.push(close);
        }
    }

    fn push(&mut self, token: &str) {
        let line = self.text.rsplit('\n').next().unwrap_or_default();
        let is_between_parts = line.ends_with([';', '}']) && token.starts_with(char::is_alphabetic);
        if is_between_parts && (line.len() >= WIDTH || token == "mod") {
            self.text.push('\n');
        } else if !self.is_joint && run_together(line, token) {
            self.text.push(' ');
        }
        self.text += token;
        self.is_joint = false;
    }
}

fn run_together(before: &str, token: &str) -> bool {
    let is_wordy = |character: char| character.is_alphanumeric() || "_\"'#".contains(character);
    let pair = before.chars().last().zip(token.chars().next());
    pair.is_some_and(|(last, first)| {
        (is_wordy(last) && is_wordy(first)) || JOINED.contains(&format!("{last}{first}").as_str())
    })
}
