//! pargate's solver as a C library, for game engines and browsers. A caller sends JSON and gets JSON back.
//!
//! The crate builds as a shared library, `pargate_embed`, which pargate.h declares. It also builds as pargate.wasm,
//! which solver.mjs wraps for JavaScript. A Rust program should use [`pargate_solver`] directly.
//! pargate.wasm also gives hints under a game's own rules, by calling back into JavaScript: see own_rules.rs.
//!
//! # Overview
//!
//! There are three roles: the session, the request and the reply.
//!
//! **A session** holds everything that lasts between calls: a running hint search, the last solution, and cached lookup
//! tables. Create one with [`pargate_open`], use it from one thread at a time, and free it with [`pargate_close`].
//!
//! **A request** is a JSON object that you pass to [`pargate_call`]. Its `op` names one of the operations below. Every
//! request except `cancel` includes the whole level, so there is nothing to load in advance.
//!
//! **A reply** is the JSON object that the call returns. If the request fails, the reply has an `error` message and a
//! `code`. In the shared library a panic also becomes such a reply, so it never unwinds into the caller.
//!
//! | `op` | Reply |
//! |---|---|
//! | `board` | The validated rows, and whether they are won. Use it to play moves by the solver's rules. |
//! | `solve` | A shortest solution, or the fact that there is none. |
//! | `hint` | The next move of a shortest solution. |
//! | `trace` | The number of positions at each depth of a breadth-first search. |
//! | `cancel` | An empty object, after cancelling the running hint search. |
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | Level | One Sokoban or sliding-tile puzzle, as an object with `rows`. |
//! | Position | The level's rows at one moment of play. The default is the level's start. |
//! | Move | One of the letters `l`, `u`, `r` and `d`. In a reply, upper case means that the move pushes a box. |
//! | Metric | What a solution's length counts: `moves` or `pushes`. |
//! | Work | A search's cost, counted so that it is the same on every machine. 2,000 units take about a millisecond. |
//! | Budget | The most work that a search may do. |
//! | Slice | The work that one `hint` request may do before it replies. The next request continues the search. |
//! | Verdict | `solved` or `unsolvable`, which are proved, or `undecided` if the budget ran out. With `"algorithm": "any"`, `solvable` means that a solution was found that may not be the shortest. |
//!
//! # Example
//!
//! This request asks for a hint after the player has moved down. In the rows, `#` is a wall, `@` the player, `$` a box
//! and `.` a goal.
//!
//! ```json
//! {
//!   "op": "hint",
//!   "level": {"rows": ["#######", "#@    #", "# $ . #", "#######"]},
//!   "after": "d",
//!   "slice": 2000
//! }
//! ```
//!
//! The reply says that the level can be won in two more moves, and that the first is a push to the right.
//!
//! ```json
//! {"verdict": "solved", "steps": 2, "move": "R"}
//! ```
//!
//! On a harder level, one slice is not enough and the reply is `{"verdict": "searching"}`. Send the same request again,
//! for example once per frame, until the verdict changes. docs/embedding.md lists every key and error code.

#![allow(unsafe_code, reason = "C passes raw pointers")]

mod error;
mod level;
#[cfg(target_arch = "wasm32")]
mod own_rules;
mod request;
mod session;
#[cfg(test)]
mod tests;

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::session::Session;

/// The value behind C's opaque `PargateSession`.
#[derive(Default)]
pub struct Handle {
    session: Session,
    buffer: Vec<u8>,
    reply: CString,
}

/// Opens a session. The caller must pass it to [`pargate_close`] when done.
#[unsafe(no_mangle)]
pub extern "C" fn pargate_open() -> Box<Handle> {
    Box::default()
}

/// Closes a session, which cancels its search and frees its memory. A null session is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn pargate_close(_handle: Option<Box<Handle>>) {}

/// Returns `size` zeroed bytes to write a request into, or null if the session is null or the allocation fails.
///
/// This is for WebAssembly hosts, which cannot pass memory of their own. The bytes are valid until the session's next
/// `pargate_buffer` call, or until it is closed.
#[unsafe(no_mangle)]
pub extern "C" fn pargate_buffer(handle: Option<&mut Handle>, size: usize) -> *mut c_char {
    let Some(Handle { buffer, .. }) = handle else { return std::ptr::null_mut() };
    buffer.clear();
    if buffer.try_reserve(size).is_err() {
        return std::ptr::null_mut();
    }
    buffer.resize(size, 0);
    buffer.as_mut_ptr().cast()
}

/// Answers a JSON request with a NUL-terminated JSON reply.
///
/// The reply is never null. It is valid until the session's next `pargate_call`, or until the session is closed.
///
/// # Safety
///
/// `request` must be null or point to a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pargate_call(handle: Option<&mut Handle>, request: *const c_char) -> *const c_char {
    let Some(handle) = handle.filter(|_| !request.is_null()) else {
        return cr#"{"error":"the session or the request is NULL","code":"bad-request"}"#.as_ptr();
    };
    // SAFETY: `request` is not null, and the caller guarantees that it is NUL-terminated.
    let request = unsafe { CStr::from_ptr(request) }.to_bytes();
    let answered =
        catch_unwind(AssertUnwindSafe(|| CString::new(handle.session.answer(request)).expect("JSON escapes NUL")));
    handle.reply = answered.unwrap_or_else(|_| {
        handle.session = Session::default();
        cr#"{"error":"pargate has a bug; the session has been reset","code":"bug"}"#.into()
    });
    handle.reply.as_ptr()
}
