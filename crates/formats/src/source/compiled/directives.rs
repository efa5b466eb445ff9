//! Finds the preprocessor directives of C and C#.
//!
//! The parser gets the file with its directives blanked out, so it sees every branch of an `#if`. No condition is
//! evaluated: a value with an `#if` inside it is computed, and so is a name that two branches define.

use std::ops::Range;

use super::grammar::is_among;
use crate::string::offset_in;

pub(super) struct Directive<'a> {
    /// The directive without the comment that may follow it.
    pub range: Range<usize>,
    keyword: &'a str,
    /// The offset after the keyword.
    rest: usize,
}

/// The parts of a `#define`. An `#undef` is a definition with an empty body.
pub(super) struct Macro {
    pub start: usize,
    pub name: Range<usize>,
    /// The text between the parentheses of a function-like macro.
    pub parameters: Option<Range<usize>>,
    pub body: Range<usize>,
}

impl Directive<'_> {
    /// Returns whether the directive adds or removes the code at its place.
    pub fn selects_code(&self) -> bool {
        !matches!(self.keyword, "define" | "undef" | "pragma")
    }

    pub fn definition(&self, text: &str) -> Option<Macro> {
        let rest = matches!(self.keyword, "define" | "undef").then(|| &text[self.rest..self.range.end])?;
        let name = leading_word(rest.trim_start());
        let start = offset_in(text, name);
        let name = start..start + name.len();
        let after = &text[name.end..self.range.end];
        let parameters = after.strip_prefix('(').and_then(|list| Some(name.end + 1..name.end + 1 + list.find(')')?));
        let body = parameters.as_ref().map_or(name.end, |list| list.end + 1)..self.range.end;
        Some(Macro { start: self.range.start, name, parameters, body })
    }
}

/// Returns the directives that have one of the `keywords`, including those inside block comments.
pub(super) fn find<'a>(text: &'a str, keywords: &str) -> Vec<Directive<'a>> {
    let mut found: Vec<Directive> = Vec::new();
    for line in text.lines().map(str::trim_start) {
        let start = offset_in(text, line);
        let Some(keyword) = line.strip_prefix('#').map(|rest| leading_word(rest.trim_start())) else { continue };
        if is_among(keywords, keyword) && found.last().is_none_or(|last| last.range.end <= start) {
            let rest = offset_in(text, keyword) + keyword.len();
            found.push(Directive { range: start..rest + length_of_rest(&text[rest..]), keyword, rest });
        }
    }
    found
}

/// Returns `text` with spaces in place of the directives.
pub(super) fn blanked(text: &str, directives: &[Directive]) -> String {
    let mut blanked = String::with_capacity(text.len());
    for Directive { range, .. } in directives {
        blanked += &text[blanked.len()..range.start];
        blanked += &" ".repeat(range.len());
    }
    let rest = &text[blanked.len()..];
    blanked + rest
}

fn leading_word(text: &str) -> &str {
    &text[..text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len())]
}

/// Returns the length of the directive that `text` is the rest of. It ends with a line that has no continuation, or at
/// a comment that reaches the end of a line.
fn length_of_rest(text: &str) -> usize {
    let mut quote = None;
    let mut open_comment = None;
    let mut at = 0;
    loop {
        at += match (&text.as_bytes()[at..], quote, open_comment) {
            ([] | [b'\n', ..], ..) => return open_comment.unwrap_or(at),
            ([b'\\', b'\r', b'\n', ..], ..) => 3,
            ([b'\\', b'\n' | b'\\' | b'"' | b'\'', ..], ..) => 2,
            ([b'/', b'/', ..] | [b'*', b'/', ..], None, None) => return at,
            ([b'/', b'*', ..], None, None) | ([b'*', b'/', ..], None, Some(_)) => {
                open_comment = open_comment.xor(Some(at));
                2
            }
            (&[next @ (b'"' | b'\''), ..], _, None) if quote.is_none_or(|open| open == next) => {
                quote = quote.xor(Some(next));
                1
            }
            _ => 1,
        };
    }
}
