//! One running program that serves a game's rules: its requests, its replies, and what it prints.

mod godot;
mod group;
mod hosts;
mod launch;
mod monitor;
mod output;
mod setup;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::HashMap;
use std::io::{BufReader, Read, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pargate_levels::config::rules::Rules;
use pargate_solver::Limit;

use self::group::{Pipes, ProcessGroup, REPLY_PIPE_BYTES};
use self::monitor::Monitor;
use self::output::{MAX_PRINT_BYTES, Stderr, read_line, show, text_of, warn_once};
use crate::error::{ModuleError, Thrown};
use crate::interrupt;
use crate::protocol::{Exports, REPLY_PREFIX, Reply, Request, StubUse, VERSION, WARNING_PREFIX};
use crate::sync::lock;

pub(crate) use self::godot::GodotProjects;
pub(crate) use self::launch::Launch;
pub(crate) use self::monitor::LimitCheck;
pub(crate) use self::setup::Variant;

/// The protocol's limit on the length of a reply.
const MAX_REPLY_BYTES: u64 = 1 << 30;

/// A child process that has loaded a game's rules. Dropping this kills it.
pub(crate) struct Process {
    pub exports: Exports,
    /// The time from the start of the process until it had loaded the rules.
    pub loading_time: Duration,
    /// Whether every request so far has had a valid reply, so that the process can serve another level.
    is_healthy: bool,
    group: Arc<ProcessGroup>,
    monitor: Monitor,
    stdin: ChildStdin,
    stdout: BufReader<Box<dyn Read + Send>>,
    stderr: Stderr,
    /// The project that the process runs in, if its module is in GDScript.
    godot: Option<Arc<godot::GodotGame>>,
    /// The buffer for the line that is being received.
    line: Vec<u8>,
    /// The process's working folder, with a separator at the end.
    home: String,
    /// What the rules have done with their stubs so far.
    pub stubs: StubUse,
    /// Whether the rules have called Lua's `pairs` on a table that has no order of its own.
    pub has_used_pairs: bool,
    /// The processes that check this one. One that did not load is `None`.
    pub variants: HashMap<Variant, Option<Process>>,
}

/// Why a request got no usable reply.
#[derive(Debug)]
pub(crate) enum HostError {
    /// The rules' `start` function threw.
    Refused(Thrown),
    /// The rules threw elsewhere, or the process died. `at` is the index of the move or state that the request had
    /// reached.
    Failed { thrown: Thrown, at: Option<usize> },
    /// The process was killed at a limit.
    Stopped(Limit),
}

impl Process {
    /// Starts the process, and waits until it has loaded the rules.
    pub(crate) fn start(rules: &Rules, launch: Launch, limit_check: LimitCheck) -> Result<Self, ModuleError> {
        let started = Instant::now();
        let Launch { mut command, host_folder, if_missing, godot } = launch;
        let (group, Pipes { mut stdin, stdout, stderr }) = ProcessGroup::spawn(&mut command, host_folder)
            .map_err(|error| launch::no_program(&command, &rules.home, error, if_missing))?;
        let monitor = Monitor::start(Arc::clone(&group), limit_check);
        let (replies, stderr): (Box<dyn Read + Send>, _) = match &godot {
            None => (Box::new(stdout), Stderr::relay(stderr)),
            Some(game) => {
                _ = stdin.write_all(&game.setup());
                let replies = godot::Replies::new(stderr, Arc::clone(&group), game.original());
                (Box::new(replies), Stderr::relay(godot::Prints::new(stdout)))
            }
        };
        let mut process = Self {
            exports: Exports::default(),
            loading_time: Duration::ZERO,
            is_healthy: true,
            monitor,
            group,
            stdin,
            stdout: BufReader::with_capacity(REPLY_PIPE_BYTES, replies),
            stderr,
            godot,
            line: Vec::new(),
            home: rules.home.join("").to_string_lossy().into(),
            stubs: StubUse::default(),
            has_used_pairs: false,
            variants: HashMap::new(),
        };
        let greeting = process.receive();
        process.stderr.release();
        let greeting = greeting.map_err(|host_error| match host_error {
            HostError::Stopped(limit) => ModuleError::Stopped(limit),
            HostError::Refused(thrown) | HostError::Failed { thrown, .. } => ModuleError::NotLoaded(thrown),
        })?;
        if greeting.protocol != Some(VERSION) {
            return Err(ModuleError::OtherProtocol { spoken: greeting.protocol, known: VERSION });
        }
        process.exports = greeting.exports;
        process.loading_time = started.elapsed();
        Ok(process)
    }

    /// Sets the limits at which the process is killed.
    pub fn set_limit_check(&self, limit_check: Option<LimitCheck>) {
        lock(&self.monitor.status).limit_check = limit_check;
    }

    /// Returns whether the process can serve another level.
    ///
    /// A runtime seldom gives memory back, and what one level took must not count against the next.
    pub(crate) fn is_reusable(&self, max_bytes: u64) -> bool {
        let status = lock(&self.monitor.status);
        self.is_healthy && status.stopped_by.is_none() && status.bytes <= max_bytes
    }

    /// Sends a request, and waits for the reply.
    pub(crate) fn ask(&mut self, request: &Request) -> Result<Reply, HostError> {
        self.ask_line(&request.to_line())
    }

    /// Works like [`ask`](Self::ask), for a request that has been [serialized](Request::to_line).
    pub(crate) fn ask_line(&mut self, line: &[u8]) -> Result<Reply, HostError> {
        let encoded = self.godot.is_some().then(|| godot::encode_request(line));
        // A failed write is ignored, because a process that has died may still have written the reason.
        _ = self.stdin.write_all(encoded.as_deref().unwrap_or(line));
        self.receive()
    }

    /// Returns the error for a reply that does not fit its request, and marks the process as unfit for reuse.
    pub(crate) fn protocol_error(&mut self, why: impl std::fmt::Display) -> HostError {
        self.is_healthy = false;
        HostError::Failed { thrown: Thrown::new(format!("its reply breaks the protocol: {why}")), at: None }
    }

    /// Reads the next reply. Any line before it is something that the rules printed, and is shown on stderr.
    fn receive(&mut self) -> Result<Reply, HostError> {
        loop {
            self.line.clear();
            if !read_line(&mut self.stdout, MAX_PRINT_BYTES, &mut self.line) {
                return Err(self.exit_error());
            }
            if self.line.starts_with(REPLY_PREFIX) {
                break;
            }
            match self.line.strip_prefix(WARNING_PREFIX) {
                Some(warning) => warn_once(text_of(warning)),
                None => show(&text_of(&self.line)),
            }
        }
        // The loop has read at most `MAX_PRINT_BYTES` of the reply, which may be much longer.
        if !self.line.ends_with(b"\n") {
            read_line(&mut self.stdout, MAX_REPLY_BYTES, &mut self.line);
        }
        if !self.line.ends_with(b"\n") {
            let is_too_long = self.line.len() as u64 > MAX_REPLY_BYTES;
            return Err(if is_too_long {
                self.protocol_error("it is over the limit of 1 GiB")
            } else {
                self.exit_error()
            });
        }
        let mut reply: Reply =
            serde_json::from_slice(&self.line[REPLY_PREFIX.len()..]).map_err(|error| self.protocol_error(error))?;
        self.has_used_pairs |= reply.unordered;
        if let Some(stubs) = reply.stubs.take() {
            self.stubs = stubs;
        }
        let Some(message) = reply.error else { return Ok(reply) };
        let thrown = Thrown { message: self.relative(&message), stack: self.relative(&reply.stack), help: reply.help };
        if reply.refused {
            // Godot can only refuse a level by an error, after which its process is killed.
            self.is_healthy &= self.godot.is_none();
            return Err(HostError::Refused(thrown));
        }
        self.is_healthy = false;
        Err(HostError::Failed { thrown, at: reply.at })
    }

    /// Makes the paths in a text relative, so that reports are the same wherever the game is checked out.
    fn relative(&self, text: &str) -> String {
        let text = text.replace(&format!("file://{}", self.home), "");
        [" ", "(", "'", "\""].iter().fold(text, |text, before| text.replace(&format!("{before}{}", self.home), before))
    }

    /// Kills the process after it has closed its output, and works out why it did.
    fn exit_error(&mut self) -> HostError {
        group::block_if_exiting();
        self.is_healthy = false;
        // A process that is exiting gets time to do so, so that its own exit status is reported and not the kill.
        let is_closed = self.stderr.wait_until_closed();
        let status = self.group.kill();
        if !is_closed {
            self.stderr.wait_until_closed();
        }
        let stack = self.stderr.last_lines();
        if let Some(limit) = lock(&self.monitor.status).stopped_by {
            return HostError::Stopped(limit);
        }
        // A CI runner may signal every process of a job at once.
        if interrupt::is_received() {
            return HostError::Stopped(Limit::Interrupted);
        }
        if stack.to_lowercase().contains("out of memory") {
            return HostError::Stopped(Limit::Memory);
        }
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        self.stderr.clear();
        let message = format!("its process ended without a reply ({status})");
        HostError::Failed { thrown: Thrown { stack, ..Thrown::new(message) }, at: None }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.group.kill();
        self.stderr.wait_until_closed();
    }
}
