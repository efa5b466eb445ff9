//! Folds positions that are mirror images of each other into one.
//!
//! **Why it is sound.** A flip or turn that keeps the floor and the goals maps legal steps to legal
//! steps and won positions to won positions, so a position and its image are equally far from a
//! win. The start need not be symmetric: searching from all its images at once finds the same
//! length, and the route found is turned back at the end. Each set of boxes is stored as its least
//! image, by weight and then by value. Where several symmetries give that image, the player's square is stored under each.

use super::bits::{Bits, Cell};
use super::key::Key;
use super::packing::Packing;
use crate::game::square::Square;
use crate::grid::geometry::Grid;
use crate::grid::words::ones;

/// A flip or turn, as the image of every floor cell.
pub(super) struct Symmetry(Vec<Cell>);

impl Symmetry {
    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> Cell {
        self.0[usize::from(cell)]
    }

    #[inline(always)]
    pub fn bits<const N: usize>(&self, bits: &Bits<N>) -> Bits<N> {
        let mut image = Bits::EMPTY;
        bits.for_each(|cell| image.insert(self.cell(cell)));
        image
    }
}

/// The symmetries of a level. The identity comes first.
pub(super) struct Symmetries {
    all: Vec<Symmetry>,
    /// For each cell, a random weight of its image under each symmetry.
    weights: Vec<[u16; 8]>,
}

/// A subset of a level's [`Symmetries`], a bit for each.
pub(super) type Selection = u8;

impl Symmetries {
    pub fn new<const N: usize>(grid: Grid, packing: &Packing<N>, room: &[Square], goals: &Bits<N>) -> Self {
        let mut is_floor = vec![false; grid.area()];
        room.iter().for_each(|&square| is_floor[usize::from(grid.index(square))] = true);
        let turns = if grid.width == grid.height { 8 } else { 4 };
        let symmetry = |turn| {
            let mut images = vec![0; 64 * N];
            for &square in room {
                let (_, turned) = grid.turn(turn, square);
                let cell = packing.cell(square);
                let image = packing.cell(turned);
                // A wall may share its cell with some floor, so the squares are compared too.
                if !is_floor[usize::from(grid.index(turned))] || goals.contains(cell) != goals.contains(image) {
                    return None;
                }
                images[usize::from(cell)] = image;
            }
            Some(Symmetry(images))
        };
        let all: Vec<_> = (0..turns).filter_map(symmetry).collect();
        let weight = |symmetry: &Symmetry, cell| (Key::new(Bits([symmetry.cell(cell).into()])).hash >> 16) as u16;
        let weights = |cell| std::array::from_fn(|number| all.get(number).map_or(0, |symmetry| weight(symmetry, cell)));
        let cells = if all.len() > 1 { 64 * N } else { 0 };
        Self { weights: (0..cells).map(|cell| weights(cell as Cell)).collect(), all }
    }

    pub fn all(&self) -> &[Symmetry] {
        &self.all
    }

    #[inline(always)]
    pub fn select(&self, selection: Selection) -> impl Iterator<Item = &Symmetry> {
        ones(selection.into()).map(|number| &self.all[number])
    }

    /// The least image of `boxes`, and the symmetries that give it.
    #[inline(always)]
    pub fn fold<const N: usize>(&self, boxes: Bits<N>) -> (Bits<N>, Selection) {
        if self.all.len() == 1 {
            return (boxes, 1);
        }
        // All the images are weighed at once, so that only the lightest needs to be made.
        let mut weights = [0u16; 8];
        boxes.for_each(|cell| {
            for (sum, &weight) in weights.iter_mut().zip(&self.weights[usize::from(cell)]) {
                *sum = sum.wrapping_add(weight);
            }
        });
        let weights = &weights[..self.all.len()];
        let lightest = weights.iter().copied().min();
        let candidates = weights.iter().rev().fold(0, |set, &weight| 2 * set + u64::from(Some(weight) == lightest));
        let mut least = Bits::EMPTY;
        let mut selection = 0;
        for number in ones(candidates) {
            let image = if number == 0 { boxes } else { self.all[number].bits(&boxes) };
            if selection == 0 || image < least {
                least = image;
                selection = 1 << number;
            } else if image == least {
                selection |= 1 << number;
            }
        }
        (least, selection)
    }

    /// The least image of `boxes`, and one symmetry that gives it.
    #[inline(always)]
    pub fn fold_once<const N: usize>(&self, boxes: Bits<N>) -> (Bits<N>, &Symmetry) {
        let (least, selection) = self.fold(boxes);
        (least, &self.all[selection.trailing_zeros() as usize])
    }
}
