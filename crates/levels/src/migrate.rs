//! The one migration of stored ids, for configs and snapshots that name a level by an id that it no longer has.
//!
//! Earlier releases knew two kinds of level by their position, whatever their own id was: the only map of a Tiled
//! file, and a board that stands in lines of its own inside a source file, TOML, YAML or CSV.

use std::collections::{HashMap, HashSet};

use pargate_formats::format::Format;

use crate::decode::Decoded;
use crate::error::FileError;
use crate::file::File;
use crate::level::LevelInfo;
use crate::read::{self, Content};

/// A level's id as it may have been stored, and as it is now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Renamed {
    pub stored: String,
    pub current: String,
}

/// Reads a file, with each of its config's tables applied to the level that it was written for.
pub(crate) fn read(file: &File, squares: &mut usize) -> Result<(Content<Decoded>, Vec<Renamed>), FileError> {
    let content = read::decoded(file, squares)?;
    let renamed = renamed_ids(file, &content);
    let in_config = renamed.iter().filter(|ids| file.settings.has_table_for(&ids.stored));
    let stored_ids: HashMap<_, _> = in_config.map(|ids| (ids.current.clone(), ids.stored.clone())).collect();
    if stored_ids.is_empty() {
        return Ok((content, renamed));
    }
    // A table may change how its level is decoded, so the file is read again.
    let mut migrated = File { source: file.source.clone(), ..file.with_bytes(file.bytes.clone()) };
    migrated.settings.stored_ids = stored_ids;
    Ok((read::decoded(&migrated, &mut 0)?, renamed))
}

fn renamed_ids(file: &File, content: &Content<Decoded>) -> Vec<Renamed> {
    let was_read_as_text = matches!(
        Format::by_extension(&file.source.path),
        Some(Format::Source(_) | Format::Toml | Format::Yaml | Format::Csv)
    );
    let was_numbered = |level: &&LevelInfo| match content.is_map {
        true => content.levels.len() == 1,
        false => was_read_as_text && level.id.parse::<i64>().is_err() && stands_in_own_lines(level),
    };
    let levels = || content.levels.iter().map(|level| &level.info);
    let ids = |level: &LevelInfo| Renamed { stored: (level.place + 1).to_string(), current: level.id.clone() };
    let mut renamed: Vec<_> = levels().filter(was_numbered).map(ids).collect();
    if !renamed.is_empty() {
        let taken: HashSet<_> = levels().map(|level| &level.id).collect();
        renamed.retain(|ids| !taken.contains(&ids.stored));
    }
    renamed
}

/// Whether a line inside the board is nothing but a row, with no quote, comma or bracket.
fn stands_in_own_lines(level: &LevelInfo) -> bool {
    let board = level.source.text.get(level.board_span.range()).unwrap_or_default();
    board
        .lines()
        .skip(1)
        .any(|line| !line.trim().is_empty() && !line.contains(['"', '\'', ',', '[', ']', '{', '}', ':', '=']))
}
