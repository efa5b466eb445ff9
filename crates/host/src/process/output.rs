//! Shows what the rules print, and keeps the end of their stderr to explain a crash.

use std::collections::{BTreeSet, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pargate_levels::sanitize;

use crate::sync::lock;

/// A longer line that the program prints is shown in pieces.
pub(super) const MAX_PRINT_BYTES: u64 = 1 << 16;
/// This many of the last lines on stderr are kept.
const TAIL_LINES: usize = 30;
/// How long to wait for stderr to close. A descendant that has left the process group could keep it open for ever.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

/// A thread that relays a process's stderr.
///
/// While the process loads, its last lines are held back. If it crashes then, the error quotes them, and they would
/// otherwise be shown twice.
pub(super) struct Stderr {
    tail: Arc<Mutex<Tail>>,
    /// The thread drops the other end when stderr closes.
    closed: Receiver<()>,
}

#[derive(Default)]
struct Tail {
    lines: VecDeque<String>,
    /// Whether the lines have been shown.
    is_shown: bool,
}

impl Stderr {
    pub fn relay(pipe: impl Read + Send + 'static) -> Self {
        let (open, closed) = mpsc::channel();
        let tail = Arc::new(Mutex::new(Tail::default()));
        let relay = Self { tail: Arc::clone(&tail), closed };
        std::thread::spawn(move || {
            let mut pipe = BufReader::new(pipe);
            let mut line = Vec::new();
            while read_line(&mut pipe, MAX_PRINT_BYTES, &mut line) {
                lock(&tail).push(text_of(&std::mem::take(&mut line)));
            }
            drop(open);
        });
        relay
    }

    /// Shows the lines that were held back, and every later line as it comes.
    pub fn release(&self) {
        let mut tail = lock(&self.tail);
        if !std::mem::replace(&mut tail.is_shown, true) {
            tail.lines.iter().for_each(|line| show(line));
        }
    }

    /// Returns whether stderr closed within a short wait.
    pub fn wait_until_closed(&self) -> bool {
        self.closed.recv_timeout(CLOSE_TIMEOUT) == Err(RecvTimeoutError::Disconnected)
    }

    pub fn last_lines(&self) -> String {
        lock(&self.tail).lines.make_contiguous().join("\n")
    }

    /// Drops the last lines, so that they are not shown if they were held back.
    pub fn clear(&self) {
        lock(&self.tail).lines.clear();
    }
}

impl Tail {
    fn push(&mut self, line: String) {
        if self.is_shown {
            show(&line);
        }
        self.lines.push_back(line);
        if self.lines.len() > TAIL_LINES
            && let Some(oldest) = self.lines.pop_front()
            && !self.is_shown
        {
            show(&oldest);
        }
    }
}

/// Appends the rest of a line, or at most `limit` bytes of it. Returns false at the end of the input.
pub(super) fn read_line(pipe: &mut impl BufRead, limit: u64, line: &mut Vec<u8>) -> bool {
    pipe.take(limit).read_until(b'\n', line).is_ok_and(|length| length > 0)
}

pub(super) fn text_of(line: &[u8]) -> String {
    String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ")
}

/// Shows a line that the rules printed on the gate's stderr, with control characters made harmless.
pub(super) fn show(text: &str) {
    if !text.is_empty() {
        _ = std::io::stderr().write_all(format!("rules: {}\n", sanitize::line(text)).as_bytes());
    }
}

/// Shows a host's warning, unless another process has already sent the same one.
pub(super) fn warn_once(text: String) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = format!("warning: {}\n", sanitize::line(&text));
    if lock(&SHOWN).insert(text) {
        _ = std::io::stderr().write_all(line.as_bytes());
    }
}
