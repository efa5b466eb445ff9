//! Statistics that show whether a raw grid looks like a Sokoban board or a sliding-tile board.

use std::collections::HashSet;
use std::iter::Sum;

use pargate_solver::rows;

/// The fewest walls that show a room, as opposed to a few stray `#`.
pub(crate) const MIN_WALLS: usize = 4;

/// The number of each kind of Sokoban tile in a grid.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TileCounts {
    /// The number of symbols other than white space.
    pub symbols: usize,
    /// The number of symbols that the legend knows.
    pub known: usize,
    pub walls: usize,
    pub players: usize,
    pub boxes: usize,
    pub goals: usize,
}

impl FromIterator<Option<char>> for TileCounts {
    /// Counts symbols. Each item is the standard character that a symbol stands for, or `None` if it is unknown.
    fn from_iter<I: IntoIterator<Item = Option<char>>>(symbols: I) -> Self {
        let mut counts = Self::default();
        for symbol in symbols {
            counts.symbols += 1;
            let Some(tile) = symbol else { continue };
            counts.known += 1;
            counts.walls += usize::from(tile == '#');
            counts.players += usize::from("@+".contains(tile));
            counts.boxes += usize::from("$*".contains(tile));
            counts.goals += usize::from(".*+".contains(tile));
        }
        counts
    }
}

impl Sum for TileCounts {
    fn sum<I: Iterator<Item = Self>>(grids: I) -> Self {
        grids.fold(Self::default(), |one, other| Self {
            symbols: one.symbols + other.symbols,
            known: one.known + other.known,
            walls: one.walls + other.walls,
            players: one.players + other.players,
            boxes: one.boxes + other.boxes,
            goals: one.goals + other.goals,
        })
    }
}

impl TileCounts {
    /// Whether the legend knows over half of the symbols.
    pub fn is_mostly_known(&self) -> bool {
        2 * self.known > self.symbols
    }

    /// Whether the legend knows every symbol.
    pub fn is_all_known(&self) -> bool {
        self.known == self.symbols
    }

    /// Whether the counts fit a Sokoban level, allowing for a typo that adds a second player or removes the only one.
    pub fn is_playable(&self) -> bool {
        let has_pieces = self.boxes > 0 && self.players + self.goals > 0 && self.players <= 2;
        // Each `*` is both a box and a goal, so a banner such as `*****` has pieces too.
        let may_be_banner = self.players == 0 && self.goals == self.boxes && self.walls < MIN_WALLS;
        has_pieces && !may_be_banner && self.is_mostly_known()
    }
}

/// The numbers in a grid of words, which may be a sliding-tile board.
pub(crate) struct NumberCounts {
    words: usize,
    /// The words that are numbers, in reading order.
    numbers: Vec<usize>,
    /// Whether there are several rows and columns, and each row is within one word of the first row's width.
    is_rectangle: bool,
}

impl NumberCounts {
    /// Collects the numbers in `rows`. Returns `None` if too many words are not numbers to be typos.
    pub fn new(rows: &[impl AsRef<str>]) -> Option<Self> {
        const MAX_TYPOS: usize = 2;
        let mut words = 0;
        let mut numbers = Vec::new();
        let mut widths = Vec::new();
        for row in rows {
            let before = words;
            for word in rows::words(row.as_ref()) {
                words += 1;
                numbers.extend(rows::number(word));
                if words > numbers.len() + MAX_TYPOS {
                    return None;
                }
            }
            widths.extend(Some(words - before).filter(|&width| width > 0));
        }
        let is_rectangle =
            widths.len() > 1 && widths[0] > 1 && widths.iter().all(|width| width.abs_diff(widths[0]) <= 1);
        Some(Self { words, numbers, is_rectangle })
    }

    /// Counts the distinct numbers that are in range for a board of this size.
    fn distinct_in_range(&self) -> usize {
        self.numbers.iter().filter(|&&number| number < self.words).collect::<HashSet<_>>().len()
    }

    pub fn are_all_different(&self) -> bool {
        self.words > 0 && self.numbers.iter().collect::<HashSet<_>>().len() == self.words
    }

    /// Whether the words are exactly the numbers from 0 up, each once.
    pub fn are_complete(&self) -> bool {
        self.words > 1 && self.distinct_in_range() == self.words
    }

    /// Whether the grid is a shuffled board of several rows, with at most one typo. Sorted numbers do not count,
    /// because they are an index or a goal.
    pub fn are_nearly_a_level(&self) -> bool {
        let is_in_order =
            self.numbers.len() == self.words && self.numbers.strip_suffix(&[0]).unwrap_or(&self.numbers).is_sorted();
        self.is_rectangle && !is_in_order && self.distinct_in_range() + 1 >= self.words
    }
}
