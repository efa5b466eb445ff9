//! The first step: a file's text becomes one tree, in the one format that the file is in.

use pargate_formats::document::Document;
use pargate_formats::error::SyntaxError;
use pargate_formats::format::Format;
use pargate_formats::ldtk::{self, Definitions};
use pargate_formats::source_text::Span;
use pargate_formats::tile_map::Detail;
use pargate_formats::tiled;
use pargate_formats::tree::Node;

use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::context::Layout;
use crate::error::FileError;
use crate::file::File;
use crate::limits::Limit;
use crate::load_error::LoadError;
use crate::parsed::Parsed;
use crate::{collection, spreadsheet};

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
    let document = format.parse(source, &settings.constructors).map_err(located)?;
    if let Some(maps) = tile_maps(file, format, &document.root) {
        return Ok(Parsed::new(maps.map_err(located)?, Layout::TileMaps));
    }
    Ok(match format {
        Format::Text => collection::parse(source, settings).map_err(over)?,
        Format::Csv => spreadsheet::read(&source.text, &document.root, settings),
        Format::Slc => Parsed::new(document, Layout::Collection { has_run_lengths: false }),
        Format::Source(_) => {
            let counts_from_one = document.program.first_index == 1;
            Parsed::new(document, Layout::Source { counts_from_one })
        }
        Format::Json | Format::Toml | Format::Yaml | Format::Tmx => Parsed::new(document, Layout::Free),
    })
}

/// The map editors save under the names of general formats too, so their files are recognized by their trees.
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

/// A Tiled map's JSON is plain data where `[keys]` leads into it, and where each layer is a level with its own player.
fn is_plain_data(map: &Node, settings: &Settings) -> bool {
    let keys = &settings.keys;
    let places = keys.levels.iter().flat_map(|places| places.paths()).map(String::as_str);
    let mut paths = places.chain([Key::Rows, Key::Par].into_iter().filter_map(|key| keys.path(key)));
    let is_player = |tile: &Node| matches!(tile.scalar().and_then(|it| settings.legend.tile(it)), Some('@' | '+'));
    let with_player = map.items_of("layers").iter().filter(|layer| layer.items_of("data").iter().any(is_player));
    paths.any(|path| path.starts_with("layers") || path.starts_with("properties.")) || with_player.count() > 1
}
