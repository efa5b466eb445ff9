//! Warns of overrides in pargate.toml that match nothing, or that match levels in more than one file.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use pargate_formats::source_text::Span;
use toml::Spanned;

use super::file::Config;
use super::keys::Key;
use super::settings::Settings;
use crate::error::{Cause, FileError};
use crate::text::{clip, count, quote};

#[derive(Debug, thiserror::Error)]
enum OverrideWarning {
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

impl Cause for OverrideWarning {
    fn code(&self) -> &'static str {
        if matches!(self, Self::Ambiguous { .. }) { "ambiguous-override" } else { "unused-override" }
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::Ambiguous { id, files } => {
                format!("to mean one of them, write `[file.{:?}.level.{:?}]`", files[0], clip(id, 60))
            }
            Self::UnusedFile(_) => "correct its name, or remove it".into(),
            _ => "name the level by its id, or by its name if it has no id; or remove the table".into(),
        })
    }
}

/// The error for a `keys.requires` that leads nowhere, so that no level's mechanics would be checked.
#[derive(Debug, thiserror::Error)]
#[error("`keys.requires` is {}, which no level of this run has", quote(.0))]
struct UnusedRequiresKey(String);

impl Cause for UnusedRequiresKey {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn help(&self) -> Option<String> {
        Some("correct it, or remove it; it must be a key of each level itself, and not of the file or a world".into())
    }
}

/// Records which files and levels the overrides of each config have matched during a run.
#[derive(Default)]
pub struct OverrideUsage {
    configs: Vec<ConfigUsage>,
}

/// The matches of one config's overrides.
struct ConfigUsage {
    config: Arc<Config>,
    /// The files that have a level with the id of each `[level."ID"]` table.
    files_by_id: HashMap<String, Vec<String>>,
    /// An entry for the index of each `[file."GLOB"]` table that has matched a file, with the ids of its `level` tables
    /// that have matched a level.
    ids_by_file_table: HashMap<usize, HashSet<String>>,
    /// Whether any level has had a value at each path that `keys.requires` is set to.
    requires_keys: BTreeMap<String, bool>,
}

impl OverrideUsage {
    /// Records a file that was read, with each id or name that a `level` table can use for its levels.
    /// `lists_mechanics` says whether any of them has a value at `keys.requires`.
    pub fn record_file(&mut self, settings: &Settings, file: &Path, ids: &HashSet<&str>, lists_mechanics: bool) {
        let config = &settings.config;
        let known = self.configs.iter().rposition(|usage| Arc::ptr_eq(&usage.config, config));
        let index = known.unwrap_or_else(|| {
            let config = Arc::clone(config);
            self.configs.push(ConfigUsage {
                config,
                files_by_id: HashMap::new(),
                ids_by_file_table: HashMap::new(),
                requires_keys: BTreeMap::new(),
            });
            self.configs.len() - 1
        });
        let usage = &mut self.configs[index];
        if let Some(path) = settings.keys.path(Key::Requires) {
            *usage.requires_keys.entry(path.into()).or_default() |= lists_mechanics;
        }
        for &id in ids.iter().filter(|&&id| config.top.level.contains_key(id)) {
            usage.files_by_id.entry(id.into()).or_default().push(config.name_of(file));
        }
        for &index in &settings.file_tables {
            let matched = ids.iter().filter(|&&id| config.file_tables[index].table.level.contains_key(id));
            usage.ids_by_file_table.entry(index).or_default().extend(matched.map(|&id| id.into()));
        }
    }

    /// Returns an error for each `keys.requires` at which no level has a value.
    pub fn unused_requires_keys(&self) -> Vec<FileError> {
        let of_config = |usage: &ConfigUsage| {
            let source = usage.config.source.as_ref()?;
            let unused = usage.requires_keys.iter().filter(|&(_, &is_used)| !is_used);
            Some(Vec::from_iter(unused.map(|(path, _)| FileError::new(&source.path, UnusedRequiresKey(path.clone())))))
        };
        self.configs.iter().filter_map(of_config).flatten().collect()
    }

    /// Returns the warnings for the run. An override is reported as unused only if `has_read_all`, which means that the
    /// run has read everything in `files`.
    pub fn warnings(&self, has_read_all: bool) -> Vec<FileError> {
        let mut warnings = Vec::new();
        for usage in &self.configs {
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

impl ConfigUsage {
    fn ambiguous(&self) -> Vec<(&Spanned<String>, OverrideWarning)> {
        let warn = |id: &Spanned<String>| {
            let files = self.files_by_id.get(id.get_ref()).filter(|files| files.len() > 1)?;
            Some(OverrideWarning::Ambiguous { id: id.get_ref().clone(), files: files.clone() })
        };
        self.config.top.level.keys().filter_map(|id| Some((id, warn(id)?))).collect()
    }

    fn unused(&self) -> Vec<(&Spanned<String>, OverrideWarning)> {
        let unmatched = self.config.top.level.keys().filter(|id| !self.files_by_id.contains_key(id.get_ref()));
        let mut unused: Vec<_> = unmatched.map(|id| (id, OverrideWarning::UnusedLevel(id.get_ref().clone()))).collect();
        for (index, table) in self.config.file_tables.iter().enumerate() {
            let file = table.name.get_ref();
            let Some(matched) = self.ids_by_file_table.get(&index) else {
                unused.push((&table.name, OverrideWarning::UnusedFile(file.clone())));
                continue;
            };
            for id in table.table.level.keys().filter(|id| !matched.contains(id.get_ref())) {
                unused.push((id, OverrideWarning::UnusedLevelOfFile { file: file.clone(), id: id.get_ref().clone() }));
            }
        }
        unused
    }
}
