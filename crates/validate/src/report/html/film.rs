//! A solution as frames, which a page can show without knowing any rules.

use pargate_solver::Solution;
use serde::Serialize;

use crate::gate::verdict::Checked;
use crate::sanitize;

/// A longer solution is not played: nobody would watch it, and each frame draws the whole board.
const MAX_STEPS: usize = 20_000;

pub(super) struct Film {
    pub start: Vec<String>,
    /// One for each move.
    pub changes: Vec<Change>,
}

/// In the last frame's rows, joined by line ends: a place, how much goes from there, and what comes instead.
/// It counts characters.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Change(usize, usize, String);

pub(super) fn is_short_enough(solution: &Solution) -> bool {
    solution.steps().len() <= MAX_STEPS
}

impl Film {
    /// Under a game's own rules, it may be the start alone.
    pub fn of(Checked { level, verdict }: &Checked) -> Option<Self> {
        let Some(board) = level.board() else { return Self::new(verdict.playtest.frames.iter().cloned()) };
        let solution = verdict.best().filter(|solution| is_short_enough(solution))?;
        Self::new(pargate_solver::frames(board, solution).ok()?)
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
        let film = Film::new(frames.into_iter().map(|rows| rows.iter().map(|&row| row.into()).collect()));
        assert_eq!(
            film.unwrap().changes,
            [Change(2, 3, "x\ny".into()), Change(6, 0, String::new()), Change(3, 3, String::new())]
        );
    }
}
