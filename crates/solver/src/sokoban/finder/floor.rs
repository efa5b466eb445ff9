//! The squares that matter to the finder, numbered without gaps.

use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::sokoban::way::Way;

/// A square of the floor, or from [`Floor::area`] up a wall: all the wall squares that touch, if only by a corner.
pub(super) type Cell = usize;

/// A square of the floor, as it is stored in bulk.
pub(super) type PackedCell = u16;

/// The steps to the eight squares around one, clockwise from the left.
const RING: [(isize, isize); 8] = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

pub(super) struct Floor {
    grid: Grid,
    /// The level's square for each of the floor's, in order.
    squares: Vec<Index>,
    /// A wall is its own neighbor.
    neighbors: Vec<[Cell; 4]>,
    rings: Vec<[Cell; 8]>,
    /// Random numbers for a box on each square, and for the player.
    keys: Vec<[u64; 2]>,
}

/// What it takes to move a box by one square.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub to: Cell,
    /// The side of the box that the player is on, before and after.
    pub side: Direction,
    /// The square that the box, or for a pull the player, moves onto.
    pub ahead: Cell,
}

impl Floor {
    /// `squares` are sorted, and all else is wall.
    pub fn new(grid: Grid, squares: Vec<Index>) -> Self {
        // With a border, so that every square of the floor has a whole ring.
        let width = grid.width + 2;
        let height = grid.height + 2;
        let place = |index| (grid.square(index).y + 1) * width + grid.square(index).x + 1;
        let beside = |place: usize, (right, down): (isize, isize)| {
            let x = (place % width).checked_add_signed(right).filter(|&x| x < width)?;
            let y = (place / width).checked_add_signed(down).filter(|&y| y < height)?;
            Some(y * width + x)
        };
        let mut cells: Vec<Option<Cell>> = vec![None; width * height];
        squares.iter().enumerate().for_each(|(cell, &index)| cells[place(index)] = Some(cell));
        let mut count = squares.len();
        for first in 0..cells.len() {
            if cells[first].is_some() {
                continue;
            }
            let mut pending = vec![first];
            while let Some(next) = pending.pop() {
                if cells[next].is_none() {
                    cells[next] = Some(count);
                    pending.extend(RING.into_iter().filter_map(|step| beside(next, step)));
                }
            }
            count += 1;
        }

        let ring = |&index| RING.map(|step| beside(place(index), step).and_then(|it| cells[it]).expect("a border"));
        let rings: Vec<[Cell; 8]> = squares.iter().map(ring).collect();
        let of_floor = rings.iter().map(|ring| Direction::ALL.map(|direction| ring[2 * direction as usize]));
        let neighbors = of_floor.chain((squares.len()..count).map(|wall| [wall; 4])).collect();
        let mut random = fastrand::Rng::with_seed(0);
        let keys = squares.iter().map(|_| [random.u64(..), random.u64(..)]).collect();
        Self { grid, squares, neighbors, rings, keys }
    }

    pub fn area(&self) -> usize {
        self.squares.len()
    }

    /// How many there are, with the walls.
    pub fn cells(&self) -> usize {
        self.neighbors.len()
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        cell >= self.area()
    }

    pub fn cell_at(&self, square: Index) -> Option<Cell> {
        self.squares.binary_search(&square).ok()
    }

    #[inline(always)]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbors[cell][direction as usize]
    }

    #[inline(always)]
    pub fn neighbors(&self, cell: Cell) -> [Cell; 4] {
        self.neighbors[cell]
    }

    /// The eight cells around a square, clockwise from the left.
    #[inline(always)]
    pub fn ring(&self, cell: Cell) -> &[Cell; 8] {
        &self.rings[cell]
    }

    #[inline(always)]
    pub fn shift(&self, way: Way, from: Cell, direction: Direction) -> Shift {
        let to = self.neighbor(from, direction);
        match way {
            Way::Push => Shift { to, side: direction.opposite(), ahead: to },
            Way::Pull => Shift { to, side: direction, ahead: self.neighbor(to, direction) },
        }
    }

    /// The steps between two squares, if there were no walls.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.grid.distance(self.squares[from], self.squares[to])
    }

    /// A table of which cells are among `cells`.
    pub fn marks(&self, cells: &[Cell]) -> Vec<bool> {
        let mut marks = vec![false; self.cells()];
        cells.iter().for_each(|&cell| marks[cell] = true);
        marks
    }

    /// Positions are told apart by these alone. A collision can cost a solution, and cannot make one.
    pub fn hash(&self, boxes: &[Cell]) -> u64 {
        boxes.iter().fold(0, |hash, &cell| hash ^ self.box_key(cell))
    }

    pub fn box_key(&self, cell: Cell) -> u64 {
        self.keys[cell][0]
    }

    pub fn player_key(&self, cell: Cell) -> u64 {
        self.keys[cell][1]
    }
}

/// The boxes after the one at `from` has gone to `to`.
pub(super) fn moved(boxes: &[Cell], from: Cell, to: Cell) -> Vec<Cell> {
    boxes.iter().map(|&cell| if cell == from { to } else { cell }).collect()
}
