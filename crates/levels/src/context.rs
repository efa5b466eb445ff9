//! The keys and the legend that one tree is read with.

use pargate_formats::tree::Node;

use crate::config::keys::Keys;
use crate::config::legend::Legend;
use crate::file::File;

/// The structure of a tree, which depends on the format that it was parsed from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schema {
    /// A general data format such as JSON, in which the game chooses the keys and the nesting.
    Data,
    /// A source file. The root has a member for each top-level value. `counts_from_one` is set for a language whose
    /// list indices start at 1.
    Source { counts_from_one: bool },
    /// A text or SLC collection. Each item of the root's `levels` has a list of strings as `rows`, and any number of
    /// members called `solution`.
    Collection { has_run_lengths: bool },
    /// Grids in a CSV file. Each level has its board, par and title under the default keys.
    CsvGrids,
    /// Each item of the root's `levels` is a map in the shape of [`tile_map`](pargate_formats::tile_map).
    TileMaps,
}

/// What the select and decode steps need to know about the tree that they work on.
pub(crate) struct Context<'a> {
    pub file: &'a File,
    pub schema: Schema,
    /// The configured keys, without those that do not apply to this schema.
    pub keys: Keys,
    pub legend: Legend,
}

impl<'a> Context<'a> {
    pub fn new(file: &'a File, schema: Schema) -> Self {
        let settings = &file.settings;
        let keys = match schema {
            Schema::Data | Schema::Source { .. } => settings.keys.clone(),
            Schema::TileMaps => settings.keys.without_levels(),
            Schema::Collection { .. } | Schema::CsvGrids => settings.keys.without_paths(),
        };
        let is_collection = matches!(schema, Schema::Collection { .. });
        let legend = if is_collection { settings.legend.with_sok_letters() } else { settings.legend.clone() };
        Self { file, schema, keys, legend }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self.schema, Schema::Collection { .. })
    }

    pub fn is_source(&self) -> bool {
        matches!(self.schema, Schema::Source { .. })
    }

    /// Whether `node` is the root of a source file. Its members are top-level values, which may be unrelated.
    pub fn is_source_root(&self, node: &Node) -> bool {
        self.is_source() && node.is_map() && node.span.range().is_empty()
    }

    /// Whether the parser has already put the levels in the root's `levels`, so that no search is needed.
    pub fn lists_levels(&self) -> bool {
        self.is_collection() || self.schema == Schema::TileMaps
    }

    pub fn has_custom_rules(&self) -> bool {
        self.file.settings.rules.is_some()
    }
}
