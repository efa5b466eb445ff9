//! A solution as its pushes, and the walks between them.

use super::floor::{Cell, Floor};
use super::task::Task;
use crate::game::square::Direction;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Push {
    /// The box's square, which the player then stands on.
    pub from: Cell,
    pub direction: Direction,
}

/// Finds the shortest walks among some boxes.
pub(super) struct Walker {
    /// The steps to each cell, or one of the two marks.
    steps: Vec<u32>,
    queue: Vec<Cell>,
}

const UNREACHED: u32 = u32::MAX - 1;
const BLOCKED: u32 = u32::MAX;

impl Push {
    pub fn to(self, floor: &Floor) -> Cell {
        floor.neighbor(self.from, self.direction)
    }

    pub fn stand(self, floor: &Floor) -> Cell {
        floor.neighbor(self.from, self.direction.opposite())
    }
}

impl Walker {
    pub fn new(floor: &Floor) -> Self {
        Self { steps: vec![BLOCKED; floor.cells()], queue: vec![0; floor.area() + 1] }
    }

    /// Walks everywhere, or only as far as `end`. Returns the effort.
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
            let further = steps[queue[visited]] + 1;
            for next in floor.neighbors(queue[visited]) {
                let is_new = steps[next] == UNREACHED;
                queue[filled] = next;
                filled += usize::from(is_new);
                steps[next] = if is_new { further } else { steps[next] };
            }
            visited += 1;
        }
        (20 + floor.area() / 4 + 2 * boxes.len() + 8 * visited) as u64
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        Some(self.steps[cell]).filter(|&steps| steps < UNREACHED)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.steps[cell] != BLOCKED
    }

    /// Every step of a solution with these pushes, or `None` if the player cannot get to one.
    pub fn steps_of(
        &mut self,
        floor: &Floor,
        task: &Task,
        pushes: &[Push],
        effort: &mut u64,
    ) -> Option<Vec<Direction>> {
        let mut boxes = task.boxes.clone();
        let mut player = task.player;
        let mut directions = Vec::new();
        for push in pushes {
            let stand = Some(push.stand(floor)).filter(|&stand| !floor.is_wall(stand))?;
            *effort += self.explore(floor, &boxes, stand, Some(player));
            for left in (0..self.steps_to(player)?).rev() {
                let leads_on = |&direction: &Direction| self.steps_to(floor.neighbor(player, direction)) == Some(left);
                let direction = Direction::ALL.into_iter().find(leads_on)?;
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
