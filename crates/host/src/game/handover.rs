//! Moves states from one process to another. Nothing is serialized: the other process plays their routes again.
//!
//! It does so by ordinary `expand` requests, one for each depth, since a `play` would discard the states that it holds.
//! Routes that begin alike share those expansions.

use std::hash::BuildHasher;

use foldhash::fast::{FixedState, RandomState};
use indexmap::IndexMap;

use super::routes::{Route, Routes};
use super::state::{Home, Slots};
use crate::process::{HostError, Process};
use crate::protocol::{Reply, Request, Slot};

/// The error for processes that disagree. No user sees it, because the level is then searched again in one process.
pub(super) const DIFFERS: &str = "its moves or its keys differ from those of another process";

pub(super) type KeyHash = u32;

pub(super) fn key_hash(key: &[u8]) -> KeyHash {
    FixedState::default().hash_one(key) as KeyHash
}

/// The routes of some states, merged into a tree. Each route that is not a whole one has the branches that follow it.
pub(super) struct RouteTree(IndexMap<Route, Vec<Branch>, RandomState>);

enum Branch {
    /// The beginning of longer routes.
    Inner(Route),
    /// The route of a state that is handed over, with its index among those and its key.
    Leaf(Route, usize, KeyHash),
}

/// The requests that make the states in their new process.
pub(super) struct Handover {
    first_keep: Vec<(usize, Slot)>,
    /// The states to expand at each depth.
    layers: Vec<Vec<Parent>>,
}

struct Parent {
    slot: Slot,
    children: Vec<Child>,
}

struct Child {
    name: String,
    slot: Slot,
    /// The key that the state had in its old process, if the two are to be compared.
    key: Option<KeyHash>,
}

/// The slots that a handover uses.
pub(super) struct NewHomes {
    /// The slot of each state that is handed over.
    pub of_states: Vec<Home>,
    /// The slots for the states on the way. Even and odd depths take turns with the two lists.
    on_the_way: [Vec<Home>; 2],
}

impl Parent {
    fn move_names(&self) -> Vec<&str> {
        self.children.iter().map(|child| child.name.as_str()).collect()
    }
}

impl Branch {
    fn route(&self) -> Route {
        let (Self::Inner(route) | Self::Leaf(route, ..)) = *self;
        route
    }
}

impl RouteTree {
    /// Merges the routes of `states`. Returns `None` if there are none, or if one does not go on from `root`.
    ///
    /// It also does if a state would have to be kept in two slots, which a program that moves its states could not do.
    pub fn new(routes: &Routes, root: Route, states: &[(Route, KeyHash)]) -> Option<Self> {
        let mut tree = IndexMap::<_, Vec<Branch>, _>::from_iter([(root, Vec::new())]);
        for (index, &(mut route, key)) in states.iter().enumerate() {
            let mut branch = Branch::Leaf(route, index, key);
            loop {
                let (before, _) = routes.split_last(route)?;
                if let Some(branches) = tree.get_mut(&before) {
                    if branches.iter().any(|other| other.route().ends_like(route)) {
                        return None;
                    }
                    branches.push(branch);
                    break;
                }
                tree.insert(before, vec![branch]);
                route = before;
                branch = Branch::Inner(before);
            }
        }
        (!states.is_empty()).then_some(Self(tree))
    }

    /// Returns the number of expansions that the handover takes.
    pub fn expansions(&self) -> usize {
        self.0.len()
    }

    /// Plans the handover to the process that has these `slots`.
    pub fn plan(&self, routes: &Routes, slots: &Slots, compares_keys: bool) -> (Handover, NewHomes) {
        let first_keep = slots.take_keep();
        let leaves = self.0.values().flatten().filter(|branch| matches!(branch, Branch::Leaf(..)));
        let of_states = leaves.map(|_| slots.allocate()).collect();
        let mut homes = NewHomes { of_states, on_the_way: Default::default() };
        let mut layers = Vec::new();
        let mut layer = vec![(slots.root().expect("the process has joined"), &self.0[0])];
        while !layer.is_empty() {
            let spare = &mut homes.on_the_way[layers.len() % 2];
            let mut next_layer = Vec::new();
            let mut child = |branch: &Branch| {
                let (route, slot, key) = match *branch {
                    Branch::Leaf(route, index, key) => {
                        (route, homes.of_states[index].slot, compares_keys.then_some(key))
                    }
                    Branch::Inner(route) => {
                        spare.resize_with(spare.len().max(next_layer.len() + 1), || slots.allocate());
                        let slot = spare[next_layer.len()].slot;
                        next_layer.push((slot, &self.0[&route]));
                        (route, slot, None)
                    }
                };
                let (_, name) = routes.split_last(route).expect("a branch has a move");
                Child { name: String::from_utf8_lossy(name).into(), slot, key }
            };
            let parent = |(slot, branches): (Slot, &Vec<Branch>)| Parent {
                slot,
                children: branches.iter().map(&mut child).collect(),
            };
            layers.push(layer.into_iter().map(parent).collect());
            layer = next_layer;
        }
        (Handover { first_keep, layers }, homes)
    }
}

impl Handover {
    /// Makes the states in `process`. Fails if one comes out with another key, or lacks a move.
    ///
    /// With `names_moves`, each request names the moves that are on the routes, so that the process can skip the rest.
    pub fn run(self, process: &mut Process, names_moves: bool) -> Result<Reply, HostError> {
        let request = |keep: &[_], layer: &[Parent]| {
            let slots = &Vec::from_iter(layer.iter().map(|parent| parent.slot));
            let paid = &vec![None; layer.len()];
            let only = &Vec::from_iter(layer.iter().filter(|_| names_moves).map(Parent::move_names));
            Request::Expand { keep, slots, paid, compare: false, timed: false, only }.to_line()
        };
        let mut keep = self.first_keep;
        for layer in &self.layers {
            let reply = process.ask_line(&request(&keep, layer))?;
            reply.check_expansions(layer.len()).map_err(|why| process.protocol_error(why))?;
            keep = find_children(layer, &reply).ok_or_else(|| process.protocol_error(DIFFERS))?;
        }
        process.ask_line(&request(&keep, &[]))
    }
}

/// Returns the place in `reply` and the slot of each child of `layer`.
fn find_children(layer: &[Parent], reply: &Reply) -> Option<Vec<(usize, Slot)>> {
    let mut keep = Vec::new();
    let mut first = 0;
    for (parent, count) in layer.iter().zip(&reply.counts) {
        for Child { name, slot, key } in &parent.children {
            let place = (first..first + count).find(|&place| reply.names.get(place) == name.as_bytes())?;
            if key.is_some_and(|key| key != key_hash(reply.keys.get(place))) {
                return None;
            }
            keep.push((place, *slot));
        }
        first += count;
    }
    Some(keep)
}
