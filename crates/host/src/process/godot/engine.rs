//! Finds out which Godot a command is, and runs it without a window.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use pargate_solver::Limit;

use super::super::group::{Pipes, ProcessGroup};
use super::super::launch;
use crate::error::{ModuleError, Thrown};
use crate::interrupt;

const SUPPORTED: &str = "use Godot 4.3 or a later 4.x, or 3.2 to 3.6, as the `runtime` in pargate.toml";
/// An import is no part of loading the rules, so `--timeout` does not apply to it. This only ends one that hangs.
const TIMEOUT: Duration = Duration::from_secs(15 * 60);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// An error quotes this many of the last lines that the engine printed.
const QUOTED_LINES: usize = 10;

pub(super) struct Engine {
    words: Vec<String>,
    home: PathBuf,
    if_missing: &'static str,
    pub is_godot_4: bool,
}

impl Engine {
    /// Asks the program for its version, and fails unless the host supports that.
    pub fn find(words: &[String], home: &Path, if_missing: &'static str) -> Result<Self, ModuleError> {
        let mut engine = Self { words: words.into(), home: home.into(), if_missing, is_godot_4: false };
        let (_, output) = engine.run(launch::command(words, home).arg("--version"))?;
        let Some((major, minor)) = output.lines().find_map(version_in) else {
            return Err(failure(format!("`{} --version` gives no version of Godot", words[0]), &output, SUPPORTED));
        };
        // Godot 4.2 may lack `--import`. Before 3.6 the host may need `head` to read its stdin, which Windows lacks.
        let first_minor_of_3 = if cfg!(windows) { 6 } else { 2 };
        if !(major == 4 && minor >= 3 || major == 3 && minor >= first_minor_of_3) {
            return Err(failure(format!("the gate cannot run rules in Godot {major}.{minor} here"), "", SUPPORTED));
        }
        engine.is_godot_4 = major == 4;
        Ok(engine)
    }

    /// Returns a command for the project. Godot keeps its logs, its settings and `user://` in `data_folder`, so that
    /// the rules neither read nor overwrite the user's saved games.
    pub fn command(&self, project: &Path, data_folder: &Path) -> Command {
        let variables: &[&str] = if cfg!(windows) {
            &["APPDATA", "LOCALAPPDATA"]
        } else if cfg!(target_os = "macos") {
            &["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
        } else {
            &["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
        };
        let mut command = launch::command(&self.words, &self.home);
        command.envs(variables.iter().map(|name| (name, data_folder)));
        command.arg(if self.is_godot_4 { "--headless" } else { "--no-window" }).arg("--path").arg(project);
        command
    }

    /// Has the editor of Godot 4 import a project's assets and register its classes.
    pub fn import(&self, project: &Path, data_folder: &Path) -> Result<(), ModuleError> {
        let (status, output) = self.run(self.command(project, data_folder).arg("--import"))?;
        if status.is_some_and(|status| status.success()) {
            return Ok(());
        }
        let help = "`godot --headless --import` must work in the project, so use a build that has the editor";
        Err(failure("Godot could not import the project".into(), &output, help))
    }

    /// Runs a command to its end. Returns its status, unless it ran out of time, and all that it printed.
    fn run(&self, command: &mut Command) -> Result<(Option<ExitStatus>, String), ModuleError> {
        let (group, Pipes { stdout, stderr, .. }) = ProcessGroup::spawn(command, None)
            .map_err(|error| launch::no_program(command, &self.home, error, self.if_missing))?;
        let readers = [read_in_background(stdout), read_in_background(stderr)];
        let started = Instant::now();
        while !group.has_exited() && started.elapsed() < TIMEOUT && !interrupt::is_received() {
            std::thread::sleep(POLL_INTERVAL);
        }
        let has_exited = group.has_exited();
        let status = group.kill().ok().filter(|_| has_exited);
        if interrupt::is_received() {
            return Err(ModuleError::Stopped(Limit::Interrupted));
        }
        // A descendant that has left the process group could keep a pipe open for ever.
        Ok((status, readers.map(|reader| reader.recv_timeout(Duration::from_secs(2)).unwrap_or_default()).concat()))
    }
}

fn read_in_background(mut pipe: impl Read + Send + 'static) -> std::sync::mpsc::Receiver<String> {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = pipe.read_to_end(&mut bytes);
        _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
    });
    receiver
}

/// Reads the major and minor numbers of a line such as `4.6.3.stable.official`.
fn version_in(line: &str) -> Option<(u32, u32)> {
    let mut numbers = line.trim().split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Returns the error for a game that cannot be run, which quotes the end of the engine's `output`.
pub(super) fn failure(message: String, output: &str, help: &str) -> ModuleError {
    let lines: Vec<_> = output.lines().collect();
    let stack = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n");
    ModuleError::NotLoaded(Thrown { message, stack, help: Some(help.into()) })
}
