//! Manhattan distance plus linear conflicts: the bound that needs no table.
//!
//! **Why it is sound.** Of the tiles that are in their home row, those that never leave it keep
//! their order, so they are in the right order already. Each of the others steps out and back: two
//! vertical steps that Manhattan distance does not count. Columns add horizontal steps likewise, so
//! no step is counted twice.

use super::bound::{Bound, Child};
use super::stack::{Node, RowShape, Stack};
use crate::game::square::{Direction, MAX_SIDE};
use crate::grid::branchless::retain;
use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;
use crate::tiles::tray::manhattan;

pub(super) struct Conflicts {
    grid: Grid,
    /// The column and the row of each square.
    places: Vec<[u8; 2]>,
    start: u32,
}

/// What the squares of a line have in common, as an index into a place.
const COLUMN: usize = 0;
const ROW: usize = 1;

impl Conflicts {
    pub fn new(grid: Grid, start: &Position) -> Self {
        let places = grid.indices().map(|index| grid.square(index)).map(|at| [at.x as u8, at.y as u8]).collect();
        let mut bound = Self { grid, places, start: manhattan(grid, start) };
        let lines = (0..grid.width).map(|x| (COLUMN, x as u8)).chain((0..grid.height).map(|y| (ROW, y as u8)));
        let tile = |square: Index| (square != start.mover).then(|| start.pieces[usize::from(square)]);
        bound.start += lines.map(|(axis, line)| 2 * bound.must_leave(axis, line, tile)).sum::<u32>();
        bound
    }

    /// How many of a line's own tiles are outside the longest run of them that is in order.
    #[inline(always)]
    fn must_leave(&self, axis: usize, line: u8, tile: impl Fn(Index) -> Option<Index>) -> u32 {
        let Grid { width, height } = self.grid;
        let (first, stride, length) =
            if axis == ROW { (usize::from(line) * width, 1, width) } else { (usize::from(line), width, height) };
        // A bit for the least end of an ordered run of each length, as in patience sorting.
        let mut ends = [0u64; MAX_SIDE / 64];
        let mut leaving = 0;
        for home in (0..length).filter_map(|along| tile((first + along * stride) as Index)) {
            let place = self.places[usize::from(home)];
            if place[axis] == line {
                let word = usize::from(place[1 - axis] / 64);
                let bit = 1 << (place[1 - axis] % 64);
                let above = |at: usize| if at == word { ends[at] & !(bit - 1) } else { ends[at] };
                if let Some((at, later)) = (word..length.div_ceil(64)).map(|at| (at, above(at))).find(|it| it.1 != 0) {
                    ends[at] ^= 1 << later.trailing_zeros();
                    leaving += 1;
                }
                ends[word] |= bit;
            }
        }
        leaving
    }

    /// The value of `child`, whose parent has `pieces`.
    #[inline(always)]
    fn after_slide(&self, child: &Child<u32>, parent: &Node<u32>, pieces: &[Index]) -> u32 {
        let was_blank = parent.blank;
        // The tile crosses from one line to the next, and only its home line can gain or lose by it.
        let axis = if matches!(child.direction, Direction::Left | Direction::Right) { COLUMN } else { ROW };
        let [line, before, after] = [child.tile, child.blank, was_blank].map(|at| self.places[usize::from(at)][axis]);
        let value = parent.estimate + u32::from(line.abs_diff(after)) - u32::from(line.abs_diff(before));
        if line != before && line != after {
            return value;
        }
        let piece = |square| if square == was_blank { child.tile } else { pieces[usize::from(square)] };
        let leaving = |blank| self.must_leave(axis, line, |square| (square != blank).then(|| piece(square)));
        value + 2 * leaving(child.blank) - 2 * leaving(was_blank)
    }
}

impl Bound for Conflicts {
    type Estimate = u32;
    type Change = u32;

    fn start(&self) -> u32 {
        self.start
    }

    fn value(estimate: &u32) -> u32 {
        *estimate
    }

    fn sift(&self, parents: &Stack<u32>, shape: RowShape, children: &mut Vec<Child<u32>>) {
        for child in children.iter_mut() {
            let parent = usize::from(child.parent);
            child.change = self.after_slide(child, &parents.nodes[parent], &parents.rows[parent * shape.len()..]);
        }
        retain(children, |child| child.change <= child.steps_left);
    }

    fn guess(change: &u32) -> u32 {
        *change
    }

    fn apply(estimate: &mut u32, change: &u32) {
        *estimate = *change;
    }

    fn effort(&self) -> u64 {
        24 + (self.grid.width + self.grid.height) as u64
    }
}
