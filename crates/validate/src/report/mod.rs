//! Verdicts to text, a file for each format.

mod diagnostic;
mod excerpt;
mod explain;
pub(crate) mod human;
pub(crate) mod inert;
pub(crate) mod json;
pub(crate) mod progress;
mod summary;

use std::time::Duration;

use crate::gate::{Checked, Status};
use crate::input::FileError;

/// All that a run of the gate found.
#[derive(Debug)]
pub(crate) struct Run {
    pub levels: Vec<Checked>,
    pub errors: Vec<FileError>,
    /// How long the run took, if times are to be reported.
    pub time: Option<Duration>,
}

impl Run {
    pub fn count(&self, status: Status) -> usize {
        self.levels.iter().filter(|checked| checked.verdict.status == status).count()
    }
}
