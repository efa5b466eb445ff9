//! A file's records, each field with its place.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::config::legend::Legend;
use crate::input::limits::{Limit, MAX_VALUES};
use crate::input::string::{Text, offset_in};
use crate::input::syntax::document::SyntaxError;
use crate::input::tree::{Node, Value, same_name, whole_number};
use crate::source::Span;

pub(super) struct Record<'a> {
    /// Never empty.
    pub fields: Vec<Text<'a>>,
    pub follows_empty_line: bool,
}

/// The one that most lines have.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let lines_with =
        |delimiter: u8| text.lines().take(1000).filter(|line| line.contains(char::from(delimiter))).count();
    // The titles of a text collection may have one too.
    let is_remark = |line: &str| !line.contains([',', ';', '\t']) || line.rfind(';') == Some(0) || line.contains(": ");
    let likeliest = [b',', b';', b'\t'].into_iter().max_by_key(|&delimiter| lines_with(delimiter));
    likeliest.filter(|_| !text.lines().all(is_remark))
}

pub(super) fn split(text: &str, delimiter: u8) -> Result<Vec<Record<'_>>, SyntaxError> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut output = vec![0; text.len() + 1];
    let mut records = Vec::new();
    let mut fields = Vec::new();
    let mut follows_empty_line = false;
    let mut start = 0;
    for _ in 0..MAX_VALUES {
        let (mut result, read, written) = reader.read_field(&text.as_bytes()[start..], &mut output);
        if result == ReadFieldResult::InputEmpty {
            result = reader.read_field(&[], &mut output[written..]).0;
        }
        let ReadFieldResult::Field { record_end } = result else { return Ok(records) };
        let spelling =
            text[start..start + read].trim_start_matches(|it| fields.is_empty() && matches!(it, '\r' | '\n'));
        let at = offset_in(text, spelling);
        if fields.is_empty() {
            follows_empty_line = text[..at].trim_end_matches('\r').strip_suffix('\n').is_some_and(ends_line);
        }
        if spelling.starts_with('"') && spelling.matches('"').count() % 2 == 1 {
            return Err(SyntaxError::malformed(at, "this quotation mark has no partner"));
        }
        let quote = usize::from(spelling.starts_with('"'));
        fields.push(Text::spelled(&String::from_utf8_lossy(&output[..written]), &spelling[quote..], at + quote));
        if record_end {
            records.push(Record { fields: std::mem::take(&mut fields), follows_empty_line });
        }
        start += read;
    }
    Err(SyntaxError::OverLimit(Limit::Values))
}

fn ends_line(text: &str) -> bool {
    text.trim_end_matches('\r').ends_with('\n')
}

/// One character, a small number, or a usual word for a tile.
pub(super) fn is_square(field: &str) -> bool {
    field.chars().nth(1).is_none()
        || field.len() < 6 && whole_number(field).is_some()
        || Legend::default().tile(field).is_some()
}

impl<'a> Record<'a> {
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.as_str().trim()).filter(|field| !field.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Squares, with a slip at most.
    pub fn is_row(&self) -> bool {
        let others = self.filled().filter(|field| !is_square(field)).count();
        self.fields.len() > 1 && (others == 0 || others == 1 && self.filled().count() > 2)
    }

    pub fn is_header(&self) -> bool {
        let is_word = |field: &str| field.starts_with(char::is_alphabetic) && !field.contains(['\n', '|']);
        self.filled().count() > 1 && self.filled().all(is_word)
    }

    /// Whether it has an empty field before its last square.
    pub fn has_blank_square(&self) -> bool {
        let last = self.fields.iter().rposition(|field| !field.as_str().trim().is_empty());
        self.is_row() && self.filled().count() > 1 && last.is_some_and(|last| self.filled().count() <= last)
    }

    /// The value of `name,value`, or of `name: value` in one field.
    pub fn label(&self, name: &str) -> Option<Node<'a>> {
        let first = &self.fields[0];
        let (key, rest) = first.as_str().split_once([':', '=']).unwrap_or((first.as_str(), ""));
        if !same_name(key.trim(), name) || self.filled().count() > 2 {
            return None;
        }
        if rest.trim().is_empty() { self.fields.get(1).map(value) } else { Some(value(&first.part(rest))) }
    }

    pub fn span(&self) -> Span {
        let spans = self.fields.iter().map(|field| field.span_of(field.as_str()));
        spans.reduce(Span::join).unwrap_or_default()
    }
}

/// A field has no type, so what reads as a number is one, and an empty one is null.
pub(super) fn value<'a>(field: &Text<'a>) -> Node<'a> {
    let word = field.as_str().trim();
    let is_plain = |digits: &str| digits.parse::<i32>().is_ok_and(|number| number.to_string() == digits);
    match word {
        "" => Node::null(field.span_of(&field.as_str()[field.as_str().len()..])),
        _ if is_plain(word.strip_suffix(".0").unwrap_or(word)) => {
            Node::new(field.span_of(word), Value::Number(word.to_owned().into()))
        }
        _ if word.contains(['\n', '|', '/']) => Node::text(field.clone()),
        _ => Node::text(field.part(word)),
    }
}
