//! Everywhere that one box can be taken while the others stand still. The finder's move is such a trip.

use super::clusters::{Clusters, Effect};
use super::floor::{Cell, Floor};
use super::sides::Sides;
use crate::game::square::Direction;
use crate::sokoban::way::Way;

/// A square that the box gets to, with the sides of it that the player then has.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub cell: Cell,
    pub effect: Effect,
    /// The fewest shifts that it takes.
    pub distance: u32,
    /// The number of the stop before.
    pub previous: u32,
}

pub(super) struct Trips {
    pub clusters: Clusters,
    /// Nearest first.
    pub stops: Vec<Stop>,
    reached: Vec<Sides>,
}

impl Stop {
    /// A square in the player's region.
    pub fn player(&self, floor: &Floor) -> Cell {
        floor.neighbor(self.cell, self.effect.sides.first())
    }
}

impl Trips {
    pub fn new(floor: &Floor) -> Self {
        Self { clusters: Clusters::new(floor), stops: Vec::new(), reached: vec![Sides::NONE; floor.cells()] }
    }

    pub fn clear(&mut self) {
        self.stops.drain(..).for_each(|stop| self.reached[stop.cell] = Sides::NONE);
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        !self.reached[cell].is_empty()
    }

    pub fn start_at(&mut self, floor: &Floor, cell: Cell, side: Direction) {
        self.arrive(floor, cell, side, 0, 0);
    }

    /// Goes on from the starts, onto squares that are `live` for the player's side, until a stop `is_enough`.
    #[inline(always)]
    pub fn explore(&mut self, floor: &Floor, way: Way, live: &[Sides], is_enough: impl Fn(Cell) -> bool) -> bool {
        let mut number = 0;
        while let Some(&stop) = self.stops.get(number) {
            if is_enough(stop.cell) {
                return true;
            }
            for direction in Direction::ALL {
                let shift = floor.shift(way, stop.cell, direction);
                if stop.effect.sides.has(shift.side)
                    && self.clusters.is_free(shift.ahead)
                    && live[shift.to].has(shift.side)
                {
                    self.arrive(floor, shift.to, shift.side, stop.distance + 1, number as u32);
                }
            }
            number += 1;
        }
        false
    }

    #[inline(always)]
    fn arrive(&mut self, floor: &Floor, cell: Cell, side: Direction, distance: u32, previous: u32) {
        if !self.reached[cell].has(side) {
            let effect = self.clusters.effect(floor, cell, side);
            self.reached[cell] |= effect.sides;
            self.stops.push(Stop { cell, effect, distance, previous });
        }
    }
}
