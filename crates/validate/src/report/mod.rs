//! Verdicts to text, a file for each format.

mod diagnostic;
mod excerpt;
mod explain;
pub(crate) mod github;
mod html;
pub(crate) mod human;
pub(crate) mod json;
mod junit;
mod markdown;
pub(crate) mod progress;
mod summary;

use std::time::Duration;

use crate::gate::fix::Mend;
use crate::gate::snapshot::Change;
use crate::gate::{Checked, Status};
use crate::input::FileError;

/// All that a run of the gate found and did.
#[derive(Debug, Default)]
pub(crate) struct Run {
    pub levels: Vec<Checked>,
    pub errors: Vec<FileError>,
    /// The files in folders that hold no board.
    pub skipped: Vec<String>,
    pub mends: Vec<Mend>,
    pub snapshot: Option<Change>,
    /// How long the run took, if times are to be reported.
    pub time: Option<Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Like a compiler's errors
    Human,
    Json,
    /// Annotations and a job summary for GitHub Actions
    Github,
    Junit,
    Markdown,
    /// One page with every board and solution
    Html,
}

impl Run {
    pub fn count(&self, status: Status) -> usize {
        self.levels.iter().filter(|checked| checked.verdict.status == status).count()
    }

    pub fn stale_snapshot(&self) -> Option<&Change> {
        self.snapshot.as_ref().filter(|change| !change.saved)
    }

    fn passed(&self) -> bool {
        self.errors.is_empty() && self.stale_snapshot().is_none() && self.count(Status::Ok) == self.levels.len()
    }

    /// The levels of each file.
    fn files(&self) -> impl Iterator<Item = &[Checked]> {
        self.levels.chunk_by(|one, other| one.level.source.name == other.level.source.name)
    }

    /// The text may have colours, which the stream that it is written to removes where they are unwanted.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Human => human::render(self),
            Format::Json => json::render(self),
            Format::Github => github::render(self),
            Format::Junit => junit::render(self),
            Format::Markdown => markdown::render(self, github::MAX_SUMMARY_BYTES),
            Format::Html => html::render(self),
        }
    }
}
