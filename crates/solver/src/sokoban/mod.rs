//! Sokoban: the plain rules, and the fast search that is tested against them.

mod fast;
mod parse;
#[cfg(test)]
mod step_tests;
#[cfg(test)]
mod tests;

pub use parse::SokobanRules;

use crate::engine::Engine;
use crate::grid::{Grid, Index};
use crate::rules::{Position, Rules};
use crate::{Algorithm, BoardError, Direction, Kind, Obstacle, Options, Square, Step};

/// What stands on a square for the whole level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ground {
    /// Past the end of a short row.
    Outside,
    Wall,
    Floor,
    Goal,
}

/// A level without its player and boxes. A [`Position`]'s pieces are the boxes' squares, sorted.
#[derive(Debug)]
struct Warehouse {
    grid: Grid,
    ground: Vec<Ground>,
    /// The squares that the player could reach if there were no boxes. The rest is decoration.
    room: Vec<bool>,
    /// The squares of the room from which a lone box can be pushed to a goal, given a player who
    /// can always get behind it. Other boxes only hinder, so a box anywhere else is lost.
    live: Vec<bool>,
}

impl Warehouse {
    fn new(grid: Grid, ground: Vec<Ground>, player: Index) -> Self {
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

    fn ground(&self, square: Index) -> Ground {
        self.ground[usize::from(square)]
    }

    fn is_goal(&self, square: Index) -> bool {
        self.ground(square) == Ground::Goal
    }

    fn in_room(&self, square: Index) -> bool {
        self.room[usize::from(square)]
    }

    fn is_live(&self, square: Index) -> bool {
        self.live[usize::from(square)]
    }

    fn open_neighbor(&self, square: Index, direction: Direction) -> Option<Index> {
        self.grid.neighbor(square, direction).filter(|&next| matches!(self.ground(next), Ground::Floor | Ground::Goal))
    }
}

impl Rules for Warehouse {
    fn kind(&self) -> Kind {
        Kind::Sokoban
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn step(&self, position: &mut Position, direction: Direction) -> Option<Step> {
        let boxes = &mut position.pieces;
        let to = self.open_neighbor(position.mover, direction)?;
        let pushed = boxes.binary_search(&to).ok();
        if let Some(pushed) = pushed {
            let beyond = self.open_neighbor(to, direction)?;
            let sorted_place = boxes.binary_search(&beyond).err()?;
            boxes[pushed] = beyond;
            // Only this box is out of order, and by at most a row of others: a rotation sorts them, quickly.
            if sorted_place > pushed {
                boxes[pushed..sorted_place].rotate_left(1);
            } else {
                boxes[sorted_place..=pushed].rotate_right(1);
            }
        }
        position.mover = to;
        Some(Step { direction, pushes: pushed.is_some() })
    }

    fn is_won(&self, position: &Position) -> bool {
        position.pieces.iter().all(|&square| self.is_goal(square))
    }

    fn rows(&self, position: &Position) -> Vec<String> {
        let mut rows = vec![String::new(); self.grid.height];
        for square in self.grid.indices() {
            let [empty, with_box, with_player] = match self.ground(square) {
                Ground::Outside => continue,
                Ground::Wall => ['#'; 3],
                Ground::Floor => [' ', '$', '@'],
                Ground::Goal => ['.', '*', '+'],
            };
            let piece = position.pieces.binary_search(&square).map_or(empty, |_| with_box);
            rows[self.grid.square(square).y].push(if square == position.mover { with_player } else { piece });
        }
        rows
    }

    fn position(&self, rows: &[&str]) -> Result<Position, BoardError> {
        parse::position(self, rows)
    }

    fn labels(&self, position: &Position, turn: usize) -> Vec<(Square, u32)> {
        let label = |square| {
            let facts =
                [self.is_goal(square), position.pieces.binary_search(&square).is_ok(), square == position.mover];
            (
                self.grid.turn(turn, self.grid.square(square)).1,
                facts.iter().fold(1, |label, &fact| 2 * label + u32::from(fact)),
            )
        };
        self.grid.indices().filter(|&square| self.in_room(square)).map(label).collect()
    }

    /// The logarithm of the number of ways to place the boxes.
    fn difficulty(&self, position: &Position) -> f64 {
        let live = self.live.iter().filter(|&&live| live).count();
        let boxes = position.pieces.iter().filter(|&&square| self.is_live(square)).count();
        (0..boxes).map(|placed| ((live - placed) as f64 / (placed + 1) as f64).ln()).sum()
    }

    fn obstacle(&self, position: &Position) -> Option<Obstacle> {
        let lost = *position.pieces.iter().find(|&&square| !self.is_goal(square) && !self.is_live(square))?;
        let square = self.grid.square(lost);
        let why = if self.in_room(lost) { "can never be pushed to a goal" } else { "is walled off from the player" };
        Some(Obstacle { reason: format!("the box at {square} {why}"), squares: vec![square] })
    }

    fn engine(&self, position: &Position, options: &Options) -> Option<Box<dyn Engine>> {
        let tuning = fast::Tuning::default();
        (options.algorithm == Algorithm::Auto).then(|| fast::engine(self, position, options.metric, tuning))
    }
}
