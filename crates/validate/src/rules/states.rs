//! What the gate knows of the states that a process holds.
//!
//! A search drops most states of a reply at once, as repeats. So they are read in place, and only those
//! that are still held at the next request get a slot in the process, and a copy of their facts here.

use std::cell::RefCell;
use std::rc::Rc;

use pargate_solver::Move;

use super::protocol::{Reply, TextEdit};

#[derive(Clone, Default)]
pub(super) struct States(Rc<RefCell<Table>>);

pub(crate) struct State {
    slot: TextEdit,
    states: States,
}

#[derive(Default)]
struct Table {
    reply: Reply,
    /// The slot of each state in that reply.
    fresh: Vec<TextEdit>,
    by_slot: Vec<Record>,
    free: Vec<TextEdit>,
}

enum Record {
    Free,
    /// Its place in the last reply.
    Fresh(usize),
    Kept {
        key: Box<[u8]>,
        is_won: bool,
        bound: u32,
    },
}

impl States {
    /// The states of a reply whose lists agree, each as the move that leads to it.
    pub fn adopt(&self, mut reply: Reply) -> Vec<Move<State>> {
        reply.won.sort_unstable();
        let Table { fresh, by_slot, free, reply: last_reply } = &mut *self.0.borrow_mut();
        let adopt = |(place, name): (usize, &[u8])| {
            let slot = free.pop().unwrap_or_else(|| {
                by_slot.push(Record::Free);
                by_slot.len() as TextEdit - 1
            });
            by_slot[slot as usize] = Record::Fresh(place);
            fresh.push(slot);
            let cost = reply.costs.as_ref().map_or(1, |costs| costs[place]);
            Move::new(str::from_utf8(name).unwrap_or("\u{FFFD}"), State { slot, states: self.clone() }).cost(cost)
        };
        let moves = reply.names.iter().enumerate().map(adopt).collect();
        *last_reply = reply;
        moves
    }

    /// Lets go of the last reply. Returns the places in it of the states that are still held, with their slots.
    pub fn keep(&self) -> Vec<(usize, TextEdit)> {
        let mut table = self.0.borrow_mut();
        let fresh = std::mem::take(&mut table.fresh).into_iter().enumerate();
        let held: Vec<_> = fresh.filter(|&(_, slot)| !matches!(table.by_slot[slot as usize], Record::Free)).collect();
        for &(_, slot) in &held {
            let kept =
                Record::Kept { key: table.key(slot).into(), is_won: table.is_won(slot), bound: table.bound(slot) };
            table.by_slot[slot as usize] = kept;
        }
        held
    }
}

impl Table {
    fn key(&self, slot: TextEdit) -> &[u8] {
        match &self.by_slot[slot as usize] {
            Record::Fresh(place) => self.reply.keys.get(*place),
            Record::Kept { key, .. } => key,
            Record::Free => unreachable!("a state holds its slot"),
        }
    }

    fn is_won(&self, slot: TextEdit) -> bool {
        match self.by_slot[slot as usize] {
            Record::Fresh(place) => self.reply.won.binary_search(&place).is_ok(),
            Record::Kept { is_won, .. } => is_won,
            Record::Free => unreachable!("a state holds its slot"),
        }
    }

    fn bound(&self, slot: TextEdit) -> u32 {
        match self.by_slot[slot as usize] {
            Record::Fresh(place) => self.reply.bounds.as_ref().map_or(0, |bounds| bounds[place]),
            Record::Kept { bound, .. } => bound,
            Record::Free => unreachable!("a state holds its slot"),
        }
    }
}

impl State {
    pub(super) fn slot(&self) -> TextEdit {
        self.slot
    }

    pub(super) fn write_key(&self, key: &mut Vec<u8>) {
        key.extend_from_slice(self.states.0.borrow().key(self.slot));
    }

    pub(super) fn is_won(&self) -> bool {
        self.states.0.borrow().is_won(self.slot)
    }

    pub(super) fn bound(&self) -> u32 {
        self.states.0.borrow().bound(self.slot)
    }

    /// Only a state of the last reply has one, if that was drawn.
    pub(super) fn frame(&self) -> Vec<String> {
        let table = self.states.0.borrow();
        let Record::Fresh(place) = table.by_slot[self.slot as usize] else { return Vec::new() };
        table.reply.frames.get(place).cloned().unwrap_or_default()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        let mut table = self.states.0.borrow_mut();
        table.by_slot[self.slot as usize] = Record::Free;
        table.free.push(self.slot);
    }
}
