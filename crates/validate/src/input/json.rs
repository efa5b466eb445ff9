//! levels.json.

use std::sync::Arc;

use jsonc_parser::ast::{Object, StringLit, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use pargate_solver::Kind;

use super::drawing::Row;
use super::{Drawing, FileError, Finding, Level, Source, Span, Stated};
use crate::text::quote;

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn span(node: &impl Ranged) -> Span {
    Span::new(node.start()..node.end())
}

pub(super) fn read(source: &Arc<Source>) -> Result<Vec<Level>, FileError> {
    let parsed = jsonc_parser::parse_to_ast(&source.text, &CollectOptions::default(), &SYNTAX).map_err(|error| {
        let at = Span::new(error.range().start..error.range().start);
        FileError::at(source, at, format!("malformed JSON: {}", error.kind()))
    })?;
    let levels = match &parsed.value {
        Some(Value::Object(root)) => root.get_array("levels"),
        root => root.as_ref().and_then(Value::as_array),
    };
    let entries = levels.into_iter().flat_map(|levels| &levels.elements);
    Ok(entries.zip(1usize..).map(|(entry, place)| level(source, entry, place.to_string())).collect())
}

fn level(source: &Arc<Source>, entry: &Value, default_id: String) -> Level {
    let mut level = Level::new(source, span(entry).head(), default_id);
    let field = |name| entry.as_object().and_then(|object: &Object| object.get(name)).map(|field| &field.value);
    let text = |name| match field(name)? {
        Value::StringLit(text) => Some(Stated { value: text.value.to_string(), span: span(text) }),
        Value::NumberLit(number) => Some(Stated { value: number.value.to_owned(), span: span(number) }),
        _ => None,
    };
    level.id = text("id").map_or(level.id, |id| id.value);
    level.name = text("name").map(|name| name.value);
    level.solution = text("solution");
    level.par = field("par").and_then(|value| level.note(par(source, value))).flatten();
    let rows = field("rows").and_then(|rows| drawing(source, rows));
    if let Some(drawing) =
        level.note(rows.ok_or_else(|| Finding::error("no-board", level.at, "it has no `rows` of text")))
    {
        level.kind = Some(Kind::Sokoban);
        level.board = level.note(drawing.board());
        level.drawing = drawing;
    }
    level
}

fn par(source: &Source, value: &Value) -> Result<Option<Stated<u32>>, Finding> {
    let span = span(value);
    match &source.text[span.range()] {
        "null" | "-1" => Ok(None),
        text => text.parse().map(|value| Some(Stated { value, span })).map_err(|_| {
            Finding::error("bad-par", span, format!("par is {}, which is not a whole number", quote(text)))
        }),
    }
}

fn drawing(source: &Source, rows: &Value) -> Option<Drawing> {
    let row = |row: &Value| Some(characters(source, row.as_string_lit()?).collect::<Row>());
    Some(Drawing { span: span(rows), rows: rows.as_array()?.elements.iter().map(row).collect::<Option<_>>()? })
}

/// A string's characters, each with its place in the file, where an escape is longer than its value.
fn characters<'a>(source: &'a Source, string: &'a StringLit) -> impl Iterator<Item = (char, Span)> + 'a {
    let mut at = string.start() + 1;
    string.value.chars().map(move |character| {
        let start = at;
        at += match source.text.as_bytes()[at..] {
            [b'\\', b'u', ..] => 6 * character.len_utf16(),
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
        (character, Span::new(start..at))
    })
}
