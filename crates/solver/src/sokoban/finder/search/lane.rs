//! One lane of the portfolio: an endless sequence of short searches, in the directions that its strategy uses.
//!
//! A search usually succeeds early or never, so many short ones do better than one long one. Each *round* ends when
//! its search stalls, and leaves its best line of play as a [trail](super::trail) for the next rounds to build on.

use fastrand::Rng;

use super::fess::FessSearch;
use super::half::Half;
use super::planner::PackingPlanner;
use super::schedule::Schedule;
use super::strategy::{Guide, LANES, Stage};
use super::trail::Endpoint;
use crate::sokoban::finder::effort;
use crate::sokoban::finder::heuristics::features::{Objective, ProgressHeuristic};
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::scratch_board::ScratchBoard;
use crate::sokoban::search_direction::SearchDirection;

/// The most noise that a search adds to a square.
const MAX_NOISE: i32 = 8;
/// The most that is added to the cost of a goal, when there are more goals than boxes to choose from.
const MAX_SURCHARGE: usize = 100;

/// A lane, which has everything that it writes to, so that lanes can run in parallel.
pub(crate) struct Lane {
    /// The lane's own board, which also counts its effort.
    pub board: ScratchBoard,
    /// The two halves, indexed by [`SearchDirection`].
    pub halves: [Half; 2],
    pub schedule: Schedule,
    phase: Phase,
    random: Rng,
    /// The number of moves that have been played since the portfolio last collected it.
    pub visited: u64,
    /// Whether a search of all the moves from the start has run out of them. This does not prove the level unsolvable,
    /// but leaves nothing to try.
    pub is_out_of_moves: bool,
}

/// The phases of a round, in order.
enum Phase {
    Starting,
    /// Making a packing plan that leads to the endpoint.
    Planning(Box<PackingPlanner>, Endpoint),
    /// Searching. The endpoint holds the roots that have not been added to the search yet.
    Searching(Box<FessSearch>, Endpoint),
}

impl Lane {
    /// Creates the lane that has this index in [`LANES`].
    pub fn new(board: ScratchBoard, halves: [Half; 2], index: usize) -> Self {
        let mut random = Rng::with_seed(index as u64);
        let schedule = Schedule::new(LANES[index], &mut random);
        let schedule = if index == 0 { schedule.leading() } else { schedule };
        Self { board, halves, schedule, phase: Phase::Starting, random, visited: 0, is_out_of_moves: false }
    }

    /// Forgets the trails, and starts again with the shortest rounds. What was learned about deadlocks is kept.
    pub fn restart(&mut self) {
        self.schedule.restart(&mut self.random);
        self.phase = Phase::Starting;
        for half in &mut self.halves {
            half.trail = Default::default();
            half.discoveries.clear();
        }
    }

    /// Does one small step of work.
    pub fn advance(&mut self, problem: &Problem) {
        self.board.effort += effort::TICK;
        let direction = self.schedule.direction();
        let patience = self.schedule.patience();
        let indices = [direction as usize, direction.opposite() as usize];
        let [own, opposite] = self.halves.get_disjoint_mut(indices).expect("the two search directions differ");
        match &mut self.phase {
            Phase::Starting => self.start_round(problem),
            Phase::Planning(planner, _) => {
                let has_time = planner.nodes_since_progress() <= patience || planner.is_unpacking();
                if !(has_time && planner.advance(&mut self.board, &opposite.targets)) {
                    self.end_planning(problem);
                }
            }
            Phase::Searching(search, origin) => {
                if let Some(player) = origin.players.pop() {
                    return search.start_from(&mut self.board, own, &origin.boxes, player);
                }
                self.visited += 1;
                let is_exhausted = !search.advance(&mut self.board, own, &mut self.random);
                self.is_out_of_moves |= is_exhausted && self.schedule.tries_every_push();
                if is_exhausted || search.nodes_since_progress() > patience {
                    own.trail.extend(search.best_line());
                    let has_progressed = search.has_progressed();
                    self.end_round(has_progressed);
                }
            }
        }
    }

    fn start_round(&mut self, problem: &Problem) {
        let direction = self.schedule.direction();
        let Stage { guide, aim, .. } = self.schedule.stage();
        let destination = self.halves[direction.opposite() as usize].trail.get(aim, &mut self.random);
        let destination = destination.unwrap_or_else(|| self.root(problem, direction.opposite()));
        match guide {
            Guide::Plan(policy) => {
                let sources = &self.halves[direction.opposite() as usize].targets;
                let random = (!self.schedule.is_first_round()).then_some(&mut self.random);
                let planner = PackingPlanner::new(&mut self.board, sources, &destination, policy, random);
                self.phase = Phase::Planning(Box::new(planner), destination);
            }
            Guide::Assignment => {
                let matrix =
                    self.halves[direction as usize].costs.matrix(&mut self.board, direction, &destination.boxes);
                self.start_search(problem, ProgressHeuristic::Assignment(matrix), &destination);
            }
        }
    }

    /// Starts a search guided by the plan, or ends the round if there is no plan.
    fn end_planning(&mut self, problem: &Problem) {
        let Phase::Planning(planner, destination) = std::mem::replace(&mut self.phase, Phase::Starting) else { return };
        let Some(plan) = planner.plan(&self.board) else { return self.end_round(false) };
        let distances = self.board.distance_scores(self.schedule.direction(), &destination.boxes);
        self.start_search(problem, ProgressHeuristic::Plan(plan, distances), &destination);
    }

    fn start_search(&mut self, problem: &Problem, heuristic: ProgressHeuristic, destination: &Endpoint) {
        let direction = self.schedule.direction();
        let Stage { origin, weights, focus, params, .. } = self.schedule.stage();
        let origin = self.halves[direction as usize].trail.cut(origin, &mut self.random);
        let origin = origin.unwrap_or_else(|| self.root(problem, direction));
        let focus = focus.and_then(|focus| focus.pick(&mut self.board, &origin, destination, &mut self.random));
        let max_noise = if self.schedule.is_first_round() { 0 } else { MAX_NOISE };
        let noise = (0..self.board.floor.area()).map(|_| self.random.i32(0..=max_noise)).collect();
        let search = FessSearch::new(Objective { heuristic, weights, noise }, params, focus);
        self.phase = Phase::Searching(Box::new(search), origin);
    }

    fn end_round(&mut self, has_progressed: bool) {
        self.schedule.end_round(has_progressed, &mut self.random);
        self.phase = Phase::Starting;
    }

    /// Returns the end of the level that searches in this direction start from.
    ///
    /// If there are more goals than boxes, a backward search starts from the goals nearest to the boxes. Surcharges
    /// that grow with each attempt vary the choice.
    fn root(&mut self, problem: &Problem, direction: SearchDirection) -> Endpoint {
        if direction == SearchDirection::Push {
            return Endpoint { boxes: problem.boxes.clone(), players: vec![problem.player] };
        }
        let mut boxes = problem.goals.clone();
        if problem.goals.len() > problem.boxes.len() {
            let costs = &mut self.halves[SearchDirection::Push as usize].costs;
            let matrix = costs.matrix(&mut self.board, SearchDirection::Push, &problem.goals);
            let most = self.schedule.attempts().min(MAX_SURCHARGE) as i16;
            let assignment = matrix.assign(&problem.boxes, || self.random.i16(0..=most), &mut self.board.effort);
            boxes = boxes.into_iter().zip(assignment.boxes).filter_map(|(goal, owner)| owner.and(Some(goal))).collect();
        }
        Endpoint { players: self.board.regions_with(&boxes), boxes }
    }

    pub fn bytes(&self) -> u64 {
        let phase_bytes = match &self.phase {
            Phase::Starting => 0,
            Phase::Planning(planner, _) => planner.bytes(),
            Phase::Searching(search, _) => search.bytes(),
        };
        phase_bytes + self.board.bytes() + self.halves.iter().map(Half::bytes).sum::<u64>()
    }
}
