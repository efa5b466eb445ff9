//! The names and symbols by which one tree is read.

use pargate_formats::tree::Node;

use crate::config::keys::Keys;
use crate::config::legend::Legend;
use crate::file::File;

/// Who has chosen the names and the nesting of a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The game has chosen them.
    Free,
    /// The root has a member for each outermost value of a source file.
    Source { counts_from_one: bool },
    /// A format of the Sokoban community. Each item of the root's `levels` has a list of strings as `rows`, and any
    /// number of members called `solution`.
    Collection { has_run_lengths: bool },
    /// Grids in a spreadsheet, each under the usual names.
    Grids,
    /// Each item of the root's `levels` is a map in the shape of [`tile_map`](pargate_formats::tile_map).
    TileMaps,
}

pub(crate) struct Context<'a> {
    pub file: &'a File,
    pub layout: Layout,
    pub keys: Keys,
    pub legend: Legend,
}

impl<'a> Context<'a> {
    pub fn new(file: &'a File, layout: Layout) -> Self {
        let settings = &file.settings;
        let keys = match layout {
            Layout::Free | Layout::Source { .. } => settings.keys.clone(),
            Layout::TileMaps => settings.keys.without_levels(),
            Layout::Collection { .. } | Layout::Grids => settings.keys.only_ignore(),
        };
        let is_collection = matches!(layout, Layout::Collection { .. });
        let legend = if is_collection { settings.legend.with_sok_letters() } else { settings.legend.clone() };
        Self { file, layout, keys, legend }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self.layout, Layout::Collection { .. })
    }

    pub fn is_source(&self) -> bool {
        matches!(self.layout, Layout::Source { .. })
    }

    /// Whether `node` is the root of a source file, whose members have nothing to do with each other.
    pub fn is_whole_program(&self, node: &Node) -> bool {
        self.is_source() && node.is_map() && node.span.range().is_empty()
    }

    /// Whether the format itself says what its levels are.
    pub fn lists_levels(&self) -> bool {
        self.is_collection() || self.layout == Layout::TileMaps
    }

    pub fn has_own_rules(&self) -> bool {
        self.file.settings.rules.is_some()
    }
}
