//! When the search changes gear. No setting changes an answer, and tests choose ones that reach, on small
//! boards, what only large ones would.

#[derive(Debug, Clone, Copy)]
pub(in crate::sokoban) struct Tuning {
    /// Learn patterns of up to this many boxes on a fixed schedule.
    pub eager_patterns: usize,
    /// The effort of searching before each of those sizes. Unless it is 0, the search never restarts.
    pub eager_interval: u64,
    /// Whether a small room learns its patterns of two boxes before anything else.
    pub starts_with_pairs: bool,
    /// The survey of the goal room starts with the patterns of so many boxes. If those are eager, so is it.
    pub survey_beside_patterns: usize,
    /// The effort at which it is given up. Such a table is too large to be quick, and mostly of goals that lie apart.
    pub most_survey_effort: u64,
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
            starts_with_pairs: true,
            survey_beside_patterns: 3,
            most_survey_effort: 100_000_000,
            goal_room_margin: 10,
            least_words: 1,
            frontier_to_split: 40_000,
            bytes_to_pack: 192 << 20,
        }
    }
}
