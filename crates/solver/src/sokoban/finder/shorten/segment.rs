//! One part of a solution, which is shortened independently of the others. The positions at its ends stay as they are.

use super::dijkstra::{Destination, VicinitySearch};
use super::vicinity::{Radius, Vicinity};
use crate::game::solution::Metric;
use crate::sokoban::finder::deadlock::targets::Targets;
use crate::sokoban::finder::effort;
use crate::sokoban::finder::model::floor::Floor;
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::walk::{Push, WalkFinder};

/// What all the segments of a pass share.
#[derive(Clone, Copy)]
pub(super) struct PassContext<'a> {
    pub floor: &'a Floor,
    pub goals: &'a Targets,
    pub metric: Metric,
    pub radius: Radius,
    /// A segment whose search needs more memory than this is left as it is.
    pub max_bytes: u64,
}

pub(super) struct Segment {
    /// The level, with the position before the segment as its start.
    problem: Problem,
    destination: Destination,
    pub pushes: Vec<Push>,
    phase: Phase,
    /// The length that has been saved, and the effort that has been spent, since the shortener last collected them.
    pub gain: u32,
    pub effort: u64,
}

enum Phase {
    Waiting,
    BuildingVicinity(Vicinity),
    Searching(Box<VicinitySearch>),
    Done,
}

impl Segment {
    pub fn new(problem: Problem, destination: Destination, pushes: Vec<Push>) -> Self {
        Self { problem, destination, pushes, phase: Phase::Waiting, gain: 0, effort: 0 }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// Works until the segment is done, or has spent `effort` since the shortener last collected it.
    pub fn run(&mut self, context: PassContext, effort: u64) {
        while !self.is_done() && self.effort < effort {
            self.advance(context);
        }
    }

    fn advance(&mut self, context: PassContext) {
        let PassContext { floor, goals, metric, radius, max_bytes } = context;
        let effort = &mut self.effort;
        *effort += effort::TICK;
        self.phase = match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Waiting => {
                Phase::BuildingVicinity(Vicinity::new(floor, &self.problem, &self.pushes, radius, effort))
            }
            Phase::BuildingVicinity(mut vicinity) if !vicinity.is_complete() => {
                vicinity.extend(floor, &self.pushes, &goals.reach.live, effort);
                Phase::BuildingVicinity(vicinity)
            }
            Phase::BuildingVicinity(vicinity) => {
                let search =
                    VicinitySearch::new(floor, goals, &self.problem, self.destination, vicinity, metric, effort);
                Phase::Searching(Box::new(search))
            }
            Phase::Searching(search) if search.is_exhausted() || search.bytes() > max_bytes => Phase::Done,
            Phase::Searching(mut search) => match search.advance(floor, goals, effort) {
                None => Phase::Searching(search),
                Some((pushes, length)) => {
                    self.keep_if_shorter(context, pushes, length);
                    Phase::Done
                }
            },
            Phase::Done => Phase::Done,
        };
    }

    fn keep_if_shorter(&mut self, PassContext { floor, metric, .. }: PassContext, pushes: Vec<Push>, length: u32) {
        let old_length = WalkFinder::new(floor).length(floor, &self.problem, &self.pushes, metric, &mut self.effort);
        if let Some(old_length) = old_length.filter(|&old_length| length < old_length) {
            self.gain = old_length - length;
            self.pushes = pushes;
        }
    }

    pub fn bytes(&self) -> u64 {
        match &self.phase {
            Phase::Waiting | Phase::Done => 0,
            Phase::BuildingVicinity(vicinity) => vicinity.bytes(),
            Phase::Searching(search) => search.bytes(),
        }
    }
}
