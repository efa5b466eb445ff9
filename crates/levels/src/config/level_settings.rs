//! The settings for checking one level: its budget, what its par means, its assertions, and the variant of the rules.
//!
//! The doc comments on the variants of [`Policy`], [`MetricName`], [`AlgorithmName`] and [`DeadEndPolicy`] are also the
//! text of `--help`.

use std::fmt;

use clap::ValueEnum;
use pargate_solver::{Algorithm, DEFAULT_BUDGET, Metric, SokobanRules};
use serde::Deserialize;

use super::max_solutions::MaxSolutions;
use super::slack::Slack;
use super::word;

/// The value of `par-policy`, which says what a level's par must satisfy.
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

/// The value of `metric`, which says what a solution's length counts.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum MetricName {
    /// Every step
    Moves,
    /// Only the steps that push a box
    Pushes,
}

/// The value of `algorithm`, which chooses the search.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum AlgorithmName {
    /// Find the shortest solution by the fastest search, and look for any solution alongside
    Auto,
    /// Stop at a solution that meets the policy, shortest or not
    Any,
    /// The plain breadth-first search that defines par
    Bfs,
}

/// The value of `edge`, which says what lies beyond the board's outermost squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Edge {
    /// The edge is open, so the level needs walls around it.
    Open,
    /// The edge stops the player and the boxes, so the level needs no walls around it.
    Wall,
}

/// The value of `dead-ends`, which says whether a player may get stuck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DeadEndPolicy {
    /// Some positions may be impossible to win
    Allow,
    /// A win can be reached from every position that can be reached
    Forbid,
}

/// The value of `expect`: a failing status that a level is known to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum KnownFailure {
    /// The par does not satisfy the policy.
    ParMismatch,
    /// The level has no solution.
    Unsolvable,
    /// The level has no par.
    MissingPar,
    /// The level breaks one of its assertions.
    AssertionFailed,
    /// The search ends without a verdict.
    Undecided,
    /// The level is not a valid puzzle.
    Invalid,
}

/// The [`LevelSettings`] that one source sets, such as the flags or one table of pargate.toml. A field is `None` if
/// that source does not set it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields, expecting = "a table")]
pub struct PartialLevelSettings {
    /// The `budget` setting.
    pub budget: Option<u64>,
    /// The `algorithm` setting.
    #[serde(deserialize_with = "word::some")]
    pub algorithm: Option<AlgorithmName>,
    /// The `metric` setting.
    #[serde(deserialize_with = "word::some")]
    pub metric: Option<MetricName>,
    /// The `par-policy` setting.
    #[serde(deserialize_with = "word::some")]
    pub par_policy: Option<Policy>,
    /// The `edge` setting.
    #[serde(deserialize_with = "word::some")]
    pub edge: Option<Edge>,
    /// The `spare-goals` setting.
    pub spare_goals: Option<bool>,
    /// The `max-slack` setting.
    pub max_slack: Option<Slack>,
    /// The `requires` setting.
    pub requires: Option<Vec<String>>,
    /// The `max-solutions` setting.
    pub max_solutions: Option<MaxSolutions>,
    /// The `dead-ends` setting.
    #[serde(deserialize_with = "word::some")]
    pub dead_ends: Option<DeadEndPolicy>,
    /// The `count-solutions` setting.
    pub count_solutions: Option<bool>,
    /// The `expect` setting.
    #[serde(deserialize_with = "word::some")]
    pub expect: Option<KnownFailure>,
    /// Whether to prove every fact that an assertion could be about. Only a command sets this.
    #[serde(skip)]
    pub analyzes: bool,
}

/// The final settings of one level, with the defaults filled in. The mechanics that it requires are in its
/// [`LevelInfo`](crate::level::LevelInfo).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LevelSettings {
    /// The amount of work that the search may do.
    pub budget: u64,
    /// The search to run.
    pub algorithm: Algorithm,
    /// What a solution's length counts.
    pub metric: Metric,
    /// What the par must satisfy.
    pub policy: Policy,
    /// Whether the board's edge acts as a wall.
    pub edge_is_wall: bool,
    /// Whether the level may have more goals than boxes.
    pub spare_goals: bool,
    /// How far the par may exceed the shortest solution. This is `None` unless the policy is [`Policy::Reachable`].
    pub max_slack: Option<Slack>,
    /// The most shortest solutions that the level may have.
    pub max_solutions: Option<u64>,
    /// Whether a win must be reachable from every position.
    pub forbids_dead_ends: bool,
    /// Whether the shortest solutions are counted, for an assertion or only for the reports.
    pub counts_solutions: bool,
    /// Whether every fact that an assertion could be about is proved, asserted or not.
    pub analyzes: bool,
    /// The failure that the level is known to have.
    pub expect: Option<KnownFailure>,
}

impl PartialLevelSettings {
    /// Merges two sources. A setting of `self` takes precedence.
    pub fn or(&self, weaker: Self) -> Self {
        Self {
            budget: self.budget.or(weaker.budget),
            algorithm: self.algorithm.or(weaker.algorithm),
            metric: self.metric.or(weaker.metric),
            par_policy: self.par_policy.or(weaker.par_policy),
            edge: self.edge.or(weaker.edge),
            spare_goals: self.spare_goals.or(weaker.spare_goals),
            max_slack: self.max_slack.or(weaker.max_slack),
            requires: self.requires.clone().or(weaker.requires),
            max_solutions: self.max_solutions.or(weaker.max_solutions),
            dead_ends: self.dead_ends.or(weaker.dead_ends),
            count_solutions: self.count_solutions.or(weaker.count_solutions),
            expect: self.expect.or(weaker.expect),
            analyzes: self.analyzes || weaker.analyzes,
        }
    }

    /// Fills in the default for each setting that is not set.
    pub fn or_defaults(&self) -> LevelSettings {
        let max_solutions = self.max_solutions.and_then(|MaxSolutions(limit)| limit);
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
            max_solutions,
            forbids_dead_ends: self.dead_ends == Some(DeadEndPolicy::Forbid),
            counts_solutions: max_solutions.is_some() || self.count_solutions == Some(true) || self.analyzes,
            analyzes: self.analyzes,
            expect: self.expect,
        }
    }
}

impl LevelSettings {
    /// Returns whether a level with this par can pass on a solution alone, without a lower bound on the shortest one.
    pub fn can_pass_by_any_solution(&self, par: Option<u32>) -> bool {
        match self.policy {
            Policy::Exact => false,
            Policy::Reachable => par.is_some() && self.max_slack.is_none(),
            Policy::Solvable => true,
        }
    }

    /// Returns the variant of the Sokoban rules to pass to the solver.
    pub fn rules(&self) -> SokobanRules {
        SokobanRules::default().edge_is_wall(self.edge_is_wall).spare_goals(self.spare_goals)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["exact", "reachable", "solvable"][*self as usize])
    }
}
