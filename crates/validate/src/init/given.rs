//! The pargate.toml that a game already has. Its settings are the user's word, so `init` builds on them.

use std::path::Path;

use pargate_levels::config::file::Config;
use pargate_levels::error::FileError;
use toml::{Table, Value};

use super::draft::{Basis, Draft, Setting};

/// The top-level keys that are about the whole run, and are no settings of a file.
const RUN_KEYS: [&str; 4] = ["files", "exclude", "unanswered", "file"];

/// The default value stands for a game without a pargate.toml.
#[derive(Default)]
pub(crate) struct Given {
    config: Config,
    top: Table,
}

impl Given {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let config = Config::open(path)?;
        let top = config.source.as_ref().and_then(|source| source.text.parse().ok()).unwrap_or_default();
        Ok(Self { config, top })
    }

    pub fn has_own_rules(&self) -> bool {
        !self.config.all_rules().is_empty()
    }

    pub(super) fn excludes(&self, path: &Path) -> bool {
        self.config.excludes(path)
    }

    /// Returns the patterns of `exclude`.
    pub(super) fn excluded(&self) -> impl Iterator<Item = &str> {
        self.top.get("exclude").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    /// Returns the settings that apply to the file at `path`.
    pub(super) fn draft_for(&self, path: &Path) -> Draft {
        let of_file = |name: &str| self.top.get("file")?.get(name)?.as_table();
        let tables = self.config.table_names_for(path).into_iter().filter_map(of_file);
        let mut settings = Vec::new();
        for (key, value) in [&self.top].into_iter().chain(tables).flatten() {
            if !RUN_KEYS.contains(&key.as_str()) {
                flatten(vec![key.clone()], value, &mut settings);
            }
        }
        settings.into_iter().fold(Draft::default(), add)
    }
}

/// Adds a setting as the gate would: the two lists that add up are extended, and anything else is replaced.
fn add(draft: Draft, (path, value): (Vec<String>, &Value)) -> Draft {
    const WHY: &str = "From the present pargate.toml.";
    let key = path.join(".");
    let setting = match value.as_array() {
        Some(items) if key == "constructors" || key == "keys.ignore" => {
            let items: Vec<_> = items.iter().filter_map(Value::as_str).map(String::from).collect();
            draft.extending(&key, &items, WHY)
        }
        _ => Setting::at(path, value.clone(), WHY),
    };
    draft.with([setting.restated(WHY, Basis::Given)])
}

fn flatten<'v>(path: Vec<String>, value: &'v Value, found: &mut Vec<(Vec<String>, &'v Value)>) {
    match value.as_table() {
        Some(table) => {
            table
                .iter()
                .for_each(|(key, inner)| flatten([&path[..], std::slice::from_ref(key)].concat(), inner, found));
        }
        None => found.push((path, value)),
    }
}
