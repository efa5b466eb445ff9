//! A parallel portfolio: runs the lanes side by side, and looks for a position that they have reached from both ends.
//!
//! Time is divided into *epochs*. In an epoch, each lane does the same amount of work, and reads nothing that another
//! lane writes. Between epochs, their positions and deadlock patterns are collected in a fixed order. The result is
//! therefore the same on any number of threads.

use std::ops::Range;
use std::sync::Arc;

use super::half::Half;
use super::lane::Lane;
use super::strategy::LANES;
use super::tree::{Discovery, SearchTree};
use crate::search::executor::Part;
use crate::sokoban::finder::deadlock::targets::Targets;
use crate::sokoban::finder::effort;
use crate::sokoban::finder::heuristics::hotspots::Hotspots;
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::scratch_board::ScratchBoard;
use crate::sokoban::finder::model::walk;
use crate::sokoban::search_direction::SearchDirection::{self, Pull, Push};

/// The effort of each lane in an epoch. Longer epochs would waste less time between them, but would make the caller's
/// slices longer.
const EPOCH_EFFORT: u64 = 600_000;

/// Finds a solution, and can then continue to find others. All pairs are indexed by [`SearchDirection`].
pub(crate) struct LanePortfolio {
    targets: [Targets; 2],
    hotspots: [Arc<Hotspots>; 2],
    trees: [SearchTree; 2],
    lanes: Vec<PacedLane>,
    /// The index of the lane that makes its first attempt alone. It changes after each solution.
    leader: usize,
}

struct PacedLane {
    lane: Lane,
    /// The effort by which the lane's last step overran its epoch. The lane makes up for it in the next epochs.
    overrun: u64,
}

/// Where a solution can be read from the trees.
enum Junction {
    /// Searches in both directions have reached the position with this hash.
    Meeting(u64),
    /// The forward position with this hash has every box on a goal.
    Win(u64),
}

impl LanePortfolio {
    pub fn new(board: &mut ScratchBoard, problem: &Problem) -> Self {
        let goals = Targets::new(board, Push, &problem.goals, None);
        let sources = Targets::new(board, Pull, &problem.boxes, Some(problem.player));
        Self {
            targets: [goals, sources],
            hotspots: std::array::from_fn(|_| Arc::new(Hotspots::new(board))),
            trees: Default::default(),
            lanes: Vec::new(),
            leader: 0,
        }
    }

    /// Returns the parts of the next epoch, one for each lane that runs. There are none while the hotspot tables are
    /// being built. Call [`collect`](Self::collect) after running them.
    pub fn parts<'a>(&'a mut self, board: &mut ScratchBoard, problem: &'a Problem) -> Vec<Part<'a>> {
        if self.prepare_hotspots(board) {
            return Vec::new();
        }
        let running = self.running_lanes();
        self.add_lanes(board, running.end);
        self.lanes[running].iter_mut().map(|paced| Box::new(|| paced.run_epoch(problem)) as Part).collect()
    }

    /// Ends the epoch, and charges its effort to `board`. Returns the pushes of a solution if there is one, and then
    /// restarts, because the next solution would otherwise mostly repeat this one.
    pub fn collect(&mut self, board: &mut ScratchBoard, visited: &mut u64) -> Option<Vec<walk::Push>> {
        for PacedLane { lane, .. } in &mut self.lanes {
            board.effort += std::mem::take(&mut lane.board.effort);
            *visited += std::mem::take(&mut lane.visited);
        }
        self.share_deadlocks();
        let junction = self.collect_discoveries(&mut board.effort)?;
        let pushes = self.pushes_through(board, junction);
        self.trees = Default::default();
        self.lanes.iter_mut().for_each(|paced| paced.lane.restart());
        self.leader = (self.leader + 1) % LANES.len();
        pushes
    }

    /// The targets of the forward searches.
    pub fn goals(&self) -> &Targets {
        &self.targets[Push as usize]
    }

    /// Whether a lane has found that there is nothing left to try.
    pub fn is_out_of_moves(&self) -> bool {
        self.lanes.iter().any(|paced| paced.lane.is_out_of_moves)
    }

    /// Adds to the hotspot tables until lanes share them. Returns false once they are complete.
    fn prepare_hotspots(&mut self, board: &mut ScratchBoard) -> bool {
        self.hotspots.iter_mut().zip(&self.targets).any(|(hotspots, targets)| {
            Arc::get_mut(hotspots).is_some_and(|hotspots| hotspots.examine_next_square(board, targets))
        })
    }

    /// Returns the leader alone until its first attempt has failed, and then every lane. On an easy level, one attempt
    /// is enough for each solution.
    fn running_lanes(&self) -> Range<usize> {
        let has_failed = self.lanes.get(self.leader).is_some_and(|paced| paced.lane.schedule.attempts() > 0);
        if has_failed { 0..LANES.len() } else { self.leader..self.leader + 1 }
    }

    /// Creates lanes until there are at least `count`.
    fn add_lanes(&mut self, board: &ScratchBoard, count: usize) {
        for index in self.lanes.len()..count {
            let half =
                |side: usize| Half::new(&board.floor, self.targets[side].clone(), Arc::clone(&self.hotspots[side]));
            let own_board = ScratchBoard::new(Arc::clone(&board.floor));
            let lane = Lane::new(own_board, std::array::from_fn(half), index);
            self.lanes.push(PacedLane { lane, overrun: 0 });
        }
    }

    /// Gives each lane the deadlock patterns that the others have learned.
    fn share_deadlocks(&mut self) {
        for direction in [Push, Pull] {
            for learner in 0..self.lanes.len() {
                for pattern in self.lanes[learner].lane.halves[direction as usize].deadlocks.take_learned() {
                    let others = self.lanes.iter_mut().enumerate().filter(|&(index, _)| index != learner);
                    others.for_each(|(_, paced)| {
                        paced.lane.halves[direction as usize].deadlocks.add(Arc::clone(&pattern))
                    });
                }
            }
        }
    }

    /// Adds the lanes' new positions to the trees, until one of them completes a solution.
    fn collect_discoveries(&mut self, spent: &mut u64) -> Option<Junction> {
        for PacedLane { lane, .. } in &mut self.lanes {
            for direction in [Push, Pull] {
                for discovery in lane.halves[direction as usize].discoveries.drain(..) {
                    *spent += effort::RECORD_POSITION;
                    let hash = discovery.hash();
                    let is_win = direction == Push && matches!(discovery, Discovery::Move { is_on_targets: true, .. });
                    let is_new = self.trees[direction as usize].add(discovery);
                    if is_win || is_new && self.trees[direction.opposite() as usize].has(hash) {
                        return Some(if is_win { Junction::Win(hash) } else { Junction::Meeting(hash) });
                    }
                }
            }
        }
        None
    }

    fn pushes_through(&self, board: &mut ScratchBoard, junction: Junction) -> Option<Vec<walk::Push>> {
        let mut half = |direction: SearchDirection, hash| self.trees[direction as usize].pushes(board, direction, hash);
        match junction {
            Junction::Win(hash) => half(Push, hash),
            Junction::Meeting(hash) => Some([half(Push, hash)?, half(Pull, hash)?].concat()),
        }
    }

    pub fn bytes(&self) -> u64 {
        let of_direction =
            |side: usize| self.targets[side].bytes() + self.hotspots[side].bytes() + self.trees[side].bytes();
        (0..2).map(of_direction).chain(self.lanes.iter().map(|paced| paced.lane.bytes())).sum()
    }
}

impl PacedLane {
    fn run_epoch(&mut self, problem: &Problem) {
        while self.overrun + self.lane.board.effort < EPOCH_EFFORT {
            self.lane.advance(problem);
        }
        self.overrun = self.overrun + self.lane.board.effort - EPOCH_EFFORT;
    }
}
