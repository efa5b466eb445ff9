//! Detects a sliding-tile board: rows of one width that have each number from 1 up once, and a blank.

use std::ops::RangeInclusive;

use pargate_formats::source_text::Span;

use super::detector::{Detector, Hints, Shape, Sighting};
use super::rows::{Position, Row, Symbol, SymbolId};

/// A permutation of any other size is as likely a table of indices, unless something else speaks for a board.
const USUAL_SQUARES: RangeInclusive<usize> = 9..=49;
const USUAL_WIDTHS: RangeInclusive<usize> = 2..=7;
const MAX_SQUARES: usize = 1000;

pub(super) struct Permutation {
    is_expected: bool,
    run: Option<Run>,
}

/// Rows of numbers that follow each other. They count only if they are boards from first to last, since a longer
/// table may well have a permutation somewhere in it.
struct Run {
    last: Position,
    width: usize,
    /// The numbers of the board that is being read, with 0 for the blank.
    numbers: Vec<usize>,
    has_blank_sign: bool,
    span: Span,
    first_board: Option<Span>,
    is_table: bool,
}

impl Permutation {
    pub fn new(hints: Hints) -> Self {
        Self { is_expected: hints.has_tile_levels || !hints.collections.is_empty(), run: None }
    }
}

impl Detector for Permutation {
    fn push(&mut self, row: &Row) -> Option<Sighting> {
        let is_blank = |symbol: &Symbol| symbol.id == SymbolId::Character('_');
        if !row.has_cells || !row.symbols.iter().all(|symbol| is_blank(symbol) || symbol.number().is_some()) {
            return self.finish();
        }
        let continues =
            |run: &Run| row.follows(run.last, if row.is_whole_line { 1 } else { 3 }, 0) && row.width() == run.width;
        let ended = if self.run.as_ref().is_some_and(continues) { None } else { self.finish() };
        let run = self.run.get_or_insert_with(|| Run::new(row));
        run.last = row.position();
        let numbers = || row.symbols.iter().map(|symbol| symbol.number().unwrap_or(0));
        if run.is_table || run.numbers.len() + row.width() > MAX_SQUARES {
            run.is_table = true;
            return ended;
        }
        if numbers().any(|number| run.numbers.contains(&number)) {
            run.end_board(self.is_expected);
        }
        run.span = if run.numbers.is_empty() { row.span } else { run.span.join(row.span) };
        run.numbers.extend(numbers());
        run.has_blank_sign |= row.symbols.iter().any(is_blank);
        ended
    }

    fn finish(&mut self) -> Option<Sighting> {
        let mut run = self.run.take()?;
        run.end_board(self.is_expected);
        run.first_board.filter(|_| !run.is_table).map(|span| Sighting { span, shape: Shape::SlidingTiles })
    }
}

impl Run {
    fn new(row: &Row) -> Self {
        Self {
            last: row.position(),
            width: row.width(),
            numbers: Vec::new(),
            has_blank_sign: false,
            span: row.span,
            first_board: None,
            is_table: false,
        }
    }

    fn end_board(&mut self, is_expected: bool) {
        let numbers = std::mem::take(&mut self.numbers);
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        self.is_table |= numbers.len() <= self.width || !sorted.iter().copied().eq(0..numbers.len());
        // Numbers in order are an index or a picture of the goal, and no level.
        let is_in_order = numbers.strip_suffix(&[0]).unwrap_or(&numbers).is_sorted();
        let has_usual_size = USUAL_SQUARES.contains(&numbers.len()) && USUAL_WIDTHS.contains(&self.width);
        if !is_in_order && (is_expected || self.has_blank_sign || has_usual_size) {
            self.first_board.get_or_insert(self.span);
        }
    }
}
