//! The sum of several pattern databases, taken of the board and of its mirror image.
//!
//! **Why it is sound.** A step slides one tile, and no tile is in two groups, so a solution is at
//! least as long as the groups' distances together. A flip or turn that keeps the blank's home maps
//! the goal to itself once the tiles are renamed, so the image is as far from the goal as the board
//! is, and the larger of the two sums is a bound too.

use std::sync::Arc;

use super::bound::{Bound, Child};
use super::database::{Database, Placement};
use super::layouts::MAX_AREA;
use super::partition;
use super::stack::{Node, RowShape, Stack};
use crate::game::square::Direction;
use crate::grid::branchless::retain;
use crate::grid::geometry::Grid;
use crate::grid::rules::Position;

/// For up to `GROUPS` databases.
pub(super) struct Additive<const GROUPS: usize> {
    databases: Vec<Arc<Database>>,
    /// The board, and its image if it has one.
    views: Vec<View>,
    start: Estimate<GROUPS>,
}

/// Each field is indexed by view.
#[derive(Clone, Copy)]
pub(super) struct Estimate<const GROUPS: usize> {
    placements: [[Placement; GROUPS]; 2],
    sums: [u16; 2],
}

/// Each field is indexed by view.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// Those of the group whose tile has moved.
    placements: [Placement; 2],
    groups: [u8; 2],
    sums: [u16; 2],
    /// That of the tile, in the view at hand.
    rank: u8,
}

/// The board under one flip or turn.
struct View {
    /// For each home, the group of its image and which member that is.
    tiles: [(u8, u8); MAX_AREA],
    directions: [Direction; 4],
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
        Self { views: turns.enumerate().map(view).collect(), start, databases }
    }

    /// Each pass reads one large table, so that its cache misses overlap.
    #[inline(never)]
    fn sift_view<const VIEW: usize>(&self, parents: &[Node<Estimate<GROUPS>>], children: &mut Vec<Child<Change>>) {
        let view = &self.views[VIEW];
        let last = self.databases.len() - 1;
        let lookups: [_; GROUPS] = std::array::from_fn(|group| self.databases[group.min(last)].lookup());
        for Child { change, parent, tile, .. } in children.iter_mut() {
            let estimate = &parents[usize::from(*parent)].estimate;
            let (group, member) = view.tiles[usize::from(*tile) % MAX_AREA];
            let from = estimate.placements[VIEW][usize::from(group)];
            change.rank = lookups[usize::from(group)].rank(from, member.into()) as u8;
            change.placements[VIEW] = from;
            change.groups[VIEW] = group;
            change.sums[VIEW] = estimate.sums[VIEW] - from.distance;
        }
        for Child { change, direction, .. } in children.iter_mut() {
            let lookup = &lookups[usize::from(change.groups[VIEW])];
            let direction = view.directions[*direction as usize];
            change.placements[VIEW] = lookup.follow(change.placements[VIEW], change.rank.into(), direction);
        }
        for change in children.iter_mut().map(|child| &mut child.change) {
            let placement = &mut change.placements[VIEW];
            placement.distance = lookups[usize::from(change.groups[VIEW])].measure(*placement);
            change.sums[VIEW] += placement.distance;
        }
        retain(children, |child| u32::from(child.change.sums[VIEW]) <= child.steps_left);
    }
}

impl<const GROUPS: usize> Bound for Additive<GROUPS> {
    type Estimate = Estimate<GROUPS>;
    type Change = Change;

    fn start(&self) -> Self::Estimate {
        self.start
    }

    fn value(estimate: &Self::Estimate) -> u32 {
        estimate.sums[0].max(estimate.sums[1]).into()
    }

    fn sift(&self, parents: &Stack<Self::Estimate>, _: RowShape, children: &mut Vec<Child<Change>>) {
        self.sift_view::<0>(&parents.nodes, children);
        if self.views.len() > 1 {
            self.sift_view::<1>(&parents.nodes, children);
        }
    }

    fn guess(change: &Change) -> u32 {
        u32::from(change.sums[0] + change.sums[1]) / 2
    }

    #[inline(always)]
    fn apply(estimate: &mut Self::Estimate, change: &Change) {
        for view in 0..2 {
            estimate.placements[view][usize::from(change.groups[view])] = change.placements[view];
        }
        estimate.sums = change.sums;
    }

    fn effort(&self) -> u64 {
        (20 + 6 * GROUPS as u64).min(60)
    }
}
