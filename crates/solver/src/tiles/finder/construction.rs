//! Constructs a solution for a board of any size, the way that people do: it places one row or column at a time, from
//! the edges inward, until the rest is small enough to search.
//!
//! The solution is not a shortest one. The board must be solvable, which [`parity`](crate::tiles::parity) checks
//! beforehand.

use pathfinding::prelude::astar;

use crate::game::square::{Direction, Square};
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;

/// A remaining rectangle of at most this many squares is solved by one search.
const MAX_FINAL_AREA: usize = 6;
/// The weights of a tile's distance from its destination and of the blank's distance from the tile. They overestimate
/// on purpose, as in weighted A*, so that the search heads straight for its goal.
const TILE_WEIGHT: u32 = 32;
const BLANK_WEIGHT: u32 = 8;
/// Estimates of the time to start one A* search and to expand one of its states, in effort.
const EFFORT_PER_SEARCH: u64 = 100;
const EFFORT_PER_EXPANSION: u64 = 200;

/// A board that is being solved, one tile or pair of tiles at a time.
pub(super) struct Construction {
    grid: Grid,
    blank_home: Index,
    /// The home of the piece on each square.
    homes: Vec<Index>,
    /// The current square of each piece, indexed by its home.
    squares: Vec<Index>,
    /// Whether each square holds its final tile, which the blank must then avoid.
    is_placed: Vec<bool>,
    /// The corners of the rectangle that remains after the current line.
    top_left: Square,
    bottom_right: Square,
    /// The homes still to fill in the current row or column. They are filled from the end of the vector.
    line: Vec<Index>,
    /// The direction from the current line into the remaining rectangle.
    inward: Direction,
    steps: Vec<Direction>,
    /// The effort that has not been reported yet.
    effort: u64,
}

/// The rectangle that is left to solve after some steps, as a board of its own.
pub(super) struct Remainder {
    pub steps_before: Vec<Direction>,
    pub grid: Grid,
    pub position: Position,
}

impl Construction {
    pub fn new(grid: Grid, position: &Position) -> Self {
        let mut squares = vec![0; grid.area()];
        grid.indices().zip(&position.pieces).for_each(|(square, &home)| squares[usize::from(home)] = square);
        Self {
            grid,
            blank_home: position.pieces[usize::from(position.mover)],
            homes: position.pieces.to_vec(),
            squares,
            is_placed: vec![false; grid.area()],
            top_left: Square { x: 0, y: 0 },
            bottom_right: Square { x: grid.width - 1, y: grid.height - 1 },
            line: Vec::new(),
            inward: Direction::Down,
            steps: Vec::new(),
            effort: 0,
        }
    }

    /// Returns the number of steps so far.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// Places one tile or pair of tiles, and adds the effort to `effort`. Returns the steps once the board is solved.
    pub fn advance(&mut self, effort: &mut u64) -> Option<Vec<Direction>> {
        let is_last = self.line.is_empty() && !self.next_line();
        match *self.line.as_slice() {
            [] => self.place_the_rest(),
            [last, before] => {
                self.place_pair(before, last);
                self.line.clear();
            }
            [.., home] => {
                self.place(home);
                self.line.pop();
            }
        }
        *effort += std::mem::take(&mut self.effort);
        is_last.then(|| std::mem::take(&mut self.steps))
    }

    /// Returns the rest of the board, if no line is half placed and no side of the rest is longer than `max_side`.
    pub fn remainder(&self, max_side: usize) -> Option<Remainder> {
        let (grid, corner) = Grid::bounding_box([self.top_left, self.bottom_right].into_iter());
        if !self.line.is_empty() || grid.width.max(grid.height) > max_side {
            return None;
        }
        let to_inner = |index| {
            let Square { x, y } = self.grid.square(index);
            grid.index(Square { x: x - corner.x, y: y - corner.y })
        };
        let unplaced = self.grid.indices().filter(|&square| !self.is_placed[usize::from(square)]);
        let position = Position {
            mover: to_inner(self.squares[usize::from(self.blank_home)]),
            pieces: unplaced.map(|square| to_inner(self.homes[usize::from(square)])).collect(),
        };
        Some(Remainder { steps_before: self.steps.clone(), grid, position })
    }

    /// Makes one of the rectangle's shorter edges the current line, choosing one that does not contain the blank's
    /// home. Returns false if the rectangle is small or is a single line.
    fn next_line(&mut self) -> bool {
        let Self { top_left, bottom_right, grid, .. } = *self;
        let width = bottom_right.x + 1 - top_left.x;
        let height = bottom_right.y + 1 - top_left.y;
        if width.min(height) == 1 || width * height <= MAX_FINAL_AREA {
            return false;
        }
        let blank_home = grid.square(self.blank_home);
        let row = |y| (top_left.x..=bottom_right.x).map(|x| grid.index(Square { x, y })).collect();
        let column = |x| (top_left.y..=bottom_right.y).map(|y| grid.index(Square { x, y })).collect();
        (self.line, self.inward) = match height >= width {
            true if blank_home.y != top_left.y => (row(top_left.y), Direction::Down),
            true => (row(bottom_right.y), Direction::Up),
            false if blank_home.x != top_left.x => (column(top_left.x), Direction::Right),
            false => (column(bottom_right.x), Direction::Left),
        };
        match self.inward {
            Direction::Down => self.top_left.y += 1,
            Direction::Up => self.bottom_right.y -= 1,
            Direction::Right => self.top_left.x += 1,
            Direction::Left => self.bottom_right.x -= 1,
        }
        true
    }

    fn place(&mut self, home: Index) {
        self.move_tile_to(home, home, |_| true);
        self.is_placed[usize::from(home)] = true;
    }

    /// Places the last two tiles of a line.
    ///
    /// The last tile cannot enter its home without moving the one before it. It is therefore parked next to its home,
    /// on the inward side, and a search within a window of two by three squares then places both.
    fn place_pair(&mut self, before: Index, last: Index) {
        self.place(before);
        if self.squares[usize::from(last)] != last {
            let inward = |square| self.grid.neighbor(square, self.inward).expect("two more lines are left");
            let window = [before, last].map(|home| [home, inward(home), inward(inward(home))]).concat();
            self.move_tile_to(last, inward(last), |blank| window.contains(&blank));
            self.is_placed[usize::from(before)] = false;
            let are_home = |&[_, one, other]: &[Index; 3]| [one, other] == [before, last];
            self.search_and_play([self.blank_home, before, last], |square| window.contains(&square), |_| 0, are_home);
        }
        [before, last].into_iter().for_each(|home| self.is_placed[usize::from(home)] = true);
    }

    /// Moves the tile whose home is `tile` to the square `to`, ending with the blank on a square that satisfies
    /// `is_blank_ok`.
    fn move_tile_to(&mut self, tile: Index, to: Index, is_blank_ok: impl Fn(Index) -> bool) {
        let grid = self.grid;
        let heuristic = |&[blank, tile]: &[Index; 2]| {
            TILE_WEIGHT * grid.distance(tile, to) + BLANK_WEIGHT * grid.distance(blank, tile)
        };
        self.search_and_play(
            [self.blank_home, tile],
            |_| true,
            heuristic,
            |&[blank, tile]| tile == to && is_blank_ok(blank),
        );
    }

    /// Solves the remaining rectangle by one search.
    ///
    /// A single row or column may have more than [`MAX_FINAL_AREA`] squares. Its tiles are already in order, so placing
    /// the blank and a few of them places them all.
    fn place_the_rest(&mut self) {
        let mut unplaced =
            self.grid.indices().filter(|&home| !self.is_placed[usize::from(home)] && home != self.blank_home);
        // The blank comes first, and also fills any slots that are left over when fewer tiles remain.
        let mut homes = [self.blank_home; MAX_FINAL_AREA];
        homes[1..].iter_mut().zip(&mut unplaced).for_each(|(slot, home)| *slot = home);
        self.search_and_play(homes, |_| true, |_| 0, |squares| *squares == homes);
    }

    /// Finds and plays steps that bring the pieces with these `homes` to squares that satisfy `is_wanted`.
    ///
    /// The search is A* over the squares of those pieces alone, of which the blank must be the first. The blank enters
    /// only squares that are `allowed` and not yet placed.
    fn search_and_play<const N: usize>(
        &mut self,
        homes: [Index; N],
        allowed: impl Fn(Index) -> bool,
        heuristic: impl Fn(&[Index; N]) -> u32,
        is_wanted: impl Fn(&[Index; N]) -> bool,
    ) {
        let mut effort = 0;
        let next_states = |&squares: &[Index; N]| {
            effort += EFFORT_PER_EXPANSION;
            let blank = squares[0];
            let neighbors = Direction::ALL.map(|direction| self.grid.neighbor(blank, direction)).into_iter().flatten();
            let swapped = move |to| {
                squares.map(|square| {
                    if square == to {
                        blank
                    } else if square == blank {
                        to
                    } else {
                        square
                    }
                })
            };
            neighbors.filter(|&to| !self.is_placed[usize::from(to)] && allowed(to)).map(move |to| (swapped(to), 1))
        };
        let start = homes.map(|home| self.squares[usize::from(home)]);
        let (states, _) = astar(&start, next_states, heuristic, is_wanted).expect("the board is solvable");
        self.effort += effort + EFFORT_PER_SEARCH;
        let blank_in = |squares: [Index; N]| squares[0];
        states.windows(2).for_each(|pair| self.step(blank_in(pair[0]), blank_in(pair[1])));
    }

    /// Moves the blank and records the step. A step that undoes the previous one cancels it instead.
    fn step(&mut self, from: Index, to: Index) {
        self.homes.swap(from.into(), to.into());
        [from, to].into_iter().for_each(|square| self.squares[usize::from(self.homes[usize::from(square)])] = square);
        let direction = self.grid.direction(from, to).expect("they are neighbors");
        if self.steps.pop_if(|last| *last == direction.opposite()).is_none() {
            self.steps.push(direction);
        }
    }
}
