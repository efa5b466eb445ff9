//! Detects a board without walls around it: rows of nothing but tiles, with a player, a box and a goal.

use pargate_formats::source_text::Span;

use super::detector::{Detector, Hints, Shape, Sighting};
use super::rows::{Pieces, Position, Row, Symbol};

pub(super) struct Borderless {
    /// Whether the game has such boards. If so, a single row counts too, and so do letters and numbers.
    is_expected: bool,
    run: Option<Run>,
}

struct Run {
    span: Span,
    last: Position,
    rows: usize,
    width: usize,
    pieces: Pieces,
}

impl Borderless {
    pub fn new(hints: Hints) -> Self {
        Self { is_expected: hints.allows_borderless, run: None }
    }
}

impl Detector for Borderless {
    fn push(&mut self, row: &Row) -> Option<Sighting> {
        let is_tile = |symbol: &Symbol| symbol.tile.is_some() && (self.is_expected || symbol.is_punctuation());
        if !row.symbols.iter().all(is_tile) || row.width() < 2 || row.is_in_expression {
            self.run = None;
            return None;
        }
        // Rows on lines of their own may have lost their last spaces. Strings side by side, such as a shell's `"$@"`
        // and `".."`, must be of one width.
        let continues =
            |run: &Run| row.follows(run.last, 3, 0) && (row.is_whole_line || row.width() == run.width && run.width > 2);
        self.run.take_if(|run| !continues(run) || run.pieces.players > 1);
        let first =
            Run { span: row.span, last: row.position(), rows: 0, width: row.width(), pieces: Pieces::default() };
        let run = self.run.get_or_insert(first);
        run.span = run.span.join(row.span);
        run.last = row.position();
        run.rows += 1;
        run.pieces.add(row.symbols.iter().map(|symbol| symbol.tile));
        // A list of the tiles themselves has each once, and a wall among them.
        let is_one_row = self.is_expected && !row.has_cells && !row.symbols.first().is_some_and(Symbol::is_wall);
        let is_board = run.pieces.kinds() == 3 && run.pieces.off_goals > 0 && (run.rows > 1 || is_one_row);
        let has_one_player = run.pieces.players == 1;
        self.run.take_if(|_| is_board && has_one_player).map(|run| Sighting { span: run.span, shape: Shape::Sokoban })
    }
}
