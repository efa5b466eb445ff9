//! Words the questions about a pack's symbols.

use pargate_levels::config::legend::Tile;
use pargate_levels::text::quote;

use super::evidence::Known;
use super::reading::Variant;
use super::sample::Symbol;

pub(super) const WHICH_READING: &str = "Which reading of the boards is right?";
pub(in crate::init) const IS_IT_SOKOBAN: &str =
    "Nothing shows that the game is Sokoban. If it is, which reading of the boards is right?";

fn label(symbol: &Symbol) -> String {
    match (symbol.text(), symbol.layer()) {
        (Some(" "), _) => "a space".into(),
        (Some(text), "") => quote(text),
        (Some(text), layer) => format!("{} in {}", quote(text), quote(layer)),
        (None, _) => quote(symbol.list_name().unwrap_or_default()),
    }
}

pub(super) fn mechanic(symbol: &Symbol, known: &Known) -> String {
    match &known.other_name {
        Some((name, place)) if symbol.text().is_some() => {
            format!("According to {place}, {} is {}, which standard Sokoban does not have.", label(symbol), quote(name))
        }
        _ => format!("The levels have {}, which standard Sokoban does not.", label(symbol)),
    }
}

pub(super) fn mostly_unsolvable(failures: usize, levels: usize) -> String {
    format!("As Sokoban, at least {failures} of the {levels} levels that were tried cannot be won.")
}

pub(super) fn which_tile(symbol: &Symbol, known: &Known, tiles: &[Option<Tile>]) -> String {
    let mut phrases = Vec::new();
    for phrase in tiles.iter().map(|&tile| phrase(tile)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let last = phrases.pop().unwrap_or_default();
    let choices = if phrases.is_empty() { last.into() } else { format!("{} or {last}", phrases.join(", ")) };
    let name = known.other_name.as_ref().map(|(name, place)| format!(", which is {} in {place},", quote(name)));
    format!("Is {}{} {choices}?", label(symbol), name.unwrap_or_default())
}

fn phrase(tile: Option<Tile>) -> &'static str {
    match tile {
        Some(Tile::Wall) => "a wall",
        Some(Tile::Floor) => "floor",
        Some(Tile::Goal) => "a goal",
        Some(Tile::Box) => "a box",
        Some(Tile::BoxOnGoal) => "a box on a goal",
        Some(Tile::Player) => "the player",
        Some(Tile::PlayerOnGoal) => "the player on a goal",
        None => "no piece",
    }
}

pub(super) fn variant(one: Variant, other: Variant) -> &'static str {
    if one.edge_is_wall == other.edge_is_wall {
        "Some levels have more goals than boxes. Does the game allow that?"
    } else {
        "Some levels have a gap in their outer wall. Does the edge of the board stop the player?"
    }
}
