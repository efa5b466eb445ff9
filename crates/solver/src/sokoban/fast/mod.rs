//! The fast Sokoban search: breadth-first from both ends on bitboards, pruned by dead patterns.
//!
//! Larger patterns prune more and cost more to learn, so the two take turns. The search runs until
//! it has cost about as much as the next size of pattern will, that size is learned, and the search
//! starts afresh. An easy level never pays for patterns that it does not need.

mod bits;
mod map;
mod patterns;
mod route;
mod seeds;
mod side;
mod subproblem;
mod symmetry;
mod table;
mod two_ended;

use self::map::{Crop, Map};
use self::patterns::Patterns;
use self::side::Way;
use self::subproblem::{Progress, Subproblem};
use self::two_ended::TwoEnded;
use super::Warehouse;
use crate::Metric;
use crate::budget::Meter;
use crate::engine::{Engine, Proof};
use crate::rules::Position;

/// Lets tests reach, on small boards, what only large ones would.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tuning {
    /// Learn patterns of up to this many boxes before searching at all.
    pub eager_patterns: usize,
    /// Use bitboards of at least this many words.
    pub least_words: usize,
}

/// The search on the narrowest bitboards that hold the level.
pub(super) fn engine(level: &Warehouse, start: &Position, metric: Metric, tuning: Tuning) -> Box<dyn Engine> {
    let crop = Crop::new(level);
    let widths = [
        Fast::<1>::boxed,
        Fast::<2>::boxed,
        Fast::<3>::boxed,
        Fast::<4>::boxed,
        Fast::<6>::boxed,
        Fast::<8>::boxed,
        Fast::<16>::boxed,
        Fast::<64>::boxed,
        Fast::<256>::boxed,
        Fast::<1024>::boxed,
    ];
    let narrowest = widths.iter().find_map(|boxed| boxed(level, &crop, start, metric, tuning));
    narrowest.expect("the widest bitboard holds the largest board")
}

struct Fast<const N: usize> {
    map: Map<N>,
    metric: Metric,
    tuning: Tuning,
    /// Indexed by [`Way`].
    patterns: [Patterns<N>; 2],
    /// The most boxes in a pattern learned so far.
    learned: usize,
    stage: Stage<N>,
    /// The best bound of the searches before this one.
    lower_bound: u32,
}

#[allow(clippy::large_enum_variant, reason = "a search has one stage, which is on the heap already")]
enum Stage<const N: usize> {
    Searching { search: TwoEnded<N>, until_effort: u64 },
    Learning { subproblem: Subproblem<N>, since_effort: u64 },
}

impl<const N: usize> Fast<N> {
    fn boxed(
        level: &Warehouse,
        crop: &Crop,
        start: &Position,
        metric: Metric,
        tuning: Tuning,
    ) -> Option<Box<dyn Engine>> {
        let map = Map::new(level, crop, start).filter(|_| N >= tuning.least_words)?;
        let patterns = [Way::Push, Way::Pull].map(|way| Patterns::new(&map, way));
        let stage = Stage::Searching { search: TwoEnded::new(&map, &patterns, metric), until_effort: 0 };
        let mut fast = Box::new(Self { map, metric, tuning, patterns, learned: 0, stage, lower_bound: 0 });
        fast.search_afresh(0, 300 * N as u64);
        Some(fast)
    }

    /// Starts the search, to run for as long as the next size of pattern should take to learn.
    fn search_afresh(&mut self, effort: u64, last_lesson: u64) {
        let next = self.learned + 1;
        // Placements of one more box are this many times as numerous.
        let growth = self.map.live.len().saturating_sub(self.learned).div_ceil(next) as u64;
        let allowance = match self.map.start_boxes.len() {
            boxes if next <= self.tuning.eager_patterns.min(boxes) => 0,
            boxes if next < boxes => last_lesson.saturating_mul(growth),
            _ => u64::MAX,
        };
        let search = TwoEnded::new(&self.map, &self.patterns, self.metric);
        self.stage = Stage::Searching { search, until_effort: effort.saturating_add(allowance) };
    }
}

impl<const N: usize> Engine for Fast<N> {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        match &mut self.stage {
            Stage::Searching { search, until_effort } if meter.effort < *until_effort => {
                return search.tick(&self.map, &self.patterns, meter);
            }
            Stage::Searching { .. } => {
                self.lower_bound = self.lower_bound();
                let subproblem = Subproblem::new(&self.map, &self.patterns, self.learned + 1);
                self.stage = Stage::Learning { subproblem, since_effort: meter.effort };
            }
            Stage::Learning { subproblem, since_effort } => match subproblem.tick(&self.map, &mut self.patterns, meter)
            {
                Progress::Searching => {}
                Progress::Unsolvable => return Some(Proof::Unsolvable),
                Progress::Learned => {
                    let lesson = meter.effort - *since_effort;
                    self.learned += 1;
                    self.search_afresh(meter.effort, lesson);
                }
            },
        }
        None
    }

    fn lower_bound(&self) -> u32 {
        match &self.stage {
            Stage::Searching { search, .. } => self.lower_bound.max(search.lower_bound()),
            Stage::Learning { .. } => self.lower_bound,
        }
    }

    fn bytes(&self) -> u64 {
        let stage = match &self.stage {
            Stage::Searching { search, .. } => search.bytes(),
            Stage::Learning { subproblem, .. } => subproblem.bytes(),
        };
        stage + self.patterns.iter().map(Patterns::bytes).sum::<u64>()
    }
}
