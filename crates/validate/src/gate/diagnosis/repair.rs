//! One edit that makes an unsolvable level solvable: a box moved, or a wall opened.

use std::fmt;

use pargate_solver::{Solution, Square};

use super::probe::{Answer, EditableBoard, Probe, distance};
use crate::gate::threads::Crowded;

#[derive(Debug, Clone)]
pub(crate) struct Repair {
    pub edit: Edit,
    /// Of the edited level, and not always its shortest.
    pub solution: Solution,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Edit {
    MoveBox { from: Square, to: Square },
    OpenWall(Square),
}

impl Edit {
    fn applied_to(self, mut picture: EditableBoard) -> EditableBoard {
        match self {
            Self::MoveBox { from, to } => picture.boxes.iter_mut().filter(|it| **it == from).for_each(|it| *it = to),
            Self::OpenWall(Square { x, y }) => picture.ground[y][x] = '_',
        }
        picture
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MoveBox { from, to } => write!(f, "move the box at {from} to {to}"),
            Self::OpenWall(square) => write!(f, "open the wall at {square}"),
        }
    }
}

/// An edit has to free the boxes in `blame`, which is quicker to try than the whole level.
pub(super) fn find(
    probe: &mut Probe,
    picture: &EditableBoard,
    blame: Option<&[Square]>,
) -> Result<Option<Repair>, Crowded> {
    // No one hard edit may use up the work.
    let most_work = probe.work_left / 4;
    let alone = blame.filter(|blame| blame.len() < picture.boxes.len()).map(|blame| picture.with_boxes(blame));
    for edit in edits(picture, blame.unwrap_or(&picture.boxes)) {
        if probe.is_spent() {
            break;
        }
        if let Some(alone) = &alone
            && !matches!(probe.ask(&edit.applied_to(alone.clone()), most_work)?, Answer::Solvable(_))
        {
            continue;
        }
        if let Answer::Solvable(solution) = probe.ask(&edit.applied_to(picture.clone()), most_work)? {
            return Ok(Some(Repair { edit, solution }));
        }
    }
    Ok(None)
}

/// The nearest to the suspects first. No box is put on a goal, which would only take it out of the puzzle.
fn edits(picture: &EditableBoard, suspects: &[Square]) -> Vec<Edit> {
    const MAX_SUSPECTS: usize = 16;
    let suspects = &suspects[..suspects.len().min(MAX_SUSPECTS)];
    let mut free = picture.ground.clone();
    picture.boxes.iter().chain([&picture.player]).for_each(|piece| free[piece.y][piece.x] = '.');
    let mut edits = Vec::new();
    for (y, row) in free.iter().enumerate() {
        for (x, ground) in row.iter().enumerate() {
            let to = Square { x, y };
            let distances = suspects.iter().map(|&from| (distance(from, to), from));
            match ground {
                '_' => edits.extend(distances.map(|(steps, from)| (2 * steps, Edit::MoveBox { from, to }))),
                '#' => {
                    edits.extend(distances.map(|(steps, _)| 2 * steps + 1).min().map(|rank| (rank, Edit::OpenWall(to))))
                }
                _ => {}
            }
        }
    }
    edits.sort_by_key(|&(rank, _)| rank);
    edits.into_iter().map(|(_, edit)| edit).collect()
}
