//! Squares on which a box keeps other boxes from every target.

use super::floor::Cell;
use super::scene::Scene;
use super::targets::Targets;

/// The table is square, so a larger floor goes without.
const MAX_AREA: usize = 1000;

pub(super) struct Hotspots {
    /// For each two squares, in how many of the two ways a box on one blocks a box on the other.
    conflicts: Vec<Vec<u8>>,
    surveyed: usize,
}

impl Hotspots {
    pub fn new(scene: &Scene) -> Self {
        let area = Some(scene.floor.area()).filter(|&area| area <= MAX_AREA).unwrap_or(0);
        Self { conflicts: vec![vec![0; area]; area], surveyed: 0 }
    }

    /// Surveys one more square, if there is one.
    pub fn survey(&mut self, scene: &mut Scene, targets: &Targets) -> bool {
        let is_live = |cell: Cell| !targets.reach.live[cell].is_empty();
        let area = self.conflicts.len();
        let Some(spot) = (self.surveyed..area).find(|&cell| is_live(cell) && !targets.has(cell)) else {
            self.surveyed = area;
            return false;
        };
        scene.obstruct(&[spot]);
        scene.basin(targets.way, &targets.cells);
        for blocked in (0..area).filter(|&cell| cell != spot && is_live(cell) && !scene.trips.reaches(cell)) {
            self.conflicts[spot][blocked] += 1;
            self.conflicts[blocked][spot] += 1;
        }
        self.surveyed = spot + 1;
        true
    }

    pub fn between(&self, one: Cell, other: Cell) -> i32 {
        self.conflicts.get(one).map_or(0, |row| row[other].into())
    }

    /// For each square, the conflicts that a box there would have with the boxes of the scene.
    pub fn heat(&self, scene: &mut Scene) -> Vec<u16> {
        let mut heat = vec![0; scene.floor.area()];
        for row in scene.boxes().iter().filter_map(|&cell| self.conflicts.get(cell)) {
            heat.iter_mut().zip(row).for_each(|(sum, &conflicts)| *sum += u16::from(conflicts));
        }
        scene.effort += (scene.boxes().len() * self.conflicts.len() / 8) as u64;
        heat
    }

    pub fn bytes(&self) -> u64 {
        self.conflicts.len().pow(2) as u64
    }
}
