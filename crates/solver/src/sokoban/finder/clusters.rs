//! What one more box would do to the player's freedom, read off the eight squares around it.
//!
//! Walls and boxes that touch, if only by a corner, form a cluster. A box that touches one cluster in two places
//! closes a fence, and cuts the floor there in two. One that touches two clusters joins them, and the player can
//! still walk round. So no flood fill is needed, however large the floor.

use std::sync::LazyLock;

use super::floor::{Cell, Floor};
use super::sides::Sides;
use crate::game::square::Direction;

/// The label of a square with nothing on it. That of a cluster is its highest cell, and so a wall if it has one.
const FREE: u32 = u32::MAX;

pub(super) struct Clusters {
    labels: Vec<u32>,
    boxes: Vec<Cell>,
    /// The loops round walls that the boxes have closed to the player.
    pub blocked_loops: i32,
}

/// What a box on some square does.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// The sides that the player can walk to.
    pub sides: Sides,
    pub added_regions: i8,
    pub blocked_loops: i8,
}

/// The stretches of free squares in a ring, clockwise, leaving out lone corners.
#[derive(Default)]
struct Arcs {
    count: usize,
    sides: [Sides; 4],
    /// The place in the ring of what ends each.
    ends: [u8; 4],
    free: Sides,
}

/// For each way to fill a ring.
static ARCS: LazyLock<[Arcs; 256]> = LazyLock::new(|| std::array::from_fn(Arcs::new));

impl Arcs {
    fn new(filled: usize) -> Self {
        let is_free = |place: usize| filled >> (place % 8) & 1 == 0;
        let side_at = |place: usize| Sides::only(Direction::ALL[place / 2 % 4]);
        let mut arcs = Self::default();
        for last in [8, 10, 12, 14].into_iter().filter(|&place| is_free(place)) {
            arcs.free |= side_at(last);
            let Some(end) = (last + 1..=last + 2).find(|&place| !is_free(place)) else { continue };
            let run = (0..=last).rev().take_while(|&place| is_free(place));
            run.step_by(2).for_each(|place| arcs.sides[arcs.count] |= side_at(place));
            arcs.ends[arcs.count] = (end % 8) as u8;
            arcs.count += 1;
        }
        arcs
    }
}

impl Clusters {
    pub fn new(floor: &Floor) -> Self {
        Self { labels: vec![FREE; floor.cells()], boxes: Vec::new(), blocked_loops: 0 }
    }

    pub fn label(&mut self, floor: &Floor, boxes: impl Iterator<Item = Cell>) {
        self.boxes.drain(..).for_each(|cell| self.labels[cell] = FREE);
        self.boxes.extend(boxes);
        let obstacles = (floor.area()..floor.cells()).chain(self.boxes.iter().copied());
        obstacles.clone().for_each(|cell| self.labels[cell] = cell as u32);
        self.blocked_loops = 0;
        for &cell in &self.boxes {
            let mut own = root(&mut self.labels, cell);
            for &beside in floor.ring(cell) {
                if beside > cell && self.labels[beside] != FREE {
                    let other = root(&mut self.labels, beside);
                    let lower = own.min(other);
                    self.blocked_loops += i32::from(own != other && floor.is_wall(lower));
                    own = own.max(other);
                    self.labels[lower] = own as u32;
                }
            }
        }
        obstacles.for_each(|cell| self.labels[cell] = root(&mut self.labels, cell) as u32);
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.labels[cell] == FREE
    }

    /// Of a box on `cell`, with the player on its free `side`.
    #[inline(always)]
    pub fn effect(&self, floor: &Floor, cell: Cell, side: Direction) -> Effect {
        let ring = floor.ring(cell);
        let filled = (0..8).fold(0, |filled, place| filled | usize::from(!self.is_free(ring[place])) << place);
        let arcs = &ARCS[filled];
        let mut effect = Effect { sides: arcs.free, added_regions: 0, blocked_loops: 0 };
        if arcs.count < 2 {
            return effect;
        }
        let touched = arcs.ends.map(|place| self.labels[ring[usize::from(place % 8)]]);
        let mut walls = 0;
        for later in 0..arcs.count {
            let Some(earlier) = (0..later).rfind(|&earlier| touched[earlier] == touched[later]) else {
                walls += i8::from(floor.is_wall(touched[later] as Cell));
                continue;
            };
            let mut fenced = Sides::NONE;
            arcs.sides[earlier + 1..=later].iter().for_each(|&sides| fenced |= sides);
            effect.sides &= if fenced.has(side) { fenced } else { !fenced };
            effect.added_regions += 1;
        }
        Effect { blocked_loops: (walls - 1).max(0), ..effect }
    }
}

fn root(labels: &mut [u32], mut cell: Cell) -> Cell {
    while labels[cell] as Cell != cell {
        labels[cell] = labels[labels[cell] as Cell];
        cell = labels[cell] as Cell;
    }
    cell
}
