//! The sum of several pattern databases, taken of the board and of its mirror image.
//!
//! **Why it is sound.** A step slides one tile, and no tile is in two groups, so a solution is at
//! least as long as the groups' distances together. A flip or turn that keeps the blank's home maps
//! the goal to itself once the tiles are renamed, so the image is as far from the goal as the board
//! is, and the larger of the two sums is a bound too.

use std::sync::Arc;

use super::database::{Database, Placement, Slide};
use super::ida::{Bound, Layer, Node, keep};
use super::layouts::MAX_AREA;
use super::partition;
use crate::game::square::Direction;
use crate::grid::geometry::Grid;
use crate::grid::rules::Position;

/// For up to `GROUPS` databases.
pub(super) struct Additive<const GROUPS: usize> {
    databases: Vec<Arc<Database>>,
    /// The board, and its image if it has one.
    views: Vec<View>,
    start: Estimate<GROUPS>,
    slides: Vec<Slide>,
}

/// Each field is indexed by view.
#[derive(Clone, Copy)]
pub(super) struct Estimate<const GROUPS: usize> {
    placements: [[Placement; GROUPS]; 2],
    sums: [u16; 2],
}

/// The board under one flip or turn.
struct View {
    /// For each home, the group of its image and which member that is.
    tiles: [(u8, u8); MAX_AREA],
    directions: [Direction; 4],
}

impl View {
    #[inline(always)]
    fn group_and_member<E>(&self, child: &Node<E>) -> (usize, usize) {
        let (group, member) = self.tiles[usize::from(child.tile) % MAX_AREA];
        (group.into(), member.into())
    }
}

impl<const GROUPS: usize> Additive<GROUPS> {
    pub fn new(grid: Grid, board: &Position, databases: Vec<Arc<Database>>) -> Self {
        let mut start = Estimate { placements: [[Placement::default(); GROUPS]; 2], sums: [0; 2] };
        let view = |(number, turn): (usize, usize)| {
            let image = |square| grid.index(grid.turn(turn, grid.square(square)).1);
            let mut pieces = board.pieces.clone();
            let mut tiles = [(0, 0); MAX_AREA];
            for square in grid.indices() {
                let twin = image(square);
                pieces[usize::from(twin)] = image(board.pieces[usize::from(square)]);
                if let Some(group) = databases.iter().position(|database| database.homes >> twin & 1 == 1) {
                    tiles[usize::from(square)] = (group as u8, databases[group].member(twin));
                }
            }
            for (group, database) in databases.iter().enumerate() {
                start.placements[number][group] = database.place(&pieces, image(board.mover));
                start.sums[number] += start.placements[number][group].distance;
            }
            View { tiles, directions: Direction::ALL.map(|direction| direction.turned(turn)) }
        };
        let turns = [0].into_iter().chain(partition::reflection(grid, board.pieces[usize::from(board.mover)]));
        Self { views: turns.enumerate().map(view).collect(), start, databases, slides: Vec::new() }
    }
}

impl<const GROUPS: usize> Bound for Additive<GROUPS> {
    type Estimate = Estimate<GROUPS>;

    fn start(&self) -> Self::Estimate {
        self.start
    }

    fn value(estimate: &Self::Estimate) -> u32 {
        estimate.sums[0].max(estimate.sums[1]).into()
    }

    fn guess(estimate: &Self::Estimate) -> u32 {
        (estimate.sums[0] + estimate.sums[1]).into()
    }

    /// Each pass reads one large table, so that its cache misses overlap.
    fn sift(&mut self, _: &Layer<Self::Estimate>, children: &mut Vec<Node<Self::Estimate>>, most: u32) {
        for (number, view) in (0..2).zip(&self.views) {
            self.slides.clear();
            self.slides.extend(children.iter().map(|child| {
                let (group, member) = view.group_and_member(child);
                let from = child.estimate.placements[number][group];
                self.databases[group].slide(from, member, view.directions[child.direction as usize])
            }));
            for (child, &slide) in children.iter_mut().zip(&self.slides) {
                let (group, _) = view.group_and_member(child);
                self.databases[group].follow(&mut child.estimate.placements[number][group], slide);
            }
            for child in children.iter_mut() {
                let (group, _) = view.group_and_member(child);
                let placement = &mut child.estimate.placements[number][group];
                let sum = &mut child.estimate.sums[number];
                *sum -= placement.distance;
                self.databases[group].measure(placement);
                *sum += placement.distance;
            }
            keep(children, |child| u32::from(child.estimate.sums[number]) <= most);
        }
    }

    fn effort(&self) -> u64 {
        (20 + 6 * GROUPS as u64).min(60)
    }
}
