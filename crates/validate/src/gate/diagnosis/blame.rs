//! The boxes that make a level unsolvable.
//!
//! Taking a box away never spoils a solution: the same moves, with a walk for each push of that box, still bring
//! the others to goals. So boxes that are stuck by themselves prove the level unsolvable. And once a set is
//! solvable without one box, so is each smaller set without it, which is why one pass finds a set with none to spare.

use std::collections::HashSet;

use pargate_solver::{Board, Square};

use super::probe::{Answer, EditableBoard, Probe, distance};
use crate::gate::threads::Crowded;

/// `None` if the work runs out first. `board` must be unsolvable.
pub(super) fn find(probe: &mut Probe, picture: &EditableBoard, board: &Board) -> Result<Option<Vec<Square>>, Crowded> {
    let mut stuck = match board.obstacle() {
        Some(obstacle) => obstacle.squares,
        None => stuck_neighbors(probe, picture)?.unwrap_or_else(|| picture.boxes.clone()),
    };
    let mut needed = 0;
    while needed < stuck.len() && stuck.len() > 1 {
        let others = [&stuck[..needed], &stuck[needed + 1..]].concat();
        match probe.ask(&picture.with_boxes(&others), u64::MAX)? {
            Answer::Solvable(_) => needed += 1,
            Answer::Unsolvable => stuck = others,
            Answer::Unknown => return Ok(None),
        }
    }
    stuck.sort_by_key(|square| (square.x, square.y));
    Ok(Some(stuck))
}

/// Most deadlocks are of a few boxes side by side, which are far quicker to search than all but one.
fn stuck_neighbors(probe: &mut Probe, picture: &EditableBoard) -> Result<Option<Vec<Square>>, Crowded> {
    const GROUP_SIZES: [usize; 5] = [1, 2, 3, 4, 6];
    const WORK_PER_GROUP: u64 = 20_000;
    let kept_work = probe.work_left / 2;
    let mut tried = HashSet::new();
    for size in GROUP_SIZES.into_iter().filter(|&size| size < picture.boxes.len()) {
        for &center in &picture.boxes {
            if probe.work_left <= kept_work || probe.is_spent() {
                return Ok(None);
            }
            let mut group = picture.boxes.clone();
            group.select_nth_unstable_by_key(size - 1, |&other| (distance(center, other), other.y, other.x));
            group.truncate(size);
            group.sort_by_key(|square| (square.y, square.x));
            if tried.insert(group.clone())
                && matches!(probe.ask(&picture.with_boxes(&group), WORK_PER_GROUP)?, Answer::Unsolvable)
            {
                return Ok(Some(group));
            }
        }
    }
    Ok(None)
}
