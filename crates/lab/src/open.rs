//! Turns a file or a pasted text into a level file with its settings, and reads its levels.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::config::settings::Settings;
use pargate_levels::error::{Cause, FileError};
use pargate_levels::file::{File, Origin};
use pargate_levels::read::{self, FileContent};
use pargate_levels::sanitize::json_string;
use pargate_solver::{Kind, LevelSpec, rows};

/// The file name that a pasted text gets, to be read in a format that the reader detects only by its extension.
pub(super) const PASTED: &str = "pasted";
/// The characters that separate the rows of a pasted tile board, in addition to line ends.
const ROW_SEPARATORS: [char; 2] = ['|', '/'];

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

/// Creates the file. Without a `name`, it is treated like standard input.
pub(super) fn file(
    bytes: &[u8],
    name: Option<&str>,
    settings: &str,
    flags: PartialLevelSettings,
) -> Result<File, FileError> {
    let config = Config::parse(Path::new(FILE_NAME), settings.as_bytes())?;
    if let Some(question) = config.unanswered_errors().into_iter().next() {
        return Err(question);
    }
    let path = Path::new(name.unwrap_or("-"));
    let settings = Settings::new(&Arc::new(config), path, flags);
    if settings.rules.is_some() {
        return Err(FileError::new(FILE_NAME, OwnRules));
    }
    Ok(File::new(path, bytes.into(), settings, Origin::Named))
}

/// Reads a file's levels. A pasted text is tried in several formats, and the best result is kept.
pub(super) fn content(file: &File) -> Result<FileContent, FileError> {
    if !file.is_standard_input() {
        return read::levels(file);
    }
    if let Some(json) = tiles_as_json(&file.source.text) {
        return read::levels(&file.with_bytes(in_utf8(&json)));
    }
    let others = other_formats(file).filter_map(|other| read::levels(&other).ok());
    others.fold(read::levels(file), |best, other| {
        let is_better = is_better(&other, best.as_ref().unwrap_or(&FileContent::default()));
        if is_better { Ok(other) } else { best }
    })
}

/// Returns what else a pasted text may be: a file of another format, or items that were copied out of a JSON list.
fn other_formats(file: &File) -> impl Iterator<Item = File> {
    let text = &file.source.text;
    // A text that opens like JSON is not tried as YAML, which would accept malformed JSON.
    let extensions = if text.trim_start().starts_with(['[', '{']) { &["toml"][..] } else { &["toml", "yaml", "csv"] };
    let named = |extension| {
        let path = Path::new(PASTED).with_extension(extension);
        File::new(&path, file.bytes.clone(), file.settings.clone(), Origin::Named)
    };
    let as_list = text.trim_start().starts_with(['{', '"']).then(|| file.with_bytes(in_utf8(&format!("[{text}\n]"))));
    extensions.iter().map(named).chain(as_list)
}

/// Encodes the text with a byte order mark, which overrides any `encoding` in the settings.
fn in_utf8(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").into()
}

/// Returns whether `new` has every board of `old`, and also more names or pars, or fewer errors.
///
/// A structured format may also be readable as plain text, but without its names. Plain text may be readable as YAML,
/// but with its walls taken for comments.
fn is_better(new: &FileContent, old: &FileContent) -> bool {
    let boards = |content: &FileContent| -> HashSet<_> {
        content.levels.iter().filter_map(|level| Some(level.board()?.shape())).collect()
    };
    let facts = |content: &FileContent| {
        let facts = content.levels.iter().flat_map(|it| [it.board().is_some(), it.name.is_some(), it.par.is_some()]);
        facts.filter(|&is_known| is_known).count()
    };
    let new_boards = boards(new);
    let is_complete = new.errors.is_empty() && !new_boards.is_empty() && new_boards.is_superset(&boards(old));
    is_complete && (facts(new) > facts(old) || !old.errors.is_empty())
}

/// Wraps a text that is only one tile board in JSON, since no file format holds a bare one. Line numbers are kept.
fn tiles_as_json(text: &str) -> Option<String> {
    let words = text.split(ROW_SEPARATORS).flat_map(rows::words);
    let (numbers, others): (Vec<_>, Vec<_>) = words.partition(|word| rows::number(word).is_some());
    // One short word that is no number is allowed. It is probably a mistyped blank, which the gate will point out.
    let has_few_others = others.len() <= 1 && others.iter().all(|word| word.chars().count() <= 2);
    if !has_few_others || LevelSpec::new(&numbers).puzzle() != Kind::Tiles {
        return None;
    }
    let quoted = |line: &str| -> String {
        let rows = line.split(ROW_SEPARATORS).map(str::trim).filter(|row| !row.is_empty());
        rows.map(|row| json_string(row) + ",").collect()
    };
    Some(format!(r#"{{"kind": "tiles", "rows": [{}]}}"#, Vec::from_iter(text.lines().map(quoted)).join("\n")))
}
