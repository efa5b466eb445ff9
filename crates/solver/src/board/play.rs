//! A valid level and a position in it.

use std::sync::Arc;

use super::kind::Kind;
use crate::game::solution::{MAX_STEPS, Solution, Step};
use crate::game::square::{Direction, Square};
use crate::grid::error::{BoardError, ReplayError};
use crate::grid::puzzle::Level;
use crate::grid::rules::{Obstacle, Position, Rules};
use crate::grid::run_length;

/// A level of any kind, at some point of play. It cannot hold an invalid level, and clones share
/// everything but the position.
///
/// ```
/// use pargate_solver::Board;
///
/// let board = Board::sokoban(&["######", "#@$ .#", "######"])?;
/// assert_eq!(board.after("r")?.rows()[1], "# @$.#");
/// assert_eq!(board.replay("2r")?.to_string(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Board {
    kind: Kind,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) position: Position,
}

impl Board {
    pub(crate) fn new(kind: Kind, (rules, position): Level) -> Self {
        Self { kind, rules, position }
    }

    /// The same level in another of its positions.
    pub(crate) fn at(&self, position: Position) -> Self {
        Self { kind: self.kind, rules: Arc::clone(&self.rules), position }
    }

    /// The kind of puzzle.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Where the player, or the blank, is.
    pub fn player(&self) -> Square {
        self.rules.grid().square(self.position.mover)
    }

    /// Whether the level is won in this position.
    pub fn is_won(&self) -> bool {
        self.rules.is_won(&self.position)
    }

    /// The position in the kind's standard notation. A [`LevelSpec`](crate::LevelSpec) reads it back as the same board.
    pub fn rows(&self) -> Vec<String> {
        self.rules.rows(&self.position)
    }

    /// Why the board is unsolvable, where that is plain without a search. `None` proves nothing.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.rules.obstacle(&self.position)
    }

    /// The floor of a Sokoban from which a box can never be pushed to a goal, wherever the player and the other
    /// boxes are. It comes in reading order, and other kinds have none.
    ///
    /// ```
    /// let board = pargate_solver::Board::sokoban(&["#######", "#@ $. #", "#######"])?;
    /// assert_eq!(board.dead_squares().iter().map(|square| square.x).collect::<Vec<_>>(), [1, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dead_squares(&self) -> Vec<Square> {
        self.rules.dead_squares()
    }

    /// Whether no solution can have exactly `moves` moves, by an argument that needs no search: the
    /// solutions of a tile board are all odd or all even. `false` proves nothing.
    pub fn rules_out_length(&self, moves: u32) -> bool {
        self.rules.length_parity(&self.position).is_some_and(|parity| parity != moves % 2)
    }

    /// A guess at how hard the board is to prove, only good for starting the harder of two first.
    pub fn difficulty(&self) -> f64 {
        self.rules.difficulty(&self.position)
    }

    /// Plays one step, or returns `None` and changes nothing if it is illegal.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        self.rules.step(&mut self.position, direction)
    }

    /// The same level in the position that `rows` show, in the notation of [`rows`](Self::rows).
    pub fn with_position(&self, rows: &[impl AsRef<str>]) -> Result<Board, BoardError> {
        let position = self.rules.position(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        if position.pieces.len() != self.position.pieces.len() {
            return Err(BoardError::OtherLevel);
        }
        Ok(self.at(position))
    }

    /// The board after `moves`: `lurd` in either case, with any run lengths and white space.
    pub fn after(&self, moves: &str) -> Result<Board, ReplayError> {
        let mut board = self.clone();
        board.play(&directions(moves)?)?;
        Ok(board)
    }

    /// Checks that `moves`, written as for [`after`](Self::after), end in a won position.
    pub fn replay(&self, moves: &str) -> Result<Solution, ReplayError> {
        self.win_by(&directions(moves)?)
    }

    pub(crate) fn win_by(&self, directions: &[Direction]) -> Result<Solution, ReplayError> {
        let mut board = self.clone();
        let steps = board.play(directions)?;
        if board.is_won() { Ok(Solution::of_steps(steps)) } else { Err(ReplayError::NotWon { steps: steps.len() }) }
    }

    fn play(&mut self, directions: &[Direction]) -> Result<Vec<Step>, ReplayError> {
        let play_one = |(&direction, step)| {
            self.step(direction).ok_or_else(|| ReplayError::Blocked { step, direction, from: self.player() })
        };
        directions.iter().zip(1..).map(play_one).collect()
    }
}

fn directions(moves: &str) -> Result<Vec<Direction>, ReplayError> {
    let unbroken: String = moves.split_whitespace().collect();
    let letters = run_length::expand(&unbroken, MAX_STEPS)?.into_iter().zip(1..);
    letters
        .map(|((_, letter), step)| Direction::from_letter(letter).ok_or(ReplayError::UnknownLetter { step, letter }))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replay_names_the_first_bad_step() {
        let board = Board::sokoban(&["#######", "#@    #", "# $ . #", "#######"]).unwrap();
        let error = |moves| board.replay(moves).unwrap_err().to_string();
        assert_eq!(board.replay("D 2\nr").unwrap().to_string(), "dRR");
        assert_eq!(error("ddd"), "step 2, down from row 3, column 2, is blocked");
        assert_eq!(error("dx"), "step 2 is 'x', which is none of l, u, r and d");
        assert_eq!(error("drrr"), "the level is not won after 4 steps");
    }
}
