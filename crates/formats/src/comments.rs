//! Finds comments where no parser reports them.

use std::ops::Range;

use crate::source_text::Span;
use crate::string::offset_in;

/// Languages whose comments are `//` and `/* */`.
const C_FAMILY: &str = "as c cc cjs cpp cs css cts cxx d dart go groovy h hh hpp hx ino java js json json5 jsonc jsx kt \
    kts m mjs mm mts odin pde php rs scala swift ts tsx v zig";
/// Languages whose comments are `<!-- -->`.
const MARKUP: &str = "htm html md svelte svg vue xml";
/// Languages in which a comment starts with `--`.
const DOUBLE_DASH: &str = "elm hs lua p8 sql";
/// Languages in which a comment starts with `#`.
const HASH: &str = "bash coffee cr ex exs gd jl nim pl pm ps1 py pyw r rb sh tcl toml yaml yml zsh";

pub(crate) fn by_extension(text: &str, extension: &str) -> Vec<Span> {
    let is_among = |extensions: &str| extensions.split_whitespace().any(|known| known == extension);
    if is_among(C_FAMILY) {
        return c_comments(text);
    }
    if is_among(MARKUP) {
        let ends = text.split_inclusive("-->").filter(|part| part.ends_with("-->"));
        return ends.filter_map(|part| Some(span_of(text, &part[part.rfind("<!--")?..]))).collect();
    }
    // A row of a board may start with `#` or `--` too, inside a string of several lines. So such a line is taken for
    // a comment only if it has what no row has: a word, a quoted string, or a second mark after a space.
    let is_comment = |line: &&str| match line.trim_start() {
        line if is_among(HASH) => line.strip_prefix('#').is_some_and(|rest| is_no_row(rest) || is_indented_row(rest)),
        line if is_among(DOUBLE_DASH) => {
            line.strip_prefix("--").is_some_and(|rest| is_no_row(rest) || rest.starts_with(' '))
        }
        line => line.starts_with(';') || line.starts_with("::"),
    };
    text.lines().filter(is_comment).map(|line| span_of(text, line)).collect()
}

fn is_no_row(comment: &str) -> bool {
    comment.contains(['"', '\'']) || comment.contains(char::is_alphabetic)
}

fn is_indented_row(comment: &str) -> bool {
    comment.starts_with(' ') && comment.trim_start().starts_with('#')
}

fn c_comments(text: &str) -> Vec<Span> {
    let mut comments = Vec::new();
    let mut rest = text;
    let mut has_closer = true;
    while let Some(start) = rest.find(['/', '"']) {
        rest = &rest[start..];
        let line_length = || rest.find('\n').unwrap_or(rest.len());
        let length = if rest.starts_with("//") {
            comments.push(span_of(text, &rest[..line_length()]));
            line_length()
        } else if rest.starts_with("/*") && has_closer {
            let end = rest[2..].find("*/").map(|end| end + 4);
            has_closer = end.is_some();
            comments.extend(end.map(|end| from_last_opener(text, span_of(text, &rest[..end]), "/*")));
            end.unwrap_or(2)
        } else if rest.starts_with('"') {
            string_length(rest)
        } else {
            1
        };
        rest = &rest[length..];
    }
    comments
}

/// A string that is not closed ends with its line.
fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let is_end = |byte: u8| {
        let is_end = byte == b'\n' || byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().position(is_end).map_or(text.len(), |end| end + 1)
}

/// A block comment that was left open runs on to the end of the next one, and hides what stands between the two.
/// So only the part from its last opener counts as a comment.
pub(crate) fn from_last_opener(text: &str, comment: Span, opener: &str) -> Span {
    let body = &text[comment.range()];
    // In a glob such as `levels/*.json`, the two characters open nothing.
    let is_opener =
        |&at: &usize| body[..at].ends_with(|before: char| before.is_whitespace() || "[]{},:>".contains(before));
    let last = body.rmatch_indices(opener).map(|(at, _)| at).find(is_opener).unwrap_or(0);
    Span::new(comment.start() + last..comment.end())
}

/// Finds the `#` comments of TOML or YAML, which are all that lies outside the keys and the scalars.
pub(crate) fn between_scalars(text: &str, mut scalars: Vec<Range<usize>>) -> Vec<Span> {
    scalars.sort_unstable_by_key(|scalar| scalar.start);
    let mut comments = Vec::new();
    let mut start = 0;
    for scalar in scalars.into_iter().chain(std::iter::once(text.len()..text.len())) {
        let gap = text.get(start..scalar.start).unwrap_or_default();
        let mut awaits_value = false;
        for line in gap.lines() {
            let (before, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            awaits_value = before.trim_end().chars().next_back().map_or(awaits_value, |last| matches!(last, ':' | '-'));
            // YAML takes a row without quotes for a comment, which its writer did not mean.
            let is_unquoted_row = awaits_value && !is_no_row(comment) && !comment.starts_with("# ");
            if !comment.is_empty() && !is_unquoted_row {
                comments.push(span_of(text, comment));
            }
        }
        start = start.max(scalar.end);
    }
    comments
}

fn span_of(text: &str, part: &str) -> Span {
    let start = offset_in(text, part);
    Span::new(start..start + part.len())
}
