//! A level with all that the chart and its card say of it.

use pargate_levels::text::{clip, length};

use super::curve::{self, Outlier};
use super::markup::text;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::verdicts;
use crate::gate::verdict::{Checked, Grade, Status};

pub(super) struct Entry<'a> {
    /// In the run.
    pub place: usize,
    pub checked: &'a Checked,
    pub diagnostics: Vec<Diagnostic>,
    pub outlier: Option<Outlier>,
}

/// What gives a level its colour.
pub(super) fn class(grade: Grade) -> &'static str {
    match grade {
        Grade::Wrong => "wrong",
        Grade::Undecided => "undecided",
        Grade::KnownFailure => "known",
        Grade::Ok => "ok",
    }
}

pub(super) fn all(levels: &[Checked]) -> Vec<Entry<'_>> {
    let entry = |(place, (checked, diagnostics))| Entry { place, checked, diagnostics, outlier: None };
    let mut entries: Vec<_> = verdicts::levels(levels).enumerate().map(entry).collect();
    // Only lengths in one unit make a curve.
    let unit = |entry: &Entry| (entry.checked.level.kind_name(), entry.checked.level.settings.metric.to_string());
    let mut measured: Vec<_> = entries.iter_mut().filter(|entry| entry.length().is_some()).collect();
    measured.sort_by_cached_key(|entry| unit(entry));
    for alike in measured.chunk_by_mut(|one, other| unit(one) == unit(other)) {
        let lengths: Vec<_> = alike.iter().filter_map(|entry| entry.length()).collect();
        alike.iter_mut().zip(curve::outliers(&lengths)).for_each(|(entry, outlier)| entry.outlier = outlier);
    }
    entries
}

impl Entry<'_> {
    /// Its par, or else its best solution.
    pub fn nominal_length(&self) -> Option<u32> {
        self.checked.level.par().or(self.checked.verdict.upper_bound())
    }

    /// The best that is known of how long it is to play.
    pub fn length(&self) -> Option<u32> {
        let verdict = &self.checked.verdict;
        let may_be_played = !matches!(verdict.status(), Status::Invalid | Status::Unsolvable);
        verdict.shortest().or(self.nominal_length()).filter(|_| may_be_played)
    }

    /// As HTML.
    pub fn title(&self) -> String {
        let level = &self.checked.level;
        match &level.name {
            None if level.is_numbered => format!("Level {}", level.id),
            name => text(&clip(name.as_ref().unwrap_or(&level.id), 80)),
        }
    }

    pub fn facts(&self) -> String {
        let Checked { level, verdict } = self.checked;
        let par = level.par().map_or("no par".into(), |par| format!("par {par}"));
        let length = |steps| length(steps, level.settings.metric);
        match (verdict.shortest(), verdict.upper_bound(), verdict.lower_bound()) {
            (Some(shortest), ..) => format!("{par}, shortest {}", length(shortest)),
            (_, Some(best), Some(bound)) => format!("{par}, solvable in {}, at least {bound}", length(best)),
            (_, Some(best), None) => format!("{par}, solvable in {}", length(best)),
            (_, None, Some(bound)) => format!("{par}, at least {}", length(bound)),
            _ => par,
        }
    }

    /// How far off the curve it is, if it is.
    pub fn contrast(&self) -> Option<String> {
        let Outlier { steps, usual } = self.outlier?;
        Some(format!("{}, among levels of about {usual}", length(steps, self.checked.level.settings.metric)))
    }
}
