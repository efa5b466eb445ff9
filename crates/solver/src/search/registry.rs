//! The state registry: every position that a search has reached, with the best known path to it.

use super::interner::{self, Id, Interner};

/// The memory charged for a [`PackedNode`]. It is a constant so that work is the same on every platform.
const BYTES_PER_NODE: u64 = 16;

// The low bits of a node's status. Its fingerprint takes the rest.
const IS_WON: u32 = 0b0001;
const IS_EXPANDED: u32 = 0b0010;
const SUCCESSORS: u32 = 0b1100;
const WANTED: u32 = 0b0100;
const UNKNOWN: u32 = 0b1000;
const KNOWN: u32 = 0b1100;
const FLAGS: u32 = IS_WON | IS_EXPANDED | SUCCESSORS;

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
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(u32);

impl Fingerprint {
    pub fn new(hash: u64) -> Self {
        Self(hash as u32 & !FLAGS)
    }
}

/// The search's record of one position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub path_cost: PathCost,
    pub edge: ParentEdge,
    pub is_won: bool,
    /// Whether the position has been expanded since its path cost last improved.
    pub is_expanded: bool,
    pub successors: Successors,
}

impl Node {
    /// Returns the record of a position that has just been reached.
    pub fn new(path_cost: PathCost, edge: ParentEdge, is_won: bool) -> Self {
        Self { path_cost, edge, is_won, is_expanded: false, successors: Successors::Unexpanded }
    }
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

/// A [`Node`] as it is stored, without its free moves.
struct PackedNode {
    cost: u32,
    edge: ParentEdge,
    status: u32,
}

impl From<Node> for PackedNode {
    fn from(node: Node) -> Self {
        let successors = match node.successors {
            Successors::Unexpanded => 0,
            Successors::Wanted => WANTED,
            Successors::Unknown => UNKNOWN,
            Successors::Known(Fingerprint(bits)) => KNOWN | bits,
        };
        let status = successors | (u32::from(node.is_won) * IS_WON) | (u32::from(node.is_expanded) * IS_EXPANDED);
        Self { cost: node.path_cost.cost, edge: node.edge, status }
    }
}

#[derive(Default)]
pub(crate) struct StateRegistry {
    pub(super) keys: Interner,
    /// One node for each key, indexed by the key's number.
    nodes: Vec<PackedNode>,
    /// The free moves on the path to each node, up to the last node that has any. Most games have none.
    free_moves: Vec<u32>,
    /// The names of the moves.
    names: Interner,
}

impl StateRegistry {
    pub(super) fn push(&mut self, node: Node) {
        self.nodes.push(node.into());
        self.set_free_moves(self.nodes.len() - 1, node.path_cost.free_moves);
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (Id, Node)> {
        (0..self.len() as Id).map(|id| (id, self.node(id)))
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> Node {
        let PackedNode { cost, edge, status } = self.nodes[id as usize];
        let free_moves = self.free_moves.get(id as usize).copied().unwrap_or(0);
        let successors = match status & SUCCESSORS {
            WANTED => Successors::Wanted,
            UNKNOWN => Successors::Unknown,
            KNOWN => Successors::Known(Fingerprint(status & !FLAGS)),
            _ => Successors::Unexpanded,
        };
        let is_won = status & IS_WON != 0;
        let is_expanded = status & IS_EXPANDED != 0;
        Node { path_cost: PathCost { cost, free_moves }, edge, is_won, is_expanded, successors }
    }

    /// Calls `change` on a position's node, and returns its result.
    #[inline]
    pub(super) fn update<T>(&mut self, id: Id, change: impl FnOnce(&mut Node) -> T) -> T {
        let mut node = self.node(id);
        let result = change(&mut node);
        self.nodes[id as usize] = node.into();
        self.set_free_moves(id as usize, node.path_cost.free_moves);
        result
    }

    #[inline]
    fn set_free_moves(&mut self, index: usize, count: u32) {
        if index < self.free_moves.len() {
            self.free_moves[index] = count;
        } else if count > 0 {
            self.free_moves.resize(index, 0);
            self.free_moves.push(count);
        }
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
        self.nodes.iter().zip(0..).map(|(node, id)| (self.keys.get(id), node.cost))
    }

    pub(super) fn bytes(&self) -> u64 {
        let nodes = BYTES_PER_NODE * self.nodes.len() as u64 + size_of_val(&self.free_moves[..]) as u64;
        self.keys.bytes() + self.names.bytes() + nodes
    }
}
