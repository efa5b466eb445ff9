//! Steps, routes, solutions, and the metrics that measure their lengths.

use std::fmt;

use super::square::Direction;

/// The most steps that a move string may expand to, and that a finder's solution may have.
pub(crate) const MAX_STEPS: usize = 1_000_000;

/// The way to count a solution's length, and so the quantity that a search minimizes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Every step counts.
    #[default]
    Moves,
    /// A step counts only if it pushes a box.
    Pushes,
}

impl Metric {
    /// Returns how many of `steps` count under this metric.
    pub(crate) fn length(self, steps: &[Step]) -> u32 {
        steps.iter().filter(|step| step.counts(self)).count() as u32
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "moves",
            Self::Pushes => "pushes",
        })
    }
}

/// One legal move on a [`Board`](crate::Board).
///
/// It displays in LURD notation: `l`, `u`, `r` or `d` for left, up, right or down, in upper case if it pushes a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The direction in which the player, or a tile board's blank, moves.
    pub direction: Direction,
    /// Whether the step pushes a box.
    pub pushes: bool,
}

impl Step {
    pub(crate) fn counts(self, metric: Metric) -> bool {
        self.pushes || metric == Metric::Moves
    }

    pub(crate) fn name(self) -> &'static str {
        let names = if self.pushes { ["L", "U", "R", "D"] } else { ["l", "u", "r", "d"] };
        names[self.direction as usize]
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A sequence of legal moves from a level's start, which need not win.
///
/// A [`Board`](crate::Board)'s route displays as the letters of its [`Step`]s, such as `dRR`. A
/// [`Game`](crate::Game)'s displays as its moves' names, separated by spaces.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Route(Moves);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Moves {
    Steps(Vec<Step>),
    Named { names: Vec<String>, cost: u32 },
}

impl Route {
    pub(crate) fn of_steps(steps: Vec<Step>) -> Self {
        Self(Moves::Steps(steps))
    }

    pub(crate) fn of_names(names: Vec<String>, cost: u32) -> Self {
        Self(Moves::Named { names, cost })
    }

    /// Returns the steps of a board's route. The slice is empty for a game's route: use [`moves`](Self::moves).
    pub fn steps(&self) -> &[Step] {
        match &self.0 {
            Moves::Steps(steps) => steps,
            Moves::Named { .. } => &[],
        }
    }

    /// Returns the names of the moves, in order.
    pub fn moves(&self) -> Vec<String> {
        match &self.0 {
            Moves::Steps(steps) => steps.iter().map(|step| step.name().into()).collect(),
            Moves::Named { names, .. } => names.clone(),
        }
    }

    /// Returns how many of a board's steps count under `metric`. A game's route returns its total cost instead,
    /// whatever the metric.
    pub fn length(&self, metric: Metric) -> u32 {
        match &self.0 {
            Moves::Steps(steps) => metric.length(steps),
            Moves::Named { cost, .. } => *cost,
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Moves::Steps(steps) => steps.iter().try_for_each(|step| step.fmt(f)),
            Moves::Named { names, .. } => f.write_str(&names.join(" ")),
        }
    }
}

/// A [`Route`] that has been checked to win, by replaying it under the level's rules. It displays as that route does.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Solution(Route);

impl Solution {
    pub(crate) fn of_steps(steps: Vec<Step>) -> Self {
        Self(Route::of_steps(steps))
    }

    pub(crate) fn of_names(names: Vec<String>, cost: u32) -> Self {
        Self(Route::of_names(names, cost))
    }

    /// Returns the solution as a route.
    pub fn route(&self) -> &Route {
        &self.0
    }

    /// Returns the steps of a board's solution. The slice is empty for a game's solution: use [`moves`](Self::moves).
    pub fn steps(&self) -> &[Step] {
        self.0.steps()
    }

    /// Returns the names of the moves, in order.
    pub fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// Returns the solution's [length](Route::length).
    pub fn length(&self, metric: Metric) -> u32 {
        self.0.length(metric)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
