//! Cuts the floor into regions. Every partition gives a sound bound, but one with short borders gives a higher one,
//! because a relaxation loses track of what happens beyond its border.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;

use super::graph::RoomGraph;
use crate::grid::generator::random_below;
use crate::sokoban::exact::storage::bitboard::Cell;

/// A region grows by a random one of this many oldest cells on its border, which keeps it compact but varies its shape.
const GROWTH_CHOICES: usize = 3;

/// Regions that together hold each floor cell once.
pub type Partition = Vec<Vec<Cell>>;

/// Makes `tries` random partitions, and returns up to `count` different ones with the shortest borders, the best first.
/// No region has more than `size` box squares.
pub fn best_partitions(graph: &RoomGraph, size: usize, tries: usize, count: usize) -> Vec<Partition> {
    let mut rng = Rng::with_seed(size as u64);
    let mut best = BTreeSet::new();
    for attempt in 0..tries {
        // Half of the attempts allow smaller regions, which can end at a doorway.
        let max_shortfall = if attempt % 2 == 0 { 0 } else { size / 3 };
        let labels = grow_regions(graph, &mut rng, size, max_shortfall);
        best.insert((border_length(graph, &labels), regions(graph, &labels)));
        if best.len() > count {
            best.pop_last();
        }
    }
    best.into_iter().map(|(_, partition)| partition).collect()
}

/// Grows regions from random cells until they cover the floor. Returns, for each cell, the first cell of its region.
fn grow_regions(graph: &RoomGraph, rng: &mut Rng, size: usize, max_shortfall: usize) -> Vec<Option<Cell>> {
    let mut labels = vec![None; graph.cell_count()];
    let mut seeds = graph.floor.clone();
    seeds.sort_by_cached_key(|_| rng.u64(..));
    let mut border = VecDeque::new();
    for seed in seeds {
        let mut room_left = size - random_below(rng, 1 + max_shortfall);
        border.push_back(seed);
        while let Some(cell) = border.remove(random_below(rng, border.len().clamp(1, GROWTH_CHOICES))) {
            let needed = usize::from(graph.is_box_square(cell));
            if labels[usize::from(cell)].is_none() && needed <= room_left {
                labels[usize::from(cell)] = Some(seed);
                room_left -= needed;
                border.extend(graph.neighbors(cell).filter(|&next| labels[usize::from(next)].is_none()));
            }
        }
    }
    labels
}

/// Counts the steps from one region to another. A step counts double if boxes can take it too.
fn border_length(graph: &RoomGraph, labels: &[Option<Cell>]) -> usize {
    let crossings = |&cell: &Cell| {
        let across = graph.neighbors(cell).filter(|&next| labels[usize::from(next)] != labels[usize::from(cell)]);
        across.map(|next| 1 + usize::from(graph.is_box_square(cell) && graph.is_box_square(next))).sum::<usize>()
    };
    graph.floor.iter().map(crossings).sum()
}

/// Lists the regions in a fixed order, so that equal partitions compare equal.
fn regions(graph: &RoomGraph, labels: &[Option<Cell>]) -> Partition {
    let label = |&cell: &Cell| labels[usize::from(cell)];
    let mut cells = graph.floor.clone();
    cells.sort_by_key(label);
    let mut regions: Partition = cells.chunk_by(|one, other| label(one) == label(other)).map(Vec::from).collect();
    regions.sort_unstable();
    regions
}
