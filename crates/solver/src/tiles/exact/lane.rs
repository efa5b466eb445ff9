//! One thread's turn at a stack: depth first by batches of positions, not by single ones. The lookups of a
//! batch do not depend on each other, so the processor waits for memory once for many of them.

use std::sync::Arc;

use super::bound::{Bound, Child};
use super::detours::Detours;
use super::stack::{Node, RowShape, Stack};
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::words::ones;

/// What all the lanes of a round read.
pub(super) struct Round<B> {
    pub bound: B,
    detours: Arc<Detours>,
    pub limit: u32,
    pub shape: RowShape,
    pub batch: usize,
    /// For each square, a bit for each direction that stays on the board.
    exits: Vec<u8>,
    offsets: [Index; 4],
}

/// Why a lane has stopped the round.
pub(super) enum Event {
    Won(Vec<Direction>),
    /// A row has no room for another step.
    TooDeep,
}

/// It fills whole cache lines, so that threads on neighboring lanes do not slow each other.
#[repr(align(128))]
pub(super) struct Lane<B: Bound> {
    parents: Stack<B::Estimate>,
    children: Vec<Child<B::Change>>,
    /// The places of the children, in the order in which they are stacked.
    order: Vec<u16>,
    /// The children that it has tried, and its effort, since it was last asked.
    pub tried: u64,
    pub effort: u64,
    pub event: Option<Event>,
}

impl<B> Round<B> {
    /// Rows start with room for so many steps. Few searches go deeper, however high their limit.
    const FIRST_MAX_STEPS: usize = 128;

    pub fn new(grid: Grid, bound: B, detours: Arc<Detours>, limit: u32) -> Self {
        let exits = |square| Direction::ALL.map(|way| u8::from(grid.neighbor(square, way).is_some()) << way as u8);
        let width = grid.width as Index;
        Self {
            bound,
            detours,
            limit,
            shape: RowShape { area: grid.area(), max_steps: Self::FIRST_MAX_STEPS },
            batch: (2048 / grid.area()).clamp(1, 128),
            exits: grid.indices().map(|square| exits(square).iter().sum()).collect(),
            offsets: [Index::MAX, width.wrapping_neg(), 1, width],
        }
    }
}

impl<B: Bound> Lane<B> {
    pub fn new() -> Self {
        Self { parents: Stack::default(), children: Vec::new(), order: Vec::new(), tried: 0, effort: 0, event: None }
    }

    /// Works on `stack` until that is empty, there is an event, or `effort` is spent.
    pub fn run(&mut self, round: &Round<B>, stack: &mut Stack<B::Estimate>, effort: u64) {
        while !stack.nodes.is_empty() && self.event.is_none() && self.effort < effort {
            stack.move_top(round.batch, round.shape, &mut self.parents);
            self.list_children(round);
            let tried = self.children.len() as u64;
            self.tried += tried;
            self.effort += 100 + tried * (round.bound.effort() + round.shape.len() as u64 / 16);
            round.bound.sift(&self.parents, round.shape, &mut self.children);
            self.order_children();
            self.event = self.stack_children(round, stack);
        }
    }

    fn list_children(&mut self, round: &Round<B>) {
        self.children.clear();
        let rows = self.parents.rows.chunks_exact(round.shape.len());
        for ((parent, node), row) in (0..).zip(&self.parents.nodes).zip(rows) {
            let allowed = round.exits[usize::from(node.blank)] & round.detours.after(node.history).allowed;
            for way in ones(allowed.into()).map(|way| way % 4) {
                let blank = node.blank.wrapping_add(round.offsets[way]);
                self.children.push(Child {
                    change: B::Change::default(),
                    steps_left: round.limit - node.depth - 1,
                    parent,
                    tile: row[usize::from(blank)],
                    blank,
                    direction: Direction::ALL[way],
                });
            }
        }
    }

    /// The last round ends at its first win, so the likeliest children go on top. A counting sort is enough.
    fn order_children(&mut self) {
        const RANKS: usize = 32;
        let guesses = self.children.iter().map(|child| B::guess(&child.change));
        let best = guesses.clone().min().unwrap_or(0);
        let ranks = guesses.map(|guess| ((guess - best) as usize).min(RANKS - 1));
        let mut ends = [0u16; RANKS];
        ranks.clone().for_each(|rank| ends[rank] += 1);
        (1..RANKS).rev().for_each(|rank| ends[rank - 1] += ends[rank]);
        self.order.resize(self.children.len(), 0);
        for (place, rank) in (0..).zip(ranks) {
            ends[rank] -= 1;
            self.order[usize::from(ends[rank])] = place;
        }
    }

    fn stack_children(&self, round: &Round<B>, stack: &mut Stack<B::Estimate>) -> Option<Event> {
        let shape = round.shape;
        for child in self.order.iter().map(|&place| &self.children[usize::from(place)]) {
            let parent = &self.parents.nodes[usize::from(child.parent)];
            let depth = parent.depth as usize;
            if depth == shape.max_steps {
                return Some(Event::TooDeep);
            }
            let start = stack.rows.len();
            stack.rows.extend_from_slice(&self.parents.rows[usize::from(child.parent) * shape.len()..][..shape.len()]);
            let row = &mut stack.rows[start..];
            row[usize::from(parent.blank)] = child.tile;
            shape.add_step(row, depth, child.direction);
            // With no steps left, only the goal is within the bound.
            if child.steps_left == 0 {
                return Some(Event::Won(shape.steps(row, depth + 1)));
            }
            let history = round.detours.after(parent.history).next[child.direction as usize];
            let place = stack.nodes.len();
            stack.nodes.push(Node { estimate: parent.estimate, depth: parent.depth + 1, history, blank: child.blank });
            B::apply(&mut stack.nodes[place].estimate, &child.change);
        }
        None
    }
}
