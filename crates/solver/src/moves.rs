//! Steps, solutions and the ways to measure them.

use std::fmt::{self, Write};

use crate::Direction;

/// What a shortest solution has fewest of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Every step counts.
    #[default]
    Moves,
    /// Only steps that push a box count.
    Pushes,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "moves",
            Self::Pushes => "pushes",
        })
    }
}

/// One legal move. It displays as its `lurd` letter, a capital for a push.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The way that the player, or the blank, moves.
    pub direction: Direction,
    /// Whether it pushes a box.
    pub pushes: bool,
}

impl Step {
    pub(crate) fn counts(self, metric: Metric) -> bool {
        self.pushes || metric == Metric::Moves
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.direction.letter();
        f.write_char(if self.pushes { letter.to_ascii_uppercase() } else { letter })
    }
}

/// Steps that have been replayed by the plain rules, and win. It displays in `lurd`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Solution {
    pub(crate) steps: Vec<Step>,
}

impl Solution {
    /// The steps in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many of the steps count under `metric`.
    pub fn length(&self, metric: Metric) -> u32 {
        self.steps.iter().filter(|step| step.counts(metric)).count() as u32
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| step.fmt(f))
    }
}
