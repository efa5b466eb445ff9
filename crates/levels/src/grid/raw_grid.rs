//! Recognizes the shapes that a board can have in a tree: a string, a list of rows, nested or flat lists of cells, or
//! layers of points.
//!
//! | Shape | Example |
//! |---|---|
//! | A string | `"#####\n#@$.#\n#####"` |
//! | A list of rows | `["#####", "#@$.#", "#####"]` |
//! | Nested cells | `[[1, 2], [0, 3]]` |
//! | Flat cells, with a width | `[1, 2, 0, 3]` |
//! | Layers | `{"walls": [[0, 0], ...], "boxes": [[2, 1]], ...}` |

use std::borrow::Cow;
use std::collections::HashMap;

use pargate_formats::source_text::Span;
use pargate_formats::string::{Text, offset_in};
use pargate_formats::tree::{Node, Value};
use pargate_solver::{MAX_SIDE, rows};

use super::layers::Layers;
use super::tile_counts::{MIN_WALLS, NumberCounts, TileCounts};
use crate::config::keys::Key;
use crate::config::legend::{self, Legend};
use crate::context::Context;
use crate::fields;
use crate::finding::{Fault, Finding};
use crate::limits::MAX_AREA;

/// The text to allow for each square. A sliding tile needs the most: up to five digits, and a separator such as `, `.
const TEXT_PER_SQUARE: usize = 8;
/// The most characters in a row of text. A longer row makes the board too large.
const MAX_ROW_LENGTH: usize = TEXT_PER_SQUARE * MAX_SIDE;
/// The most bytes in a board that is one string. A longer string makes the board too large.
const MAX_STRING_LENGTH: usize = TEXT_PER_SQUARE * MAX_AREA;
/// The most rows of text, which allows for an empty row after the last. The decode step applies the exact limit.
const MAX_ROWS: usize = MAX_SIDE + 1;
/// The shortest side of a walled board, which is one square with a wall at each end.
pub const MIN_WALLED_SIDE: usize = 3;
/// The longest string that can be one cell, as `"123"` can.
const MAX_QUOTED_NUMBER_LENGTH: usize = 3;

/// A value that has the shape of a board. Its symbols have not been checked against the legend.
pub(crate) struct RawGrid<'a> {
    pub node: &'a Node<'a>,
    /// The rows, or the reason why the value cannot be split into rows.
    pub form: Result<GridForm<'a>, Finding>,
}

/// How a raw grid stores its squares.
pub(crate) enum GridForm<'a> {
    /// Each row is text. A square is one character in Sokoban, and one word in a sliding-tile level.
    Lines(Vec<TextRow<'a>>),
    /// Each row is a list with one value for each square.
    Cells(Vec<&'a [Node<'a>]>),
    /// Each kind of piece has a list of points.
    Layers(Layers<'a>),
    /// Several grids add up, as `keys.layers` says.
    Stack(Vec<StackedGrid<'a>>),
}

/// One of the grids that `keys.layers` names.
pub(crate) struct StackedGrid<'a> {
    /// The entry of `keys.layers`, which also names the grid's own legend.
    pub name: String,
    /// The grid. A layer that is missing or is not a grid has that fault as its form.
    pub grid: RawGrid<'a>,
}

/// A row of text, with the string that it is a slice of.
#[derive(Clone, Copy)]
pub(crate) struct TextRow<'a> {
    pub text: &'a str,
    pub string: &'a Text<'a>,
}

impl<'a> RawGrid<'a> {
    /// Returns `node` as a raw grid, or `None` if it does not have a board's shape. `level` supplies the width of a
    /// flat board, or the player of a board in layers.
    pub fn new(context: &Context, level: &'a Node<'a>, node: &'a Node<'a>) -> Option<Self> {
        let span = node.span;
        let is_flat_board = |item: &Node| is_flat_board(context, item);
        let form = match &node.value {
            Value::Map(_) => Ok(GridForm::Layers(Layers::new(&context.keys, level, node)?)),
            Value::Text(string) => of_string(context, string, width(context, level).unwrap_or(None), span),
            // A list of flat boards is several levels, and not the rows of one.
            Value::List(items) if items.iter().take(MAX_SIDE).any(is_flat_board) => return None,
            Value::List(items) => {
                let width = width(context, level).map(|stated| stated.or_else(|| width_as_written(context, items)));
                of_list(context, items, width, span)?
            }
            _ => return None,
        };
        Some(Self { node, form })
    }

    /// Treats each string in `list` as a row, whatever it contains.
    pub fn of_rows(list: &'a Node<'a>) -> Self {
        Self { node: list, form: Ok(GridForm::Lines(list.items().iter().filter_map(whole_line).collect())) }
    }

    /// Returns the values that the grid is read from: its own, or that of each grid in a stack.
    pub fn nodes(&self) -> Vec<&'a Node<'a>> {
        match &self.form {
            Ok(GridForm::Stack(stack)) => stack.iter().map(|layer| layer.grid.node).collect(),
            _ => vec![self.node],
        }
    }

    /// Returns each row's symbols, without white space. A board in layers or with a fault has none.
    pub fn symbols(&self) -> Vec<Vec<Cow<'a, str>>> {
        let is_visible = |symbol: &Cow<str>| !symbol.trim().is_empty();
        match &self.form {
            Ok(GridForm::Lines(lines)) => symbols_of(&Vec::from_iter(lines.iter().map(|line| line.text))),
            Ok(GridForm::Cells(rows)) => {
                rows.iter().map(|row| row.iter().map(cell).filter(is_visible).collect()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Counts the tiles that the symbols stand for under `legend`.
    pub fn counts(&self, legend: &Legend) -> TileCounts {
        match &self.form {
            Ok(GridForm::Lines(lines)) => count_characters(lines.iter().map(|line| line.text), legend),
            Ok(GridForm::Stack(stack)) => {
                stack.iter().map(|layer| layer.grid.counts(&legend.of_layer(&layer.name))).sum()
            }
            _ => self.symbols().iter().flatten().map(|symbol| legend.tile(symbol)).collect(),
        }
    }

    /// Returns the number of rows, not counting empty ones at either end.
    pub fn height(&self) -> usize {
        match &self.form {
            Ok(GridForm::Lines(lines)) => {
                let has_text = |line: &TextRow| !line.text.is_empty();
                let first = lines.iter().position(has_text);
                let last = lines.iter().rposition(has_text);
                first.zip(last).map_or(0, |(first, last)| last + 1 - first)
            }
            Ok(GridForm::Cells(rows)) => rows.len(),
            Ok(GridForm::Stack(stack)) => stack.iter().map(|layer| layer.grid.height()).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Returns each row as text, with a space between cells. A board in layers or with a fault has no rows.
    pub fn texts(&self) -> Vec<Cow<'a, str>> {
        let word = |node| Some(cell(node)).filter(|word| !word.trim().is_empty()).unwrap_or("_".into());
        match &self.form {
            Ok(GridForm::Lines(lines)) => lines.iter().map(|line| line.text.into()).collect(),
            Ok(GridForm::Cells(rows)) => {
                rows.iter().map(|row| Vec::from_iter(row.iter().map(word)).join(" ").into()).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Splits each row into its characters, without white space.
pub(crate) fn symbols_of<'r>(rows: &[&'r str]) -> Vec<Vec<Cow<'r, str>>> {
    rows.iter().map(|row| row.split("").filter(|symbol| !symbol.trim().is_empty()).map(Cow::from).collect()).collect()
}

/// Counts the tiles that the characters of `rows` stand for under `legend`.
pub(crate) fn count_characters<'r>(rows: impl Iterator<Item = &'r str>, legend: &Legend) -> TileCounts {
    rows.flat_map(str::chars).filter(|symbol| !symbol.is_whitespace()).map(|symbol| legend.tile_of(symbol)).collect()
}

/// Detects a walled board without a legend. One symbol must enclose every row, there must be only a few distinct
/// symbols, and one of them must occur exactly once, as a player does. The rows `XXXXX`, `XpbgX` and `XXXXX` pass.
pub(crate) fn is_walled_in(rows: &[Vec<Cow<str>>]) -> bool {
    /// A board has at least a wall, a player and a box.
    const MIN_SYMBOLS: usize = 3;
    /// A board has at most the seven tiles, and a second floor for the outside.
    const MAX_SYMBOLS: usize = 8;
    let rows: Vec<_> = rows.iter().filter(|row| !row.is_empty()).collect();
    let [top, _, .., bottom] = rows[..] else { return false };
    let mut counts = HashMap::<&str, usize>::new();
    rows.iter().copied().flatten().for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    let encloses_rows = |wall: &Cow<str>| {
        // The area outside the walls is filled with the one other symbol in the first and last rows. If those rows have
        // no other symbol, any common symbol for floor is accepted.
        let outside = top.iter().chain(bottom).find(|&symbol| symbol != wall);
        let is_outside =
            |symbol: &Cow<str>| symbol != wall && outside.map_or("-_.0".contains(&**symbol), |it| it == symbol);
        let is_closed = |row: &&Vec<Cow<str>>| {
            let mut on_board = row.iter().filter(|symbol| !is_outside(symbol));
            on_board.next() == Some(wall) && on_board.next_back() == Some(wall)
        };
        let is_solid = |row: &Vec<Cow<str>>| {
            row.len() >= MIN_WALLED_SIDE && row.iter().all(|symbol| symbol == wall || is_outside(symbol))
        };
        is_solid(top) && is_solid(bottom) && rows.iter().all(is_closed)
    };
    let has_pieces = (MIN_SYMBOLS..=MAX_SYMBOLS).contains(&counts.len()) && counts.values().any(|&count| count == 1);
    // The top row may start outside the walls, as `--XXX` does, so up to three of its symbols are tried as the wall.
    let first = &top[0];
    let middle = &top[top.len() / 2];
    let other_than_first = top.iter().find(|&symbol| symbol != first);
    has_pieces && [first, middle].into_iter().chain(other_than_first).any(encloses_rows)
}

/// Returns the symbol in a cell. The symbol for `null` is empty.
pub(crate) fn cell<'a>(node: &'a Node) -> Cow<'a, str> {
    wrapped_cell(node).unwrap_or(node).normalized_scalar().unwrap_or_default()
}

/// Returns the cell in a list of one, such as `["W"]`.
fn wrapped_cell<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Node<'a>> {
    if let [only] = node.items() { Some(only).filter(|only| is_cell(only)) } else { None }
}

/// Splits a string into rows: at its separators, or if it has none, after every `width` characters.
fn of_string<'a>(
    context: &Context,
    string: &'a Text,
    width: Option<usize>,
    span: Span,
) -> Result<GridForm<'a>, Finding> {
    let text = string.as_str();
    if text.len() > MAX_STRING_LENGTH {
        return Err(Fault::TooLarge.at(span));
    }
    let squares = text.chars().count();
    let height = context.keys.constant(Key::Height);
    match width.or(height.map(|height| squares.div_ceil(height))) {
        Some(row) if !has_row_separator(text, &context.legend) && squares > row => {
            let width = flat_width(squares, width, height, span)?;
            let starts: Vec<_> =
                text.char_indices().step_by(width).map(|(start, _)| start).chain([text.len()]).collect();
            Ok(GridForm::Lines(starts.windows(2).map(|row| TextRow { text: &text[row[0]..row[1]], string }).collect()))
        }
        _ => of_lines(split(context, string), span),
    }
}

/// Reads a list as flat cells, text rows or rows of cells. Returns `None` if it is none of these.
fn of_list<'a>(
    context: &Context,
    items: &'a [Node<'a>],
    width: Result<Option<usize>, Finding>,
    span: Span,
) -> Option<Result<GridForm<'a>, Finding>> {
    let legend = &context.legend;
    // One item past the limit is enough to show that the board is too large.
    let items = &items[..items.len().min(MAX_AREA + 1)];
    let stated_width = width.as_ref().ok().copied().flatten();
    let are_lines = items.iter().all(|item| item.as_text().is_some_and(|row| !has_row_separator(row.as_str(), legend)));
    // In a flat list, `"101"` may be one cell or a row of three. It is a cell only if it is too short to be a row.
    let is_too_short_for_row =
        |item: &Node| stated_width.is_some_and(|width| quoted_number(item).is_some_and(|number| number.len() < width));
    let are_cells = !items.is_empty() && items.iter().all(|item| is_cell(item) || is_too_short_for_row(item));
    if are_cells && (stated_width.is_some() || !are_lines) {
        let in_rows = |width: Option<usize>| {
            let width = flat_width(items.len(), width, context.keys.constant(Key::Height), span)?;
            Ok(GridForm::Cells(items.chunks(width).collect()))
        };
        Some(width.and_then(in_rows))
    } else if are_lines {
        Some(of_lines(items.iter().filter_map(whole_line).collect(), span))
    } else if items.iter().all(|row| row.is_list() && row.items().iter().all(is_cell_in_row))
        || is_grid_of_words(items, legend)
        || is_grid_of_wrapped_cells(items)
    {
        let fits = items.len() <= MAX_SIDE && items.iter().all(|row| row.items().len() <= MAX_SIDE);
        Some(if fits {
            Ok(GridForm::Cells(items.iter().map(Node::items).collect()))
        } else {
            Err(Fault::TooLarge.at(span))
        })
    } else {
        None
    }
}

/// Whether each square of `rows` is a list of one cell, as in `[[["W"], ["W"], ["W"]], ...]`.
fn is_grid_of_wrapped_cells(rows: &[Node]) -> bool {
    let is_row = |row: &Node| {
        row.items().len() >= MIN_WALLED_SIDE && row.items().iter().all(|square| wrapped_cell(square).is_some())
    };
    rows.len() >= MIN_WALLED_SIDE && rows.iter().all(is_row)
}

/// Whether `rows` is a grid with cells such as `"wall"` or `"$."`. Lists of tags or sprites have words too, so the
/// grid must have enough walls, or a box and mostly known tiles.
fn is_grid_of_words(rows: &[Node], legend: &Legend) -> bool {
    /// The smallest closed room, 3 by 3, has this many walls.
    const WALLS_OF_SMALLEST_ROOM: usize = 8;
    let is_square = |item: &Node| is_cell_in_row(item) || item.scalar().is_some_and(legend::is_longer_symbol);
    let is_row = |row: &Node| row.items().len() >= MIN_WALLED_SIDE && row.items().iter().all(is_square);
    if rows.len() < MIN_WALLED_SIDE || !rows.iter().all(is_row) {
        return false;
    }
    let counts: TileCounts = rows.iter().flat_map(Node::items).map(|item| legend.tile(&cell(item))).collect();
    let is_over_two_thirds_known = 3 * counts.known > 2 * counts.symbols;
    counts.walls >= WALLS_OF_SMALLEST_ROOM || counts.boxes > 0 && is_over_two_thirds_known
}

/// Checks rows of text against the size limits.
fn of_lines<'a>(lines: Vec<TextRow<'a>>, span: Span) -> Result<GridForm<'a>, Finding> {
    let is_long = |line: &TextRow| line.text.len() > MAX_ROW_LENGTH && line.text.chars().nth(MAX_ROW_LENGTH).is_some();
    let rows = lines.iter().skip_while(|line| line.text.is_empty()).count();
    if rows > MAX_ROWS || lines.iter().any(is_long) {
        Err(Fault::TooLarge.at(span))
    } else {
        Ok(GridForm::Lines(lines))
    }
}

/// Returns the width of a flat board, after checking that its `cells` make whole rows within the size limit. `height`
/// is a constant `keys.height`, from which the width follows if none is stated.
fn flat_width(cells: usize, width: Option<usize>, height: Option<usize>, span: Span) -> Result<usize, Finding> {
    let fills =
        |height: &usize| width.map_or(cells.is_multiple_of(*height), |width| width.checked_mul(*height) == Some(cells));
    if let Some(height) = height.filter(|height| !fills(height)) {
        return Err(Fault::WrongHeight { cells, width, height }.at(span));
    }
    let width = width.or(height.map(|height| cells / height)).ok_or_else(|| Fault::NoWidth.at(span))?;
    if cells.min(width) > MAX_SIDE || cells.div_ceil(width) > MAX_SIDE {
        return Err(Fault::TooLarge.at(span));
    }
    if cells.is_multiple_of(width) { Ok(width) } else { Err(Fault::UnevenCells { cells, width }.at(span)) }
}

fn whole_line<'a>(node: &'a Node<'a>) -> Option<TextRow<'a>> {
    node.as_text().map(|string| TextRow { text: string.as_str().trim_end_matches(['\r', '\n']), string })
}

/// Splits a string into rows at its separators. The result is cut off just past the size limit.
fn split<'a>(context: &Context, string: &'a Text<'a>) -> Vec<TextRow<'a>> {
    let legend = &context.legend;
    let text = string.as_str();
    // If the legend makes `|` a tile, it does not separate rows, so it is masked for the split.
    let masked = if legend.tile_of('|').is_some() { Cow::from(text.replace('|', "#")) } else { text.into() };
    let masked = if has_slash_separator(text, legend) { masked.replace('/', "|").into() } else { masked };
    let line = |row: &str| TextRow { text: &text[offset_in(&masked, row)..][..row.len()], string };
    // The closing quote may have a line of its own, which `without_indentation` drops.
    let max_lines = MAX_ROWS + 1;
    let lines: Vec<_> = rows::split(&masked).take(max_lines + 1).map(line).collect();
    // Lines that were cut off must stay over the limit, so none of them is dropped or emptied.
    if lines.len() > max_lines {
        lines
    } else {
        without_indentation(lines, text, context.file.settings.tab_width.is_some())
    }
}

/// Removes the indentation that a multi-line string shares with the code around it.
///
/// Leading spaces can be part of a board, so indentation is removed only where it is unambiguous: every row starts with
/// the same number of tabs, or the closing quote is indented on a line of its own. With `has_tab_width`, further tabs
/// are floor, so the rows may start with different numbers of them.
fn without_indentation<'a>(mut lines: Vec<TextRow<'a>>, text: &str, has_tab_width: bool) -> Vec<TextRow<'a>> {
    let indent = |line: &TextRow, unit: char| line.text.len() - line.text.trim_start_matches(unit).len();
    let closing =
        text.rsplit_once('\n').map(|(_, last)| last).filter(|last| !last.is_empty() && last.trim().is_empty());
    for unit in ['\t', ' '] {
        // The first row may follow the opening quote, and then has no indentation.
        let indents =
            || lines.iter().skip(1).filter(|line| !line.text.trim().is_empty()).map(|line| indent(line, unit));
        let margin = indents().min().unwrap_or(0);
        let is_indentation = match unit {
            '\t' => indents().all(|tabs| tabs == margin) || has_tab_width && text.starts_with(['\n', '\r']),
            _ => text.starts_with(['\n', '\r']) && closing.is_some_and(|closing| closing.len() <= margin),
        };
        if margin > 0 && is_indentation {
            lines.truncate(lines.len() - usize::from(closing.is_some()));
            lines.iter_mut().for_each(|line| line.text = &line.text[indent(line, unit).min(margin)..]);
            return lines;
        }
    }
    // A tab is never a square, so a blank last line with a tab only indents the closing quote.
    lines.pop_if(|last| closing.is_some() && last.text.contains('\t'));
    lines
}

/// Whether `text` has a row separator: a line break, `|` or `/`.
fn has_row_separator(text: &str, legend: &Legend) -> bool {
    text.trim_end().contains(['\n', '\r'])
        || text.contains('|') && legend.tile_of('|').is_none()
        || has_slash_separator(text, legend)
}

/// Whether `/` separates rows in `text`. Paths, dates and fractions have slashes too, so the parts must look like rows.
fn has_slash_separator(text: &str, legend: &Legend) -> bool {
    /// Fewer parts than this count as rows only if they have a level's pieces or numbers.
    const MIN_ROWS: usize = 3;
    /// Shorter parts of equal length may be a date, such as `11/11/11`.
    const MIN_RECTANGLE_WIDTH: usize = 4;
    if !text.contains('/') || legend.tile_of('/').is_some() || text.trim_end().contains(['\n', '\r', '|']) {
        return false;
    }
    // One part past the limit is enough, since the board is then too large in any case.
    let parts: Vec<_> = text.trim_matches('/').split('/').take(MAX_ROWS + 1).collect();
    let counts = count_characters(parts.iter().copied(), legend);
    let has_enough_rows = parts.len() >= MIN_ROWS;

    // `#####/#@$.#/#####` is in the legend's tiles.
    let is_sokoban = has_enough_rows && counts.walls >= MIN_WALLS && counts.is_mostly_known() || counts.is_playable();
    // `2 1/3 _` has several numbers in each part.
    let is_sliding_tiles = || {
        parts.iter().all(|part| rows::words(part).nth(1).is_some())
            && NumberCounts::new(&parts).is_some_and(|numbers| numbers.are_nearly_a_level() || numbers.are_complete())
    };
    // `oooo/oPBo/ooGo` may be a board in unknown symbols, and without walls.
    let is_open_rectangle = || {
        let width = parts[0].len();
        let is_rectangle = width >= MIN_RECTANGLE_WIDTH && parts.iter().all(|part| part.len() == width);
        has_enough_rows && is_rectangle && is_mostly_one_symbol(text)
    };
    parts.len() > 1 && (is_sokoban || is_sliding_tiles() || is_open_rectangle() || is_walled_in(&symbols_of(&parts)))
}

/// Whether one of the first few symbols makes up over half of `text`, as floor does in a board without walls.
fn is_mostly_one_symbol(text: &str) -> bool {
    /// Each try is a pass over the text, and so common a symbol is likely to occur near the start.
    const SYMBOLS_TO_TRY: usize = 8;
    text.chars().take(SYMBOLS_TO_TRY).any(|symbol| 2 * text.matches(symbol).count() > text.chars().count())
}

/// Whether a value can be one square wherever it is: a number, `null`, or a string of at most one character.
fn is_cell(node: &Node) -> bool {
    match &node.value {
        Value::Text(text) => text.as_str().chars().nth(1).is_none(),
        other => matches!(other, Value::Number(_) | Value::Null),
    }
}

/// Whether an item of a row can be one square. Inside a row, a string such as `"12"` cannot be a row itself.
fn is_cell_in_row(node: &Node) -> bool {
    is_cell(node) || quoted_number(node).is_some()
}

/// Returns the text of a string that holds a short number, such as `"12"`.
fn quoted_number<'a>(node: &'a Node) -> Option<&'a str> {
    let text = node.as_text()?.as_str();
    (text.len() <= MAX_QUOTED_NUMBER_LENGTH && text.parse::<i32>().is_ok()).then_some(text)
}

/// Whether an item of a list is a whole flat board, and so cannot be a row.
fn is_flat_board(context: &Context, item: &Node) -> bool {
    let cells = item.items();
    let Some(width) = context.keys.constant(Key::Width) else { return width_as_written(context, cells).is_some() };
    // A row of text may be longer than its squares: it may have a space between every two, or be sliding tiles.
    let is_flat_string = |text: &str| {
        let is_numbers = || rows::words(text).nth(1).is_some() && NumberCounts::new(&[text]).is_some();
        text.chars().nth(2 * width - 1).is_some() && !is_numbers()
    };
    cells.len() > width || item.as_text().is_some_and(|text| is_flat_string(text.as_str()))
}

/// Returns the constant width, or else the one that `level` states, if any.
fn width(context: &Context, level: &Node) -> Result<Option<usize>, Finding> {
    if let Some(width) = context.keys.constant(Key::Width) {
        return Ok(Some(width));
    }
    if !level.is_container() {
        return Ok(None);
    }
    Ok(fields::one(level, &context.keys, Key::Width)?.and_then(fields::positive_number))
}

/// Infers the width of a flat board in a source file from its line breaks. Programs often keep the width in a separate
/// constant, but write each row on its own line.
fn width_as_written(context: &Context, cells: &[Node]) -> Option<usize> {
    let may_fill_board = (MIN_WALLED_SIDE * MIN_WALLED_SIDE..=MAX_AREA).contains(&cells.len());
    if !context.is_source() || !may_fill_board || !cells.iter().all(is_cell) {
        return None;
    }
    let text = &context.file.source.text;
    let share_line = |one: &Node, next: &Node| {
        let between = text.get(one.span.range().end..next.span.start());
        between.is_some_and(|between| between.chars().all(|it| matches!(it, ',' | ' ' | '\t')))
    };
    let width = cells.chunk_by(share_line).next()?.len();
    let is_even = cells.chunk_by(share_line).all(|row| row.len() == width);
    (is_even && width.min(cells.len() / width) >= MIN_WALLED_SIDE).then_some(width)
}
