//! What a map's tilesets say about its tiles. One in a file of its own is read from there, if it can be.

use std::path::Path;

use super::{properties, tmx};
use crate::limits::MAX_BYTES;
use crate::source_text::{Source, Span};
use crate::tile_map::{number, word};
use crate::tree::Node;
use crate::{encoding, json, paths};

/// No map has more, and each may cost a file.
const MAX_TILESETS: usize = 100;

#[derive(Default)]
pub(super) struct Tileset {
    /// The number of its first tile in the map.
    pub first: u32,
    /// The point of a tile that an object's place names, such as `topleft`.
    pub alignment: String,
    /// The width and the height of its largest tile, in pixels.
    pub tile_size: [Option<f64>; 2],
    /// By a tile's place in the set.
    pub classes: Vec<(u32, String)>,
    pub properties: Vec<(u32, Node<'static>)>,
    /// This is set if the tileset is in a file of its own that could not be read.
    pub missing: Option<MissingFile>,
}

pub(super) struct MissingFile {
    pub path: String,
    /// Where the map names it.
    pub span: Span,
}

/// Tiled 1.9 calls it `class`, and the versions before and after it `type`.
pub(super) fn class<'n>(node: &'n Node) -> &'n str {
    Some(word(node, "type")).filter(|name| !name.is_empty()).unwrap_or(word(node, "class"))
}

pub(super) fn of(map: &Node, map_path: &Path) -> Vec<Tileset> {
    let tileset = |stated: &Node| {
        let file = stated.get("source").or(stated.get("filename")).and_then(Node::scalar);
        let external = file.and_then(|file| open(&paths::folder(map_path).join(file)));
        let missing = file.filter(|_| external.is_none() && stated.get("tiles").is_none());
        Tileset {
            missing: missing.map(|path| MissingFile { path: path.into(), span: stated.span }),
            first: number(stated, "firstgid").unwrap_or(1.0) as u32,
            ..external.unwrap_or_else(|| read(stated))
        }
    };
    map.items_of("tilesets").iter().take(MAX_TILESETS).map(tileset).collect()
}

fn open(path: &Path) -> Option<Tileset> {
    let bytes = path.is_file().then(|| paths::read(path, MAX_BYTES).ok())??;
    let source = Source::new(path, encoding::decode(&bytes, None).0);
    let as_json = || Some(json::parse(&source).ok()?.root);
    Some(read(&tmx::parse(&source.text, "tileset").ok().or_else(as_json)?))
}

fn read(tileset: &Node) -> Tileset {
    let named = |tile: &Node| Some((number(tile, "id")? as u32, class(tile).to_owned()));
    let classes = tileset.items_of("tiles").iter().filter(|tile| !class(tile).is_empty()).filter_map(named).collect();
    let described = |tile: &Node| {
        let own = Some(properties::of(tile)).filter(|own| !own.is_empty())?;
        Some((number(tile, "id")? as u32, Node::map(tile.span, own).detached(Span::default())))
    };
    let properties = tileset.items_of("tiles").iter().filter_map(described).collect();
    let tile_size = ["tilewidth", "tileheight"].map(|key| number(tileset, key));
    Tileset { tile_size, alignment: word(tileset, "objectalignment").into(), classes, properties, ..Tileset::default() }
}
