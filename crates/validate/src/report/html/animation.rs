//! Encodes a solution or a witness as frames, so that a page can play it without knowing any rules.

use pargate_gate::assertions::violation::Witness;
use pargate_gate::checked_level::CheckedLevel;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_solver::Route;
use serde::Serialize;

/// A longer route is not animated. Nobody would watch it, and computing each frame draws the whole board.
const MAX_STEPS: usize = 20_000;

pub(super) struct Animation {
    pub start: Vec<String>,
    /// One change for each move.
    pub changes: Vec<Change>,
}

/// An edit of the previous frame's rows, joined by line ends: the offset, the number of characters to remove, and the
/// text to insert. Offsets count characters.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Change(usize, usize, String);

pub(super) fn is_short_enough(route: &Route) -> bool {
    route.steps().len() <= MAX_STEPS
}

impl Animation {
    /// Returns the animation of the level's best solution. Under a game's own rules, it may have only the start.
    pub fn of(checked: &CheckedLevel) -> Option<Self> {
        let Some(board) = checked.level.board() else { return Self::new(checked.frames.iter().cloned()) };
        let solution = checked.best_solution().filter(|solution| is_short_enough(solution.route()))?;
        Self::new(pargate_solver::frames(board, solution).ok()?)
    }

    /// Returns the animation of a witness, unless it is too long or the game's own rules drew nothing.
    pub fn of_witness(level: &Level, witness: &Witness) -> Option<Self> {
        let Some(board) = level.board() else { return Self::new(witness.frames.iter().cloned()) };
        let route = Some(&witness.route).filter(|route| is_short_enough(route))?;
        Self::new(pargate_solver::frames_along(board, route).ok()?)
    }

    fn new(mut frames: impl Iterator<Item = Vec<String>>) -> Option<Self> {
        let start = frames.next().filter(|rows| !rows.is_empty())?;
        let mut last = characters(&start);
        let change = |rows: Vec<String>| {
            let earlier = std::mem::replace(&mut last, characters(&rows));
            Change::between(&earlier, &last)
        };
        Some(Self { changes: frames.map(change).collect(), start })
    }
}

fn characters(rows: &[String]) -> Vec<char> {
    rows.iter().map(|row| sanitize::line(row)).collect::<Vec<_>>().join("\n").chars().collect()
}

impl Change {
    fn between(old: &[char], new: &[char]) -> Self {
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let old = &old[same_start..];
        let new = &new[same_start..];
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        Self(same_start, old.len() - same_end, new[..new.len() - same_end].iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_holds_only_what_differs() {
        let frames = [&["🟥ab", "cd"][..], &["🟥ax", "yd"], &["🟥ax", "yd"], &["🟥ax"]];
        let animation = Animation::new(frames.into_iter().map(|rows| rows.iter().map(|&row| row.into()).collect()));
        assert_eq!(
            animation.unwrap().changes,
            [Change(2, 3, "x\ny".into()), Change(6, 0, String::new()), Change(3, 3, String::new())]
        );
    }
}
