//! Tries the readings of a pack, to find those that fit. No level is solved here.

use pargate_levels::config::legend::Tile;
use pargate_levels::inspect::RawSymbol;

use super::fit::{Fit, Fits};
use super::reading::{PointConvention, Reading, Room, Variant};
use super::sample::{Sample, SampleLevel, SymbolIndex};
use crate::init::tile_set::TileSet;

/// The most squares to draw for one list of readings, which takes a fraction of a second.
const MAX_SQUARES_DRAWN: usize = 4_000_000;
/// The search stops when this many readings fit.
const MAX_FITS: usize = 2_000;
/// A pack with more kinds of square than this is a picture, unless its code explains them.
const MAX_UNEXPLAINED_SYMBOLS: usize = 24;
/// The most ways to try for the symbols that are not pieces.
const MAX_TERRAINS: usize = 200;

/// The tile of each symbol, where that is chosen.
type Assignment = Vec<Option<Tile>>;

/// Returns the readings that fit, among those in which each symbol is one of its `allowed` tiles.
pub(super) fn fits(sample: &Sample, allowed: &[TileSet]) -> Fits {
    let search = FitSearch { sample, allowed };
    let is_open = |&symbol: &SymbolIndex| sample.symbols[symbol].text().is_some() && allowed[symbol] == TileSet::ALL;
    if sample.indices().filter(is_open).count() > MAX_UNEXPLAINED_SYMBOLS {
        return Fits::default();
    }
    let mut found = Vec::new();
    let mut is_partial = false;
    let mut squares_drawn = 0;
    for has_spare_goals in [false, true] {
        for pieces in search.piece_assignments(has_spare_goals) {
            let (terrains, lacks_some) = search.terrains(&pieces);
            is_partial |= lacks_some;
            for tiles in &terrains {
                if squares_drawn > MAX_SQUARES_DRAWN || found.len() > MAX_FITS {
                    return Fits::best_of(sample, found, true);
                }
                for points in search.conventions(tiles) {
                    squares_drawn += sample.area();
                    found.extend(search.fit(tiles, points, has_spare_goals));
                }
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    Fits::best_of(sample, found, is_partial)
}

fn assigned(tiles: &Assignment, symbol: SymbolIndex, tile: Tile) -> Assignment {
    let mut tiles = tiles.clone();
    tiles[symbol] = Some(tile);
    tiles
}

struct FitSearch<'a> {
    sample: &'a Sample,
    allowed: &'a [TileSet],
}

impl FitSearch<'_> {
    /// Returns whether the evidence already names a symbol for the tile.
    fn is_known(&self, tile: Tile) -> bool {
        self.allowed.iter().any(|allowed| allowed.only() == Some(tile))
    }

    fn are_pieces_known(&self) -> bool {
        self.is_known(Tile::Box) && self.is_known(Tile::Goal)
    }

    /// Returns whether that many levels are enough. If the pieces are known, half of the levels may be broken.
    fn is_most(&self, levels: usize) -> bool {
        2 * levels + usize::from(self.are_pieces_known()) > self.sample.levels.len()
    }

    /// Returns the ways to choose a symbol for each piece so that the counts are right. A box on a goal leaves the
    /// counts as they are, so its symbol is chosen with the walls and the floor.
    fn piece_assignments(&self, has_spare_goals: bool) -> Vec<Assignment> {
        let has_one_player = |level: &SampleLevel, tiles: &Assignment| self.count(level, tiles, "@+") == 1;
        let has_its_goals = |level: &SampleLevel, tiles: &Assignment| {
            let boxes = self.count(level, tiles, "$*");
            let goals = self.count(level, tiles, ".*+");
            has_one_player(level, tiles) && boxes > 0 && (goals == boxes || has_spare_goals && goals > boxes)
        };
        let holds = |tiles: &Assignment, test: &dyn Fn(&SampleLevel, &Assignment) -> bool| {
            self.is_most(self.sample.levels.iter().filter(|level| test(level, tiles)).count())
        };
        let with = |assignments: Vec<Assignment>, tile| assignments.into_iter().flat_map(move |it| self.with(it, tile));

        let players = with(with(self.stated_assignments(), Tile::Player).collect(), Tile::PlayerOnGoal);
        let players = players.filter(|tiles| holds(tiles, &has_one_player) && self.starts_mostly_off_goals(tiles));
        let all = with(with(players.collect(), Tile::Box).collect(), Tile::Goal);
        all.filter(|tiles| holds(tiles, &has_its_goals) && self.has_box_to_move(tiles)).collect()
    }

    /// Returns the ways to give a tile to each symbol that the evidence shows to be a piece, or one certain tile.
    fn stated_assignments(&self) -> Vec<Assignment> {
        let mut assignments = vec![Vec::from_iter(self.allowed.iter().map(|allowed| allowed.only()))];
        for (symbol, allowed) in self.allowed.iter().enumerate() {
            let is_piece = !allowed.contains(Tile::Floor) && !allowed.contains(Tile::Wall);
            if is_piece && self.sample.symbols[symbol].text().is_some() && assignments.len() <= MAX_TERRAINS {
                let choices = |tiles: Assignment| allowed.tiles().map(move |tile| assigned(&tiles, symbol, tile));
                assignments = assignments.into_iter().flat_map(choices).collect();
            }
        }
        assignments
    }

    fn has_box_to_move(&self, tiles: &Assignment) -> bool {
        tiles.contains(&Some(Tile::Box)) || self.is_known(Tile::BoxOnGoal)
    }

    /// Returns each way to give `tile` to one more symbol, and last the assignment as it is.
    fn with(&self, tiles: Assignment, tile: Tile) -> Vec<Assignment> {
        // A grid may repeat the pieces that are listed beside it.
        let has_symbol = |is_listed: bool| {
            self.sample.indices().any(|it| tiles[it] == Some(tile) && self.sample.symbols[it].is_listed() == is_listed)
        };
        let is_free = |&symbol: &SymbolIndex| {
            let is_taken = has_symbol(false) || self.sample.symbols[symbol].is_listed() && has_symbol(true);
            tiles[symbol].is_none() && self.allowed[symbol].contains(tile) && !is_taken
        };
        let extended = |symbol| assigned(&tiles, symbol, tile);
        self.sample.indices().filter(is_free).map(extended).chain([tiles.clone()]).collect()
    }

    /// Counts the squares whose tile is among the `standard` characters, in the grid or in the lists beside it.
    fn count(&self, level: &SampleLevel, tiles: &Assignment, standard: &str) -> usize {
        let in_part = |is_listed: bool| {
            let has_tile = |&symbol: &SymbolIndex| {
                self.sample.symbols[symbol].is_listed() == is_listed
                    && tiles[symbol].is_some_and(|tile| standard.contains(tile.standard()))
            };
            self.sample.indices().filter(has_tile).map(|symbol| level.points[symbol].len()).sum::<usize>()
        };
        in_part(false).max(in_part(true))
    }

    fn total(&self, tiles: &Assignment, tile: Tile) -> usize {
        self.sample
            .indices()
            .filter(|&symbol| tiles[symbol] == Some(tile))
            .map(|it| self.sample.symbols[it].total)
            .sum()
    }

    /// In any real pack, the player starts off a goal more often than on one.
    fn starts_mostly_off_goals(&self, tiles: &Assignment) -> bool {
        self.is_known(Tile::PlayerOnGoal) || self.total(tiles, Tile::PlayerOnGoal) <= self.total(tiles, Tile::Player)
    }

    /// Returns the ways to make the remaining symbols floor, wall or a box on a goal, those with the most floor first.
    /// The flag says whether some were left out.
    fn terrains(&self, pieces: &Assignment) -> (Vec<Assignment>, bool) {
        let symbols = &self.sample.symbols;
        let mut rest: Vec<_> =
            self.sample.indices().filter(|&it| pieces[it].is_none() && symbols[it].list_name().is_none()).collect();
        rest.sort_by_key(|&symbol| std::cmp::Reverse(symbols[symbol].total));
        let mut terrains = vec![pieces.clone()];
        let mut is_partial = false;
        for symbol in rest {
            let is_crowded = terrains.len() > MAX_TERRAINS / 3;
            let extensions = |tiles: &Assignment| {
                // A pack seldom starts with more than two thirds of its boxes on goals.
                let may_be_placed_box = !tiles.contains(&Some(Tile::BoxOnGoal))
                    && symbols[symbol].total <= 2 * self.total(pieces, Tile::Box)
                    || !self.allowed[symbol].contains(Tile::Floor);
                let choices = [Tile::Floor, Tile::Wall].into_iter().chain(may_be_placed_box.then_some(Tile::BoxOnGoal));
                let choices: Vec<_> = choices.filter(|&tile| self.allowed[symbol].contains(tile)).collect();
                let is_cut = is_crowded && choices.len() > 1;
                is_partial |= is_cut;
                let extended = |tile| assigned(tiles, symbol, tile);
                choices.into_iter().filter(|&tile| !is_cut || tile == Tile::Wall).map(extended).collect::<Vec<_>>()
            };
            terrains = terrains.iter().flat_map(extensions).collect();
        }
        (terrains, is_partial)
    }

    fn conventions(&self, tiles: &Assignment) -> impl Iterator<Item = PointConvention> + use<> {
        let is_placing = |it: SymbolIndex| {
            tiles[it].is_some() && matches!(self.sample.symbols[it].raw, RawSymbol::List(_) | RawSymbol::ListedPiece(_))
        };
        let all = [(false, 0), (true, 0), (false, 1), (true, 1)];
        let count = if self.sample.indices().any(is_placing) { all.len() } else { 1 };
        all.into_iter().take(count).map(|(has_row_first, origin)| PointConvention { has_row_first, origin })
    }

    /// Returns the reading with the fewest departures under which these tiles fit, if there is one.
    fn fit(&self, tiles: &Assignment, points: PointConvention, has_spare_goals: bool) -> Option<Fit> {
        let reading = Reading { tiles: tiles.clone(), points, variant: Variant::STANDARD };
        let rooms = reading.rooms(self.sample);
        let count = |variant: Variant| {
            // If the pieces are known, a box that is walled off makes its level unsolvable, and not the reading wrong.
            let may_be_divided = self.are_pieces_known() && !variant.edge_is_wall;
            let fits = |room: &&Room| {
                room.is_valid(variant) && (room.is_connected || may_be_divided) && !room.has_too_many_goals()
            };
            rooms.iter().flatten().filter(fits).count()
        };
        let mut variants = Variant::ALL.into_iter().filter(|variant| variant.has_spare_goals == has_spare_goals);
        let variant = variants.find(|&variant| self.is_most(count(variant)))?;
        let is_connected_somewhere = rooms.iter().flatten().any(|room| room.is_connected) || rooms.len() == 1;
        let count = count(variant);
        is_connected_somewhere.then_some(Fit { reading: Reading { variant, ..reading }, rooms, count })
    }
}
