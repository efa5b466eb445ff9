//! Sokoban levels, by pulling boxes off their goals in a random room.
//!
//! The search back from the goal is breadth-first, so its late layers hold the room's hardest starts.
//! A large layer keeps only its liveliest positions, which makes its depth an estimate of par.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::parse;
use super::room::Room;
use crate::game::solution::{Metric, Solution};
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::maker::{Judge, Maker, below};
use crate::grid::puzzle::{Order, SokobanRules};

const MAX_BOXES: usize = 12;
const LAYER_SIZE: usize = 600;

struct Rooms {
    grid: Grid,
    boxes: RangeInclusive<usize>,
}

/// A position, and what the way from it to the goal is like.
#[derive(Clone, Copy)]
struct Start {
    /// Sorted, with `Index::MAX` in the unused places.
    boxes: [Index; MAX_BOXES],
    player: Index,
    last_pull: Option<(Index, Direction)>,
    liveliness: u32,
}

pub(super) fn maker(order: &Order) -> Result<Box<dyn Maker>, String> {
    let grid = order.size.unwrap_or(Grid { width: 8, height: 8 });
    let Grid { width, height } = grid;
    let inner = width.saturating_sub(2) * height.saturating_sub(2);
    let (fewest, most) = order.boxes.clone().unwrap_or(if inner < 16 { 1..=2 } else { 2..=3 }).into_inner();
    if fewest == 0 || fewest > most.min(MAX_BOXES) {
        return Err(format!("a level may have from 1 to {MAX_BOXES} boxes"));
    }
    if inner < fewest + 2 || width.max(height) < 5 {
        return Err(format!("{width}x{height} with its outer walls has no room to push that many boxes"));
    }
    Ok(Box::new(Rooms { grid, boxes: fewest..=most.min(MAX_BOXES).min((inner / 4).max(fewest)) }))
}

impl Maker for Rooms {
    fn propose(
        &mut self,
        target: u32,
        progress: usize,
        random: &mut Rng,
        judge: &mut dyn Judge,
    ) -> Option<Vec<String>> {
        let room = Room::new(self.grid, random);
        *judge.work() += (self.grid.area() * self.grid.area() / 50) as u64;
        // Later levels get more of the boxes.
        let (fewest, most) = self.boxes.clone().into_inner();
        let count = fewest + (most - fewest + 1) * (2 * progress + below(random, 100)) / 300;
        let goals = goals(&room, count, random)?;
        let start = pull_back(&room, &goals, target, judge.work())?;

        let tile = |square: Index| match (room.floor[usize::from(square)], usize::from(goals.contains(&square))) {
            (false, _) => '#',
            (_, on_goal) if square == start.player => ['@', '+'][on_goal],
            (_, on_goal) if start.boxes.contains(&square) => ['$', '*'][on_goal],
            (_, on_goal) => [' ', '.'][on_goal],
        };
        let tiles: Vec<char> = self.grid.indices().map(tile).collect();
        Some(tiles.chunks(self.grid.width).map(String::from_iter).collect())
    }

    /// Going back to a box that was left shows that the boxes are in each other's way.
    fn appeal(&self, rows: &[String], solution: &Solution) -> i64 {
        let (rules, mut position) = parse::level(rows, SokobanRules::default()).expect("it has been solved");
        let mut moved: Vec<Index> = Vec::new();
        let mut returns = 0;
        for step in solution.steps() {
            rules.step(&mut position, step.direction);
            let from = position.mover;
            if let Some(to) = self.grid.neighbor(from, step.direction).filter(|_| step.pushes) {
                returns += i64::from(moved.contains(&from) && moved.last() != Some(&from));
                moved.retain(|&square| square != from);
                moved.push(to);
            }
        }
        let idle_boxes = (position.pieces.len() - moved.len()) as i64;
        let long_walks: usize =
            solution.steps().split(|step| step.pushes).map(|walk| walk.len().saturating_sub(6)).sum();
        6 * returns + i64::from(solution.length(Metric::Pushes)) - 15 * idle_boxes - 2 * long_walks as i64
    }

    fn choices(&self) -> usize {
        10
    }
}

/// Goals that a box can be pushed onto, often side by side, so that their order matters.
fn goals(room: &Room, count: usize, random: &mut Rng) -> Option<Vec<Index>> {
    let can_be_pulled = |&square: &Index| {
        Direction::ALL.into_iter().any(|way| room.next(square, way).and_then(|next| room.next(next, way)).is_some())
    };
    let mut free: Vec<Index> = room.squares().into_iter().filter(can_be_pulled).collect();
    let mut goals = Vec::new();
    let tries = 1 + below(random, 8);
    while goals.len() < count && !free.is_empty() {
        let distance = |&place: &usize| goals.iter().map(|&goal| room.grid.distance(goal, free[place])).min();
        let nearest = (0..tries).map(|_| below(random, free.len())).min_by_key(distance)?;
        goals.push(free.swap_remove(nearest));
    }
    goals.sort_unstable();
    (goals.len() == count).then_some(goals)
}

/// The best start that is `target` steps back, or as far back as the room goes.
fn pull_back(room: &Room, goals: &[Index], target: u32, work: &mut u64) -> Option<Start> {
    let mut boxes = [Index::MAX; MAX_BOXES];
    boxes[..goals.len()].copy_from_slice(goals);
    let players = room.squares().into_iter().filter(|square| !goals.contains(square));
    let mut layer: Vec<_> = players.map(|player| Start { boxes, player, last_pull: None, liveliness: 0 }).collect();
    let mut seen: HashSet<_, foldhash::fast::FixedState> =
        layer.iter().map(|start| (start.boxes, start.player)).collect();
    let rank = |start: &Start| {
        let away = start.boxes[..goals.len()]
            .iter()
            .filter_map(|&square| goals.iter().map(|&goal| room.grid.distance(square, goal)).min());
        std::cmp::Reverse(start.liveliness + away.map(|distance| distance + 5 * distance.min(1)).sum::<u32>())
    };
    for _ in 0..target {
        let steps = layer.iter().flat_map(|start| Direction::ALL.map(|direction| start.steps_back(room, direction)));
        let mut next: Vec<Start> =
            steps.flatten().flatten().filter(|start| seen.insert((start.boxes, start.player))).collect();
        *work += layer.len() as u64;
        if next.is_empty() {
            break;
        }
        if next.len() > LAYER_SIZE {
            next.sort_by_cached_key(rank);
            next.truncate(LAYER_SIZE);
        }
        layer = next;
    }
    layer.into_iter().min_by_key(rank)
}

impl Start {
    /// The player's step in `direction` with the box behind, and without it.
    fn steps_back(&self, room: &Room, direction: Direction) -> [Option<Self>; 2] {
        let Some(player) = room.next(self.player, direction).filter(|next| !self.boxes.contains(next)) else {
            return [None; 2];
        };
        let behind = room.next(self.player, direction.opposite());
        let pull = behind.and_then(|behind| {
            let mut boxes = self.boxes;
            *boxes.iter_mut().find(|square| **square == behind)? = self.player;
            boxes.sort_unstable();
            // Another box counts most, and then a turn of the same one.
            let novelty = match self.last_pull {
                Some((square, way)) if square == behind => 1 + u32::from(way != direction),
                _ => 4,
            };
            Some(Self {
                boxes,
                player,
                last_pull: Some((self.player, direction)),
                liveliness: self.liveliness + novelty,
            })
        });
        [pull, Some(Self { player, ..*self })]
    }
}
