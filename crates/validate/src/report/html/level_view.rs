//! A level together with everything that its card and its bar in the chart show.

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::exit::Exit;
use pargate_gate::messages::assertions::describe_count;
use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_gate::messages::levels::with_diagnostics;
use pargate_gate::verdict::Status;
use pargate_levels::text::{clip, length};

use super::curve::{self, Outlier};
use super::markup::text;

/// A longer name or id of a level is clipped.
pub(super) const MAX_NAME_CHARS: usize = 80;

pub(super) struct LevelView<'a> {
    /// The level's index in the run.
    pub index: usize,
    pub checked: &'a CheckedLevel,
    pub diagnostics: Vec<Diagnostic>,
    pub outlier: Option<Outlier>,
}

/// How a level is colored. The worst comes first, which is the order of the cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Highlight {
    Wrong,
    Undecided,
    KnownFailure,
    Ok,
}

/// Returns the CSS class that gives a level its color.
pub(super) fn class(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Wrong => "wrong",
        Highlight::Undecided => "undecided",
        Highlight::KnownFailure => "known",
        Highlight::Ok => "ok",
    }
}

pub(super) fn all(levels: &[CheckedLevel]) -> Vec<LevelView<'_>> {
    let view = |(index, (checked, diagnostics))| LevelView { index, checked, diagnostics, outlier: None };
    let mut views: Vec<_> = with_diagnostics(levels).enumerate().map(view).collect();
    // Only levels of the same kind and metric are comparable, so each such group has its own curve.
    let unit = |view: &LevelView| (view.checked.level.kind_name(), view.checked.level.settings.metric.to_string());
    let mut measured: Vec<_> = views.iter_mut().filter(|view| view.length().is_some()).collect();
    measured.sort_by_cached_key(|view| unit(view));
    for alike in measured.chunk_by_mut(|one, other| unit(one) == unit(other)) {
        let lengths: Vec<_> = alike.iter().filter_map(|view| view.length()).collect();
        alike.iter_mut().zip(curve::outliers(&lengths)).for_each(|(view, outlier)| view.outlier = outlier);
    }
    views
}

impl LevelView<'_> {
    pub fn highlight(&self) -> Highlight {
        match self.checked.exit() {
            Exit::Passed if self.checked.is_known_failure() => Highlight::KnownFailure,
            Exit::Passed => Highlight::Ok,
            Exit::Undecided => Highlight::Undecided,
            Exit::Wrong | Exit::NotChecked => Highlight::Wrong,
        }
    }

    /// Returns the height of the level's bar, which is its par or else the length of its best solution.
    pub fn nominal_length(&self) -> Option<u32> {
        self.checked.level.par().or(self.checked.upper_bound())
    }

    /// Returns the best estimate of the shortest solution's length, or `None` if the level cannot be won.
    pub fn length(&self) -> Option<u32> {
        let checked = self.checked;
        let may_be_played = !matches!(checked.status(), Status::Invalid | Status::Unsolvable);
        checked.shortest().or(self.nominal_length()).filter(|_| may_be_played)
    }

    /// Returns the level's name, escaped for HTML.
    pub fn title(&self) -> String {
        let level = &self.checked.level;
        match &level.name {
            None if level.is_numbered => format!("Level {}", level.id),
            name => text(&clip(name.as_ref().unwrap_or(&level.id), MAX_NAME_CHARS)),
        }
    }

    /// Describes the level's par, and what is proved about its shortest solutions.
    pub fn facts(&self) -> String {
        let lengths = self.lengths();
        match self.checked.facts.solutions.as_ref().map(|solutions| (solutions.count, solutions.limit.is_none())) {
            None | Some((0, true)) => lengths,
            Some((0, false)) => format!("{lengths}, number of shortest solutions undecided"),
            Some((count, is_exact)) => {
                let noun = if count == 1 { "solution" } else { "solutions" };
                format!("{lengths}, {} shortest {noun}", describe_count(count, is_exact))
            }
        }
    }

    fn lengths(&self) -> String {
        let checked = self.checked;
        let level = &checked.level;
        let par = level.par().map_or("no par".into(), |par| format!("par {par}"));
        let length = |steps| length(steps, level.settings.metric);
        match (checked.shortest(), checked.upper_bound(), checked.lower_bound()) {
            (Some(shortest), ..) => format!("{par}, shortest {}", length(shortest)),
            (_, Some(best), Some(bound)) => format!("{par}, solvable in {}, at least {bound}", length(best)),
            (_, Some(best), None) => format!("{par}, solvable in {}", length(best)),
            (_, None, Some(bound)) => format!("{par}, at least {}", length(bound)),
            _ => par,
        }
    }

    /// Compares the level's length with its neighbors', if it is an outlier.
    pub fn contrast(&self) -> Option<String> {
        let Outlier { steps, usual } = self.outlier?;
        Some(format!("{}, among levels of about {usual}", length(steps, self.checked.level.settings.metric)))
    }
}
