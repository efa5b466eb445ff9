//! Breadth-first search from both ends, until they meet.
//!
//! **Why it is a proof.** With all layers complete to depth `a` from the start and `b` from the
//! goal, any solution of at most `a + b` steps has a position that both sides have seen. The sides
//! grow one whole layer at a time, and are compared after each. So while they share nothing the
//! shortest solution is longer than `a + b`, and when they first share a position it is `a + b`.
//! A side that runs dry has seen everything it can reach without finding the other end.

use super::comparison::Comparison;
use super::districts::SHARDS;
use super::map::{BitPosition, Map};
use super::pruning::Rules;
use super::side::Side;
use super::tuning::Tuning;
use crate::game::budget::Meter;
use crate::search::executor::Threads;
use crate::sokoban::way::Way;

/// Splitting holds a side twice for a moment, so a search of this size splits as soon as threads could help.
const BYTES_TO_SPLIT: u64 = 32 << 20;

pub(super) struct TwoEnded<const N: usize> {
    tuning: Tuning,
    /// Indexed by [`Way`]. Both have the same number of shards, with a comparison for each.
    pub sides: [Side<N>; 2],
    comparisons: Vec<Comparison<N>>,
    growing: Way,
    /// Whether a new layer is being compared with the other side.
    is_comparing: bool,
    lower_bound: u32,
}

pub(super) enum Meeting<const N: usize> {
    /// A position in the last layer of both sides.
    At(BitPosition<N>),
    Never,
}

impl<const N: usize> TwoEnded<N> {
    pub fn new(map: &Map<N>, tuning: Tuning) -> Self {
        Self {
            tuning,
            sides: [Way::Push, Way::Pull].map(|way| Side::new(map, way, map.start.boxes.len(), 1)),
            comparisons: vec![Comparison::default()],
            growing: Way::Push,
            is_comparing: false,
            lower_bound: 0,
        }
    }

    /// The depths of both sides together.
    pub fn length(&self) -> u32 {
        self.sides.iter().map(Side::depth).sum()
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub fn bytes(&self) -> u64 {
        self.sides.iter().map(Side::bytes).sum()
    }

    /// `rules` are indexed by [`Way`].
    pub fn tick(&mut self, rules: &[Rules<N>; 2], threads: &Threads, meter: &mut Meter) -> Option<Meeting<N>> {
        if !self.is_comparing {
            let rules = rules[self.growing as usize];
            self.is_comparing = self.sides[self.growing as usize].tick(rules, None, threads, meter);
            return None;
        }
        let is_compared = self.compare(rules[0].map, threads, meter);
        if let Some(meeting) = self.comparisons.iter().find_map(|comparison| comparison.meeting) {
            return Some(Meeting::At(meeting));
        }
        if is_compared {
            let [forward, backward] = self.sides.each_ref().map(Side::frontier);
            if forward == 0 || backward == 0 {
                return Some(Meeting::Never);
            }
            self.lower_bound = self.length() + 1;
            self.growing = if backward < forward { Way::Pull } else { Way::Push };
            self.is_comparing = false;
            self.comparisons.iter_mut().for_each(|comparison| comparison.next_group = 0);
            self.reorganize(rules, threads, meter);
        }
        None
    }

    /// Looks for a meeting in part of the new layer, and returns whether that was the last part.
    fn compare(&mut self, map: &Map<N>, threads: &Threads, meter: &mut Meter) -> bool {
        let way = self.growing;
        let own = &self.sides[way as usize];
        let other = &self.sides[way.opposite() as usize];
        let parts = self.comparisons.iter_mut().zip(own.shards.iter().zip(&other.shards));
        own.useful(threads).each(parts, |(comparison, (own, other))| comparison.compare(map, way, own, other));
        let mut is_compared = true;
        for (comparison, shard) in self.comparisons.iter_mut().zip(&own.shards) {
            meter.effort += std::mem::take(&mut comparison.effort);
            is_compared &= comparison.next_group == shard.frontier.groups.len();
        }
        is_compared
    }

    /// Shards and packed entries would only slow a small search, so it takes them on as it grows.
    fn reorganize(&mut self, rules: &[Rules<N>; 2], threads: &Threads, meter: &mut Meter) {
        let growing = &self.sides[self.growing as usize];
        let is_broad = growing.frontier() >= self.tuning.frontier_to_split;
        let is_heavy = growing.is_worth_sharing() && self.bytes() >= BYTES_TO_SPLIT;
        if growing.shards.len() == 1 && (is_broad || is_heavy) {
            self.sides.iter_mut().zip(rules).for_each(|(side, &rules)| side.split(rules, meter));
            self.comparisons = (0..SHARDS).map(|_| Comparison::default()).collect();
        }
        for side in self.sides.iter_mut().filter(|side| side.bytes() >= self.tuning.bytes_to_pack) {
            side.pack(rules[0].map, threads);
        }
    }
}
