//! The squares that the boxes must end on: the goals, or for a search that pulls, the squares where they start.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::floor::Cell;
use super::scene::Scene;
use super::sides::Sides;
use crate::grid::words::ones;
use crate::sokoban::way::Way;

/// With more targets than a set has bits, boxes are not matched to them.
const MAX_MATCHED: usize = 128;
/// The memory for the reach under different sets of frozen boxes, after which it is all forgotten.
const MAX_REMEMBERED_BYTES: usize = 32 << 20;

/// By their numbers. Past [`MAX_MATCHED`], some share a bit.
pub(super) type TargetSet = u128;

pub(super) struct Targets {
    pub way: Way,
    pub cells: Vec<Cell>,
    marks: Vec<bool>,
    /// Where the player must end, if that matters.
    home: Option<Cell>,
    /// On an empty floor.
    pub reach: Arc<Reach>,
    /// By the hash of the boxes that are frozen on targets.
    reach_past_frozen: HashMap<u64, Arc<Reach>, FixedState>,
}

/// Where a lone box can get to from each square.
pub(super) struct Reach {
    /// The sides from which the player can bring it to some target.
    pub live: Vec<Sides>,
    pub targets: Vec<TargetSet>,
}

pub(super) fn set_of(number: usize) -> TargetSet {
    1 << (number % MAX_MATCHED)
}

impl Reach {
    fn new(scene: &mut Scene, way: Way, targets: &[Cell], frozen: &[Cell]) -> Self {
        let mut live = vec![Sides::NONE; scene.floor.cells()];
        let mut sets = vec![0; scene.floor.area()];
        scene.obstruct(frozen);
        for (number, &target) in targets.iter().enumerate().filter(|(_, target)| !frozen.contains(target)) {
            sets[target] |= set_of(number);
            for stop in scene.basin(way, &[target]) {
                live[stop.cell] |= stop.effect.sides;
                sets[stop.cell] |= set_of(number);
            }
        }
        Self { live, targets: sets }
    }

    fn bytes(&self) -> usize {
        100 + self.live.len() + 16 * self.targets.len()
    }
}

impl Targets {
    pub fn new(scene: &mut Scene, way: Way, cells: &[Cell], home: Option<Cell>) -> Self {
        Self {
            way,
            cells: cells.into(),
            marks: scene.floor.marks(cells),
            home,
            reach: Arc::new(Reach::new(scene, way, cells, &[])),
            reach_past_frozen: HashMap::default(),
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.marks[cell]
    }

    pub fn hold(&self, boxes: &[Cell]) -> bool {
        boxes.iter().all(|&cell| self.has(cell))
    }

    /// What the boxes of the scene can still reach, or `None` if it is a deadlock: one is frozen off the targets,
    /// or they cannot be matched to them. It leaves only the frozen boxes in the scene.
    pub fn reach_in(&mut self, scene: &mut Scene) -> Option<Arc<Reach>> {
        let boxes = scene.boxes().to_vec();
        scene.thaw(self.way, &self.reach.live);
        if !self.hold(scene.boxes()) || self.home.is_some_and(|home| !scene.player_reaches(home)) {
            return None;
        }
        let reach = self.reach_past(scene);
        let loose = boxes.into_iter().filter(|&cell| scene.is_free(cell));
        let options: Vec<TargetSet> = loose.map(|cell| reach.targets[cell]).collect();
        scene.effort += 150 + 20 * options.len() as u64;
        self.can_match(&options).then_some(reach)
    }

    fn reach_past(&mut self, scene: &mut Scene) -> Arc<Reach> {
        let frozen = scene.boxes().to_vec();
        if frozen.is_empty() {
            return Arc::clone(&self.reach);
        }
        if self.bytes() > MAX_REMEMBERED_BYTES as u64 {
            self.reach_past_frozen.clear();
        }
        let known = self.reach_past_frozen.entry(scene.floor.hash(&frozen));
        Arc::clone(known.or_insert_with(|| Arc::new(Reach::new(scene, self.way, &self.cells, &frozen))))
    }

    /// Whether each box can have a target of its own among its `options`.
    pub fn can_match(&self, options: &[TargetSet]) -> bool {
        if self.cells.len() > MAX_MATCHED {
            return !options.contains(&0);
        }
        let mut matching = Matching { options, owners: [0; MAX_MATCHED], taken: 0 };
        (0..options.len()).all(|number| matching.place(number, &mut 0))
    }

    pub fn bytes(&self) -> u64 {
        ((1 + self.reach_past_frozen.len()) * self.reach.bytes()) as u64
    }
}

struct Matching<'a> {
    options: &'a [TargetSet],
    /// The box on each target that is taken.
    owners: [u8; MAX_MATCHED],
    taken: TargetSet,
}

impl Matching<'_> {
    /// Finds a box a target, moving others on from those not yet `tried`.
    fn place(&mut self, number: usize, tried: &mut TargetSet) -> bool {
        let options = self.options[number] & !*tried;
        *tried |= options;
        let target = members(options & !self.taken)
            .next()
            .or_else(|| members(options).find(|&target| self.place(self.owners[target].into(), tried)));
        let Some(target) = target else { return false };
        self.owners[target] = number as u8;
        self.taken |= set_of(target);
        true
    }
}

fn members(set: TargetSet) -> impl Iterator<Item = usize> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|bit| bit + 64))
}
