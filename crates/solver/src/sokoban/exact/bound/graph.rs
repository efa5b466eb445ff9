//! The level as lists of cells and steps. The rest of the bound then compiles once, and not for each bitboard width.

use crate::game::square::Direction;
use crate::sokoban::exact::state_space::map::LevelMap;
use crate::sokoban::exact::state_space::moves::MoveGenerator;
use crate::sokoban::exact::storage::bitboard::{Bitboard, Cell};
use crate::sokoban::search_direction::SearchDirection;

pub struct RoomGraph {
    pub floor: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// The start and its symmetric images, since the search begins from all of them.
    pub starts: Vec<CellPosition>,
    /// The steps from each cell.
    steps: Vec<Vec<Step>>,
    /// For each cell, the cells to which or from which a box on it can be pushed.
    box_neighbors: Vec<Vec<Cell>>,
}

/// A position, with its boxes as a list.
pub struct CellPosition {
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

/// One step of the player.
#[derive(Clone, Copy)]
pub struct Step {
    pub to: Cell,
    /// Where a box on `to` is pushed, if a solution can make that push.
    pub beyond: Option<Cell>,
}

impl RoomGraph {
    pub fn new<const N: usize>(map: &LevelMap<N>) -> Self {
        // The pulls exclude more moves than the pushes do, and each undoes a push.
        let pulls = MoveGenerator::new(map, SearchDirection::Pull);
        let neighbor = |cell, direction| map.layout.shift(&Bitboard::single(cell), direction).first();
        let floor = map.floor.cells();
        let mut steps = vec![Vec::new(); 64 * N];
        let mut box_neighbors = vec![Vec::new(); 64 * N];
        for &from in &floor {
            for direction in Direction::ALL {
                let Some(to) = neighbor(from, direction) else { continue };
                let pullable = &pulls.movable[direction.opposite() as usize];
                let beyond = neighbor(to, direction).filter(|&beyond| pullable.contains(beyond));
                steps[usize::from(from)].push(Step { to, beyond });
                if let Some(beyond) = beyond {
                    box_neighbors[usize::from(to)].push(beyond);
                    box_neighbors[usize::from(beyond)].push(to);
                }
            }
        }
        let starts = map.symmetries.all().iter().map(|symmetry| CellPosition {
            boxes: symmetry.bits(&map.start.boxes).cells(),
            player: symmetry.cell(map.start.player),
        });
        Self { floor, goals: map.goals.cells(), starts: starts.collect(), steps, box_neighbors }
    }

    /// Returns the length of a vector that is indexed by cell.
    pub fn cell_count(&self) -> usize {
        self.steps.len()
    }

    pub fn steps(&self, from: Cell) -> &[Step] {
        &self.steps[usize::from(from)]
    }

    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.steps(cell).iter().map(|step| step.to)
    }

    pub fn box_neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.box_neighbors[usize::from(cell)].iter().copied()
    }

    /// Returns whether a box can be pushed to or from the cell.
    pub fn is_box_square(&self, cell: Cell) -> bool {
        !self.box_neighbors[usize::from(cell)].is_empty()
    }
}
