//! Merges the tables of pargate.toml into the settings of one file, and of each level in it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::file::Config;
use super::keys::Keys;
use super::legend::Legend;
use super::level_settings::{Edge, PartialLevelSettings};
use super::points::PointSettings;
use super::rules::Rules;
pub use super::table::ELEMENT_SIZES;
use super::table::{EncodingLabel, PackedBytes, TabWidth};

/// The settings for one level file. From the highest precedence to the lowest, the sources are the flags,
/// `[file.*.level.*]`, `[level.*]`, the `[file.*]` tables from last to first, and the top level.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The file's encoding, or `None` to detect it.
    pub encoding: Option<&'static Encoding>,
    /// The functions and classes in a source file that keep a board and its par as they are written.
    pub constructors: Vec<String>,
    /// Whether a source file is read as a text collection, with no check of its code.
    pub reads_as_text: bool,
    /// The number of squares from one tab stop to the next, or `None` if a tab in a row is an error.
    pub tab_width: Option<usize>,
    /// The size of one element in a Unity asset's packed arrays, where a board's stated size does not decide it.
    pub packed_bytes: Option<usize>,
    /// Where the levels and their parts are in the file.
    pub keys: Keys,
    /// The game's own symbols.
    pub legend: Legend,
    /// The game's convention for coordinates.
    pub points: PointSettings,
    /// The game's own rules, or `None` for the built-in rules.
    pub rules: Option<Arc<Rules>>,
    flags: PartialLevelSettings,
    /// The settings of a level that has no `level` table of its own.
    file_level_settings: PartialLevelSettings,
    pub(crate) config: Arc<Config>,
    /// The indices of the `[file.*]` tables that apply.
    pub(super) file_tables: Vec<usize>,
    /// Maps a level's current id to the id that its `level` table uses, where the two differ.
    pub(crate) stored_ids: HashMap<String, String>,
}

impl Settings {
    /// Merges the tables of `config` that apply to the file at `path`.
    pub fn new(config: &Arc<Config>, path: &Path, flags: PartialLevelSettings) -> Self {
        let file_tables = config.tables_for(path);
        let mut settings = Self { flags, config: Arc::clone(config), ..Self::default() };
        for table in config.tables(&file_tables) {
            settings.encoding = table.encoding.map(|EncodingLabel(encoding)| encoding).or(settings.encoding);
            settings.constructors.extend_from_slice(&table.constructors);
            settings.reads_as_text = table.read_as_text.unwrap_or(settings.reads_as_text);
            settings.tab_width = table.tab_width.map(|TabWidth(width)| width).or(settings.tab_width);
            settings.packed_bytes = table.packed_bytes.map(|PackedBytes(size)| size).or(settings.packed_bytes);
            settings.keys = table.keys.clone().or(settings.keys);
            settings.legend = table.legend.clone().or(settings.legend);
            settings.points = table.points().or(settings.points);
            settings.file_level_settings = table.level_settings().or(settings.file_level_settings);
        }
        Self { rules: config.rules(&file_tables), file_tables, ..settings }
    }

    /// Returns the settings of the level with this id. A table for its `name` applies too, and yields to one for its id.
    pub fn of_level(&self, id: &str, name: Option<&str>) -> PartialLevelSettings {
        let stored_id = self.stored_ids.get(id).map(String::as_str);
        let own = self.config.tables(&self.file_tables).flat_map(|table| {
            let by_name = name.and_then(|name| table.level.get(name));
            let by_id = table.level.get(id).or_else(|| table.level.get(stored_id?));
            by_name.into_iter().chain(by_id)
        });
        self.flags.or(own.fold(self.file_level_settings.clone(), |weaker, stronger| stronger.or(weaker)))
    }

    pub(crate) fn has_table_for(&self, id: &str) -> bool {
        self.config.tables(&self.file_tables).any(|table| table.level.contains_key(id))
    }

    /// Returns whether `edge = "wall"` is set for the file or for any level, so that a board may have no walls around
    /// it.
    pub fn allows_borderless(&self) -> bool {
        let own = self.config.tables(&self.file_tables).flat_map(|table| table.level.values());
        own.chain([&self.file_level_settings]).any(|settings| settings.edge == Some(Edge::Wall))
    }
}
