//! Converts a raw grid, in a game's own symbols, to a tile grid in the standard ones.

use std::borrow::Cow;

use pargate_formats::source_text::Span;
use pargate_solver::{Kind, LevelSpec, MAX_SIDE, Square, rows, run_length};

use super::stacks;
use crate::config::legend::Legend;
use crate::context::Context;
use crate::context::Schema;
use crate::finding::{Fault, Finding, MAX_UNKNOWN_SYMBOLS, UNKNOWN};
use crate::grid::raw_grid::{self, GridForm, RawGrid, TextRow};
use crate::grid::tile_counts::NumberCounts;
use crate::level::Size;
use crate::limits::{MAX_AREA, MIN_SQUARES_PER_ROW};
use crate::tile_grid::TileGrid;

/// Infers the kind of a level that does not state one.
pub(super) fn infer_kind(raw: &RawGrid, legend: &Legend) -> Kind {
    if matches!(raw.form, Ok(GridForm::Stack(_))) {
        return Kind::Sokoban;
    }
    let texts = raw.texts();
    let Some(numbers) = NumberCounts::new(&texts) else { return Kind::Sokoban };
    if legend.is_empty() {
        return LevelSpec::new(&texts).puzzle();
    }
    // With a legend, a row such as "10401" is five Sokoban squares, and not one number.
    let is_separated =
        matches!(raw.form, Ok(GridForm::Cells(_))) || texts.iter().any(|row| rows::words(row).count() > 1);
    if is_separated && numbers.are_all_different() { Kind::Tiles } else { Kind::Sokoban }
}

/// The facts about a level that decide how its raw grid is converted.
#[derive(Clone, Copy)]
pub(super) struct ConvertOptions {
    pub kind: Kind,
    pub edge_is_wall: bool,
    pub size: Size,
}

/// Converts `raw`, and adds its area to `squares` even if it has a fault.
pub(super) fn to_tile_grid(
    context: &Context,
    raw: RawGrid,
    options: ConvertOptions,
    squares: &mut usize,
) -> Result<TileGrid, Finding> {
    convert(context, raw, None, options, squares)
}

/// Converts a whole board, or with `layer` the grid of that name in a stack.
fn convert(
    context: &Context,
    raw: RawGrid,
    layer: Option<&str>,
    options: ConvertOptions,
    squares: &mut usize,
) -> Result<TileGrid, Finding> {
    let legend = layer.map_or(Cow::Borrowed(&context.legend), |layer| context.legend.of_layer(layer));
    let tab_width = context.file.settings.tab_width.filter(|_| legend.tile_of('\t').is_none());
    let mut builder = GridBuilder { legend: &legend, tab_width, grid: TileGrid::default(), unknown: Vec::new() };
    builder.grid.span = raw.node.span;
    let converted = match (raw.form, options.kind) {
        (Err(finding), _) => Err(finding),
        (Ok(GridForm::Layers(layers)), _) => {
            return layers.to_tile_grid(raw.node.span, options.edge_is_wall, options.size, squares);
        }
        (Ok(GridForm::Stack(stack)), _) => {
            let options = ConvertOptions { kind: Kind::Sokoban, ..options };
            return stacks::add_up(stack, |grid, name| convert(context, grid, Some(name), options, squares));
        }
        // A layer keeps its empty rows, so that it lines up with the other layers.
        (Ok(GridForm::Lines(lines)), _) if layer.is_some() => {
            lines.iter().try_for_each(|&line| builder.sokoban_line(line))
        }
        (Ok(GridForm::Lines(lines)), Kind::Tiles) => builder.sliding_tile_lines(&lines),
        (Ok(GridForm::Lines(lines)), _) if context.schema == (Schema::Collection { has_run_lengths: true }) => {
            lines.iter().try_for_each(|&line| builder.run_lengths(line))
        }
        (Ok(GridForm::Lines(lines)), _) => {
            without_margins(&lines, options.size).iter().try_for_each(|&it| builder.sokoban_line(it))
        }
        (Ok(GridForm::Cells(rows)), kind) => rows.iter().try_for_each(|row| {
            let cells = row.iter().map(|node| (raw_grid::cell(node), node.span));
            if kind == Kind::Tiles { builder.sliding_tile_row(cells) } else { builder.sokoban_row(cells, '_') }
        }),
    };
    let rows = &builder.grid.squares;
    *squares += rows.len() * rows.iter().map(|row| row.len().max(MIN_SQUARES_PER_ROW)).max().unwrap_or(0);
    // Detecting one of these faults may take as long as converting the largest board, so it is charged as much.
    if converted.as_ref().is_err_and(|finding| matches!(finding.fault, Fault::TooLarge | Fault::BadRunLengths(_))) {
        *squares += MAX_AREA;
    }
    converted.and_then(|()| builder.finish(layer))
}

/// Drops empty rows from both ends. Leading ones are kept if the stated height includes them.
fn without_margins<'l, 'a>(lines: &'l [TextRow<'a>], size: Size) -> &'l [TextRow<'a>] {
    let has_text = |line: &TextRow| !line.text.is_empty();
    let end = lines.iter().rposition(has_text).map_or(0, |last| last + 1);
    let is_counted = size.height.is_some_and(|height| height >= end);
    &lines[if is_counted { 0 } else { lines.iter().position(has_text).unwrap_or(0) }..end]
}

/// Builds a tile grid row by row.
struct GridBuilder<'l> {
    legend: &'l Legend,
    /// The distance between tab stops, or `None` if a tab is a symbol like any other.
    tab_width: Option<usize>,
    grid: TileGrid,
    /// The first few distinct symbols that are not in the legend.
    unknown: Vec<(Square, String, Span)>,
}

impl GridBuilder<'_> {
    fn sokoban_line(&mut self, line: TextRow) -> Result<(), Finding> {
        let symbols = line.text.char_indices().map(|(offset, character)| symbol_at(line, offset, character));
        self.sokoban_row(symbols, ' ')
    }

    /// Adds the rows of a line that may use run-length encoding.
    fn run_lengths(&mut self, line: TextRow) -> Result<(), Finding> {
        let is_markup = |character: char| character.is_ascii_digit() || "()|".contains(character);
        if !line.text.contains(is_markup) {
            return self.sokoban_line(line);
        }
        // A digit or a mark that is in the legend is a tile, so it is masked from the run-length expansion.
        let is_masked = |character: char| is_markup(character) && self.legend.tile_of(character).is_some();
        let masked = line.text.replace(is_masked, "#");
        // The largest board expands to its squares, and a bar after each row.
        let expanded = run_length::expand(&masked, MAX_AREA + MAX_SIDE).map_err(|error| match error {
            run_length::Error::TooLong(_) => Fault::TooLarge.at(self.grid.span),
            _ => Fault::BadRunLengths(error).at(line.string.span_of(line.text)),
        })?;
        let is_bar = |&(_, character): &(usize, char)| character == '|';
        let rows = expanded.split_last().filter(|(last, _)| is_bar(last)).map_or(&expanded[..], |(_, rest)| rest);
        for row in rows.split(is_bar) {
            self.sokoban_row(row.iter().map(|&(offset, character)| symbol_at(line, offset, character)), ' ')?;
        }
        Ok(())
    }

    /// Adds a Sokoban row. Floor with a visible symbol becomes `_`, and floor that is empty or a space becomes `blank`.
    /// [`LevelSpec::new`] explains the difference.
    fn sokoban_row<S: AsRef<str>>(
        &mut self,
        symbols: impl Iterator<Item = (S, Span)>,
        blank: char,
    ) -> Result<(), Finding> {
        let y = self.grid.rows.len();
        let mut text = String::with_capacity(symbols.size_hint().1.unwrap_or(0).min(MAX_SIDE));
        let mut spans = Vec::with_capacity(text.capacity());
        for (symbol, span) in symbols.take(MAX_SIDE + 1) {
            let symbol = symbol.as_ref();
            let x = spans.len();
            if let Some(width) = self.tab_width.filter(|_| symbol == "\t") {
                let next_stop = (x + 1).next_multiple_of(width);
                text.extend(std::iter::repeat_n(blank, next_stop - x));
                spans.resize(next_stop, span);
                continue;
            }
            match self.legend.tile(symbol) {
                Some(' ') if matches!(symbol, "" | " ") => text.push(blank),
                Some(' ') => text.push('_'),
                Some(tile) => text.push(tile),
                None => {
                    text.push(symbol.parse().unwrap_or(UNKNOWN));
                    if self.unknown.len() < MAX_UNKNOWN_SYMBOLS
                        && self.unknown.iter().all(|(_, known, _)| known != symbol)
                    {
                        self.unknown.push((Square { x, y }, symbol.into(), span));
                    }
                }
            }
            spans.push(span);
        }
        self.add_row(text, spans)
    }

    fn sliding_tile_lines(&mut self, lines: &[TextRow]) -> Result<(), Finding> {
        let mut with_text = lines.iter().filter(|line| !line.text.trim().is_empty());
        with_text.try_for_each(|line| {
            self.sliding_tile_row(rows::words(line.text).map(|word| (word, line.string.span_of(word))))
        })
    }

    fn sliding_tile_row<S: AsRef<str>>(&mut self, words: impl Iterator<Item = (S, Span)>) -> Result<(), Finding> {
        let (words, spans): (Vec<S>, Vec<Span>) = words.take(MAX_SIDE + 1).unzip();
        let words = words.iter().map(|word| word.as_ref().trim()).map(|word| if word.is_empty() { "_" } else { word });
        self.add_row(Vec::from_iter(words).join(" "), spans)
    }

    /// Adds a row, or fails if the board is too large. Callers cut a long row off one square past the limit.
    fn add_row(&mut self, text: String, spans: Vec<Span>) -> Result<(), Finding> {
        if spans.len() > MAX_SIDE || self.grid.rows.len() == MAX_SIDE {
            return Err(Fault::TooLarge.at(self.grid.span));
        }
        self.grid.rows.push(text);
        self.grid.squares.push(spans);
        Ok(())
    }

    fn finish(self, layer: Option<&str>) -> Result<TileGrid, Finding> {
        let Some(&(square, _, span)) = self.unknown.first() else { return Ok(self.grid) };
        let symbols = self.unknown.into_iter().map(|(_, symbol, _)| symbol).collect();
        Err(Fault::UnknownTiles { square, symbols, rows: self.grid.rows.into(), layer: layer.map(Box::from) }.at(span))
    }
}

#[inline]
fn symbol_at<'a>(line: TextRow<'a>, offset: usize, character: char) -> (&'a str, Span) {
    let symbol = &line.text[offset..][..character.len_utf8()];
    (symbol, line.string.span_of(symbol))
}
