//! Detects rules whose play depends on the value of a stub.
//!
//! A host fails a state that holds a poison value. But a poison value can also decide a comparison and then vanish, as
//! in `if (x < canvas.width)`. So if the rules have used a stub as a value, the level is played again in processes
//! whose stubs stand for ordinary numbers, and each must give the same [`Transcript`](crate::transcript::Transcript).

use std::cell::{Cell, RefCell};

use pargate_levels::text::clip;
use pargate_solver::{Algorithm, GameError, audit_budget};

use super::{Audit, Session};
use crate::error::{ModuleError, RulesFailure, SessionError};

/// The numbers that the stubs stand for in the other processes. Most of a puzzle's coordinates and counts lie between
/// them, and a loop that counts up to either is short.
const VALUES: [u32; 2] = [1, 300];

const MAX_NAMED: usize = 8;

impl Session<'_> {
    /// Fails if the rules play differently around `route` when their stubs stand for other values. `work` is what the
    /// search took.
    pub(crate) fn check_stubs(&self, route: &[String], algorithm: Algorithm, work: u64) -> Result<(), SessionError> {
        if self.process.borrow().stubs.converted.is_empty() {
            return Ok(());
        }
        let min_moves = work.clamp(audit_budget(0), Audit::Thorough.budget(work)) as usize;
        let expected = self.transcript(route, algorithm, min_moves)?.hash;
        let mut hashes = Vec::new();
        for value in VALUES {
            match self.with_stub_value(value, |session| session.transcript(route, algorithm, min_moves)) {
                Err(stopped @ SessionError::Stopped(_)) => return Err(stopped),
                Err(_) => hashes.push(None),
                Ok(transcript) => hashes.extend(transcript.map(|transcript| Some(transcript.hash))),
            }
        }
        let is_independent = !hashes.is_empty() && hashes.iter().all(|&hash| hash == Some(expected));
        if is_independent { Ok(()) } else { Err(dependence(&self.process.borrow().stubs.converted)) }
    }

    /// Runs `work` in a process whose stubs stand for `value`. Returns `None` if the game refuses to load with that
    /// value, which therefore cannot be the real one.
    fn with_stub_value<T>(
        &self,
        value: u32,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Option<T>, SessionError> {
        let pool = self.factory.processes;
        let others = &mut self.process.borrow_mut().with_stub_values;
        let process = match others.remove(&value) {
            Some(process) => process,
            None => match pool.start(&self.level.rules, Some(value)) {
                Err(ModuleError::Stopped(limit)) => return Err(SessionError::Stopped(limit)),
                started => started.ok(),
            },
        };
        let Some(process) = process else {
            others.insert(value, None);
            return Ok(None);
        };
        process.set_limit_check(Some(self.factory.limit_check(self.clock, self.usage)));
        let process = RefCell::new(process);
        let result = work(&Session { process: &process, audited_work: Cell::new(0), ..*self });
        let process = process.into_inner();
        process.set_limit_check(None);
        if pool.can_reuse(&process) {
            others.insert(value, Some(process));
        }
        result.map(Some)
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
