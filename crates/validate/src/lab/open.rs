//! What a visitor brings, as a file with its settings, and the levels that the gate finds in it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use pargate_solver::{Kind, LevelSpec, rows};
use serde_json::json;

use crate::config::file::{Config, FILE_NAME};
use crate::config::settings::Settings;
use crate::config::terms::Choices;
use crate::error::{Cause, FileError};
use crate::input::file::{File, Origin};
use crate::input::read::{self, Content};

/// The formats that the gate tells by their extension alone, which a pasted text does not have.
const NAMES_TO_TRY: [&str; 3] = ["pasted.toml", "pasted.yaml", "pasted.csv"];

#[derive(Debug, thiserror::Error)]
#[error("the lab plays by the built-in rules only")]
struct OwnRules;

impl Cause for OwnRules {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn help(&self) -> Option<String> {
        Some("`validate --report html=FILE` shows levels that are played by a game's own rules".into())
    }
}

/// Without a `name`, it is like standard input.
pub(super) fn file(bytes: &[u8], name: Option<&str>, settings: &str, flags: Choices) -> Result<File, FileError> {
    let config = Config::parse(Path::new(FILE_NAME), settings.as_bytes())?;
    let path = Path::new(name.unwrap_or("-"));
    let settings = Settings::new(&Arc::new(config), path, flags);
    if settings.rules.is_some() {
        return Err(FileError::new(FILE_NAME, OwnRules));
    }
    Ok(File::new(path, bytes.into(), settings, Origin::Named))
}

pub(super) fn content(file: &File) -> Result<Content, FileError> {
    if !file.is_standard_input() {
        return read::whole(file);
    }
    if let Some(rows) = tile_rows(&file.source.text) {
        return read::whole(&file.with_bytes(json!({"kind": "tiles", "rows": rows}).to_string().into()));
    }
    let named = |name| File::new(Path::new(name), file.bytes.clone(), file.settings.clone(), Origin::Named);
    let others = NAMES_TO_TRY.into_iter().filter_map(|name| read::whole(&named(name)).ok());
    others.fold(read::whole(file), |best, other| {
        let is_better = is_better(&other, best.as_ref().unwrap_or(&Content::default()));
        if is_better { Ok(other) } else { best }
    })
}

/// Such a format may read as plain text too, but without its names. And plain text may read as YAML, but with its
/// walls as comments. So a reading is better only if it has every board of the other, and more to say.
fn is_better(new: &Content, old: &Content) -> bool {
    let boards = |content: &Content| -> HashSet<_> {
        content.levels.iter().filter_map(|level| Some(level.board.as_ref()?.shape())).collect()
    };
    let facts = |content: &Content| {
        let facts = content.levels.iter().flat_map(|it| [it.board.is_some(), it.name.is_some(), it.par.is_some()]);
        facts.filter(|&is_known| is_known).count()
    };
    let new_boards = boards(new);
    let is_whole = new.doubts.is_empty() && !new_boards.is_empty() && new_boards.is_superset(&boards(old));
    is_whole && (facts(new) > facts(old) || !old.doubts.is_empty())
}

/// The rows of a text that is one tile board and nothing else, which no format of the gate's can hold.
fn tile_rows(text: &str) -> Option<Vec<&str>> {
    let rows: Vec<_> = text.split(['\n', '|', '/']).map(str::trim).filter(|row| !row.is_empty()).collect();
    let words = rows.iter().flat_map(|row| rows::words(row));
    let (numbers, others): (Vec<_>, Vec<_>) = words.partition(|word| rows::number(word).is_some());
    // Another sign for the blank is a slip, which the gate will point out.
    let has_few_others = others.len() <= 1 && others.iter().all(|word| word.chars().count() == 1);
    (has_few_others && LevelSpec::new(&numbers).puzzle() == Kind::Tiles).then_some(rows)
}
