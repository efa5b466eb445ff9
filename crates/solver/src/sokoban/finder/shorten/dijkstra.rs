//! Dijkstra's algorithm over single pushes, for the cheapest solution that stays within the vicinity of a known one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;

use super::vicinity::Vicinity;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::sokoban::finder::deadlock::targets::Targets;
use crate::sokoban::finder::effort;
use crate::sokoban::finder::model::floor::{Cell, Floor, PackedCell};
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::walk::{Push, WalkFinder};

/// Where a search has to end.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    /// Every box is on a goal.
    Goals,
    /// The boxes and the player's square have this hash.
    Position(u64),
}

/// A search that is advanced one position at a time. Positions include the player's exact square, because walking can
/// count toward the cost.
pub(crate) struct VicinitySearch {
    vicinity: Vicinity,
    destination: Destination,
    box_count: usize,
    metric: Metric,
    walker: WalkFinder,
    /// The least known cost of each position, by hash.
    costs: HashMap<u64, u32, FixedState>,
    open: BinaryHeap<Reverse<Candidate>>,
    /// The push that led to each expanded position. The first entry is the start.
    expanded: Vec<Candidate>,
    /// The boxes of all the expanded positions, concatenated in the same order.
    boxes: Vec<PackedCell>,
}

/// A push from an expanded position, with the total cost after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    /// The index in `expanded` of the position before the push.
    parent: u32,
    from: PackedCell,
    direction: Direction,
}

impl VicinitySearch {
    pub fn new(
        floor: &Floor,
        targets: &Targets,
        problem: &Problem,
        destination: Destination,
        vicinity: Vicinity,
        metric: Metric,
        effort: &mut u64,
    ) -> Self {
        let mut search = Self {
            vicinity,
            destination,
            box_count: problem.boxes.len(),
            metric,
            walker: WalkFinder::new(floor),
            costs: HashMap::default(),
            open: BinaryHeap::new(),
            expanded: Vec::new(),
            boxes: Vec::new(),
        };
        // The start is recorded as a dummy push, because `from` is where the player stands after a push.
        let start = Candidate { cost: 0, parent: 0, from: problem.player as PackedCell, direction: Direction::Left };
        search.expand(floor, targets, start, &problem.boxes, effort);
        search
    }

    /// Whether the open list is empty. The known solution lies within the vicinity, so only a hash collision can empty
    /// the list before a solution is found.
    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    /// Expands one position. Returns the pushes and their cost once it reaches the destination.
    pub fn advance(&mut self, floor: &Floor, targets: &Targets, effort: &mut u64) -> Option<(Vec<Push>, u32)> {
        let Reverse(candidate) = self.open.pop()?;
        let push = candidate.push();
        let count = self.box_count;
        let before = self.boxes[candidate.parent as usize * count..][..count].iter().map(|&cell| Cell::from(cell));
        let boxes: Vec<Cell> = before.map(|cell| if cell == push.from { push.to(floor) } else { cell }).collect();
        *effort += effort::play_push(count);
        let hash = floor.hash(&boxes) ^ floor.player_key(push.from);
        // An entry is stale if a cheaper path to its position was found after it was queued.
        if self.costs[&hash] < candidate.cost {
            return None;
        }
        let has_arrived = match self.destination {
            Destination::Goals => targets.has_all(&boxes),
            Destination::Position(wanted) => hash == wanted,
        };
        if has_arrived {
            return Some((self.pushes_to(candidate), candidate.cost));
        }
        self.expand(floor, targets, candidate, &boxes, effort);
        None
    }

    fn expand(&mut self, floor: &Floor, targets: &Targets, reached: Candidate, boxes: &[Cell], effort: &mut u64) {
        let parent = self.expanded.len() as u32;
        self.expanded.push(reached);
        self.boxes.extend(boxes.iter().map(|&cell| cell as PackedCell));
        *effort += self.walker.explore(floor, boxes, reached.from.into(), None);
        *effort += effort::TRY_PUSHES * boxes.len() as u64;
        let hash = floor.hash(boxes);
        for &from in boxes {
            for direction in Direction::ALL {
                let push = Push { from, direction };
                let Some(walk) = self.walker.steps_to(push.player_square(floor)) else { continue };
                let to = push.to(floor);
                if !self.walker.is_free(to) || !targets.reach.live[to].has(direction.opposite()) {
                    continue;
                }
                let after = hash ^ floor.box_key(from) ^ floor.box_key(to);
                if !self.vicinity.has(after) {
                    continue;
                }
                *effort += effort::RELAX_PUSH;
                let cost = reached.cost + 1 + if self.metric == Metric::Moves { walk } else { 0 };
                let best_cost = self.costs.entry(after ^ floor.player_key(from)).or_insert(u32::MAX);
                if cost < *best_cost {
                    *best_cost = cost;
                    self.open.push(Reverse(Candidate { cost, parent, from: from as PackedCell, direction }));
                }
            }
        }
    }

    fn pushes_to(&self, last: Candidate) -> Vec<Push> {
        let parent_of =
            |candidate: &Candidate| (candidate.parent > 0).then(|| self.expanded[candidate.parent as usize]);
        let mut pushes: Vec<Push> = std::iter::successors(Some(last), parent_of).map(Candidate::push).collect();
        pushes.reverse();
        pushes
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_COST: usize = 28;
        const BYTES_PER_CANDIDATE: usize = 16;
        const BYTES_PER_BOX: usize = 3;
        let candidates = self.open.len() + self.expanded.len();
        let stored =
            BYTES_PER_COST * self.costs.len() + BYTES_PER_CANDIDATE * candidates + BYTES_PER_BOX * self.boxes.len();
        stored as u64 + self.vicinity.bytes()
    }
}

impl Candidate {
    fn push(self) -> Push {
        Push { from: self.from.into(), direction: self.direction }
    }
}
