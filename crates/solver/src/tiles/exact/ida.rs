//! Iterative-deepening A*.
//!
//! **Why it is a proof.** A round tries every line of play that a [`Bound`] does not show to be
//! longer than the round's limit. If none wins, the shortest solution is longer. All solutions of a
//! board are odd or all are even, so the next limit is two more, and the first win is a shortest.
//!
//! A round's positions lie in a pile of stacks. In each tick the top few get a [`Lane`] each, and what is left of
//! them goes back in the same order. How many depends only on the effort so far, never on the threads.

use std::sync::Arc;

use super::bound::Bound;
use super::detours::{self, Detours};
use super::lane::{Event, Lane, Round};
use super::stack::{Node, Stack};
use crate::game::budget::Meter;
use crate::grid::geometry::Grid;
use crate::grid::rules::{Position, Proof};
use crate::search::executor::{MAX_PARTS, Threads};

/// An [`Ida`] under any bound.
pub(super) trait Deepening: Send {
    fn tick(&mut self, pace: Pace, threads: &Threads, meter: &mut Meter) -> Option<Proof>;

    /// No solution is shorter.
    fn limit(&self) -> u32;

    fn bytes(&self) -> u64;
}

/// The size of a tick.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub lanes: usize,
    pub effort_each: u64,
}

impl Pace {
    /// Lanes beside the one that wins are wasted, so a tick stays a small part of all the effort.
    pub fn after(effort: u64) -> Self {
        const FULL_TURN: u64 = 250_000;
        let tick = effort / 32;
        Self { lanes: (tick / FULL_TURN).clamp(1, MAX_PARTS as u64) as usize, effort_each: tick.clamp(1, FULL_TURN) }
    }
}

pub(super) struct Ida<B: Bound> {
    round: Round<B>,
    start: Position,
    /// The next one is the last. None is empty.
    pile: Vec<Stack<B::Estimate>>,
    lanes: Vec<Lane<B>>,
}

impl<B: Bound + 'static> Ida<B> {
    /// `limit` is a lower bound from an earlier search, or 0.
    pub fn boxed(grid: Grid, start: &Position, bound: B, detours: Arc<Detours>, limit: u32) -> Box<dyn Deepening> {
        let limit = limit.max(B::value(&bound.start()));
        let round = Round::new(grid, bound, detours, limit);
        let mut ida = Box::new(Self { round, start: start.clone(), pile: Vec::new(), lanes: Vec::new() });
        ida.start_round();
        ida
    }

    fn start_round(&mut self) {
        let root =
            Node { estimate: self.round.bound.start(), depth: 0, history: detours::START, blank: self.start.mover };
        let mut rows = self.start.pieces.to_vec();
        rows.resize(self.round.shape.len(), 0);
        self.pile = vec![Stack { nodes: vec![root], rows }];
    }
}

impl<B: Bound + 'static> Deepening for Ida<B> {
    fn tick(&mut self, pace: Pace, threads: &Threads, meter: &mut Meter) -> Option<Proof> {
        let round = &self.round;
        let top = self.pile.drain(self.pile.len().saturating_sub(pace.lanes)..);
        let mut shares: Vec<_> = top.map(|stack| (stack, Stack::default())).collect();
        self.lanes.resize_with(pace.lanes, Lane::new);
        threads.each(self.lanes.iter_mut().zip(&mut shares), |(lane, (stack, upper_half))| {
            lane.run(round, stack, pace.effort_each);
            // Its most urgent nodes get a lane of their own, ahead of the stacks below.
            if pace.lanes > 1 && stack.nodes.len() > round.batch {
                stack.move_top(stack.nodes.len() / 2, round.shape, upper_half);
            }
        });
        self.pile.extend(shares.into_iter().flat_map(<[_; 2]>::from).filter(|stack| !stack.nodes.is_empty()));

        let mut event = None;
        for lane in &mut self.lanes {
            meter.visited += std::mem::take(&mut lane.tried);
            meter.effort += std::mem::take(&mut lane.effort);
            event = lane.event.take().or(event);
        }
        match event {
            Some(Event::Won(directions)) => return Some(Proof::Shortest { directions, length: round.limit }),
            Some(Event::TooDeep) => self.round.shape.max_steps *= 4,
            None if self.pile.is_empty() => self.round.limit += 2,
            None => return None,
        }
        self.start_round();
        None
    }

    fn limit(&self) -> u32 {
        self.round.limit
    }

    fn bytes(&self) -> u64 {
        self.pile.iter().map(Stack::bytes).sum()
    }
}
