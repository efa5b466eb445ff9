//! Detects rules whose play depends on the value of a stub.
//!
//! A host fails a state that holds a poison value. But a poison value can also decide a comparison and then vanish, as
//! in `if (x < canvas.width)`. So if the rules have used a stub as a value, the level is played again in processes
//! whose stubs stand for ordinary numbers, and each must give the same [`Transcript`].

use indexmap::IndexSet;
use pargate_levels::config::rules::RulesProgram;
use pargate_levels::text::clip;
use pargate_solver::{Algorithm, GameError, audit_budget};

use super::Session;
use super::audit::Audit;
use crate::error::{RulesFailure, SessionError};
use crate::process::Variant;
use crate::transcript::Transcript;

/// The numbers that the stubs stand for in the other processes. A game's counts, and its coordinates in squares or in
/// pixels, lie between them, and a loop that counts up to either is short.
const VALUES: [u32; 2] = [1, 2000];

const MOVES_AT_START: usize = 100;
const MAX_NAMED: usize = 8;

impl Session<'_> {
    /// Returns the stubs that any of the session's processes has used as a value, from the earliest to the latest.
    fn converted_stubs(&self) -> Vec<String> {
        let workers = &mut *self.workers.borrow_mut();
        let converted = workers.all().flat_map(|process| &process.stubs.converted);
        IndexSet::<_>::from_iter(converted).into_iter().cloned().collect()
    }

    /// Checks the first few moves before the search, since a poison value in a bound can make a search endless.
    pub(crate) fn check_stubs_at_start(&self) -> Result<(), SessionError> {
        let RulesProgram::Module { scripts, stubs, .. } = &self.level.rules.program else { return Ok(()) };
        if scripts.is_none() && stubs.is_empty() {
            return Ok(());
        }
        match self.transcript(&[], Algorithm::Bfs, MOVES_AT_START) {
            // The search meets the same failure, and can also say which moves lead to it.
            Err(SessionError::Failed(_)) => Ok(()),
            own => self.compare_with(own?, |session| session.transcript(&[], Algorithm::Bfs, MOVES_AT_START)),
        }
    }

    /// Fails if the rules play differently around `route` when their stubs stand for other values. `work` is what the
    /// search took.
    pub(super) fn check_stubs(&self, route: &[String], algorithm: Algorithm, work: u64) -> Result<(), SessionError> {
        if self.converted_stubs().is_empty() {
            return Ok(());
        }
        let min_moves = work.clamp(audit_budget(0), Audit::Thorough.budget(work)) as usize;
        let record = |session: &Session| session.transcript(route, algorithm, min_moves);
        self.compare_with(record(self)?, record)
    }

    /// Fails if `record` gives another transcript than `own` with any of the other values.
    fn compare_with(
        &self,
        own: Transcript,
        record: impl Fn(&Session) -> Result<Transcript, SessionError>,
    ) -> Result<(), SessionError> {
        if self.converted_stubs().is_empty() {
            return Ok(());
        }
        let mut hashes = Vec::new();
        for value in VALUES {
            // A value with which the game refuses to load cannot be the real one, and gives no hash.
            match self.in_variant(Variant::StubValue(value), &record) {
                Err(stopped @ SessionError::Stopped(_)) => return Err(stopped),
                Err(_) => hashes.push(None),
                Ok(transcript) => hashes.extend(transcript.map(|transcript| Some(transcript.hash))),
            }
        }
        let is_independent = !hashes.is_empty() && hashes.iter().all(|&hash| hash == Some(own.hash));
        if is_independent { Ok(()) } else { Err(dependence(&self.converted_stubs())) }
    }
}

/// Returns the error for rules that played differently with other values for these stubs.
fn dependence(converted: &[String]) -> SessionError {
    let names: Vec<_> = converted.iter().rev().take(MAX_NAMED).map(|name| format!("`{}`", clip(name, 200))).collect();
    let more = if converted.len() > MAX_NAMED { " or another" } else { "" };
    let message = format!("the game's play depends on the value of the stub {}{more}", names.join(" or "));
    let help = "a stub has no real value, so have the module or an earlier script give the game the real one";
    let failure = RulesFailure { help: Some(help.into()), ..RulesFailure::new(GameError::new(message)) };
    SessionError::Failed(Box::new(failure))
}
