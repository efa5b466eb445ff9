//! Runs the gate's searches within the memory of a browser tab.

use std::sync::LazyLock;

use pargate_gate::built_in;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::clock::Clock;
use pargate_gate::search::Searcher;
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::error::FileError;
use pargate_levels::level::Level;
use pargate_levels::read;
use pargate_solver::{Board, DeadEnds};

use crate::open;

/// The memory that a browser tab can spare, even on a phone.
const MAX_MEMORY: u64 = 512 << 20;
const RUNS_ALONE: &str = "a search that runs alone has all the memory";

/// The searcher is shared, so that it keeps its precomputed tables from one level to the next.
static SEARCHER: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(MAX_MEMORY, None, None));

/// Checks the one level in `json`. `flags` take precedence over `settings`, which is the text of a pargate.toml.
pub(super) fn check(json: &[u8], settings: &str, flags: PartialLevelSettings) -> Result<CheckedLevel, Vec<FileError>> {
    let content = open::file(json, None, settings, flags).and_then(|file| read::levels(&file));
    let mut content = content.map_err(|error| vec![error])?;
    let level = content.levels.pop().ok_or(content.errors)?;
    Ok(built_in::check(&SEARCHER, &level.into(), Clock::default()).expect(RUNS_ALONE))
}

pub(super) fn find_dead_end(level: &Level, board: &Board) -> DeadEnds {
    built_in::find_dead_end(&SEARCHER, level, board, Clock::default()).expect(RUNS_ALONE)
}
