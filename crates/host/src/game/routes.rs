//! Records the moves that lead to each state, so that another process can make the state again.

use indexmap::IndexSet;

/// The moves from the level's start to one state, as a node of the tree in [`Routes`] and one more move.
///
/// Most states are never expanded, so a route gets a node of its own only once it is extended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Route {
    before: u32,
    name: u32,
}

impl Route {
    /// The route without any move.
    pub const EMPTY: Self = Self { before: u32::MAX, name: u32::MAX };

    /// Returns whether two routes' last moves have the same name.
    pub fn ends_like(self, other: Self) -> bool {
        self.name == other.name
    }
}

/// A tree of routes. A search that cannot get a helper needs none, and then every route is empty.
#[derive(Default)]
pub(super) struct Routes {
    is_recording: bool,
    nodes: Vec<Route>,
    names: IndexSet<Box<[u8]>, foldhash::fast::RandomState>,
}

impl Routes {
    pub fn new(is_recording: bool) -> Self {
        Self { is_recording, ..Self::default() }
    }

    /// Returns the route that goes on from `before` by the move with this name.
    pub fn extend(&mut self, before: Route, name: &[u8]) -> Route {
        if !self.is_recording {
            return Route::EMPTY;
        }
        // The moves of one state are added one after another, and share its node.
        if self.nodes.last() != Some(&before) {
            self.nodes.push(before);
        }
        let name = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0);
        Route { before: self.nodes.len() as u32 - 1, name: name as u32 }
    }

    /// Returns a route without its last move, and the name of that move.
    pub fn split_last(&self, route: Route) -> Option<(Route, &[u8])> {
        Some((*self.nodes.get(route.before as usize)?, &self.names[route.name as usize]))
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.nodes[..]) as u64
    }
}
