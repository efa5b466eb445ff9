//! The plain rules of sliding tiles, and the choice of searches for them.

use super::exact::ExactTileSearch;
use super::level::{TileLevel, manhattan};
use super::{finder, parity, parse};
use crate::game::solution::{MAX_STEPS, Metric, Step};
use crate::game::square::{Direction, Square};
use crate::grid::error::BoardError;
use crate::grid::finder::Finder;
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::{ExactSearch, Obstacle, Position, Rules};
use crate::search::options::Options;

/// An estimate of how much Manhattan distance adds 1 to the logarithm of a proof's work. It only ranks boards.
const DISTANCE_PER_DIFFICULTY: f64 = 2.5;

impl Rules for TileLevel {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn step(&self, position: &mut Position, direction: Direction) -> Option<Step> {
        let to = self.grid.neighbor(position.mover, direction)?;
        position.pieces.swap(position.mover.into(), to.into());
        position.mover = to;
        Some(Step { direction, pushes: false })
    }

    fn is_won(&self, position: &Position) -> bool {
        position.pieces.iter().copied().eq(self.grid.indices())
    }

    fn rows(&self, position: &Position) -> Vec<String> {
        let word = |&home: &Index| if home == self.blank_home { "_".into() } else { self.number(home).to_string() };
        position.pieces.chunks(self.grid.width).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" ")).collect()
    }

    fn position(&self, rows: &[&str]) -> Result<Position, BoardError> {
        parse::position(self, rows)
    }

    fn labels(&self, position: &Position, symmetry: usize) -> Vec<(Square, u32)> {
        let label = |(square, &home): (Index, &Index)| {
            let [(grid, place), (_, home)] =
                [square, home].map(|index| self.grid.transform(symmetry, self.grid.square(index)));
            // The label packs the piece's home with a bit that marks the blank. Adding 1 makes it nonzero.
            (place, 1 + 2 * u32::from(grid.index(home)) + u32::from(square == position.mover))
        };
        self.grid.indices().zip(&position.pieces).map(label).collect()
    }

    fn lower_bound(&self, position: &Position) -> u32 {
        manhattan(self.grid, position)
    }

    fn difficulty(&self, position: &Position) -> f64 {
        f64::from(manhattan(self.grid, position)) / DISTANCE_PER_DIFFICULTY
    }

    fn obstacle(&self, position: &Position) -> Option<Obstacle> {
        parity::obstacle(self, position)
    }

    /// Each step moves the blank to the other checkerboard color, so every solution has the parity of the blank's
    /// distance from its home.
    fn length_parity(&self, position: &Position) -> Option<u32> {
        Some(self.grid.distance(position.mover, self.blank_home) % 2)
    }

    fn exact_search(&self, position: &Position, options: &Options) -> ExactSearch {
        Box::new(ExactTileSearch::new(self.grid, position, options))
    }

    fn finder(&self, position: &Position, _: Metric) -> Option<Box<dyn Finder>> {
        // The Manhattan distance is a lower bound, so above the limit every solution is too long to keep.
        let may_fit_step_limit = manhattan(self.grid, position) as usize <= MAX_STEPS;
        may_fit_step_limit.then(|| finder::start(self.grid, position))
    }

    fn is_solved_by_parity(&self) -> bool {
        true
    }
}
