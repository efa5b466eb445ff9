//! Adds up the grids that `keys.layers` names. Each square holds everything that any of them puts there.

use pargate_formats::source_text::Span;

use crate::finding::{Fault, Finding};
use crate::grid::pieces::{self, FLOOR, Piece};
use crate::grid::raw_grid::{GridForm, RawGrid, StackedGrid};
use crate::tile_grid::TileGrid;

/// Returns the sum of a stack. `convert` gives the tiles of one grid, under the legend of the layer with that name.
pub(super) fn add_up(
    stack: Vec<StackedGrid>,
    mut convert: impl FnMut(RawGrid, &str) -> Result<TileGrid, Finding>,
) -> Result<TileGrid, Finding> {
    let mut first: Option<(String, TileGrid)> = None;
    let mut added = Vec::new();
    for StackedGrid { name, grid } in stack {
        // Lists of points have no size to compare, so they are placed on the grids.
        if let Ok(GridForm::Layers(lists)) = &grid.form {
            added.extend(lists.pieces()?);
            continue;
        }
        let grid = convert(grid, &name)?;
        match &first {
            None => first = Some((name, grid)),
            Some((first_name, first)) if first.size() != grid.size() => {
                let fault = Fault::LayerSizes { names: [name, first_name.clone()], sizes: [grid.size(), first.size()] };
                return Err(Finding { fault, spans: vec![grid.span.start_point(), first.span.start_point()] });
            }
            Some(_) => added.extend(pieces_of(&grid)),
        }
    }
    let (_, first) = first.expect("a stack has a layer that is a grid or has a fault");
    place(first, &added)
}

fn pieces_of(grid: &TileGrid) -> impl Iterator<Item = Piece> {
    grid.rows.iter().zip(&grid.squares).zip(0..).flat_map(|((row, spans), y)| {
        let piece = move |((tile, &span), x)| Piece { point: [x, y], content: pieces::content(tile), span };
        row.chars().zip(spans).zip(0..).map(piece)
    })
}

/// Puts `added` on `grid`. Floor adds nothing, so a square keeps the span of the last thing that is put on it.
fn place(grid: TileGrid, added: &[Piece]) -> Result<TileGrid, Finding> {
    let [width, height] = grid.size();
    let TileGrid { span: whole, rows, mut squares } = grid;
    let mut rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    for &Piece { point, content, span } in added.iter().filter(|piece| piece.content != FLOOR) {
        let [x, y] = point.map(|coordinate| usize::try_from(coordinate).unwrap_or(usize::MAX));
        if x >= width || y >= height {
            return Err(Fault::PieceOffFloor.at(span));
        }
        if rows[y].len() <= x {
            rows[y].resize(x + 1, ' ');
            squares[y].resize(x + 1, span);
        }
        let below: Span = std::mem::replace(&mut squares[y][x], span);
        let overlap = || Finding { fault: Fault::Overlap, spans: vec![span, below] };
        rows[y][x] = pieces::tile(pieces::content(rows[y][x]) | content).ok_or_else(overlap)?;
    }
    Ok(TileGrid { span: whole, rows: rows.into_iter().map(String::from_iter).collect(), squares })
}
