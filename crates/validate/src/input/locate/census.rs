//! Counts what some symbols would be as Sokoban tiles, to tell a board from other text.

use std::collections::HashSet;

use pargate_solver::rows;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Census {
    /// All but white space.
    pub symbols: usize,
    /// Those of them that are tiles.
    pub tiles: usize,
    pub walls: usize,
    pub players: usize,
    pub boxes: usize,
    pub goals: usize,
    /// Those that are off the goals, and so are not the `+` and `*` that ornaments have too.
    pub loose_players: usize,
    pub loose_boxes: usize,
}

impl Census {
    /// Counts a symbol that is not white space, as the standard character that it stands for, if any.
    pub fn count(&mut self, tile: Option<char>) {
        self.symbols += 1;
        let Some(tile) = tile else { return };
        self.tiles += 1;
        self.walls += usize::from(tile == '#');
        self.players += usize::from(matches!(tile, '@' | '+'));
        self.boxes += usize::from(matches!(tile, '$' | '*'));
        self.loose_players += usize::from(tile == '@');
        self.loose_boxes += usize::from(tile == '$');
        self.goals += usize::from(matches!(tile, '.' | '*' | '+'));
    }

    pub fn is_mostly_tiles(&self) -> bool {
        2 * self.tiles > self.symbols
    }

    /// What is left of a board after any one slip: a box, and the player or a goal of its own.
    pub fn is_playable(&self) -> bool {
        let has_pieces = self.boxes > 0 && self.players + self.goals > 0 && self.loose_players + self.loose_boxes > 0;
        has_pieces && self.loose_players <= 2 && self.is_mostly_tiles()
    }
}

impl std::ops::Add for Census {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            symbols: self.symbols + other.symbols,
            tiles: self.tiles + other.tiles,
            walls: self.walls + other.walls,
            players: self.players + other.players,
            boxes: self.boxes + other.boxes,
            goals: self.goals + other.goals,
            loose_players: self.loose_players + other.loose_players,
            loose_boxes: self.loose_boxes + other.loose_boxes,
        }
    }
}

/// What rows of words would be as a sliding-tile board.
pub(super) struct Numbers {
    words: usize,
    /// Those that are numbers, in reading order.
    numbers: Vec<usize>,
    is_rectangle: bool,
}

impl Numbers {
    /// `None` at the third word that is no number.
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

    /// How many different numbers it has that a board of its size could have.
    fn fitting(&self) -> usize {
        self.numbers.iter().filter(|&&number| number < self.words).collect::<HashSet<_>>().len()
    }

    pub fn are_all_different(&self) -> bool {
        self.words > 0 && self.numbers.iter().collect::<HashSet<_>>().len() == self.words
    }

    /// Each number from 0 up, once.
    pub fn are_complete(&self) -> bool {
        self.words > 1 && self.fitting() == self.words
    }

    /// An index or a table does, and a level does not.
    pub fn count_up(&self) -> bool {
        self.numbers.len() == self.words && self.numbers.is_sorted()
    }

    /// In the order that wins by default, as a picture of the goal has them.
    fn are_solved(&self) -> bool {
        self.numbers.len() == self.words && is_default_goal(&self.numbers)
    }

    /// A board of several rows, with a slip at most.
    pub fn are_nearly_a_level(&self) -> bool {
        self.is_rectangle && !self.count_up() && !self.are_solved() && self.fitting() + 1 >= self.words
    }
}

/// 1 to n, with the blank last.
fn is_default_goal(numbers: &[usize]) -> bool {
    numbers.iter().copied().eq((1..numbers.len()).chain([0]))
}
