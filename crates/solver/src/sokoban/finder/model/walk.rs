//! Single pushes, and the player's shortest walks between them.

use super::floor::{Cell, Floor};
use super::problem::Problem;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::sokoban::finder::effort;

/// One push of one box. The finder keeps a solution as a list of these, without the walks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Push {
    /// The box's square before the push, which is the player's square after it.
    pub from: Cell,
    pub direction: Direction,
}

/// Finds the player's shortest walks around a set of boxes, by breadth-first search.
pub(crate) struct WalkFinder {
    /// The walking distance to each cell, or else [`UNREACHED`] or [`BLOCKED`].
    steps: Vec<u32>,
    queue: Vec<Cell>,
}

const UNREACHED: u32 = u32::MAX - 1;
const BLOCKED: u32 = u32::MAX;

impl Push {
    /// The box's square after the push.
    pub fn to(self, floor: &Floor) -> Cell {
        floor.neighbor(self.from, self.direction)
    }

    /// The square that the player pushes from.
    pub fn player_square(self, floor: &Floor) -> Cell {
        floor.neighbor(self.from, self.direction.opposite())
    }
}

/// Returns the index of each push that begins a macro move.
pub(crate) fn macro_move_starts(floor: &Floor, pushes: &[Push]) -> Vec<usize> {
    (0..pushes.len()).filter(|&index| index == 0 || pushes[index - 1].to(floor) != pushes[index].from).collect()
}

impl WalkFinder {
    pub fn new(floor: &Floor) -> Self {
        Self { steps: vec![BLOCKED; floor.cells()], queue: vec![0; floor.area() + 1] }
    }

    /// Computes the distances from `start`, and stops early once it reaches `end`. Returns the effort spent.
    pub fn explore(&mut self, floor: &Floor, boxes: &[Cell], start: Cell, end: Option<Cell>) -> u64 {
        let steps = &mut self.steps[..];
        let queue = &mut self.queue[..];
        steps[..floor.area()].fill(UNREACHED);
        boxes.iter().for_each(|&cell| steps[cell] = BLOCKED);
        steps[start] = 0;
        queue[0] = start;
        let mut filled = 1;
        let mut visited = 0;
        while visited < filled && Some(queue[visited]) != end {
            let next_distance = steps[queue[visited]] + 1;
            // The loop body is branchless, because a branch on `is_new` would be unpredictable.
            for next in floor.neighbors(queue[visited]) {
                let is_new = steps[next] == UNREACHED;
                queue[filled] = next;
                filled += usize::from(is_new);
                steps[next] = if is_new { next_distance } else { steps[next] };
            }
            visited += 1;
        }
        effort::find_walks(floor, boxes.len(), visited)
    }

    /// The distance to `cell` in the last call of [`explore`](Self::explore), if that reached it.
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        Some(self.steps[cell]).filter(|&steps| steps < UNREACHED)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.steps[cell] != BLOCKED
    }

    /// Returns the length of the solution that makes `pushes`, or `None` if the walks between them cannot be found.
    pub fn length(
        &mut self,
        floor: &Floor,
        problem: &Problem,
        pushes: &[Push],
        metric: Metric,
        effort: &mut u64,
    ) -> Option<u32> {
        match metric {
            Metric::Moves => Some(self.expand_to_steps(floor, problem, pushes, effort)?.len() as u32),
            Metric::Pushes => Some(pushes.len() as u32),
        }
    }

    /// Returns every step of the solution that makes `pushes`, or `None` if one of the pushes cannot be played.
    pub fn expand_to_steps(
        &mut self,
        floor: &Floor,
        problem: &Problem,
        pushes: &[Push],
        effort: &mut u64,
    ) -> Option<Vec<Direction>> {
        let mut boxes = problem.boxes.clone();
        let mut player = problem.player;
        let mut directions = Vec::new();
        for push in pushes {
            let player_square = push.player_square(floor);
            if floor.is_wall(player_square) {
                return None;
            }
            // Searching from the walk's end lets the player follow decreasing distances.
            *effort += self.explore(floor, &boxes, player_square, Some(player));
            for remaining in (0..self.steps_to(player)?).rev() {
                let is_closer =
                    |&direction: &Direction| self.steps_to(floor.neighbor(player, direction)) == Some(remaining);
                let direction = Direction::ALL.into_iter().find(is_closer)?;
                directions.push(direction);
                player = floor.neighbor(player, direction);
            }
            directions.push(push.direction);
            *boxes.iter_mut().find(|cell| **cell == push.from)? = push.to(floor);
            player = push.from;
        }
        Some(directions)
    }
}
