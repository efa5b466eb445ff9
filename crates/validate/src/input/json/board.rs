//! The shapes that a board takes in JSON.

use std::collections::HashSet;

use jsonc_parser::ast::{StringLit, Value};
use jsonc_parser::common::Ranged;
use pargate_solver::{Kind, MAX_SIDE};

use super::fields::{Field, Fields, twice};
use super::layers::Layers;
use super::{scalar, span, word};
use crate::input::config::set_key;
use crate::input::drawing::{MAX_AREA, Symbol, too_large, within_limits};
use crate::input::legend::Legend;
use crate::input::level::whole_number;
use crate::input::reader::Reader;
use crate::input::{Drawing, Finding, Span, Terms};

const KEYS: [&str; 9] = ["rows", "map", "grid", "lines", "data", "layout", "board", "level", "tiles"];
/// Room for a row of the largest tile board, and for all its rows.
const MAX_LINE: usize = 8 * MAX_SIDE;
const MAX_TEXT: usize = 8 * MAX_AREA;

/// A value that has the shape of a board.
pub(super) struct Picture<'a> {
    span: Span,
    form: Result<Form<'a>, Finding>,
}

enum Form<'a> {
    /// Rows of characters. A square is one character in Sokoban, and one word in tiles.
    Text(Vec<Vec<Symbol<'a>>>),
    Cells(Vec<Vec<Symbol<'a>>>),
    Layers(Layers<'a>),
}

/// How much a value looks like a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// Prose, a file name, a list of tags.
    Unlike,
    /// It could be one in a legend that is not known.
    Vague,
    Clear,
}

/// The level's one board.
pub(super) fn find<'a>(reader: &Reader<'a>, fields: &Fields<'a>) -> Result<Picture<'a>, Finding> {
    let mut candidates = candidates(reader, fields);
    // One that is plainly no board gives way to one that may be.
    let is_likely = |(_, picture): &(Field, Picture)| picture.likeness(&reader.config.legend) > Likeness::Unlike;
    if candidates.len() > 1 && candidates.iter().any(is_likely) {
        candidates.retain(is_likely);
    }
    if let [(first, _), (second, _), ..] = candidates[..] {
        return Err(twice(first, second, "rows", "no-board"));
    }
    candidates.pop().map(|(_, picture)| picture).ok_or_else(|| {
        let message = match &reader.config.keys.rows {
            Some(path) => format!("it has no board at {}, where `keys.rows` points", crate::text::quote(path)),
            None => "it has no board under `rows`, `map`, `grid` or another of the usual keys".into(),
        };
        Finding::error("no-board", span(fields.value).head(), message)
            .help(set_key("rows", misplaced(reader, fields).unwrap_or("cells")))
    })
}

/// Whether an object is a level, if perhaps a broken one.
pub(super) fn is_in(reader: &Reader, fields: &Fields) -> bool {
    let with_par = super::par::is_in(reader, fields);
    let tells = |(field, picture): &(Field, Picture)| {
        picture.likeness(&reader.config.legend) > Likeness::Unlike
            || with_par
            || field.key == "rows" && !reader.file.in_folder
    };
    candidates(reader, fields).iter().any(tells) || with_par && misplaced(reader, fields).is_some()
}

/// The key of a value that is plainly a board, whatever that key is.
fn misplaced<'a>(reader: &Reader<'a>, fields: &Fields<'a>) -> Option<&'a str> {
    let is_board = |field: &Field<'a>| {
        Picture::new(reader, &Fields::new(field.value), field.value)
            .is_some_and(|it| it.likeness(&reader.config.legend) == Likeness::Clear)
    };
    Some(fields.iter().take(64).find(is_board)?.key)
}

fn candidates<'a>(reader: &Reader<'a>, fields: &Fields<'a>) -> Vec<(Field<'a>, Picture<'a>)> {
    let picture = |field: Field<'a>| Some((field, Picture::new(reader, fields, field.value)?));
    let under_keys: Vec<_> =
        fields.all(&reader.config.keys.rows, &KEYS).into_iter().filter_map(picture).take(16).collect();
    // A bare board is its own value, and so is a level with lists of walls and boxes.
    if under_keys.is_empty() {
        picture(Field { key: "", value: fields.value }).into_iter().collect()
    } else {
        under_keys
    }
}

impl<'a> Picture<'a> {
    /// `level` may hold a width, or the player of a board in layers.
    pub fn new(reader: &Reader<'a>, level: &Fields<'a>, value: &'a Value<'a>) -> Option<Self> {
        let (text, span) = (&reader.source.text, span(value));
        let is_break = |symbol: &str| symbol == "\n" || symbol == "|" && reader.config.legend.tile("|").is_none();
        let has_breaks = |text: &str| text.trim_end().contains(['\n', '\r']) || text.contains('|') && is_break("|");
        let width = width(reader, level);
        let form = match value {
            Value::Object(_) => Ok(Form::Layers(Layers::new(level, value)?)),
            Value::StringLit(string) if string.value.len() > MAX_TEXT => Err(too_large(span)),
            Value::StringLit(string) => {
                let symbols = characters(text, string, MAX_TEXT);
                match width {
                    Ok(Some(width)) if !has_breaks(&string.value) && symbols.len() > width => {
                        in_rows(span, symbols, width).map(Form::Text)
                    }
                    _ => {
                        let ends_in_cr = !string.value.contains('\n');
                        lines(
                            span,
                            symbols.split(|(it, _)| is_break(it) || ends_in_cr && it == "\r").map(<[_]>::to_vec),
                        )
                    }
                }
            }
            Value::Array(array) => {
                let items = &array.elements[..array.elements.len().min(MAX_AREA + 1)];
                let cells = |row: &'a Value| row.as_array().map_or(&[][..], |row| &row.elements);
                let is_row = |row: &Value| row.as_string_lit().is_some_and(|row| !has_breaks(&row.value));
                let digits = width.as_ref().ok().copied().flatten();
                let is_flat = !items.is_empty() && items.iter().all(|item| is_cell(item, digits.unwrap_or(0)));
                if is_flat && (digits.is_some() || !items.iter().all(is_row)) {
                    let width = width.and_then(|width| width.ok_or_else(|| no_width(span)));
                    width.and_then(|width| in_rows(span, items.iter().map(cell).collect(), width)).map(Form::Cells)
                } else if items.iter().all(is_row) {
                    lines(
                        span,
                        items.iter().filter_map(Value::as_string_lit).map(|row| characters(text, row, MAX_LINE + 1)),
                    )
                } else if items.iter().all(|row| row.as_array().is_some() && cells(row).iter().all(|it| is_cell(it, 4)))
                {
                    within_limits(span, items.iter().map(|row| cells(row).iter().map(cell))).map(Form::Cells)
                } else {
                    return None;
                }
            }
            _ => return None,
        };
        Some(Self { span, form })
    }

    pub fn likeness(&self, legend: &Legend) -> Likeness {
        let rows = match &self.form {
            Ok(Form::Text(rows) | Form::Cells(rows)) => rows,
            Ok(Form::Layers(_)) => return Likeness::Clear,
            Err(fault) if fault.code == "too-large" => return Likeness::Vague,
            Err(_) => return Likeness::Unlike,
        };
        let symbols = || rows.iter().flatten().map(|(symbol, _)| &**symbol).filter(|symbol| !symbol.trim().is_empty());
        let tiles: String = symbols().filter_map(|symbol| legend.tile(symbol)).collect();
        let drawn = rows.len() > 1 && tiles.contains('#') || tiles.contains(['@', '+']) && tiles.contains(['$', '*']);
        let is_letter = |symbol: &&str| symbol.chars().all(char::is_alphabetic);
        let numbers = self.numbers().unwrap_or_default();
        if drawn && 2 * tiles.len() > symbols().count()
            || numbers.len() > 1 && (0..numbers.len()).all(|it| numbers.contains(&it))
        {
            Likeness::Clear
        } else if rows.len() > 1
            && symbols().count() > 3
            && symbols().filter(is_letter).collect::<HashSet<_>>().len() < 8
        {
            Likeness::Vague
        } else {
            Likeness::Unlike
        }
    }

    /// Whether it is numbers that are all different.
    pub fn is_tiles(&self, legend: &Legend) -> bool {
        // With a legend, a row such as "10401" is five squares.
        let is_spaced = |rows: &[Vec<Symbol>]| rows.iter().any(|row| words(row).len() > 1);
        !matches!(&self.form, Ok(Form::Text(rows)) if !legend.is_empty() && !is_spaced(rows))
            && self.numbers().is_some()
    }

    fn numbers(&self) -> Option<HashSet<usize>> {
        let mut numbers = HashSet::new();
        let mut add = |(word, _): &Symbol| {
            let number = if matches!(word.trim(), "_" | "") { Some(0) } else { word.parse().ok() };
            number.is_some_and(|number| numbers.insert(number))
        };
        let all_new = match &self.form {
            Ok(Form::Text(rows)) if rows.iter().flatten().any(|(symbol, _)| symbol == "#") => false,
            Ok(Form::Text(rows)) => rows.iter().all(|row| words(row).iter().all(&mut add)),
            Ok(Form::Cells(rows)) => rows.iter().flatten().all(add),
            _ => false,
        };
        (all_new && !numbers.is_empty()).then_some(numbers)
    }

    pub fn drawing(self, kind: Kind, legend: &Legend, terms: &Terms) -> Result<Drawing, Finding> {
        let span = self.span;
        match (self.form?, kind) {
            (Form::Layers(layers), _) => layers.drawing(span, terms),
            (Form::Text(rows), Kind::Tiles) => {
                Ok(Drawing::of_tiles(span, &rows.iter().map(|row| words(row)).collect::<Vec<_>>()))
            }
            (Form::Cells(rows), Kind::Tiles) => Ok(Drawing::of_tiles(span, &rows)),
            (Form::Text(rows) | Form::Cells(rows), _) => Drawing::of_sokoban(span, &rows, legend),
        }
    }
}

/// Whether a value is one square. A number in a string is one if it has under `digits` digits.
fn is_cell(value: &Value, digits: usize) -> bool {
    match value {
        Value::StringLit(text) => {
            text.value.chars().nth(1).is_none() || text.value.len() < digits.min(4) && text.value.parse::<i32>().is_ok()
        }
        _ => matches!(value, Value::NumberLit(_) | Value::NullKeyword(_)),
    }
}

fn cell<'a>(value: &'a Value) -> Symbol<'a> {
    (word(value).unwrap_or_default(), span(value))
}

fn width(reader: &Reader, level: &Fields) -> Result<Option<usize>, Finding> {
    let field = level.one(&reader.config.keys.width, &["width", "cols", "columns"], "width", "no-board")?;
    Ok(field.and_then(|field| usize::try_from(whole_number(scalar(field.value)?)?).ok()).filter(|&width| width > 0))
}

fn no_width(board: Span) -> Finding {
    Finding::error("no-board", board, "its cells are one flat list, and it has no `width`")
        .help(set_key("width", "size.x"))
}

fn in_rows<'a>(span: Span, cells: Vec<Symbol<'a>>, width: usize) -> Result<Vec<Vec<Symbol<'a>>>, Finding> {
    let rows = within_limits(span, cells.chunks(width).map(|row| row.iter().cloned()))?;
    let uneven = || Finding::error("no-board", span, format!("its {} cells do not fill rows of {width}", cells.len()));
    if cells.len().is_multiple_of(width) { Ok(rows) } else { Err(uneven()) }
}

/// Rows of text, without line ends and without empty rows at either end.
fn lines<'a>(span: Span, rows: impl Iterator<Item = Vec<Symbol<'a>>>) -> Result<Form<'a>, Finding> {
    let mut lines = Vec::new();
    for mut row in rows {
        while row.pop_if(|(symbol, _)| symbol == "\r" || symbol == "\n").is_some() {}
        if lines.len() > MAX_SIDE || row.len() > MAX_LINE {
            return Err(too_large(span));
        }
        if !(lines.is_empty() && row.is_empty()) {
            lines.push(row);
        }
    }
    while lines.pop_if(|row| row.is_empty()).is_some() {}
    Ok(Form::Text(lines))
}

fn words<'a>(row: &[Symbol]) -> Vec<Symbol<'a>> {
    let words = row.split(|(symbol, _)| symbol == "," || symbol.trim().is_empty()).filter(|word| !word.is_empty());
    words
        .map(|word| {
            (
                word.iter().map(|(letter, _)| &**letter).collect::<String>().into(),
                word[0].1.join(word[word.len() - 1].1),
            )
        })
        .collect()
}

/// Up to `most` of a string's characters, each with its place in the file, where an escape is longer than its value.
fn characters<'a>(text: &'a str, string: &'a StringLit, most: usize) -> Vec<Symbol<'a>> {
    let mut at = string.start() + 1;
    let mut symbols = Vec::with_capacity(string.value.len().min(most));
    symbols.extend(string.value.char_indices().take(most).map(|(offset, character)| {
        let start = at;
        at += match text.as_bytes()[at..] {
            [b'\\', b'u', ..] => 6 * character.len_utf16(),
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
        (string.value[offset..][..character.len_utf8()].into(), Span::new(start..at))
    }));
    symbols
}
