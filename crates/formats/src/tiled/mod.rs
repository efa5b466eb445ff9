//! Tiled's maps. `tmx` gives the XML the shape that the JSON has, and this reads both, and the export to Lua.
//!
//! A template in another file is never opened.

mod editor;
mod layer_data;
mod objects;
mod properties;
mod tilesets;
pub(crate) mod tmx;

use self::editor::{Properties, Syntax};
use self::objects::{Extent, Geometry};
use self::tilesets::{MissingFile, Tileset};
use crate::document::Document;
use crate::edit::{EditError, ReadOnly};
use crate::error::SyntaxError;
use crate::format::Format;
use crate::limits::{Limit, MAX_VALUES};
use crate::source_text::{Source, Span};
use crate::string::Text;
use crate::tile_map::{self, Detail, MISSING_TILESETS, number, renamed, word};
use crate::tree::{Member, Node, Tag, Value};

/// Finds the map in a file's tree, if the file is one of Tiled's. An export to Lua returns it as its only table.
pub fn find_map<'t, 'a>(root: &'t Node<'a>, format: Format) -> Option<&'t Node<'a>> {
    let is_map = |node: &&Node| node.get("tilewidth").is_some() && node.items_of("layers").iter().any(has_content);
    match format {
        Format::Tmx => Some(root),
        Format::Source(_) => {
            let mut tables = root.children().filter(|node| node.is_container());
            tables.next().filter(is_map).filter(|_| tables.next().is_none())
        }
        _ => Some(root).filter(is_map),
    }
}

/// Gives `map` the shape of [`tile_map`].
pub fn read<'a>(source: &Source, format: Format, map: &Node<'a>, detail: Detail) -> Result<Document<'a>, SyntaxError> {
    if let orientation @ ("hexagonal" | "staggered") = word(map, "orientation") {
        let why = format!("a {orientation} map has no rows and columns to play on");
        return Err(SyntaxError::malformed(map.span.start(), why));
    }
    let tilesets = tilesets::of(map, &source.path);
    let mut layers = Layers {
        geometry: Geometry::new(map, &tilesets),
        found: Vec::new(),
        squares: 0,
        has_details: detail == Detail::Everything,
    };
    layers.add_all(map, "", [0.0; 2])?;

    let mut parts = Vec::new();
    let is_infinite = word(map, "infinite") == "1" || map.get("infinite").is_some_and(is_true);
    if let Some((width, height)) = number(map, "width").zip(number(map, "height")).filter(|_| !is_infinite) {
        parts = tile_map::whole_numbers(map.span, &[("width", width as i64), ("height", height as i64)]);
    }
    parts.extend(tile_tables(&tilesets, map.span.head()));
    parts.extend((detail == Detail::Squares).then(|| missing_tilesets(&tilesets, map.span.head())));
    let span = layers.found.iter().map(|layer| layer.span).reduce(Span::join).unwrap_or(map.span.head());
    parts.push(tile_map::list("layers", span, layers.found));
    let level = tile_map::level(map.span, properties::of(map), parts);
    Ok(match format {
        Format::Tmx => tile_map::document(vec![level], Properties::new(source, map, Syntax::Xml)),
        Format::Json => tile_map::document(vec![level], Properties::new(source, map, Syntax::Json)),
        _ => tile_map::document(vec![level], ReadOnly(EditError::Exported)),
    })
}

fn has_content(layer: &Node) -> bool {
    ["data", "chunks", "objects", "layers"].iter().any(|key| layer.get(key).is_some())
}

fn is_false(node: &Node) -> bool {
    matches!(node.value, Value::Boolean(false))
}

fn is_true(node: &Node) -> bool {
    matches!(node.value, Value::Boolean(true))
}

/// The members `classes` and `tileProperties`, each by the tile's number in this map.
fn tile_tables<'a>(tilesets: &[Tileset], at: Span) -> [Member<'a>; 2] {
    let mut classes = Vec::new();
    let mut properties = Vec::new();
    for tileset in tilesets {
        let number = |place: u32| tileset.first.saturating_add(place).to_string();
        classes.extend(
            tileset
                .classes
                .iter()
                .map(|(place, name)| Member::new(number(*place), Node::text(Text::implied(name, at)))),
        );
        properties.extend(tileset.properties.iter().map(|(place, own)| Member::new(number(*place), own.detached(at))));
    }
    let tag = if tilesets.iter().any(|tileset| tileset.missing.is_some()) { Tag::InMissingFile } else { Tag::Plain };
    [("classes", classes), ("tileProperties", properties)]
        .map(|(key, table)| Member::new(key, Node::map(at, table).tagged(tag)))
}

/// The member [`MISSING_TILESETS`].
fn missing_tilesets<'a>(tilesets: &[Tileset], at: Span) -> Member<'a> {
    let described = |tileset: &Tileset| {
        let MissingFile { path, span } = tileset.missing.as_ref()?;
        let next = tilesets.iter().map(|other| other.first).filter(|&first| first > tileset.first).min();
        let range = [("first", tileset.first.into()), ("end", next.unwrap_or(u32::MAX).into())];
        let mut members = tile_map::whole_numbers(*span, &range);
        members.push(Member::new("path", Node::text(Text::implied(path, *span))));
        Some(Node::map(*span, members))
    };
    tile_map::list(MISSING_TILESETS, at, tilesets.iter().filter_map(described).collect())
}

struct Layers<'t, 'a> {
    geometry: Geometry<'t>,
    found: Vec<Node<'a>>,
    squares: usize,
    has_details: bool,
}

impl<'a> Layers<'_, 'a> {
    /// A layer in a group is named by both, as in `decor/leaves`, and moved by the `offset` of both, in pixels.
    fn add_all(&mut self, group: &Node<'a>, path: &str, offset: [f64; 2]) -> Result<(), SyntaxError> {
        for layer in group.items_of("layers") {
            let name: String = format!("{path}{}", word(layer, "name")).chars().take(200).collect();
            let own = ["offsetx", "offsety"].map(|key| number(layer, key).unwrap_or(0.0));
            let offset = [offset[0] + own[0], offset[1] + own[1]];
            let is_of_tiles = layer.get("width").is_some() && word(layer, "type") == "tilelayer";
            if is_of_tiles && !has_content(layer) {
                return Err(SyntaxError::malformed(layer.span.start(), "this layer has no data"));
            }
            self.add_all(layer, &format!("{name}/"), offset)?;
            for chunk in layer.items_of("chunks").iter().chain([layer]).filter(|chunk| chunk.get("data").is_some()) {
                let mut members = self.tiles(layer, chunk, offset)?;
                members.extend(self.layer_properties(layer));
                self.found.push(tile_map::layer(&name, chunk.span, members));
            }
            if let Some(objects) = layer.get("objects") {
                let objects = objects.items().iter().filter_map(|object| self.object(object, offset)).collect();
                let mut members = vec![tile_map::list("objects", layer.span, objects)];
                members.extend(self.layer_properties(layer));
                self.found.push(tile_map::layer(&name, layer.span, members));
            }
        }
        Ok(())
    }

    fn layer_properties(&self, layer: &Node<'a>) -> Option<Member<'a>> {
        self.has_details.then(|| Member::new("properties", Node::map(layer.span.head(), properties::of(layer))))
    }

    /// `chunk` is the whole layer, unless the map is infinite.
    fn tiles(&mut self, layer: &Node, chunk: &Node<'a>, offset: [f64; 2]) -> Result<Vec<Member<'a>>, SyntaxError> {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(chunk, key).unwrap_or(0.0) as i64);
        let count = usize::try_from(width.saturating_mul(height)).unwrap_or(0);
        self.squares = self.squares.saturating_add(count);
        if self.squares > MAX_VALUES {
            return Err(SyntaxError::OverLimit(Limit::Values));
        }
        let data = chunk.get("data").unwrap_or(chunk);
        let tiles = layer_data::tiles(data, word(layer, "compression"), count)
            .map_err(|why| SyntaxError::malformed(data.span.start(), why))?;
        let [right, down] = self.geometry.offset_in_squares(offset).map(tile_map::nearest_square);
        let mut members = tile_map::whole_numbers(chunk.span, &[("x", x + right), ("y", y + down), ("width", width)]);
        let each =
            |part: fn(u32) -> u32| tiles.iter().map(|&(tile, span)| Node::whole(part(tile).into(), span)).collect();
        members.push(tile_map::list("data", data.span, each(layer_data::without_flips)));
        members.extend(self.has_details.then(|| tile_map::list("flips", data.span, each(layer_data::flips))));
        Ok(members)
    }

    fn object(&self, object: &Node<'a>, offset: [f64; 2]) -> Option<Node<'a>> {
        let tile = number(object, "gid").map(|gid| layer_data::without_flips(gid as u32));
        let area = |extent| self.geometry.area(object, tile, offset, extent);
        let mut members =
            area(if self.has_details { Extent::OneSquare } else { Extent::Stretched })?.members(object.span);
        if tile.is_some() && !self.has_details {
            let [(x, _), (y, _)] = area(Extent::OneSquare)?.squares();
            members.extend(tile_map::whole_numbers(object.span, &[("anchorX", x), ("anchorY", y)]));
        }
        members.extend(tile.map(|tile| Member::new("tile", Node::whole(tile.into(), object.span.head()))));
        if self.has_details {
            let flips = number(object, "gid").map(|gid| ("flips", layer_data::flips(gid as u32).into()));
            let id = number(object, "id").map(|id| ("id", id as i64));
            members.extend(tile_map::whole_numbers(object.span, &Vec::from_iter(id.into_iter().chain(flips))));
            let rotation = number(object, "rotation").unwrap_or(0.0).to_string();
            members.push(Member::new("rotation", Node::new(object.span.head(), Value::Number(rotation.into()))));
        }
        members.extend(renamed(object, "type", "type").or_else(|| renamed(object, "class", "type")));
        members.extend(renamed(object, "name", "name"));
        members.extend(renamed(object, "template", "template"));
        let outline = ["polygon", "polyline"].into_iter().find(|shape| object.get(shape).is_some());
        members.extend(outline.map(|shape| Member::new("shape", Node::text(Text::implied(shape, object.span.head())))));
        let mut sides = members.iter().filter(|member| member.key == "width" || member.key == "height");
        let is_large = sides.any(|side| side.node.whole_number() != Some(1));
        let is_turned = number(object, "rotation").is_some_and(|degrees| degrees % 90.0 != 0.0);
        let is_round =
            ["ellipse", "capsule"].into_iter().any(|shape| object.get(shape).is_some_and(|it| !is_false(it)));
        if outline.is_none() && is_large && (is_turned || is_round) && !self.has_details {
            members.push(Member::new("shape", Node::text(Text::implied("other", object.span.head()))));
        }
        members.extend(tile_map::object_properties(properties::of(object), self.has_details));
        Some(Node::map(object.span, members))
    }
}
