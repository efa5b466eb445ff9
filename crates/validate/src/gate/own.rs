//! The verdict on a level that is played by its game's own rules.

use pargate_levels::error::FileError;
use pargate_levels::finding::Fault;
use pargate_levels::level::{CustomLevel, Level, Moves};
use pargate_solver::{GameError, GameFault, Metric, Solution};

use super::playtest::{Playtest, Transcript};
use super::policy::{self, Triage};
use super::prover::{Attempt, Clock};
use super::sitting::{Audit, Referee, Sitting};
use super::threads::Crowded;
use super::verdict::{Conclusion, Status, Verdict};
use crate::rules::failure::Setback;

/// The moves that are played again around a level's start and its solution, where the solution alone is too little.
const SURROUNDING_MOVES: usize = 2_000;

/// How much of a level will be played again in a fresh process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replay {
    Nothing,
    /// The states along its solution with all their moves, or for want of a solution, the surroundings of its start.
    Solution,
    /// The surroundings of those states too.
    Surroundings,
}

pub(super) fn verdict(
    referee: Referee,
    level: &Level,
    own: &CustomLevel,
    replay: Replay,
    wants_frames: bool,
) -> Result<Verdict, Crowded> {
    let clock = referee.prover.start_clock();
    let verdict = referee.sit(own, |sitting| {
        let mut verdict = examine(sitting, level)?;
        // A limit other than the budget has ended the process.
        if replay != Replay::Nothing && verdict.is_repeatable() {
            verdict.playtest.transcript = Some(transcript(sitting, level, &verdict, replay)?.into());
        }
        Ok(verdict)
    })?;
    let mut verdict = verdict.unwrap_or_else(|setback| after_setback(level, setback, clock));
    // In a sitting of its own, so that no report's format can change the verdict.
    if let Some(solution) = verdict.best().filter(|_| wants_frames) {
        match referee.sit(own, |sitting| sitting.frames(solution))? {
            Ok(frames) => verdict.playtest.frames = frames,
            Err(setback) => verdict.playtest.drawing_setback = Some(setback.to_string()),
        }
    }
    Ok(verdict)
}

/// Whether the level plays as it did when it got this verdict.
pub(super) fn plays_the_same(
    referee: Referee,
    level: &Level,
    verdict: &Verdict,
    replay: Replay,
) -> Result<Result<bool, Setback>, Crowded> {
    let own = level.custom().expect("only a level with its own rules has a transcript");
    let before = verdict.playtest.transcript.as_ref().map(|transcript| transcript.hash);
    referee.sit(own, |sitting| Ok(before == Some(transcript(sitting, level, verdict, replay)?.hash)))
}

fn transcript(sitting: &Sitting, level: &Level, verdict: &Verdict, replay: Replay) -> Result<Transcript, Setback> {
    let route = verdict.best().map(Solution::moves);
    let least_moves = if replay == Replay::Solution && route.is_some() { 0 } else { SURROUNDING_MOVES };
    sitting.transcript(&route.unwrap_or_default(), level.settings.algorithm, least_moves)
}

fn examine(sitting: &Sitting, level: &Level) -> Result<Verdict, Setback> {
    let mut playtest = Playtest::default();
    for stored in &level.solutions {
        playtest.record(replay(sitting, &stored.value)?.map_err(Fault::BadMoves), Metric::Moves);
    }
    let opening = sitting.open(&[], level.settings.algorithm)?;
    playtest.starts_won = opening.is_won;
    playtest.frames = vec![opening.frame.clone()];
    let best_stored = playtest.best_stored.clone();
    let case = match policy::triage(level, playtest) {
        Triage::Settled(verdict) => return Ok(*verdict),
        Triage::Open(case) => case,
    };

    let attempt = sitting.search(&opening, level.settings.budget)?;
    let is_ruled_out =
        |stored: &Solution| attempt.lower_bound().is_none_or(|bound| stored.length(Metric::Moves) < bound);
    if let Some(stored) = best_stored.filter(is_ruled_out) {
        return Err(GameFault::OverlookedWin { cost: stored.length(Metric::Moves) }.after(&stored.moves()).into());
    }
    let verdict = case.judge(attempt.clone());
    match verdict.status() {
        _ if !verdict.rests_on_search() => {}
        Status::Undecided => {}
        Status::Ok => sitting.audit(&[], &attempt, Audit::Brief)?,
        _ => sitting.audit(&[], &attempt, Audit::Thorough)?,
    }
    Ok(verdict)
}

/// A stored solution, or why it does not win. In a text, white space parts the
/// names, or else each character is one: any reading that wins is a real solution.
fn replay(sitting: &Sitting, stored: &Moves) -> Result<Result<Solution, GameError>, Setback> {
    let read = |names: Vec<String>| sitting.replay(&names);
    match stored {
        Moves::Names(names) => read(names.clone()),
        Moves::Text(text) => match read(text.split_whitespace().map(String::from).collect())? {
            Ok(win) => Ok(Ok(win)),
            Err(error) => {
                Ok(read(text.split_whitespace().flat_map(str::chars).map(String::from).collect())?.or(Err(error)))
            }
        },
    }
}

pub(super) fn after_setback(level: &Level, setback: Setback, clock: Clock) -> Verdict {
    let (refusal, attempt) = match setback {
        Setback::Failed(failure) => {
            let conclusion = Conclusion::RulesFailed(FileError::at(&level.source, level.at, *failure));
            return Verdict::new(conclusion, level.findings.clone(), Playtest::default());
        }
        Setback::Refused(fault) => (Some(fault), None),
        Setback::Stopped(limit) => (None, Some(Attempt::stopped(Metric::Moves, limit, clock))),
    };
    match policy::triage(level, Playtest { refusal, ..Playtest::default() }) {
        Triage::Settled(verdict) => *verdict,
        Triage::Open(case) => case.judge(attempt.expect("a level that is refused is invalid")),
    }
}
