//! What playing a level shows, before and beside any search.

use crate::input::finding::Fault;
use crate::input::level::Level;

#[derive(Debug, Clone, Default)]
pub(crate) struct Playtest {
    /// Why a game's own rules will not start it.
    pub(super) refusal: Option<Fault>,
    pub(super) starts_won: bool,
    /// For each stored solution that there was time for, its length or why it does not win.
    pub(super) replays: Vec<Result<u32, Fault>>,
    /// What a game's own rules draw: the start, and if they were asked for, the states along its solution.
    pub frames: Vec<Vec<String>>,
}

impl Playtest {
    pub(super) fn is_complete(&self, level: &Level) -> bool {
        self.replays.len() == level.solutions.len()
    }

    pub(super) fn shortest_stored(&self) -> Option<u32> {
        self.replays.iter().flatten().copied().min()
    }
}
