//! The boxes that never move in any solution, in whatever formation they stand.
//!
//! **Why it is a proof.** A box is taken away if the player can get behind it and push it to a free, live
//! square, and so on until none can be. Suppose that a solution pushes one of the boxes that are left, and take
//! its first such push. Until then they have all stood still, so the player has had no more room than with only
//! them on the board. The push then ends on a square that is free of them, and live, since the box must go on to
//! a goal. So that box would have been taken away.

use super::warehouse::Warehouse;
use crate::game::square::Direction;
use crate::grid::geometry::Index;

/// Those of `boxes` that are frozen when they are the only ones, in the same order.
pub(super) fn among(level: &Warehouse, boxes: &[Index], player: Index) -> Vec<Index> {
    let mut has_box = vec![false; level.grid.area()];
    boxes.iter().for_each(|&square| has_box[usize::from(square)] = true);
    let mut is_reached = vec![false; level.grid.area()];
    is_reached[usize::from(player)] = true;
    let mut pending = vec![player];
    while let Some(stand) = pending.pop() {
        for direction in Direction::ALL {
            let Some(next) = level.open_neighbor(stand, direction) else { continue };
            if has_box[usize::from(next)] {
                let beyond = level.open_neighbor(next, direction);
                if !beyond.is_some_and(|beyond| level.is_live(beyond) && !has_box[usize::from(beyond)]) {
                    continue;
                }
                has_box[usize::from(next)] = false;
                // The boxes beside it may now be pushed its way.
                let two_away = |side| level.open_neighbor(level.open_neighbor(next, side)?, side);
                let stands = Direction::ALL.into_iter().filter_map(two_away);
                pending.extend(stands.filter(|&stand| is_reached[usize::from(stand)]));
            }
            if !std::mem::replace(&mut is_reached[usize::from(next)], true) {
                pending.push(next);
            }
        }
    }
    boxes.iter().copied().filter(|&square| has_box[usize::from(square)]).collect()
}
