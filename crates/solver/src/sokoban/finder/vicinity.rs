//! The sets of boxes that differ only a little from one along a solution.
//!
//! They are kept in a Bloom filter, by their hashes. Those that slip in only make the vicinity larger.

use pathfinding::prelude::bfs_reach;

use super::floor::{Cell, Floor, moved};
use super::route::Push;
use super::scene::Scene;
use super::sides::Sides;
use super::task::Task;

const MAX_WORDS: u64 = 1 << 22;
/// With more ways for one box to stray than this, only the first are paired.
const MAX_PAIRED: usize = 1000;

/// How far a set of boxes may stray.
#[derive(Clone, Copy)]
pub(super) enum Radius {
    /// A run of trips may be put off, or brought forward, by up to this many trips.
    Reordered(usize),
    /// One box may be on any of this many squares, the nearest to its own.
    OneBox(usize),
    /// Two may at once.
    TwoBoxes(usize),
}

pub(super) struct Vicinity {
    radius: Radius,
    words: Vec<u64>,
    /// Of the boxes before each push, and after the last.
    hashes: Vec<u64>,
    /// The numbers of the pushes that begin a trip, and then how many pushes there are.
    trip_starts: Vec<usize>,
    /// How many of the pushes it covers, and the boxes after those.
    covered: usize,
    boxes: Vec<Cell>,
    /// For each of those boxes, what it does to the hash by straying to each square.
    strayings: Vec<Vec<u64>>,
}

impl Vicinity {
    pub fn new(scene: &mut Scene, task: &Task, pushes: &[Push], radius: Radius) -> Self {
        let floor = &*scene.floor;
        let mut hashes = vec![floor.hash(&task.boxes)];
        for push in pushes {
            hashes.push(hashes[hashes.len() - 1] ^ floor.hash(&[push.from, push.to(floor)]));
        }
        let goes_on =
            |number: usize| (1..pushes.len()).contains(&number) && pushes[number - 1].to(floor) == pushes[number].from;
        let boxes = task.boxes.len() as u64;
        let per_push = match radius {
            Radius::Reordered(trips) => (trips as u64).pow(2),
            Radius::OneBox(squares) => boxes * squares.min(floor.area()) as u64,
            Radius::TwoBoxes(squares) => (boxes * squares as u64).pow(2) / 2,
        };
        let words = (per_push * hashes.len() as u64 / 4).min(MAX_WORDS).next_power_of_two();
        scene.effort += words + 10 * hashes.len() as u64;
        Self {
            radius,
            words: vec![0; words as usize],
            hashes,
            trip_starts: (0..=pushes.len()).filter(|&number| !goes_on(number)).collect(),
            covered: 0,
            boxes: task.boxes.clone(),
            strayings: Vec::new(),
        }
    }

    /// Takes in the surroundings of one more position, if there is one.
    pub fn extend(&mut self, scene: &mut Scene, pushes: &[Push], live: &[Sides]) -> bool {
        let Some(&hash) = self.hashes.get(self.covered) else { return false };
        let mut changes = vec![0];
        match self.radius {
            Radius::Reordered(trips) => changes.extend(self.reorderings(trips)),
            Radius::OneBox(squares) => {
                self.update_strayings(scene, pushes, live, squares);
                changes.extend(self.strayings.iter().flatten());
            }
            Radius::TwoBoxes(squares) => {
                self.update_strayings(scene, pushes, live, squares);
                let singles = self.strayings.concat();
                for (place, first) in singles.iter().enumerate().take(MAX_PAIRED) {
                    changes.extend(singles[..place].iter().map(|second| first ^ second));
                }
                changes.extend(singles);
            }
        }
        scene.effort += 100 + 8 * changes.len() as u64;
        for change in changes {
            let (word, bits) = self.place_of(hash ^ change);
            self.words[word] |= bits;
        }
        if let Some(push) = pushes.get(self.covered) {
            self.boxes = moved(&self.boxes, push.from, push.to(&scene.floor));
        }
        self.covered += 1;
        true
    }

    /// What it does to the hash that a run of earlier trips is not made yet, or a run of later ones is.
    fn reorderings(&self, trips: usize) -> Vec<u64> {
        let next = self.trip_starts.partition_point(|&start| start <= self.covered);
        let earlier = &self.trip_starts[next.saturating_sub(1 + trips)..next];
        let later = &self.trip_starts[next..self.trip_starts.len().min(next + 1 + trips)];
        let mut changes = Vec::new();
        for starts in [earlier, later] {
            for (place, &end) in starts.iter().enumerate() {
                changes.extend(starts[..place].iter().map(|&start| self.hashes[start] ^ self.hashes[end]));
            }
        }
        changes
    }

    fn update_strayings(&mut self, scene: &mut Scene, pushes: &[Push], live: &[Sides], squares: usize) {
        let just_pushed = self.covered.checked_sub(1).map(|last| pushes[last].to(&scene.floor));
        self.strayings.resize(self.boxes.len(), Vec::new());
        for (of_box, &cell) in self.strayings.iter_mut().zip(&self.boxes) {
            if just_pushed.is_none_or(|pushed| pushed == cell) {
                *of_box = strayings(&scene.floor, live, cell, squares);
                scene.effort += 100 * of_box.len() as u64;
            }
        }
    }

    #[inline(always)]
    pub fn has(&self, hash: u64) -> bool {
        let (word, bits) = self.place_of(hash);
        self.words[word] & bits == bits
    }

    fn place_of(&self, hash: u64) -> (usize, u64) {
        ((hash >> 32) as usize & (self.words.len() - 1), 1 << (hash % 64) | 1 << (hash / 64 % 64))
    }

    pub fn bytes(&self) -> u64 {
        8 * (self.words.len() + self.hashes.len()) as u64
    }
}

fn strayings(floor: &Floor, live: &[Sides], cell: Cell, squares: usize) -> Vec<u64> {
    let nearest = bfs_reach(cell, |&from| floor.neighbors(from).into_iter().filter(|&next| !live[next].is_empty()));
    nearest.skip(1).take(squares).map(|to| floor.hash(&[cell, to])).collect()
}
