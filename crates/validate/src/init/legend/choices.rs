//! Turns the readings that the evidence leaves into a question with a choice for each.

use std::cmp::Reverse;

use pargate_levels::config::legend::Tile;

use super::evidence::Evidence;
use super::fit::Fit;
use super::reading::{Reading, Variant};
use super::sample::{Symbol, SymbolIndex};
use super::{doubts, settings, wording};
use crate::init::question::{Choice, Question};
use crate::init::tile_set::tile_name;

const MAX_CHOICES: usize = 6;

/// Returns a key that sorts the likeliest readings first. The order never decides between them.
pub(super) fn unlikeliness(evidence: &Evidence, fit: &Fit) -> (bool, Reverse<usize>, Reverse<usize>) {
    let symbols = evidence.sample.symbols.iter().zip(&fit.reading.tiles);
    let usualness = symbols.filter_map(|(symbol, &tile)| usualness(symbol, tile?)).sum();
    let known = evidence.known.iter().zip(&fit.reading.tiles);
    let hinted = known.filter(|(known, tile)| tile.is_some_and(|tile| known.hinted.contains(tile))).count();
    (doubts::unexplained(evidence, fit).is_some(), Reverse(hinted), Reverse(usualness))
}

/// Scores how often games use the symbol for this tile.
fn usualness(symbol: &Symbol, tile: Tile) -> Option<usize> {
    let text = symbol.text()?;
    let usual = match tile {
        Tile::Wall => "WwXx1█",
        Tile::Floor => "0.FfEe",
        Tile::Goal => "GgTtOoXx",
        Tile::Box => "BbCcOo*",
        Tile::Player => "PpSsHhMm",
        Tile::BoxOnGoal | Tile::PlayerOnGoal => "",
    };
    let is_initial = tile_name(tile).starts_with(&text.to_lowercase()) && !usual.is_empty();
    Some(2 * usize::from(symbol.default == Some(tile)) + usize::from(usual.contains(text)) + usize::from(is_initial))
}

/// Asks which of the readings is right, and shows each on the level that tells most of them apart. `is_sokoban` says
/// whether anything shows that one of them is.
pub(super) fn of_readings(evidence: &Evidence, fits: &[&Fit], is_sokoban: bool) -> Question {
    let sample = evidence.sample;
    let fits = &fits[..fits.len().min(MAX_CHOICES)];
    let distinct_rooms = |level: usize| {
        let rooms: Vec<_> = fits.iter().filter_map(|fit| fit.room(level)).collect();
        (0..rooms.len()).filter(|&index| !rooms[..index].contains(&rooms[index])).count()
    };
    let level = (0..sample.len()).min_by_key(|&level| Reverse(distinct_rooms(level))).unwrap_or(0);
    let choice = |fit: &&Fit| Choice {
        settings: settings::of(evidence, &fit.reading, ""),
        board: fit.rooms[level].as_ref().map(|room| room.picture()).unwrap_or_default(),
    };

    let tiles_of = |symbol: SymbolIndex| Vec::from_iter(fits.iter().map(|fit| fit.reading.tiles[symbol]));
    let is_in_dispute = |&symbol: &SymbolIndex| tiles_of(symbol).windows(2).any(|pair| pair[0] != pair[1]);
    let unexplained = doubts::unexplained(evidence, fits[0]).filter(|symbol| fits.len() == 1 || is_in_dispute(symbol));
    let text = match unexplained.or_else(|| sample.indices().find(is_in_dispute)) {
        _ if !is_sokoban => wording::IS_IT_SOKOBAN.into(),
        Some(symbol) => wording::which_tile(&sample.symbols[symbol], &evidence.known[symbol], &tiles_of(symbol)),
        None => wording::WHICH_READING.into(),
    };
    Question::new(text, fits.iter().map(choice).collect()).or_own_rules()
}

/// Asks whether the game has the variant of the reading or the `other` one.
pub(super) fn of_variant(evidence: &Evidence, fit: &Fit, other: Variant) -> Question {
    let own = fit.reading.variant;
    let choice = |variant| Choice::new(settings::of(evidence, &Reading { variant, ..fit.reading.clone() }, ""));
    Question::new(wording::variant(own, other), vec![choice(own), choice(other)])
}
