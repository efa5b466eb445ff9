//! Chooses the files to check when the gate runs as a pre-commit hook.
//!
//! pre-commit passes only the changed files that have the usual names. But a level may also be broken by a change to
//! a config, to a rules module or its imports, or to a file that `files` lists. So every game that the commit may
//! affect is checked whole.

use std::path::{Path, PathBuf};

use pargate_formats::paths;
use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::discover::{FileSearch, Files, Game};

use crate::git;

/// The level files among those that .pre-commit-hooks.yaml asks pre-commit to pass.
const USUAL_FILES: [&str; 5] = ["**/levels.json", "**/levels/**/*.json", "**/*.xsb", "**/*.sok", "**/*.slc"];

/// Returns the files to check. `passed` are the ones that pre-commit passed on the command line.
pub(super) fn files(
    passed: &[PathBuf],
    config: Option<&Path>,
    flags: PartialLevelSettings,
) -> Result<Files, git::Error> {
    let changed = git::changed()?;
    let mut search = FileSearch::new(config, flags);
    let mut games = vec![GameSources::read(search.working_game())];
    if config.is_none() {
        games.extend(other_games(&mut search, &[passed, &changed].concat())?);
    }
    for sources in games.iter().filter(|it| it.has_files || it.has_rules || has_usual_file(&it.game)) {
        search.add_game(&sources.game);
    }

    // If a config lists no files, then a change to it or to its rules may have broken any of the usual files below it.
    let is_in_force = |path: &Path| config.map_or(is_config(path), |config| paths::is_within(path, config));
    let reconfigured = changed.iter().filter(|path| is_in_force(path)).map(|path| GameSources::of_config(path));
    let with_rules = games.into_iter().filter(|sources| sources.has_rules);
    let unlisted: Vec<_> = with_rules.chain(reconfigured).filter(|sources| !sources.has_files).collect();
    let mut at_risk = if unlisted.is_empty() { Vec::new() } else { git::tracked(&USUAL_FILES)? };
    at_risk.retain(|file| unlisted.iter().any(|sources| paths::is_within(file, sources.game.home())));

    for path in passed.iter().filter(|path| !is_config(path)).chain(&at_risk) {
        search.add_candidate(path);
    }
    search.add_scanned();
    Ok(search.found)
}

/// Returns the games below the working folder that are not excluded, and that the changed files may affect.
fn other_games(search: &mut FileSearch, changed: &[PathBuf]) -> Result<Vec<GameSources>, git::Error> {
    let working_config = search.working_game().config;
    let mut configs = git::tracked(&[&format!("**/{FILE_NAME}")])?;
    configs.retain(|path| working_config.as_ref() != Some(path) && !search.is_excluded(path, Path::new(".")));
    let has_change = |game: &Game| changed.iter().any(|path| path.starts_with(&game.folder));
    // A game with its own rules is always affected, since the rules may import any file.
    let is_affected =
        |sources: &GameSources| sources.has_rules || sources.has_files_elsewhere || has_change(&sources.game);
    Ok(configs.iter().map(|path| GameSources::of_config(path)).filter(is_affected).collect())
}

/// Returns whether the game has a levels.json. A folder named `levels` is too common to show that the gate should run.
fn has_usual_file(game: &Game) -> bool {
    game.default_paths().iter().any(|path| path.ends_with("levels.json"))
}

fn is_config(path: &Path) -> bool {
    path.ends_with(FILE_NAME)
}

/// What a game's pargate.toml says about where its levels come from.
struct GameSources {
    game: Game,
    /// Whether the config lists files. This is true for a config with an error or a question too, so that the run
    /// reports it.
    has_files: bool,
    /// Whether the config lists files outside the game's folder.
    has_files_elsewhere: bool,
    has_rules: bool,
}

impl GameSources {
    /// Reads the game whose config is at `path`, which the commit may have deleted.
    fn of_config(path: &Path) -> Self {
        let folder = path.parent().unwrap_or(Path::new("")).into();
        Self::read(Game { config: paths::is_present(path).then(|| path.into()), folder })
    }

    fn read(game: Game) -> Self {
        let Ok(config) = game.config.as_deref().map_or(Ok(Config::default()), Config::open) else {
            return Self { game, has_files: true, has_files_elsewhere: false, has_rules: false };
        };
        Self {
            has_files: !config.files.is_empty() || !config.unanswered().is_empty(),
            has_files_elsewhere: config.files.iter().any(|pattern| !paths::is_within(&pattern.base, &game.folder)),
            has_rules: !config.all_rules().is_empty(),
            game,
        }
    }
}
