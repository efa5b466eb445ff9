//! Turns a reading into the settings that make the gate read the levels that way.

use pargate_levels::config::keys::Key;
use pargate_levels::config::legend::Tile;

use super::evidence::Evidence;
use super::reading::{PointConvention, Reading};
use super::sample::SymbolIndex;
use crate::init::draft::Setting;

/// `reason` is the comment for the symbols that the game itself does not explain.
pub(super) fn of(evidence: &Evidence, reading: &Reading, reason: &str) -> Vec<Setting> {
    let Evidence { sample, known, .. } = evidence;
    let setting = |index: SymbolIndex| {
        let symbol = &sample.symbols[index];
        let tile = reading.tiles[index]?;
        let source = known[index].source.as_ref().filter(|_| known[index].allowed.tiles().count() <= 3);
        let why = source.map_or(reason.into(), |source| format!("According to {source}."));
        if let Some(name) = symbol.list_name() {
            return Some(Setting::key(piece_key(tile), name, why));
        }
        // Where the edge is a wall, an empty square of a map is not floor unless the legend says so.
        let text = symbol.text()?;
        let is_implied =
            symbol.default == Some(tile) && !(sample.is_map && text == "0" && reading.variant.edge_is_wall);
        (!is_implied).then(|| Setting::legend(symbol.layer(), text, tile, why))
    };
    let mut settings: Vec<_> = sample.indices().filter_map(setting).collect();
    settings.sort_by(|one, other| one.why.cmp(&other.why));

    let has_listed_pieces = sample.indices().any(|it| sample.symbols[it].is_listed() && reading.tiles[it].is_some());
    let PointConvention { has_row_first, origin } = reading.points;
    if has_listed_pieces && (sample.has_pairs || has_row_first) {
        let order = if has_row_first { "yx" } else { "xy" };
        settings.push(Setting::new("point-order", order, "Whether a point has its column or its row first."));
    }
    if origin != 0 {
        settings.push(Setting::new("point-origin", origin, "The number of the first row and column."));
    }
    if reading.variant.has_spare_goals {
        settings.push(Setting::new("spare-goals", true, "The levels have more goals than boxes."));
    }
    if reading.variant.edge_is_wall {
        settings.push(Setting::new("edge", "wall", "No walls enclose the boards, so their edge must stop the player."));
    }
    settings
}

fn piece_key(tile: Tile) -> Key {
    match tile {
        Tile::Player => Key::Player,
        Tile::Box => Key::Boxes,
        _ => Key::Goals,
    }
}
