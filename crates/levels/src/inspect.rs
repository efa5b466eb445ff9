//! A file's boards before any legend is known, for `pargate init` to work one out from.

use pargate_formats::format::Format;
use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;
use pargate_solver::MAX_SIDE;

use crate::context::{Context, Layout};
use crate::cover::{self, Hints};
use crate::decode::listed_pieces::Listed;
use crate::decode::tile_maps;
use crate::file::File;
use crate::raw_grid::{self, Form};
use crate::select::{self, recognize};
use crate::{fields, leftovers, parse, pieces};

/// The first few boards of a file show how all of them are written.
const MAX_LEVELS: usize = 40;

#[derive(Debug, Default)]
pub struct RawLevel {
    /// The squares that have a symbol other than white space.
    pub squares: Vec<RawSquare>,
    /// The standard character of each piece that is listed beside the board, or that has a name of its own.
    pub pieces: Vec<char>,
    /// The level's other keys that hold points, or the names of a map's other objects, each with how many it has.
    pub point_lists: Vec<(String, usize)>,
}

#[derive(Debug)]
pub struct RawSquare {
    pub point: [i64; 2],
    pub symbol: String,
    /// Whether a map has it as an object, and not in a layer of tiles.
    pub is_object: bool,
}

/// Whether the file's text has a board in it, whatever its format is.
pub fn shows_board(file: &File) -> bool {
    leftovers::first_in_unparsed(file).is_some()
}

/// Whether the file's text has a board or a par in it, whatever its format is.
pub fn shows_level(file: &File) -> bool {
    leftovers::shows_level(file)
}

pub fn raw_levels(file: &File) -> Vec<RawLevel> {
    let format = Format::of(&file.source);
    let Ok(parsed) = parse::file(file, format) else { return Vec::new() };
    let context = Context::new(file, parsed.layout);
    let records =
        select::records(&context, &parsed.document.root).map(|selection| selection.records).unwrap_or_default();
    let outlined = if format == Format::Text { in_text(&context, &file.source.text) } else { Vec::new() };
    if outlined.len() >= records.len().min(MAX_LEVELS) {
        return outlined;
    }
    let levels = records.iter().flat_map(|record| match recognize::collection(&context, record.node) {
        Some(string) => in_text(&context, string.as_str()),
        None if context.layout == Layout::TileMaps => vec![of_tile_map(&context, record.node)],
        None => Vec::from_iter(of_record(&context, record.node)),
    });
    levels.take(MAX_LEVELS).collect()
}

/// Without the legend, only its shape sets a board apart from the words around it.
fn in_text(context: &Context, text: &str) -> Vec<RawLevel> {
    let hints = Hints {
        legend: &context.legend,
        allows_borderless: false,
        has_tile_levels: false,
        allows_any_pieces: true,
        par_key: None,
        collections: &[Span::new(0..text.len())],
    };
    let sightings = cover::uncovered_boards(text, &[], hints);
    let boards = sightings.iter().map(|sighting| whole_board(text, sighting.span)).filter(|rows| rows.len() > 2);
    boards.map(|rows| of_rows(rows.iter().map(|row| row.chars().map(String::from)))).take(MAX_LEVELS).collect()
}

/// A sighting may end as soon as it is certain, so the rows below it that stand between the same walls are added.
fn whole_board(text: &str, sighting: Span) -> Vec<&str> {
    let wall = text[sighting.range()].trim_start().chars().next().unwrap_or_default();
    let is_walled = |row: &&str| row.trim_start().starts_with(wall) && row.trim_end().ends_with(wall);
    let below = text[sighting.end()..].lines().skip(1).take_while(is_walled);
    text[sighting.range()].lines().chain(below).take(MAX_SIDE).collect()
}

fn of_rows(rows: impl Iterator<Item = impl Iterator<Item = String>>) -> RawLevel {
    let squares = rows.zip(0..).flat_map(|(row, y)| {
        row.take(MAX_SIDE).zip(0..).map(move |(symbol, x)| RawSquare { point: [x, y], symbol, is_object: false })
    });
    RawLevel { squares: squares.filter(|square| !square.symbol.trim().is_empty()).collect(), ..RawLevel::default() }
}

fn of_record(context: &Context, record: &Node) -> Option<RawLevel> {
    let mut level = match recognize::board(context, record)?.form.ok()? {
        Form::Lines(lines) => of_rows(lines.iter().map(|line| line.text.chars().map(String::from))),
        Form::Cells(rows) => of_rows(rows.iter().map(|row| row.iter().map(|cell| raw_grid::cell(cell).into()))),
        Form::Layers(_) => return None,
    };
    let listed = Listed::new(context, record, 0).ok().unwrap_or_default();
    level.pieces.extend(listed.pieces.iter().filter_map(|piece| pieces::tile(piece.content)));
    let count = |node: &Node| match node.items() {
        [_, ..] if node.items().iter().all(|item| pieces::written_point(item).is_some()) => Some(node.items().len()),
        _ => pieces::written_point(node).map(|_| 1),
    };
    let others = fields::members(record).take(64).filter(|field| !pieces::is_piece_key(field.key, &context.keys));
    level.point_lists.extend(others.filter_map(|field| Some((field.key.into(), count(field.node)?))));
    Some(level)
}

fn of_tile_map(context: &Context, record: &Node) -> RawLevel {
    let mut level = RawLevel::default();
    for mark in tile_maps::marks(context, record) {
        level.point_lists.extend(mark.unknown_object().map(|name| (name.into(), 1)));
        match (mark.named, mark.symbol) {
            (Some(content), _) => level.pieces.extend(pieces::tile(content)),
            (None, Some(symbol)) => level.squares.push(RawSquare {
                point: mark.point,
                symbol: symbol.into(),
                is_object: mark.object.is_some(),
            }),
            (None, None) => {}
        }
    }
    level
}
