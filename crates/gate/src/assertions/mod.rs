//! Proves what a level's designer intends: that a mechanic cannot be skipped, that the shortest solutions are few, and
//! that a player cannot get stuck.
//!
//! - An *assertion* is one of the settings `requires`, `max-solutions` and `dead-ends`.
//! - A [`Prover`] searches for the [`Facts`] that the assertions are about. Each search has the level's budget.
//! - A [`Violation`] is the proof that an assertion is broken, and its *witness* is the moves that show it.

pub(crate) mod boards;
pub mod facts;
pub mod violation;

use std::collections::BTreeSet;

use pargate_levels::error::{Cause, FileError};
use pargate_levels::level::Level;
use pargate_solver::{DeadEnds, Kind, Limit, Outcome, PositionCount, SolutionCount};

use self::facts::Facts;
use self::violation::Violation;
use crate::checked_level::CheckedLevel;
use crate::policy;
use crate::verdict::{Status, Verdict};

/// Counting a level's positions may take its budget divided by this. Most large levels have too many in any case.
const POSITIONS_DIVISOR: u64 = 10;
/// `pargate analyze` tests at most this many mechanics of a level, since each takes a search.
const MAX_ANALYZED_MECHANICS: usize = 100;

/// The searches for the facts about one level. A search that reaches a limit says so in its answer.
pub trait Prover {
    /// A failure that leaves nothing proved.
    type Error;

    /// Counts the shortest solutions.
    fn count_solutions(&self) -> Result<SolutionCount, Self::Error>;

    /// Finds the nearest position that cannot be won.
    fn find_dead_end(&self) -> Result<DeadEnds, Self::Error>;

    /// Counts the positions within `budget`, and adds the mechanics of their moves to `seen`.
    fn count_positions(&self, budget: u64, seen: &mut BTreeSet<String>) -> Result<PositionCount, Self::Error>;

    /// Finds a shortest solution that does not use `mechanic`, and adds the mechanics of the moves it tried to `seen`.
    fn search_without(&self, mechanic: &str, seen: &mut BTreeSet<String>) -> Result<Outcome, Self::Error>;
}

/// Proves the facts that the level's settings ask for, and judges its assertions by them.
///
/// That includes a level with a wrong par, so that its verdict is known after `--fix`.
pub fn check<P: Prover>(checked: &mut CheckedLevel, prover: &P) -> Result<(), P::Error> {
    let settings = checked.level.settings;
    if checked.status() == Status::Unsolvable {
        checked.facts.solutions = settings.counts_solutions.then_some(SolutionCount::NONE);
    }
    if !checked.is_solvable() || checked.status() == Status::Invalid {
        return Ok(());
    }
    let search_limit = checked.limit();
    let resource_limit =
        |facts: &Facts| search_limit.filter(|&limit| limit != Limit::Budget).or(facts.resource_limit());
    let facts = &mut checked.facts;

    if settings.counts_solutions && facts.solutions.is_none() {
        // A count takes more work than a proof of the shortest solution, so it cannot succeed where that failed.
        let undecided = search_limit.map(SolutionCount::undecided);
        facts.solutions = Some(undecided.map_or_else(|| prover.count_solutions(), Ok)?);
    }
    if (settings.forbids_dead_ends || settings.analyzes) && facts.dead_ends.is_none() {
        let undecided = resource_limit(facts).map(DeadEnds::Undecided);
        facts.dead_ends = Some(undecided.map_or_else(|| prover.find_dead_end(), Ok)?);
    }
    let mut mechanics: Vec<_> = checked.level.requires.iter().map(|mechanic| mechanic.value.clone()).collect();
    // A tile board has half of all arrangements as its positions, and none of them is lost.
    if settings.analyzes && checked.level.kind() != Some(Kind::Tiles) && resource_limit(facts).is_none() {
        let budget = settings.budget / POSITIONS_DIVISOR;
        facts.positions = Some(prover.count_positions(budget, &mut facts.mechanics_seen)?);
        mechanics.extend(facts.mechanics_seen.iter().take(MAX_ANALYZED_MECHANICS).cloned());
    }
    for mechanic in mechanics {
        let undecided = resource_limit(facts).map(|limit| Outcome::Undecided { limit, lower_bound: 0 });
        let outcome = undecided.map_or_else(|| prover.search_without(&mechanic, &mut facts.mechanics_seen), Ok)?;
        facts.without.push((mechanic, outcome));
    }
    checked.violations = Violation::all_of(&checked.level, &checked.facts, checked.best_solution());
    policy::judge_assertions(checked);
    Ok(())
}

/// The error for a level that requires a mechanic, under rules that cannot say which mechanics a move uses.
#[derive(Debug, thiserror::Error)]
enum MissingUses {
    #[error("it has `requires`, but its rules do not export `uses`")]
    OwnRules,
    #[error("it has `requires`, but the built-in rules have no mechanics")]
    BuiltIn,
}

impl Cause for MissingUses {
    fn code(&self) -> &'static str {
        "missing-uses"
    }

    fn root(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn help(&self) -> Option<String> {
        Some(String::from(match self {
            Self::OwnRules => {
                "export `uses(state, name, next)`, which returns the names of the mechanics that a move uses"
            }
            Self::BuiltIn => "gate the game by its own rules with a `uses`, or require no mechanic of these levels",
        }))
    }
}

/// Returns the verdict on a level that requires a mechanic, for rules that have no `uses`.
pub fn verdict_without_uses(level: &Level) -> Option<Verdict> {
    let first = level.requires.first()?;
    let cause = if level.custom().is_some() { MissingUses::OwnRules } else { MissingUses::BuiltIn };
    Some(Verdict::RulesFailed(FileError::at(&level.source, first.span, cause)))
}
