//! Bytes to levels, each part with its place in the file.

mod drawing;
mod finding;
mod json;
mod level;
mod source;

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use drawing::Drawing;
pub(crate) use finding::{FileError, Finding, Severity};
pub(crate) use level::{Level, Stated};
pub(crate) use source::{Source, Span};

use crate::text::quote;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// All that a run's paths hold.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub levels: Vec<Level>,
    pub errors: Vec<FileError>,
}

pub(crate) fn load(paths: &[PathBuf]) -> Loaded {
    let default = ["levels/levels.json", "levels.json"].into_iter().find(|path| Path::new(path).exists());
    let default = [PathBuf::from(default.unwrap_or("levels.json"))];
    let mut loaded = Loaded::default();
    for path in if paths.is_empty() { &default } else { paths } {
        match read_file(path) {
            Ok(levels) => loaded.levels.extend(levels),
            Err(error) => loaded.errors.push(error),
        }
    }
    loaded
}

fn read_file(path: &Path) -> Result<Vec<Level>, FileError> {
    let name = path.display().to_string();
    let mut text = String::new();
    let read = match name.as_str() {
        "-" => std::io::stdin().take(MAX_FILE_BYTES).read_to_string(&mut text),
        _ => std::fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_string(&mut text)),
    };
    read.map_err(|error| FileError::new(&name, format!("cannot read it: {error}")))?;
    let mut levels = json::read(&Arc::new(Source::new(name.clone(), text)))?;
    if levels.is_empty() {
        return Err(FileError::new(name, "it holds no level").help("a level file is an array of objects with `rows`"));
    }
    flag_repeated_ids(&mut levels);
    Ok(levels)
}

fn flag_repeated_ids(levels: &mut [Level]) {
    let mut first_lines = HashMap::new();
    for level in levels {
        match first_lines.get(&level.id) {
            Some(line) => {
                let message = format!("the level on line {line} has the id {} too", quote(&level.id));
                level
                    .findings
                    .push(Finding::error("duplicate-id", level.at, message).help("give each level its own id"));
            }
            None => _ = first_lines.insert(level.id.clone(), level.line()),
        }
    }
}
