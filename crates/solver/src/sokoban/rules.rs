//! The rules of Sokoban, written for clarity. The plain BFS searches with them, and every solution is replayed by them.

use super::exact::tuning::Tuning;
use super::warehouse::{Ground, Warehouse};
use super::{exact, finder, obstacle, parse, text_layout};
use crate::game::solution::{Metric, Step};
use crate::game::square::{Direction, Square};
use crate::grid::error::BoardError;
use crate::grid::finder::Finder;
use crate::grid::geometry::Grid;
use crate::grid::rules::{ExactSearch, Obstacle, Position, Rules};
use crate::search::options::Options;

impl Rules for Warehouse {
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
            // The moved box is the only one out of order, and by at most a row of others, so a short rotation restores
            // the order.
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
        text_layout::unambiguous(rows)
    }

    fn position(&self, rows: &[&str]) -> Result<Position, BoardError> {
        parse::position(self, rows)
    }

    fn labels(&self, position: &Position, symmetry: usize) -> Vec<(Square, u32)> {
        let label = |square| {
            let has_box = position.pieces.binary_search(&square).is_ok();
            let flags = [self.is_goal(square), has_box, square == position.mover];
            // The leading 1 bit keeps the label from being 0.
            let label = flags.iter().fold(1, |label, &flag| 2 * label + u32::from(flag));
            let (_, image) = self.grid.transform(symmetry, self.grid.square(square));
            (image, label)
        };
        self.grid.indices().filter(|&square| self.in_room(square)).map(label).collect()
    }

    /// Returns the logarithm of the number of ways to place the boxes on live squares.
    fn difficulty(&self, position: &Position) -> f64 {
        let live = self.live.iter().filter(|&&live| live).count();
        let boxes = position.pieces.iter().filter(|&&square| self.is_live(square)).count();
        (0..boxes).map(|placed| ((live - placed) as f64 / (placed + 1) as f64).ln()).sum()
    }

    fn obstacle(&self, position: &Position) -> Option<Obstacle> {
        obstacle::find(self, position)
    }

    fn dead_squares(&self) -> Vec<Square> {
        let dead = self.grid.indices().filter(|&square| self.in_room(square) && !self.is_live(square));
        dead.map(|square| self.grid.square(square)).collect()
    }

    fn exact_search(&self, position: &Position, options: &Options) -> ExactSearch {
        exact::start(self, position, options, Tuning::default())
    }

    fn finder(&self, position: &Position, metric: Metric) -> Option<Box<dyn Finder>> {
        finder::start(self, position, metric)
    }
}
