//! Recognizes the scene files of game engines that hold a tile map.
//!
//! A scene refers to its tiles through the engine's own resources and places its pieces as nodes, so the gate cannot
//! read it, and its text shows no board either.

use pargate_levels::words::{any_among, words};

use super::role;

/// For each engine's format: the extensions, and the text that opens a tile map's cells. A map that the game fills at
/// run time is saved without that text.
const FORMATS: [(&str, &str, &[&str]); 4] = [
    ("Godot", "tscn escn", &["tile_data = P", "tile_map_data = P", "\"cells\": P"]),
    ("Unity", "unity prefab", &["m_TileIndex:"]),
    ("GameMaker", "yy", &["\"TileSerialiseData\"", "\"TileCompressedData\""]),
    ("Defold", "tilemap", &["cell {"]),
];

pub(super) struct Scene {
    pub engine: &'static str,
    /// Whether the scene is named like a level or has boxes. A title screen may have a tile map too.
    pub is_like_level: bool,
}

pub(super) fn recognize(name: &str, extension: &str, text: &str) -> Option<Scene> {
    let &(engine, _, marks) =
        FORMATS.iter().find(|(_, extensions, _)| extensions.split(' ').any(|it| it == extension))?;
    let names = text.lines().filter_map(|line| line.strip_prefix("[node name=").or(line.strip_prefix("  m_Name:")));
    let has_boxes =
        || names.filter_map(|it| it.split_whitespace().next()).any(|it| any_among(&words(it), "box boxe crate"));
    let has_tile_map = marks.iter().any(|mark| text.contains(mark));
    has_tile_map.then(|| Scene { engine, is_like_level: role::names_levels(name) || has_boxes() })
}
