//! Breadth-first search from both ends, until they meet.
//!
//! **Why it is a proof.** With all layers complete to depth `a` from the start and `b` from the
//! goal, any solution of at most `a + b` steps has a position that both sides have seen. The sides
//! grow one whole layer at a time, and are compared after each. So while they share nothing the
//! shortest solution is longer than `a + b`, and when they first share a position it is `a + b`.
//! A side that runs dry has seen everything it can reach without finding the other end.

use super::bits::{Bits, Cell};
use super::map::{BitPosition, Map};
use super::patterns::Patterns;
use super::route;
use super::side::Side;
use super::table::{Id, Key, Table};
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::grid::words::ones;
use crate::sokoban::way::Way;

pub(super) struct TwoEnded<const N: usize> {
    metric: Metric,
    /// Indexed by [`Way`].
    ends: [End<N>; 2],
    growing: Way,
    /// While a new layer is being compared with the other side, the next group of its entries.
    comparing: Option<usize>,
    lower_bound: u32,
    suspects: Vec<(Id, Key<N>)>,
}

struct End<const N: usize> {
    side: Side<N>,
    /// A bit for each entry whose boxes the other side is known not to have.
    alone: Vec<u64>,
}

pub(super) enum Meeting<const N: usize> {
    /// A position in the last layer of both sides.
    At(BitPosition<N>),
    Never,
}

impl<const N: usize> TwoEnded<N> {
    /// A search from one position to another, or else to a win.
    pub fn new(
        map: &Map<N>,
        patterns: &[Patterns<N>; 2],
        metric: Metric,
        from: BitPosition<N>,
        to: Option<BitPosition<N>>,
    ) -> Self {
        let ends = [(Way::Push, Some(from)), (Way::Pull, to)].map(|(way, origin)| End {
            side: Side::new(map, way, origin, from.boxes.len(), metric, patterns[way as usize].movable).with_arrivals(),
            alone: Vec::new(),
        });
        // A win is recognized without a seed. Any other end needs its seed before the first step.
        let growing = if to.is_some() { Way::Pull } else { Way::Push };
        Self { metric, ends, growing, comparing: None, lower_bound: 0, suspects: Vec::new() }
    }

    /// The depths of both sides together.
    pub fn length(&self) -> u32 {
        self.ends.iter().map(|end| end.side.depth()).sum()
    }

    pub fn has_route(&self) -> bool {
        self.ends[0].side.has_arrivals()
    }

    pub fn forget_route(&mut self) {
        self.ends.iter_mut().for_each(|end| end.side.forget_arrivals());
    }

    /// The cells that the player visits, and the position at their end.
    pub fn route(&self, map: &Map<N>, meeting: BitPosition<N>) -> (Vec<Cell>, BitPosition<N>) {
        route::through(map, &self.ends[0].side, &self.ends[1].side, self.metric, meeting)
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub fn tables(&self) -> [&Table<N>; 2] {
        self.ends.each_ref().map(|end| &end.side.table)
    }

    pub fn bytes(&self) -> u64 {
        self.ends.iter().map(|end| end.side.bytes() + 8 * end.alone.len() as u64).sum()
    }

    pub fn tick(&mut self, map: &Map<N>, patterns: &[Patterns<N>; 2], meter: &mut Meter) -> Option<Meeting<N>> {
        let End { side, alone } = &mut self.ends[self.growing as usize];
        let Some(first_group) = self.comparing else {
            let patterns = &patterns[self.growing as usize];
            if side.tick(map, meter, |moved, effort| !patterns.forbid(moved, effort)) {
                alone.resize(side.active.len(), 0);
                self.comparing = Some(0);
            }
            return None;
        };

        let (next_group, meeting) = self.compare(map, first_group, meter);
        self.comparing = next_group;
        let [forward, backward] = self.ends.each_ref().map(|end| &end.side);
        if meeting.is_some() {
            return meeting.map(Meeting::At);
        }
        if next_group.is_none() {
            if forward.frontier() == 0 || backward.frontier() == 0 {
                return Some(Meeting::Never);
            }
            self.lower_bound = self.length() + 1;
            self.growing = if backward.frontier() < forward.frontier() { Way::Pull } else { Way::Push };
        }
        None
    }

    /// Looks for a meeting in part of the new layer. Also returns the group to go on with, if any.
    fn compare(
        &mut self,
        map: &Map<N>,
        mut group: usize,
        meter: &mut Meter,
    ) -> (Option<usize>, Option<BitPosition<N>>) {
        let (own, other) = match (&mut self.ends, self.growing) {
            ([forward, backward], Way::Push) => (forward, backward),
            ([forward, backward], Way::Pull) => (backward, forward),
        };
        self.suspects.clear();
        while group < own.alone.len() && self.suspects.len() < 64 {
            let ids = ones(own.side.active[group] & !own.alone[group]).map(|member| group * 64 + member);
            self.suspects.extend(ids.map(|id| (id as Id, Key::new(own.side.table.entries[id].boxes))));
            group += 1;
        }
        meter.effort += self.suspects.len() as u64 * (15 + 4 * Bits::<N>::EFFORT);

        other.side.table.prefetch(self.suspects.iter().map(|(_, key)| key));
        let meeting = self.suspects.iter().find_map(|(id, key)| {
            let seen = own.side.table.entries[*id as usize].seen;
            let shared = match other.side.table.find(key) {
                Some(twin) => {
                    other.alone[twin as usize / 64] &= !(1 << (twin % 64));
                    seen & other.side.table.entries[twin as usize].seen
                }
                // Spare goals can give so many won positions that the far side has not been seeded.
                None if other.side.origin.is_none() && (key.boxes & !map.goals).is_empty() => seen,
                None => {
                    own.alone[*id as usize / 64] |= 1 << (id % 64);
                    return None;
                }
            };
            Some(BitPosition { boxes: key.boxes, player: shared.first()? })
        });
        ((group < own.alone.len()).then_some(group), meeting)
    }
}
