//! The box moves that a shard has still to make.

use super::bits::Cell;
use super::entries::Id;
use crate::game::square::Direction;

/// A legal push or pull of the box on `cell`, not yet made.
#[derive(Clone, Copy)]
pub(super) struct BoxMove {
    pub entry: Id,
    pub cell: Cell,
    pub direction: Direction,
}

/// It is kept in turns, so that the memory of those that are made serves those that are queued.
pub(super) struct Queue {
    turn_length: usize,
    /// The moves that lead into the layer under way, and those that lead out of it.
    due: Vec<Vec<BoxMove>>,
    upcoming: Vec<Vec<BoxMove>>,
    filling: Vec<BoxMove>,
    len: usize,
}

impl Queue {
    pub fn new(turn_length: usize) -> Self {
        Self { turn_length, due: Vec::new(), upcoming: Vec::new(), filling: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len + self.filling.len()
    }

    /// Queues a move for the next layer.
    #[inline(always)]
    pub fn push(&mut self, box_move: BoxMove) {
        if self.filling.len() == self.turn_length {
            self.end_turn();
        }
        self.filling.push(box_move);
    }

    #[cold]
    fn end_turn(&mut self) {
        self.len += self.filling.len();
        // Most searches are small, and an allocator is quickest with small blocks.
        const FEW: usize = 120;
        let capacity = if self.filling.len() > FEW { self.turn_length } else { self.turn_length.min(FEW) };
        self.upcoming.push(std::mem::replace(&mut self.filling, Vec::with_capacity(capacity)));
    }

    /// No move may still be due.
    pub fn end_layer(&mut self) {
        if !self.filling.is_empty() {
            self.end_turn();
        }
        std::mem::swap(&mut self.due, &mut self.upcoming);
    }

    pub fn due(&self) -> impl Iterator<Item = BoxMove> {
        self.due.iter().flatten().copied()
    }

    pub fn has_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn next_turn(&mut self) -> Option<Vec<BoxMove>> {
        self.due.pop().inspect(|turn| self.len -= turn.len())
    }
}
