//! What an [`Analysis`](crate::Analysis) proves about a level, beyond its shortest solution.

use super::outcome::Limit;
use super::solution::{Route, Solution};

/// The cap on a count of solutions, which is 2^53. Every JSON reader holds a number up to this exactly.
pub const MAX_SOLUTIONS: u64 = 1 << 53;

/// Adds two counts of solutions, up to the cap.
pub(crate) fn capped_sum(count: u64, other: u64) -> u64 {
    (count + other).min(MAX_SOLUTIONS)
}

/// The number of a level's shortest solutions.
///
/// A game's solutions differ by their moves' names, and only the cheapest with the fewest moves of cost 0 count. A
/// Sokoban's differ by their pushes, so another walk between the same pushes is the same solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SolutionCount {
    /// The number of shortest solutions, up to [`MAX_SOLUTIONS`]. After a limit, there are at least this many.
    pub count: u64,
    /// The limit that ended the counting early, if one did.
    pub limit: Option<Limit>,
    /// Two different shortest solutions, or fewer if `count` is lower.
    pub examples: Vec<Solution>,
}

impl SolutionCount {
    /// The count of a level that has no solution.
    pub const NONE: Self = Self { count: 0, limit: None, examples: Vec::new() };

    /// Returns the result for a count that reached `limit` before it had found anything.
    pub fn undecided(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::NONE }
    }

    /// Returns the count, unless a limit left it open.
    pub fn exact(&self) -> Option<u64> {
        self.limit.is_none().then_some(self.count)
    }
}

/// Whether a player can reach a *dead end*, which is a position from which no sequence of moves wins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DeadEnds {
    /// A win can be reached from every position that can be reached.
    None,
    /// This route leads to a dead end, and no shorter route leads to one.
    Nearest(Route),
    /// This route leads to a dead end. The limit ended the search before it had ruled out a shorter one.
    Found(Route, Limit),
    /// The limit ended the search before it had an answer.
    Undecided(Limit),
}

impl DeadEnds {
    /// Returns the route to a dead end, if there is known to be one.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Nearest(route) | Self::Found(route, _) => Some(route),
            Self::None | Self::Undecided(_) => None,
        }
    }

    /// Returns the limit that ended the search early, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match *self {
            Self::Found(_, limit) | Self::Undecided(limit) => Some(limit),
            Self::None | Self::Nearest(_) => None,
        }
    }
}

/// The number of positions that a player can reach, and how many of them cannot be won.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PositionCount {
    /// The positions that can be reached, including the start and those that are won.
    pub reachable: u64,
    /// The reachable positions from which no sequence of moves wins.
    pub lost: u64,
    /// The limit that ended the search early, if one did. Both numbers are then only lower bounds.
    pub limit: Option<Limit>,
}
