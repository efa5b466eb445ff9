//! Files as a CI host names them, which is from the top of their repository.

use std::path::{Path, PathBuf};

use pargate_formats::paths;

/// `None` if it is no file, as standard input is not.
///
/// A workflow may check its repository out anywhere in GitHub's workspace, or fetch it there without git.
pub(super) fn path_of(file: &Path) -> Option<String> {
    let folder = file.is_file().then(|| paths::folder(file))?.canonicalize().ok()?;
    let workspace = std::env::var_os("GITHUB_WORKSPACE").and_then(|path| PathBuf::from(path).canonicalize().ok());
    let is_top = |above: &&Path| is_checkout(above) || workspace.as_deref() == Some(above);
    let top = folder.ancestors().find(is_top).or(workspace.as_deref()).unwrap_or(Path::new("."));
    Some(paths::display(&paths::relative(file, top)))
}

/// A submodule is not, so its files are named from the repository around it. Its `.git` is a file, like a worktree's.
fn is_checkout(folder: &Path) -> bool {
    let git = folder.join(".git");
    let leads_to_worktree = |link: String| Path::new(&link).parent().is_some_and(|it| it.ends_with("worktrees"));
    git.is_dir() || std::fs::read_to_string(git).is_ok_and(leads_to_worktree)
}
