//! What a visitor brings, as a file with its settings, and the levels that the gate finds in it.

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
    let as_it_is = read::whole(file);
    if as_it_is.as_ref().is_ok_and(is_read_well) {
        return as_it_is;
    }
    let named = |name| File::new(Path::new(name), file.bytes.clone(), file.settings.clone(), Origin::Named);
    let mut others = NAMES_TO_TRY.into_iter().filter_map(|name| read::whole(&named(name)).ok());
    others.find(is_read_well).map_or(as_it_is, Ok)
}

fn is_read_well(content: &Content) -> bool {
    content.doubts.is_empty() && content.levels.iter().any(|level| level.board.is_some())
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
