//! Shortens a solution by searching wider and wider vicinities of it, and returns to the narrowest after each
//! significant gain.
//!
//! The quick passes cut the solution into [segments](super::segment). Those run in parallel, and on a long solution
//! they give gains well before the pass is over. The later passes take the whole solution, so that they can also change
//! where a box waits for a long time.

use fastrand::Rng;

use super::dijkstra::Destination;
use super::segment::{PassContext, Segment};
use super::vicinity::Radius;
use crate::game::solution::Metric;
use crate::grid::generator::random_below;
use crate::search::executor::Part;
use crate::sokoban::finder::deadlock::targets::Targets;
use crate::sokoban::finder::model::floor::{Floor, with_box_moved};
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::walk::{Push, macro_move_starts};

/// The radii of the passes, cheapest first.
const RADII: [Radius; 8] = [
    Radius::Reordered(10),
    Radius::Reordered(30),
    Radius::OneBox(8),
    Radius::OneBox(200),
    Radius::Reordered(30),
    Radius::OneBox(200),
    Radius::TwoBoxes(3),
    Radius::TwoBoxes(8),
];
/// The number of leading radii that take almost no time.
const CHEAPEST_RADII: usize = 2;
/// The number of leading radii that are searched in segments, and are tried before shortening counts as finished.
const QUICK_RADII: usize = 4;
/// A pass must save more than the length divided by this to justify restarting from the first radius.
const RESTART_DIVISOR: u32 = 200;
/// The number of macro moves in a segment, other than the first and the last.
const SEGMENT_MACRO_MOVES: usize = 40;
/// The number of segments that are worked on at a time.
const PARALLEL_SEGMENTS: usize = 8;
/// The memory that those segments share equally.
const MAX_PASS_BYTES: u64 = 200 << 20;

/// A solution, and the progress of the attempts to shorten it.
pub(crate) struct Shortener {
    metric: Metric,
    pushes: Vec<Push>,
    length: u32,
    /// The index in [`RADII`] of the current pass.
    radius_index: usize,
    /// The segments of the current pass. The list is empty between passes.
    segments: Vec<Segment>,
    /// The length that the current pass has saved.
    pass_gain: u32,
    /// This moves the cuts between the segments in each pass, because no pass can change the position at a cut.
    random: Rng,
}

impl Shortener {
    pub fn new(pushes: Vec<Push>, length: u32, metric: Metric) -> Self {
        Self { metric, pushes, length, radius_index: 0, segments: Vec::new(), pass_gain: 0, random: Rng::with_seed(0) }
    }

    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    /// Whether the cheapest radii have stopped giving significant gains.
    pub fn has_tried_cheapest(&self) -> bool {
        self.radius_index >= CHEAPEST_RADII
    }

    /// Whether the quick radii have stopped giving significant gains.
    pub fn has_finished_shortening(&self) -> bool {
        self.radius_index >= QUICK_RADII
    }

    /// Whether every radius has been tried.
    pub fn is_done(&self) -> bool {
        self.radius_index == RADII.len()
    }

    /// Returns the parts of the next step, which together spend about `effort` at most. Call [`collect`](Self::collect)
    /// after running them. Must not be called once the shortener [is done](Self::is_done).
    pub fn parts<'a>(
        &'a mut self,
        floor: &'a Floor,
        problem: &Problem,
        goals: &'a Targets,
        effort: u64,
    ) -> Vec<Part<'a>> {
        if self.segments.is_empty() {
            self.segments = self.cut_into_segments(floor, problem);
        }
        let max_bytes = MAX_PASS_BYTES / self.segments.len().min(PARALLEL_SEGMENTS) as u64;
        let context = PassContext { floor, goals, metric: self.metric, radius: RADII[self.radius_index], max_bytes };
        let unfinished = self.segments.iter_mut().filter(|segment| !segment.is_done());
        let running: Vec<_> = unfinished.take(PARALLEL_SEGMENTS).collect();
        let effort_each = effort.div_ceil(running.len() as u64);
        running.into_iter().map(|segment| Box::new(move || segment.run(context, effort_each)) as Part).collect()
    }

    /// Takes over the gains of the parts that have run, and returns their effort.
    pub fn collect(&mut self) -> u64 {
        let effort = self.segments.iter_mut().map(|segment| std::mem::take(&mut segment.effort)).sum();
        let gain: u32 = self.segments.iter_mut().map(|segment| std::mem::take(&mut segment.gain)).sum();
        if gain > 0 {
            self.pushes = self.segments.iter().flat_map(|segment| segment.pushes.iter().copied()).collect();
            self.length -= gain;
            self.pass_gain += gain;
        }
        if self.segments.iter().all(Segment::is_done) {
            self.end_pass();
        }
        effort
    }

    fn cut_into_segments(&mut self, floor: &Floor, problem: &Problem) -> Vec<Segment> {
        let starts = macro_move_starts(floor, &self.pushes);
        let is_whole = self.has_finished_shortening() || starts.len() < 2 * SEGMENT_MACRO_MOVES;
        let first_cut = if is_whole { starts.len() } else { 1 + random_below(&mut self.random, SEGMENT_MACRO_MOVES) };
        let cuts = starts.into_iter().skip(first_cut).step_by(SEGMENT_MACRO_MOVES);
        let mut segments = Vec::new();
        let mut from = problem.clone();
        let mut first = 0;
        for cut in cuts {
            let pushes = &self.pushes[first..cut];
            let mut to = from.clone();
            for push in pushes {
                to.boxes = with_box_moved(&to.boxes, push.from, push.to(floor));
                to.player = push.from;
            }
            let destination = Destination::Position(floor.hash(&to.boxes) ^ floor.player_key(to.player));
            segments.push(Segment::new(std::mem::replace(&mut from, to), destination, pushes.into()));
            first = cut;
        }
        segments.push(Segment::new(from, Destination::Goals, self.pushes[first..].into()));
        segments
    }

    fn end_pass(&mut self) {
        let is_significant = std::mem::take(&mut self.pass_gain) > self.length / RESTART_DIVISOR;
        self.radius_index = if is_significant { 0 } else { self.radius_index + 1 };
        self.segments.clear();
    }

    pub fn bytes(&self) -> u64 {
        self.segments.iter().map(Segment::bytes).sum()
    }
}
