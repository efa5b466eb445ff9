//! Runs searches of different styles one after another, each for a while, and then all again for longer.
//!
//! Whether a search succeeds depends mostly on luck with its plan, and it usually does so early or never. What
//! they learn of deadlocks is kept, and so is every position, since pushes and pulls may meet anywhere.

use fastrand::Rng;

use super::assignment::Assigner;
use super::features::Guide;
use super::floor::Cell;
use super::knowledge::Knowledge;
use super::planner::{Destination, Planner};
use super::route::Push;
use super::scene::Scene;
use super::search::{Event, FeatureSearch};
use super::styles::{Method, STYLES, Style};
use super::targets::Targets;
use super::task::Task;
use super::tree::Tree;
use crate::sokoban::way::Way;

/// The effort of a round, the first time through the styles. It grows by half each time, and falls
/// after a solution that took less.
const FIRST_ALLOWANCE: u64 = 80_000_000;
/// A search that is still gaining may take this many times as much.
const EXTENSION: u64 = 4;
/// Planning takes at most this, and half of the round.
const MAX_PLANNING: u64 = 200_000_000;

pub(super) struct Rounds {
    /// Indexed by [`Way`].
    knowledge: [Knowledge; 2],
    /// The best position of the last search of each way.
    fronts: [Option<Destination>; 2],
    /// For each style that has no plan to vary, its search so far.
    paused: [Option<Box<FeatureSearch>>; STYLES.len()],
    /// How many have ended.
    round: usize,
    allowance: u64,
    /// The effort of this one so far.
    spent: u64,
    phase: Phase,
    random: Rng,
    /// Whether a search from the start has run out of moves. That is no proof, but leaves nothing to try.
    pub is_hopeless: bool,
}

enum Phase {
    Surveying,
    Planning(Box<Planner>, Destination),
    /// With the positions that it has yet to start from.
    Searching(Box<FeatureSearch>, Destination),
}

impl Rounds {
    pub fn new(scene: &mut Scene, task: &Task) -> Self {
        let pushing = Knowledge::new(scene, Way::Push, &task.goals, None);
        let pulling = Knowledge::new(scene, Way::Pull, &task.boxes, Some(task.player));
        let mut rounds = Self {
            knowledge: [pushing, pulling],
            fronts: [None, None],
            paused: Default::default(),
            round: 0,
            allowance: FIRST_ALLOWANCE.max(least_allowance(scene, task)),
            spent: 0,
            phase: Phase::Surveying,
            random: Rng::with_seed(1),
            is_hopeless: false,
        };
        rounds.forget_positions(scene, task);
        rounds
    }

    /// Does a little, and gives the pushes of a solution if it has found one. The next round then begins.
    pub fn advance(&mut self, scene: &mut Scene, task: &Task, visited: &mut u64) -> Option<Vec<Push>> {
        let before = scene.effort;
        let solution = self.step(scene, task, visited);
        self.spent += scene.effort - before;
        if solution.is_some() {
            self.allowance = self.allowance.min(2 * self.spent + least_allowance(scene, task));
            self.end_round();
            self.forget_positions(scene, task);
        }
        solution
    }

    pub fn goals(&self) -> &Targets {
        &self.knowledge[Way::Push as usize].targets
    }

    fn style(&self) -> Style {
        STYLES[self.round % STYLES.len()]
    }

    fn is_first_cycle(&self) -> bool {
        self.round < STYLES.len()
    }

    fn step(&mut self, scene: &mut Scene, task: &Task, visited: &mut u64) -> Option<Vec<Push>> {
        let way = self.style().way;
        let [own, rival] = self.knowledge.get_disjoint_mut([way as usize, way.opposite() as usize]).expect("two ways");
        match &mut self.phase {
            Phase::Surveying if own.hotspots.survey(scene, &own.targets) => {}
            Phase::Surveying => self.phase = self.begin(scene, task),
            Phase::Planning(planner, _) => {
                let has_time = self.spent < MAX_PLANNING.min(self.allowance / 2) || planner.is_unpacking();
                if !(has_time && planner.advance(scene, &rival.targets)) {
                    self.follow_plan(scene, task);
                }
            }
            Phase::Searching(search, origin) => {
                if let Some(player) = origin.players.pop() {
                    search.start_from(scene, own, &origin.boxes, player);
                    return None;
                }
                *visited += 1;
                match search.advance(scene, own, &mut self.random) {
                    Event::Reached { hash, is_on_targets: true } if way == Way::Push => {
                        return own.tree.pushes(scene, way, hash);
                    }
                    Event::Reached { hash, .. } if rival.tree.has(hash) => return self.pushes_through(scene, hash),
                    Event::Exhausted if way == Way::Push => self.is_hopeless = true,
                    Event::Exhausted => self.end_round(),
                    _ if search.is_gaining() && self.spent / EXTENSION <= self.allowance => {}
                    _ if self.spent > self.allowance => self.end_round(),
                    _ => {}
                }
            }
        }
        None
    }

    fn begin(&mut self, scene: &mut Scene, task: &Task) -> Phase {
        let Style { way, method, heads_for_rival, .. } = self.style();
        if let Some(search) = self.paused[self.round % STYLES.len()].take() {
            return Phase::Searching(search, Destination { boxes: Vec::new(), players: Vec::new() });
        }
        let sourcing = match method {
            Method::Plan(sourcing) => sourcing,
            Method::Assignment(penalty) => {
                let assigner = Assigner::new(scene, way, &self.knowledge[way as usize].targets.cells);
                return self.search(scene, task, Guide::Assignment(assigner, penalty));
            }
        };
        let front = self.fronts[way.opposite() as usize].clone().filter(|_| heads_for_rival);
        let destination = front.unwrap_or_else(|| self.origin(scene, task, way.opposite()));
        let random = (!self.is_first_cycle()).then_some(&mut self.random);
        let sources = &self.knowledge[way.opposite() as usize].targets;
        Phase::Planning(Box::new(Planner::new(scene, sources, &destination, sourcing, random)), destination)
    }

    fn follow_plan(&mut self, scene: &mut Scene, task: &Task) {
        let Phase::Planning(planner, destination) = &self.phase else { return };
        let Some(plan) = planner.plan(scene) else { return self.end_round() };
        let distances = scene.distances(self.style().way, &destination.boxes);
        // A little noise breaks ties otherwise than last time.
        let noise = if self.is_first_cycle() { 0 } else { 3 };
        let distances = distances.into_iter().map(|it| i32::from(it.unwrap_or(0)) + self.random.i32(0..=noise));
        let guide = Guide::Plan(plan, distances.collect());
        self.phase = self.search(scene, task, guide);
    }

    fn search(&mut self, scene: &mut Scene, task: &Task, guide: Guide) -> Phase {
        let style = self.style();
        Phase::Searching(Box::new(FeatureSearch::new(guide, style.temper)), self.origin(scene, task, style.way))
    }

    /// Where a search of this way starts. Of spare goals, the pulls start from those nearest to the boxes.
    fn origin(&mut self, scene: &mut Scene, task: &Task, way: Way) -> Destination {
        if way == Way::Push {
            return Destination { boxes: task.boxes.clone(), players: vec![task.player] };
        }
        let mut boxes: Vec<Cell> = task.goals.clone();
        if task.goals.len() > task.boxes.len() {
            let noise = self.round as i32;
            let surcharges: Vec<i32> = task.goals.iter().map(|_| self.random.i32(0..=noise)).collect();
            let assigner = Assigner::new(scene, Way::Push, &task.goals);
            let chosen = assigner.assign(&task.boxes, |goal| surcharges[goal], &mut scene.effort);
            boxes = chosen.into_iter().map(|goal| task.goals[goal]).collect();
        }
        Destination { players: scene.regions_among(&boxes), boxes }
    }

    fn end_round(&mut self) {
        if let Phase::Searching(search, _) = std::mem::replace(&mut self.phase, Phase::Surveying) {
            let style = self.style();
            self.fronts[style.way as usize] = search.best();
            let goes_on = matches!(style.method, Method::Assignment(_)) && !search.is_exhausted();
            self.paused[self.round % STYLES.len()] = goes_on.then_some(search);
        }
        self.round += 1;
        if self.round.is_multiple_of(STYLES.len()) {
            self.allowance = self.allowance.saturating_add(self.allowance / 2);
        }
        self.spent = 0;
    }

    /// Or else the next solution would be little more than the last.
    fn forget_positions(&mut self, scene: &mut Scene, task: &Task) {
        self.fronts = [None, None];
        self.paused = Default::default();
        self.knowledge.iter_mut().for_each(|knowledge| knowledge.tree = Tree::default());
        let start = scene.lay_out(&task.boxes, task.player).hash;
        self.knowledge[Way::Push as usize].tree.plant(start, &task.boxes, task.player);
    }

    fn pushes_through(&self, scene: &mut Scene, meeting: u64) -> Option<Vec<Push>> {
        let [there, onward] =
            [Way::Push, Way::Pull].map(|way| self.knowledge[way as usize].tree.pushes(scene, way, meeting));
        Some([there?, onward?].concat())
    }

    pub fn bytes(&self) -> u64 {
        let of_phase = match &self.phase {
            Phase::Surveying => 0,
            Phase::Planning(planner, _) => planner.bytes(),
            Phase::Searching(search, _) => search.bytes(),
        };
        let of_paused: u64 = self.paused.iter().flatten().map(|search| search.bytes()).sum();
        of_phase + of_paused + self.knowledge.iter().map(Knowledge::bytes).sum::<u64>()
    }
}

/// Enough to look at a few positions for each box, without which a large level would get nowhere.
fn least_allowance(scene: &Scene, task: &Task) -> u64 {
    let boxes = task.boxes.len() as u64;
    let per_position = 100 * boxes * scene.floor.area() as u64;
    3 * boxes * per_position
}
