//! What stays the same throughout a Sokoban level.

use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};

/// What stands on a square for the whole level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// Past the end of a short row.
    Outside,
    Wall,
    Floor,
    Goal,
}

/// A level without its player and boxes. A position's pieces are the boxes' squares, sorted.
#[derive(Debug)]
pub(super) struct Warehouse {
    pub grid: Grid,
    ground: Vec<Ground>,
    /// The squares that the player could reach if there were no boxes. The rest is decoration.
    room: Vec<bool>,
    /// The squares of the room from which a lone box can be pushed to a goal, given a player who
    /// can always get behind it. Other boxes only hinder, so a box anywhere else is lost.
    pub live: Vec<bool>,
}

impl Warehouse {
    pub fn new(grid: Grid, ground: Vec<Ground>, player: Index) -> Self {
        let mut level = Self { grid, ground, room: Vec::new(), live: Vec::new() };
        level.room = level.flood(vec![player], |from, direction| level.open_neighbor(from, direction));
        let goals = grid.indices().filter(|&square| level.is_goal(square) && level.in_room(square));
        level.live = level.flood(goals.collect(), |from, direction| {
            level.open_neighbor(from, direction).filter(|&to| level.open_neighbor(to, direction).is_some())
        });
        level
    }

    fn flood(&self, mut pending: Vec<Index>, step: impl Fn(Index, Direction) -> Option<Index>) -> Vec<bool> {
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

    pub fn open_neighbor(&self, square: Index, direction: Direction) -> Option<Index> {
        self.grid.neighbor(square, direction).filter(|&next| matches!(self.ground(next), Ground::Floor | Ground::Goal))
    }
}
