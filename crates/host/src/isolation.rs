//! Detects rules that carry state over from one level to the next, such as a cache of their moves.
//!
//! One process serves many levels, so such rules would give verdicts that depend on `--jobs`. After the searches, the
//! levels are played again in fresh processes and in reverse order, and each must give the same [`Transcript`].
//!
//! A *pack* here is all the levels of a run that the same rules play.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::memory::MemoryContention;
use pargate_gate::threads::{self, ThreadPoolBuildError};
use pargate_gate::verdict::Verdict;
use pargate_levels::config::keys::Keys;
use pargate_levels::config::rules::Rules;
use pargate_levels::error::{Cause, FileError};
use pargate_levels::level::{CustomLevel, Level};
use pargate_levels::text::quote;
use pargate_solver::Limit;

use crate::check::{self, ReplayScope};
use crate::error::SessionError;
use crate::session::SessionFactory;
use crate::transcript::Transcript;

/// In a pack of up to this many levels, each level is also replayed in a process of its own.
const MAX_SMALL_PACK: usize = 12;
/// A larger pack is shared between this many processes, since starting one takes longer than most levels do.
const PROCESSES_FOR_LARGE_PACK: usize = 2;
/// At most this many of a larger pack's levels also get a process of their own.
const MAX_PLAYED_ALONE: usize = 40;

/// The error for every level of a pack in which the level with this id played differently.
#[derive(Debug, thiserror::Error)]
#[error("the rules played level {} differently in a fresh process, so they prove nothing about any level", quote(.0))]
struct NotIsolated(String);

impl Cause for NotIsolated {
    fn code(&self) -> &'static str {
        "rules-failed"
    }

    fn root(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn help(&self) -> Option<String> {
        Some("the rules must carry nothing over from one level to the next: empty any cache in `start`".into())
    }
}

/// The packs of a run, each as the indexes of its levels.
pub struct Packs<'a> {
    by_rules: HashMap<&'a Rules, Vec<usize>>,
}

/// A level that is to be replayed, with what its first session recorded.
#[derive(Clone, Copy)]
struct Recorded<'a> {
    /// The level's index in the run.
    index: usize,
    level: &'a CustomLevel,
    transcript: &'a Transcript,
}

impl<'a> Packs<'a> {
    /// Groups the levels that have a game's own rules.
    pub fn new(levels: &'a [Arc<Level>]) -> Self {
        let mut packs = HashMap::<_, Vec<_>>::new();
        for (index, level) in levels.iter().enumerate() {
            if let Some(custom) = level.custom() {
                packs.entry(&*custom.rules).or_default().push(index);
            }
        }
        Self { by_rules: packs }
    }

    /// Returns how much of each level of these rules will be replayed.
    pub fn replay_scope(&self, rules: &Rules) -> ReplayScope {
        match self.by_rules[rules].len() {
            1 => ReplayScope::Nothing,
            2..=MAX_SMALL_PACK => ReplayScope::Surroundings,
            _ => ReplayScope::Solution,
        }
    }

    /// Replays the levels, and withdraws the verdicts of every pack in which one plays differently.
    ///
    /// `levels` and `transcripts` have an entry for each level of the run.
    pub fn check_isolation(
        &self,
        sessions: SessionFactory,
        jobs: NonZeroUsize,
        levels: &mut [CheckedLevel],
        transcripts: &[Option<Transcript>],
    ) -> Result<(), ThreadPoolBuildError> {
        for (&rules, pack) in &self.by_rules {
            sessions.processes.kill_idle_processes();
            let scope = self.replay_scope(rules);
            let recorded = |&index: &usize| {
                Some(Recorded { index, level: levels[index].level.custom()?, transcript: transcripts[index].as_ref()? })
            };
            let batches = batches(&Vec::from_iter(pack.iter().filter_map(recorded)));
            let replay_batch = |batch: &Vec<Recorded>| {
                let sessions = SessionFactory { processes: &sessions.processes.fresh(), ..sessions };
                let replay = |first: &Recorded| {
                    let second = check::record_again(sessions, &levels[first.index], scope)?;
                    Ok((first.index, second.map(|second| second.hash == first.transcript.hash)))
                };
                batch.iter().map(replay).collect::<Result<Vec<_>, MemoryContention>>()
            };
            let replays = threads::map_in_parallel(&batches, jobs, |batch| batch.len() as f64, replay_batch)?;

            let mut first_changed = None;
            for (index, is_same) in replays.into_iter().flatten() {
                match is_same {
                    // An interrupted run fails in any case, and should still show what its searches have proved.
                    Ok(true) | Err(SessionError::Stopped(Limit::Interrupted)) => {}
                    Err(stopped @ SessionError::Stopped(_)) => {
                        levels[index] =
                            check::after_error(&levels[index].level, stopped, sessions.searcher.start_clock());
                    }
                    Ok(false) | Err(_) => _ = first_changed.get_or_insert(index),
                }
            }
            let Some(changed_id) = first_changed.map(|index| levels[index].level.id.clone()) else { continue };
            for &index in pack.iter().filter(|&&index| transcripts[index].is_some()) {
                let level = &levels[index].level;
                let error = FileError::at(&level.source, level.at, NotIsolated(changed_id.clone()));
                levels[index] = CheckedLevel::new(level, Verdict::RulesFailed(error));
            }
        }
        Ok(())
    }
}

/// Returns the levels for each fresh process, in the order in which it plays them.
fn batches<'a>(pack: &[Recorded<'a>]) -> Vec<Vec<Recorded<'a>>> {
    let processes = if pack.len() > MAX_SMALL_PACK { PROCESSES_FOR_LARGE_PACK } else { pack.len().min(1) };
    // The levels are dealt out in reverse. With two processes, levels 1 to 14 become 14, 12, ... and 13, 11, ...
    let shared = (0..processes).map(|first| pack.iter().rev().copied().skip(first).step_by(processes).collect());
    let alone = to_play_alone(pack).into_iter().map(|level| vec![level]);
    shared.chain(alone).collect()
}

/// Chooses the levels that get a process of their own.
///
/// Reversing the order is not enough among many similar levels, since a level may meet the same stale data in any
/// order.
fn to_play_alone<'a>(pack: &[Recorded<'a>]) -> Vec<Recorded<'a>> {
    let mut seen = HashSet::new();
    let mut distinct = pack.to_vec();
    // A level that the rules build may hold more than its JSON shows, so its index in their list is compared too.
    let content = |level: &CustomLevel| (level.unlabelled(&Keys::default()).to_string(), level.index_in_levels);
    distinct.retain(|recorded| seen.insert(content(recorded.level)));
    if distinct.len() > MAX_SMALL_PACK {
        // A cache of states can only mislead levels that have states in common.
        let mut levels_by_key = HashMap::<u64, usize>::new();
        for &key in distinct.iter().flat_map(|recorded| &recorded.transcript.solution_keys) {
            *levels_by_key.entry(key).or_default() += 1;
        }
        distinct.retain(|recorded| recorded.transcript.solution_keys.iter().any(|key| levels_by_key[key] > 1));
    }
    let stride = distinct.len().div_ceil(MAX_PLAYED_ALONE).max(1);
    distinct.into_iter().step_by(stride).collect()
}
