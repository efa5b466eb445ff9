//! What one table in a game's code says about the symbols of a pack.

use pargate_levels::config::legend::Tile;

use super::sample::{Sample, Symbol, SymbolIndex};
use crate::init::clues::vocabulary::Meaning;
use crate::init::clues::{Definition, Directness, SymbolTable};
use crate::init::tile_set::TileSet;

/// A table that names this many of a pack's symbols as tiles is about the pack, whichever of them it calls a wall.
const MANY_TILES: usize = 4;

pub(super) struct Claim<'a> {
    pub table: &'a SymbolTable,
    /// The table's definitions for symbols of the sample.
    pub definitions: Vec<(SymbolIndex, &'a Definition)>,
    /// What each symbol may be, for those that are named as tiles, in the order of the symbols.
    pub tiles: Vec<(SymbolIndex, TileSet)>,
}

impl<'a> Claim<'a> {
    /// Returns what the table says about each layer of the sample.
    pub fn all_of(sample: &Sample, table: &'a SymbolTable) -> Vec<Self> {
        let mut layers: Vec<_> = sample.symbols.iter().map(Symbol::layer).collect();
        layers.dedup();
        let claims = layers.into_iter().map(|layer| Self::new(sample, table, layer));
        claims.filter(|claim| !claim.definitions.is_empty()).collect()
    }

    fn new(sample: &Sample, table: &'a SymbolTable, layer: &str) -> Self {
        let definition_of = |index: SymbolIndex| {
            let text = sample.symbols[index].text().filter(|_| sample.symbols[index].layer() == layer)?;
            // A cell may also be the name of a constant from another file.
            let is_about_it = |definition: &&Definition| definition.symbol == text || definition.name == text;
            let definitions = table.definitions.iter().filter(is_about_it);
            Some((index, definitions.min_by_key(|definition| definition.meaning == Meaning::Unknown)?))
        };
        let definitions: Vec<_> = sample.indices().filter_map(definition_of).collect();
        let tiles = definitions.iter().map(|&(symbol, definition)| (symbol, definition.meaning.tiles()));
        Self { table, tiles: tiles.filter(|(_, tiles)| !tiles.is_empty()).collect(), definitions }
    }

    pub fn tiles_of(&self, symbol: SymbolIndex) -> Option<TileSet> {
        self.tiles.iter().find(|&&(own, _)| own == symbol).map(|&(_, tiles)| tiles)
    }

    /// Returns whether the table calls a symbol a wall that has a fair share of the boards' outlines, or that is not a
    /// number. Small numbers are bound to names for all sorts of reasons, but characters seldom are.
    pub fn names_walls(&self, sample: &Sample) -> bool {
        let outline: usize = sample.symbols.iter().map(|symbol| symbol.on_outline).sum();
        self.definitions.iter().any(|&(symbol, definition)| {
            let tiles = definition.meaning.tiles();
            let is_wall = tiles.contains(Tile::Wall) && !tiles.contains(Tile::Floor);
            let is_plausible = 10 * sample.symbols[symbol].on_outline >= outline || self.tiles.len() >= MANY_TILES;
            is_wall && (is_plausible || !definition.is_number())
        })
    }

    /// Returns whether the table says too much for a fit to be a coincidence.
    pub fn is_substantial(&self, sample: &Sample) -> bool {
        let has_numbers = self.definitions.iter().any(|(_, definition)| definition.is_number());
        let named = self.tiles.len();
        match self.table.directness {
            Directness::Constants if !has_numbers => named >= 1,
            Directness::Constants | Directness::Prose => named >= 2,
            Directness::Inferred | Directness::Hint => named >= 3 && (self.names_walls(sample) || !has_numbers),
        }
    }

    /// Returns whether a name that is not that of a tile is about the board. A table with a portal in it may well fit
    /// no reading, so the table only has to name the walls, unless the name is a constant such as `PIT = "*"`.
    pub fn is_believed_on(&self, sample: &Sample, definition: &Definition) -> bool {
        let is_constant = self.table.directness == Directness::Constants
            && !definition.name.starts_with(char::is_lowercase)
            && !definition.is_number();
        self.names_walls(sample) || is_constant && definition.meaning == Meaning::Mechanic
    }
}
