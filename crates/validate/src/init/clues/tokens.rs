//! Splits the lines of a file in any language into names, literals and punctuation.
//!
//! Each line is split by itself, so a mistake about a quote or a comment cannot spread to the rest of the file.

use std::sync::LazyLock;

/// A longer line is minified code or data, and is skipped.
const MAX_LINE_BYTES: usize = 1000;
/// The operators of several characters that must not be mistaken for `=`, `:` or `-`. The longest come first.
const OPERATORS: [&str; 17] =
    ["===", "!==", "==", "!=", "~=", "<=", ">=", "+=", "-=", "*=", "|=", ":=", "=>", "->", "::", "||", "&&"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// An identifier or a keyword.
    Word(&'a str),
    Number(&'a str),
    /// The text between a pair of quotes.
    Quoted(&'a str),
    /// An operator, a bracket or a separator.
    Mark(&'a str),
}

pub(super) struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    pub text: &'a str,
    /// The tokens before any comment.
    pub tokens: Vec<Token<'a>>,
    /// The text after the mark that opens a comment.
    pub comment: Option<&'a str>,
}

impl<'a> Token<'a> {
    /// Returns the symbol that this literal would be on a board: one character, or a small number.
    pub fn symbol(self) -> Option<&'a str> {
        static DECIMALS: LazyLock<Vec<String>> = LazyLock::new(|| (0..=u8::MAX).map(|it| it.to_string()).collect());
        match self {
            Self::Quoted(text) if text.chars().count() == 1 => Some(text),
            Self::Quoted(text) | Self::Number(text) => Some(&DECIMALS[usize::from(tile_number(text)?)]),
            Self::Word(_) | Self::Mark(_) => None,
        }
    }

    /// Returns the text of an identifier, or of a string that is too long to be a symbol.
    pub fn name(self) -> Option<&'a str> {
        match self {
            Self::Word(text) => Some(text),
            Self::Quoted(text) if self.symbol().is_none() => Some(text),
            _ => None,
        }
    }

    /// Returns whether this is one of the space-separated keywords or marks.
    pub fn is_any(self, spellings: &str) -> bool {
        matches!(self, Self::Word(text) | Self::Mark(text) if spellings.split(' ').any(|spelling| spelling == text))
    }
}

impl Line<'_> {
    /// Returns whether the token at `index` exists, and is one of the space-separated keywords or marks.
    pub fn has_at(&self, index: usize, spellings: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_any(spellings))
    }

    pub fn indentation(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

/// Parses a number that is small enough for a tile. Tiles that are bit flags are often written in another base.
fn tile_number(text: &str) -> Option<u8> {
    let in_base = |(prefix, base)| u8::from_str_radix(text.strip_prefix(prefix)?, base).ok();
    [("0b", 2), ("0x", 16), ("", 10)].into_iter().find_map(in_base)
}

/// Returns the lines that are neither blank nor too long.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let is_wanted = |(text, _): &(&str, usize)| text.len() <= MAX_LINE_BYTES && !text.trim().is_empty();
    text.lines().zip(1..).filter(is_wanted).map(|(text, number)| line(text, number)).collect()
}

fn line(text: &str, number: usize) -> Line<'_> {
    let mut tokens = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        if let Some(comment) = comment(rest, tokens.is_empty()) {
            return Line { number, text, tokens, comment: Some(comment) };
        }
        let (token, length) = token(rest);
        let after = &rest[length..];
        // A prefix such as that of `b'#'` or `L'#'` belongs to its literal.
        let is_prefix = matches!(token, Token::Word("b" | "u" | "L")) && after.starts_with(['\'', '"']);
        tokens.extend((!is_prefix).then_some(token));
        rest = after.trim_start();
    }
    Line { number, text, tokens, comment: None }
}

/// Returns the text of the comment that `rest` starts with, in the syntax of any common language.
fn comment(rest: &str, starts_line: bool) -> Option<&str> {
    let anywhere = ["///", "//", "/**", "/*", "<!--", "-- "].iter().find_map(|opener| rest.strip_prefix(opener));
    let after_hash = || rest.strip_prefix('#').filter(|after| !after.trim_start().starts_with("define"));
    let at_line_start =
        || ["* ", ";", "--"].iter().find_map(|opener| rest.strip_prefix(opener)).filter(|_| starts_line);
    let text = anywhere.or_else(after_hash).or_else(at_line_start)?;
    Some(text.trim().trim_end_matches("*/").trim_end_matches("-->"))
}

/// Returns the token that `rest` starts with, and its length in bytes.
fn token(rest: &str) -> (Token<'_>, usize) {
    let run = |is_part: fn(char) -> bool| &rest[..rest.find(|character| !is_part(character)).unwrap_or(rest.len())];
    let first = rest.chars().next().unwrap_or_default();
    if first.is_ascii_digit() {
        let number = run(|character| character.is_ascii_alphanumeric() || character == '.');
        return (Token::Number(number), number.len());
    }
    if first.is_alphabetic() || first == '_' {
        let word = run(|character| character.is_alphanumeric() || character == '_');
        return (Token::Word(word), word.len());
    }
    if "'\"`".contains(first)
        && let Some((quoted, _)) = rest[1..].split_once(first)
    {
        return (Token::Quoted(quoted), quoted.len() + 2);
    }
    let mark = OPERATORS.into_iter().find(|operator| rest.starts_with(operator)).unwrap_or(&rest[..first.len_utf8()]);
    (Token::Mark(mark), mark.len())
}
