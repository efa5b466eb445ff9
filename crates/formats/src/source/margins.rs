//! Removes the margin of a multi-line string, by the rules of Java, Kotlin, C# and Rust's `indoc!`.
//!
//! The languages disagree on which characters beyond ASCII are white space, so a string that has one of those gives
//! `None`.

use crate::string::{Decoded, Text, offset_in};

/// Returns whether the only white space and control characters in `text` are spaces, tabs and line feeds.
pub(super) fn has_plain_white_space(text: &str) -> bool {
    !text.contains(|it: char| (it.is_whitespace() || it.is_control()) && !" \t\n".contains(it))
}

/// Applies Java's rule for text blocks. The last line counts toward the margin even if it is blank, and every line
/// loses its trailing white space.
pub(super) fn strip_indent<'a>(text: &Text) -> Option<Text<'a>> {
    let lines = lines(text)?;
    let margin = margin(&lines).into_iter().chain(lines.last().map(|last| indent(last))).min()?;
    Some(rejoin(text, &lines, |line| without(line, margin).trim_end()))
}

/// Applies Kotlin's `trimIndent`.
pub(super) fn trim_indent<'a>(text: &Text) -> Option<Text<'a>> {
    let lines = lines(text)?;
    let margin = margin(&lines).unwrap_or(0);
    Some(rejoin(text, without_blank_ends(&lines), |line| without(line, margin)))
}

/// Applies Kotlin's `trimMargin`. A line without the prefix stays as it is.
pub(super) fn trim_margin<'a>(text: &Text, prefix: &str) -> Option<Text<'a>> {
    let lines = lines(text)?;
    Some(rejoin(text, without_blank_ends(&lines), |line| line.trim_start().strip_prefix(prefix).unwrap_or(line)))
}

/// Applies C#'s rule for raw strings. The lines of the quotes are dropped, and the closing quotes set the margin.
pub(super) fn raw_string<'a>(text: &Text<'a>) -> Option<Text<'a>> {
    let lines = Vec::from_iter(text.as_str().split('\n'));
    let [_, inner @ .., closing] = &lines[..] else { return Some(text.clone()) };
    let has_margin = |line: &&str| line.starts_with(closing) || closing.starts_with(line);
    inner.iter().all(has_margin).then(|| rejoin(text, inner, |line| without(line, closing.len())))
}

/// Applies the rule of `indoc!`. The first line keeps its indentation, and is dropped if it is empty.
pub(super) fn unindent<'a>(text: &Text) -> Option<Text<'a>> {
    let lines = lines(text)?;
    let margin = margin(&lines[1..]).unwrap_or(0);
    let kept = &lines[usize::from(lines[0].is_empty())..];
    Some(rejoin(text, kept, |line| if offset_in(text.as_str(), line) == 0 { line } else { without(line, margin) }))
}

fn lines<'t>(text: &'t Text) -> Option<Vec<&'t str>> {
    has_plain_white_space(text.as_str()).then(|| text.as_str().split('\n').collect())
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Returns the smallest indentation of the lines that are not blank.
fn margin(lines: &[&str]) -> Option<usize> {
    lines.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min()
}

fn without(line: &str, margin: usize) -> &str {
    &line[margin.min(line.len())..]
}

/// Drops the first and the last line, each if it is blank.
fn without_blank_ends<'l, 't>(lines: &'l [&'t str]) -> &'l [&'t str] {
    let is_blank = |line: Option<&&str>| usize::from(line.is_some_and(|line| line.trim().is_empty()));
    let lines = &lines[is_blank(lines.first())..];
    &lines[..lines.len() - is_blank(lines.last())]
}

/// Joins the part that `keep` returns of each of the `lines`, which are consecutive slices of `text`.
fn rejoin<'a>(text: &Text, lines: &[&str], keep: impl Fn(&str) -> &str) -> Text<'a> {
    let whole = text.as_str();
    let mut joined = Decoded::default();
    for (index, line) in lines.iter().enumerate() {
        let start = offset_in(whole, line);
        if index > 0 {
            joined.append(text, &whole[start - 1..start]);
        }
        joined.append(text, keep(line));
    }
    joined.finish()
}
