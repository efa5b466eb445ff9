//! The C boundary. pargate.h is its documentation.

#![allow(unsafe_code, reason = "C passes raw pointers")]

mod level;
mod refusal;
mod request;
mod session;
#[cfg(test)]
mod tests;

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::session::Session;

/// What C knows as a `PargateSession`.
#[derive(Default)]
pub struct Handle {
    session: Session,
    buffer: Vec<u8>,
    reply: CString,
}

/// Starts a session.
#[unsafe(no_mangle)]
pub extern "C" fn pargate_open() -> Box<Handle> {
    Box::default()
}

/// Ends a session.
#[unsafe(no_mangle)]
pub extern "C" fn pargate_close(_handle: Option<Box<Handle>>) {}

/// Lends the caller `size` bytes.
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

/// Answers a request.
///
/// # Safety
///
/// `request` is null or a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pargate_call(handle: Option<&mut Handle>, request: *const c_char) -> *const c_char {
    let Some(handle) = handle.filter(|_| !request.is_null()) else {
        return cr#"{"error":"the session or the request is NULL","code":"bad-request"}"#.as_ptr();
    };
    // SAFETY: it is not null, and the caller promises the rest.
    let request = unsafe { CStr::from_ptr(request) }.to_bytes();
    let answered =
        catch_unwind(AssertUnwindSafe(|| CString::new(handle.session.answer(request)).expect("JSON escapes NUL")));
    handle.reply = answered.unwrap_or_else(|_| {
        handle.session = Session::default();
        cr#"{"error":"pargate has a bug; the session has been reset","code":"bug"}"#.into()
    });
    handle.reply.as_ptr()
}
