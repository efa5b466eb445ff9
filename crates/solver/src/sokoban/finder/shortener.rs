//! Shortens a solution by searching ever wider vicinities of it, and going back to the narrowest after each gain.

use super::route::Push;
use super::scene::Scene;
use super::shortcut::Shortcut;
use super::targets::Targets;
use super::task::Task;
use super::vicinity::{Radius, Vicinity};
use crate::game::solution::Metric;

const RADII: [Radius; 6] = [
    Radius::Reordered(10),
    Radius::Reordered(30),
    Radius::OneBox(8),
    Radius::OneBox(200),
    Radius::TwoBoxes(3),
    Radius::TwoBoxes(8),
];
/// So many of them take next to no time, and so many are still quick.
const CHEAPEST: usize = 2;
const QUICK: usize = 4;
/// A gain of less than one part in this many does not repay starting again.
const LEAST_GAIN: u32 = 200;
/// A pass that grows past this is dropped.
const MAX_BYTES: u64 = 200 << 20;

pub(super) struct Shortener {
    metric: Metric,
    pushes: Vec<Push>,
    length: u32,
    /// A place in [`RADII`].
    rung: usize,
    pass: Option<Pass>,
}

enum Pass {
    Surrounding(Vicinity),
    Searching(Box<Shortcut>),
}

impl Shortener {
    pub fn new(pushes: Vec<Push>, length: u32, metric: Metric) -> Self {
        Self { metric, pushes, length, rung: 0, pass: None }
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    /// Whether it has made the gains that come most cheaply.
    pub fn is_roughed_out(&self) -> bool {
        self.rung >= CHEAPEST
    }

    pub fn is_polished(&self) -> bool {
        self.rung >= QUICK
    }

    pub fn is_done(&self) -> bool {
        self.rung == RADII.len()
    }

    /// Does a little, and gives the pushes if they have become shorter.
    pub fn advance(&mut self, scene: &mut Scene, task: &Task, goals: &Targets) -> Option<Vec<Push>> {
        self.pass = Some(match self.pass.take() {
            None => Pass::Surrounding(Vicinity::new(scene, task, &self.pushes, RADII[self.rung])),
            Some(Pass::Surrounding(mut vicinity)) => match vicinity.extend(scene, &self.pushes, &goals.reach.live) {
                true => Pass::Surrounding(vicinity),
                false => Pass::Searching(Box::new(Shortcut::new(scene, task, goals, vicinity, self.metric))),
            },
            Some(Pass::Searching(search)) if search.is_exhausted() || search.bytes() > MAX_BYTES => {
                self.rung += 1;
                return None;
            }
            Some(Pass::Searching(mut search)) => match search.advance(scene, task, goals) {
                None => Pass::Searching(search),
                Some((pushes, length)) => return self.end_pass(pushes, length),
            },
        });
        None
    }

    fn end_pass(&mut self, pushes: Vec<Push>, length: u32) -> Option<Vec<Push>> {
        let gain = self.length.saturating_sub(length);
        self.rung = if gain > length / LEAST_GAIN { 0 } else { self.rung + 1 };
        (gain > 0).then(|| {
            self.length = length;
            self.pushes.clone_from(&pushes);
            pushes
        })
    }

    pub fn bytes(&self) -> u64 {
        match &self.pass {
            None => 0,
            Some(Pass::Surrounding(vicinity)) => vicinity.bytes(),
            Some(Pass::Searching(search)) => search.bytes(),
        }
    }
}
