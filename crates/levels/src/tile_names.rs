//! What the words of a layer's or an object's name say that it is.

use crate::words::{any_among, words};

pub(crate) fn names_several_tiles(layer: &str) -> bool {
    let tiles = words(layer).into_iter().filter_map(|word| named_tile(&word));
    tiles.count() > 1 && !any_among(&words(layer), "on start spawn")
}

/// The tile that an object, a class of tiles or a layer stands for: `Crate`, `player_start`, `BoxOnGoal`.
pub fn named_tile(name: &str) -> Option<char> {
    let words = words(name);
    let has = |vocabulary| any_among(&words, vocabulary);
    let is_goal = has("goal target storage destination spot");
    let is_on_goal = is_goal && has("on");
    let on_goal = usize::from(is_on_goal);
    if has("box boxe crate") && (is_on_goal || !is_goal) {
        return Some(['$', '*'][on_goal]);
    }
    if has("player hero pusher worker keeper") || words == ["start"] || words == ["spawn"] {
        return Some(['@', '+'][on_goal]);
    }
    let others = [('.', is_goal), ('#', has("wall collision solid")), (' ', has("floor ground"))];
    others.into_iter().find_map(|(tile, is_named)| is_named.then_some(tile))
}

/// `Floor`, `ground_2` and `FloorTile` do.
pub(crate) fn names_only_floor(name: &str) -> bool {
    words(name).iter().all(|word| ["floor", "ground", "tile"].contains(&word.as_str()))
}
