//! The cheapest solution that stays in the vicinity of a known one, by Dijkstra's search from push to push.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;

use super::floor::{Cell, PackedCell};
use super::route::{Push, Walker};
use super::scene::Scene;
use super::targets::Targets;
use super::task::Task;
use super::vicinity::Vicinity;
use crate::game::solution::Metric;
use crate::game::square::Direction;

pub(super) struct Shortcut {
    vicinity: Vicinity,
    metric: Metric,
    walker: Walker,
    /// The least cost of each position met, by its hash.
    costs: HashMap<u64, u32, FixedState>,
    queue: BinaryHeap<Reverse<Candidate>>,
    /// How each expanded position was reached, and their boxes in turn.
    expanded: Vec<Candidate>,
    boxes: Vec<PackedCell>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    parent: u32,
    from: PackedCell,
    direction: Direction,
}

impl Shortcut {
    pub fn new(scene: &mut Scene, task: &Task, targets: &Targets, vicinity: Vicinity, metric: Metric) -> Self {
        let mut search = Self {
            vicinity,
            metric,
            walker: Walker::new(&scene.floor),
            costs: HashMap::default(),
            queue: BinaryHeap::new(),
            expanded: Vec::new(),
            boxes: Vec::new(),
        };
        let start = Candidate { cost: 0, parent: 0, from: task.player as PackedCell, direction: Direction::Left };
        search.expand(scene, targets, start, &task.boxes);
        search
    }

    /// Only a collision of hashes, which loses the known solution, can make it so.
    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    /// Expands one position, and at the end gives the pushes and their cost.
    pub fn advance(&mut self, scene: &mut Scene, task: &Task, targets: &Targets) -> Option<(Vec<Push>, u32)> {
        let Reverse(candidate) = self.queue.pop()?;
        let push = candidate.push();
        let count = task.boxes.len();
        let before = self.boxes[candidate.parent as usize * count..][..count].iter().map(|&cell| Cell::from(cell));
        let boxes: Vec<Cell> =
            before.map(|cell| if cell == push.from { push.to(&scene.floor) } else { cell }).collect();
        scene.effort += 350 + 3 * count as u64;
        if self.costs[&(scene.floor.hash(&boxes) ^ scene.floor.player_key(push.from))] < candidate.cost {
            return None;
        }
        if targets.hold(&boxes) {
            return Some((self.pushes_to(candidate), candidate.cost));
        }
        self.expand(scene, targets, candidate, &boxes);
        None
    }

    fn expand(&mut self, scene: &mut Scene, targets: &Targets, reached: Candidate, boxes: &[Cell]) {
        let floor = &*scene.floor;
        let parent = self.expanded.len() as u32;
        self.expanded.push(reached);
        self.boxes.extend(boxes.iter().map(|&cell| cell as PackedCell));
        scene.effort += self.walker.explore(floor, boxes, reached.from.into(), None) + 15 * boxes.len() as u64;
        let hash = floor.hash(boxes);
        for &from in boxes {
            for direction in Direction::ALL {
                let push = Push { from, direction };
                let Some(walk) = self.walker.steps_to(push.stand(floor)) else { continue };
                let to = push.to(floor);
                if !self.walker.is_free(to) || !targets.reach.live[to].has(direction.opposite()) {
                    continue;
                }
                let after = hash ^ floor.box_key(from) ^ floor.box_key(to);
                if !self.vicinity.has(after) {
                    continue;
                }
                scene.effort += 60;
                let cost = reached.cost + 1 + if self.metric == Metric::Moves { walk } else { 0 };
                let least = self.costs.entry(after ^ floor.player_key(from)).or_insert(u32::MAX);
                if cost < *least {
                    *least = cost;
                    self.queue.push(Reverse(Candidate { cost, parent, from: from as PackedCell, direction }));
                }
            }
        }
    }

    fn pushes_to(&self, last: Candidate) -> Vec<Push> {
        let earlier = |it: &Candidate| (it.parent > 0).then(|| self.expanded[it.parent as usize]);
        let mut pushes: Vec<Push> = std::iter::successors(Some(last), earlier).map(Candidate::push).collect();
        pushes.reverse();
        pushes
    }

    pub fn bytes(&self) -> u64 {
        let stored = 28 * self.costs.len() + 16 * (self.queue.len() + self.expanded.len()) + 3 * self.boxes.len();
        stored as u64 + self.vicinity.bytes()
    }
}

impl Candidate {
    fn push(self) -> Push {
        Push { from: self.from.into(), direction: self.direction }
    }
}
