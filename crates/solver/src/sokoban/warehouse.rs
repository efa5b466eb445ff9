//! The fixed parts of a Sokoban level: its walls, floor, goals and dead squares.

use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};

/// The terrain of a square, which never changes during play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// The square lies past the end of a short row.
    Outside,
    Wall,
    Floor,
    Goal,
}

/// A level without its player and boxes. In a position of this level, the pieces are the boxes' squares, sorted.
#[derive(Debug, Clone)]
pub(super) struct Warehouse {
    pub grid: Grid,
    ground: Vec<Ground>,
    /// Whether the player could reach each square if there were no boxes. The other squares are decoration.
    room: Vec<bool>,
    /// Whether a lone box can be pushed from each square of the room to a goal, assuming that the player can always get
    /// behind it. Other boxes only get in the way, so a box on any other square of the room is deadlocked.
    pub live: Vec<bool>,
}

impl Warehouse {
    pub fn new(grid: Grid, ground: Vec<Ground>, player: Index) -> Self {
        let mut level = Self { grid, ground, room: Vec::new(), live: Vec::new() };
        level.room = level.flood_fill(vec![player], |from, direction| level.open_neighbor(from, direction));
        let goals = grid.indices().filter(|&square| level.is_goal(square) && level.in_room(square));
        // The live squares are those to which a box can be pulled from a goal.
        level.live = level.flood_fill(goals.collect(), |from, direction| {
            level.open_neighbor(from, direction).filter(|&to| level.open_neighbor(to, direction).is_some())
        });
        level
    }

    /// Marks every square that repeated use of `step` reaches from the squares in `pending`.
    fn flood_fill(&self, mut pending: Vec<Index>, step: impl Fn(Index, Direction) -> Option<Index>) -> Vec<bool> {
        let mut reached = vec![false; self.grid.area()];
        pending.iter().for_each(|&start| reached[usize::from(start)] = true);
        while let Some(square) = pending.pop() {
            for next in Direction::ALL.into_iter().filter_map(|direction| step(square, direction)) {
                if !std::mem::replace(&mut reached[usize::from(next)], true) {
                    pending.push(next);
                }
            }
        }
        reached
    }

    pub fn ground(&self, square: Index) -> Ground {
        self.ground[usize::from(square)]
    }

    pub fn is_goal(&self, square: Index) -> bool {
        self.ground(square) == Ground::Goal
    }

    pub fn in_room(&self, square: Index) -> bool {
        self.room[usize::from(square)]
    }

    pub fn is_live(&self, square: Index) -> bool {
        self.live[usize::from(square)]
    }

    /// Returns the adjacent square in `direction`, if it is floor or a goal.
    pub fn open_neighbor(&self, square: Index, direction: Direction) -> Option<Index> {
        self.grid.neighbor(square, direction).filter(|&next| matches!(self.ground(next), Ground::Floor | Ground::Goal))
    }
}
