//! The formats. Each only parses, into the one tree; none knows where levels are or what they mean.
//!
//! To add one, write its file and list its `FORMAT` here.

#[cfg(not(target_family = "wasm"))]
mod code;
mod csv;
pub(crate) mod document;
pub(super) mod embedded;
mod insertion;
mod json;
mod ldtk;
mod slc;
mod sok;
mod tile_map;
mod tiled;
mod toml;
mod yaml;
mod yaml_types;

use std::path::Path;

use self::document::{Document, Format, Purpose, SyntaxError};
use crate::config::settings::Settings;
use crate::paths;
use crate::source::Source;

/// What a file is when it is nothing else.
pub(super) const TEXT: &Format = &sok::FORMAT;
const DATA: [&Format; 8] =
    [&json::FORMAT, &slc::FORMAT, &toml::FORMAT, &yaml::FORMAT, &csv::FORMAT, &tiled::TMX, &tiled::TMJ, &ldtk::FORMAT];
#[cfg(not(target_family = "wasm"))]
const CODE: [&Format; 6] =
    [&code::JAVASCRIPT, &code::TYPESCRIPT, &code::PAGE, &code::PYTHON, &code::LUA, &code::GDSCRIPT];
/// Their grammars are in C.
#[cfg(target_family = "wasm")]
const CODE: [&Format; 0] = [];

pub(super) fn by_opening(text: &str) -> Option<&'static Format> {
    let text = text.trim_start();
    let format = DATA.into_iter().find(|format| format.openings.iter().any(|it| text.starts_with(it)))?;
    Some(if format.name == slc::FORMAT.name && tiled::tmx::is_map(text) { &tiled::TMX } else { format })
}

pub(super) fn by_extension(path: &Path) -> Option<&'static Format> {
    let extension = paths::extension(path);
    DATA.into_iter().chain(CODE).find(|format| format.extensions.contains(&extension.as_str()))
}

/// `None` if no format has that extension.
pub(crate) fn purpose(path: &Path) -> Option<Purpose> {
    let is_text = TEXT.extensions.contains(&paths::extension(path).as_str());
    by_extension(path).map(|format| format.purpose).or(is_text.then_some(TEXT.purpose))
}

/// Whether nothing but levels is ever kept under such a name, so that a file without any is broken.
pub(super) fn is_only_for_levels(path: &Path) -> bool {
    ["slc", "sok", "xsb"].contains(&paths::extension(path).as_str())
}

/// The map editors save under the names of general formats too, so what they save is told from its tree.
pub(super) fn parse<'a>(format: &Format, source: &'a Source, settings: &Settings) -> Result<Document<'a>, SyntaxError> {
    let document = (format.parse)(source, settings)?;
    tiled::recognize(source, &document, settings)
        .or_else(|| ldtk::recognize(&document.root, settings))
        .unwrap_or(Ok(document))
}
