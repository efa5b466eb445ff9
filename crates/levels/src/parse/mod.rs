//! The second step: parses a file's text into one tree of values.
//!
//! `pargate-formats` has the parsers that need no settings. Text collections and CSV files are interpreted here,
//! because what counts as a row in them depends on the legend.

pub(crate) mod collection;
pub(crate) mod packed_arrays;
pub(crate) mod parsed;
mod spreadsheet;

use pargate_formats::document::Document;
use pargate_formats::error::SyntaxError;
use pargate_formats::format::Format;
use pargate_formats::ldtk::{self, Definitions};
use pargate_formats::source_text::Span;
use pargate_formats::tile_map::Detail;
use pargate_formats::tiled;
use pargate_formats::tree::Node;

use self::parsed::Parsed;
use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::context::Schema;
use crate::error::FileError;
use crate::file::File;
use crate::limits::Limit;
use crate::load_error::LoadError;

/// Parses `file` as `format`.
pub(crate) fn file(file: &File, format: Format) -> Result<Parsed<'_>, FileError> {
    let File { source, settings, .. } = file;
    let over = |limit: Limit| FileError::new(&source.path, LoadError::OverLimit(limit));
    let located = |error| match error {
        SyntaxError::OverLimit(limit) => over(limit.into()),
        SyntaxError::Malformed { at, why } => {
            let error = LoadError::Malformed {
                format: format.name(),
                why,
                detected_encoding: file.detected_encoding(),
                is_format_from_opening: Format::by_extension(&source.path).unwrap_or(Format::Text) != format,
            };
            FileError::at(source, Span::at(at), error)
        }
    };
    let mut document = format.parse(source, &settings.constructors).map_err(located)?;
    if let Some(maps) = tile_maps(file, format, &document.root) {
        return Ok(Parsed::new(maps.map_err(located)?, Schema::TileMaps));
    }
    Ok(match format {
        Format::Text => collection::parse(source, settings).map_err(over)?,
        Format::Csv => spreadsheet::read(&source.text, &document.root, settings),
        Format::Slc => Parsed::new(document, Schema::Collection { has_run_lengths: false }),
        Format::Source(_) => {
            let counts_from_one = document.program.first_index == 1;
            Parsed::new(document, Schema::Source { counts_from_one })
        }
        Format::Unity => {
            packed_arrays::unpack(&source.text, settings, &mut document.root).map_err(|limit| over(limit.into()))?;
            Parsed::new(document, Schema::Data)
        }
        Format::Json | Format::Toml | Format::Yaml | Format::Tmx => Parsed::new(document, Schema::Data),
    })
}

/// Converts a Tiled or LDtk file to the common shape for tile maps, and returns `None` for any other file. These
/// editors also save under general extensions such as `.json`, so the tree decides and not the extension.
fn tile_maps<'a>(file: &File, format: Format, root: &Node<'a>) -> Option<Result<Document<'a>, SyntaxError>> {
    let settings = &file.settings;
    let detail = if settings.rules.is_some() { Detail::Everything } else { Detail::Squares };
    if let Some(map) =
        tiled::find_map(root, format).filter(|map| format != Format::Json || !is_plain_data(map, settings))
    {
        return Some(tiled::read(&file.source, format, map, detail));
    }
    (ldtk::is_project(root) || ldtk::is_level(root)).then(|| {
        let own = Definitions::of(root);
        let definitions = file.ldtk_definitions.as_deref().unwrap_or(&own);
        ldtk::read(root, &ldtk::Options { definitions, detail, ignored_layers: &settings.keys.ignore })
    })
}

/// Whether a Tiled JSON map should be read as ordinary data. That is so if a path in `[keys]` leads into the map, or if
/// several layers have a player, which makes each layer a level.
fn is_plain_data(map: &Node, settings: &Settings) -> bool {
    let keys = &settings.keys;
    let places = keys.levels.iter().flat_map(|places| places.paths()).map(String::as_str);
    let places = places.chain(keys.layers().iter().map(String::as_str).filter(|path| path.contains('.')));
    let mut paths = places.chain([Key::Rows, Key::Par].into_iter().filter_map(|key| keys.path(key)));
    let has_player = |layer: &&Node| {
        let legend = settings.legend.of_layer(layer.get("name").and_then(Node::scalar).unwrap_or_default());
        layer
            .items_of("data")
            .iter()
            .any(|tile| matches!(tile.scalar().and_then(|it| legend.tile(it)), Some('@' | '+')))
    };
    let with_player = map.items_of("layers").iter().filter(|_| keys.layers().is_empty()).filter(has_player);
    paths.any(|path| path.starts_with("layers") || path.starts_with("properties.")) || with_player.count() > 1
}
