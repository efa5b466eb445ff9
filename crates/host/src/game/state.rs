//! The gate's handles to the states that its processes hold.
//!
//! Each state of a reply gets a slot in its process. A search drops most of them at once, as duplicates. The next
//! request tells the process to keep those that are still held.

use std::cell::RefCell;
use std::rc::Rc;

use pargate_solver::Move;
use smallvec::SmallVec;

use super::routes::{Route, Routes};
use crate::protocol::{Reply, Slot};

/// A key of up to this many bytes needs no allocation.
const INLINE_KEY_BYTES: usize = 16;

/// A handle to a state in a process, with the rules' answers about it. Dropping it frees the state's slot.
pub(crate) struct State {
    pub(super) home: Home,
    /// A number that no other state of the same slot has had lately.
    pub(super) serial: u32,
    pub(super) route: Route,
    key: SmallVec<[u8; INLINE_KEY_BYTES]>,
    is_won: bool,
    pub(super) bound: u32,
    /// The rules' estimate if they were asked for one, and otherwise the bound.
    pub(super) estimate: f32,
    details: Option<Box<Details>>,
}

/// The answers that the gate seldom asks for.
struct Details {
    uses: Vec<String>,
    frame: Vec<String>,
    description: serde_json::Value,
}

/// A slot that is in use until this is dropped.
pub(super) struct Home {
    slots: Slots,
    pub slot: Slot,
}

/// The slots of one worker's process.
#[derive(Clone)]
pub(super) struct Slots(Rc<RefCell<SlotTable>>);

#[derive(Default)]
struct SlotTable {
    worker: usize,
    /// The states of the last reply, each as its place there and its slot.
    fresh: Vec<(usize, Slot)>,
    /// The slot of the state that the search starts from, which is never freed.
    root: Option<Slot>,
    last_serial: u32,
    is_held: Vec<bool>,
    free: Vec<Slot>,
}

impl Slots {
    pub fn new(worker: usize) -> Self {
        Self(Rc::new(RefCell::new(SlotTable { worker, ..SlotTable::default() })))
    }

    /// Takes a free slot. That may be one of the last reply, unless [`take_keep`](Self::take_keep) has been called.
    pub fn allocate(&self) -> Home {
        let table = &mut *self.0.borrow_mut();
        let slot = table.free.pop().unwrap_or_else(|| {
            table.is_held.push(false);
            table.is_held.len() as Slot - 1
        });
        table.is_held[slot as usize] = true;
        Home { slots: self.clone(), slot }
    }

    /// Returns the next request's `keep`: the place and the slot of each state of the last reply that is still held.
    pub fn take_keep(&self) -> Vec<(usize, Slot)> {
        let SlotTable { fresh, is_held, .. } = &mut *self.0.borrow_mut();
        fresh.drain(..).filter(|&(_, slot)| is_held[slot as usize]).collect()
    }

    /// Takes a free slot for the state at a place of the process's last reply.
    pub fn hold(&self, place: usize) -> Home {
        let home = self.allocate();
        self.0.borrow_mut().fresh.push((place, home.slot));
        home
    }

    pub fn set_root(&self, home: &Home) {
        self.0.borrow_mut().root = Some(home.slot);
    }

    pub fn root(&self) -> Option<Slot> {
        self.0.borrow().root
    }

    /// Returns the state at a place of the process's last reply, as the move that leads to it from the end of `before`.
    /// The reply's lists must have been checked.
    pub fn add_move(&self, reply: &mut Reply, place: usize, routes: &mut Routes, before: Route) -> Move<State> {
        let home = self.hold(place);
        let serial = self.0.borrow().last_serial.wrapping_add(1);
        self.0.borrow_mut().last_serial = serial;
        let has_details = reply.uses.is_some() || !reply.frames.is_empty() || !reply.descriptions.is_empty();
        let details = has_details.then(|| Details {
            uses: reply.uses.as_mut().map_or_else(Vec::new, |uses| take_at(uses, place)),
            frame: take_at(&mut reply.frames, place),
            description: take_at(&mut reply.descriptions, place),
        });
        let name = reply.names.get(place);
        let bound = reply.bounds.as_ref().map_or(0, |bounds| bounds[place]);
        let state = State {
            key: SmallVec::from_slice(reply.keys.get(place)),
            is_won: reply.won.binary_search(&place).is_ok(),
            bound,
            estimate: reply.estimates.as_ref().map_or(bound as f32, |estimates| estimates[place]),
            route: routes.extend(before, name),
            home,
            serial,
            details: details.map(Box::new),
        };
        let cost = reply.costs.as_ref().map_or(1, |costs| costs[place]);
        Move::new(str::from_utf8(name).unwrap_or("\u{FFFD}"), state).cost(cost)
    }
}

fn take_at<T: Default>(column: &mut [T], place: usize) -> T {
    column.get_mut(place).map(std::mem::take).unwrap_or_default()
}

impl Drop for Home {
    fn drop(&mut self) {
        let mut table = self.slots.0.borrow_mut();
        if table.root != Some(self.slot) {
            table.is_held[self.slot as usize] = false;
            table.free.push(self.slot);
        }
    }
}

impl Home {
    pub fn worker(&self) -> usize {
        self.slots.0.borrow().worker
    }
}

impl State {
    pub(crate) fn key(&self) -> &[u8] {
        &self.key
    }

    pub(crate) fn is_won(&self) -> bool {
        self.is_won
    }

    /// Returns the mechanics that the move to this state uses, if they were asked for.
    pub(super) fn uses(&self) -> Vec<String> {
        self.detail(|details| &details.uses)
    }

    /// Returns the state's drawing, if it was asked for.
    pub(super) fn frame(&self) -> Vec<String> {
        self.detail(|details| &details.frame)
    }

    /// Returns the state's fields, if they were asked for.
    pub(crate) fn description(&self) -> serde_json::Value {
        self.detail(|details| &details.description)
    }

    fn detail<T: Clone + Default>(&self, field: impl Fn(&Details) -> &T) -> T {
        self.details.as_deref().map(field).cloned().unwrap_or_default()
    }
}
