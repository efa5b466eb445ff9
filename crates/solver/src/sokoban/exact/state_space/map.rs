//! The level as bitboards, cropped to the player's room, and transposed if that saves words.

use std::sync::{Arc, OnceLock};

use super::symmetry::Symmetries;
use crate::game::square::{Direction, Square};
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::storage::bitboard::{Bitboard, Cell};
use crate::sokoban::exact::storage::cell_layout::CellLayout;
use crate::sokoban::exact::storage::entry_codec::EntryCodec;
use crate::sokoban::exact::storage::shard_hash::ShardHash;
use crate::sokoban::warehouse::Warehouse;

/// Everything about a level that stays fixed during the search.
pub struct LevelMap<const N: usize> {
    pub layout: CellLayout<N>,
    pub floor: Bitboard<N>,
    /// The floor that is not a dead square.
    pub live: Bitboard<N>,
    pub goals: Bitboard<N>,
    pub start: BitPosition<N>,
    pub symmetries: Symmetries,
    /// The shard hash and the entry codec are built on first use, since only a large search needs them.
    shard_hash: OnceLock<ShardHash>,
    entry_codec: OnceLock<Option<Arc<EntryCodec<N>>>>,
    /// The grid of the level as it was written, neither cropped nor transposed.
    level_grid: Grid,
    /// Each floor cell's index in `level_grid`.
    level_squares: Vec<Index>,
}

/// A position, with its boxes as a bitboard.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitPosition<const N: usize> {
    pub boxes: Bitboard<N>,
    pub player: Cell,
}

/// The player's room, in the coordinates of its bounding rectangle.
pub struct CroppedRoom {
    grid: Grid,
    /// The squares of the room, in `grid`.
    squares: Vec<Square>,
    /// The index of each of those squares in the uncropped level.
    indices: Vec<Index>,
}

impl CroppedRoom {
    pub fn new(level: &Warehouse) -> Self {
        let indices: Vec<Index> = level.grid.indices().filter(|&index| level.in_room(index)).collect();
        let mut squares: Vec<Square> = indices.iter().map(|&index| level.grid.square(index)).collect();
        let (grid, corner) = Grid::bounding_box(squares.iter().copied());
        squares.iter_mut().for_each(|square| *square = Square { x: square.x - corner.x, y: square.y - corner.y });
        Self { grid, squares, indices }
    }
}

impl<const N: usize> LevelMap<N> {
    /// Returns `None` if the room does not fit in `N` words.
    pub fn new(level: &Warehouse, crop: &CroppedRoom, start: &Position) -> Option<Self> {
        // These are the numbers of two symmetries in `Grid::transform`.
        const AS_GIVEN: usize = 0;
        const TRANSPOSED: usize = 4;
        let (grid, room, layout) = [AS_GIVEN, TRANSPOSED].into_iter().find_map(|orientation| {
            let (grid, _) = crop.grid.transform(orientation, Square { x: 0, y: 0 });
            let transformed = crop.squares.iter().map(|&square| crop.grid.transform(orientation, square));
            let room: Vec<Square> = transformed.map(|(_, image)| image).collect();
            let layout = CellLayout::<N>::new(grid, &room)?;
            Some((grid, room, layout))
        })?;
        let cell_of = |index| Some(layout.cell(room[crop.indices.binary_search(&index).ok()?]));

        let mut floor = Bitboard::EMPTY;
        let mut live = Bitboard::EMPTY;
        let mut goals = Bitboard::EMPTY;
        let mut level_squares = vec![0; 64 * N];
        for (&square, &index) in room.iter().zip(&crop.indices) {
            let cell = layout.cell(square);
            floor.insert(cell);
            if level.is_live(index) {
                live.insert(cell);
            }
            if level.is_goal(index) {
                goals.insert(cell);
            }
            level_squares[usize::from(cell)] = index;
        }
        // Boxes outside the room never move. They all stand on goals, or the level would have had an obstacle.
        let boxes = start.pieces.iter().filter_map(|&index| cell_of(index)).collect();
        Some(Self {
            floor,
            live,
            goals,
            start: BitPosition { boxes, player: cell_of(start.mover)? },
            symmetries: Symmetries::new(grid, &layout, &room, &goals),
            layout,
            shard_hash: OnceLock::new(),
            entry_codec: OnceLock::new(),
            level_grid: level.grid,
            level_squares,
        })
    }

    #[inline(always)]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Cell {
        self.layout.neighbor(cell, direction)
    }

    #[inline(always)]
    pub fn is_won(&self, boxes: &Bitboard<N>) -> bool {
        (*boxes & !self.goals).is_empty()
    }

    /// Returns all the squares that the player can walk to from `region`.
    #[inline(always)]
    pub fn flood_fill(&self, mut region: Bitboard<N>, boxes: &Bitboard<N>, effort: &mut u64) -> Bitboard<N> {
        loop {
            *effort += Effort::<N>::FLOOD_STEP;
            let next = region | self.layout.adjacent(&region) & !*boxes;
            if next == region {
                return region;
            }
            region = next;
        }
    }

    /// Yields the squares at a walking distance of 0, 1, 2 and so on from the position's player.
    pub fn distance_layers(&self, from: BitPosition<N>) -> impl Iterator<Item = Bitboard<N>> {
        let mut unvisited = self.floor & !from.boxes;
        std::iter::successors(Some(Bitboard::single(from.player)), move |layer| {
            unvisited = unvisited & !*layer;
            Some(self.layout.adjacent(layer) & unvisited).filter(|next| !next.is_empty())
        })
    }

    pub fn shard_hash(&self) -> &ShardHash {
        let square = |cell| self.level_grid.square(self.level_squares[usize::from(cell)]);
        let images = |cell| self.symmetries.all().iter().map(move |symmetry| square(symmetry.cell(cell)));
        self.shard_hash.get_or_init(|| ShardHash::new(&self.live, images))
    }

    /// Returns the shard that holds `boxes`, in a search with this many `shards`.
    pub fn shard(&self, boxes: &Bitboard<N>, shards: usize) -> usize {
        if shards == 1 { 0 } else { self.shard_hash().shard(boxes, shards) }
    }

    /// Returns the codec for packed entries, or `None` if this level's entries cannot be packed.
    pub fn entry_codec(&self) -> Option<&Arc<EntryCodec<N>>> {
        self.entry_codec.get_or_init(|| EntryCodec::new(self.floor, self.live).map(Arc::new)).as_ref()
    }

    /// Returns the direction from a floor cell to an adjacent one.
    pub fn direction(&self, from: Cell, to: Cell) -> Direction {
        Direction::ALL
            .into_iter()
            .find(|&direction| self.neighbor(from, direction) == to)
            .expect("the cells are neighbors")
    }

    /// Returns the Manhattan distance between two floor cells.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.level_grid.distance(self.level_squares[usize::from(from)], self.level_squares[usize::from(to)])
    }

    /// Returns the steps of a player who visits `cells` in order, in the orientation of the level as it was written.
    pub fn steps_along(&self, cells: &[Cell]) -> Vec<Direction> {
        let square = |cell| self.level_squares[usize::from(cell)];
        let step = |pair: &[Cell]| self.level_grid.direction(square(pair[0]), square(pair[1]));
        cells.windows(2).map(|pair| step(pair).expect("consecutive cells are adjacent")).collect()
    }
}
