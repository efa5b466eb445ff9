//! The effort that the exact search charges for each of its operations.
//!
//! Each weight is an estimate of the operation's time. Changing a weight changes the reported work, but no proof.

use super::storage::bitboard::Bitboard;

/// The weights for bitboards of `N` words. Most have a fixed part, and a part that grows with the bitboard's width.
pub struct Effort<const N: usize>;

impl<const N: usize> Effort<N> {
    /// One pass over the words of a bitboard.
    const PASS: u64 = Bitboard::<N>::EFFORT;

    // Expanding a layer.

    /// Adding one starting set of boxes to layer 0.
    pub const SEED: u64 = 100 + 20 * Self::PASS;
    /// Starting a chunk of walking steps.
    pub const START_WALKING: u64 = 10;
    /// Taking one walking step from all the squares of an entry.
    pub const WALK_ENTRY: u64 = 8 + 4 * Self::PASS;
    /// Growing a flood fill by one step.
    pub const FLOOD_STEP: u64 = 2 * Self::PASS;
    /// Applying one box move.
    pub const APPLY_MOVE: u64 = 8 + 2 * Self::PASS;
    /// Canonicalizing and storing one successor. This is charged once for each symmetry of the level.
    pub const STORE_SUCCESSOR: u64 = 30 + 8 * Self::PASS;
    /// Ending a layer in one shard.
    pub const END_LAYER: u64 = 50;
    /// Counting the walking entries of one group, at the end of a layer.
    pub const COUNT_GROUP: u64 = 2;
    /// Looking up one entry in the other side's table.
    pub const CHECK_MEETING: u64 = 15 + 4 * Self::PASS;
    /// Moving one entry to its new shard, when a side is split.
    pub const SPLIT_ENTRY: u64 = 20 + 4 * Self::PASS;

    // Learning and matching deadlocks.

    /// Visiting one trie node below the root, to match a move against the patterns.
    pub const VISIT_TRIE_NODE: u64 = 6 + 2 * Self::PASS;
    /// Testing whether one successor is among the positions that a subproblem allows.
    pub const CHECK_ALLOWED: u64 = 30 + 8 * Self::PASS;
    /// Testing whether the boxes of one successor are stored already, just before it is inserted.
    pub const CHECK_STORED: u64 = 8 + 2 * Self::PASS;
    /// Recording one symmetric image of a pattern.
    pub const INSERT_PATTERN: u64 = 120 + 8 * Self::PASS;
    /// Looking up one subset of an entry's boxes, to estimate how much of the search is dead.
    pub const SAMPLE_SUBSET: u64 = 50;
    /// Adding one push to the graph of two boxes.
    pub const ADD_PAIR_PUSH: u64 = 20 + 4 * Self::PASS;
    /// Following one push of that graph.
    pub const FOLLOW_PAIR_PUSH: u64 = 2;
    /// Looking up one pending position in the goal room table.
    pub const GOAL_ROOM_POSITION: u64 = 40 + 10 * Self::PASS;
    /// Trying one pull from that position.
    pub const GOAL_ROOM_PULL: u64 = 10 + 4 * Self::PASS;

    // Reconstructing the solution.

    /// Finding the boxes that can be moved from the squares at one walking distance.
    pub const PATH_DISTANCE_LAYER: u64 = 10 + 10 * Self::PASS;
    /// Undoing one box move, and looking up the result.
    pub const PATH_UNDO_MOVE: u64 = 50 + 10 * Self::PASS;

    /// Scales up the effort of operations on packed entries, which are slower than plain entries.
    pub const fn when_packed(effort: u64) -> u64 {
        effort * 8 / 5
    }
}

// The regional bound uses no bitboards, so its weights are the same at every width.

/// Assigning one cell to a region, in one random partition.
pub const PARTITION_CELL: u64 = 80;
/// Finding the place and the transitions of one cell, for one region.
pub const ABSTRACT_CELL: u64 = 400;
/// Taking one state from the open list of a pattern database's search.
pub const TAKE_RELAXED_STATE: u64 = 15;
/// Testing whether one transition applies to that state.
pub const TRY_TRANSITION: u64 = 5;
/// Looking up the boxes after a transition that moves one.
pub const FIND_ROW: u64 = 40;
/// Looking up one position in one finished database.
pub const LOOK_UP_DATABASE: u64 = 40;
