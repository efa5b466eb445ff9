//! Translates between the protocol and the pipes of the GDScript host, whose side is in runtimes/godot/pipes.gd.
//!
//! Godot prints a script error and carries on with a default value, so the reply after one may be wrong. The host
//! writes its replies to stderr, in order with those errors, and here an error takes the place of the reply.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::super::MAX_REPLY_BYTES;
use super::super::group::ProcessGroup;
use super::super::output::read_line;
use super::errors::PrintedError;
use crate::protocol::REPLY_PREFIX;

/// The host prints this line to stdout after the engine's banner.
const OPEN: &[u8] = b"@pargate-open";
const STAGE_PREFIX: &str = "@pargate-stage ";
/// A line with this prefix is an error that the host has found itself.
const FAILURE_PREFIX: &str = "@pargate-failure ";
/// The end of an error only shows in the line after it. A game that prints no such line is killed after this long.
const ERROR_TIMEOUT: Duration = Duration::from_secs(2);
const UNSEEN_ERRORS: &str = "this build of Godot does not report script errors";
const USE_DEBUG_BUILD: &str = "use the editor, or a headless or debug build, as the `runtime` in pargate.toml";

/// Encodes a line of JSON for the host.
pub(in crate::process) fn encode_request(json: &[u8]) -> Vec<u8> {
    (BASE64_STANDARD.encode(json) + ".\n").into_bytes()
}

/// The engine's stdout without its banner, which leaves what the game prints.
pub(in crate::process) struct Prints<R> {
    pipe: BufReader<R>,
    is_open: bool,
}

impl<R: Read> Prints<R> {
    pub fn new(pipe: R) -> Self {
        Self { pipe: BufReader::new(pipe), is_open: false }
    }
}

impl<R: Read> Read for Prints<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.is_open {
            let mut line = Vec::new();
            self.is_open = self.pipe.read_until(b'\n', &mut line)? == 0 || line.trim_ascii() == OPEN;
        }
        self.pipe.read(buffer)
    }
}

#[derive(Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StageKind {
    /// The host has not started. The engine's own errors, such as one about the locale, are noise.
    Boot,
    /// The host causes a script error, which must be seen.
    SelfTest,
    /// The autoloads start. An error of the engine's is only shown, since many come from the lack of a window.
    Autoloads,
    /// The host asks the rules something that they need not be able to answer, and any error is dropped.
    Trial,
    #[default]
    Rules,
}

/// What an error means at the moment, with the fields that its reply gets.
#[derive(Default, Clone, Deserialize, Serialize)]
#[serde(default)]
struct Stage {
    #[serde(skip_serializing)]
    kind: StageKind,
    error: Option<String>,
    stack: String,
    help: Option<String>,
    at: Option<usize>,
    refused: bool,
}

/// The engine's stderr as the protocol's stdout.
pub(in crate::process) struct Replies<R> {
    pipe: BufReader<R>,
    group: Arc<ProcessGroup>,
    /// What `res://` stands for, with a separator at the end.
    project: String,
    stage: Stage,
    has_seen_self_test: bool,
    /// The error that is being read.
    error: Option<PrintedError>,
    /// An error that is reported unless a later one names its cause.
    consequence: Option<PrintedError>,
    /// Dropping this calls off the killing of the process.
    watchdog: Option<Sender<()>>,
    /// The lines from before the host started, which are shown only if it never does.
    boot_lines: Vec<u8>,
    /// Once the process has failed, this is the reply to every request.
    failure: Option<Vec<u8>>,
    output: Cursor<Vec<u8>>,
}

impl<R: Read> Replies<R> {
    pub fn new(pipe: R, group: Arc<ProcessGroup>, project: &Path) -> Self {
        Self {
            pipe: BufReader::new(pipe),
            group,
            project: project.join("").to_string_lossy().into(),
            stage: Stage { kind: StageKind::Boot, ..Stage::default() },
            has_seen_self_test: false,
            error: None,
            consequence: None,
            watchdog: None,
            boot_lines: Vec::new(),
            failure: None,
            output: Cursor::default(),
        }
    }

    /// Reads one line, and adds what it stands for to the output. Returns false at the end of the input.
    fn translate_line(&mut self) -> bool {
        let mut bytes = Vec::new();
        let has_line = read_line(&mut self.pipe, MAX_REPLY_BYTES + 1, &mut bytes);
        if bytes.starts_with(b"@pargate") {
            bytes = with_valid_escapes(&bytes);
        }
        let is_reply = bytes.starts_with(REPLY_PREFIX);
        let line = if is_reply { "@pargate".into() } else { plain_text(&bytes) };
        if has_line && self.error.as_mut().is_some_and(|error| error.extend(&line)) {
            self.watch();
            return true;
        }
        self.end_error();
        if let Some(error) = self.consequence.take_if(|_| !has_line || line.starts_with("@pargate")) {
            self.fail_with(&error);
        }
        if self.failure.is_some() {
            return true;
        }
        if !has_line {
            self.output.get_mut().append(&mut self.boot_lines);
        } else if let Some(json) = line.strip_prefix(STAGE_PREFIX) {
            self.enter(serde_json::from_str(json).unwrap_or_default());
        } else if let Some(json) = line.strip_prefix(FAILURE_PREFIX) {
            self.fail(Stage { at: self.stage.at, ..serde_json::from_str(json).unwrap_or_default() });
        } else {
            self.error = PrintedError::starting_with(&line);
            if self.error.is_none() {
                self.pass_on(&bytes);
            }
        }
        has_line
    }

    fn pass_on(&mut self, line: &[u8]) {
        let is_booting = self.stage.kind == StageKind::Boot;
        (if is_booting { &mut self.boot_lines } else { self.output.get_mut() }).extend_from_slice(line);
    }

    fn enter(&mut self, stage: Stage) {
        self.boot_lines.clear();
        if self.stage.kind == StageKind::SelfTest && !self.has_seen_self_test {
            let help = Some(USE_DEBUG_BUILD.into());
            self.fail(Stage { error: Some(UNSEEN_ERRORS.into()), help, ..Stage::default() });
        }
        self.stage = stage;
    }

    fn is_fatal(&self, error: &PrintedError) -> bool {
        let counts = match self.stage.kind {
            StageKind::SelfTest | StageKind::Trial => false,
            StageKind::Boot | StageKind::Autoloads => error.is_from_script,
            StageKind::Rules => !error.is_noise(),
        };
        counts && error.is_real()
    }

    /// Makes sure that a fatal error is reported even if the game hangs after it.
    fn watch(&mut self) {
        if self.watchdog.is_none() && self.error.as_ref().is_some_and(|error| self.is_fatal(error)) {
            let (watchdog, dropped) = mpsc::channel();
            let group = Arc::clone(&self.group);
            std::thread::spawn(move || {
                if dropped.recv_timeout(ERROR_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                    _ = group.kill();
                }
            });
            self.watchdog = Some(watchdog);
        }
    }

    fn end_error(&mut self) {
        let Some(error) = self.error.take() else { return };
        if self.stage.kind == StageKind::SelfTest {
            self.has_seen_self_test |= error.is_from_script && error.is_real();
        } else if !self.is_fatal(&error) {
            if !error.is_noise() && self.stage.kind != StageKind::Trial {
                self.pass_on(format!("{}\n", error.lines.join("\n")).as_bytes());
            }
        } else if error.blames_another_script() {
            self.consequence.get_or_insert(error);
        } else if self.consequence.is_none() || error.is_from_script && !error.stack().is_empty() {
            self.fail_with(&error);
        }
    }

    fn fail_with(&mut self, error: &PrintedError) {
        let message = self.stage.error.as_deref().unwrap_or(error.message());
        let error_text = Some(message.replace("res://", &self.project));
        let stack = error.stack().replace("res://", &self.project);
        self.fail(Stage { error: error_text, stack, ..self.stage.clone() });
    }

    fn fail(&mut self, mut reply: Stage) {
        reply.error.get_or_insert_with(|| "its host sent an error that cannot be read".into());
        let json = serde_json::to_vec(&reply).expect("it is plain data");
        self.failure.get_or_insert([REPLY_PREFIX, &json, b"\n"].concat());
        self.watchdog = None;
        _ = self.group.kill();
    }
}

impl<R: Read> Read for Replies<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.output.fill_buf()?.is_empty() {
            self.output = Cursor::new(self.failure.clone().unwrap_or_default());
            if self.failure.is_none() && !self.translate_line() {
                break;
            }
        }
        self.output.read(buffer)
    }
}

/// Decodes a line, and drops its end and the escape sequences with which Godot colours an error.
fn plain_text(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line.trim_ascii_end());
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    std::iter::once(first).chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest))).collect()
}

/// Repairs a line of Godot's JSON, which leaves most control characters as they are, and writes one as `\v`.
fn with_valid_escapes(line: &[u8]) -> Vec<u8> {
    let text = line.trim_ascii_end();
    let mut repaired = Vec::with_capacity(line.len());
    let mut is_escaped = false;
    for &byte in text {
        match byte {
            b'v' if is_escaped => repaired.extend(b"u000b"),
            ..b' ' => repaired.extend(format!("\\u{byte:04x}").bytes()),
            _ => repaired.push(byte),
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    repaired.extend(&line[text.len()..]);
    repaired
}
