//! Textbook A* with Manhattan distance, to set beside the plain BFS.
//!
//! **Why it is a proof.** A step changes the distance by one, so positions leave the queue in order
//! of their estimated total, each by a shortest path. The goal counts only when it leaves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::manhattan;
use crate::Direction;
use crate::budget::Meter;
use crate::engine::{Engine, Proof};
use crate::grid::Grid;
use crate::reached::{Arrival, Reached};
use crate::rules::Position;

pub(super) struct AStar {
    grid: Grid,
    start: Position,
    expanded: Reached,
    last_total: u32,
    queue: BinaryHeap<Reverse<Candidate>>,
}

/// Ordered by the estimated total, and then by what is left of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    total: u32,
    left: u32,
    arrival: Arrival,
}

impl AStar {
    pub fn new(grid: Grid, start: &Position) -> Self {
        let left = manhattan(grid, start);
        let queue = BinaryHeap::from([Reverse(Candidate { total: left, left, arrival: None })]);
        Self { grid, start: start.clone(), expanded: Reached::default(), last_total: left, queue }
    }
}

impl Engine for AStar {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        let Some(Reverse(Candidate { total, left, arrival })) = self.queue.pop() else {
            return Some(Proof::Unsolvable);
        };
        self.last_total = total;
        meter.effort += 700 + 4 * self.grid.area() as u64;
        let mut position = arrival.map_or(&self.start, |(parent, _)| self.expanded.position(parent)).clone();
        if let Some((_, direction)) = arrival {
            super::slide(self.grid, &mut position, direction);
        }
        let id = self.expanded.insert(position, arrival)?;
        meter.visited += 1;
        if left == 0 {
            return Some(Proof::Shortest { directions: self.expanded.path_to(id), length: total });
        }
        let (position, steps) = (self.expanded.position(id), total - left + 1);
        for direction in Direction::ALL {
            if let Some(from) = self.grid.neighbor(position.mover, direction) {
                let home = position.pieces[usize::from(from)];
                let left = left + self.grid.distance(position.mover, home) - self.grid.distance(from, home);
                self.queue.push(Reverse(Candidate { total: steps + left, left, arrival: Some((id, direction)) }));
            }
        }
        None
    }

    fn lower_bound(&self) -> u32 {
        self.last_total
    }

    fn bytes(&self) -> u64 {
        self.expanded.bytes() + 32 * self.queue.len() as u64
    }
}
