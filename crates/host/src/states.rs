//! The gate's handles to the states that a process holds.
//!
//! A search drops most states of a reply at once, as duplicates. So a new state is only an index into the last reply.
//! If it is still held at the next request, the process is told to keep it in a slot, and its key is copied out of the
//! reply.

use std::cell::RefCell;
use std::rc::Rc;

use pargate_solver::Move;

use crate::protocol::{Reply, Slot};

/// The table of one game's states, which every [`State`] shares.
#[derive(Clone, Default)]
pub(crate) struct States {
    table: Rc<RefCell<Table>>,
}

/// A handle to a state in the process. Dropping it frees the state's slot.
pub(crate) struct State {
    slot: Slot,
    states: States,
}

#[derive(Default)]
struct Table {
    reply: Reply,
    /// The slot of each state in `reply`.
    fresh: Vec<Slot>,
    by_slot: Vec<SlotContent>,
    /// For each slot, the mechanics that the move to its state uses. It is empty unless they were asked for.
    uses: Vec<Vec<String>>,
    free: Vec<Slot>,
}

enum SlotContent {
    Free,
    /// The state is in the last reply, at this index.
    Fresh(usize),
    Kept {
        key: Box<[u8]>,
        is_won: bool,
        bound: u32,
    },
}

impl States {
    /// Takes over a reply whose lists have been checked. Returns its states, each as the move that leads to it.
    pub fn add_reply(&self, mut reply: Reply) -> Vec<Move<State>> {
        reply.won.sort_unstable();
        let Table { fresh, by_slot, uses, free, reply: last_reply } = &mut *self.table.borrow_mut();
        let add_state = |(index, name): (usize, &[u8])| {
            let slot = free.pop().unwrap_or_else(|| {
                by_slot.push(SlotContent::Free);
                by_slot.len() as Slot - 1
            });
            by_slot[slot as usize] = SlotContent::Fresh(index);
            fresh.push(slot);
            let cost = reply.costs.as_ref().map_or(1, |costs| costs[index]);
            Move::new(str::from_utf8(name).unwrap_or("\u{FFFD}"), State { slot, states: self.clone() }).cost(cost)
        };
        let moves = reply.names.iter().enumerate().map(add_state).collect();
        if let Some(new_uses) = reply.uses.take() {
            uses.resize(by_slot.len(), Vec::new());
            let new_slots = &fresh[fresh.len() - new_uses.len()..];
            new_slots.iter().zip(new_uses).for_each(|(&slot, mechanics)| uses[slot as usize] = mechanics);
        }
        *last_reply = reply;
        moves
    }

    /// Copies the states that are still held out of the last reply. Returns the index in the reply and the slot of
    /// each.
    pub fn retain_held(&self) -> Vec<(usize, Slot)> {
        let mut table = self.table.borrow_mut();
        let fresh = std::mem::take(&mut table.fresh).into_iter().enumerate();
        let held: Vec<_> =
            fresh.filter(|&(_, slot)| !matches!(table.by_slot[slot as usize], SlotContent::Free)).collect();
        for &(_, slot) in &held {
            let kept =
                SlotContent::Kept { key: table.key(slot).into(), is_won: table.is_won(slot), bound: table.bound(slot) };
            table.by_slot[slot as usize] = kept;
        }
        held
    }
}

impl Table {
    fn key(&self, slot: Slot) -> &[u8] {
        match &self.by_slot[slot as usize] {
            SlotContent::Fresh(index) => self.reply.keys.get(*index),
            SlotContent::Kept { key, .. } => key,
            SlotContent::Free => unreachable!("a state holds its slot"),
        }
    }

    fn is_won(&self, slot: Slot) -> bool {
        match self.by_slot[slot as usize] {
            SlotContent::Fresh(index) => self.reply.won.binary_search(&index).is_ok(),
            SlotContent::Kept { is_won, .. } => is_won,
            SlotContent::Free => unreachable!("a state holds its slot"),
        }
    }

    fn bound(&self, slot: Slot) -> u32 {
        match self.by_slot[slot as usize] {
            SlotContent::Fresh(index) => self.reply.bounds.as_ref().map_or(0, |bounds| bounds[index]),
            SlotContent::Kept { bound, .. } => bound,
            SlotContent::Free => unreachable!("a state holds its slot"),
        }
    }
}

impl State {
    pub(crate) fn slot(&self) -> Slot {
        self.slot
    }

    pub(crate) fn write_key(&self, key: &mut Vec<u8>) {
        key.extend_from_slice(self.states.table.borrow().key(self.slot));
    }

    pub(crate) fn key(&self) -> Vec<u8> {
        self.states.table.borrow().key(self.slot).into()
    }

    pub(crate) fn is_won(&self) -> bool {
        self.states.table.borrow().is_won(self.slot)
    }

    pub(crate) fn bound(&self) -> u32 {
        self.states.table.borrow().bound(self.slot)
    }

    /// Returns the mechanics that the move to this state uses, if they were asked for.
    pub(crate) fn uses(&self) -> Vec<String> {
        self.states.table.borrow().uses.get(self.slot as usize).cloned().unwrap_or_default()
    }

    /// Returns the state's drawing. Only the states of the last reply have one, and only if it was asked for.
    pub(crate) fn frame(&self) -> Vec<String> {
        self.optional_column(|reply| &reply.frames)
    }

    /// Returns the state's fields, under the same conditions as [`frame`](Self::frame).
    pub(crate) fn description(&self) -> serde_json::Value {
        self.optional_column(|reply| &reply.descriptions)
    }

    fn optional_column<T: Clone + Default>(&self, column: impl Fn(&Reply) -> &Vec<T>) -> T {
        let table = self.states.table.borrow();
        let SlotContent::Fresh(index) = table.by_slot[self.slot as usize] else { return T::default() };
        column(&table.reply).get(index).cloned().unwrap_or_default()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        let mut table = self.states.table.borrow_mut();
        table.by_slot[self.slot as usize] = SlotContent::Free;
        table.free.push(self.slot);
    }
}
