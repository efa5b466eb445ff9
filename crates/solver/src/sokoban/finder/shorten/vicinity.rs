//! The vicinity of a solution: the box configurations that differ only slightly from one that occurs in it.
//!
//! Their Zobrist hashes are kept in a Bloom filter. A false positive is harmless, because it only makes the vicinity
//! larger.

use pathfinding::prelude::bfs_reach;

use crate::sokoban::finder::effort;
use crate::sokoban::finder::model::floor::{Cell, Floor, with_box_moved};
use crate::sokoban::finder::model::problem::Problem;
use crate::sokoban::finder::model::sides::Sides;
use crate::sokoban::finder::model::walk::{Push, macro_move_starts};

/// The limit on the Bloom filter's size, in 64-bit words. A filter at this limit only has more false positives.
const MAX_FILTER_WORDS: u64 = 1 << 22;
/// The filter is sized to hold about this many configurations in each word.
const CONFIGURATIONS_PER_WORD: u64 = 4;
/// At most this many single-box displacements are combined into pairs, since the number of pairs is quadratic.
const MAX_PAIRED: usize = 1000;

/// How far a configuration may differ from one in the solution.
#[derive(Clone, Copy)]
pub(crate) enum Radius {
    /// A run of consecutive macro moves may be postponed or brought forward, within a window of this many macro moves.
    Reordered(usize),
    /// One box may be displaced to any of this many live squares nearest to its own.
    OneBox(usize),
    /// Two boxes may be displaced at once, each to any of this many nearest live squares.
    TwoBoxes(usize),
}

/// A vicinity, which is built one position of the solution at a time.
pub(crate) struct Vicinity {
    radius: Radius,
    /// The Bloom filter. Each hash sets two bits of one word.
    words: Vec<u64>,
    /// The hash of the boxes before each push, and after the last.
    hashes: Vec<u64>,
    /// The index of each push that begins a macro move, followed by the number of pushes.
    macro_move_starts: Vec<usize>,
    /// The number of the solution's positions whose surroundings are in the filter.
    positions_added: usize,
    /// The boxes of the next position to add.
    boxes: Vec<Cell>,
    /// For each of `boxes`, the change in the hash for each square that it may be displaced to.
    displacements: Vec<Vec<u64>>,
}

impl Vicinity {
    pub fn new(floor: &Floor, problem: &Problem, pushes: &[Push], radius: Radius, effort: &mut u64) -> Self {
        let mut hashes = vec![floor.hash(&problem.boxes)];
        for push in pushes {
            hashes.push(hashes[hashes.len() - 1] ^ floor.hash(&[push.from, push.to(floor)]));
        }
        let boxes = problem.boxes.len() as u64;
        let per_push = match radius {
            Radius::Reordered(window) => (window as u64).pow(2),
            Radius::OneBox(squares) => boxes * squares.min(floor.area()) as u64,
            Radius::TwoBoxes(squares) => (boxes * squares as u64).pow(2) / 2,
        };
        let configurations = per_push * hashes.len() as u64;
        let words = (configurations / CONFIGURATIONS_PER_WORD).min(MAX_FILTER_WORDS).next_power_of_two();
        *effort += effort::start_vicinity(words, hashes.len());
        Self {
            radius,
            words: vec![0; words as usize],
            hashes,
            macro_move_starts: [macro_move_starts(floor, pushes), vec![pushes.len()]].concat(),
            positions_added: 0,
            boxes: problem.boxes.clone(),
            displacements: Vec::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.positions_added == self.hashes.len()
    }

    /// Adds the configurations around the solution's next position, of which there must be one.
    pub fn extend(&mut self, floor: &Floor, pushes: &[Push], live: &[Sides], effort: &mut u64) {
        let hash = self.hashes[self.positions_added];
        // Each configuration is given as its XOR with `hash`, so 0 stands for the position itself.
        let mut changes = vec![0];
        match self.radius {
            Radius::Reordered(window) => changes.extend(self.reorderings(window)),
            Radius::OneBox(squares) => {
                self.update_displacements(floor, pushes, live, squares, effort);
                changes.extend(self.displacements.iter().flatten());
            }
            Radius::TwoBoxes(squares) => {
                self.update_displacements(floor, pushes, live, squares, effort);
                let singles = self.displacements.concat();
                for (index, first) in singles.iter().enumerate().take(MAX_PAIRED) {
                    changes.extend(singles[..index].iter().map(|second| first ^ second));
                }
                changes.extend(singles);
            }
        }
        *effort += effort::extend_vicinity(changes.len());
        for change in changes {
            let (word, bits) = self.filter_bits(hash ^ change);
            self.words[word] |= bits;
        }
        if let Some(push) = pushes.get(self.positions_added) {
            self.boxes = with_box_moved(&self.boxes, push.from, push.to(floor));
        }
        self.positions_added += 1;
    }

    /// Returns the changes in the hash from undoing a run of earlier macro moves, or from making a run of later ones
    /// early.
    fn reorderings(&self, window: usize) -> Vec<u64> {
        let next = self.macro_move_starts.partition_point(|&start| start <= self.positions_added);
        let earlier = &self.macro_move_starts[next.saturating_sub(1 + window)..next];
        let later = &self.macro_move_starts[next..self.macro_move_starts.len().min(next + 1 + window)];
        let mut changes = Vec::new();
        for starts in [earlier, later] {
            for (index, &end) in starts.iter().enumerate() {
                changes.extend(starts[..index].iter().map(|&start| self.hashes[start] ^ self.hashes[end]));
            }
        }
        changes
    }

    /// Recomputes the displacements of the box that was just pushed, or of every box at the first position.
    fn update_displacements(
        &mut self,
        floor: &Floor,
        pushes: &[Push],
        live: &[Sides],
        squares: usize,
        effort: &mut u64,
    ) {
        let just_pushed = self.positions_added.checked_sub(1).map(|last| pushes[last].to(floor));
        self.displacements.resize(self.boxes.len(), Vec::new());
        for (box_displacements, &cell) in self.displacements.iter_mut().zip(&self.boxes) {
            if just_pushed.is_none_or(|pushed| pushed == cell) {
                *box_displacements = displacements(floor, live, cell, squares);
                *effort += effort::DISPLACEMENT * box_displacements.len() as u64;
            }
        }
    }

    /// Whether the boxes with this hash are in the vicinity, or are a false positive.
    #[inline(always)]
    pub fn has(&self, hash: u64) -> bool {
        let (word, bits) = self.filter_bits(hash);
        self.words[word] & bits == bits
    }

    /// Returns the index of the filter's word for `hash`, and the mask of its bits in that word.
    fn filter_bits(&self, hash: u64) -> (usize, u64) {
        // The high half of the hash selects the word. Bits 0 to 5 and bits 6 to 11 each select one bit of that word.
        let word = (hash >> 32) as usize & (self.words.len() - 1);
        let bits = 1 << (hash % 64) | 1 << (hash / 64 % 64);
        (word, bits)
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<u64>() * (self.words.len() + self.hashes.len())) as u64
    }
}

/// Returns the change in the hash from moving the box on `cell` to each of the nearest `squares` live squares.
fn displacements(floor: &Floor, live: &[Sides], cell: Cell, squares: usize) -> Vec<u64> {
    let nearest = bfs_reach(cell, |&from| floor.neighbors(from).into_iter().filter(|&next| !live[next].is_empty()));
    nearest.skip(1).take(squares).map(|to| floor.hash(&[cell, to])).collect()
}
