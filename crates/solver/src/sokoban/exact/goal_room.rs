//! Which ways of filling the squares around the goals can still be completed.
//!
//! A subproblem has goals to spare, so it cannot see that a box shuts off a goal which another will need.
//! This table keeps all the boxes in a few squares instead, and lets others come and go at their edge.
//!
//! **Why it is sound.** Take any solution, and remove each box while it is outside those squares. Every step
//! is still legal, or else brings a box in or takes one out, and at the end all goals are filled. The table is
//! made by undoing all such steps from there. So a position whose part is not in it is on no solution.

use std::collections::HashMap;

use super::bits::{Bits, Cell};
use super::map::{BitPosition, Map};
use super::patterns::Patterns;
use crate::game::square::Direction;

pub(super) struct GoalRoom<const N: usize> {
    squares: Bits<N>,
    /// For the boxes on those squares, where the player can be.
    winnable: HashMap<Bits<N>, Bits<N>, foldhash::fast::FixedState>,
}

/// A [`GoalRoom`] in the making.
pub(super) struct Survey<const N: usize> {
    room: GoalRoom<N>,
    pending: Vec<BitPosition<N>>,
    /// What it has cost so far.
    pub effort: u64,
    most_effort: u64,
}

impl<const N: usize> GoalRoom<N> {
    /// Whether the push from `from` to `to` may be on a solution, as far as the room shows.
    #[inline(always)]
    pub fn allows_push(&self, boxes: &Bits<N>, from: Cell, to: Cell) -> bool {
        !(self.squares.contains(from) | self.squares.contains(to)) || self.players(boxes).contains(from)
    }

    fn players(&self, boxes: &Bits<N>) -> Bits<N> {
        self.winnable.get(&(*boxes & self.squares)).copied().unwrap_or(Bits::EMPTY)
    }

    pub fn bytes(&self) -> u64 {
        self.winnable.len() as u64 * 32 * N as u64
    }
}

impl<const N: usize> Survey<N> {
    const MAX_GOALS: usize = 24;

    /// Of the goals and `margin` squares beside them. `None` where goals are to spare, or too many.
    pub fn new(map: &Map<N>, margin: usize, most_effort: u64) -> Option<Self> {
        let goals = map.goals.cells();
        if goals.len() != map.start.boxes.len() || goals.len() > Self::MAX_GOALS {
            return None;
        }
        let nearness = |&cell: &Cell| goals.iter().map(|&goal| 1000 / (1 + map.distance(cell, goal))).sum::<u32>();
        let mut squares = map.goals;
        for _ in 0..margin {
            let beside = map.packing.around(&squares) & map.live & !squares;
            squares |= beside.cells().into_iter().max_by_key(nearness).into_iter().collect();
        }
        // The last push leaves the player beside a goal.
        let players = (map.packing.around(&map.goals) & !map.goals).cells().into_iter();
        let pending = players.map(|player| BitPosition { boxes: map.goals, player }).collect();
        Some(Self { room: GoalRoom { squares, winnable: HashMap::default() }, pending, effort: 0, most_effort })
    }

    pub fn bytes(&self) -> u64 {
        self.room.bytes() + self.pending.len() as u64 * (8 * N as u64 + 8)
    }

    /// Whether it is complete, or has been given up.
    pub fn is_over(&self) -> bool {
        self.pending.is_empty() || self.effort > self.most_effort
    }

    /// Part of a table rules nothing out.
    pub fn into_goal_room(self) -> Option<GoalRoom<N>> {
        self.pending.is_empty().then_some(self.room)
    }

    /// Takes in one more position, and all the pulls from it.
    pub fn advance(&mut self, map: &Map<N>, pulls: &Patterns<N>) {
        let effort = &mut self.effort;
        let Some(BitPosition { boxes, player }) = self.pending.pop() else { return };
        *effort += 40 + 10 * Bits::<N>::EFFORT;
        let seen = self.room.winnable.entry(boxes).or_insert(Bits::EMPTY);
        if seen.contains(player) {
            return;
        }
        let region = map.flood(Bits::single(player), &boxes, effort);
        *seen |= region;
        let is_any_outside = boxes.len() < map.start.boxes.len();
        let perhaps_boxes = if is_any_outside { boxes | map.live & !self.room.squares } else { boxes };
        for direction in Direction::ALL {
            (pulls.moves.facing(map, &boxes, &region, direction) & perhaps_boxes).for_each(|from| {
                *effort += 10 + 4 * Bits::<N>::EFFORT;
                let moved = pulls.moves.make(map, boxes | Bits::single(from), from, direction);
                let inside = moved.boxes & self.room.squares;
                if inside != boxes && !pulls.forbid(&moved, effort) {
                    self.pending.push(BitPosition { boxes: inside, player: moved.player });
                }
            });
        }
    }
}
