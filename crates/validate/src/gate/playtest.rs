//! What playing a level shows, before and beside any search.

use pargate_levels::finding::Fault;
use pargate_levels::level::Level;
use pargate_solver::{Metric, Solution};

#[derive(Debug, Clone, Default)]
pub(crate) struct Playtest {
    /// Why a game's own rules will not start it.
    pub(super) refusal: Option<Fault>,
    pub(super) starts_won: bool,
    /// For each stored solution that there was time for, its length or why it does not win.
    pub(super) replays: Vec<Result<u32, Fault>>,
    /// The shortest of them that wins, and its length.
    pub(super) best_stored: Option<Solution>,
    pub(super) shortest_stored: Option<u32>,
    pub(super) transcript: Option<Box<Transcript>>,
    /// What a game's own rules draw: the start, and if they were asked for, the states along its solution.
    pub frames: Vec<Vec<String>>,
    /// Why they could not draw those states.
    pub drawing_setback: Option<String>,
}

/// What a game's own rules answered on a level, for another process to be compared with.
#[derive(Debug, Clone)]
pub(super) struct Transcript {
    pub hash: u64,
    /// The hash of each key along the solution.
    pub route_keys: Vec<u64>,
}

impl Playtest {
    pub(super) fn record(&mut self, replay: Result<Solution, Fault>, metric: Metric) {
        let length = replay.as_ref().map(|solution| solution.length(metric)).map_err(Fault::clone);
        if let Ok(length) = length
            && self.shortest_stored.is_none_or(|best| length < best)
        {
            self.shortest_stored = Some(length);
            self.best_stored = replay.ok();
        }
        self.replays.push(length);
    }

    pub(super) fn is_complete(&self, level: &Level) -> bool {
        self.replays.len() == level.solutions.len()
    }
}
