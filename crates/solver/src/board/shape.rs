//! Recognizes a board that has only been turned, mirrored or redecorated.

use super::kind::Kind;
use super::play::Board;
use crate::game::square::Square;
use crate::grid::geometry::Grid;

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
        let (room, corner) = Grid::around(self.rules.labels(&self.position, 0).iter().map(|&(square, _)| square));
        let player = Square { x: self.player().x - corner.x, y: self.player().y - corner.y };
        // The player's place in the room usually picks one turn, which saves making the others.
        let outline = |turn| {
            let (grid, player) = room.turn(turn, player);
            (grid.width, grid.index(player))
        };
        let least = (0..8).map(outline).min();
        let image = |turn| {
            let squares = self.rules.labels(&self.position, turn);
            let (grid, corner) = Grid::around(squares.iter().map(|&(square, _)| square));
            let mut labels = vec![0; grid.area()];
            for (square, label) in squares {
                labels[(square.y - corner.y) * grid.width + square.x - corner.x] = label;
            }
            Shape { kind: self.kind(), width: grid.width, labels }
        };
        (0..8).filter(|&turn| Some(outline(turn)) == least).map(image).min().expect("some turn is the least")
    }
}
