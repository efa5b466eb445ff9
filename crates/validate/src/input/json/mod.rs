//! Levels in JSON, under whichever of the usual names and shapes a game has chosen.

mod board;
mod fields;
mod layers;
mod locate;
mod par;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use pargate_solver::Kind;

use self::board::Picture;
use self::fields::Fields;
use self::locate::Entry;
use super::config::set_key;
use super::reader::Reader;
use super::{FileError, Finding, Level, Span, Stated};
use crate::text::quote;

/// Counted by their commas, before the parser builds a node for each.
const MAX_VALUES: usize = 3_000_000;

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

/// A string's value, or a number as it is written.
fn scalar<'a>(value: &'a Value) -> Option<&'a str> {
    match value {
        Value::StringLit(text) => Some(&text.value),
        Value::NumberLit(number) => Some(number.value),
        _ => None,
    }
}

/// Like [`scalar`], with `3.0` as `3`.
fn word<'a>(value: &'a Value) -> Option<std::borrow::Cow<'a, str>> {
    let decimal = value.as_number_lit().filter(|number| number.value.contains('.'));
    let whole = decimal.and_then(|number| super::level::whole_number(number.value));
    whole.map(|number| number.to_string().into()).or(scalar(value).map(Into::into))
}

pub(super) fn read(reader: &mut Reader) -> Result<(), FileError> {
    let source = reader.source;
    if source.text.bytes().filter(|&byte| byte == b',').count() >= MAX_VALUES {
        return Err(reader.too_many(&format!("{MAX_VALUES} values")));
    }
    let parsed = jsonc_parser::parse_to_ast(&source.text, &CollectOptions::default(), &SYNTAX).map_err(|error| {
        let at = Span::new(error.range().start..error.range().start);
        FileError::at(source, at, format!("malformed JSON: {}", error.kind()))
    })?;
    let root =
        parsed.value.as_ref().ok_or_else(|| FileError::at(source, Span::default(), "malformed JSON: it is empty"))?;
    let entries = locate::levels(reader, root)?;
    let spellings = par::Spellings::new(entries.iter().map(|entry| entry.value));
    entries.into_iter().try_for_each(|entry| reader.add(level(reader, entry, &spellings)))
}

fn level(reader: &Reader, Entry { value, default_id }: Entry, spellings: &par::Spellings) -> Level {
    let (fields, keys) = (Fields::new(value), &reader.config.keys);
    let id = fields.one(&keys.id, &["id"], "id", "duplicate-id");
    let own_id = id.as_ref().ok().and_then(|id| word(id.as_ref()?.value));
    let mut level = reader.start(span(value).head(), own_id.map(Into::into).or(default_id));
    level.note(id);
    level.name = fields.all(&keys.name, &["name", "title"]).iter().find_map(|it| scalar(it.value)).map(Into::into);

    let read = board(reader, &fields, &mut level);
    level.note(read);
    par::read(reader, &fields, spellings, &mut level);
    if let Some(field) = level.note(fields.one(&keys.solution, &["solution"], "solution", "bad-solution")).flatten() {
        // Anything but a string is the game's own, and an empty one is a place kept for later.
        let moves = field.value.as_string_lit().filter(|moves| !moves.value.trim().is_empty());
        level.solutions.extend(moves.map(|moves| Stated { value: moves.value.to_string(), span: span(moves) }));
    }
    level
}

fn board(reader: &Reader, fields: &Fields, level: &mut Level) -> Result<(), Finding> {
    let (keys, legend) = (&reader.config.keys, &reader.config.legend);
    let stated =
        fields.one(&keys.kind, &["kind"], "kind", "no-board")?.and_then(|field| Some((word(field.value)?, field)));
    let kind = stated.map(|(name, field)| {
        [Kind::Sokoban, Kind::Tiles].into_iter().find(|kind| name.eq_ignore_ascii_case(&kind.to_string())).ok_or_else(
            || {
                Finding::error(
                    "no-board",
                    span(field.value),
                    format!("its kind is {}, not `sokoban` or `tiles`", quote(&name)),
                )
                .help(format!("if that is the game's own word, {}", set_key("kind", "puzzle")))
            },
        )
    });
    level.kind = kind.transpose()?;
    let picture = board::find(reader, fields)?;
    let kind = level.kind.unwrap_or(if picture.is_tiles(legend) { Kind::Tiles } else { Kind::Sokoban });
    if kind == Kind::Tiles
        && let Some(goal) = fields.one(&keys.goal, &["goal"], "goal", "bad-tiles")?
        && goal.value.as_null_keyword().is_none()
    {
        let not_a_board = || {
            Finding::error("bad-tiles", span(goal.value), "its goal is not rows of numbers")
                .help(format!("if that key is the game's own, {}", set_key("goal", "target")))
        };
        let goal = Picture::new(reader, fields, goal.value).ok_or_else(not_a_board)?;
        level.goal = Some(goal.drawing(kind, legend, &level.terms)?);
    }
    level.set_board(kind, picture.drawing(kind, legend, &level.terms));
    Ok(())
}
