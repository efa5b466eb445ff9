//! Pairs of boxes that hold each other in place. They are the commonest dead pattern, and can be
//! read off the map, so that an easy level has them without solving a subproblem.
//!
//! **Why it is sound.** Two boxes side by side cannot be pushed along their line, since each blocks
//! both the other's way and the player's. If neither can be pushed across it to a live cell, neither
//! ever moves in a solution, so both must be on goals.

use super::bits::{Bits, Cell};
use super::map::Map;
use crate::game::square::Direction;

/// Visits each frozen pair in both orders. `movable` is where a box may be pushed from in each direction.
pub(super) fn for_each_pair<const N: usize>(map: &Map<N>, movable: &[Bits<N>; 4], mut visit: impl FnMut(Cell, Cell)) {
    for (along, across) in [(Direction::Right, Direction::Down), (Direction::Down, Direction::Right)] {
        let stuck = map.live & !(movable[across as usize] | movable[across.opposite() as usize]);
        let pairs = |cells: Bits<N>| cells & map.packing.shift(&cells, along.opposite());
        (pairs(stuck) & !pairs(map.goals)).for_each(|first| {
            let second = map.neighbor(first, along);
            visit(first, second);
            visit(second, first);
        });
    }
}
