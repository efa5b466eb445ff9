//! Bytes to levels, each part with its place in the file.

mod config;
mod drawing;
pub(crate) mod edit;
mod encoding;
mod files;
mod finding;
#[cfg(test)]
mod fuzz;
mod json;
mod legend;
mod level;
mod reader;
mod repeats;
pub(crate) mod schema;
mod slc;
mod source;
mod terms;
mod text;

pub(crate) use drawing::Drawing;
use files::File;
pub(crate) use files::Files;
pub(crate) use finding::{FileError, Finding, Severity};
pub(crate) use level::{Level, Stated};
pub(crate) use source::{Source, Span};
pub(crate) use terms::{Choices, MetricName, Policy, Terms};

/// All that a run's files hold.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub levels: Vec<Level>,
    pub errors: Vec<FileError>,
    /// The files in folders that hold no board.
    pub skipped: Vec<String>,
}

impl Loaded {
    pub fn new(files: &Files, flags: &Choices) -> Self {
        let mut loaded = Self { errors: files.errors.clone(), ..Self::default() };
        for file in &files.files {
            match reader::read(file, flags) {
                Ok(levels) if !levels.is_empty() => loaded.levels.extend(levels),
                Ok(_) if file.in_folder => loaded.skipped.push(file.source.name.clone()),
                Ok(_) => loaded.errors.push(FileError::new(&file.source.name, "it holds no level").help(
                    "if it is JSON with other names, set `keys.rows` and `keys.levels` in pargate.toml, \
                     as in `rows = \"cells\"` under `[keys]`",
                )),
                Err(error) => loaded.errors.push(error),
            }
        }
        if loaded.levels.is_empty() && loaded.errors.is_empty() {
            loaded.errors.push(FileError::new(files.paths.join(", "), "no level was found"));
        }
        repeats::flag_boards(&mut loaded.levels);
        loaded
    }

    /// Keeps the levels with these ids, or all if there are none.
    pub fn select(&mut self, ids: &[String]) {
        for id in ids.iter().filter(|&id| self.levels.iter().all(|level| level.id != *id)) {
            self.errors.push(FileError::new("--level", format!("no level has the id {}", crate::text::quote(id))));
        }
        self.levels.retain(|level| ids.is_empty() || ids.contains(&level.id));
    }
}
