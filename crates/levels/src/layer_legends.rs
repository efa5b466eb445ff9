//! Checks that each layer's own legend in pargate.toml names a layer.
//!
//! With a typo in that name, the layer would be read under the general legend, which may give another valid board.

use pargate_formats::tree::Node;

use crate::config::legend;
use crate::context::{Context, Schema};
use crate::decode::tile_maps;
use crate::error::{Cause, FileError};
use crate::text::{clip, quote};

#[derive(Debug, thiserror::Error)]
#[error("`{}` names no layer of {}", legend::layer_table(name), clip(file, 200))]
struct NoSuchLayer {
    name: String,
    file: String,
    /// The layers that the file has.
    layers: Vec<String>,
}

impl Cause for NoSuchLayer {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn help(&self) -> Option<String> {
        let layers: Vec<_> = self.layers.iter().map(|layer| quote(layer)).collect();
        let cure = match layers[..] {
            [] => "list each level's grids in `keys.layers`".into(),
            _ => format!("its layers are {}", clip(&layers.join(", "), 300)),
        };
        Some(format!("{cure}; if this legend is for other files, move it to their `[file.\"GLOB\"]` table"))
    }
}

/// Returns an error at each layer's legend that names none of the layers in the tree at `root`.
pub(crate) fn check(context: &Context, root: &Node) -> Vec<FileError> {
    let Some(config) = &context.file.settings.config.source else { return Vec::new() };
    let mut layers: Vec<_> = match context.schema {
        _ if context.has_custom_rules() || context.legend.layer_names().next().is_none() => return Vec::new(),
        Schema::Collection { .. } | Schema::CsvGrids => return Vec::new(),
        Schema::Data | Schema::Source { .. } => context.keys.layers().iter().map(String::as_str).collect(),
        Schema::TileMaps => root.items_of("levels").iter().flat_map(tile_maps::layer_names).collect(),
    };
    // An LDtk project that saves each level separately has no layers itself.
    if context.schema == Schema::TileMaps && layers.is_empty() {
        return Vec::new();
    }
    layers.sort_unstable();
    layers.dedup();
    let is_known = |name: &str| {
        layers.iter().any(|layer| legend::names_layer(name, layer)) || context.keys.ignore.iter().any(|it| it == name)
    };
    let error = |(name, span): (&str, _)| {
        let layers = layers.iter().map(|&layer| layer.into()).collect();
        FileError::at(config, span, NoSuchLayer { name: name.into(), file: context.file.source.name.clone(), layers })
    };
    context.legend.layer_names().filter(|(name, _)| !is_known(name)).map(error).collect()
}
