//! Areas that the player is fenced out of, and must open sooner or later.
//!
//! If every push that the fence could ever start with leads inward, and the player can make each of them now,
//! then nothing is gained by doing other things first. The field calls that a PI-corral.

use super::floor::Cell;
use super::scene::{BLOCKED, PLAYERS, Region, Scene};
use super::sides::Sides;
use super::targets::Targets;
use crate::game::square::Direction;
use crate::sokoban::way::Way;

/// The fence of the PI-corral with the fewest pushes. The scene's `regions` must have been numbered.
pub(super) fn most_urgent(scene: &mut Scene, targets: &Targets, live: &[Sides], regions: usize) -> Option<Vec<Cell>> {
    let mut bordering = vec![Vec::new(); regions + 1];
    for &cell in scene.boxes() {
        let beside = scene.floor.neighbors(cell).map(|next| scene.region(next));
        beside
            .into_iter()
            .filter(|&it| it != BLOCKED && it != PLAYERS)
            .for_each(|it| bordering[usize::from(it)].push(cell));
    }
    let mut corral = Corral {
        scene,
        live,
        bordering,
        has_region: vec![false; regions + 1],
        has_box: vec![false; scene.floor.cells()],
        fence: Vec::new(),
    };
    let mut best: Option<(usize, Vec<Cell>)> = None;
    let mut effort = 100 * regions + 15 * scene.boxes().len();
    for region in PLAYERS + 1..=regions as Region {
        let is_urgent = corral.grow_from(region) && corral.needs_opening(targets);
        effort += 50 + 30 * corral.fence.len();
        if is_urgent && best.as_ref().is_none_or(|(fewest, _)| corral.pushes() < *fewest) {
            best = Some((corral.pushes(), corral.fence.clone()));
        }
    }
    scene.effort += effort as u64;
    best.map(|(_, fence)| fence)
}

struct Corral<'a> {
    scene: &'a Scene,
    live: &'a [Sides],
    /// The boxes beside each region.
    bordering: Vec<Vec<Cell>>,
    has_region: Vec<bool>,
    has_box: Vec<bool>,
    fence: Vec<Cell>,
}

impl Corral<'_> {
    /// Takes in whatever stands between the player and a push of the fence. Fails if one leads outward.
    fn grow_from(&mut self, region: Region) -> bool {
        self.fence.drain(..).for_each(|cell| self.has_box[cell] = false);
        self.has_region.fill(false);
        self.add_region(region);
        let mut examined = 0;
        while let Some(&cell) = self.fence.get(examined) {
            for direction in Direction::ALL {
                while let Some(ends) = self.first_push(cell, direction) {
                    match ends.into_iter().find(|&end| !self.scene.player_reaches(end)) {
                        None => return false,
                        Some(end) if self.is_inside(end) => break,
                        Some(end) if self.scene.is_free(end) => self.add_region(self.scene.region(end)),
                        Some(end) => self.add_box(end),
                    }
                }
            }
            examined += 1;
        }
        true
    }

    /// Where the player stands and where the box goes, if this could be the first push of the fence.
    fn first_push(&self, cell: Cell, direction: Direction) -> Option<[Cell; 2]> {
        let floor = &self.scene.floor;
        let shift = floor.shift(Way::Push, cell, direction);
        let stand = floor.neighbor(cell, shift.side);
        let can_stand = !floor.is_wall(stand) && !self.has_box[stand] && !self.is_inside(stand);
        (can_stand && !self.has_box[shift.to] && self.live[shift.to].has(shift.side)).then_some([stand, shift.to])
    }

    fn pushes(&self) -> usize {
        let of_box = |&cell| Direction::ALL.into_iter().filter_map(move |direction| self.first_push(cell, direction));
        self.fence.iter().flat_map(of_box).count()
    }

    fn needs_opening(&self, targets: &Targets) -> bool {
        let all_are_needed = targets.cells.len() == self.scene.boxes().len();
        !targets.hold(&self.fence) || all_are_needed && targets.cells.iter().any(|&target| self.is_inside(target))
    }

    fn is_inside(&self, cell: Cell) -> bool {
        self.scene.is_free(cell) && self.has_region[usize::from(self.scene.region(cell))]
    }

    fn add_region(&mut self, region: Region) {
        self.has_region[usize::from(region)] = true;
        for place in 0..self.bordering[usize::from(region)].len() {
            self.add_box(self.bordering[usize::from(region)][place]);
        }
    }

    fn add_box(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.has_box[cell], true) {
            self.fence.push(cell);
        }
    }
}
