//! Which tiles share a database. Any choice is sound; compact groups give the sharpest bounds.

use crate::game::square::{Direction, Square};
use crate::grid::geometry::{Grid, Index};
use crate::grid::words::ones;

/// How much a step across and a step down count, which makes a group wide or tall.
type Weights = [usize; 2];

/// Splits the tiles' homes into groups of `size`, and a smaller one of those left.
pub(super) fn groups(grid: Grid, blank_home: Index, size: usize) -> Vec<u64> {
    let squares: Vec<Square> = grid.indices().map(|index| grid.square(index)).collect();
    let tiles = u64::MAX >> (64 - grid.area()) & !(1 << blank_home);
    let corners = [0, grid.width - 1, grid.area() - grid.width, grid.area() - 1];
    let candidates = corners.into_iter().flat_map(|corner| {
        [[1, 1], [1, 2], [2, 1], [2, 3]].map(|weights| grow(&squares, tiles, squares[corner], size, weights))
    });

    let beside_blank: u64 =
        Direction::ALL.into_iter().filter_map(|way| grid.neighbor(blank_home, way)).map(|it| 1 << it).sum();
    let fault = |groups: &Vec<u64>| {
        let members = groups.iter().flat_map(|&group| ones(group).map(move |square| (square, group)));
        let spread: usize = members.map(|(square, group)| distance_to_all(&squares, square, group, [1, 1])).sum();
        // A group that walls in the blank's home knows how a solution must end, which is worth some spread.
        let knows_the_end = groups.iter().any(|group| group & beside_blank == beside_blank);
        spread * if knows_the_end { 10 } else { 11 }
    };
    candidates.min_by_key(fault).unwrap_or_default()
}

/// Starts each group as near to `corner` as it can, and adds the nearest squares to it.
fn grow(squares: &[Square], mut left: u64, corner: Square, size: usize, weights: Weights) -> Vec<u64> {
    let mut groups = Vec::new();
    while left != 0 {
        let mut group = 0;
        for _ in 0..size {
            let remoteness = |&square: &usize| {
                (distance_to_all(squares, square, group, weights), distance(squares[square], corner, [1, 1]))
            };
            group |= ones(left).min_by_key(remoteness).map_or(0, |square| 1 << square);
            left &= !group;
        }
        groups.push(group);
    }
    groups
}

fn distance(from: Square, to: Square, [across, down]: Weights) -> usize {
    across * from.x.abs_diff(to.x) + down * from.y.abs_diff(to.y)
}

fn distance_to_all(squares: &[Square], square: usize, group: u64, weights: Weights) -> usize {
    ones(group).map(|other| distance(squares[square], squares[other], weights)).sum()
}

/// A flip or turn of the board that keeps the blank's home, if there is one. Diagonal ones come
/// first, since they change the groups most.
pub(super) fn reflection(grid: Grid, blank_home: Index) -> Option<usize> {
    let home = grid.square(blank_home);
    (1..8).rev().find(|&turn| grid.turn(turn, home) == (grid, home))
}
