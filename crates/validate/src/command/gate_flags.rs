//! The flags of `validate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use pargate_levels::config::level_settings::{AlgorithmName, DeadEndPolicy, MetricName, PartialLevelSettings, Policy};
use pargate_levels::config::max_solutions::MaxSolutions;

use super::permission::Permission;
use super::values::{self, Partition};
use crate::report::format::Format;

const AFTER_HELP: &str = "\
Examples:
  validate                              Prove the files in pargate.toml, or levels.json and levels/
  validate data/ extra.sok --fix        Write the proven pars into the files
  validate --level 87 --budget 400000000
  validate --report html=levels.html    Draw every board and play its solution
  validate --snapshot levels.snap --update-snapshot

Exit codes:
  0  every level is ok
  1  a level is wrong, or the snapshot is stale
  2  the check could not be made
  3  nothing is known to be wrong, but a level is undecided
  128 + N  signal N interrupted the run, which reports what it had proved";

/// Proves every level solvable, and its par equal to the shortest solution.
#[derive(Debug, Parser)]
#[command(name = "validate", version, after_help = AFTER_HELP, args_override_self = true)]
pub(super) struct Flags {
    /// Level files, folders or globs; `-` is standard input [default: `files` in pargate.toml, else
    /// levels.json and all of levels/]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Check only the level with this id, or else with this name; may be repeated
    #[arg(long = "level", value_name = "ID")]
    pub levels: Vec<String>,

    /// Check only shard K of N
    #[arg(long, value_name = "K/N", value_parser = values::partition, default_value = "1/1", hide_default_value = true)]
    pub partition: Partition,

    /// Use this file in place of the nearest pargate.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Write each proven par into its file; with standard input, print the fixed file to stdout
    #[arg(long)]
    pub fix: bool,

    /// Run as a pre-commit hook: check the whole game, and treat each PATH as a changed file that may hold no level
    #[arg(long)]
    pub pre_commit: bool,

    #[command(flatten)]
    pub permission: Permission,

    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// What par counts [default: moves]
    #[arg(long, ignore_case = true, help_heading = "Par")]
    metric: Option<MetricName>,

    /// What par has to be [default: exact]
    #[arg(long, value_name = "POLICY", ignore_case = true, help_heading = "Par")]
    par_policy: Option<Policy>,

    /// The mechanics that every solution must use, in place of those in pargate.toml
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Assertions")]
    requires: Option<Vec<String>>,

    /// The most shortest solutions that a level may have [default: any]
    #[arg(long, value_name = "N", help_heading = "Assertions")]
    max_solutions: Option<MaxSolutions>,

    /// Whether a player may get stuck [default: allow]
    #[arg(long, value_name = "POLICY", ignore_case = true, help_heading = "Assertions")]
    dead_ends: Option<DeadEndPolicy>,

    /// Add each level's number of shortest solutions to the JSON report and the snapshot
    #[arg(long, help_heading = "Assertions")]
    count_solutions: bool,

    /// Search work allowed for each level [default: 100000000, a minute or two and under 2 GiB]
    #[arg(long, value_name = "N", value_parser = values::budget, help_heading = "Search")]
    budget: Option<u64>,

    /// Wall-clock limit for each level
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,

    /// Memory for all searches together, such as 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::size, help_heading = "Search")]
    pub max_memory: Option<u64>,

    /// Threads to use: each takes a level, and idle ones join the levels still running [default: one for each core]
    #[arg(long, short, value_name = "N", help_heading = "Search")]
    pub jobs: Option<NonZeroUsize>,

    /// How to search [default: auto]
    #[arg(long, ignore_case = true, help_heading = "Search")]
    algorithm: Option<AlgorithmName>,

    /// Do not use the cache of proofs (PARGATE_CACHE_DIR sets its folder)
    #[arg(long, help_heading = "Search")]
    pub no_cache: bool,

    /// The format of stdout [default: github under GitHub Actions, else human]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub format: Option<Format>,

    /// Also write a report in any format; may be repeated
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = values::report, help_heading = "Output")]
    pub reports: Vec<(Format, PathBuf)>,

    /// Fail if the answers differ from those recorded in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub snapshot: Option<PathBuf>,

    /// Rewrite the snapshot file instead of comparing with it
    #[arg(long, requires = "snapshot", help_heading = "Output")]
    pub update_snapshot: bool,

    /// Add times to the reports
    #[arg(long, help_heading = "Output")]
    pub timings: bool,
}

impl Flags {
    /// Returns the level settings that the flags give, which override those in pargate.toml.
    pub fn choices(&self) -> PartialLevelSettings {
        PartialLevelSettings {
            budget: self.budget,
            algorithm: self.algorithm,
            metric: self.metric,
            par_policy: self.par_policy,
            requires: self.requires.clone(),
            max_solutions: self.max_solutions,
            dead_ends: self.dead_ends,
            count_solutions: self.count_solutions.then_some(true),
            ..PartialLevelSettings::default()
        }
    }
}
