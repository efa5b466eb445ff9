//! What a level is held to: its budget, what par means, and the rules of play.

use std::fmt;

use pargate_solver::{DEFAULT_BUDGET, Metric, SokobanRules};
use serde::Deserialize;

/// What par has to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Policy {
    /// Par equals the shortest solution
    #[default]
    Exact,
    /// Par is at least the shortest solution
    Reachable,
    /// The level has a solution; par is ignored
    Solvable,
}

#[derive(Debug, Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MetricName {
    /// Every step
    Moves,
    /// Only the steps that push a box
    Pushes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edge {
    Open,
    Wall,
}

/// What one source, such as the flags or a table of pargate.toml, has to say about the [`Terms`].
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Choices {
    pub budget: Option<u64>,
    pub metric: Option<MetricName>,
    pub par_policy: Option<Policy>,
    pub edge: Option<Edge>,
    pub spare_goals: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Terms {
    pub budget: u64,
    pub metric: Metric,
    pub policy: Policy,
    pub edge_is_wall: bool,
    pub spare_goals: bool,
}

impl Terms {
    /// Each term comes from the first source that chooses it.
    pub fn new(sources: &[&Choices]) -> Self {
        Self {
            budget: sources.iter().find_map(|it| it.budget).unwrap_or(DEFAULT_BUDGET),
            metric: match sources.iter().find_map(|it| it.metric) {
                Some(MetricName::Pushes) => Metric::Pushes,
                Some(MetricName::Moves) | None => Metric::Moves,
            },
            policy: sources.iter().find_map(|it| it.par_policy).unwrap_or_default(),
            edge_is_wall: sources.iter().find_map(|it| it.edge) == Some(Edge::Wall),
            spare_goals: sources.iter().find_map(|it| it.spare_goals).unwrap_or(false),
        }
    }

    pub fn rules(&self) -> SokobanRules {
        SokobanRules::default().edge_is_wall(self.edge_is_wall).spare_goals(self.spare_goals)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["exact", "reachable", "solvable"][*self as usize])
    }
}
