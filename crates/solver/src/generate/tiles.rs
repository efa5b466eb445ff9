//! Tile levels. A breadth-first search from the goal gives exact distances as far as it goes, which
//! for a small board is all the way. Beyond that, a walk leads on away from the goal.

use fastrand::Rng;

use super::{Judge, Maker, PATIENCE, below};
use crate::grid::Grid;
use crate::reached::Reached;
use crate::{Board, Direction, Metric};

/// Enough for all of the 8-puzzle.
const MAX_STORED_TILES: usize = 2_000_000;

pub(super) struct Scrambles {
    goal: Board,
    reached: Reached,
    /// Where each layer starts in `reached`, and then where the last one ends.
    bounds: Vec<usize>,
    is_complete: bool,
}

impl Scrambles {
    pub fn new(grid: Grid) -> Result<Self, String> {
        let numbers: Vec<_> = (1..=grid.area()).map(|number| (number % grid.area()).to_string()).collect();
        let rows: Vec<_> = numbers.chunks(grid.width.max(1)).map(|row| row.join(" ")).collect();
        let goal = Board::tiles(&rows).map_err(|error| error.to_string())?;
        let (mut reached, mut bounds, mut is_complete) = (Reached::default(), vec![0, 1], false);
        reached.insert(goal.position.clone(), None);
        while !is_complete && reached.len() * grid.area() < MAX_STORED_TILES {
            for id in bounds[bounds.len() - 2]..reached.len() {
                for direction in Direction::ALL {
                    let mut next = reached.position(id).clone();
                    goal.rules.step(&mut next, direction).and_then(|_| reached.insert(next, None));
                }
            }
            is_complete = bounds.last() == Some(&reached.len());
            bounds.extend((!is_complete).then_some(reached.len()));
        }
        Ok(Self { goal, reached, bounds, is_complete })
    }
}

impl Maker for Scrambles {
    fn propose(&mut self, target: u32, _: usize, random: &mut Rng, judge: &mut Judge) -> Option<Board> {
        let depth = (target as usize).min(self.bounds.len() - 2);
        let id = self.bounds[depth] + below(random, self.bounds[depth + 1] - self.bounds[depth]);
        let mut board = Board { position: self.reached.position(id).clone(), ..self.goal.clone() };
        let mut distance = depth as u32;
        let give_up_at = judge.work + PATIENCE / 4;
        // No walk is longer than what is missing, so none goes past the target.
        while !self.is_complete && distance < target && judge.work < give_up_at {
            let mut further = board.clone();
            let mut back = None;
            for _ in 0..(target - distance).min(50) {
                let mut ways = Direction::ALL.into_iter().cycle().skip(below(random, 4));
                back = ways.find(|&way| Some(way) != back && further.step(way).is_some()).map(Direction::opposite);
            }
            // The last board that could be proved is as near as this size gets.
            let Some(solution) = judge.solve(&further) else { break };
            distance = solution.length(Metric::Moves);
            board = further;
        }
        Some(board)
    }

    fn choices(&self) -> usize {
        1
    }
}
