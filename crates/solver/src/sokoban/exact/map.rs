//! The level as bitboards: cropped to the player's room, and turned if that saves words.

use std::sync::{Arc, OnceLock};

use super::bits::{Bits, Cell};
use super::districts::Districts;
use super::overlay::Overlay;
use super::packing::Packing;
use super::symmetry::Symmetries;
use crate::game::square::{Direction, Square};
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;
use crate::sokoban::warehouse::Warehouse;

pub(super) struct Map<const N: usize> {
    pub packing: Packing<N>,
    pub floor: Bits<N>,
    pub live: Bits<N>,
    pub goals: Bits<N>,
    pub start: BitPosition<N>,
    pub symmetries: Symmetries,
    districts: OnceLock<Districts>,
    overlay: OnceLock<Option<Arc<Overlay<N>>>>,
    level_grid: Grid,
    level_squares: Vec<Index>,
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BitPosition<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
}

/// The player's room, in the rectangle around it.
pub(super) struct Crop {
    grid: Grid,
    /// Each square, and its index in the level.
    squares: Vec<Square>,
    indices: Vec<Index>,
}

impl Crop {
    pub fn new(level: &Warehouse) -> Self {
        let indices: Vec<Index> = level.grid.indices().filter(|&index| level.in_room(index)).collect();
        let mut squares: Vec<Square> = indices.iter().map(|&index| level.grid.square(index)).collect();
        let (grid, corner) = Grid::around(squares.iter().copied());
        squares.iter_mut().for_each(|square| *square = Square { x: square.x - corner.x, y: square.y - corner.y });
        Self { grid, squares, indices }
    }
}

impl<const N: usize> Map<N> {
    /// `None` if the room does not fit in `N` words.
    pub fn new(level: &Warehouse, crop: &Crop, start: &Position) -> Option<Self> {
        const AS_GIVEN: usize = 0;
        const TRANSPOSED: usize = 4;
        let (grid, room, packing) = [AS_GIVEN, TRANSPOSED].into_iter().find_map(|turn| {
            let (grid, _) = crop.grid.turn(turn, Square { x: 0, y: 0 });
            let room: Vec<Square> = crop.squares.iter().map(|&square| crop.grid.turn(turn, square).1).collect();
            let packing = Packing::<N>::new(grid, &room)?;
            Some((grid, room, packing))
        })?;
        let cell_of = |index| Some(packing.cell(room[crop.indices.binary_search(&index).ok()?]));

        let mut floor = Bits::EMPTY;
        let mut live = Bits::EMPTY;
        let mut goals = Bits::EMPTY;
        let mut level_squares = vec![0; 64 * N];
        for (&square, &index) in room.iter().zip(&crop.indices) {
            let cell = packing.cell(square);
            floor.insert(cell);
            if level.is_live(index) {
                live.insert(cell);
            }
            if level.is_goal(index) {
                goals.insert(cell);
            }
            level_squares[usize::from(cell)] = index;
        }
        // Boxes outside the room never move, and without an obstacle they all stand on goals.
        let boxes = start.pieces.iter().filter_map(|&index| cell_of(index)).collect();
        Some(Self {
            floor,
            live,
            goals,
            start: BitPosition { boxes, player: cell_of(start.mover)? },
            symmetries: Symmetries::new(grid, &packing, &room, &goals),
            packing,
            districts: OnceLock::new(),
            overlay: OnceLock::new(),
            level_grid: level.grid,
            level_squares,
        })
    }

    #[inline(always)]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Cell {
        self.packing.neighbor(cell, direction)
    }

    /// All that can be walked to from `region`.
    #[inline(always)]
    pub fn flood(&self, mut region: Bits<N>, boxes: &Bits<N>, effort: &mut u64) -> Bits<N> {
        loop {
            *effort += 2 * Bits::<N>::EFFORT;
            let wider = region | self.packing.around(&region) & !*boxes;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// The squares that are 0, 1, 2 and more steps of walking from a position.
    pub fn rings(&self, from: BitPosition<N>) -> impl Iterator<Item = Bits<N>> {
        let mut open = self.floor & !from.boxes;
        std::iter::successors(Some(Bits::single(from.player)), move |ring| {
            open = open & !*ring;
            Some(self.packing.around(ring) & open).filter(|wider| !wider.is_empty())
        })
    }

    pub fn districts(&self) -> &Districts {
        let square = |cell| self.level_grid.square(self.level_squares[usize::from(cell)]);
        self.districts.get_or_init(|| Districts::new(&self.live, &self.symmetries, square))
    }

    /// Which of so many shards holds the boxes.
    pub fn shard(&self, boxes: &Bits<N>, shards: usize) -> usize {
        if shards == 1 { 0 } else { self.districts().shard(boxes, shards) }
    }

    pub fn overlay(&self) -> Option<&Arc<Overlay<N>>> {
        self.overlay.get_or_init(|| Overlay::new(self.floor, self.live).map(Arc::new)).as_ref()
    }

    /// The direction from a floor cell to one beside it.
    pub fn direction(&self, from: Cell, to: Cell) -> Direction {
        Direction::ALL.into_iter().find(|&way| self.neighbor(from, way) == to).expect("the cells are neighbors")
    }

    /// The steps between two floor cells, if there were no walls.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.level_grid.distance(self.level_squares[usize::from(from)], self.level_squares[usize::from(to)])
    }

    /// The steps, as the level is drawn, of a player who visits `cells` in order.
    pub fn steps_along(&self, cells: &[Cell]) -> Vec<Direction> {
        let square = |cell| self.level_squares[usize::from(cell)];
        let step = |pair: &[Cell]| self.level_grid.direction(square(pair[0]), square(pair[1]));
        cells.windows(2).map(|pair| step(pair).expect("a route has no gaps")).collect()
    }
}
