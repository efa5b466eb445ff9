//! The positions that a search has reached, each with the best way there that it knows.

use super::interner::{self, Id, Interner};

/// Of two ways that cost the same, the one with fewer free moves is nearer. So every move of a
/// shortest solution gets nearer to the win, and hints never lead round a circle of free moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub cost: u32,
    pub free_moves: u32,
}

impl Distance {
    /// `None` if the cost overflows.
    pub fn plus(self, cost: u32) -> Option<Self> {
        Some(Self { cost: self.cost.checked_add(cost)?, free_moves: self.free_moves + u32::from(cost == 0) })
    }
}

/// The last move of a way to a position.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub parent: Id,
    pub name: Id,
}

impl Arrival {
    pub const START: Self = Self { parent: Id::MAX, name: 0 };
}

/// A hash of where a position's moves lead, and at what costs.
pub(super) type Fingerprint = u32;

pub(super) struct Node {
    pub distance: Distance,
    pub arrival: Arrival,
    pub is_won: bool,
    /// Whether its moves have been followed since its distance last fell.
    pub is_expanded: bool,
    pub successors: Successors,
}

/// What a search that cross-checks knows of where a position's moves lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Successors {
    Unexpanded,
    /// It has yet to be expanded, and a twin is waiting to be compared with it.
    Wanted,
    /// Some of its moves were omitted.
    Unknown,
    Known(Fingerprint),
}

#[derive(Default)]
pub(crate) struct Reached {
    pub(super) keys: Interner,
    /// One for each key.
    nodes: Vec<Node>,
    names: Interner,
}

impl Reached {
    pub(super) fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub(super) fn arrival(&mut self, parent: Id, name: &str) -> Arrival {
        let (name, _) = self.names.intern(name.as_bytes(), interner::hash(name.as_bytes()));
        Arrival { parent, name }
    }

    /// The names of the moves from the start, up to and with `arrival`.
    pub(super) fn names_to(&self, arrival: Arrival) -> Vec<String> {
        let name = |arrival: Arrival| String::from_utf8_lossy(self.names.get(arrival.name)).into_owned();
        self.route_to(arrival).into_iter().map(name).collect()
    }

    /// The positions that those moves are played in.
    pub(super) fn positions_before(&self, arrival: Arrival) -> Vec<Id> {
        self.route_to(arrival).into_iter().map(|arrival| arrival.parent).collect()
    }

    fn route_to(&self, mut arrival: Arrival) -> Vec<Arrival> {
        let mut route = Vec::new();
        while arrival.parent != Arrival::START.parent {
            route.push(arrival);
            arrival = self.node(arrival.parent).arrival;
        }
        route.reverse();
        route
    }

    /// Each position's key, with the least cost at which it has been reached.
    pub fn positions(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.nodes.iter().zip(0..).map(|(node, id)| (self.keys.get(id), node.distance.cost))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.keys.bytes() + self.names.bytes() + 28 * self.nodes.len() as u64
    }
}
