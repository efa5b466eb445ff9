//! Ignores the previews and the layers of decoration, which the gate would otherwise refuse as unread.

use pargate_levels::inspect::{RawFile, RawSymbol};
use pargate_levels::unread::UnreadLevel;
use pargate_levels::words::{is_among, words};

use super::question::Inquiry;
use super::trial::FileGroup;

/// A word such as `props` or `background` is not here, since such a layer may well have the crates or the walls.
const DECORATION_WORDS: &str = "preview thumbnail thumb minimap icon logo banner deco decor decoration decorative \
    ornament detail shadow scenery foliage";
/// Any other word beside those may say that the layer affects play, as in `Decorative Walls` or `Shadow Portals`.
const NEUTRAL_WORDS: &str = "layer tile level map grid data row image img art floor ground background bg top bottom \
    front back upper lower";

pub(super) fn infer(group: &FileGroup, inquiry: &mut Inquiry) {
    let raw = group.raw(&inquiry.draft);
    let trial = group.read(&inquiry.draft);
    let paths = raw.iter().flat_map(parts_of_levels).chain(trial.unread.iter().filter_map(ignorable_path));
    let is_decoration = |path: &&str| {
        let own_name = path.split('.').rfind(|step| *step != "*").unwrap_or_default();
        let mut telling = words(own_name);
        telling.retain(|word| !is_among(word, NEUTRAL_WORDS));
        !telling.is_empty() && telling.iter().all(|word| is_among(word, DECORATION_WORDS))
    };
    let paths: Vec<_> = paths.filter(is_decoration).map(String::from).collect();
    if !paths.is_empty() {
        let why = "By their names, these are previews or decoration, and do not affect play.";
        inquiry.set([inquiry.draft.extending("keys.ignore", &paths, why)]);
    }
}

/// Returns the names of the layers, the grids and the objects of a file's levels.
fn parts_of_levels(file: &RawFile) -> impl Iterator<Item = &str> {
    let layers = file.levels.iter().flat_map(|level| &level.tile_layers).map(|(_, layer)| layer);
    let objects = file.levels.iter().flat_map(|level| level.squares.keys()).filter_map(|symbol| match symbol {
        RawSymbol::Object(name) => Some(name),
        _ => None,
    });
    layers.chain(objects).chain(&file.grid_keys).map(String::as_str)
}

fn ignorable_path(unread: &UnreadLevel) -> Option<&str> {
    match unread {
        UnreadLevel::Elsewhere { path, .. }
        | UnreadLevel::OtherSymbols { path: Some(path), .. }
        | UnreadLevel::SecondGrid { path, .. }
        | UnreadLevel::UnknownObject { layer: path, .. }
        | UnreadLevel::InProperty(path)
        | UnreadLevel::UnknownLayer(path)
        | UnreadLevel::OtherGridSize(path)
        | UnreadLevel::UnreadGoal(path) => Some(path),
        _ => None,
    }
}
