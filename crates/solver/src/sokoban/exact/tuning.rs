//! The thresholds at which the search turns on its prunings and changes its storage.
//!
//! No setting changes an answer. Tests lower the thresholds to exercise, on small boards, code that otherwise only
//! large boards reach.

#[derive(Debug, Clone, Copy)]
pub(in crate::sokoban) struct Tuning {
    /// Patterns of up to this many boxes are learned on a fixed schedule, instead of the adaptive one.
    pub eager_patterns: usize,
    /// The search effort before each of those fixed subproblems. If this is not 0, the search never restarts.
    pub eager_interval: u64,
    /// Whether a small room learns its two-box patterns before the search starts.
    pub starts_with_pairs: bool,
    /// Building the goal room table starts with the subproblem of this many boxes. If `eager_patterns` is set, the
    /// building also gets one extra turn after each subproblem, whatever it has cost so far.
    pub goal_room_start_boxes: usize,
    /// The effort at which the goal room table is abandoned. Such a table is too large to be fast, and mostly comes
    /// from goals that lie far apart.
    pub max_goal_room_effort: u64,
    /// The number of squares next to the goals that the goal room includes. Each can double the size of its table.
    pub goal_room_margin: usize,
    /// The number of box squares in the first regions of the regional bound.
    pub first_region_size: usize,
    /// The number of random partitions from which the regional bound chooses, at each size of region.
    pub partition_tries: usize,
    /// The effort that the regional bound gets before the search starts. If this is not 0, it prunes every layer.
    pub eager_bound_effort: u64,
    /// The smallest bitboard width to use, in words.
    pub min_words: usize,
    /// A search with a frontier this large, or a subproblem with this many box placements, is split into shards.
    pub frontier_to_split: u64,
    /// A side that takes this much memory packs its entries.
    pub bytes_to_pack: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            eager_patterns: 0,
            eager_interval: 0,
            starts_with_pairs: true,
            goal_room_start_boxes: 3,
            max_goal_room_effort: 100_000_000,
            goal_room_margin: 10,
            first_region_size: 14,
            partition_tries: 2000,
            eager_bound_effort: 0,
            min_words: 1,
            frontier_to_split: 40_000,
            bytes_to_pack: 192 << 20,
        }
    }
}
