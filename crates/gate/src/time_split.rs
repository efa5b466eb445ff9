//! Where a game's own rules spend their time.

/// What is needed to say how a game's own rules could get further.
#[derive(Debug, Clone)]
pub struct RulesProfile {
    /// Where their time went.
    pub seconds: TimeSplit,
    /// The names of what they export, as JavaScript spells them.
    pub exports: Vec<String>,
}

impl RulesProfile {
    pub(crate) fn exports(&self, name: &str) -> bool {
        self.exports.iter().any(|export| export == name)
    }
}

/// The seconds that a sample of the requests to the rules took, as their host has measured them.
#[derive(Debug, Default, Clone, Copy, serde::Deserialize)]
pub struct TimeSplit {
    /// All of the time. What the other fields leave over went mostly into `moves` or `step`.
    pub total: f64,
    /// The time for copying states.
    pub copy: f64,
    /// The time for their keys.
    pub key: f64,
    /// The time for their lower bounds and estimates.
    pub heuristic: f64,
}

impl TimeSplit {
    /// Adds another sample.
    pub fn add(&mut self, other: Self) {
        self.total += other.total;
        self.copy += other.copy;
        self.key += other.key;
        self.heuristic += other.heuristic;
    }
}
