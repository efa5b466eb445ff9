//! Detects rows that stand between walls and hold pieces, in the legend's tiles. Any markup may lie between the rows.

use pargate_formats::source_text::Span;

use super::detector::{Detector, Shape, Sighting};
use super::rows::{Pieces, Position, Row, Symbol};

/// A row may have this many symbols that are no tiles, so that a typo does not hide its board.
const MAX_TYPOS: usize = 2;
/// A tag or a call around each row makes a few other rows between two of a board.
const MAX_ROWS_BETWEEN: usize = 8;

#[derive(Default)]
pub(super) struct Walled(Option<Run>);

struct Run {
    span: Span,
    last: Position,
    rows: usize,
    /// Whether a row is only wall, as a board's first and last are.
    has_solid_row: bool,
    pieces: Pieces,
    /// Whether the walls are letters or numbers, which any table may happen to have.
    has_plain_walls: bool,
}

impl Detector for Walled {
    fn push(&mut self, row: &Row) -> Option<Sighting> {
        let inside = between_walls(row.symbols).or_else(|| open_on_one_side(row))?;
        let mut pieces = Pieces::default();
        pieces.add(inside.iter().map(|symbol| symbol.tile));
        let has_plain_walls = inside.iter().any(|symbol| symbol.is_wall() && !symbol.is_punctuation());
        let is_all_tiles = || row.symbols.iter().all(|symbol| symbol.tile.is_some());
        let opens_line = || row.is_whole_line && !row.has_cells && row.symbols[0].is_wall() && pieces.others == 0;
        if pieces.others > MAX_TYPOS || has_plain_walls && !is_all_tiles() && !opens_line() {
            return None;
        }
        // Among plain walls only one player shows a board, so a second one starts another.
        let is_over = |run: &mut Run| {
            !row.follows(run.last, 2, MAX_ROWS_BETWEEN)
                || has_plain_walls && run.pieces.players > 0 && pieces.players > 0
        };
        let ended = self.0.take_if(is_over).and_then(Run::board);
        let is_solid = pieces.kinds() + pieces.others == 0 && inside.len() > 2;
        // A flat board has all its rows in one, and a lone line of a board is the rest of one.
        let is_flat = inside.len() > 12 && inside[..4].iter().chain(&inside[inside.len() - 4..]).all(Symbol::is_wall);
        let is_alone = is_flat || row.is_whole_line && !has_plain_walls && is_all_tiles();
        let run = self.0.get_or_insert(Run {
            span: row.span,
            last: row.position(),
            rows: 0,
            has_solid_row: false,
            pieces: Pieces::default(),
            has_plain_walls,
        });
        run.span = run.span.join(row.span);
        run.last = row.position();
        run.rows += 1;
        run.has_solid_row |= is_solid;
        run.pieces.add(inside.iter().map(|symbol| symbol.tile));
        if is_alone && pieces.players == 1 && pieces.boxes > 0 && pieces.off_goals > 0 && pieces.others == 0 {
            run.rows += 2;
            run.has_solid_row = true;
        }
        ended.or_else(|| self.0.take_if(|run| is_solid && run.is_board()).and_then(Run::board))
    }

    fn finish(&mut self) -> Option<Sighting> {
        self.0.take()?.board()
    }
}

impl Run {
    fn is_board(&self) -> bool {
        let Pieces { players, boxes, goals, off_goals, others } = self.pieces;
        let has_enough_pieces = match self.rows {
            _ if self.has_plain_walls => self.rows > 2 && players == 1 && boxes > 0,
            // A room with only a player in it is an editor's blank page.
            3.. if others == 0 => off_goals > 0 && boxes + goals > 0 || players == 1 && boxes > 0,
            2.. => off_goals > 0 && self.pieces.kinds() > 1,
            _ => false,
        };
        self.has_solid_row && has_enough_pieces
    }

    fn board(self) -> Option<Sighting> {
        self.is_board().then_some(Sighting { span: self.span, shape: Shape::Sokoban })
    }
}

/// Returns the symbols from the first wall to the last, if there are two.
fn between_walls(symbols: &[Symbol]) -> Option<&[Symbol]> {
    let first = symbols.iter().position(Symbol::is_wall)?;
    let last = symbols.iter().rposition(Symbol::is_wall).filter(|&last| last > first)?;
    Some(&symbols[first..=last])
}

/// Returns a row that has lost one of its two walls. Only tiles with several kinds of piece show that it was one.
fn open_on_one_side<'r>(row: &Row<'r>) -> Option<&'r [Symbol]> {
    let symbols = row.symbols;
    if !symbols.first()?.is_wall() && !symbols.last()?.is_wall() || !symbols.iter().all(Symbol::is_punctuation) {
        return None;
    }
    let mut pieces = Pieces::default();
    pieces.add(symbols.iter().map(|symbol| symbol.tile));
    (pieces.others == 0 && pieces.off_goals > 0 && pieces.kinds() > 1).then_some(symbols)
}
