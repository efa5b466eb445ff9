//! When the search changes gear. No setting changes an answer, and tests choose ones that reach, on small
//! boards, what only large ones would.

#[derive(Debug, Clone, Copy)]
pub(in crate::sokoban) struct Tuning {
    /// Learn patterns of up to this many boxes on a fixed schedule.
    pub eager_patterns: usize,
    /// The effort of searching before each of those sizes. Unless it is 0, the search never restarts.
    pub eager_interval: u64,
    /// The goal room is surveyed once patterns of so many boxes are known: at once, if those are eager.
    pub patterns_before_survey: usize,
    /// The squares beside the goals that it takes in. Each can double its table.
    pub goal_room_margin: usize,
    /// Use bitboards of at least this many words.
    pub least_words: usize,
    /// A search with such a frontier, or a subproblem with so many placements, is split into shards.
    pub frontier_to_split: u64,
    /// A side of this size packs its entries.
    pub bytes_to_pack: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            eager_patterns: 0,
            eager_interval: 0,
            patterns_before_survey: 2,
            goal_room_margin: 10,
            least_words: 1,
            frontier_to_split: 40_000,
            bytes_to_pack: 192 << 20,
        }
    }
}
