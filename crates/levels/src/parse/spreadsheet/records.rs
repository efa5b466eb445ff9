//! The records of a CSV file, with tests for what each one holds.

use pargate_formats::source_text::Span;
use pargate_formats::string::Text;
use pargate_formats::tree::{Node, Value, same_name, whole_number};

use crate::config::legend::Legend;

pub(super) struct CsvRecord<'a> {
    /// The fields, of which there is always at least one.
    pub fields: Vec<Text<'a>>,
    pub follows_empty_line: bool,
}

fn ends_line(text: &str) -> bool {
    text.trim_end_matches('\r').ends_with('\n')
}

/// Whether a field can be one square: a single character, a small number, or a common word for a tile.
pub(super) fn is_square(field: &str) -> bool {
    /// A sliding tile on the largest board has five digits.
    const MAX_NUMBER_LENGTH: usize = 5;
    field.chars().nth(1).is_none()
        || field.len() <= MAX_NUMBER_LENGTH && whole_number(field).is_some()
        || Legend::default().tile(field).is_some()
}

impl<'a> CsvRecord<'a> {
    pub fn new(text: &str, record: &Node<'a>) -> Self {
        let follows_empty_line =
            text[..record.span.start()].trim_end_matches('\r').strip_suffix('\n').is_some_and(ends_line);
        Self { fields: record.items().iter().filter_map(Node::as_text).cloned().collect(), follows_empty_line }
    }

    /// Returns the trimmed fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.as_str().trim()).filter(|field| !field.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether the record is a row of squares. It may have one typo if at least two other fields are squares.
    pub fn is_row(&self) -> bool {
        let others = self.filled().filter(|field| !is_square(field)).count();
        self.fields.len() > 1 && (others == 0 || others == 1 && self.filled().count() > 2)
    }

    pub fn is_header(&self) -> bool {
        let is_word = |field: &str| field.starts_with(char::is_alphabetic) && !field.contains(['\n', '|']);
        self.filled().count() > 1 && self.filled().all(is_word)
    }

    /// Whether the record is a row with an empty field before its last square.
    pub fn has_blank_square(&self) -> bool {
        let last = self.fields.iter().rposition(|field| !field.as_str().trim().is_empty());
        self.is_row() && self.filled().count() > 1 && last.is_some_and(|last| self.filled().count() <= last)
    }

    /// Returns the value if the record is `name,value`, or has `name: value` in one field.
    pub fn label(&self, name: &str) -> Option<Node<'a>> {
        self.list(name).filter(|_| self.filled().count() <= 2)?.into_iter().next()
    }

    /// Returns every value if the record is `name,value,value`, or starts with `name: value` in one field.
    pub fn list(&self, name: &str) -> Option<Vec<Node<'a>>> {
        let (first, others) = self.fields.split_first()?;
        let (key, rest) = first.as_str().split_once([':', '=']).unwrap_or((first.as_str(), ""));
        let inline = (!rest.trim().is_empty()).then(|| value(&first.substring(rest)));
        same_name(key.trim(), name).then(|| inline.into_iter().chain(others.iter().map(value)).collect())
    }

    pub fn span(&self) -> Span {
        let spans = self.fields.iter().map(|field| field.span_of(field.as_str()));
        spans.reduce(Span::join).unwrap_or_default()
    }
}

/// Converts a field to a value. CSV has no types, so text that looks like a number is one, and an empty field is null.
pub(super) fn value<'a>(field: &Text<'a>) -> Node<'a> {
    let word = field.as_str().trim();
    let is_plain = |digits: &str| digits.parse::<i32>().is_ok_and(|number| number.to_string() == digits);
    match word {
        "" => Node::null(field.span_of(&field.as_str()[field.as_str().len()..])),
        _ if is_plain(word.strip_suffix(".0").unwrap_or(word)) => {
            Node::new(field.span_of(word), Value::Number(word.to_owned().into()))
        }
        _ if word.contains(['\n', '|', '/']) => Node::text(field.clone()),
        _ => Node::text(field.substring(word)),
    }
}
