//! Gives each box a target of its own, so that all together have the least way to go.

use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use super::floor::Cell;
use super::scene::Scene;
use crate::sokoban::way::Way;

/// Counts for a target that a box cannot reach.
const OUT_OF_REACH: u16 = 500;

pub(super) struct Assigner {
    /// From each square, for each target.
    distances: Vec<Vec<u16>>,
}

impl Assigner {
    pub fn new(scene: &mut Scene, way: Way, targets: &[Cell]) -> Self {
        let mut table = |&target| {
            let distances = scene.distances(way, &[target]);
            let beyond_all = distances.iter().flatten().max().map_or(0, |most| most.saturating_add(OUT_OF_REACH));
            distances.into_iter().map(|distance| distance.unwrap_or(beyond_all)).collect()
        };
        Self { distances: targets.iter().map(&mut table).collect() }
    }

    /// The number of each box's target. `surcharge` makes some targets less welcome.
    pub fn assign(&self, boxes: &[Cell], surcharge: impl Fn(usize) -> i32, effort: &mut u64) -> Vec<usize> {
        let cost = |(row, target): (usize, usize)| self.distance(boxes[row], target) + surcharge(target);
        *effort += (boxes.len() * self.distances.len() * (8 + boxes.len() / 4)) as u64;
        kuhn_munkres_min(&Matrix::from_fn(boxes.len(), self.distances.len(), cost)).1
    }

    pub fn distance(&self, cell: Cell, target: usize) -> i32 {
        self.distances[target][cell].into()
    }

    pub fn bytes(&self) -> u64 {
        self.distances.iter().map(|table| 2 * table.len() as u64).sum()
    }
}
