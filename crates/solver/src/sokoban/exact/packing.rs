//! Where each square of a room lies on a bitboard.
//!
//! Neighboring squares are dealt to neighboring words, like cards, instead of filling one word after
//! another. A step up or down then mostly renames words, and no shift carries between them. A word's rows
//! may overlap and wrap around wherever the floor of one meets only the walls of another, so a room takes
//! fewer words than the rectangle around it would.

use super::bits::{Bits, Cell, from_fn};
use crate::game::square::{Direction, Square};
use crate::grid::geometry::Grid;

/// The grid is cut into blocks of `ACROSS` by `DOWN` squares. A square's place in its block picks the
/// word, and the block's place in the grid picks the bit.
pub(super) struct Packing<const N: usize> {
    /// The bits from a block to the one below.
    stride: u32,
    /// For each direction, the floor that a step that way can arrive on.
    arrivals: [Bits<N>; 4],
    /// A cell that has no floor in some direction is its own neighbor there.
    neighbors: Vec<[Cell; 4]>,
}

impl<const N: usize> Packing<N> {
    const ACROSS: usize = if N <= 16 { 1 } else { N.isqrt() };
    const DOWN: usize = N / Self::ACROSS;

    /// `None` if no stride gives each square of the room a cell of its own.
    pub fn new(grid: Grid, room: &[Square]) -> Option<Self> {
        if room.len() > 64 * N {
            return None;
        }
        let keeps_apart = |&stride: &u32| {
            let mut taken = Bits::<N>::EMPTY;
            room.iter().map(|&square| Self::place(stride, square)).all(|cell| {
                let is_free = !taken.contains(cell);
                taken.insert(cell);
                is_free
            })
        };
        let columns = grid.width.div_ceil(Self::ACROSS) as u32;
        let stride = std::iter::once(columns % 64).chain(0..64).find(keeps_apart)?;

        let mut cells = vec![None; grid.area()];
        room.iter().for_each(|&square| cells[usize::from(grid.index(square))] = Some(Self::place(stride, square)));
        let mut arrivals = [Bits::EMPTY; 4];
        let mut neighbors: Vec<_> = (0..64 * N).map(|cell| [cell as Cell; 4]).collect();
        for &Square { x, y } in room {
            let cell = Self::place(stride, Square { x, y });
            let right = cells.get(y * grid.width + x + 1).filter(|_| x + 1 < grid.width);
            let below = cells.get((y + 1) * grid.width + x);
            for (direction, next) in [(Direction::Right, right), (Direction::Down, below)] {
                if let Some(&Some(next)) = next {
                    neighbors[usize::from(cell)][direction as usize] = next;
                    neighbors[usize::from(next)][direction.opposite() as usize] = cell;
                    arrivals[direction as usize].insert(next);
                    arrivals[direction.opposite() as usize].insert(cell);
                }
            }
        }
        Some(Self { stride, arrivals, neighbors })
    }

    fn place(stride: u32, Square { x, y }: Square) -> Cell {
        let word = x % Self::ACROSS + y % Self::DOWN * Self::ACROSS;
        let bit = (x / Self::ACROSS + y / Self::DOWN * stride as usize) % 64;
        (word * 64 + bit) as Cell
    }

    /// The cell of a square of the room.
    pub fn cell(&self, square: Square) -> Cell {
        Self::place(self.stride, square)
    }

    #[inline(always)]
    pub fn neighbor(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbors[usize::from(cell)][direction as usize]
    }

    /// Every square moved one step. One that steps into a wall may come out anywhere.
    #[inline(always)]
    pub fn rough_shift(&self, Bits(words): &Bits<N>, direction: Direction) -> Bits<N> {
        let across = Self::ACROSS;
        Bits(from_fn(
            #[inline(always)]
            |word| match direction {
                Direction::Left if word % across + 1 < across => words[word + 1],
                Direction::Left => words[word + 1 - across].rotate_right(1),
                Direction::Right if word % across > 0 => words[word - 1],
                Direction::Right => words[word + across - 1].rotate_left(1),
                Direction::Up if word + across < N => words[word + across],
                Direction::Up => words[word + across - N].rotate_right(self.stride),
                Direction::Down if word >= across => words[word - across],
                Direction::Down => words[word + N - across].rotate_left(self.stride),
            },
        ))
    }

    /// Every square moved one step, if that keeps it on the floor.
    #[inline(always)]
    pub fn shift(&self, bits: &Bits<N>, direction: Direction) -> Bits<N> {
        self.rough_shift(bits, direction) & self.arrivals[direction as usize]
    }

    /// The floor beside every square.
    #[inline(always)]
    pub fn around(&self, bits: &Bits<N>) -> Bits<N> {
        self.shift(bits, Direction::Left)
            | self.shift(bits, Direction::Up)
            | self.shift(bits, Direction::Right)
            | self.shift(bits, Direction::Down)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room is the grid's squares that `is_floor`.
    fn assert_steps_match_the_room<const N: usize>(width: usize, height: usize, is_floor: impl Fn(Square) -> bool) {
        let grid = Grid { width, height };
        let room: Vec<_> = grid.indices().map(|index| grid.square(index)).filter(|&square| is_floor(square)).collect();
        let packing = Packing::<N>::new(grid, &room).unwrap();
        let floor: Bits<N> = room.iter().map(|&square| packing.cell(square)).collect();
        assert_eq!(floor.len(), room.len());
        for &square in room.iter().step_by(if N <= 64 { 1 } else { 7 }) {
            let cell = packing.cell(square);
            for direction in Direction::ALL {
                let next = grid.neighbor(grid.index(square), direction).map(|index| grid.square(index));
                let next = next.filter(|&square| is_floor(square)).map(|square| packing.cell(square));
                assert_eq!(packing.shift(&Bits::single(cell), direction), next.into_iter().collect());
                assert_eq!(packing.neighbor(cell, direction), next.unwrap_or(cell));
            }
        }
    }

    #[test]
    fn a_step_goes_to_the_neighbor_and_never_through_a_wall() {
        assert_steps_match_the_room::<1>(8, 8, |_| true);
        assert_steps_match_the_room::<1>(1, 64, |_| true);
        assert_steps_match_the_room::<2>(64, 2, |_| true);
        assert_steps_match_the_room::<3>(12, 14, |_| true);
        assert_steps_match_the_room::<64>(61, 64, |_| true);
        assert_steps_match_the_room::<1024>(256, 256, |_| true);
    }

    #[test]
    fn a_room_takes_fewer_words_than_its_rectangle() {
        assert_steps_match_the_room::<1>(20, 20, |Square { x, y }| x.abs_diff(y) <= 1);
        assert_steps_match_the_room::<2>(20, 20, |Square { x, y }| x == 0 || y == 0);
    }
}
