//! The reasons not to accept a reading, even if it fits better than every other.

use pargate_levels::config::legend::Tile;

use super::contest::Contestant;
use super::evidence::Evidence;
use super::fit::Fit;
use super::reading::{Reading, Variant};
use super::sample::{Sample, SymbolIndex};
use crate::init::draft::Draft;

/// A departure from standard Sokoban is deliberate if this many levels need it, and otherwise may be a mistake in them.
const MIN_LEVELS_FOR_VARIANT: usize = 3;

/// Returns a symbol that the game calls a pit, a portal or the like, unless it is only scenery beyond the walls.
pub(super) fn mechanic(evidence: &Evidence) -> Option<SymbolIndex> {
    let sample = evidence.sample;
    let is_scenery_in = |fit: &Fit, symbol: SymbolIndex| {
        let mut with_symbol = sample.levels.iter().enumerate().filter(|(_, level)| level.has(symbol));
        with_symbol.all(|(index, level)| fit.room(index).is_some_and(|room| !room.touches(level, symbol)))
    };
    let is_scenery = |symbol: SymbolIndex| {
        !sample.symbols[symbol].is_listed() && evidence.fits.fits.first().is_some_and(|fit| is_scenery_in(fit, symbol))
    };
    sample.indices().find(|&symbol| evidence.known[symbol].is_mechanic && !is_scenery(symbol))
}

/// Returns a symbol for which the reading has no evidence. Any symbol can pass for floor, whether it is a second kind of
/// floor, a door or a portal, so only one floor symbol in each layer goes without saying.
pub(super) fn unexplained(evidence: &Evidence, fit: &Fit) -> Option<SymbolIndex> {
    let sample = evidence.sample;
    let symbols = &sample.symbols;
    let is_stated = |symbol: SymbolIndex| evidence.known[symbol].source.is_some();
    let floors = fit.reached_floors(sample);
    let outranks = |rival: SymbolIndex, symbol: SymbolIndex| {
        let is_more_common = (symbols[rival].total, rival) > (symbols[symbol].total, symbol);
        symbols[rival].layer() == symbols[symbol].layer() && (is_stated(rival) || is_more_common)
    };
    let is_extra_floor = |symbol: SymbolIndex| {
        if floors.contains(&symbol) {
            return floors.iter().any(|&rival| outranks(rival, symbol));
        }
        let is_outside = symbols[symbol].on_outline > 0 || symbols[symbol].text() == Some(" ");
        fit.reading.tiles[symbol] == Some(Tile::Floor) && !is_outside
    };
    let is_only_in_broken_levels = |symbol| fit.valid_levels(sample).all(|(level, _)| !level.has(symbol));
    let mut unstated = sample.indices().filter(|&symbol| symbols[symbol].text().is_some() && !is_stated(symbol));
    unstated.find(|&symbol| is_extra_floor(symbol) || is_only_in_broken_levels(symbol))
}

/// Returns another variant that the game may have. One level that needs a departure is taken to be broken, and most
/// levels that need one show it to be a rule. Anything between is a question.
pub(super) fn other_variant(evidence: &Evidence, draft: &Draft, winner: &Contestant) -> Option<Variant> {
    let own = winner.fit.reading.variant;
    let valid = |variant| winner.fit.rooms.iter().flatten().filter(|room| room.is_valid(variant)).count();
    let is_confirmed = !winner.levels_on_par().is_empty();
    let is_doubtful = |&other: &Variant| {
        if other > own {
            valid(other) - valid(own) > 1
        } else {
            valid(own) - valid(other) < MIN_LEVELS_FOR_VARIANT && !is_confirmed
        }
    };
    let is_borderless = own.edge_is_wall && is_outline_mostly_open(evidence.sample, &winner.fit.reading);
    let of_edge = (!is_borderless && !draft.has("edge")).then_some(Variant { edge_is_wall: !own.edge_is_wall, ..own });
    let of_goals = (!draft.has("spare-goals")).then_some(Variant { has_spare_goals: !own.has_spare_goals, ..own });
    of_edge.into_iter().chain(of_goals).find(is_doubtful)
}

/// Returns whether the boards were drawn without a border, as opposed to having a gap in it.
fn is_outline_mostly_open(sample: &Sample, reading: &Reading) -> bool {
    let on_outline = |is_wall: bool| {
        let symbols = sample.indices().filter(|&symbol| (reading.tiles[symbol] == Some(Tile::Wall)) == is_wall);
        symbols.map(|symbol| sample.symbols[symbol].on_outline).sum::<usize>()
    };
    on_outline(false) > on_outline(true)
}
