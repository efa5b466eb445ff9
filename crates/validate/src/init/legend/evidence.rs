//! Narrows down what each symbol may be, by what the game says about it.
//!
//! The sources are tried from the most reliable to the least: the settings that the user already wrote, the game's
//! code, the names of layers and lists, and the standard notation. Each may only narrow what the earlier ones allow,
//! and counts only if some reading that obeys it fits the levels. Where two places in the code contradict each other,
//! neither decides.

use std::cmp::Reverse;
use std::ops::{BitAnd, BitOr};

use pargate_levels::config::legend::{self, Tile};
use pargate_levels::inspect::RawSymbol;

use super::claim::Claim;
use super::fit::Fits;
use super::reading::{Reading, Variant};
use super::sample::{Sample, Symbol, SymbolIndex};
use super::search;
use crate::init::clues::vocabulary::{self, Meaning};
use crate::init::clues::{Directness, SymbolTable};
use crate::init::draft::Draft;
use crate::init::tile_set::TileSet;

/// Only this many different tables of each kind are tried, starting with those that name the most symbols.
const MAX_TABLES_TRIED: usize = 12;
const TERRAIN: TileSet = TileSet::of(&[Tile::Floor, Tile::Wall]);

/// What is known of one symbol.
pub(super) struct Known {
    pub allowed: TileSet,
    /// Where the game says what the symbol is.
    pub source: Option<String>,
    /// What the game calls the symbol, and where, if that name is not one of a Sokoban tile.
    pub other_name: Option<(String, String)>,
    /// Whether that name is of something that standard Sokoban lacks.
    pub is_mechanic: bool,
    /// What the symbol is according to a table that is no evidence.
    pub hinted: TileSet,
}

pub(super) struct Evidence<'a> {
    pub sample: &'a Sample,
    pub known: Vec<Known>,
    /// The readings that obey the evidence and fit.
    pub fits: Fits,
    /// The readings that fit, whatever the game says.
    pub unconstrained: Fits,
}

/// What one source says: the tiles that each of some symbols may be, and where it says so.
struct Statement {
    entries: Vec<(SymbolIndex, TileSet, String)>,
    names_walls: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(sample: &'a Sample, draft: &Draft, tables: &[SymbolTable]) -> Self {
        let known: Vec<_> = sample.symbols.iter().map(|symbol| Known::at_first(sample, symbol, draft)).collect();
        let fits = search::fits(sample, &Vec::from_iter(known.iter().map(|known| known.allowed)));
        let mut evidence = Self { sample, known, unconstrained: fits.clone(), fits };
        evidence.add_claims(tables.iter().flat_map(|table| Claim::all_of(sample, table)).collect());
        evidence.add_names();
        evidence.add_standard_notation();
        evidence
    }

    /// Returns whether the game itself says which symbol is a box.
    pub fn states_boxes(&self, reading: &Reading) -> bool {
        self.states(reading, &[Tile::Box, Tile::BoxOnGoal])
    }

    /// Returns whether the game itself says which symbol is a box or a goal.
    pub fn states_a_piece(&self) -> bool {
        self.fits.fits.first().is_some_and(|fit| self.states(&fit.reading, &[Tile::Box, Tile::BoxOnGoal, Tile::Goal]))
    }

    fn states(&self, reading: &Reading, tiles: &[Tile]) -> bool {
        let stated = reading.tiles.iter().zip(&self.known).filter(|(_, known)| known.source.is_some());
        stated.filter_map(|(tile, _)| *tile).any(|tile| tiles.contains(&tile))
    }

    /// Returns the readings that fit if the statement is true, or `None` if there are none.
    ///
    /// Almost anything fits a board that needs no walls, so a statement that does not name the walls must not need a
    /// departure from standard Sokoban if the levels themselves need none.
    fn fits_under(&self, statement: &Statement) -> Option<Fits> {
        let mut allowed: Vec<_> = self.known.iter().map(|known| known.allowed).collect();
        for &(symbol, tiles, _) in &statement.entries {
            allowed[symbol] = Some(allowed[symbol] & tiles).filter(|both| !both.is_empty())?;
        }
        let fits = search::fits(self.sample, &allowed);
        let may_depart = statement.names_walls || self.unconstrained.variant() != Some(Variant::STANDARD);
        (fits.variant()? == Variant::STANDARD || may_depart).then_some(fits)
    }

    fn accept_if_it_fits(&mut self, statement: Statement) {
        let Some(fits) = self.fits_under(&statement) else { return };
        self.fits = fits;
        for (symbol, tiles, source) in statement.entries {
            let known = &mut self.known[symbol];
            if known.source.is_none() || known.allowed & tiles != known.allowed {
                known.source = Some(source);
            }
            known.allowed = known.allowed & tiles;
        }
    }

    /// Narrows the symbols by each kind of claim in turn, and keeps the largest hint for the order of the choices.
    fn add_claims(&mut self, mut claims: Vec<Claim>) {
        claims.sort_by_key(|claim| Reverse(claim.tiles.len()));
        let of_kind = |directness| claims.iter().filter(move |claim| claim.table.directness == directness);
        let kinds = [Directness::Constants, Directness::Prose, Directness::Inferred];
        let fitting = kinds.map(|kind| self.fitting(of_kind(kind)));
        let all = fitting.concat();
        for (kind, claims) in kinds.into_iter().zip(&fitting) {
            if !claims.is_empty() {
                self.accept_if_it_fits(self.merged(claims, &all));
            }
            of_kind(kind).for_each(|claim| self.add_other_names(claim));
        }
        of_kind(Directness::Hint).for_each(|claim| self.add_other_names(claim));
        let hint = of_kind(Directness::Hint).find(|claim| claim.is_substantial(self.sample));
        for &(symbol, tiles) in hint.into_iter().flat_map(|claim| &claim.tiles) {
            self.known[symbol].hinted = tiles;
        }
    }

    /// Returns the different claims that the levels fit, each taken by itself.
    fn fitting<'c, 't>(&self, claims: impl Iterator<Item = &'c Claim<'t>>) -> Vec<&'c Claim<'t>> {
        let mut distinct: Vec<&Claim> = Vec::new();
        for claim in claims.filter(|claim| claim.is_substantial(self.sample)) {
            if distinct.len() < MAX_TABLES_TRIED && distinct.iter().all(|earlier| earlier.tiles != claim.tiles) {
                distinct.push(claim);
            }
        }
        distinct.retain(|claim| self.fits_under(&self.merged(&[claim], &[claim])).is_some());
        distinct
    }

    /// Returns what the claims say together. Where any of `all` contradict each other, both meanings stay possible.
    fn merged(&self, claims: &[&Claim], all: &[&Claim]) -> Statement {
        let entry = |symbol| {
            let sets = |claims: &[&Claim]| Vec::from_iter(claims.iter().filter_map(|claim| claim.tiles_of(symbol)));
            let common = |claims| sets(claims).into_iter().reduce(BitAnd::bitand);
            let is_disputed = common(all)?.is_empty();
            let tiles = if is_disputed { sets(all).into_iter().reduce(BitOr::bitor)? } else { common(claims)? };
            let first = claims.iter().find(|claim| claim.tiles_of(symbol).is_some())?;
            Some((symbol, tiles, first.table.place.clone()))
        };
        let names_walls = claims.iter().any(|claim| claim.names_walls(self.sample));
        Statement { entries: self.sample.indices().filter_map(entry).collect(), names_walls }
    }

    /// Notes the names that are not those of tiles.
    fn add_other_names(&mut self, claim: &Claim) {
        for &(symbol, definition) in &claim.definitions {
            let known = &mut self.known[symbol];
            let is_other = definition.meaning.tiles().is_empty() && !definition.name.is_empty();
            let is_open = known.source.is_none() && !known.is_mechanic;
            if is_other && is_open && claim.is_believed_on(self.sample, definition) {
                known.other_name = Some((definition.name.clone(), claim.table.place.clone()));
                known.is_mechanic = definition.meaning == Meaning::Mechanic;
            }
        }
    }

    /// Adds what the names of layers, of lists of points and of cells say.
    fn add_names(&mut self) {
        for (index, symbol) in self.sample.symbols.iter().enumerate() {
            let name = telling_name(self.sample, symbol).filter(|_| self.known[index].source.is_none());
            let Some((name, place)) = name else { continue };
            match vocabulary::meaning(name) {
                Meaning::Tiles(tiles) => {
                    self.accept_if_it_fits(Statement { entries: vec![(index, tiles, place)], names_walls: false });
                }
                Meaning::Mechanic => {
                    self.known[index].other_name = Some((name.into(), place));
                    self.known[index].is_mechanic = true;
                }
                Meaning::Unknown => {}
            }
        }
    }

    /// Takes the standard symbols at their word, if they give the levels a player, boxes and goals.
    fn add_standard_notation(&mut self) {
        let has_symbol = |text: &str| self.sample.symbols.iter().any(|symbol| symbol.text() == Some(text));
        // SOK has `B` and `P` for pieces on goals, but without `b` and `p` they are the game's own letters.
        let is_own_letter = |text: &&str| ["B", "P"].contains(text) && !has_symbol(&text.to_lowercase());
        let standard = |index: SymbolIndex| {
            let symbol = &self.sample.symbols[index];
            let tile = symbol.default.filter(|_| symbol.text().filter(is_own_letter).is_none())?;
            // A game that has its own name for `*` or `_` may use it for something else.
            let is_essential = matches!(tile, Tile::Wall | Tile::Player | Tile::Box | Tile::Goal);
            let is_doubtful = self.known[index].other_name.is_some() && !is_essential;
            (!is_doubtful).then(|| (index, TileSet::from(tile), "the standard notation".to_owned()))
        };
        let entries: Vec<_> = self.sample.indices().filter_map(standard).collect();
        let tiles = || entries.iter().flat_map(|(_, tiles, _)| tiles.tiles());
        let has = |characters: &str| tiles().any(|tile| characters.contains(tile.standard()));
        if has("@+") && has("$*") && has(".*+") {
            self.accept_if_it_fits(Statement { entries, names_walls: false });
        }
    }
}

/// Returns the name that says what a symbol is, with where it comes from: its own, that of its list, or that of its
/// only layer.
fn telling_name<'s>(sample: &'s Sample, symbol: &'s Symbol) -> Option<(&'s str, String)> {
    if let Some(name) = symbol.list_name() {
        return Some((name, "the level's keys".into()));
    }
    if let Some(word) = symbol.text().filter(|text| legend::is_word(text)) {
        return Some((word, "the words in the boards".into()));
    }
    let in_map = symbol.layers.first().filter(|_| symbol.layers.len() == 1).map(String::as_str);
    // The most common symbol of a grid is its background, so the grid's name is about the others.
    let is_background_for_it = |other: &Symbol| other.layer() == symbol.layer() && other.total > symbol.total;
    let in_grid = Some(symbol.layer()).filter(|it| !it.is_empty() && sample.symbols.iter().any(is_background_for_it));
    let layer = in_map.or(in_grid)?;
    // A layer called `ground` often has the walls too, so its name counts only in a map that has its walls elsewhere.
    let is_wall_elsewhere =
        |other: &Symbol| other.raw == RawSymbol::Named('#') || other.on_outline > 0 && !other.layers.contains(layer);
    let has_walls_elsewhere = in_map.is_some() && sample.symbols.iter().any(is_wall_elsewhere);
    let names_floor = vocabulary::meaning(layer).tiles().contains(Tile::Floor);
    (!names_floor || has_walls_elsewhere).then(|| (layer, format!("the name of the layer `{layer}`")))
}

impl Known {
    fn at_first(sample: &Sample, symbol: &Symbol, draft: &Draft) -> Self {
        let given = symbol.text().and_then(|text| draft.tile(symbol.layer(), text));
        let (allowed, source) = match (&symbol.raw, given, symbol.default) {
            (_, Some(tile), _) => (tile.into(), Some("pargate.toml")),
            (RawSymbol::Named(_) | RawSymbol::ListedPiece(_), _, Some(tile)) => (tile.into(), Some("its name")),
            (RawSymbol::Cell { text, .. }, ..) if text == "0" && sample.is_map => (TERRAIN, Some("the map's format")),
            (RawSymbol::Cell { text, .. }, ..) if text == " " => (TERRAIN, None),
            (RawSymbol::Cell { .. }, ..) => (TileSet::ALL, None),
            _ => (TileSet::of(&[Tile::Player, Tile::Box, Tile::Goal]), None),
        };
        Self { allowed, source: source.map(String::from), other_name: None, is_mechanic: false, hinted: TileSet::NONE }
    }
}
