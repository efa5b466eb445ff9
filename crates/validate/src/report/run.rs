//! All that a run of the gate found and did.

use std::time::Duration;

use pargate_levels::error::FileError;
use pargate_levels::level::Level;

use crate::gate::verdict::{Checked, Status};
use crate::store::fix::Fix;
use crate::store::snapshot::Change;

#[derive(Debug, Default)]
pub(crate) struct Run {
    pub levels: Vec<Checked>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The files that were found, and hold no board.
    pub skipped: Vec<String>,
    /// The paths on the command line that `exclude` leaves out.
    pub excluded: Vec<String>,
    /// Every file and folder that it leaves out.
    pub all_excluded: Vec<String>,
    pub mends: Vec<Fix>,
    pub snapshot: Option<Change>,
    /// How long the run took, if times are to be reported.
    pub time: Option<Duration>,
}

impl Run {
    pub fn count(&self, status: Status) -> usize {
        self.levels.iter().filter(|checked| checked.verdict.status() == status).count()
    }

    /// The levels whose own rules have failed, each with its error.
    pub fn failures(&self) -> impl Iterator<Item = (&Level, &FileError)> {
        self.levels.iter().filter_map(|checked| Some((&checked.level, checked.verdict.error()?)))
    }

    pub fn error_count(&self) -> usize {
        self.errors.len() + self.failures().count()
    }

    pub fn stale_snapshot(&self) -> Option<&Change> {
        self.snapshot.as_ref().filter(|change| !change.saved)
    }

    pub(super) fn passed(&self) -> bool {
        let passes = |checked: &Checked| checked.grade().passes();
        self.errors.is_empty() && self.stale_snapshot().is_none() && self.levels.iter().all(passes)
    }
}
