//! Hints for a game whose rules are written in JavaScript. Only pargate.wasm has this part, and hints/search.mjs is its
//! other half.
//!
//! The states stay in JavaScript, and Rust refers to each by a *slot* number. A move's name is a number too, which is
//! written as `#N` so that JavaScript can put the real name into a message.
//!
//! An import never throws, because an exception would skip the destructors and leave the stack pointer wrong. If the
//! rules fail, the import keeps their error and returns a negative number.

use std::ffi::{CString, c_char};

use pargate_solver::{AnyGameHint, AnyGameHinter, Game, GameError, GameFault, GameHint, GameHinter, Move};
use serde_json::{Value, json};

/// A search that holds more bytes than this is undecided. A budget alone does not limit the length of the keys, and
/// running out of memory would break the whole instance.
const MAX_BYTES: u64 = 256 << 20;
/// Expanding this slot gives one move, which leads to the state that the search starts from.
const BEFORE_START: i32 = -1;

#[link(wasm_import_module = "rules")]
unsafe extern "C" {
    /// Lists the moves of the state in a slot. Returns their number, or a negative number if the rules failed.
    safe fn expand(slot: i32) -> i32;
    /// Gives a slot to the state that a listed move leads to, and describes both.
    safe fn describe(index: i32, description: &mut Description);
    /// Writes that state's key, which takes `key_length` bytes.
    fn write_key(index: i32, key: *mut u8);
    /// Lets JavaScript forget a state, and reuse its slot.
    safe fn release(slot: i32);
}

#[repr(C)]
#[derive(Default)]
struct Description {
    slot: i32,
    name: u32,
    cost: u32,
    is_won: u32,
    bound: u32,
    key_length: u32,
    estimate: f32,
}

struct State {
    slot: i32,
    is_won: bool,
    bound: u32,
    estimate: f32,
    key: Vec<u8>,
}

impl Drop for State {
    fn drop(&mut self) {
        release(self.slot);
    }
}

/// The game that the imports play during the current call.
#[derive(Clone)]
struct ImportedGame;

fn moves_of(slot: i32) -> Result<Vec<Move<State>>, GameError> {
    let count = expand(slot);
    if count < 0 {
        return Err(GameError::new(""));
    }
    Ok((0..count).map(listed_move).collect())
}

fn listed_move(index: i32) -> Move<State> {
    let mut description = Description::default();
    describe(index, &mut description);
    let Description { slot, name, cost, is_won, bound, key_length, estimate } = description;
    let mut key = vec![0; key_length as usize];
    // SAFETY: the import writes `key_length` bytes, and `key` has that many.
    unsafe { write_key(index, key.as_mut_ptr()) };
    Move::new(format!("#{name}"), State { slot, is_won: is_won != 0, bound, estimate, key }).cost(cost)
}

impl Game for ImportedGame {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        moves_of(BEFORE_START)?.pop().map(|first| first.next).ok_or_else(|| GameError::new(""))
    }

    fn moves(&self, state: &State) -> Result<Vec<Move<State>>, GameError> {
        moves_of(state.slot)
    }

    fn is_won(&self, state: &State) -> bool {
        state.is_won
    }

    fn key(&self, state: &State, key: &mut Vec<u8>) {
        key.extend(&state.key);
    }

    fn lower_bound(&self, state: &State) -> u32 {
        state.bound
    }

    fn estimate(&self, state: &State) -> f64 {
        state.estimate.into()
    }
}

/// A hinter of each kind, with the budget that they were last given and the last reply.
#[derive(Default)]
struct Hinter {
    hinter: GameHinter<ImportedGame>,
    any_hinter: AnyGameHinter<ImportedGame>,
    budget: Option<u32>,
    reply: CString,
}

/// Opens a hinter. The caller must pass it to [`pargate_hinter_close`] when done.
#[unsafe(no_mangle)]
extern "C" fn pargate_hinter_open() -> Box<Hinter> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn pargate_hinter_close(_handle: Box<Hinter>) {}

/// Drops the running search, and keeps the remembered solution.
#[unsafe(no_mangle)]
extern "C" fn pargate_hinter_cancel(handle: &mut Hinter) {
    handle.hinter.cancel();
    handle.any_hinter.cancel();
}

/// Searches for about `slice` moves. Returns null if the search has not ended, and otherwise NUL-terminated JSON that
/// is valid until the hinter's next call.
#[unsafe(no_mangle)]
extern "C" fn pargate_hinter_advance(handle: &mut Hinter, budget: u32, slice: u32, accepts_any: bool) -> *const c_char {
    if handle.budget.replace(budget) != Some(budget) {
        handle.hinter = std::mem::take(&mut handle.hinter).budget(budget.into());
        handle.any_hinter = std::mem::take(&mut handle.any_hinter).budget(budget.into());
    }
    let hint = match accepts_any {
        true => handle.any_hinter.advance(&ImportedGame, slice.into()),
        false => handle.hinter.advance(&ImportedGame, slice.into()).map(|hint| hint.map(AnyGameHint::Plain)),
    };
    let reply = match hint {
        Ok(Some(AnyGameHint::Plain(hint))) => hint_reply(hint),
        Ok(Some(AnyGameHint::Solvable { next, upper_bound, .. })) => {
            json!({"verdict": "solvable", "move": next, "upper_bound": upper_bound})
        }
        Ok(None) if handle.hinter.memory() + handle.any_hinter.memory() <= MAX_BYTES => return std::ptr::null(),
        Ok(None) => {
            pargate_hinter_cancel(handle);
            json!({"verdict": "undecided"})
        }
        Err(error) => json!({"error": error.to_string(), "help": help(&error.fault)}),
    };
    handle.reply = CString::new(reply.to_string()).expect("JSON escapes NUL");
    handle.reply.as_ptr()
}

fn hint_reply(hint: GameHint) -> Value {
    match hint {
        GameHint::Winnable { steps, next } => json!({"verdict": "solved", "steps": steps, "move": next}),
        GameHint::Lost => json!({"verdict": "unsolvable"}),
        GameHint::Undecided { .. } => json!({"verdict": "undecided"}),
    }
}

/// Returns the cure for a fault that the search detected, unless the fault's own message has it.
fn help(fault: &GameFault) -> Option<&'static str> {
    match fault {
        GameFault::RepeatedName(_) => Some("give each of a state's moves a name of its own"),
        GameFault::UnlikeTwins { .. } => Some("`key` must include everything that affects play"),
        GameFault::BoundTooHigh { .. } => Some("`lowerBound` must never be above the cost that is left"),
        GameFault::Unrepeatable | GameFault::NoSuchMove(_) | GameFault::NotWon => {
            Some("play must depend only on the state and the level, and not on a global, chance or the clock")
        }
        _ => None,
    }
}
