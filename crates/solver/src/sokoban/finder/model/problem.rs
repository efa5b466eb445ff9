//! The start and the goals of a level, in the finder's cell numbers.

use pathfinding::prelude::bfs_reach;

use super::floor::{Cell, Floor};
use crate::game::square::Direction;
use crate::grid::geometry::Index;
use crate::grid::rules::Position;
use crate::sokoban::frozen;
use crate::sokoban::warehouse::Warehouse;

/// The position to solve. Boxes that are frozen from the start count as walls, so they and the goals under them are
/// left out.
#[derive(Clone)]
pub(crate) struct Problem {
    pub boxes: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub player: Cell,
}

impl Problem {
    /// Returns the problem and its floor, which is every square that the player could reach if only the frozen boxes
    /// were there.
    pub fn new(level: &Warehouse, start: &Position) -> (Floor, Self) {
        let frozen = &frozen::frozen_boxes(level, &start.pieces, start.mover);
        let steps = |&square: &Index| {
            let around = Direction::ALL.into_iter().filter_map(move |direction| level.open_neighbor(square, direction));
            around.filter(|next| frozen.binary_search(next).is_err())
        };
        let mut squares: Vec<Index> = bfs_reach(start.mover, steps).collect();
        squares.sort_unstable();
        let goals = (0..squares.len()).filter(|&cell| level.is_goal(squares[cell])).collect();
        let floor = Floor::new(level.grid, squares);
        let boxes = start.pieces.iter().filter_map(|&square| floor.cell_at(square)).collect();
        let player = floor.cell_at(start.mover).expect("the floor is where the player can go");
        (floor, Self { boxes, goals, player })
    }
}
