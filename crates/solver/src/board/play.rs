//! The [`Board`] type, and playing steps on it.

use std::sync::Arc;

use super::kind::Kind;
use crate::game::solution::{MAX_STEPS, Route, Solution, Step};
use crate::game::square::{Direction, Square};
use crate::grid::error::{BoardError, ReplayError};
use crate::grid::puzzle::ParsedLevel;
use crate::grid::rules::{Obstacle, Position, Rules};
use crate::grid::run_length;

/// A valid level of a built-in kind, together with a position in it.
///
/// Create one with [`Board::sokoban`], [`Board::tiles`] or a [`LevelSpec`](crate::LevelSpec), which all reject invalid
/// levels. Cloning is cheap, because clones share everything except the position.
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
    pub(crate) fn new(kind: Kind, (rules, position): ParsedLevel) -> Self {
        Self { kind, rules, position }
    }

    /// Returns a board of the same level with another position.
    pub(crate) fn at(&self, position: Position) -> Self {
        Self { kind: self.kind, rules: Arc::clone(&self.rules), position }
    }

    /// Returns the kind of puzzle.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the square of the player, or of a tile board's blank.
    pub fn player(&self) -> Square {
        self.rules.grid().square(self.position.mover)
    }

    /// Returns whether the level is won in this position.
    pub fn is_won(&self) -> bool {
        self.rules.is_won(&self.position)
    }

    /// Draws the position in the kind's standard notation. A [`LevelSpec`](crate::LevelSpec) reads the rows back as the
    /// same board.
    pub fn rows(&self) -> Vec<String> {
        self.rules.rows(&self.position)
    }

    /// Returns the reason why the board is unsolvable, if that can be shown without a search. A board with no obstacle
    /// may still be unsolvable.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.rules.obstacle(&self.position)
    }

    /// Returns a Sokoban's dead squares, row by row. A dead square is floor from which a box can never be pushed to a
    /// goal, wherever the player and the other boxes are. Other kinds have none.
    ///
    /// ```
    /// let board = pargate_solver::Board::sokoban(&["#######", "#@ $. #", "#######"])?;
    /// assert_eq!(board.dead_squares().iter().map(|square| square.x).collect::<Vec<_>>(), [1, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dead_squares(&self) -> Vec<Square> {
        self.rules.dead_squares()
    }

    /// Returns `true` if no solution can have exactly `moves` moves, by an argument that needs no search: a tile
    /// board's solutions are either all odd or all even in length. A result of `false` proves nothing.
    pub fn rules_out_length(&self, moves: u32) -> bool {
        self.rules.length_parity(&self.position).is_some_and(|parity| parity != moves % 2)
    }

    /// Estimates how hard the board is to solve. The number is only good for comparing boards, such as to start the
    /// hardest first.
    pub fn difficulty(&self) -> f64 {
        self.rules.difficulty(&self.position)
    }

    /// Plays one step, or returns `None` and changes nothing if it is illegal.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        self.rules.step(&mut self.position, direction)
    }

    /// Returns a board of the same level in the position that `rows` show, in the notation of [`rows`](Self::rows).
    pub fn with_position(&self, rows: &[impl AsRef<str>]) -> Result<Board, BoardError> {
        let position = self.rules.position(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        if position.pieces.len() != self.position.pieces.len() {
            return Err(BoardError::OtherLevel);
        }
        Ok(self.at(position))
    }

    /// Returns the board after playing `moves`.
    ///
    /// Moves are the letters `l`, `u`, `r` and `d` in either case. White space is ignored, and [run
    /// lengths](crate::run_length) such as `3r` are expanded.
    pub fn after(&self, moves: &str) -> Result<Board, ReplayError> {
        let mut board = self.clone();
        board.play(&directions(moves)?)?;
        Ok(board)
    }

    /// Checks that `moves`, written as for [`after`](Self::after), are legal. Returns them as a route.
    pub fn route(&self, moves: &str) -> Result<Route, ReplayError> {
        self.clone().play(&directions(moves)?).map(Route::of_steps)
    }

    /// Checks that `moves`, written as for [`after`](Self::after), are legal and win. Returns them as a solution.
    pub fn replay(&self, moves: &str) -> Result<Solution, ReplayError> {
        self.replay_directions(&directions(moves)?)
    }

    /// Works like [`replay`](Self::replay), for moves that are already parsed.
    pub(crate) fn replay_directions(&self, directions: &[Direction]) -> Result<Solution, ReplayError> {
        let mut board = self.clone();
        let steps = board.play(directions)?;
        if board.is_won() { Ok(Solution::of_steps(steps)) } else { Err(ReplayError::NotWon { steps: steps.len() }) }
    }

    pub(super) fn play(&mut self, directions: &[Direction]) -> Result<Vec<Step>, ReplayError> {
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
