//! What a hook asks of the repository that it runs in.

use std::path::PathBuf;
use std::process::Command;

use pargate_formats::paths;

#[derive(Debug, thiserror::Error)]
#[error("`--pre-commit` needs a git repository: {0}")]
pub(crate) struct Error(String);

/// The files below the working folder that are in the index and match a glob, in any letter case.
pub(crate) fn tracked(globs: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let mut command = Command::new("git");
    command.args(["ls-files", "-z", "--"]).args(globs.iter().map(|glob| format!(":(glob,icase){glob}")));
    // Some editors set this for the git that runs their hooks, and then no glob matches.
    Ok(names(command.env_remove("GIT_LITERAL_PATHSPECS"))?.into_iter().filter(|path| paths::is_taken(path)).collect())
}

/// All that the commit changes or deletes, or else the commits that pre-commit names for a push.
pub(crate) fn changed() -> Result<Vec<PathBuf>, Error> {
    let diff = |what: &[&str]| {
        names(Command::new("git").args(["diff", "-z", "--name-only", "--no-renames", "--relative"]).args(what))
    };
    let [Ok(from), Ok(to)] = ["PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"].map(std::env::var) else {
        return diff(&["--cached"]);
    };
    // A shallow clone may lack the commit at which the two parted.
    diff(&[&format!("{from}...{to}")]).or_else(|_| diff(&[&format!("{from}..{to}")]))
}

/// The path of a file in git's own folder, which is never committed.
pub(crate) fn private_file(name: &str) -> Result<PathBuf, Error> {
    answer(Command::new("git").args(["rev-parse", "--git-path", name])).map(|path| path.trim_end().into())
}

fn names(command: &mut Command) -> Result<Vec<PathBuf>, Error> {
    Ok(answer(command)?.split_terminator('\0').map(PathBuf::from).collect())
}

fn answer(command: &mut Command) -> Result<String, Error> {
    let output = command.output().map_err(|error| Error(format!("cannot run git: {error}")))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let complaint = || Error(text(&output.stderr).lines().next().unwrap_or_default().into());
    output.status.success().then(|| text(&output.stdout)).ok_or_else(complaint)
}
