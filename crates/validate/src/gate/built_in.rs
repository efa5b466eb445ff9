//! The verdict on a level that is played by the built-in rules.

use pargate_levels::level::Level;

use super::diagnosis::Diagnosis;
use super::policy::{self, Triage};
use super::prover::{Attempt, Clock, Prover};
use super::stored;
use super::threads::Crowded;
use super::verdict::{Status, Verdict};

pub(crate) fn verdict(prover: &Prover, level: &Level, clock: Clock) -> Result<Verdict, Crowded> {
    let mut verdict = undiagnosed(prover, level, clock)?;
    if let Some(board) = level.board().filter(|_| verdict.status() == Status::Unsolvable) {
        verdict.diagnosis = Diagnosis::new(prover, board, level.settings, verdict.work(), clock)?;
    }
    Ok(verdict)
}

fn undiagnosed(prover: &Prover, level: &Level, clock: Clock) -> Result<Verdict, Crowded> {
    let playtest = stored::playtest(level, clock);
    let is_cut_short = !playtest.is_complete(level);
    let case = match policy::triage(level, playtest) {
        Triage::Settled(verdict) => return Ok(*verdict),
        Triage::Open(case) => case,
    };
    let question = case.question();
    let attempt = match clock.limit().filter(|_| is_cut_short || clock.is_interrupted()) {
        Some(limit) => Attempt::stopped(level.settings.metric, limit, clock),
        None => prover.attempt(&question, clock)?,
    };
    Ok(case.judge(attempt))
}
