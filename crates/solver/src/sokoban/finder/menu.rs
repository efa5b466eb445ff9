//! The trips that a position offers, weighed and put in order.

use std::sync::Arc;

use super::advisors::Panel;
use super::corral;
use super::feature_space::keep_least;
use super::features::{Features, Gauge, Guide};
use super::floor::{Cell, PackedCell};
use super::knowledge::Knowledge;
use super::scene::Scene;
use super::sides::Sides;
use super::tree::Trip;
use crate::sokoban::way::Way;

/// With more boxes times squares than this, looking at every trip takes too long, and a good one will do.
const MAX_THOROUGH: usize = 100_000;

/// What a trip weighs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighing {
    /// 1, unless it is advised.
    ByAdvice,
    /// The features alone choose.
    Nothing,
    /// The steps that it would take on an empty floor. That keeps the search on one part of the floor at a time.
    BySteps,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub weight: u32,
    pub features: Features,
    pub trip: Trip,
}

pub(super) struct Menu<'a> {
    pub guide: &'a Guide,
    pub knowledge: &'a Knowledge,
    pub live: &'a [Sides],
    pub weighing: Weighing,
}

impl Menu<'_> {
    /// A position's features, and at most `count` of its trips, the best first.
    pub fn best(&self, scene: &mut Scene, boxes: &[Cell], player: Cell, count: usize) -> (Features, Vec<Choice>) {
        let floor = Arc::clone(&scene.floor);
        let targets = &self.knowledge.targets;
        scene.lay_out(boxes, player);
        let regions = 1 + scene.number_other_regions().len();
        let may_have_corral = targets.way == Way::Push && regions > 1;
        let fence = may_have_corral.then(|| corral::most_urgent(scene, targets, self.live, regions)).flatten();
        let gauge = Gauge::new(scene, self.guide, &self.knowledge.hotspots, regions);

        let mut panel = Panel::new(gauge.here);
        let mut choices = Vec::new();
        let is_hasty = boxes.len() * floor.area() > MAX_THOROUGH;
        let mut order: Vec<(usize, Cell)> = boxes.iter().copied().enumerate().collect();
        if is_hasty {
            order.sort_by_key(|&(_, cell)| (targets.has(cell), floor.distance(player, cell)));
        }
        for (number, from) in order {
            if is_hasty && panel.has_packing_advice() && choices.len() >= count {
                break;
            }
            if !scene.can_move(targets.way, from, self.live) || fence.as_ref().is_some_and(|it| !it.contains(&from)) {
                continue;
            }
            let is_door = scene.trips_of(targets.way, from, self.live)[0].effect.added_regions > 0;
            let walk = floor.distance(player, from) - 1;
            let first = choices.len();
            for (stop, features) in gauge.after(number, &scene.trips) {
                let player = stop.player(&floor) as PackedCell;
                let trip = Trip { from: from as PackedCell, to: stop.cell as PackedCell, player };
                let weight = match self.weighing {
                    Weighing::ByAdvice => 1,
                    Weighing::Nothing => 0,
                    Weighing::BySteps => walk + floor.distance(from, stop.cell),
                };
                panel.hear(features, trip);
                choices.push(Choice { weight, features, trip });
            }
            if is_door && let Some(best) = choices[first..].iter().min() {
                panel.hear_door(best.features, best.trip);
            }
            scene.effort += 50 * (choices.len() - first) as u64;
            // On a large floor they would fill the memory.
            if choices.len() > count + 1000 {
                keep_least(&mut choices, count);
            }
        }
        if self.weighing == Weighing::ByAdvice {
            let advice = panel.advice();
            choices.retain(|choice| advice.iter().all(|&(_, trip)| trip != choice.trip));
            choices.extend(advice.into_iter().map(|(features, trip)| Choice { weight: 0, features, trip }));
        }
        keep_least(&mut choices, count);
        choices.sort_unstable();
        scene.effort += 1000;
        (gauge.here, choices)
    }
}
