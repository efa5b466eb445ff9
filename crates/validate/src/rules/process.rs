//! One running program that serves a game's rules: its requests, its replies, and what it prints.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use pargate_solver::Limit;

use super::failure::Unusable;
use super::group::{self, Group, Pipes};
use super::launch::Launch;
use super::protocol::{MARK, Reply, Request, VERSION};
pub(crate) use super::watch::Guard;
use super::watch::Watch;
use crate::sync::lock;
use crate::{interrupt, sanitize};
use pargate_levels::config::rules::Rules;

/// A longer line that the program prints is shown in pieces.
const MAX_PRINT_BYTES: u64 = 1 << 16;
const MAX_REPLY_BYTES: u64 = 1 << 30;
const LAST_LINES: usize = 30;
/// How long the end of stderr is waited for, which a process that has left the group can put off for ever.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);

pub(crate) struct Process {
    exports: Vec<String>,
    /// Whether every request so far has had a good answer, so that it can serve another level.
    is_sound: bool,
    group: Arc<Group>,
    watch: Watch,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    /// The last lines of stderr, once it has closed.
    last_words: Receiver<String>,
    line: Vec<u8>,
    /// Its working folder, with a separator at the end.
    home: String,
}

/// Why a request has no answer.
#[derive(Debug)]
pub(super) enum Mishap {
    Refused {
        message: String,
        stack: String,
    },
    /// `at` is how far the request had got.
    Failed {
        message: String,
        stack: String,
        at: Option<usize>,
    },
    Stopped(Limit),
}

impl Process {
    /// Returns once the rules are loaded.
    pub(super) fn start(rules: &Rules, max_memory: u64, guard: Guard) -> Result<Self, Unusable> {
        let Launch { mut command, scratch, if_missing } = Launch::new(rules, max_memory)?;
        let (group, Pipes { stdin, stdout, stderr }) = Group::spawn(&mut command, scratch).map_err(|error| {
            let program = std::path::Path::new(command.get_program());
            let program = program.strip_prefix(&rules.home).unwrap_or(program).to_string_lossy().into();
            Unusable::NoProgram { program, error, help: if_missing }
        })?;
        let mut process = Self {
            exports: Vec::new(),
            is_sound: true,
            watch: Watch::start(Arc::clone(&group), guard),
            group,
            stdin,
            stdout: BufReader::with_capacity(1 << 20, stdout),
            last_words: relay(stderr),
            line: Vec::new(),
            home: rules.home.join("").to_string_lossy().into(),
        };
        let greeting = process.receive().map_err(|mishap| match mishap {
            Mishap::Stopped(limit) => Unusable::Stopped(limit),
            Mishap::Refused { message, stack } | Mishap::Failed { message, stack, .. } => {
                Unusable::NotLoaded { message, stack }
            }
        })?;
        if greeting.protocol != Some(VERSION) {
            return Err(Unusable::OtherProtocol { spoken: greeting.protocol, known: VERSION });
        }
        process.exports = greeting.exports;
        Ok(process)
    }

    /// By its name in JavaScript.
    pub fn exports(&self, name: &str) -> bool {
        self.exports.iter().any(|export| export == name)
    }

    pub fn set_guard(&self, guard: Option<Guard>) {
        lock(&self.watch.status).guard = guard;
    }

    /// Memory that one level has taken is seldom given back, and must not count against the next.
    pub(super) fn is_reusable(&self, max_bytes: u64) -> bool {
        let status = lock(&self.watch.status);
        self.is_sound && status.stopped_by.is_none() && status.bytes <= max_bytes
    }

    pub(super) fn ask(&mut self, request: &Request) -> Result<Reply, Mishap> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, request).expect("requests are plain data");
        self.line.push(b'\n');
        // If it has gone, it may still have said why.
        _ = self.stdin.write_all(&self.line);
        self.receive()
    }

    /// The mishap of a reply that does not fit its request.
    pub(super) fn misfit(&mut self, why: impl std::fmt::Display) -> Mishap {
        self.is_sound = false;
        Mishap::Failed { message: format!("its reply breaks the protocol: {why}"), stack: String::new(), at: None }
    }

    fn receive(&mut self) -> Result<Reply, Mishap> {
        loop {
            self.line.clear();
            if !read_line(&mut self.stdout, MAX_PRINT_BYTES, &mut self.line) {
                return Err(self.autopsy());
            }
            if self.line.starts_with(MARK) {
                break;
            }
            show(&self.line);
        }
        if !self.line.ends_with(b"\n") {
            read_line(&mut self.stdout, MAX_REPLY_BYTES, &mut self.line);
        }
        if !self.line.ends_with(b"\n") {
            let is_too_long = self.line.len() as u64 > MAX_REPLY_BYTES;
            return Err(if is_too_long { self.misfit("it is over the limit of 1 GiB") } else { self.autopsy() });
        }
        let reply: Reply = serde_json::from_slice(&self.line[MARK.len()..]).map_err(|error| self.misfit(error))?;
        let Some(message) = reply.error else { return Ok(reply) };
        // Reports are the same wherever the game is checked out.
        let stack = reply.stack.replace(&format!("file://{}", self.home), "").replace(&format!("({}", self.home), "(");
        if reply.refused {
            return Err(Mishap::Refused { message, stack });
        }
        self.is_sound = false;
        Err(Mishap::Failed { message, stack, at: reply.at })
    }

    /// Why it has closed its output.
    fn autopsy(&mut self) -> Mishap {
        group::yield_to_interrupt();
        self.is_sound = false;
        // A process that is on its way out gets the time to state its own status.
        let early_words = self.last_words.recv_timeout(LAST_WORDS_TIME);
        let status = self.group.end();
        let stack = early_words.or_else(|_| self.last_words.recv_timeout(LAST_WORDS_TIME)).unwrap_or_default();
        if let Some(limit) = lock(&self.watch.status).stopped_by {
            return Mishap::Stopped(limit);
        }
        // A CI runner may signal every process of a job at once.
        if interrupt::has_come() {
            return Mishap::Stopped(Limit::Interrupted);
        }
        if stack.to_lowercase().contains("out of memory") {
            return Mishap::Stopped(Limit::Memory);
        }
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        Mishap::Failed { message: format!("its process ended without a reply ({status})"), stack, at: None }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.group.end();
        _ = self.last_words.recv_timeout(LAST_WORDS_TIME);
    }
}

/// Adds up to `limit` bytes of a line. False at the end.
fn read_line(pipe: &mut impl BufRead, limit: u64, line: &mut Vec<u8>) -> bool {
    pipe.take(limit).read_until(b'\n', line).is_ok_and(|length| length > 0)
}

/// Shows a line that the program has printed, as text, and returns it.
fn show(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ");
    if !text.is_empty() {
        _ = std::io::stderr().write_all(format!("rules: {}\n", sanitize::line(&text)).as_bytes());
    }
    text
}

fn relay(stderr: ChildStderr) -> Receiver<String> {
    let (closed, last_words) = mpsc::channel();
    std::thread::spawn(move || {
        let mut stderr = BufReader::new(stderr);
        let mut last_lines = VecDeque::new();
        let mut line = Vec::new();
        while read_line(&mut stderr, MAX_PRINT_BYTES, &mut line) {
            last_lines.push_back(show(&std::mem::take(&mut line)));
            last_lines.drain(..last_lines.len().saturating_sub(LAST_LINES));
        }
        _ = closed.send(Vec::from(last_lines).join("\n"));
    });
    last_words
}
