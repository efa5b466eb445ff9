//! The state registry: every position that a search has reached, with the best known path to it.

use super::interner::{self, Id, Interner};

/// The memory charged for a [`Node`]. It is a constant so that work is the same on every platform.
const BYTES_PER_NODE: u64 = 28;

/// The cost of a path. Between two paths of equal cost, the one with fewer free moves is better. Every move of a best
/// path therefore makes progress, so hints never cycle through free moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathCost {
    pub cost: u32,
    pub free_moves: u32,
}

impl PathCost {
    /// Extends the path by one move. Returns `None` if the cost overflows.
    pub fn plus(self, cost: u32) -> Option<Self> {
        Some(Self { cost: self.cost.checked_add(cost)?, free_moves: self.free_moves + u32::from(cost == 0) })
    }
}

/// The last move of a path: the position that it is played in, and its interned name.
#[derive(Clone, Copy)]
pub(super) struct ParentEdge {
    pub parent: Id,
    pub name: Id,
}

impl ParentEdge {
    /// The marker for the start state, which has no parent.
    pub const START: Self = Self { parent: Id::MAX, name: 0 };
}

/// A hash of where a position's moves lead, and at what costs.
pub(super) type Fingerprint = u32;

/// The search's record of one position.
pub(super) struct Node {
    pub path_cost: PathCost,
    pub edge: ParentEdge,
    pub is_won: bool,
    /// Whether the position has been expanded since its path cost last improved.
    pub is_expanded: bool,
    pub successors: Successors,
}

/// The cross-check's record of where a position's moves lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Successors {
    Unexpanded,
    /// The position has not been expanded, and a twin is waiting to be compared with it, so no move may be omitted.
    Wanted,
    /// The game omitted some of the position's moves, so there is nothing to compare with.
    Unknown,
    Known(Fingerprint),
}

#[derive(Default)]
pub(crate) struct StateRegistry {
    pub(super) keys: Interner,
    /// One node for each key, indexed by the key's number.
    nodes: Vec<Node>,
    /// The names of the moves.
    names: Interner,
}

impl StateRegistry {
    pub(super) fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (Id, &Node)> {
        (0..).zip(&self.nodes)
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub(super) fn edge(&mut self, parent: Id, name: &str) -> ParentEdge {
        let (name, _) = self.names.intern(name.as_bytes(), interner::hash(name.as_bytes()));
        ParentEdge { parent, name }
    }

    /// Returns the names of the moves from the start, up to and including `edge`.
    pub(super) fn names_to(&self, edge: ParentEdge) -> Vec<String> {
        let name = |edge: ParentEdge| String::from_utf8_lossy(self.names.get(edge.name)).into_owned();
        self.path_to(edge).into_iter().map(name).collect()
    }

    /// Returns the position in which each move is played, from the start up to and including `edge`.
    pub(super) fn positions_before(&self, edge: ParentEdge) -> Vec<Id> {
        self.path_to(edge).into_iter().map(|edge| edge.parent).collect()
    }

    fn path_to(&self, mut edge: ParentEdge) -> Vec<ParentEdge> {
        let mut path = Vec::new();
        while edge.parent != ParentEdge::START.parent {
            path.push(edge);
            edge = self.node(edge.parent).edge;
        }
        path.reverse();
        path
    }

    /// Returns each position's key, with the least cost at which it has been reached.
    pub fn positions(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.nodes.iter().zip(0..).map(|(node, id)| (self.keys.get(id), node.path_cost.cost))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.keys.bytes() + self.names.bytes() + BYTES_PER_NODE * self.nodes.len() as u64
    }
}
