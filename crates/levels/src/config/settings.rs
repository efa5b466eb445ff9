//! The settings of one file, and of each level in it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::file::Config;
use super::keys::Keys;
use super::legend::Legend;
use super::level_settings::{Choices, Edge, LevelSettings};
use super::points::Points;
use super::rules::Rules;

/// The most specific wins: the flags, `[file.*.level.*]`, `[level.*]`, the last `[file.*]`, the top.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub encoding: Option<&'static Encoding>,
    /// The calls that keep a board and its par as they are written.
    pub constructors: Vec<String>,
    pub keys: Keys,
    pub legend: Legend,
    pub points: Points,
    /// `None` for the built-in ones.
    pub rules: Option<Arc<Rules>>,
    flags: Choices,
    /// For a level without a table of its own.
    usual: Choices,
    pub(crate) config: Arc<Config>,
    /// The places of the `[file.*]` tables that apply.
    pub(super) file_tables: Vec<usize>,
    /// For a level whose id has changed since its table was written, the id that the table has.
    pub(crate) stored_ids: HashMap<String, String>,
}

impl Settings {
    pub fn new(config: &Arc<Config>, path: &Path, flags: Choices) -> Self {
        let file_tables = config.tables_for(path);
        let mut settings = Self { flags, config: Arc::clone(config), ..Self::default() };
        for table in config.tables(&file_tables) {
            settings.encoding = table.encoding.map(|label| label.0).or(settings.encoding);
            settings.constructors.extend_from_slice(&table.constructors);
            settings.keys = table.keys.clone().or(settings.keys);
            settings.legend = table.legend.clone().or(settings.legend);
            settings.points = table.points().or(settings.points);
            settings.usual = table.choices().or(settings.usual);
        }
        Self { rules: config.rules(&file_tables), file_tables, ..settings }
    }

    pub fn of_level(&self, id: &str) -> LevelSettings {
        let table_id = self.stored_ids.get(id).map(String::as_str);
        let own = self
            .config
            .tables(&self.file_tables)
            .filter_map(|table| table.level.get(id).or_else(|| table.level.get(table_id?)));
        self.flags.or(own.fold(self.usual, |weaker, stronger| stronger.or(weaker))).or_defaults()
    }

    pub(crate) fn has_table_for(&self, id: &str) -> bool {
        self.config.tables(&self.file_tables).any(|table| table.level.contains_key(id))
    }

    /// Whether any level of the file may go without a border.
    pub fn allows_borderless(&self) -> bool {
        let own = self.config.tables(&self.file_tables).flat_map(|table| table.level.values());
        own.chain([&self.usual]).any(|choices| choices.edge == Some(Edge::Wall))
    }
}
