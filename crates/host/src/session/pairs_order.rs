//! Detects Lua rules whose play depends on the order of `pairs`.
//!
//! Lua does not define that order, so such a game may play differently for each player. The host fixes the order, which
//! makes a search repeatable but would hide the fault. So the level is played again in the opposite order.

use pargate_solver::{Algorithm, GameError, audit_budget};

use super::Session;
use crate::error::{RulesFailure, SessionError};
use crate::process::Variant;

const MESSAGE: &str = "the game's play depends on the order of `pairs`, which Lua does not define";
const HELP: &str = "where the order matters, go through a list with `ipairs`, or sort the keys first";

impl Session<'_> {
    /// Fails if the rules play differently around `route` in the opposite order. `work` is what the search took.
    pub(super) fn check_pairs_order(
        &self,
        route: &[String],
        algorithm: Algorithm,
        work: u64,
    ) -> Result<(), SessionError> {
        if !self.workers.borrow_mut().all().any(|process| process.has_used_pairs) {
            return Ok(());
        }
        let record = |session: &Session| session.transcript(route, algorithm, audit_budget(work) as usize);
        let expected = record(self)?.hash;
        match self.in_variant(Variant::ReversedPairs, record) {
            Ok(Some(transcript)) if transcript.hash == expected => Ok(()),
            Err(stopped @ SessionError::Stopped(_)) => Err(stopped),
            _ => {
                let failure = RulesFailure { help: Some(HELP.into()), ..RulesFailure::new(GameError::new(MESSAGE)) };
                Err(SessionError::Failed(Box::new(failure)))
            }
        }
    }
}
