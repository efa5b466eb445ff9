//! What the finder measures of a position, and of each that is one trip away.

use super::assignment::Assigner;
use super::floor::Cell;
use super::hotspots::Hotspots;
use super::plan::{Plan, Progress};
use super::scene::Scene;
use super::trips::{Stop, Trips};

/// Less is better, and the first counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Features {
    /// What is left to do, by the [`Guide`].
    pub left: i32,
    /// The parts that the boxes cut the floor into.
    pub regions: i32,
    pub blocked_loops: i32,
    /// The boxes that keep another from every target, once for each.
    pub conflicts: i32,
    /// The shifts that the boxes have to go.
    pub distance: i32,
}

pub(super) enum Guide {
    /// For targets that must be filled in some order. With each square's distance from the nearest.
    Plan(Plan, Vec<i32>),
    /// For scattered targets, where it matters more which box goes to which.
    Assignment(Assigner, Penalty),
}

/// In shifts, what it counts extra that a box is not on its target.
#[derive(Clone, Copy)]
pub(super) struct Penalty(pub i32);

/// The features of the scene's position, and all that it takes to get those of the next ones quickly.
pub(super) struct Gauge<'a> {
    pub here: Features,
    bearings: Bearings<'a>,
    hotspots: &'a Hotspots,
    heat: Vec<u16>,
}

enum Bearings<'a> {
    Plan(Progress<'a>, &'a [i32]),
    /// With the target of each box.
    Assignment(&'a Assigner, Penalty, Vec<usize>),
}

impl Guide {
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Plan(plan, distances) => plan.bytes() + 4 * distances.len() as u64,
            Self::Assignment(assigner, _) => assigner.bytes(),
        }
    }
}

impl<'a> Gauge<'a> {
    pub fn new(scene: &mut Scene, guide: &'a Guide, hotspots: &'a Hotspots, regions: usize) -> Self {
        let boxes = scene.boxes().to_vec();
        let bearings = match guide {
            Guide::Plan(plan, distances) => Bearings::Plan(plan.progress(scene), distances),
            Guide::Assignment(assigner, penalty) => {
                Bearings::Assignment(assigner, *penalty, assigner.assign(&boxes, |_| 0, &mut scene.effort))
            }
        };
        let distances = boxes.iter().enumerate().map(|(number, &cell)| bearings.distance(number, cell));
        let left = match &bearings {
            Bearings::Plan(progress, _) => progress.steps_left(None, None),
            Bearings::Assignment(_, penalty, _) => distances.clone().map(|distance| penalty.added_to(distance)).sum(),
        };
        let heat = hotspots.heat(scene);
        let here = Features {
            left,
            regions: regions as i32,
            blocked_loops: if bearings.minds_loops() { scene.obstruct(&boxes) } else { 0 },
            conflicts: boxes.iter().map(|&cell| i32::from(heat[cell])).sum::<i32>() / 2,
            distance: distances.sum(),
        };
        Self { here, bearings, hotspots, heat }
    }

    /// The features after each of the `trips` of the box with this `number`.
    pub fn after(&self, number: usize, trips: &'a Trips) -> impl Iterator<Item = (&'a Stop, Features)> {
        let origin = &trips.stops[0];
        let distance_before = self.bearings.distance(number, origin.cell);
        let left_without = match &self.bearings {
            Bearings::Plan(progress, _) => progress.steps_left(Some(origin.cell), None),
            Bearings::Assignment(_, penalty, _) => self.here.left - penalty.added_to(distance_before),
        };
        let conflicts_without = self.here.conflicts - i32::from(self.heat[origin.cell]);
        let minds_loops = i32::from(self.bearings.minds_loops());
        trips.stops[1..].iter().map(move |stop| {
            let distance = self.bearings.distance(number, stop.cell);
            let left = match &self.bearings {
                Bearings::Plan(progress, _) if progress.cares_about(stop.cell) => {
                    progress.steps_left(Some(origin.cell), Some(stop.cell))
                }
                Bearings::Plan(..) => left_without,
                Bearings::Assignment(_, penalty, _) => left_without + penalty.added_to(distance),
            };
            let conflicts = i32::from(self.heat[stop.cell]) - self.hotspots.between(origin.cell, stop.cell);
            let features = Features {
                left,
                regions: self.here.regions + i32::from(stop.effect.added_regions - origin.effect.added_regions),
                blocked_loops: minds_loops * (trips.clusters.blocked_loops + i32::from(stop.effect.blocked_loops)),
                conflicts: conflicts_without + conflicts,
                distance: self.here.distance - distance_before + distance,
            };
            (stop, features)
        })
    }
}

impl Bearings<'_> {
    /// What the box with this number would have to go from `cell`.
    fn distance(&self, number: usize, cell: Cell) -> i32 {
        match self {
            Self::Plan(_, distances) => distances[cell],
            Self::Assignment(assigner, _, targets) => assigner.distance(cell, targets[number]),
        }
    }

    /// Among scattered targets, boxes block loops wherever they stand.
    fn minds_loops(&self) -> bool {
        matches!(self, Self::Plan(..))
    }
}

impl Penalty {
    fn added_to(self, distance: i32) -> i32 {
        if distance == 0 { 0 } else { distance + self.0 }
    }
}
