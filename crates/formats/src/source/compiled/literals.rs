//! Decodes numbers, characters and strings. An escape whose meaning is not certain makes its literal computed.

use std::ops::Range;

use super::grammar::{Lowering, Spelling};
use crate::source::ast::{Expr, ExprKind};
use crate::source::lower::Syntax;
use crate::source_text::Span;
use crate::string::{Decoded, Text};
use crate::tree::{Tag, Value};

/// A part of a string literal that is replaced by a value, with its range in the literal.
pub(super) type Interpolation<'a> = (Range<usize>, Expr<'a>);

impl<'a> Lowering<'a, '_> {
    /// Lowers a number, which may have a sign. Its span leaves out a suffix such as `L`, so that `--fix` keeps that.
    pub(super) fn typed_number(&self, node: Syntax) -> Option<Expr<'a>> {
        let spelling = self.source(node);
        let unsigned = spelling.trim_start_matches(['-', '+']);
        let is_hex = unsigned.starts_with("0x") || unsigned.starts_with("0X");
        let starts_suffix = |it: char| "uUlLi".contains(it) || !is_hex && "fFdDmM".contains(it);
        let (number, suffix) = spelling.split_at(spelling.find(starts_suffix).unwrap_or(spelling.len()));
        let number = number.trim_end_matches('_');
        let digits = number.trim_start_matches(['-', '+']).replace('_', "");
        // Go's imaginary numbers end in `i`.
        if suffix == "i" || !digits.starts_with(|it: char| it.is_ascii_digit() || it == '.') {
            return None;
        }
        let has_leading_zero = digits.len() > 1 && digits.starts_with('0') && digits.parse::<u64>().is_ok();
        let value = if has_leading_zero && self.file.grammar.spelling.has_octal {
            Value::Number(i64::from_str_radix(&number.replace('_', ""), 8).ok()?.to_string().into())
        } else {
            Value::number(number)?
        };
        let start = self.span(node).start();
        Some(Expr::new(Span::new(start..start + number.len()), ExprKind::Literal(value)))
    }

    /// Returns the range between the first and the last `quote` of a literal.
    pub(super) fn between(&self, node: Syntax, quote: &str) -> Option<Range<usize>> {
        let source = self.source(node);
        Some(source.find(quote)? + quote.len()..source.rfind(quote)?)
    }

    /// Returns a range of a literal, with each CRLF read as LF.
    pub(super) fn raw_text(&self, node: Syntax, range: Range<usize>) -> Option<Text<'a>> {
        let text = Text::verbatim(self.source(node).get(range.clone())?, self.span(node).start() + range.start);
        if !text.as_str().contains('\r') {
            return Some(text);
        }
        let mut decoded = Decoded::default();
        text.as_str().split('\r').for_each(|line| decoded.append(&text, line));
        Some(decoded.finish())
    }

    /// Lowers a literal without escapes.
    pub(super) fn raw_string(&self, node: Syntax, quote: &str) -> Option<Expr<'a>> {
        Some(Expr::text(self.raw_text(node, self.between(node, quote)?)?, self.span(node)))
    }

    /// Lowers a string or a character with escapes.
    pub(super) fn quoted(&self, node: Syntax, quote: &str) -> Option<Expr<'a>> {
        let text = self.unescaped(self.raw_text(node, self.between(node, quote)?)?)?;
        Some(Expr::text(text, self.span(node)).tagged(if quote == "'" { Tag::Character } else { Tag::Plain }))
    }

    /// Lowers the `content` of a literal that may have interpolations. `decode` decodes the text between them.
    pub(super) fn interpolated(
        &self,
        node: Syntax,
        content: Range<usize>,
        interpolations: Vec<Interpolation<'a>>,
        decode: impl Fn(Text<'a>) -> Option<Text<'a>>,
    ) -> Option<Expr<'a>> {
        let piece = |range| Some(Expr::text(decode(self.raw_text(node, range)?)?, self.span(node)));
        if interpolations.is_empty() {
            return piece(content);
        }
        let mut terms = Vec::new();
        let mut at = content.start;
        for (range, value) in interpolations {
            terms.extend([piece(at..range.start)?, value]);
            at = range.end;
        }
        terms.push(piece(at..content.end)?);
        Some(self.make(node, ExprKind::Concat(terms)))
    }

    /// Replaces the backslash escapes in `text`.
    pub(super) fn unescaped(&self, text: Text<'a>) -> Option<Text<'a>> {
        if !text.as_str().contains('\\') {
            return Some(text);
        }
        let mut decoded = Decoded::default();
        let mut rest = text.as_str();
        while let Some(start) = rest.find('\\') {
            decoded.append(&text, &rest[..start]);
            let (character, after) = escape(&rest[start + 1..], self.file.grammar.spelling)?;
            if let Some(character) = character {
                decoded.push_character(character, text.span_of(&rest[start..rest.len() - after.len()]));
            }
            rest = after;
        }
        decoded.append(&text, rest);
        Some(decoded.finish())
    }
}

/// Replaces each pair of one of the `symbols` with a single one, as C# does for `""` and `{{`.
pub(super) fn undoubled<'a>(text: Text<'a>, symbols: &[char]) -> Text<'a> {
    if !text.as_str().contains(symbols) {
        return text;
    }
    let mut decoded = Decoded::default();
    let mut rest = text.as_str();
    while let Some(start) = rest.find(symbols) {
        let (kept, after) = rest.split_at(start + 1);
        decoded.append(&text, kept);
        rest = after.strip_prefix(&kept[start..]).unwrap_or(after);
    }
    decoded.append(&text, rest);
    decoded.finish()
}

/// Decodes the escape that `text` starts with, after its backslash. Returns its character, if it has one, and the
/// remaining text. No letter has different meanings in two of the languages.
fn escape(text: &str, spelling: Spelling) -> Option<(Option<char>, &str)> {
    let letter = text.chars().next()?;
    let rest = &text[letter.len_utf8()..];
    // A byte beyond ASCII is only a part of a character.
    let byte = |(character, rest): (char, _)| character.is_ascii().then_some((character, rest));
    let (character, rest) = match letter {
        '\n' if spelling.continuation_skips_space => return Some((None, rest.trim_start_matches([' ', '\t', '\n']))),
        '\n' => return Some((None, rest)),
        '0'..='7' if spelling.has_octal => byte(code(text, 8, 3)?)?,
        '0' => ('\0', rest),
        'x' => byte(code(rest, 16, spelling.hex_digits)?)?,
        'u' if rest.starts_with('{') => {
            code(&rest[1..], 16, 6).and_then(|(it, rest)| Some((it, rest.strip_prefix('}')?)))?
        }
        'u' => code(rest, 16, 4)?,
        'U' => code(rest, 16, 8)?,
        's' => (' ', rest),
        '\\' | '"' | '\'' | '$' | '?' => (letter, rest),
        // These letters stand for the consecutive control characters 7 to 13.
        _ => (char::from(7 + "abtnvfr".find(letter)? as u8), rest),
    };
    Some((Some(character), rest))
}

/// Reads a character's code of at most `max_digits` digits, and returns the character and the remaining text.
fn code(text: &str, radix: u32, max_digits: usize) -> Option<(char, &str)> {
    let (digits, rest) = text.split_at(text.chars().take(max_digits).take_while(|it| it.is_digit(radix)).count());
    Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, rest))
}
