//! Beam search: a breadth-first search that keeps only the most promising positions of each layer.
//!
//! A tile at distance `d` from its home scores `d * (d + 3)`, and lower totals are better. Under the plain Manhattan
//! distance, the search would leave a few tiles far from home until last, when moving them disturbs all the others.

use crate::game::budget::Meter;
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;
use crate::search::selection::keep_smallest;

/// The linear part of a tile's score.
const DISTANCE_WEIGHT: u32 = 3;
/// The table of seen positions has this many slots for each unit of width.
const SLOTS_PER_WIDTH: usize = 64;
/// An estimate of the time to expand one position, and to select and copy its successors, in effort.
const EFFORT_PER_POSITION: u64 = 150;

pub(super) struct BeamSearch {
    grid: Grid,
    width: usize,
    max_steps: usize,
    /// The score and the Zobrist key of each tile on each square, indexed by `home * area + square`.
    placements: Vec<(u32, u64)>,
    /// The hashes of recent positions, in a table that overwrites on collision. It keeps the beam from circling.
    seen: Vec<u64>,
    layer: Vec<Node>,
    /// The pieces of the positions in `layer`, concatenated.
    pieces: Vec<u8>,
    /// For each position of each layer, the index of its parent and the step from there.
    trail: Vec<Vec<(u32, Direction)>>,
}

/// A position without its pieces. The order of the fields ranks the positions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    score: u32,
    hash: u64,
    /// The index in the previous layer of the position before the last step.
    parent: u32,
    last_step: Option<Direction>,
    blank: Index,
}

impl BeamSearch {
    /// Starts a search for a solution of at most `max_steps`, on a board of at most 256 squares.
    pub fn new(grid: Grid, start: &Position, width: usize, max_steps: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(0);
        let distances = grid.indices().flat_map(|home| grid.indices().map(move |square| grid.distance(square, home)));
        let placements: Vec<_> = distances.map(|steps| (steps * (steps + DISTANCE_WEIGHT), rng.u64(..))).collect();
        let tiles = grid.indices().zip(&start.pieces).filter(|&(square, _)| square != start.mover);
        let score =
            tiles.map(|(square, &home)| placements[usize::from(home) * grid.area() + usize::from(square)].0).sum();
        Self {
            grid,
            width,
            max_steps,
            placements,
            seen: Vec::new(),
            layer: vec![Node { score, hash: 0, parent: 0, last_step: None, blank: start.mover }],
            pieces: start.pieces.iter().map(|&home| home as u8).collect(),
            trail: Vec::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns whether the search has won, has run out of positions, or has reached its limit on steps.
    pub fn has_ended(&self) -> bool {
        self.layer.first().is_none_or(|best| best.score == 0) || self.trail.len() >= self.max_steps
    }

    /// Adds one layer, and returns the steps of a solution if that layer has one.
    pub fn advance(&mut self, meter: &mut Meter) -> Option<Vec<Direction>> {
        meter.effort += EFFORT_PER_POSITION * self.layer.len() as u64;
        meter.visited += self.layer.len() as u64;
        let mut next_layer = self.unseen_successors();
        keep_smallest(&mut next_layer, self.width);
        // The order that selection leaves may differ between platforms.
        next_layer.sort_unstable();
        let area = self.grid.area();
        let mut pieces = Vec::with_capacity(area * next_layer.len());
        for node in &next_layer {
            let first = pieces.len();
            pieces.extend_from_slice(&self.pieces[node.parent as usize * area..][..area]);
            pieces[first..].swap(node.blank.into(), self.layer[node.parent as usize].blank.into());
        }
        self.trail.push(next_layer.iter().filter_map(|node| Some((node.parent, node.last_step?))).collect());
        self.layer = next_layer;
        self.pieces = pieces;
        (self.layer.first()?.score == 0).then(|| self.steps_to_best())
    }

    fn unseen_successors(&mut self) -> Vec<Node> {
        let area = self.grid.area();
        let slots = SLOTS_PER_WIDTH * self.width;
        // The table is allocated here so that a search which never runs takes no memory.
        self.seen.resize(slots, 0);
        let mut successors = Vec::new();
        for ((node, pieces), parent) in self.layer.iter().zip(self.pieces.chunks(area)).zip(0..) {
            for direction in Direction::ALL.into_iter().filter(|next| node.last_step != Some(next.opposite())) {
                let Some(blank) = self.grid.neighbor(node.blank, direction) else { continue };
                let tile = &self.placements[usize::from(pieces[usize::from(blank)]) * area..];
                let (old_score, old_key) = tile[usize::from(blank)];
                let (new_score, new_key) = tile[usize::from(node.blank)];
                let score = node.score - old_score + new_score;
                let hash = node.hash ^ old_key ^ new_key;
                successors.push(Node { score, hash, parent, last_step: Some(direction), blank });
            }
        }
        successors.retain(|node| {
            std::mem::replace(&mut self.seen[(node.hash % slots as u64) as usize], node.hash) != node.hash
        });
        successors
    }

    fn steps_to_best(&self) -> Vec<Direction> {
        let mut index = 0;
        let mut steps = Vec::new();
        for layer in self.trail.iter().rev() {
            let (parent, step) = layer[index];
            steps.push(step);
            index = parent as usize;
        }
        steps.reverse();
        steps
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_TRAIL_ENTRY: usize = 8;
        // A position of the layer has up to three successors, and its pieces are copied.
        const BYTES_PER_NODE: usize = 4 * 24;
        let trail = BYTES_PER_TRAIL_ENTRY * self.trail.iter().map(Vec::len).sum::<usize>();
        (size_of::<u64>() * self.seen.len() + trail + BYTES_PER_NODE * self.layer.len() + 2 * self.pieces.len()) as u64
    }
}
