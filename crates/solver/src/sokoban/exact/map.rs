//! The level as bitboards: cropped to the player's room, and turned if that saves words.

use super::bits::{Bits, Cell, Packing};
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
    /// Meaningful only where both cells are floor.
    neighbors: Vec<[Cell; 4]>,
    level_grid: Grid,
    level_squares: Vec<Index>,
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BitPosition<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
}

/// The rectangle around the room.
pub(super) struct Crop {
    grid: Grid,
    corner: Square,
}

impl Crop {
    pub fn new(level: &Warehouse) -> Self {
        let room = level.grid.indices().filter(|&index| level.in_room(index));
        let (grid, corner) = Grid::around(room.map(|index| level.grid.square(index)));
        Self { grid, corner }
    }
}

impl<const N: usize> Map<N> {
    /// `None` if the room does not fit in `N` words.
    pub fn new(level: &Warehouse, crop: &Crop, start: &Position) -> Option<Self> {
        const AS_GIVEN: usize = 0;
        const TRANSPOSED: usize = 4;
        let (turn, grid, packing) = [AS_GIVEN, TRANSPOSED].into_iter().find_map(|turn| {
            let (grid, _) = crop.grid.turn(turn, Square { x: 0, y: 0 });
            Some((turn, grid, Packing::<N>::new(grid)?))
        })?;
        let place = |index| {
            let Square { x, y } = level.grid.square(index);
            crop.grid.turn(turn, Square { x: x - crop.corner.x, y: y - crop.corner.y }).1
        };

        let mut floor = Bits::EMPTY;
        let mut live = Bits::EMPTY;
        let mut goals = Bits::EMPTY;
        let mut neighbors = vec![[0; 4]; 64 * N];
        let mut level_squares = vec![0; 64 * N];
        let mut room = Vec::with_capacity(grid.area());
        for index in level.grid.indices().filter(|&index| level.in_room(index)) {
            let square = place(index);
            let cell = packing.cell(square);
            room.push(square);
            floor.insert(cell);
            if level.is_live(index) {
                live.insert(cell);
            }
            if level.is_goal(index) {
                goals.insert(cell);
            }
            level_squares[usize::from(cell)] = index;
            neighbors[usize::from(cell)] = Direction::ALL.map(|direction| {
                grid.neighbor(grid.index(square), direction).map_or(cell, |next| packing.cell(grid.square(next)))
            });
        }
        // Boxes outside the room never move, and without an obstacle they all stand on goals.
        let boxes = start.pieces.iter().filter(|&&index| level.in_room(index));
        Some(Self {
            packing,
            floor,
            live,
            goals,
            start: BitPosition {
                boxes: boxes.map(|&index| packing.cell(place(index))).collect(),
                player: packing.cell(place(start.mover)),
            },
            symmetries: Symmetries::new(grid, packing, &room, &floor, &goals),
            neighbors,
            level_grid: level.grid,
            level_squares,
        })
    }

    #[inline(always)]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbors[usize::from(cell)][direction as usize]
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
