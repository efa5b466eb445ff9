//! Learns small groups of boxes that are deadlocked by themselves.
//!
//! Boxes that can reach a target are taken away, which only makes things easier. A few of the rest that stand close
//! together are then searched alone. If no line of play frees them, they are cut down to a pattern.

use std::collections::{BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::floor::{Cell, moved};
use super::scene::Scene;
use super::targets::Targets;
use crate::game::square::Direction;
use crate::grid::maker::below;

const FEWEST_BOXES: usize = 3;
const MOST_BOXES: usize = 7;
/// A group that takes more positions than this to decide passes as free.
const MOST_POSITIONS: usize = 200;

pub(super) struct Pattern {
    pub boxes: Vec<Cell>,
    /// The player's region, with only those boxes on the floor.
    pub player_region: Vec<bool>,
}

pub(super) struct Tangles {
    patterns: Vec<Pattern>,
    /// The numbers of those with a box on each square.
    by_cell: Vec<Vec<usize>>,
    /// What is known of groups, by their hash.
    verdicts: HashMap<u64, Verdict, FixedState>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Deadlocked,
    Free,
    TooHard,
}

impl Tangles {
    pub fn new(scene: &Scene) -> Self {
        Self { patterns: Vec::new(), by_cell: vec![Vec::new(); scene.floor.area()], verdicts: HashMap::default() }
    }

    /// Whether the box that has just come to `cell` completes a pattern.
    pub fn forbid(&self, scene: &mut Scene, cell: Cell, player: Cell) -> bool {
        scene.effort += 8 * self.by_cell[cell].len() as u64;
        let mut patterns = self.by_cell[cell].iter().map(|&number| &self.patterns[number]);
        patterns.any(|pattern| pattern.player_region[player] && pattern.boxes.iter().all(|&it| !scene.is_free(it)))
    }

    /// Tries one random group of the scene's boxes.
    pub fn learn(&mut self, scene: &mut Scene, targets: &Targets, player: Cell, random: &mut Rng) -> Option<&Pattern> {
        deliver(scene, targets);
        let mut group = scene.boxes().to_vec();
        let astray: Vec<Cell> = group.iter().copied().filter(|&cell| !targets.has(cell)).collect();
        let center = *astray.get(below(random, astray.len().max(1)))?;
        group.sort_by_cached_key(|&cell| scene.floor.distance(center, cell));
        group.truncate(FEWEST_BOXES + below(random, MOST_BOXES + 1 - FEWEST_BOXES));
        if !self.is_deadlocked(scene, targets, &group, player) {
            return None;
        }
        for place in (0..group.len()).rev() {
            let others = [&group[..place], &group[place + 1..]].concat();
            if self.is_deadlocked(scene, targets, &others, player) {
                group = others;
            }
        }
        scene.lay_out(&group, player);
        let player_region = (0..scene.floor.area()).map(|cell| scene.player_reaches(cell)).collect();
        group.iter().for_each(|&cell| self.by_cell[cell].push(self.patterns.len()));
        self.patterns.push(Pattern { boxes: group, player_region });
        self.patterns.last()
    }

    fn is_deadlocked(&mut self, scene: &mut Scene, targets: &Targets, group: &[Cell], player: Cell) -> bool {
        let hash = scene.lay_out(group, player).hash;
        let known = self.verdicts.get(&hash).copied();
        let verdict = known.unwrap_or_else(|| self.search(scene, targets, group, player));
        self.verdicts.insert(hash, verdict);
        verdict == Verdict::Deadlocked
    }

    /// One shift at a time, from the positions with the fewest boxes and the most room first.
    fn search(&mut self, scene: &mut Scene, targets: &Targets, group: &[Cell], player: Cell) -> Verdict {
        let live = &targets.reach.live;
        let mut seen = HashSet::with_hasher(FixedState::default());
        let mut queue = BinaryHeap::from([(0, 0, 0, group.to_vec(), player)]);
        let mut expanded = 0;
        while let Some((.., boxes, player)) = queue.pop() {
            scene.effort += 300;
            let hash = scene.lay_out(&boxes, player).hash;
            match self.verdicts.get(&hash) {
                Some(Verdict::Free) => return Verdict::Free,
                Some(Verdict::Deadlocked) => continue,
                _ if !seen.insert(hash) => continue,
                _ => scene.thaw(targets.way, live),
            }
            if !targets.hold(scene.boxes()) {
                continue;
            }
            scene.lay_out(&boxes, player);
            deliver(scene, targets);
            let left = scene.boxes().to_vec();
            if targets.hold(&left) {
                return Verdict::Free;
            }
            let layout = scene.lay_out(&left, player);
            if left.len() < boxes.len() && !seen.insert(layout.hash) {
                continue;
            }
            expanded += 1;
            if expanded > MOST_POSITIONS {
                return Verdict::TooHard;
            }
            for &cell in &left {
                for direction in Direction::ALL.into_iter().filter(|&it| scene.can_shift(targets.way, cell, it, live)) {
                    let shift = scene.floor.shift(targets.way, cell, direction);
                    let boxes = moved(&left, cell, shift.to);
                    let player = scene.floor.neighbor(shift.to, shift.side);
                    queue.push((MOST_BOXES - left.len(), layout.room, MOST_POSITIONS - expanded, boxes, player));
                }
            }
        }
        self.verdicts.extend(seen.into_iter().map(|hash| (hash, Verdict::Deadlocked)));
        Verdict::Deadlocked
    }

    pub fn bytes(&self) -> u64 {
        (self.patterns.len() * (150 + self.by_cell.len()) + 24 * self.by_cell.len() + 30 * self.verdicts.len()) as u64
    }
}

/// Takes away the boxes that can be brought to a target, one after another.
fn deliver(scene: &mut Scene, targets: &Targets) {
    let live = &targets.reach.live;
    scene.take_away(|scene, cell| {
        scene.can_move(targets.way, cell, live)
            && (targets.has(cell) || scene.travel(targets.way, cell, live, |stop| targets.has(stop)))
    });
}
