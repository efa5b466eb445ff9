//! Errors from a game's own rules.

use std::fmt;

/// An error that a [`Game`](crate::Game) returned, or a breach of that trait's requirements. The search proves nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}, {fault}", AfterMoves(moves))]
#[non_exhaustive]
pub struct GameError {
    /// The names of the moves that lead from the start to the state where the error happened.
    pub moves: Vec<String>,
    /// The cause of the error.
    pub fault: GameFault,
}

/// The cause of a [`GameError`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' fields are named for what they hold")]
pub enum GameFault {
    /// The game returned an error with this message.
    #[error("{0}")]
    Failed(String),
    /// A replay asked for a move that is not legal in this state.
    #[error("there is no move {0:?}")]
    NoSuchMove(String),
    /// A replay ended in a state that is not won.
    #[error("the level is not won")]
    NotWon,
    /// Two moves from one state have the same name.
    #[error("two moves have the name {0:?}")]
    RepeatedName(String),
    /// The rules are not deterministic: the same call gave a different result.
    #[error("the rules answered differently the second time")]
    Unrepeatable,
    /// Two states have the same key but play differently. `other` holds the moves that lead to the second state.
    #[error("the state has the same key as the one {}, but does not play like it", AfterMoves(other))]
    UnlikeTwins { other: Vec<String> },
    /// Two states have the same key but different numbers of shortest solutions, which are too many to play one by one.
    /// `other` holds the moves that lead to the second state.
    #[error("the state has the same key as the one {}, but another number of ways to win", AfterMoves(other))]
    UnevenTwins { other: Vec<String> },
    /// A second search counted `found` shortest solutions where the first had counted `claimed`.
    #[error(
        "the search counted {claimed} shortest solutions, and a second search {found}: \
         `key` leaves out something that affects play, the lower bound is too high, or the rules do not answer the same each time"
    )]
    Miscounted { claimed: u64, found: u64 },
    /// A second search found a position that cannot be won, where the first had found none or only a farther one.
    #[error(
        "the level cannot be won, which the search had ruled out: \
         `key` leaves out something that affects play, or the rules do not answer the same each time"
    )]
    OverlookedDeadEnd,
    /// The game's lower bound overestimates the cost of winning from this state.
    #[error("the lower bound is {bound}, but a win costs only {cost}")]
    BoundTooHigh { bound: u32, cost: u32 },
    /// A second search found a win that the first had ruled out, so the game's key or lower bound is wrong, or its
    /// rules are not deterministic.
    #[error(
        "the level is won at a cost of {cost}, which the search had ruled out: \
         `key` leaves out something that affects play, the lower bound is too high, or the rules do not answer the same each time"
    )]
    OverlookedWin { cost: u32 },
    /// The total cost of a sequence of moves does not fit in a `u32`.
    #[error("the costs add up to more than {}", u32::MAX)]
    CostOverflow,
}

impl GameError {
    /// Creates an error for a game's rules to return. The search fills in the moves that lead to it.
    pub fn new(message: impl fmt::Display) -> Self {
        GameFault::Failed(message.to_string()).after(&[])
    }

    /// Returns this error, located at the state that `moves` lead to.
    #[must_use]
    pub fn after(self, moves: &[String]) -> Self {
        self.fault.after(moves)
    }
}

impl GameFault {
    /// Returns an error with this cause, located at the state that `moves` lead to.
    pub fn after(self, moves: &[String]) -> GameError {
        GameError { moves: moves.into(), fault: self }
    }
}

/// Displays an error's location, as "at the start" or "after" a list of moves.
struct AfterMoves<'a>(&'a [String]);

impl fmt::Display for AfterMoves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("at the start") } else { write!(f, "after `{}`", self.0.join(" ")) }
    }
}
