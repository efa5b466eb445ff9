//! Extracts a file's boards in their own symbols, so that `pargate init` can infer a legend from them.

use pargate_formats::format::Format;
use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;
use pargate_solver::MAX_SIDE;

use crate::context::{Context, Schema};
use crate::cover::{self, DetectorOptions};
use crate::decode::listed_pieces::ListedPieces;
use crate::decode::tile_maps;
use crate::file::File;
use crate::grid::pieces;
use crate::grid::raw_grid::{self, GridForm, MIN_WALLED_SIDE};
use crate::select::{self, recognize};
use crate::{fields, parse, uncovered};

/// The most levels to extract from a file. The first few show how all of them are written.
const MAX_LEVELS: usize = 40;

/// The most keys of a level to examine for lists of points.
const MAX_KEYS: usize = 64;

/// A level whose symbols have not been translated by a legend.
#[derive(Debug, Default)]
pub struct RawLevel {
    /// The squares that have a symbol other than white space.
    pub squares: Vec<RawSquare>,
    /// The standard character of each piece that is known without a legend: one that is listed beside the board, or
    /// that a map gives a name.
    pub pieces: Vec<char>,
    /// Points that may be pieces under unknown names. Each entry is a key of the level or the name of a map object,
    /// with its number of points.
    pub point_lists: Vec<(String, usize)>,
}

/// One symbol on a board.
#[derive(Debug)]
pub struct RawSquare {
    /// The column and the row.
    pub point: [i64; 2],
    /// The symbol as the file has it. In a map, this is the tile's number.
    pub symbol: String,
    /// Whether the symbol comes from an object in a map, and not from a tile layer.
    pub is_object: bool,
}

/// Whether the file's text contains a board, in any format.
pub fn shows_board(file: &File) -> bool {
    uncovered::first_in_unparsed(file).is_some()
}

/// Whether the file's text contains a board or a par, in any format.
pub fn shows_level(file: &File) -> bool {
    uncovered::shows_level(file)
}

/// Returns the first few levels of a file, or none if it does not parse.
pub fn raw_levels(file: &File) -> Vec<RawLevel> {
    let format = Format::of(&file.source);
    let Ok(parsed) = parse::file(file, format) else { return Vec::new() };
    let context = Context::new(file, parsed.schema);
    let records =
        select::records(&context, &parsed.document.root).map(|selection| selection.records).unwrap_or_default();
    let outlined = if format == Format::Text { in_text(&context, &file.source.text) } else { Vec::new() };
    // The parser needs a legend to find rows, so the boards that were found by shape are used unless they are fewer.
    if outlined.len() >= records.len().min(MAX_LEVELS) {
        return outlined;
    }
    let levels = records.iter().flat_map(|record| match recognize::collection(&context, record.node) {
        Some(string) => in_text(&context, string.as_str()),
        None if context.schema == Schema::TileMaps => vec![of_tile_map(&context, record.node)],
        None => Vec::from_iter(of_record(&context, record.node)),
    });
    levels.take(MAX_LEVELS).collect()
}

/// Finds the boards in plain text by their shape, since without a legend nothing else separates them from prose.
fn in_text(context: &Context, text: &str) -> Vec<RawLevel> {
    let options = DetectorOptions {
        legend: &context.legend,
        allows_borderless: false,
        has_sliding_tiles: false,
        allows_any_pieces: true,
        par_key: None,
        collections: &[Span::new(0..text.len())],
    };
    let sightings = cover::uncovered_boards(text, &[], options);
    let boards =
        sightings.iter().map(|sighting| whole_board(text, sighting.span)).filter(|rows| rows.len() >= MIN_WALLED_SIDE);
    boards.map(|rows| of_rows(rows.iter().map(|row| row.chars().map(String::from)))).take(MAX_LEVELS).collect()
}

/// Returns the rows of a board that `cover` detected. A detector may stop as soon as it is certain, so the following
/// rows that start and end with the same wall are added.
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
        GridForm::Lines(lines) => of_rows(lines.iter().map(|line| line.text.chars().map(String::from))),
        GridForm::Cells(rows) => of_rows(rows.iter().map(|row| row.iter().map(|cell| raw_grid::cell(cell).into()))),
        GridForm::Layers(_) | GridForm::Stack(_) => return None,
    };
    let listed = ListedPieces::new(context, record, 0).ok().unwrap_or_default();
    level.pieces.extend(listed.pieces.iter().filter_map(|piece| pieces::tile(piece.content)));
    let count = |node: &Node| match node.items() {
        [_, ..] if node.items().iter().all(|item| pieces::written_point(item).is_some()) => Some(node.items().len()),
        _ => pieces::written_point(node).map(|_| 1),
    };
    let others = fields::members(record).take(MAX_KEYS).filter(|field| !pieces::is_piece_key(field.key, &context.keys));
    level.point_lists.extend(others.filter_map(|field| Some((field.key.into(), count(field.node)?))));
    Some(level)
}

fn of_tile_map(context: &Context, record: &Node) -> RawLevel {
    let mut level = RawLevel::default();
    for placement in tile_maps::placements(context, record) {
        level.point_lists.extend(placement.unknown_object().map(|name| (name.into(), 1)));
        match (placement.named, placement.symbol) {
            (Some(content), _) => level.pieces.extend(pieces::tile(content)),
            (None, Some(symbol)) => level.squares.push(RawSquare {
                point: placement.point,
                symbol: symbol.into(),
                is_object: placement.object.is_some(),
            }),
            (None, None) => {}
        }
    }
    level
}
