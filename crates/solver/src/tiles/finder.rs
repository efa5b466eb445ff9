//! Solves a board of any size the way that people do, by construction: a row or a column at a time, from the
//! edges inward, until what is left is small enough to search.

use pathfinding::prelude::astar;

use crate::game::budget::Meter;
use crate::game::solution::MAX_STEPS;
use crate::game::square::{Direction, Square};
use crate::grid::finder::{Finder, Report};
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;

/// A rectangle of this many squares is solved at once.
const SMALL: usize = 6;

pub(super) struct Construction {
    grid: Grid,
    blank_home: Index,
    /// The home of what stands on each square, and the square of what has each home.
    homes: Vec<Index>,
    squares: Vec<Index>,
    is_placed: Vec<bool>,
    /// The corners of the rectangle that is left.
    first: Square,
    last: Square,
    /// What is left of the line being placed, from its far end, and the way from it into the rectangle.
    line: Vec<Index>,
    inward: Direction,
    steps: Vec<Direction>,
    effort: u64,
    is_done: bool,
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
            first: Square { x: 0, y: 0 },
            last: Square { x: grid.width - 1, y: grid.height - 1 },
            line: Vec::new(),
            inward: Direction::Down,
            steps: Vec::new(),
            effort: 0,
            is_done: false,
        }
    }

    /// Takes a shorter edge off the rectangle, one without the blank's home, unless the rectangle is small.
    fn next_line(&mut self) -> bool {
        let Self { first, last, grid, .. } = *self;
        let width = last.x + 1 - first.x;
        let height = last.y + 1 - first.y;
        if width.min(height) == 1 || width * height <= SMALL {
            return false;
        }
        let blank_home = grid.square(self.blank_home);
        let row = |y| (first.x..=last.x).map(|x| grid.index(Square { x, y })).collect();
        let column = |x| (first.y..=last.y).map(|y| grid.index(Square { x, y })).collect();
        (self.line, self.inward) = match height >= width {
            true if blank_home.y != first.y => (row(first.y), Direction::Down),
            true => (row(last.y), Direction::Up),
            false if blank_home.x != first.x => (column(first.x), Direction::Right),
            false => (column(last.x), Direction::Left),
        };
        match self.inward {
            Direction::Down => self.first.y += 1,
            Direction::Up => self.last.y -= 1,
            Direction::Right => self.first.x += 1,
            Direction::Left => self.last.x -= 1,
        }
        true
    }

    fn place(&mut self, home: Index) {
        self.bring(home, home, |_| true);
        self.is_placed[usize::from(home)] = true;
    }

    /// The last tile of a line cannot get in without moving the one before. So it waits below its home, and the
    /// two are then sorted out within three squares by two.
    fn place_pair(&mut self, before: Index, last: Index) {
        self.place(before);
        if self.squares[usize::from(last)] != last {
            let inward = |square| self.grid.neighbor(square, self.inward).expect("two more lines are left");
            let window = [before, last].map(|home| [home, inward(home), inward(inward(home))]).concat();
            self.bring(last, inward(last), |blank| window.contains(&blank));
            self.is_placed[usize::from(before)] = false;
            let are_home = |&[_, one, other]: &[Index; 3]| [one, other] == [before, last];
            self.slide([self.blank_home, before, last], |square| window.contains(&square), |_| 0, are_home);
        }
        [before, last].into_iter().for_each(|home| self.is_placed[usize::from(home)] = true);
    }

    /// The estimate is far too high on purpose, which keeps the search on its way.
    fn bring(&mut self, tile: Index, to: Index, suits_blank: impl Fn(Index) -> bool) {
        let grid = self.grid;
        let estimate = |&[blank, tile]: &[Index; 2]| 32 * grid.distance(tile, to) + 8 * grid.distance(blank, tile);
        self.slide([self.blank_home, tile], |_| true, estimate, |&[blank, tile]| tile == to && suits_blank(blank));
    }

    /// In a single row or column the tiles are in order already, so any few of them stand for all.
    fn place_the_rest(&mut self) {
        let mut unplaced =
            self.grid.indices().filter(|&home| !self.is_placed[usize::from(home)] && home != self.blank_home);
        let mut homes = [self.blank_home; SMALL];
        homes[1..].iter_mut().zip(&mut unplaced).for_each(|(slot, home)| *slot = home);
        self.slide(homes, |_| true, |_| 0, |squares| *squares == homes);
    }

    /// Moves the blank over unplaced squares that are `allowed`, until the squares of the pieces with these `homes`,
    /// of which it is the first, are as wanted.
    fn slide<const N: usize>(
        &mut self,
        homes: [Index; N],
        allowed: impl Fn(Index) -> bool,
        estimate: impl Fn(&[Index; N]) -> u32,
        is_wanted: impl Fn(&[Index; N]) -> bool,
    ) {
        let mut effort = 0;
        let next_states = |&squares: &[Index; N]| {
            effort += 200;
            let blank = squares[0];
            let beside = Direction::ALL.map(|direction| self.grid.neighbor(blank, direction)).into_iter().flatten();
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
            beside.filter(|&to| !self.is_placed[usize::from(to)] && allowed(to)).map(move |to| (swapped(to), 1))
        };
        let start = homes.map(|home| self.squares[usize::from(home)]);
        let (states, _) = astar(&start, next_states, estimate, is_wanted).expect("parity allows it");
        self.effort += effort + 100;
        states.windows(2).for_each(|pair| self.step(pair[0][0], pair[1][0]));
    }

    fn step(&mut self, from: Index, to: Index) {
        self.homes.swap(from.into(), to.into());
        [from, to].into_iter().for_each(|square| self.squares[usize::from(self.homes[usize::from(square)])] = square);
        let direction = self.grid.direction(from, to).expect("they are neighbors");
        if self.steps.pop_if(|last| *last == direction.opposite()).is_none() {
            self.steps.push(direction);
        }
    }
}

impl Finder for Construction {
    /// Like parity, it is no search, so it fills slices and is not charged to the budget.
    fn tick(&mut self, meter: &mut Meter) -> Report {
        meter.shared_effort += std::mem::take(&mut self.effort);
        if self.is_done || self.steps.len() > MAX_STEPS {
            return Report::Exhausted;
        }
        if self.line.is_empty() && !self.next_line() {
            self.place_the_rest();
            self.is_done = true;
            return Report::Found(std::mem::take(&mut self.steps));
        }
        match *self.line.as_slice() {
            [last, before] => {
                self.place_pair(before, last);
                self.line.clear();
            }
            _ => self.line.pop().into_iter().for_each(|home| self.place(home)),
        }
        Report::Nothing
    }

    fn is_polished(&self) -> bool {
        self.is_done
    }

    fn bytes(&self) -> u64 {
        0
    }
}
