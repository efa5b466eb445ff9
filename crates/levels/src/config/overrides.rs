//! Warnings for the tables of pargate.toml that meet nothing, or more than was likely meant.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use pargate_formats::source_text::Span;
use toml::Spanned;

use super::file::Config;
use super::settings::Settings;
use crate::error::{Cause, FileError};
use crate::text::{clip, count};

#[derive(Debug, thiserror::Error)]
enum Warning {
    #[error(
        "`[level.{:?}]` applies to levels in {}: {}",
        clip(id, 60), count(files.len(), "file"), clip(&files.join(", "), 200)
    )]
    Ambiguous { id: String, files: Vec<String> },
    #[error("`[level.{:?}]` applies to no level", clip(.0, 60))]
    UnusedLevel(String),
    #[error("`[file.{:?}]` applies to no file", clip(.0, 200))]
    UnusedFile(String),
    #[error("`[file.{:?}.level.{:?}]` applies to no level", clip(file, 200), clip(id, 60))]
    UnusedLevelOfFile { file: String, id: String },
}

impl Cause for Warning {
    fn code(&self) -> &'static str {
        if matches!(self, Self::Ambiguous { .. }) { "ambiguous-override" } else { "unused-override" }
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::Ambiguous { id, files } => {
                format!("to mean one of them, write `[file.{:?}.level.{:?}]`", files[0], clip(id, 60))
            }
            _ => "correct its name, or remove it".into(),
        })
    }
}

/// What the tables of a run's configs have met.
#[derive(Default)]
pub struct Overrides(Vec<Usage>);

struct Usage {
    config: Arc<Config>,
    /// By the id of a `[level.*]`, the files that have such a level.
    files_by_id: HashMap<String, Vec<String>>,
    /// By the place of a `[file.*]`, those of its `level` tables that met one.
    ids_by_file_table: HashMap<usize, HashSet<String>>,
}

impl Overrides {
    /// Notes a file, with the ids of its levels.
    pub fn meet(&mut self, settings: &Settings, file: &Path, ids: &HashSet<&str>) {
        let config = &settings.config;
        let known = self.0.iter().rposition(|usage| Arc::ptr_eq(&usage.config, config));
        let place = known.unwrap_or_else(|| {
            let config = Arc::clone(config);
            self.0.push(Usage { config, files_by_id: HashMap::new(), ids_by_file_table: HashMap::new() });
            self.0.len() - 1
        });
        let usage = &mut self.0[place];
        for &id in ids.iter().filter(|&&id| config.top.level.contains_key(id)) {
            usage.files_by_id.entry(id.into()).or_default().push(config.name_of(file));
        }
        for &place in &settings.file_tables {
            let met = ids.iter().filter(|&&id| config.file_tables[place].table.level.contains_key(id));
            usage.ids_by_file_table.entry(place).or_default().extend(met.map(|&id| id.into()));
        }
    }

    /// A table is known to be unused only in a run that has read all of `files`.
    pub fn warnings(&self, has_read_all: bool) -> Vec<FileError> {
        let mut warnings = Vec::new();
        for usage in &self.0 {
            let Some(source) = &usage.config.source else { continue };
            let mut own = usage.ambiguous();
            if has_read_all {
                own.extend(usage.unused());
            }
            own.sort_by_key(|(name, _)| name.span().start);
            let placed = own.into_iter().map(|(name, warning)| FileError::at(source, Span::new(name.span()), warning));
            warnings.extend(placed);
        }
        warnings
    }
}

impl Usage {
    fn ambiguous(&self) -> Vec<(&Spanned<String>, Warning)> {
        let warn = |id: &Spanned<String>| {
            let files = self.files_by_id.get(id.get_ref()).filter(|files| files.len() > 1)?;
            Some(Warning::Ambiguous { id: id.get_ref().clone(), files: files.clone() })
        };
        self.config.top.level.keys().filter_map(|id| Some((id, warn(id)?))).collect()
    }

    fn unused(&self) -> Vec<(&Spanned<String>, Warning)> {
        let unmet = self.config.top.level.keys().filter(|id| !self.files_by_id.contains_key(id.get_ref()));
        let mut unused: Vec<_> = unmet.map(|id| (id, Warning::UnusedLevel(id.get_ref().clone()))).collect();
        for (place, table) in self.config.file_tables.iter().enumerate() {
            let file = table.name.get_ref();
            let Some(met) = self.ids_by_file_table.get(&place) else {
                unused.push((&table.name, Warning::UnusedFile(file.clone())));
                continue;
            };
            for id in table.table.level.keys().filter(|id| !met.contains(id.get_ref())) {
                unused.push((id, Warning::UnusedLevelOfFile { file: file.clone(), id: id.get_ref().clone() }));
            }
        }
        unused
    }
}
