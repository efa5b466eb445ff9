//! Detects rules that carry something over from one level to the next, such as a memo of their moves.
//!
//! A process serves many levels, so such rules would give verdicts that depend on `--jobs`. After the searches, the
//! levels are played again in fresh processes and in reverse order, and each must play as it did before.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use pargate_levels::config::rules::Rules;
use pargate_levels::error::{Cause, FileError};
use pargate_levels::level::{CustomLevel, Level};
use pargate_levels::text::quote;
use pargate_solver::Limit;
use rayon_core::ThreadPoolBuildError;

use super::own::{self, Replay};
use super::sitting::Referee;
use super::threads::{self, Crowded};
use super::verdict::{Conclusion, Verdict};
use crate::rules::failure::Setback;

/// Up to this many levels each get a process of their own too, in which no other level can have left anything.
const MAX_SMALL_PACK: usize = 12;
/// A larger pack is dealt to this many processes, since starting one takes longer than most levels do.
const PROCESSES_FOR_LARGE_PACK: usize = 2;
/// At most this many of a larger pack's levels get a process of their own.
const MAX_PLAYED_ALONE: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error("the rules played level {} differently in a fresh process, so they prove nothing about any level", quote(.0))]
struct CarryOver(String);

impl Cause for CarryOver {
    fn code(&self) -> &'static str {
        "rules-failed"
    }

    fn help(&self) -> Option<String> {
        Some("the rules must carry nothing over from one level to the next: empty any cache in `start`".into())
    }
}

/// The places in a run of the levels that each game's rules play.
pub(super) struct Packs<'a>(HashMap<&'a Rules, Vec<usize>>);

impl<'a> Packs<'a> {
    pub fn new(levels: &'a [Level]) -> Self {
        let mut packs = HashMap::<_, Vec<_>>::new();
        for (place, own) in levels.iter().enumerate().filter_map(|(place, level)| Some((place, level.custom()?))) {
            packs.entry(&*own.rules).or_default().push(place);
        }
        Self(packs)
    }

    /// How much of a level is to be played again.
    pub fn replay(&self, rules: &Rules) -> Replay {
        match self.0[rules].len() {
            1 => Replay::Nothing,
            2..=MAX_SMALL_PACK => Replay::Surroundings,
            _ => Replay::Solution,
        }
    }

    /// Withdraws the verdicts of every pack in which a level plays differently.
    pub fn check(
        &self,
        referee: Referee,
        jobs: NonZeroUsize,
        levels: &[Level],
        verdicts: &mut [Verdict],
    ) -> Result<(), ThreadPoolBuildError> {
        for (&rules, pack) in &self.0 {
            referee.hosts.end_idle_processes();
            let recorded: Vec<_> =
                pack.iter().copied().filter(|&it| verdicts[it].playtest.transcript.is_some()).collect();
            let replay_all = |batch: &Vec<usize>| {
                let referee = Referee { hosts: &referee.hosts.fresh(), ..referee };
                let replay = |&place: &usize| {
                    Ok((place, own::plays_the_same(referee, &levels[place], &verdicts[place], self.replay(rules))?))
                };
                batch.iter().map(replay).collect::<Result<Vec<_>, Crowded>>()
            };
            let replays =
                threads::each(&batches(&recorded, levels, verdicts), jobs, |batch| batch.len() as f64, replay_all)?;

            let mut first_changed = None;
            for (place, replay) in replays.into_iter().flatten() {
                match replay {
                    // An interrupted run fails in any case, and should still show what its searches have proved.
                    Ok(true) | Err(Setback::Stopped(Limit::Interrupted)) => {}
                    Err(stopped @ Setback::Stopped(_)) => {
                        verdicts[place] = own::after_setback(&levels[place], stopped, referee.prover.start_clock());
                    }
                    Ok(false) | Err(_) => _ = first_changed.get_or_insert(place),
                }
            }
            let Some(changed) = first_changed else { continue };
            for &place in &recorded {
                let level = &levels[place];
                let error = FileError::at(&level.source, level.at, CarryOver(levels[changed].id.clone()));
                verdicts[place] = Verdict::new(Conclusion::RulesFailed(error), level.findings.clone(), <_>::default());
            }
        }
        Ok(())
    }
}

/// The levels for each fresh process, in the order in which it plays them.
fn batches(places: &[usize], levels: &[Level], verdicts: &[Verdict]) -> Vec<Vec<usize>> {
    let processes = if places.len() > MAX_SMALL_PACK { PROCESSES_FOR_LARGE_PACK } else { places.len().min(1) };
    let dealt = (0..processes).map(|first| places.iter().rev().copied().skip(first).step_by(processes).collect());
    let alone = to_play_alone(places, levels, verdicts).into_iter().map(|place| vec![place]);
    dealt.chain(alone).collect()
}

/// A level among many that are alike may meet the same stale data in any order, so it needs a process of its own.
fn to_play_alone(places: &[usize], levels: &[Level], verdicts: &[Verdict]) -> Vec<usize> {
    let mut seen = HashSet::new();
    let mut different = places.to_vec();
    different.retain(|&place| levels[place].custom().is_some_and(|own| seen.insert(content(own))));
    if different.len() > MAX_SMALL_PACK {
        // A memo of states can mislead only the levels that have states in common.
        let keys = |place: usize| verdicts[place].playtest.transcript.iter().flat_map(|it| &it.route_keys);
        let mut levels_by_key = HashMap::<_, usize>::new();
        different.iter().flat_map(|&place| keys(place)).for_each(|key| *levels_by_key.entry(key).or_default() += 1);
        different.retain(|&place| keys(place).any(|key| levels_by_key[key] > 1));
    }
    let stride = different.len().div_ceil(MAX_PLAYED_ALONE).max(1);
    different.into_iter().step_by(stride).collect()
}

/// Two levels with the same content play alike. JSON may not show all of a level that the rules build.
fn content(level: &CustomLevel) -> (String, Option<usize>) {
    let mut json: serde_json::Value =
        serde_json::from_str(level.json.get()).unwrap_or_else(|_| level.json.get().into());
    if let Some(members) = json.as_object_mut() {
        members.retain(|key, _| !["id", "name", "title"].contains(&key.as_str()));
    }
    (json.to_string(), level.listed_at)
}
