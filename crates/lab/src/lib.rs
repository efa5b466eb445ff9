//! pargate's reader and gate, compiled to WebAssembly for the lab's page. web/lab/gate.mjs is the caller.
//!
//! A *request* is one line of JSON followed by the bytes of a level file. A `read` request lists the levels in the
//! file, which the page calls a *pack*. A `check` request gives one level its verdict. An `analyze` request counts its
//! shortest solutions, finds its nearest dead end, and judges its assertions. The page writes a request into the buffer
//! at `lab_buffer`, calls `lab_answer`, and reads the JSON reply from the same buffer.
//!
//! ```
//! let request = br######"{"op": "check", "settings": "", "budget": 1000}
//!     {"rows": ["#####", "#@$.#", "#####"]}"######;
//! let reply: serde_json::Value = serde_json::from_slice(&pargate_lab::answer(request)?)?;
//! assert_eq!(reply["verdict"], "solved");
//! assert_eq!(reply["shortest"], 1);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod analyze;
mod check;
mod gate;
mod message;
mod open;
mod read;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    /// `file` is the file's name, which a pasted text does not have. `settings` is the text of a pargate.toml.
    Read {
        file: Option<String>,
        settings: String,
    },
    Check {
        settings: String,
        budget: u64,
    },
    Analyze {
        settings: String,
        budget: u64,
    },
}

/// Holds the request, and afterwards its reply.
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Resizes the buffer, and returns its address.
#[allow(unsafe_code, reason = "the page calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn lab_buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().expect("a panic aborts the WebAssembly instance");
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the request in the buffer by its reply, and returns the reply's length.
#[allow(unsafe_code, reason = "the page calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn lab_answer() -> usize {
    let mut buffer = BUFFER.lock().expect("a panic aborts the WebAssembly instance");
    *buffer = answer(&buffer).expect("the page's requests are well formed");
    buffer.len()
}

/// Returns the reply to a request, as JSON.
pub fn answer(request: &[u8]) -> serde_json::Result<Vec<u8>> {
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let request = serde_json::from_slice(parts.next().unwrap_or_default())?;
    let bytes = parts.next().unwrap_or_default();
    match request {
        Request::Read { file, settings } => serde_json::to_vec(&read::pack(bytes, file.as_deref(), &settings)),
        Request::Check { settings, budget } => serde_json::to_vec(&check::level(bytes, &settings, budget)),
        Request::Analyze { settings, budget } => serde_json::to_vec(&analyze::level(bytes, &settings, budget)),
    }
}
