//! `pargate analyze`, which proves the facts that assertions are about without asserting any.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::exit::Exit;
use pargate_gate::threads;
use pargate_gate::verdict::Status;
use pargate_levels::config::level_settings::{DeadEndPolicy, PartialLevelSettings, Policy};
use pargate_levels::config::max_solutions::MaxSolutions;

use super::input::InputFlags;
use super::one_level::{Format, MetricFlag};
use crate::command::exit::CommandError;
use crate::command::output::print;
use crate::command::values;
use crate::report::analysis;
use crate::report::progress::Progress;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    input: InputFlags,

    /// Analyze only the level with this id, or else with this name; may be repeated
    #[arg(long = "level", value_name = "ID")]
    levels: Vec<String>,

    #[command(flatten)]
    metric: MetricFlag,

    /// Search work allowed for each fact; counting the positions gets a tenth of it
    #[arg(long, value_name = "N", value_parser = values::budget)]
    budget: Option<u64>,

    /// Wall-clock limit for each level
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// The format of stdout
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, CommandError> {
    let choices = PartialLevelSettings {
        budget: flags.budget,
        metric: flags.metric.metric,
        par_policy: Some(Policy::Solvable),
        max_solutions: Some(MaxSolutions(None)),
        dead_ends: Some(DeadEndPolicy::Allow),
        analyzes: true,
        ..PartialLevelSettings::default()
    };
    let (mut loaded, resources) = flags.input.load_with_timeout(choices, &flags.levels, flags.timeout)?;
    for level in &mut loaded.levels {
        level.settings.expect = None;
        level.requires.clear();
    }
    let checker = resources.into_checker(flags.jobs.unwrap_or_else(threads::default_jobs));
    let levels = Progress::during(loaded.levels.len(), |progress| checker.check(loaded.levels, progress))?;
    print(&match flags.format {
        Format::Human => analysis::human(&levels),
        Format::Json => analysis::json(&levels),
    })?;
    Ok(levels.iter().map(exit).max().unwrap_or(Exit::Passed))
}

fn exit(checked: &CheckedLevel) -> Exit {
    match checked.status() {
        _ if checked.rules_error().is_some() => Exit::NotChecked,
        Status::Invalid | Status::Unsolvable => Exit::Wrong,
        _ if !checked.is_solvable() || checked.facts.limits().next().is_some() => Exit::Undecided,
        _ => Exit::Passed,
    }
}
