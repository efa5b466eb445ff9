//! Finds the route of a search that kept no arrivals, which would have been a third of its memory.
//!
//! The search still knows a position midway on a shortest solution. Searching from the start to
//! there, and from there to a win, gives the two halves. Each is half as deep, and so far smaller.

use super::bits::Cell;
use super::map::{BitPosition, Map};
use super::patterns::Patterns;
use super::two_ended::{Meeting, TwoEnded};
use crate::game::budget::Meter;
use crate::game::solution::Metric;

pub(super) struct HalfRoutes<const N: usize> {
    metric: Metric,
    pub length: u32,
    pub search: TwoEnded<N>,
    /// The first half, once it is known.
    cells: Option<Vec<Cell>>,
}

impl<const N: usize> HalfRoutes<N> {
    pub fn new(map: &Map<N>, patterns: &[Patterns<N>; 2], metric: Metric, midway: BitPosition<N>, length: u32) -> Self {
        Self { metric, length, search: TwoEnded::new(map, patterns, metric, map.start, Some(midway)), cells: None }
    }

    /// The cells that the player visits, once both halves are known.
    pub fn tick(&mut self, map: &Map<N>, patterns: &[Patterns<N>; 2], meter: &mut Meter) -> Option<Vec<Cell>> {
        let Meeting::At(meeting) = self.search.tick(map, patterns, meter)? else {
            unreachable!("no position on a solution is ever pruned");
        };
        let (cells, end) = self.search.route(map, meeting);
        if let Some(first_half) = &self.cells {
            return Some([first_half, &cells[1..]].concat());
        }
        (self.cells, self.search) = (Some(cells), TwoEnded::new(map, patterns, self.metric, end, None));
        None
    }
}
