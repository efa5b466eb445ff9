//! Counts what a raw grid's symbols would be as Sokoban tiles, or as the numbers of a sliding-tile board.

use std::collections::HashSet;

use pargate_solver::rows;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TileCounts {
    /// All symbols but white space.
    pub symbols: usize,
    /// The symbols that are tiles.
    pub tiles: usize,
    pub walls: usize,
    pub players: usize,
    pub boxes: usize,
    pub goals: usize,
}

impl FromIterator<Option<char>> for TileCounts {
    /// Each item is the standard character that a symbol stands for, if it has one.
    fn from_iter<I: IntoIterator<Item = Option<char>>>(symbols: I) -> Self {
        let mut counts = Self::default();
        for symbol in symbols {
            counts.symbols += 1;
            let Some(tile) = symbol else { continue };
            counts.tiles += 1;
            counts.walls += usize::from(tile == '#');
            counts.players += usize::from("@+".contains(tile));
            counts.boxes += usize::from("$*".contains(tile));
            counts.goals += usize::from(".*+".contains(tile));
        }
        counts
    }
}

impl TileCounts {
    pub fn is_mostly_tiles(&self) -> bool {
        2 * self.tiles > self.symbols
    }

    /// Whether it has what is left of a board after any one typo: a box, and the player or another goal.
    pub fn is_playable(&self) -> bool {
        self.boxes > 0
            && (self.players > 0 || self.goals != self.boxes || self.walls > 3)
            && self.players + self.goals > 0
            && self.players <= 2
            && self.is_mostly_tiles()
    }
}

/// What rows of words would be as a sliding-tile board.
pub(crate) struct Numbers {
    words: usize,
    /// The words that are numbers, in reading order.
    numbers: Vec<usize>,
    is_rectangle: bool,
}

impl Numbers {
    /// Returns `None` at the third word that is no number.
    pub fn new(rows: &[impl AsRef<str>]) -> Option<Self> {
        let mut words = 0;
        let mut numbers = Vec::new();
        let mut widths = Vec::new();
        for row in rows {
            let before = words;
            for word in rows::words(row.as_ref()) {
                words += 1;
                numbers.extend(rows::number(word));
                if words > numbers.len() + 2 {
                    return None;
                }
            }
            widths.extend(Some(words - before).filter(|&width| width > 0));
        }
        let is_rectangle =
            widths.len() > 1 && widths[0] > 1 && widths.iter().all(|width| width.abs_diff(widths[0]) <= 1);
        Some(Self { words, numbers, is_rectangle })
    }

    /// Counts its different numbers that a board of its size could have.
    fn fitting(&self) -> usize {
        self.numbers.iter().filter(|&&number| number < self.words).collect::<HashSet<_>>().len()
    }

    pub fn are_all_different(&self) -> bool {
        self.words > 0 && self.numbers.iter().collect::<HashSet<_>>().len() == self.words
    }

    /// Whether each number from 0 up comes once.
    pub fn are_complete(&self) -> bool {
        self.words > 1 && self.fitting() == self.words
    }

    /// Whether it is a board of several rows with one typo at most. Numbers in order are an index or a goal.
    pub fn are_nearly_a_level(&self) -> bool {
        let is_in_order =
            self.numbers.len() == self.words && self.numbers.strip_suffix(&[0]).unwrap_or(&self.numbers).is_sorted();
        self.is_rectangle && !is_in_order && self.fitting() + 1 >= self.words
    }
}
