//! One position at a time, laid out on the floor to be looked at.

use std::sync::Arc;

use super::floor::{Cell, Floor};
use super::sides::Sides;
use super::trips::{Stop, Trips};
use crate::game::square::Direction;
use crate::sokoban::way::Way;

/// A part of the floor that the boxes cut off from the rest, by number.
pub(super) type Region = u16;
const UNNUMBERED: Region = 0;
pub(super) const PLAYERS: Region = 1;
/// In the place of a region, for a box or a wall.
pub(super) const BLOCKED: Region = Region::MAX;

pub(super) struct Scene {
    pub floor: Arc<Floor>,
    /// All of the finder's, since it was last charged.
    pub effort: u64,
    pub trips: Trips,
    boxes: Vec<Cell>,
    regions: Vec<Region>,
    queue: Vec<Cell>,
    everywhere: Vec<Sides>,
}

/// What [`Scene::lay_out`] finds.
pub(super) struct Layout {
    /// The same wherever in its region the player stands.
    pub hash: u64,
    /// The size of that region.
    pub room: usize,
}

impl Scene {
    pub fn new(floor: Arc<Floor>) -> Self {
        Self {
            effort: 0,
            trips: Trips::new(&floor),
            boxes: Vec::new(),
            regions: vec![BLOCKED; floor.cells()],
            queue: vec![0; floor.area() + 1],
            everywhere: vec![Sides::ALL; floor.cells()],
            floor,
        }
    }

    /// Places the boxes, and finds the player's region.
    pub fn lay_out(&mut self, boxes: &[Cell], player: Cell) -> Layout {
        self.place(boxes);
        let room = self.flood(player, PLAYERS);
        let first = self.regions.iter().position(|&region| region == PLAYERS).unwrap_or(player);
        Layout { hash: self.floor.hash(boxes) ^ self.floor.player_key(first), room }
    }

    /// A square of each region that these boxes leave.
    pub fn regions_among(&mut self, boxes: &[Cell]) -> Vec<Cell> {
        self.place(boxes);
        self.number_other_regions()
    }

    /// Numbers the regions that are not the player's, and gives a square of each.
    pub fn number_other_regions(&mut self) -> Vec<Cell> {
        let mut firsts = Vec::new();
        for cell in 0..self.floor.area() {
            if self.regions[cell] == UNNUMBERED {
                firsts.push(cell);
                self.flood(cell, PLAYERS + firsts.len() as Region);
            }
        }
        self.effort += 40 + self.floor.area() as u64;
        firsts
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
        self.regions[cell] == PLAYERS
    }

    #[inline(always)]
    pub fn can_shift(&self, way: Way, cell: Cell, direction: Direction, live: &[Sides]) -> bool {
        let shift = self.floor.shift(way, cell, direction);
        self.player_reaches(self.floor.neighbor(cell, shift.side))
            && self.is_free(shift.ahead)
            && live[shift.to].has(shift.side)
    }

    #[inline(always)]
    pub fn can_move(&self, way: Way, cell: Cell, live: &[Sides]) -> bool {
        Direction::ALL.into_iter().any(|direction| self.can_shift(way, cell, direction, live))
    }

    /// Takes away each box that `is_gone`, and looks at the others again, until none is.
    #[inline(always)]
    pub fn take_away(&mut self, mut is_gone: impl FnMut(&mut Self, Cell) -> bool) {
        loop {
            let before = self.boxes.len();
            self.effort += 20 * before as u64;
            let mut place = 0;
            while let Some(&cell) = self.boxes.get(place) {
                if is_gone(self, cell) {
                    self.boxes.swap_remove(place);
                    self.flood(cell, PLAYERS);
                } else {
                    place += 1;
                }
            }
            if self.boxes.len() == before {
                return;
            }
        }
    }

    /// Leaves only the boxes that are frozen.
    pub fn thaw(&mut self, way: Way, live: &[Sides]) {
        self.take_away(|scene, cell| scene.can_move(way, cell, live));
    }

    /// The stops of a box that the player can get at. The first is where it stands.
    pub fn trips_of(&mut self, way: Way, cell: Cell, live: &[Sides]) -> &[Stop] {
        self.travel(way, cell, live, |_| false);
        &self.trips.stops
    }

    /// Whether such a box can get to a square that `is_wanted`.
    pub fn travel(&mut self, way: Way, cell: Cell, live: &[Sides], is_wanted: impl Fn(Cell) -> bool) -> bool {
        let side = Direction::ALL.into_iter().find(|&side| self.player_reaches(self.floor.neighbor(cell, side)));
        self.trips.clusters.label(&self.floor, self.boxes.iter().copied().filter(|&other| other != cell));
        self.trips.clear();
        self.trips.start_at(&self.floor, cell, side.expect("the player can get at it"));
        let arrives = self.trips.explore(&self.floor, way, live, is_wanted);
        self.effort += self.labelling_effort(self.boxes.len()) + 40 * self.trips.stops.len() as u64;
        arrives
    }

    /// Sets up the obstacles for [`basin`](Self::basin), and counts the loops that they block.
    pub fn obstruct(&mut self, boxes: &[Cell]) -> i32 {
        self.effort += self.labelling_effort(boxes.len());
        self.trips.clusters.label(&self.floor, boxes.iter().copied());
        self.trips.clusters.blocked_loops
    }

    /// Everywhere from which a lone box can be brought to one of `targets`, with the shifts that it takes.
    pub fn basin(&mut self, way: Way, targets: &[Cell]) -> &[Stop] {
        self.trips.clear();
        for &target in targets {
            for side in Direction::ALL {
                if [target, self.floor.neighbor(target, side)].iter().all(|&cell| self.trips.clusters.is_free(cell)) {
                    self.trips.start_at(&self.floor, target, side);
                }
            }
        }
        self.trips.explore(&self.floor, way.opposite(), &self.everywhere, |_| false);
        self.effort += 40 * self.trips.stops.len() as u64;
        &self.trips.stops
    }

    /// The same as a table of distances, on an empty floor.
    pub fn distances(&mut self, way: Way, targets: &[Cell]) -> Vec<Option<u16>> {
        let mut distances = vec![None; self.floor.area()];
        self.obstruct(&[]);
        for stop in self.basin(way, targets).iter().rev() {
            distances[stop.cell] = Some(stop.distance.try_into().unwrap_or(u16::MAX));
        }
        targets.iter().for_each(|&target| distances[target] = Some(0));
        distances
    }

    fn labelling_effort(&self, boxes: usize) -> u64 {
        (40 + 45 * boxes + 5 * (self.floor.cells() - self.floor.area())) as u64
    }

    fn place(&mut self, boxes: &[Cell]) {
        self.regions[..self.floor.area()].fill(UNNUMBERED);
        self.boxes.clear();
        self.boxes.extend(boxes);
        boxes.iter().for_each(|&cell| self.regions[cell] = BLOCKED);
        self.effort += (40 + 4 * boxes.len() + self.floor.area() / 4) as u64;
    }

    /// Returns how many squares it fills.
    fn flood(&mut self, start: Cell, region: Region) -> usize {
        let queue = &mut self.queue[..];
        let regions = &mut self.regions[..];
        queue[0] = start;
        regions[start] = region;
        let mut filled = 1;
        let mut visited = 0;
        while visited < filled {
            // Without a branch, which the processor would guess wrong half the time.
            for next in self.floor.neighbors(queue[visited]) {
                let is_new = regions[next] == UNNUMBERED;
                queue[filled] = next;
                filled += usize::from(is_new);
                regions[next] = if is_new { region } else { regions[next] };
            }
            visited += 1;
        }
        self.effort += 15 + 9 * filled as u64;
        filled
    }
}
