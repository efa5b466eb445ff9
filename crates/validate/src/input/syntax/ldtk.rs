//! LDtk's projects, and the level files of one that saves each level apart.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::document::{Document, Editor, Format, Purpose, SyntaxError};
use super::json;
use super::tile_map::{self, Area, number, renamed, word};
use crate::config::settings::Settings;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::slot::{NoSlot, Slot};
use crate::input::string::Text;
use crate::input::tile_names;
use crate::input::tree::{Member, Node, Tag};
use crate::source::{Source, Span};

pub(super) const FORMAT: Format =
    Format { extensions: &["ldtk", "ldtkl"], purpose: Purpose::Data, openings: &[], ..json::FORMAT };

/// The names of an IntGrid layer's values, by the layer's `uid`.
type Classes<'a> = HashMap<i64, Vec<Member<'a>>>;
/// The properties of a tileset's tiles, by the tileset's `uid`.
type Tilesets<'a> = HashMap<i64, Node<'a>>;

/// The document as an LDtk project or level, if it is one.
pub(super) fn recognize<'a>(root: &Node<'a>, settings: &Settings) -> Option<Result<Document<'a>, SyntaxError>> {
    let is_project = root.get("jsonVersion").is_some() && root.get("defs").is_some();
    let is_level = root.get("identifier").is_some() && root.get("layerInstances").is_some();
    if !is_project && !is_level {
        return None;
    }
    let worlds = root.items_of("worlds");
    let own = if is_project { root.items_of("levels") } else { std::slice::from_ref(root) };
    let in_worlds =
        worlds.iter().flat_map(|world| world.items_of("levels").iter().map(move |level| (Some(world), level)));

    let classes = classes(root);
    let tilesets = settings.rules.is_some().then(|| tile_properties(root));
    let mut fields = Fields::default();
    let mut doubts = Doubts::default();
    let mut levels = Vec::new();
    for (world, level) in own.iter().map(|level| (None, level)).chain(in_worlds) {
        if !level.get("layerInstances").is_some_and(Node::is_list) {
            doubts.add(level.span.head(), Doubt::InOwnFile);
            continue;
        }
        // Each world numbers its levels anew.
        let world =
            world.filter(|_| worlds.len() > 1).map_or(String::new(), |it| format!("{}.", word(it, "identifier")));
        let id = format!("{world}{}", word(level, "identifier"));
        match read_level(level, &id, &classes, tilesets.as_ref(), &mut fields) {
            Ok(level) => levels.push(level),
            Err(error) => return Some(Err(error)),
        }
    }
    Some(Ok(Document { doubts, ..tile_map::document(levels, Ok(Box::new(fields))) }))
}

fn classes<'a>(project: &Node<'a>) -> Classes<'a> {
    let named =
        |value: &Node<'a>| Some(Member::new(word(value, "value").to_owned(), renamed(value, "identifier", "")?.node));
    let of_layer = |layer: &Node<'a>| {
        Some((
            number(layer, "uid")? as i64,
            layer.items_of("intGridValues").iter().filter_map(named).take(256).collect(),
        ))
    };
    project.get("defs").map_or(&[][..], |defs| defs.items_of("layers")).iter().filter_map(of_layer).collect()
}

/// For each tileset by its `uid`, the enum values that each tile is tagged with and its custom data.
fn tile_properties<'a>(project: &Node<'a>) -> Tilesets<'a> {
    let of_tileset = |tileset: &Node<'a>| {
        let at = tileset.span.head();
        let mut tiles = BTreeMap::<i64, (Vec<Node>, Option<Member>)>::new();
        for tag in tileset.items_of("enumTags") {
            for tile in tag.items_of("tileIds").iter().filter_map(Node::whole_number) {
                tiles.entry(tile).or_default().0.extend(tag.get("enumValueId").cloned());
            }
        }
        for custom in tileset.items_of("customData") {
            tiles.entry(number(custom, "tileId")? as i64).or_default().1 = renamed(custom, "data", "data");
        }
        let member = |(tile, (tags, data)): (i64, (_, Option<_>))| {
            Member::new(
                tile.to_string(),
                Node::map(at, [tile_map::list("tags", at, tags)].into_iter().chain(data).collect()),
            )
        };
        Some((number(tileset, "uid")? as i64, Node::map(at, tiles.into_iter().map(member).collect())))
    };
    project.get("defs").map_or(&[][..], |defs| defs.items_of("tilesets")).iter().filter_map(of_tileset).collect()
}

/// The properties of those tiles that a layer has. A level that is saved apart lacks its project's tilesets.
fn properties_of_tiles<'a>(layer: &Node<'a>, tilesets: &Tilesets<'a>) -> Option<Member<'a>> {
    let tileset = tilesets.get(&(number(layer, "__tilesetDefUid")? as i64));
    let used: HashSet<_> = layer.items_of("gridTiles").iter().map(|tile| word(tile, "t")).collect();
    let own = tileset.map_or(&[][..], Node::members).iter().filter(|tile| used.contains(&*tile.key)).cloned().collect();
    let tag = if tileset.is_some() || used.is_empty() { Tag::Plain } else { Tag::InMissingFile };
    Some(Member::new("tileProperties", Node::map(layer.span.head(), own).tagged(tag)))
}

/// `tilesets` is given under a game's own rules, which get every tile and entity with all that is known of it.
fn read_level<'a>(
    level: &Node<'a>,
    id: &str,
    classes: &Classes<'a>,
    tilesets: Option<&Tilesets<'a>>,
    fields: &mut Fields,
) -> Result<Node<'a>, SyntaxError> {
    let all = level.items_of("layerInstances");
    let is_int_grid = |layer: &&Node| word(layer, "__type") == "IntGrid";
    // Beside an IntGrid, which is what a game plays on, tiles only draw it, unless their layer is named for a piece.
    let has_int_grid = all.iter().any(|layer| is_int_grid(&layer));
    let is_tiles = |layer: &&Node| !has_int_grid && word(layer, "__type") == "Tiles";
    let Some(grid) = all.iter().find(is_int_grid).or(all.iter().find(is_tiles)).or(all.first()) else {
        return Ok(tile_map::level(level.span, properties(level, id, fields), Vec::new()));
    };
    let square = number(grid, "__gridSize").unwrap_or(1.0).max(1.0);
    let [width, height] = ["__cWid", "__cHei"].map(|key| number(grid, key).unwrap_or(0.0) as i64);

    let is_whole = tilesets.is_some();
    let mut layers = Vec::new();
    for layer in all {
        let members = if is_int_grid(&layer) {
            let data = layer.get("intGridCsv").filter(|data| data.items().len() as i64 == width.saturating_mul(height));
            let why = "this layer does not have one value for each square of the level";
            let data = data.ok_or_else(|| SyntaxError::malformed(layer.span.start(), why))?;
            let classes = number(layer, "layerDefUid").and_then(|uid| classes.get(&(uid as i64)));
            let mut members = tile_map::whole_numbers(layer.span, &[("x", 0), ("y", 0), ("width", width)]);
            members.push(Member::new("classes", Node::map(layer.span.head(), classes.cloned().unwrap_or_default())));
            members.push(Member::new("data", data.clone()));
            members
        } else {
            let is_of_pieces =
                matches!(tile_names::named_tile(word(layer, "__identifier")), Some('$' | '*' | '.' | '@' | '+'));
            let tiles = layer.items_of("gridTiles").iter().filter(|_| is_tiles(&layer) || is_of_pieces || is_whole);
            let objects = layer.items_of("entityInstances").iter().chain(tiles);
            let objects = objects.filter_map(|it| object(it, square, !has_int_grid || is_whole)).collect();
            let properties = tilesets.and_then(|tilesets| properties_of_tiles(layer, tilesets));
            [tile_map::list("objects", layer.span, objects)].into_iter().chain(properties).collect()
        };
        layers.push(tile_map::layer(word(layer, "__identifier"), layer.span, members));
    }
    let mut parts = tile_map::whole_numbers(level.span, &[("width", width), ("height", height)]);
    parts.push(tile_map::list("layers", grid.get("intGridCsv").unwrap_or(grid).span, layers));
    Ok(tile_map::level(level.span, properties(level, id, fields), parts))
}

/// The level's custom fields, and its identifier as `id` unless one of them is that.
fn properties<'a>(level: &Node<'a>, id: &str, fields: &mut Fields) -> Vec<Member<'a>> {
    level.items_of("fieldInstances").iter().for_each(|field| fields.note(field));
    let mut members = custom_fields(level);
    members.splice(..0, renamed(level, "iid", "iid"));
    if !members.iter().any(|member| member.key.eq_ignore_ascii_case("id")) {
        members.insert(0, Member::new("id", Node::text(Text::implied(id, level.span.head()))));
    }
    members
}

fn custom_fields<'a>(holder: &Node<'a>) -> Vec<Member<'a>> {
    let member =
        |field: &Node<'a>| Some(Member::new(word(field, "__identifier").to_owned(), field.get("__value")?.clone()));
    holder.items_of("fieldInstances").iter().filter_map(member).collect()
}

/// An entity, or a tile. Beside an IntGrid, a tile's number is none of the legend's.
fn object<'a>(object: &Node<'a>, square: f64, keeps_tile: bool) -> Option<Node<'a>> {
    let pair = |key| match object.items_of(key) {
        [x, y] => Some([x.scalar()?.parse::<f64>().ok()?, y.scalar()?.parse().ok()?]),
        _ => None,
    };
    let pivot = pair("__pivot").unwrap_or_default();
    let pixels = pair("px").or_else(|| Some(pair("__grid")?.map(|it| it * square)))?;
    // One that is no whole number of squares is a sprite, and stands on the square at its pivot.
    let size = ["width", "height"].map(|key| number(object, key).map_or(1.0, |it| it / square));
    let size = size.map(|squares| if squares.fract() == 0.0 { squares } else { squares.min(1.0) });
    let center = [0, 1].map(|axis| pixels[axis] / square + (0.5 - pivot[axis]) * size[axis]);
    let mut members = Area { center, size }.members(object.span);
    members.extend(renamed(object, "t", "tile").filter(|_| keeps_tile).into_iter().chain(renamed(
        object,
        "__identifier",
        "type",
    )));
    members.extend(renamed(object, "iid", "iid"));
    // LDtk's two bits are 1 for horizontal and 2 for vertical, and the rules get Tiled's.
    let flips = number(object, "f").map(|bits| ("flips", (bits as i64 & 1) << 3 | (bits as i64 & 2) << 1));
    members.extend(tile_map::whole_numbers(object.span, flips.as_slice()));
    members.extend(custom_fields(object));
    Some(Node::map(object.span, members))
}

/// LDtk keeps a field twice: as `__value` for the game, and among `realEditorValues`, from which it writes
/// that anew at each save. This has the slot of the second, by where the first starts.
#[derive(Default)]
struct Fields(HashMap<usize, Slot>);

impl Fields {
    fn note(&mut self, field: &Node) {
        let (Some(value), Some(kept)) = (field.get("__value"), field.get("realEditorValues")) else { return };
        let is_integer = word(field, "__type") == "Int";
        let values = if value.is_list() { value.items() } else { std::slice::from_ref(value) };
        for (place, value) in values.iter().enumerate() {
            let slot = match kept.items().get(place).map(|kept| (kept, kept.items_of("params"))) {
                Some((_, [number])) if number.as_text().is_none() => Slot::over(number.span),
                // A field that is at its default has no second value yet.
                Some((unset, _)) if is_integer => Slot::new(unset.span, r#"{ "id": "V_Int", "params": ["#, "] }"),
                None if is_integer => {
                    Slot::new(Span::at(kept.span.start() + 1), r#"{ "id": "V_Int", "params": ["#, "] }")
                }
                _ => continue,
            };
            self.0.insert(value.span.start(), slot);
        }
    }
}

const ADVICE: NoSlot = NoSlot::ByHand("in LDtk, give levels a custom Integer field `par`");

impl Editor for Fields {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<Slot, NoSlot> {
        Err(ADVICE)
    }

    fn change(&self, _: &Source, _: &Node, old: &Node, slot: Slot) -> Result<Slot, NoSlot> {
        let twin = self.0.get(&old.span.start()).ok_or(ADVICE)?;
        Ok(Slot { twin: Some(Box::new(twin.clone())), ..slot })
    }
}
