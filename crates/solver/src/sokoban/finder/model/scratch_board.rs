//! A reusable board on which the finder examines one position at a time, to avoid allocating tables for each.

use std::sync::Arc;

use super::box_search::{BoxSearch, BoxState};
use super::floor::{Cell, Floor};
use super::sides::Sides;
use crate::game::square::Direction;
use crate::sokoban::finder::effort;
use crate::sokoban::search_direction::SearchDirection;

/// The number of a region: a connected part of the floor that boxes and walls separate from the rest.
pub(crate) type Region = u16;
/// Marks a free square that no flood fill has reached.
const UNNUMBERED: Region = 0;
/// The region that the player is in. The other regions get the numbers after it.
const PLAYER_REGION: Region = 1;
/// Marks a box or a wall.
const BLOCKED: Region = Region::MAX;

/// The position that was loaded last, and the buffers for examining it. All parts of a lane share one board, so a
/// caller must load its position again after other code has used the board.
pub(crate) struct ScratchBoard {
    pub floor: Arc<Floor>,
    /// The effort of the board's owner since it was last charged to the meter.
    pub effort: u64,
    /// The most recent search of one box's moves.
    pub box_search: BoxSearch,
    boxes: Vec<Cell>,
    /// Whether the clusters in `box_search` are those of `boxes`.
    has_clusters: bool,
    /// The region of each cell.
    regions: Vec<Region>,
    /// The number of squares in the player's region.
    player_squares: usize,
    /// The squares that have been filled, in order, with one spare slot for the flood fill's unconditional write. The
    /// end of this list is the flood fill's queue.
    filled: Vec<Cell>,
    /// The index in `filled` at which each flood fill started, followed by the number of filled squares.
    fill_starts: Vec<usize>,
    /// A `live` table that allows every side of every cell.
    all_live: Vec<Sides>,
}

/// What [`ScratchBoard::load`] computes about a position.
pub(crate) struct LoadedPosition {
    /// The position's hash, which is the same wherever in its region the player stands.
    pub hash: u64,
    /// The number of squares in the player's region.
    pub region_size: usize,
}

impl ScratchBoard {
    pub fn new(floor: Arc<Floor>) -> Self {
        Self {
            effort: 0,
            box_search: BoxSearch::new(&floor),
            boxes: Vec::new(),
            has_clusters: false,
            regions: vec![BLOCKED; floor.cells()],
            player_squares: 0,
            filled: vec![0; floor.area() + 1],
            fill_starts: vec![0],
            all_live: vec![Sides::ALL; floor.cells()],
            floor,
        }
    }

    /// Replaces the board's position, and flood-fills the player's region.
    pub fn load(&mut self, boxes: &[Cell], player: Cell) -> LoadedPosition {
        self.place(boxes);
        self.player_squares = self.flood(player, PLAYER_REGION);
        let first = self.regions.iter().position(|&region| region == PLAYER_REGION).unwrap_or(player);
        LoadedPosition { hash: self.floor.hash(boxes) ^ self.floor.player_key(first), region_size: self.player_squares }
    }

    /// Loads `boxes` without a player, and returns one square of each region.
    pub fn regions_with(&mut self, boxes: &[Cell]) -> Vec<Cell> {
        self.place(boxes);
        self.number_other_regions()
    }

    /// Numbers the regions other than the player's, and returns one square of each.
    pub fn number_other_regions(&mut self) -> Vec<Cell> {
        let mut representatives = Vec::new();
        let mut unnumbered = self.squares_out_of_reach();
        for cell in 0..self.floor.area() {
            if unnumbered == 0 {
                break;
            }
            if self.regions[cell] == UNNUMBERED {
                representatives.push(cell);
                unnumbered -= self.flood(cell, PLAYER_REGION + representatives.len() as Region);
            }
        }
        self.effort += effort::scan_for_regions(&self.floor);
        representatives
    }

    /// The number of free squares that are not in the player's region.
    pub fn squares_out_of_reach(&self) -> usize {
        self.floor.area() - self.boxes.len() - self.player_squares
    }

    /// Changes the order of the board's boxes to that of `boxes`, which must hold the same squares.
    pub fn reorder_boxes(&mut self, boxes: &[Cell]) {
        self.boxes.copy_from_slice(boxes);
    }

    /// The squares of a region. No box may have been removed since the regions were numbered.
    pub fn squares_of(&self, region: Region) -> &[Cell] {
        let fill = usize::from(region - PLAYER_REGION);
        &self.filled[self.fill_starts[fill]..self.fill_starts[fill + 1]]
    }

    pub fn boxes(&self) -> &[Cell] {
        &self.boxes
    }

    #[inline(always)]
    pub fn region(&self, cell: Cell) -> Region {
        self.regions[cell]
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.regions[cell] != BLOCKED
    }

    #[inline(always)]
    pub fn player_reaches(&self, cell: Cell) -> bool {
        self.regions[cell] == PLAYER_REGION
    }

    /// Whether the player can walk to the box on `cell` and shift it in `direction`, onto a square that is `live` for
    /// the player's side.
    #[inline(always)]
    pub fn can_shift(
        &self,
        search_direction: SearchDirection,
        cell: Cell,
        direction: Direction,
        live: &[Sides],
    ) -> bool {
        let shift = self.floor.shift(search_direction, cell, direction);
        self.player_reaches(self.floor.neighbor(cell, shift.side))
            && self.is_free(shift.ahead)
            && live[shift.to].has(shift.side)
    }

    /// Whether the box on `cell` can be shifted in any direction.
    #[inline(always)]
    pub fn can_move(&self, search_direction: SearchDirection, cell: Cell, live: &[Sides]) -> bool {
        Direction::ALL.into_iter().any(|direction| self.can_shift(search_direction, cell, direction, live))
    }

    /// Removes each box for which `should_remove` is true, and repeats until a pass removes none. The player's region
    /// grows through the square of each removed box.
    #[inline(always)]
    pub fn remove_boxes(&mut self, mut should_remove: impl FnMut(&mut Self, Cell) -> bool) {
        loop {
            let before = self.boxes.len();
            self.effort += effort::TEST_REMOVAL * before as u64;
            let mut index = 0;
            while let Some(&cell) = self.boxes.get(index) {
                if should_remove(self, cell) {
                    self.boxes.swap_remove(index);
                    self.has_clusters = false;
                    self.player_squares += self.flood(cell, PLAYER_REGION);
                } else {
                    index += 1;
                }
            }
            if self.boxes.len() == before {
                return;
            }
        }
    }

    /// Repeatedly removes the boxes that can move, which leaves only the frozen ones.
    pub fn keep_frozen_boxes(&mut self, search_direction: SearchDirection, live: &[Sides]) {
        self.remove_boxes(|board, cell| board.can_move(search_direction, cell, live));
    }

    /// Returns every state that the box on `cell` can be brought to, starting with its current one. The player must be
    /// able to reach the box.
    pub fn explore_box(&mut self, search_direction: SearchDirection, cell: Cell, live: &[Sides]) -> &[BoxState] {
        self.can_bring_box(search_direction, cell, live, |_| false);
        &self.box_search.states
    }

    /// Whether the box on `cell` can be brought to a square that `is_wanted`. The player must be able to reach the box.
    /// The states explored until then stay in `box_search`.
    pub fn can_bring_box(
        &mut self,
        search_direction: SearchDirection,
        cell: Cell,
        live: &[Sides],
        is_wanted: impl Fn(Cell) -> bool,
    ) -> bool {
        let side = Direction::ALL.into_iter().find(|&side| self.player_reaches(self.floor.neighbor(cell, side)));
        self.label_clusters();
        self.box_search.clusters.lift(&self.floor, cell);
        self.box_search.clear();
        self.box_search.start_at(&self.floor, cell, side.expect("the player can reach the box"));
        let arrives = self.box_search.explore(&self.floor, search_direction, live, is_wanted);
        self.effort += effort::LIFT_BOX + effort::BOX_STATE * self.box_search.states.len() as u64;
        arrives
    }

    /// Returns the number of loops that the board's boxes block.
    pub fn blocked_loops(&mut self) -> i32 {
        self.label_clusters();
        self.box_search.clusters.put_back(&self.floor);
        self.box_search.clusters.blocked_loops
    }

    fn label_clusters(&mut self) {
        if !std::mem::replace(&mut self.has_clusters, true) {
            self.effort += effort::label_clusters(&self.floor, self.boxes.len());
            self.box_search.clusters.label(&self.floor, &self.boxes);
        }
    }

    /// Makes `boxes` the obstacles for [`explore_backward`](Self::explore_backward).
    pub fn set_obstacles(&mut self, boxes: &[Cell]) {
        self.effort += effort::label_clusters(&self.floor, boxes.len());
        self.box_search.clusters.label(&self.floor, boxes);
        self.has_clusters = false;
    }

    /// Returns every state from which a box can be brought to one of `targets`, past the obstacles, nearest first.
    pub fn explore_backward(&mut self, search_direction: SearchDirection, targets: &[Cell]) -> &[BoxState] {
        self.box_search.clear();
        for &target in targets {
            for side in Direction::ALL {
                let clusters = &self.box_search.clusters;
                if clusters.is_free(target) && clusters.is_free(self.floor.neighbor(target, side)) {
                    self.box_search.start_at(&self.floor, target, side);
                }
            }
        }
        self.box_search.explore(&self.floor, search_direction.opposite(), &self.all_live, |_| false);
        self.effort += effort::BOX_STATE * self.box_search.states.len() as u64;
        &self.box_search.states
    }

    /// Returns, for each square, the fewest shifts that bring a lone box from there to one of `targets`.
    pub fn distances(&mut self, search_direction: SearchDirection, targets: &[Cell]) -> Vec<Option<u16>> {
        let mut distances = vec![None; self.floor.area()];
        self.set_obstacles(&[]);
        for state in self.explore_backward(search_direction, targets).iter().rev() {
            distances[state.cell] = Some(state.distance.try_into().unwrap_or(u16::MAX));
        }
        targets.iter().for_each(|&target| distances[target] = Some(0));
        distances
    }

    /// Returns the [`distances`](Self::distances) as terms of a score. A square with no distance counts as 0.
    pub fn distance_scores(&mut self, search_direction: SearchDirection, targets: &[Cell]) -> Vec<i32> {
        self.distances(search_direction, targets).into_iter().map(|distance| distance.unwrap_or(0).into()).collect()
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_SQUARE: u64 = 80;
        BYTES_PER_SQUARE * self.floor.area() as u64
    }

    fn place(&mut self, boxes: &[Cell]) {
        self.regions[..self.floor.area()].fill(UNNUMBERED);
        self.boxes.clear();
        self.has_clusters = false;
        self.player_squares = 0;
        self.fill_starts.truncate(1);
        self.boxes.extend(boxes);
        boxes.iter().for_each(|&cell| self.regions[cell] = BLOCKED);
        self.effort += effort::place_boxes(&self.floor, boxes.len());
    }

    /// Assigns `region` to `start` and to the unnumbered squares connected to it. Returns the number of squares filled.
    fn flood(&mut self, start: Cell, region: Region) -> usize {
        let first = self.fill_starts[self.fill_starts.len() - 1];
        let queue = &mut self.filled[first..];
        let regions = &mut self.regions[..];
        queue[0] = start;
        regions[start] = region;
        let mut filled = 1;
        let mut visited = 0;
        while visited < filled {
            // The loop body is branchless, because the processor would mispredict a branch on `is_new` half the time.
            for next in self.floor.neighbors(queue[visited]) {
                let is_new = regions[next] == UNNUMBERED;
                queue[filled] = next;
                filled += usize::from(is_new);
                regions[next] = if is_new { region } else { regions[next] };
            }
            visited += 1;
        }
        self.fill_starts.push(first + filled);
        self.effort += effort::flood_fill(filled);
        filled
    }
}
