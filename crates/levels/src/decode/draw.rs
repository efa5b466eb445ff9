//! From a raw grid in a game's own symbols to a tile grid in the standard ones.

use pargate_formats::source_text::Span;
use pargate_solver::{Kind, LevelSpec, MAX_SIDE, Square, rows, run_length};

use crate::config::legend::Legend;
use crate::context::Context;
use crate::context::Layout;
use crate::finding::{Fault, Finding, UNKNOWN};
use crate::level::Size;
use crate::limits::MAX_AREA;
use crate::raw_grid::{self, Form, Line, RawGrid};
use crate::tile_counts::Numbers;
use crate::tile_grid::TileGrid;

/// The kind of a level that does not state one.
pub(super) fn kind_of(raw: &RawGrid, legend: &Legend) -> Kind {
    let texts = raw.texts();
    let Some(numbers) = Numbers::new(&texts) else { return Kind::Sokoban };
    if legend.is_empty() {
        return LevelSpec::new(&texts).puzzle();
    }
    // With a legend, a row such as "10401" is five squares.
    let is_parted = matches!(raw.form, Ok(Form::Cells(_))) || texts.iter().any(|row| rows::words(row).count() > 1);
    if is_parted && numbers.are_all_different() { Kind::Tiles } else { Kind::Sokoban }
}

/// What decides how much of a raw grid is board.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub kind: Kind,
    pub edge_is_wall: bool,
    pub size: Size,
}

/// Every square is counted in `squares`, even those of a raw grid that has a fault.
pub(super) fn draw(context: &Context, raw: RawGrid, frame: Frame, squares: &mut usize) -> Result<TileGrid, Finding> {
    let mut canvas = Canvas { legend: &context.legend, grid: TileGrid::default(), unknown: Vec::new() };
    canvas.grid.span = raw.node.span;
    let drawn = match (raw.form, frame.kind) {
        (Err(finding), _) => Err(finding),
        (Ok(Form::Layers(layers)), _) => return layers.draw(raw.node.span, frame.edge_is_wall, frame.size, squares),
        (Ok(Form::Lines(lines)), Kind::Tiles) => canvas.tile_lines(&lines),
        (Ok(Form::Lines(lines)), _) if context.layout == (Layout::Collection { has_run_lengths: true }) => {
            lines.iter().try_for_each(|&line| canvas.run_lengths(line))
        }
        (Ok(Form::Lines(lines)), _) => without_margins(&lines, frame.size).iter().try_for_each(|&it| canvas.line(it)),
        (Ok(Form::Cells(rows)), kind) => rows.iter().try_for_each(|row| {
            let cells = row.iter().map(|node| (raw_grid::cell(node), node.span));
            if kind == Kind::Tiles { canvas.tile_row(cells) } else { canvas.sokoban_row(cells, '_') }
        }),
    };
    let rows = &canvas.grid.squares;
    *squares += rows.len() * rows.iter().map(|row| row.len().max(8)).max().unwrap_or(0);
    // Finding such a fault may take as long as grid the largest board.
    if drawn.as_ref().is_err_and(|finding| matches!(finding.fault, Fault::TooLarge | Fault::BadRunLengths(_))) {
        *squares += MAX_AREA;
    }
    drawn.and_then(|()| canvas.finish())
}

/// Without empty rows at either end, unless the stated height counts them.
fn without_margins<'l, 'a>(lines: &'l [Line<'a>], size: Size) -> &'l [Line<'a>] {
    let is_drawn = |line: &Line| !line.text.is_empty();
    let end = lines.iter().rposition(is_drawn).map_or(0, |last| last + 1);
    let is_counted = size.height.is_some_and(|height| height >= end);
    &lines[if is_counted { 0 } else { lines.iter().position(is_drawn).unwrap_or(0) }..end]
}

struct Canvas<'l> {
    legend: &'l Legend,
    grid: TileGrid,
    /// The first few different symbols that are no tiles.
    unknown: Vec<(Square, String, Span)>,
}

impl Canvas<'_> {
    fn line(&mut self, line: Line) -> Result<(), Finding> {
        let symbols = line.text.char_indices().map(|(offset, character)| symbol_at(line, offset, character));
        self.sokoban_row(symbols, ' ')
    }

    fn run_lengths(&mut self, line: Line) -> Result<(), Finding> {
        let is_markup = |character: char| character.is_ascii_digit() || "()|".contains(character);
        if !line.text.contains(is_markup) {
            return self.line(line);
        }
        // A digit of the legend is a tile, so it hides from the expansion behind another character.
        let is_hidden = |character: char| is_markup(character) && self.legend.tile_of(character).is_some();
        let masked = line.text.replace(is_hidden, "#");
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

    /// A floor that shows stays `_`, and one that does not becomes `blank`: see [`LevelSpec::new`].
    fn sokoban_row<S: AsRef<str>>(
        &mut self,
        symbols: impl Iterator<Item = (S, Span)>,
        blank: char,
    ) -> Result<(), Finding> {
        let y = self.grid.rows.len();
        let mut text = String::with_capacity(symbols.size_hint().1.unwrap_or(0).min(MAX_SIDE));
        let mut spans = Vec::with_capacity(text.capacity());
        for (x, (symbol, span)) in symbols.take(MAX_SIDE + 1).enumerate() {
            let symbol = symbol.as_ref();
            match self.legend.tile(symbol) {
                Some(' ') if matches!(symbol, "" | " ") => text.push(blank),
                Some(' ') => text.push('_'),
                Some(tile) => text.push(tile),
                None => {
                    text.push(symbol.parse().unwrap_or(UNKNOWN));
                    if self.unknown.len() < 8 && self.unknown.iter().all(|(_, known, _)| known != symbol) {
                        self.unknown.push((Square { x, y }, symbol.into(), span));
                    }
                }
            }
            spans.push(span);
        }
        self.add_row(text, spans)
    }

    fn tile_lines(&mut self, lines: &[Line]) -> Result<(), Finding> {
        let mut drawn = lines.iter().filter(|line| !line.text.trim().is_empty());
        drawn.try_for_each(|line| self.tile_row(rows::words(line.text).map(|word| (word, line.string.span_of(word)))))
    }

    fn tile_row<S: AsRef<str>>(&mut self, words: impl Iterator<Item = (S, Span)>) -> Result<(), Finding> {
        let (words, spans): (Vec<S>, Vec<Span>) = words.take(MAX_SIDE + 1).unzip();
        let words = words.iter().map(|word| word.as_ref().trim()).map(|word| if word.is_empty() { "_" } else { word });
        self.add_row(Vec::from_iter(words).join(" "), spans)
    }

    fn add_row(&mut self, text: String, spans: Vec<Span>) -> Result<(), Finding> {
        if spans.len() > MAX_SIDE || self.grid.rows.len() == MAX_SIDE {
            return Err(Fault::TooLarge.at(self.grid.span));
        }
        self.grid.rows.push(text);
        self.grid.squares.push(spans);
        Ok(())
    }

    fn finish(self) -> Result<TileGrid, Finding> {
        let Some(&(square, _, span)) = self.unknown.first() else { return Ok(self.grid) };
        let symbols = self.unknown.into_iter().map(|(_, symbol, _)| symbol).collect();
        Err(Fault::UnknownTiles { square, symbols, rows: self.grid.rows.into() }.at(span))
    }
}

#[inline]
fn symbol_at<'a>(line: Line<'a>, offset: usize, character: char) -> (&'a str, Span) {
    let symbol = &line.text[offset..][..character.len_utf8()];
    (symbol, line.string.span_of(symbol))
}
