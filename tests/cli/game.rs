//! The test harness. Start here to write a test of the commands.
//!
//! A [`Game`] is a temporary folder that stands for a game's repository. A test fills it with level files and perhaps
//! a pargate.toml, runs a real binary in it, and checks the result. "The gate" is the `validate` binary.
//!
//! ```ignore
//! let game = Game::with_levels(&[(r#""id": "shed", "par": 5"#, THREE_STEPS)]);
//! game.assert_gate("", 1, "shed par-mismatch 3");
//! game.assert_gate("--fix", 0, "shed ok 3");
//! assert!(game.read("levels.json").contains(r#""par": 3"#));
//! ```
//!
//! # Outcome strings
//!
//! An outcome string is a JSON report in one line. It holds no message, so rewording a message breaks no test that
//! uses it. The levels come first, then the errors, then the state of the snapshot, all separated by commas:
//!
//! | Part | Meaning |
//! |---|---|
//! | `shed ok 3` | The level `shed` has the status `ok`, and its shortest solution has the length 3 |
//! | `2 undecided null` | The level `2` is `undecided`, and no shortest solution is known |
//! | `a invalid null no-board` | The codes of a level's error findings follow. Warnings are omitted |
//! | `malformed@4` | The report has the error `malformed`, at line 4. An error without a line has `@null` |
//! | `snapshot-differs`, `snapshot-saved` | The snapshot was out of date, and the run left it or updated it |
//!
//! A level without an id of its own is usually numbered from 1. A file that is one level gives it the file's stem.
//!
//! # Boards
//!
//! A board is written on one line, with `|` between its rows. In Sokoban, `#` is a wall, `@` the player, `$` a box and
//! `.` a goal. In a sliding-tile puzzle, `_` is the blank. [`with_boards`] expands the placeholders `ONE` and `TWO`.
//!
//! # Exit codes
//!
//! The gate exits with 0 if it passes, 1 if a level or the snapshot is wrong, 2 if it could not check something, and 3
//! if a level is undecided.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use serde_json::Value;
use tempfile::TempDir;

/// The rows of a level whose shortest solution is `dRR`.
pub const THREE_STEPS: &str = "#######|#@    #|# $ . #|#     #|#######";

/// The rows of a level that is too hard for any short search: twelve boxes in an open hall.
pub const TOO_HARD: &str = "###############|#@            #|# $ $ $ $     #|#  $ $ $ $    #|# $ $ $ $     #|\
    #             #|#        .... #|#        .... #|#        ....##|###############";

/// Returns the absolute form of a path in pargate's own repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the text of a levels.json. Each level is given as its other JSON fields and its board, and takes one line,
/// so the first level is on line 2.
pub fn levels(levels: &[(&str, &str)]) -> String {
    let line =
        |&(fields, rows): &(&str, &str)| format!("  {{{fields}, \"rows\": {:?}}}", Vec::from_iter(rows.split('|')));
    let lines: Vec<_> = levels.iter().map(line).collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

/// Returns the content of every file below `folder`, keyed by its path relative to `folder`.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
    files.map(|path| (name(&path), fs::read(&path).unwrap())).collect()
}

/// A game's repository in a temporary folder, which is deleted on drop.
///
/// Methods that take `arguments` split them at whitespace. To pass an argument with a space in it, or to set the
/// environment or the working folder, adjust the command from [`Game::gate`] and pass it to [`run`].
pub struct Game {
    folder: TempDir,
    /// Each game has its own proof cache, so that no test sees another's results.
    cache: TempDir,
}

/// The exit code and the output of a finished command. Its `Display` form shows all three fields, for snapshots and
/// failure messages.
pub struct Output {
    pub code: i32,
    pub stdout: String,
    /// This omits the progress lines, because they depend on the machine's speed.
    pub stderr: String,
}

impl Game {
    /// Creates an empty repository.
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() }
    }

    /// Creates a repository that is a copy of a folder in pargate's own repository.
    pub fn copy_of(folder: &str) -> Self {
        let game = Self::new();
        for (name, content) in files_in(&project(folder)) {
            game.write(&name, content);
        }
        game
    }

    /// Creates a repository whose only file is the levels.json that [`levels`] makes of `list`.
    pub fn with_levels(list: &[(&str, &str)]) -> Self {
        Self::new().with("levels.json", levels(list))
    }

    /// Adds or replaces a file, as a builder.
    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    /// Returns the absolute path of a file in the repository, or of the repository itself for `""`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Adds or replaces a file, and creates its folders.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Returns the text of a file in the repository.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the folder of the proof cache, which is outside the repository.
    pub fn cache(&self) -> &Path {
        self.cache.path()
    }

    /// Prepares any program to run in the repository, without the environment variables that change the gate's output.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.folder)
            .args(arguments.split_whitespace())
            .env("PARGATE_CACHE_DIR", self.cache.path());
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        // No test uses the network, and reading these certificates can triple the time that Node takes to start.
        command.env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    /// Prepares the gate to run in the repository, but does not start it.
    pub fn gate(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_validate"), arguments)
    }

    /// Prepares the gate to run under the shell's `ulimit` with these options.
    #[cfg(unix)]
    pub fn gate_under_ulimit(&self, options: &str, arguments: &str) -> Command {
        let mut command = self.command("sh", "-c");
        command.arg(format!("ulimit {options} && exec \"$0\" {arguments}")).arg(env!("CARGO_BIN_EXE_validate"));
        command
    }

    /// Prepares the gate to run as a user whom file permissions restrict. Root ignores them, so it becomes `nobody`.
    #[cfg(unix)]
    pub fn gate_without_privileges(&self, arguments: &str) -> Command {
        use std::os::unix::fs::PermissionsExt;
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;
        if !rustix::process::geteuid().is_root() {
            return self.gate(arguments);
        }
        // The binary may be in a folder that only root can enter, so the gate runs from a copy. `cp` makes the copy,
        // because a file cannot be executed while this process, or a fork of it, has it open for writing.
        let program = self.path("validate");
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_validate")).arg(&program).status().unwrap().success());
        fs::set_permissions(&self.folder, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = self.command(program, arguments);
        command.uid(NOBODY);
        command
    }

    /// Runs the gate to its end.
    pub fn validate(&self, arguments: &str) -> Output {
        run(&mut self.gate(arguments), "")
    }

    /// Runs the `pargate` binary to its end.
    pub fn pargate(&self, arguments: &str) -> Output {
        run(&mut self.command(env!("CARGO_BIN_EXE_pargate"), arguments), "")
    }

    /// Runs the gate, and returns its JSON report whatever the exit code.
    pub fn report(&self, arguments: &str) -> Value {
        self.validate(&format!("--format json {arguments}")).json()
    }

    /// Runs the gate once, and asserts its exit code and its outcome string.
    #[track_caller]
    pub fn assert_gate(&self, arguments: &str, code: i32, outcome: &str) {
        self.validate(&format!("--format json {arguments}")).assert_outcome(code, outcome);
    }
}

/// Runs a command to its end, with `stdin` as its standard input.
pub fn run(command: &mut Command, stdin: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let stderr = text(output.stderr).split_inclusive('\n').filter(|line| !is_progress(line)).collect();
    Output { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr }
}

fn is_progress(line: &str) -> bool {
    line.starts_with("still working: ") || (line.starts_with("checked ") && line.contains(" levels in "))
}

/// Waits up to a minute for another process to make `holds` true. Returns whether it did.
#[cfg(unix)]
pub fn eventually(holds: impl Fn() -> bool) -> bool {
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    holds()
}

impl Output {
    /// Parses the standard output as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }

    /// Asserts the exit code and the outcome string of a run of the gate with `--format json`.
    #[track_caller]
    pub fn assert_outcome(&self, code: i32, outcome: &str) {
        assert_eq!((self.code, outcome_of(&self.json()).as_str()), (code, outcome), "{self}");
    }

    /// Asserts that the command exited with 2, printed no result, and named `culprit` on standard error.
    #[track_caller]
    pub fn assert_usage_error(&self, culprit: &str) {
        assert!(self.code == 2 && self.stdout.is_empty() && self.stderr.contains(culprit), "{culprit}: {self}");
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stdout)?;
        self.stderr.lines().try_for_each(|line| writeln!(f, "[stderr] {line}"))?;
        write!(f, "[exit {}]", self.code)
    }
}

/// Returns one field of every level in a JSON report. A string loses its quotes, and any other value stays JSON.
pub fn column(report: &Value, field: &str) -> Vec<String> {
    report["levels"].as_array().unwrap().iter().map(|level| text(&level[field])).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Returns each level of a JSON report as `id status shortest`, followed by the codes of its error findings.
pub fn verdicts(report: &Value) -> Vec<String> {
    let verdict = |level: &Value| {
        let mut words = vec![text(&level["id"]), text(&level["status"]), text(&level["shortest"])];
        let findings = level["findings"].as_array().unwrap();
        let errors = findings.iter().filter(|finding| finding["severity"] == "error");
        words.extend(errors.map(|error| text(&error["code"])));
        words.join(" ")
    };
    report["levels"].as_array().unwrap().iter().map(verdict).collect()
}

/// Returns a game with one level of each status: `fine` is ok, `padded` has the wrong par, `corner` is unsolvable,
/// `blank` has no par, `hall` is undecided under a small budget, and `twins` is invalid.
pub fn every_status() -> Game {
    Game::with_levels(&[
        (r#""id": "fine", "par": 3"#, THREE_STEPS),
        (r#""id": "padded", "name": "Too kind", "par": 5"#, "######|#@$ .#|######"),
        (r#""id": "corner", "par": 4"#, "#####|#$@ #|# . #|#####"),
        (r#""id": "blank""#, "#####|#@$.#|#####"),
        (r#""id": "hall", "par": 200"#, TOO_HARD),
        (r#""id": "twins", "par": 1"#, "######|#@$.@#|######"),
    ])
}

/// Runs the gate, and returns its outcome string. The top of this file explains the format.
pub fn outcome(game: &Game, arguments: &str) -> String {
    outcome_of(&game.report(arguments))
}

fn outcome_of(report: &Value) -> String {
    let mut parts = verdicts(report);
    for error in report["errors"].as_array().unwrap() {
        parts.push(format!("{}@{}", text(&error["code"]), error["line"]));
    }
    if let Some(snapshot) = report.get("snapshot") {
        parts.push(if snapshot["saved"] == true { "snapshot-saved" } else { "snapshot-differs" }.into());
    }
    parts.join(", ")
}

/// Expands the placeholders for two boards, `ONE` and `TWO`, whose shortest solutions take that many moves.
///
/// | Placeholder | Becomes |
/// |---|---|
/// | `ONE` | A list of strings: `["#####", "#@$.#", "#####"]` |
/// | `ONE_ROWS` | The same strings without the brackets |
/// | `ONE_TEXT` | The bare rows, one on each line |
pub fn with_boards(text: &str) -> String {
    let mut text = text.to_owned();
    for (name, board) in [("ONE", "#####|#@$.#|#####"), ("TWO", "######|#@$ .#|######")] {
        let rows = format!("\"{}\"", board.replace('|', "\", \""));
        text = text.replace(&format!("{name}_TEXT"), &board.replace('|', "\n"));
        text = text.replace(&format!("{name}_ROWS"), &rows).replace(name, &format!("[{rows}]"));
    }
    text
}

/// Runs the gate on each case in a fresh game with this pargate.toml, and reports every case that fails.
///
/// A case is a file's name, its text for [`with_boards`], and the expected outcome string.
pub fn assert_outcomes(config: &str, cases: &[(&str, &str, &str)]) {
    let mut failures = String::new();
    for &(name, text, expected) in cases {
        let game = Game::new().with("pargate.toml", config).with(name, with_boards(text));
        let found = outcome(&game, name);
        if found != expected {
            failures += &format!("{name}: {text}\n  gives {found}\n  not   {expected}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// Runs `--fix` on each case in a fresh game with this pargate.toml, and reports every case that fails.
///
/// A case is a file's name, its text for [`with_boards`], and what should happen. `Ok` holds the fixed text, and the
/// gate must pass. `Err` holds part of the reason for refusing: the gate must fail and leave the file unchanged.
pub fn assert_fixes(config: &str, cases: &[(&str, &str, Result<&str, &str>)]) {
    let mut failures = String::new();
    for &(name, text, expected) in cases {
        let game = Game::new().with("pargate.toml", config).with(name, with_boards(text));
        let output = game.validate(&format!("--fix {name}"));
        let after = game.read(name);
        let is_as_expected = match expected {
            Ok(fixed) => output.code == 0 && after == with_boards(fixed),
            Err(reason) => output.code != 0 && output.stdout.contains(reason) && after == with_boards(text),
        };
        if !is_as_expected {
            failures += &format!("{name}: {text}\nbecame\n{after}\n{output}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
