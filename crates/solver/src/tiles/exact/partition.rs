//! Which tiles share a database. Any choice is sound; compact groups give the sharpest bounds.

use crate::grid::geometry::{Grid, Index};
use crate::grid::words::ones;

/// Splits the tiles' homes into groups of `size`, and a smaller one of those left near the blank's.
pub(super) fn groups(grid: Grid, blank_home: Index, size: usize) -> Vec<u64> {
    let spread = |&group: &u64| ones(group).map(|square| distance_to_all(grid, square, group, [1, 1])).sum::<usize>();
    let candidates = [[1, 1], [1, 2], [2, 1], [2, 3]].map(|weights| grow(grid, blank_home, size, weights));
    candidates.into_iter().min_by_key(|groups| groups.iter().map(spread).sum::<usize>()).unwrap_or_default()
}

/// Starts each group as far from the blank's home as it can, and adds the nearest squares to it.
fn grow(grid: Grid, blank_home: Index, size: usize, weights: [usize; 2]) -> Vec<u64> {
    let mut left = u64::MAX >> (64 - grid.area()) & !(1 << blank_home);
    let mut groups = Vec::new();
    while left != 0 {
        let mut group = 0;
        for _ in 0..size {
            let remoteness = |square| std::cmp::Reverse(grid.distance(square as Index, blank_home));
            let nearest =
                ones(left).min_by_key(|&square| (distance_to_all(grid, square, group, weights), remoteness(square)));
            group |= nearest.map_or(0, |square| 1 << square);
            left &= !group;
        }
        groups.push(group);
    }
    groups
}

fn distance_to_all(grid: Grid, square: usize, group: u64, [across, down]: [usize; 2]) -> usize {
    let from = grid.square(square as Index);
    let others = ones(group).map(|other| grid.square(other as Index));
    others.map(|to| across * from.x.abs_diff(to.x) + down * from.y.abs_diff(to.y)).sum()
}

/// A flip or turn of the board that keeps the blank's home, if there is one. Diagonal ones come
/// first, since they change the groups most.
pub(super) fn reflection(grid: Grid, blank_home: Index) -> Option<usize> {
    let home = grid.square(blank_home);
    (1..8).rev().find(|&turn| grid.turn(turn, home) == (grid, home))
}
