//! Everything that one run of the gate found and did. Every report is rendered from this.

use std::time::Duration;

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::exit::Exit;
use pargate_gate::verdict::Status;
use pargate_levels::error::FileError;
use pargate_levels::level::Level;

use crate::store::fix::Fix;
use crate::store::snapshot::Change;

#[derive(Debug, Default)]
pub(crate) struct Run {
    pub levels: Vec<CheckedLevel>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The files that were found in a folder or by a glob, but that hold no board.
    pub skipped: Vec<String>,
    /// The paths on the command line that `exclude` leaves out.
    pub excluded: Vec<String>,
    /// Every file and folder that `exclude` leaves out.
    pub all_excluded: Vec<String>,
    /// The stubs that a game's own rules read while they played.
    pub stubs_read: Vec<String>,
    pub fixes: Vec<Fix>,
    pub snapshot: Option<Change>,
    /// The run's duration. It is only set with `--timings`, so that other reports are reproducible.
    pub time: Option<Duration>,
}

impl Run {
    pub fn count(&self, status: Status) -> usize {
        self.levels.iter().filter(|checked| checked.status() == status).count()
    }

    /// Returns the levels on which a game's own rules failed, each with its error.
    pub fn rules_errors(&self) -> impl Iterator<Item = (&Level, &FileError)> {
        self.levels.iter().filter_map(|checked| Some((&*checked.level, checked.rules_error()?)))
    }

    pub fn error_count(&self) -> usize {
        self.errors.len() + self.rules_errors().count()
    }

    pub fn stale_snapshot(&self) -> Option<&Change> {
        self.snapshot.as_ref().filter(|change| !change.saved)
    }

    /// Returns the worst of what the errors, the snapshot and the levels mean for the build.
    pub fn exit(&self) -> Exit {
        if self.error_count() > 0 {
            Exit::NotChecked
        } else if self.stale_snapshot().is_some() {
            Exit::Wrong
        } else {
            self.levels.iter().map(CheckedLevel::exit).max().unwrap_or(Exit::Passed)
        }
    }

    pub(super) fn passed(&self) -> bool {
        self.exit() == Exit::Passed
    }
}
