//! A string literal's value. The grammar has found its escapes, and the languages agree on what they mean.

use std::ops::Range;

use super::expr::{Expr, Form};
use super::lower::{Lowerer, Syntax, children};
use crate::source_text::Span;
use crate::string::{Decoded, Text};

#[derive(Clone, Copy)]
pub(super) enum Escapes {
    /// A backslash stands for itself.
    None,
    /// With the radix of one that is made of digits.
    Digits(u32),
}

/// `content` is what stands between the quotes, as a range of the literal. Where values are put into
/// it, it is a sum.
pub(super) fn literal<'a>(
    lowerer: &Lowerer<'a, '_>,
    node: Syntax,
    content: Range<usize>,
    escapes: Escapes,
) -> Expr<'a> {
    let span = lowerer.span(node);
    let source = lowerer.source(node);
    let end = span.start() + content.end;
    let mut builder = Builder { source, start: span.start(), at: span.start() + content.start, pieces: Vec::new() };
    let mut terms = Vec::new();
    let inner =
        children(node).into_iter().flat_map(|it| if it.kind() == "string_content" { children(it) } else { vec![it] });
    for part in inner {
        let part_span = lowerer.span(part);
        match (part.kind(), escapes) {
            ("escape_sequence", Escapes::Digits(radix)) => {
                builder.escape(part_span, unescape(lowerer.source(part), radix))
            }
            ("escape_interpolation", _) => {
                builder.escape(part_span, lowerer.source(part).encode_utf16().take(1).collect())
            }
            ("template_substitution" | "interpolation", _) => {
                terms.push(Expr::text(builder.take(part_span.start()), span));
                let is_formatted = children(part).len() > 1;
                terms.push(lowerer.first(part).filter(|_| !is_formatted).unwrap_or(Expr::unknown(part_span)));
                builder.at = part_span.end();
            }
            _ => {}
        }
    }
    let last = Expr::text(builder.take(end), span);
    if terms.is_empty() { last } else { Expr::new(span, Form::Sum(terms.into_iter().chain([last]).collect())) }
}

/// The range inside the quotes, of which there may be three on each side, and letters before them.
pub(super) fn inside_quotes(literal: &str) -> Range<usize> {
    let start = literal.find(['"', '\'', '`']).unwrap_or(0);
    let is_triple = literal.len() >= start + 6 && ["\"\"\"", "'''"].iter().any(|it| literal[start..].starts_with(it));
    let quotes = if is_triple { 3 } else { 1 };
    let closed = literal.strip_suffix(&literal[start..literal.len().min(start + quotes)]).unwrap_or(literal);
    literal.len().min(start + quotes)..closed.len()
}

struct Builder<'a> {
    /// The whole literal, which starts at `start`.
    source: &'a str,
    start: usize,
    /// Where in the file the next piece starts.
    at: usize,
    /// The escapes so far, each with its UTF-16. Those side by side are one, as the halves of a pair must be.
    pieces: Vec<(Span, Vec<u16>)>,
}

impl<'a> Builder<'a> {
    fn escape(&mut self, span: Span, units: Vec<u16>) {
        let is_first_half = |units: &[u16]| matches!(units, [0xD800..0xDC00]);
        match self.pieces.last_mut() {
            Some((last, first)) if is_first_half(first) && last.end() == span.start() => {
                *last = last.join(span);
                first.extend(units);
            }
            _ => self.pieces.push((span, units)),
        }
    }

    /// The text from `at` to `end`. Every language reads a line end in a string as LF.
    fn take(&mut self, end: usize) -> Text<'a> {
        let plain =
            |range: Range<usize>| self.source.get(range.start - self.start..range.end - self.start).unwrap_or_default();
        if self.pieces.is_empty() && !plain(self.at..end).contains('\r') {
            return Text::verbatim(plain(self.at..end), self.at);
        }
        let mut decoded = Decoded::default();
        let mut at = self.at;
        for (span, units) in self.pieces.drain(..).chain([(Span::at(end), Vec::new())]) {
            for line in plain(at..span.start()).split('\r') {
                decoded.push(line, Span::new(at..at + line.len()));
                at += line.len() + 1;
            }
            String::from_utf16_lossy(&units).chars().for_each(|character| decoded.push_character(character, span));
            at = span.end();
        }
        decoded.finish()
    }
}

/// As UTF-16, in which JavaScript writes an emoji as two escapes.
fn unescape(escape: &str, radix: u32) -> Vec<u16> {
    let body = escape.get(1..).unwrap_or_default();
    let code = match body.chars().next() {
        None | Some('\n' | '\r') => return Vec::new(),
        Some('z') if radix == 10 => return Vec::new(),
        Some('x' | 'u' | 'U') => u32::from_str_radix(body[1..].trim_matches(['{', '}']), 16).ok(),
        Some('0'..='9') => u32::from_str_radix(body, radix).ok(),
        Some(letter) => "abtnvfr".find(letter).map(|place| place as u32 + 7),
    };
    match code.map(|code| (u16::try_from(code), char::from_u32(code))) {
        Some((Ok(unit), _)) => vec![unit],
        Some((_, Some(character))) => character.encode_utf16(&mut [0; 2]).into(),
        _ => body.encode_utf16().collect(),
    }
}
