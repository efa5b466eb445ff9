//! Random rooms that are compact, connected, and cluttered enough to make boxes awkward.

use fastrand::Rng;

use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::maker::below;

pub(super) struct Room {
    pub grid: Grid,
    pub floor: Vec<bool>,
}

impl Room {
    /// Fills in floor at random, in short runs, wherever that leaves the rest connected.
    pub fn new(grid: Grid, random: &mut Rng) -> Self {
        let is_inner = |square| Direction::ALL.into_iter().all(|way| grid.neighbor(square, way).is_some());
        let mut room = Self { grid, floor: grid.indices().map(is_inner).collect() };
        let mut squares = room.squares();
        let wanted = squares.len() * (62 + below(random, 22)) / 100;
        for _ in 0..2 * squares.len() {
            let mut square = squares[below(random, squares.len())];
            let way = Direction::ALL[below(random, 4)];
            for _ in 0..=below(random, 3) {
                if squares.len() <= wanted.max(3 + below(random, 6)) || !room.try_to_fill(square, squares.len()) {
                    break;
                }
                squares.retain(|&other| other != square);
                square = room.next(square, way).unwrap_or(squares[0]);
            }
        }
        room
    }

    pub fn squares(&self) -> Vec<Index> {
        self.grid.indices().filter(|&square| self.floor[usize::from(square)]).collect()
    }

    /// The floor beside a floor square.
    #[inline(always)]
    pub fn next(&self, square: Index, direction: Direction) -> Option<Index> {
        let width = self.grid.width as Index;
        Some([square - 1, square - width, square + 1, square + width][direction as usize])
            .filter(|&next| self.floor[usize::from(next)])
    }

    fn exits(&self, square: Index) -> impl Iterator<Item = Index> {
        Direction::ALL.into_iter().filter_map(move |direction| self.next(square, direction))
    }

    /// Refuses to cut the room in two or to make a dead end, which is only a longer walk.
    fn try_to_fill(&mut self, square: Index, floor_squares: usize) -> bool {
        self.floor[usize::from(square)] = false;
        let mut reached: Vec<Index> = self.exits(square).take(1).collect();
        let mut open = self.floor.clone();
        reached.iter().for_each(|&first| open[usize::from(first)] = false);
        for visited in 0.. {
            let Some(&from) = reached.get(visited) else { break };
            reached.extend(self.exits(from).filter(|&next| std::mem::take(&mut open[usize::from(next)])));
        }
        let is_sound =
            reached.len() + 1 == floor_squares && self.exits(square).all(|beside| self.exits(beside).count() > 1);
        self.floor[usize::from(square)] = !is_sound;
        is_sound
    }
}
