//! Recognizes a board that has only been turned, mirrored or redecorated.

use crate::grid::Grid;
use crate::{Board, Kind};

/// A value that is equal for two boards exactly when one is a flip or turn of the other. What the
/// player can never reach does not count, and neither do the numbers on tiles.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    kind: Kind,
    width: usize,
    labels: Vec<u32>,
}

impl Board {
    /// The board's [`Shape`].
    ///
    /// ```
    /// use pargate_solver::Board;
    ///
    /// let across = Board::sokoban(&["#####", "#@$.#", "#####"])?;
    /// let upward = Board::sokoban(&["###", "#.#", "#$#", "#@#", "###"])?;
    /// assert_eq!(across.shape(), upward.shape());
    /// assert_ne!(across.shape(), across.after("r")?.shape());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shape(&self) -> Shape {
        let image = |turn| {
            let squares = self.rules.labels(&self.position, turn);
            let (grid, corner) = Grid::around(squares.iter().map(|&(square, _)| square));
            let mut labels = vec![0; grid.area()];
            for (square, label) in squares {
                labels[(square.y - corner.y) * grid.width + square.x - corner.x] = label;
            }
            Shape { kind: self.kind(), width: grid.width, labels }
        };
        (1..8).map(image).fold(image(0), Shape::min)
    }
}
