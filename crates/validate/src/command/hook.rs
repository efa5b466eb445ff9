//! The files of a run as a hook, which is told only of the changed ones with the usual names.
//!
//! Any other change may break a level too: to a config, to a rules module or what it imports, or to a file that
//! `files` names. So each game that the commit may affect is checked whole.

use std::path::{Path, PathBuf};

use pargate_formats::paths;
use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::Choices;
use pargate_levels::discover::{Files, Game, Search};

use crate::git;

/// The level files among those that .pre-commit-hooks.yaml has the hooks told of.
const USUAL_FILES: [&str; 5] = ["**/levels.json", "**/levels/**/*.json", "**/*.xsb", "**/*.sok", "**/*.slc"];

pub(super) fn files(told: &[PathBuf], config: Option<&Path>, flags: Choices) -> Result<Files, git::Error> {
    let changed = git::changed()?;
    let mut search = Search::new(config, flags);
    let mut layouts = vec![Layout::read(search.working_game())];
    if config.is_none() {
        layouts.extend(other_games(&mut search, &[told, &changed].concat())?);
    }
    for layout in layouts.iter().filter(|it| it.has_files || it.has_rules || has_usual_file(&it.game)) {
        search.add_game(&layout.game);
    }

    // Where a config names no files, it or its rules may have broken any of the usual ones below it.
    let is_in_force = |path: &Path| config.map_or(is_config(path), |config| paths::is_within(path, config));
    let reconfigured = changed.iter().filter(|path| is_in_force(path)).map(|path| Layout::of_config(path));
    let with_rules = layouts.into_iter().filter(|layout| layout.has_rules);
    let unlisted: Vec<_> = with_rules.chain(reconfigured).filter(|layout| !layout.has_files).collect();
    let mut at_risk = if unlisted.is_empty() { Vec::new() } else { git::tracked(&USUAL_FILES)? };
    at_risk.retain(|file| unlisted.iter().any(|layout| paths::is_within(file, layout.game.home())));

    for path in told.iter().filter(|path| !is_config(path)).chain(&at_risk) {
        search.add_candidate(path);
    }
    search.add_scanned();
    Ok(search.found)
}

/// Those below the working folder's that are not excluded, and that a change to `changed` may affect.
fn other_games(search: &mut Search, changed: &[PathBuf]) -> Result<Vec<Layout>, git::Error> {
    let working_config = search.working_game().config;
    let mut configs = git::tracked(&[&format!("**/{FILE_NAME}")])?;
    configs.retain(|path| working_config.as_ref() != Some(path) && !search.is_excluded(path, Path::new(".")));
    let has_change = |game: &Game| changed.iter().any(|path| path.starts_with(&game.folder));
    // Rules may import any file.
    let is_affected = |layout: &Layout| layout.has_rules || layout.has_files_elsewhere || has_change(&layout.game);
    Ok(configs.iter().map(|path| Layout::of_config(path)).filter(is_affected).collect())
}

/// A folder called `levels` does not show by itself that a game has levels for the gate.
fn has_usual_file(game: &Game) -> bool {
    game.usual_paths().iter().any(|path| path.ends_with("levels.json"))
}

fn is_config(path: &Path) -> bool {
    path.ends_with(FILE_NAME)
}

/// What a game's config says of where its levels come from.
struct Layout {
    game: Game,
    /// A config with an error may have.
    has_files: bool,
    has_files_elsewhere: bool,
    has_rules: bool,
}

impl Layout {
    /// The commit may have deleted it.
    fn of_config(path: &Path) -> Self {
        let folder = path.parent().unwrap_or(Path::new("")).into();
        Self::read(Game { config: paths::is_taken(path).then(|| path.into()), folder })
    }

    fn read(game: Game) -> Self {
        let Ok(config) = game.config.as_deref().map_or(Ok(Config::default()), Config::open) else {
            return Self { game, has_files: true, has_files_elsewhere: false, has_rules: false };
        };
        Self {
            has_files: !config.files.is_empty(),
            has_files_elsewhere: config.files.iter().any(|pattern| !paths::is_within(&pattern.base, &game.folder)),
            has_rules: !config.all_rules().is_empty(),
            game,
        }
    }
}
