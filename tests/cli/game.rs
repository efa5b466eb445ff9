//! A game's repository in a temporary folder, and the commands run in it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use serde_json::Value;
use tempfile::TempDir;

/// The rows of a level whose shortest solution is `dRR`.
pub const THREE_STEPS: &str = "#######|#@    #|# $ . #|#     #|#######";

/// The rows of a level that no short search decides: twelve boxes in an open hall.
pub const HOPELESS: &str = "###############|#@            #|# $ $ $ $     #|#  $ $ $ $    #|# $ $ $ $     #|\
    #             #|#        .... #|#        .... #|#        ....##|###############";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A levels.json with a line for each level, given as its other fields and its rows between `|`.
pub fn levels(levels: &[(&str, &str)]) -> String {
    let line =
        |&(fields, rows): &(&str, &str)| format!("  {{{fields}, \"rows\": {:?}}}", Vec::from_iter(rows.split('|')));
    let lines: Vec<_> = levels.iter().map(line).collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

/// Every file below `folder`, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
    files.map(|path| (name(&path), fs::read(&path).unwrap())).collect()
}

pub struct Game {
    folder: TempDir,
    cache: TempDir,
}

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Game {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() }
    }

    /// A copy of one of the project's folders.
    pub fn copy_of(folder: &str) -> Self {
        let game = Self::new();
        for (name, content) in files_in(&project(folder)) {
            game.write(&name, content);
        }
        game
    }

    pub fn with_levels(list: &[(&str, &str)]) -> Self {
        Self::new().with("levels.json", levels(list))
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn cache(&self) -> &Path {
        self.cache.path()
    }

    /// A command that inherits nothing which changes its output.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.folder)
            .args(arguments.split_whitespace())
            .env("PARGATE_CACHE_DIR", self.cache.path());
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    pub fn gate(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_validate"), arguments)
    }

    /// The gate under the shell's `ulimit` with these options.
    #[cfg(unix)]
    pub fn gate_under_ulimit(&self, options: &str, arguments: &str) -> Command {
        let mut command = self.command("sh", "-c");
        command.arg(format!("ulimit {options} && exec \"$0\" {arguments}")).arg(env!("CARGO_BIN_EXE_validate"));
        command
    }

    /// The gate as a user whom permissions bind, which they do not root.
    #[cfg(unix)]
    pub fn gate_without_privileges(&self, arguments: &str) -> Command {
        use std::os::unix::fs::PermissionsExt;
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;
        if !rustix::process::geteuid().is_root() {
            return self.gate(arguments);
        }
        // The build may lie in a folder that only root can enter. `cp` keeps the copy from being open in this process.
        let program = self.path("validate");
        assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_validate")).arg(&program).status().unwrap().success());
        fs::set_permissions(&self.folder, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = self.command(program, arguments);
        command.uid(NOBODY);
        command
    }

    pub fn validate(&self, arguments: &str) -> Output {
        run(&mut self.gate(arguments), "")
    }

    pub fn pargate(&self, arguments: &str) -> Output {
        run(&mut self.command(env!("CARGO_BIN_EXE_pargate"), arguments), "")
    }

    pub fn report(&self, arguments: &str) -> Value {
        self.validate(&format!("--format json {arguments}")).json()
    }
}

pub fn run(command: &mut Command, stdin: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Whether something that another process is about to do comes to hold.
#[cfg(unix)]
pub fn soon(holds: impl Fn() -> bool) -> bool {
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    holds()
}

impl Output {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stdout)?;
        self.stderr.lines().try_for_each(|line| writeln!(f, "[stderr] {line}"))?;
        write!(f, "[exit {}]", self.code)
    }
}

/// One field of every level of a report, as text.
pub fn column(report: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    report["levels"].as_array().unwrap().iter().map(|level| text(&level[field])).collect()
}

/// Each level as `id status shortest`, with the codes of its errors.
pub fn verdicts(report: &Value) -> Vec<String> {
    let [ids, statuses, lengths] = ["id", "status", "shortest"].map(|field| column(report, field));
    let line = |at: usize| {
        let errors = report["levels"][at]["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
        errors.fold(format!("{} {} {}", ids[at], statuses[at], lengths[at]), |line, it| {
            line + " " + it["code"].as_str().unwrap()
        })
    };
    (0..ids.len()).map(line).collect()
}

pub fn every_status() -> Game {
    Game::with_levels(&[
        (r#""id": "fine", "par": 3"#, THREE_STEPS),
        (r#""id": "padded", "name": "Too kind", "par": 5"#, "######|#@$ .#|######"),
        (r#""id": "corner", "par": 4"#, "#####|#$@ #|# . #|#####"),
        (r#""id": "blank""#, "#####|#@$.#|#####"),
        (r#""id": "hall", "par": 200"#, HOPELESS),
        (r#""id": "twins", "par": 1"#, "######|#@$.@#|######"),
    ])
}

/// What the gate makes of one file: each level as [`verdicts`] has it, and then each error with its line.
pub fn outcome(game: &Game, arguments: &str) -> String {
    let report = game.report(arguments);
    let error = |error: &Value| format!("{}@{}", error["code"].as_str().unwrap(), error["line"]);
    let errors = report["errors"].as_array().unwrap().iter().map(error);
    verdicts(&report).into_iter().chain(errors).collect::<Vec<_>>().join(", ")
}

/// Puts boards in the place of their names: `ONE` and `TWO` as lists of strings whose solutions take that
/// many steps, `ONE_ROWS` as the items alone, and `ONE_TEXT` as lines.
pub fn with_boards(text: &str) -> String {
    let mut text = text.to_owned();
    for (name, board) in [("ONE", "#####|#@$.#|#####"), ("TWO", "######|#@$ .#|######")] {
        let rows = format!("\"{}\"", board.replace('|', "\", \""));
        text = text.replace(&format!("{name}_TEXT"), &board.replace('|', "\n"));
        text = text.replace(&format!("{name}_ROWS"), &rows).replace(name, &format!("[{rows}]"));
    }
    text
}

/// Each case is a file's name, its text for [`with_boards`], and its [`outcome`] under this config.
pub fn assert_outcomes(config: &str, cases: &[(&str, &str, &str)]) {
    let differs = |&(name, text, expected): &(&str, &str, &str)| {
        let found = outcome(&Game::new().with("pargate.toml", config).with(name, with_boards(text)), name);
        (found != expected).then(|| format!("{name}: {text}\n  gives {found}\n  not   {expected}\n"))
    };
    let failures: String = cases.iter().filter_map(differs).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// Each case is a file's name, its text for [`with_boards`], and either its text after `--fix`, or words of
/// the reason why it stays as it is.
pub fn assert_mends(config: &str, cases: &[(&str, &str, Result<&str, &str>)]) {
    let differs = |&(name, text, expected): &(&str, &str, Result<&str, &str>)| {
        let game = Game::new().with("pargate.toml", config).with(name, with_boards(text));
        let output = game.validate(&format!("--fix {name}"));
        let is_right = game.read(name) == with_boards(expected.unwrap_or(text))
            && expected.map_or_else(|why| output.code != 0 && output.stdout.contains(why), |_| output.code == 0);
        (!is_right).then(|| format!("{name}: {text}\nbecame\n{}\n{output}\n\n", game.read(name)))
    };
    let failures: String = cases.iter().filter_map(differs).collect();
    assert!(failures.is_empty(), "{failures}");
}
