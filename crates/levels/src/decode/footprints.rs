//! Measures a layer whose size differs from its board's only by blank squares, such as `["", "   $"]`.
//!
//! Editors cut the blanks at the end of a row and the blank rows at the end of a grid, and fixed-size arrays add more.
//! The *footprint* of such a layer is the smallest rectangle around its other squares, which still fits on the board.

use std::borrow::Cow;
use std::collections::HashSet;

use pargate_formats::tree::Node;

use crate::config::legend::Legend;
use crate::grid::raw_grid::{self, MIN_WALLED_SIDE};
use crate::limits::MAX_AREA;

/// What games write for an empty square of a layer.
const EMPTY_SYMBOLS: [&str; 5] = ["", "0", "-1", ".", "false"];
/// Text with this many different letters in a row is taken for a word.
const MIN_WORD_LENGTH: usize = 3;

type Row<'a> = Vec<Cow<'a, str>>;

/// The part of a layer that is not blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Footprint {
    /// The width and the height of that part. `table_rows` is the number of rows of a list of equally long lists.
    Rows { size: [usize; 2], table_rows: Option<usize> },
    /// The indices of the first and the last cell that are not blank, in a flat list.
    Flat { first: usize, last: usize },
}

impl Footprint {
    /// Measures `node`, or returns `None` if it is blank or does not look like a layer.
    pub fn of(legend: &Legend, node: &Node) -> Option<Self> {
        let rows = rows(node)?;
        let symbols: HashSet<&str> = rows.iter().flatten().map(|symbol| &**symbol).collect();
        // Where nothing else is drawn, dots are either goals or the background of an empty layer.
        let has_only_dots = legend.tile(".") == Some('.') && symbols.iter().all(|symbol| is_blank(legend, symbol));
        let is_drawn = |symbol: &str| !is_blank(legend, symbol) || has_only_dots && symbol == ".";
        let drawn = rows.iter().enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().filter(|(_, symbol)| is_drawn(symbol)).map(move |(x, _)| [x, y])
        });
        let bounds = |axis: usize| {
            let coordinates = drawn.clone().map(|point| point[axis]);
            coordinates.clone().min().zip(coordinates.max())
        };
        let (left, right) = bounds(0)?;
        let (top, bottom) = bounds(1)?;
        let has_only_tiles = symbols.iter().all(|symbol| !is_drawn(symbol) || legend.tile(symbol).is_some());
        let has_cells = node.items().iter().any(|item| item.as_text().is_none());
        if !has_only_tiles && !has_cells && rows.iter().any(has_word) {
            return None;
        }
        if rows.len() == 1 {
            return Some(Self::Flat { first: left, last: right });
        }
        let is_table = has_cells && rows.iter().all(|row| row.len() == rows[0].len());
        let is_list_of_points = is_table && rows[0].len() <= 2;
        // A layer leaves the board's outer walls blank, is drawn in tiles, or at least has a row that starts blank.
        let is_inset = left > 0 && top > 0;
        let starts_blank = |row: &Row| row.first().is_none_or(|it| if has_cells { !is_drawn(it) } else { it == " " });
        let is_layer = is_inset || has_only_tiles && bottom > top || node.is_list() && rows.iter().any(starts_blank);
        // A background of dots is as wide as the board, so one more column keeps it from fitting.
        let width = right - left + 1 + usize::from(has_only_dots);
        let size = [width, bottom - top + 1];
        (is_layer && !is_list_of_points).then_some(Self::Rows { size, table_rows: is_table.then_some(rows.len()) })
    }

    /// Whether the layer may lie over a board of this size.
    pub fn fits(self, [width, height]: [usize; 2]) -> bool {
        match self {
            // A table has lost no blanks, so one with too few rows is other data, such as a list of colors.
            Self::Rows { size, table_rows } => {
                size[0] <= width && size[1] <= height && table_rows.is_none_or(|rows| rows >= height)
            }
            // Only a blank row over the top wall sets a flat layer apart from any other short list.
            Self::Flat { first, last } => first >= width.max(MIN_WALLED_SIDE) && last < width * height,
        }
    }
}

/// Whether a layer's symbol may stand for an empty square.
pub(super) fn is_blank(legend: &Legend, symbol: &str) -> bool {
    let tile = legend.tile(symbol);
    tile == Some(' ') || EMPTY_SYMBOLS.contains(&symbol.trim()) && tile.is_none_or(|tile| tile == '.')
}

/// Splits a string, a list of strings or a list of lists into rows of symbols. A flat list is one row.
fn rows<'a>(node: &'a Node) -> Option<Vec<Row<'a>>> {
    let characters = |row: &'a str| row.split("").filter(|symbol| !symbol.is_empty()).map(Cow::from).collect();
    let text = |node: &'a Node| Some(node.as_text()?.as_str()).filter(|text| text.len() <= MAX_AREA);
    let cell = |cell: &'a Node| (!cell.is_container() && !cell.is_computed()).then(|| raw_grid::cell(cell));
    let cells = |list: &'a Node| list.is_list().then(|| list.items().iter().map(cell).collect::<Option<Row>>())?;
    if let Some(text) = text(node) {
        return Some(text.split(['\n', '|', '/']).map(characters).collect());
    }
    let items = node.items();
    let has_lines = items.iter().filter_map(text).any(|line| line.chars().nth(1).is_some());
    let lines = || items.iter().map(|item| text(item).map(characters)).collect::<Option<_>>();
    let lists = || items.iter().map(cells).collect::<Option<_>>();
    has_lines.then(lines).flatten().or_else(lists).or_else(|| Some(vec![cells(node)?]))
}

fn has_word(row: &Row) -> bool {
    let is_letter = |symbol: &Cow<str>| symbol.starts_with(char::is_alphabetic);
    row.windows(MIN_WORD_LENGTH).any(|run| run.iter().all(is_letter) && run.windows(2).all(|pair| pair[0] != pair[1]))
}
