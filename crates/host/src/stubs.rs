//! Detects rules whose play depends on the value of a stub.
//!
//! A host fails a state that holds a poison value. But a poison value can also decide a comparison and then vanish, as
//! in `if (x < canvas.width)`. So if the rules have used a stub as a value, the level is played again in processes whose
//! stubs stand for ordinary numbers, and each must give the same [`Transcript`](crate::transcript::Transcript).

use pargate_levels::text::clip;
use pargate_solver::GameError;

use crate::error::{RulesFailure, SessionError};

/// The numbers that the stubs stand for in the other processes. Most of a puzzle's coordinates and counts lie between
/// them, and a loop that counts up to either is short.
pub(crate) const VALUES: [u32; 2] = [1, 300];

const MAX_NAMED: usize = 8;

/// Returns the error for rules that played differently with other values for these stubs.
pub(crate) fn dependence(converted: &[String]) -> SessionError {
    let names: Vec<_> = converted.iter().rev().take(MAX_NAMED).map(|name| format!("`{}`", clip(name, 200))).collect();
    let more = if converted.len() > MAX_NAMED { " or another" } else { "" };
    let message = format!("the game's play depends on the value of the stub {}{more}", names.join(" or "));
    let help = "a stub has no real value, so have the module or an earlier script give the game the real one";
    let failure = RulesFailure { help: Some(help.into()), ..RulesFailure::new(GameError::new(message)) };
    SessionError::Failed(Box::new(failure))
}
