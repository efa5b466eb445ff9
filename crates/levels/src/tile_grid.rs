//! A board in standard notation, with the place in the file that each square came from.

use pargate_formats::source_text::Span;
use pargate_solver::Square;

/// A board in standard notation. It remembers where each square is written, so that findings can point at squares.
#[derive(Debug, Default)]
pub struct TileGrid {
    /// The span of the whole board.
    pub span: Span,
    /// The rows, with one character for each Sokoban square or one word for each sliding tile.
    pub rows: Vec<String>,
    /// The span of each square, row by row.
    pub(crate) squares: Vec<Vec<Span>>,
}

impl TileGrid {
    /// Returns the number of squares in the longest row, and the number of rows.
    pub(crate) fn size(&self) -> [usize; 2] {
        [self.squares.iter().map(Vec::len).max().unwrap_or(0), self.rows.len()]
    }

    /// Returns the spans of the first few `squares`, or the span of the whole board if none of them is in the grid.
    pub(crate) fn marks(&self, squares: impl Iterator<Item = Square>) -> Vec<Span> {
        const MAX_MARKS: usize = 8;
        let find = |square: Square| self.squares.get(square.y)?.get(square.x).copied();
        let marks: Vec<_> = squares.take(MAX_MARKS).filter_map(find).collect();
        if marks.is_empty() { vec![self.span] } else { marks }
    }
}
