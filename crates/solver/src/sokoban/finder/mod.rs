//! Finds some solution of a Sokoban that is too big to search through, and then shortens it.
//!
//! Nothing here is a proof. It may prune as rashly as it likes, since only its solutions count, and each is replayed.
//!
//! | Files | Job |
//! |---|---|
//! | `task`, `floor`, `scene`, `clusters`, `trips` | The level, a position, and where one box can be taken |
//! | `targets`, `tangles`, `corral` | Positions and moves that are not worth trying |
//! | `planner`, `plan`, `assignment`, `hotspots`, `features`, `advisors`, `menu` | What looks like progress |
//! | `feature_space`, `search`, `tree`, `knowledge`, `styles`, `rounds` | One search, and many in turn from both ends |
//! | `route`, `vicinity`, `shortcut`, `shortener` | From a solution to a shorter one |

mod advisors;
mod assignment;
mod clusters;
mod corral;
mod feature_space;
mod features;
mod floor;
mod hotspots;
mod knowledge;
mod menu;
mod plan;
mod planner;
mod rounds;
mod route;
mod scene;
mod search;
mod shortcut;
mod shortener;
mod sides;
mod styles;
mod tangles;
mod targets;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod trips;
mod vicinity;

use std::sync::Arc;

use self::rounds::Rounds;
use self::route::{Push, Walker};
use self::scene::Scene;
use self::shortener::Shortener;
use self::task::Task;
use super::warehouse::Warehouse;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::finder::{Finder, Report};
use crate::grid::rules::Position;

/// The goals times the squares of the floor. Looking at one position takes about 100 ns for each.
const MAX_PLACEMENTS: usize = 4_000_000;
/// How many solutions it finds before it gives up on a shorter one.
const MAX_SOLUTIONS: usize = 30;
/// Shortening the best of them gets this many times the effort of finding more.
const SHORTENING_LEAD: i64 = 2;

pub(super) fn start(level: &Warehouse, start: &Position, metric: Metric) -> Option<Box<dyn Finder>> {
    let (floor, task) = Task::new(level, start);
    if task.goals.len() * floor.area() > MAX_PLACEMENTS {
        return None;
    }
    let mut scene = Scene::new(Arc::new(floor));
    let rounds = Rounds::new(&mut scene, &task);
    Some(Box::new(Sokoban {
        task,
        metric,
        scene,
        rounds,
        best: None,
        challenger: None,
        solutions: 0,
        shortest_as_found: usize::MAX,
        lead: 0,
    }))
}

struct Sokoban {
    task: Task,
    metric: Metric,
    scene: Scene,
    rounds: Rounds,
    best: Option<Shortener>,
    /// A later solution, while it may still turn out shorter.
    challenger: Option<Shortener>,
    solutions: usize,
    /// The least length of any before shortening. Only one that beats it becomes a challenger.
    shortest_as_found: usize,
    /// By how much effort shortening the best is ahead of its share.
    lead: i64,
}

impl Sokoban {
    /// Looks for a solution that sends the boxes other ways, which shortening seldom does.
    fn challenge(&mut self, meter: &mut Meter) -> Option<Vec<Push>> {
        let pushes = match &mut self.challenger {
            Some(challenger) => challenger.advance(&mut self.scene, &self.task, self.rounds.goals()),
            None => {
                let pushes = self.rounds.advance(&mut self.scene, &self.task, &mut meter.visited)?;
                let length = if self.metric == Metric::Moves { self.steps(&pushes)?.len() } else { pushes.len() };
                self.solutions += 1;
                self.shortest_as_found = Some(length).filter(|&length| length < self.shortest_as_found)?;
                self.challenger = Some(Shortener::new(pushes.clone(), length as u32, self.metric));
                Some(pushes)
            }
        };
        let best_length = self.best.as_ref().map_or(u32::MAX, Shortener::length);
        if let Some(better) = self.challenger.take_if(|challenger| challenger.length() < best_length) {
            self.best = Some(better);
            return pushes;
        }
        self.challenger.take_if(|challenger| challenger.is_roughed_out());
        None
    }

    fn steps(&mut self, pushes: &[Push]) -> Option<Vec<Direction>> {
        let floor = &self.scene.floor;
        Walker::new(floor).steps_of(floor, &self.task, pushes, &mut self.scene.effort)
    }
}

impl Finder for Sokoban {
    fn tick(&mut self, meter: &mut Meter) -> Report {
        let can_challenge = self.challenger.is_some() || self.solutions < MAX_SOLUTIONS && !self.rounds.is_hopeless;
        let is_due = !can_challenge || self.lead <= 0;
        let (pushes, weight) = match self.best.as_mut().filter(|best| is_due && !best.is_done()) {
            Some(best) => (best.advance(&mut self.scene, &self.task, self.rounds.goals()), 1),
            None if can_challenge => (self.challenge(meter), -SHORTENING_LEAD),
            None => return Report::Exhausted,
        };
        let steps = pushes.and_then(|pushes| self.steps(&pushes));
        let effort = 20 + std::mem::take(&mut self.scene.effort);
        meter.effort += effort;
        self.lead = if self.best.is_some() { self.lead + weight * effort as i64 } else { 0 };
        steps.map_or(Report::Nothing, Report::Found)
    }

    fn is_polished(&self) -> bool {
        self.best.as_ref().is_some_and(Shortener::is_polished)
    }

    fn bytes(&self) -> u64 {
        let of_shorteners: u64 = self.best.iter().chain(&self.challenger).map(Shortener::bytes).sum();
        200 * self.scene.floor.area() as u64 + self.rounds.bytes() + of_shorteners
    }
}
