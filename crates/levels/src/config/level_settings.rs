//! What a level is held to: its budget, what par means, and the rules of play.

use std::fmt;

use clap::ValueEnum;
use pargate_solver::{Algorithm, DEFAULT_BUDGET, Metric, SokobanRules};
use serde::Deserialize;

use super::slack::Slack;
use super::word;

/// What par has to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Policy {
    /// Par equals the shortest solution
    #[default]
    Exact,
    /// Par is at least the shortest solution
    Reachable,
    /// The level has a solution; par is ignored
    Solvable,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum MetricName {
    /// Every step
    Moves,
    /// Only the steps that push a box
    Pushes,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum AlgorithmName {
    /// The shortest solution, by the fastest search; meanwhile, any solution
    Auto,
    /// Stop at a solution that meets the policy, shortest or not
    Any,
    /// The plain breadth-first search that defines par
    Bfs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Edge {
    Open,
    Wall,
}

/// A status that a level is known to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum KnownFailure {
    ParMismatch,
    Unsolvable,
    MissingPar,
    Undecided,
    Invalid,
}

/// What one source, such as the flags or a table of pargate.toml, has to say about the [`LevelSettings`].
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Choices {
    pub budget: Option<u64>,
    #[serde(deserialize_with = "word::some")]
    pub algorithm: Option<AlgorithmName>,
    #[serde(deserialize_with = "word::some")]
    pub metric: Option<MetricName>,
    #[serde(deserialize_with = "word::some")]
    pub par_policy: Option<Policy>,
    #[serde(deserialize_with = "word::some")]
    pub edge: Option<Edge>,
    pub spare_goals: Option<bool>,
    pub max_slack: Option<Slack>,
    #[serde(deserialize_with = "word::some")]
    pub expect: Option<KnownFailure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LevelSettings {
    pub budget: u64,
    pub algorithm: Algorithm,
    pub metric: Metric,
    pub policy: Policy,
    pub edge_is_wall: bool,
    pub spare_goals: bool,
    /// Only under [`Policy::Reachable`].
    pub max_slack: Option<Slack>,
    pub expect: Option<KnownFailure>,
}

impl Choices {
    /// These choices, and where they make none, those of `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            budget: self.budget.or(weaker.budget),
            algorithm: self.algorithm.or(weaker.algorithm),
            metric: self.metric.or(weaker.metric),
            par_policy: self.par_policy.or(weaker.par_policy),
            edge: self.edge.or(weaker.edge),
            spare_goals: self.spare_goals.or(weaker.spare_goals),
            max_slack: self.max_slack.or(weaker.max_slack),
            expect: self.expect.or(weaker.expect),
        }
    }

    pub fn or_defaults(self) -> LevelSettings {
        LevelSettings {
            budget: self.budget.unwrap_or(DEFAULT_BUDGET),
            algorithm: match self.algorithm {
                Some(AlgorithmName::Any) => Algorithm::Any,
                Some(AlgorithmName::Bfs) => Algorithm::Bfs,
                Some(AlgorithmName::Auto) | None => Algorithm::Auto,
            },
            metric: match self.metric {
                Some(MetricName::Pushes) => Metric::Pushes,
                Some(MetricName::Moves) | None => Metric::Moves,
            },
            policy: self.par_policy.unwrap_or_default(),
            edge_is_wall: self.edge == Some(Edge::Wall),
            spare_goals: self.spare_goals.unwrap_or(false),
            max_slack: self.max_slack.filter(|_| self.par_policy == Some(Policy::Reachable)),
            expect: self.expect,
        }
    }
}

impl LevelSettings {
    /// Whether a level with this par needs no word on how short a solution can be.
    pub fn can_pass_by_any_solution(&self, par: Option<u32>) -> bool {
        match self.policy {
            Policy::Exact => false,
            Policy::Reachable => par.is_some() && self.max_slack.is_none(),
            Policy::Solvable => true,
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
