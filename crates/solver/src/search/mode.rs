//! The settings of a best-first search: what it trusts, and how far it goes.

/// The kind of rules being searched, which decides what is checked and how work is counted.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// A game's own rules. They are cross-checked, and a unit of work is one move that they return.
    OwnRules,
    /// A game's own rules, searched again for a win that costs less than `claimed`, or for any win if that is `None`.
    /// Finding such a win is an error. The search gives up once it has generated `budget` moves.
    Audit { claimed: Option<u32>, budget: u64 },
    /// Like an audit, but under a key that may include anything that a state holds, such as a random id. No state may
    /// have the same key when it is made again, so nothing is replayed, and no solution is returned.
    FinerKeyAudit { claimed: Option<u32>, budget: u64 },
    /// A built-in kind's rules. They are trusted, and work stands for time and memory, as in the kind's exact search.
    BuiltIn { effort_per_expansion: u64, min_move_cost: u32 },
}

impl Mode {
    /// Returns the `claimed` cost and the `budget` of either kind of audit.
    pub fn audit(self) -> Option<(Option<u32>, u64)> {
        match self {
            Self::Audit { claimed, budget } | Self::FinerKeyAudit { claimed, budget } => Some((claimed, budget)),
            Self::OwnRules | Self::BuiltIn { .. } => None,
        }
    }
}

/// How far a best-first search goes, which decides the moves that it has to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The search ends at the first shortest solution, and keeps no moves.
    OneSolution,
    /// The search goes on until it has every shortest solution, or has generated more than `budget` moves. It keeps
    /// each move that is on a best path to its target.
    AllSolutions { budget: u64 },
    /// The search expands every position that is not won, in order of path cost, and keeps every move. Of the
    /// heuristic, it only uses the claim that a state cannot be won.
    AllPositions,
}
