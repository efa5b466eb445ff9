//! The readings that fit a pack: those that give most of its levels one player, a goal for each box, and walls that
//! enclose them all.

use std::cmp::Reverse;

use pargate_levels::config::legend::Tile;

use super::reading::{Reading, Room, Variant};
use super::sample::{Sample, SampleLevel, SymbolIndex};

/// A reading may fit this many levels fewer than the best one, since the levels that it misses may be broken.
const MAX_BROKEN_LEVELS: usize = 2;

/// A reading with the levels as it has them.
#[derive(Clone)]
pub(super) struct Fit {
    pub reading: Reading,
    pub rooms: Vec<Option<Room>>,
    /// The number of levels that fit.
    pub count: usize,
}

#[derive(Default, Clone)]
pub(super) struct Fits {
    /// The readings that need the fewest departures from standard Sokoban. No two play alike.
    pub fits: Vec<Fit>,
    /// Whether there were too many readings to try, so that the right one may be missing.
    pub is_partial: bool,
}

impl Fit {
    /// Returns the level at `index`, if the gate would accept it.
    pub fn room(&self, index: usize) -> Option<&Room> {
        self.rooms[index].as_ref().filter(|room| room.is_valid(self.reading.variant))
    }

    /// Returns the levels that the gate would accept.
    pub fn valid_levels<'a>(&'a self, sample: &'a Sample) -> impl Iterator<Item = (&'a SampleLevel, &'a Room)> {
        sample.levels.iter().enumerate().filter_map(|(index, level)| Some((level, self.room(index)?)))
    }

    /// Returns the symbols that are floor, and that the player can step on somewhere.
    pub fn reached_floors(&self, sample: &Sample) -> Vec<SymbolIndex> {
        let is_reached = |&symbol: &SymbolIndex| self.valid_levels(sample).any(|(it, room)| room.reaches(it, symbol));
        self.symbols_of(Tile::Floor).filter(is_reached).collect()
    }

    fn symbols_of(&self, tile: Tile) -> impl Iterator<Item = SymbolIndex> {
        self.reading.tiles.iter().zip(0..).filter(move |&(&own, _)| own == Some(tile)).map(|(_, symbol)| symbol)
    }

    /// Returns whether the two readings give the same board wherever both give one.
    fn plays_like(&self, other: &Self) -> bool {
        (0..self.rooms.len())
            .filter_map(|index| self.room(index).zip(other.room(index)))
            .all(|(own, other)| own == other)
    }

    /// Returns whether this reading differs from `other` only by walls where that has floor.
    fn only_adds_walls_to(&self, other: &Self) -> bool {
        let mut pairs = self.reading.tiles.iter().zip(&other.reading.tiles);
        pairs.all(|(&own, &other)| own == other || (own, other) == (Some(Tile::Wall), Some(Tile::Floor)))
    }

    /// Returns the symbol that encloses the rooms all by itself, with a floor and all the pieces inside.
    fn enclosing_symbol(&self, sample: &Sample) -> Option<SymbolIndex> {
        let is_touched = |&wall: &SymbolIndex| self.valid_levels(sample).any(|(level, room)| room.touches(level, wall));
        let [wall] = Vec::from_iter(self.symbols_of(Tile::Wall).filter(is_touched))[..] else { return None };
        let connected = self.valid_levels(sample).filter(|(_, room)| room.is_connected).count();
        let is_enclosing = !self.reading.variant.edge_is_wall && 2 * connected > sample.len();
        (is_enclosing && !self.reached_floors(sample).is_empty()).then_some(wall)
    }
}

impl Fits {
    /// Keeps the fits with the fewest departures and nearly the most levels, and one of any that play alike. A notation
    /// without a symbol for floor counts as a departure too.
    pub fn best_of(sample: &Sample, mut fits: Vec<Fit>, is_partial: bool) -> Self {
        // A point with the keys `x` and `y` means what it says, unless that does not fit.
        let swaps_keys = |fit: &Fit| fit.reading.points.has_row_first && !sample.has_pairs;
        let departures = |fit: &Fit| (fit.reading.variant, swaps_keys(fit), fit.reached_floors(sample).is_empty());
        let fewest = fits.iter().map(departures).min();
        fits.retain(|fit| Some(departures(fit)) == fewest);
        fits.sort_by_key(|fit| Reverse(fit.count));
        let most = fits.first().map_or(0, |fit| fit.count);
        fits.retain(|fit| fit.count + MAX_BROKEN_LEVELS >= most);
        Self { fits: with_inner_walls(sample, distinct(fits)), is_partial }
    }

    pub fn variant(&self) -> Option<Variant> {
        self.fits.first().map(|fit| fit.reading.variant)
    }
}

/// Keeps the first of any fits that play alike. `fits` is sorted by the number of levels that fit, from the most.
fn distinct(fits: Vec<Fit>) -> Vec<Fit> {
    let mut kept: Vec<Fit> = Vec::new();
    for fit in fits {
        match kept.iter_mut().find(|earlier| earlier.plays_like(&fit)) {
            // If the outside is taken for a wall, it hides a gap in the real wall of one level.
            Some(earlier) if earlier.count == fit.count + 1 && earlier.only_adds_walls_to(&fit) => *earlier = fit,
            Some(_) => {}
            None => kept.push(fit),
        }
    }
    kept
}

/// Drops the fits that take a room's wall for a second floor, and what lies outside it for the wall. Such a reading
/// makes every level easier, so no search could refute it.
fn with_inner_walls(sample: &Sample, mut fits: Vec<Fit>) -> Vec<Fit> {
    let walls: Vec<_> = fits.iter().filter_map(|fit| fit.enclosing_symbol(sample)).collect();
    let walks_on_wall = |fit: &Fit| {
        let floors = fit.reached_floors(sample);
        floors.len() > 1 && floors.iter().any(|floor| walls.contains(floor))
    };
    if !fits.iter().all(walks_on_wall) {
        fits.retain(|fit| !walks_on_wall(fit));
    }
    fits
}
