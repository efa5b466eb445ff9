//! A board in standard notation, with the place in the file that each square came from.

use pargate_formats::source_text::Span;
use pargate_solver::Square;

#[derive(Debug, Default)]
pub struct TileGrid {
    pub span: Span,
    pub rows: Vec<String>,
    /// For each row, a span for each square.
    pub(crate) squares: Vec<Vec<Span>>,
}

impl TileGrid {
    /// Where the first few of `squares` are in the file, or the whole board if there are none.
    pub(crate) fn marks(&self, squares: impl Iterator<Item = Square>) -> Vec<Span> {
        let find = |square: Square| self.squares.get(square.y)?.get(square.x).copied();
        let marks: Vec<_> = squares.take(8).filter_map(find).collect();
        if marks.is_empty() { vec![self.span] } else { marks }
    }
}
