//! The positions that a plain search has reached, and how.

use indexmap::IndexMap;
use indexmap::map::Entry;

use crate::Direction;
use crate::rules::Position;

/// The number of the position before, and the step from there. `None` for the start.
pub(crate) type Arrival = Option<(usize, Direction)>;

/// Positions are numbered in the order of their insertion.
#[derive(Default)]
pub(crate) struct Reached(IndexMap<Position, Arrival>);

impl Reached {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The position's number, or `None` if it had been reached already.
    pub fn insert(&mut self, position: Position, arrival: Arrival) -> Option<usize> {
        let Entry::Vacant(place) = self.0.entry(position) else { return None };
        Some(place.insert_entry(arrival).index())
    }

    pub fn position(&self, id: usize) -> &Position {
        self.0.get_index(id).expect("ids come from `insert`").0
    }

    pub fn path_to(&self, id: usize) -> Vec<Direction> {
        let arrivals = std::iter::successors(self.0[id], |&(parent, _)| self.0[parent]);
        let mut directions: Vec<_> = arrivals.map(|(_, direction)| direction).collect();
        directions.reverse();
        directions
    }

    /// With the map's and the allocator's share.
    pub fn bytes(&self) -> u64 {
        self.0.first().map_or(0, |(position, _)| self.len() as u64 * (112 + 2 * position.pieces.len() as u64))
    }
}
