//! The one way from a level as a game states it to a [`Board`].

use std::str::FromStr;

use super::{Board, rows};
use crate::error::BoardError;
use crate::grid::{MAX_SIDE, Square};
use crate::rules::Kind;
use crate::sokoban::SokobanRules;

const KINDS: [Kind; 2] = [Kind::Sokoban, Kind::Tiles];
const FLOORS: [char; 3] = [' ', '-', '_'];

/// A kind's name in any letter case, with any white space around it.
impl FromStr for Kind {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let known = KINDS.into_iter().find(|kind| name.trim().eq_ignore_ascii_case(&kind.to_string()));
        known.ok_or(BoardError::UnknownKind)
    }
}

/// A level as a game states it. The gate and the embedded library both build their boards from one.
///
/// ```
/// use pargate_solver::{Kind, LevelSpec, SokobanRules};
///
/// assert_eq!(LevelSpec::new(&["1, 2", "_, 3"]).board()?.kind(), Kind::Tiles);
///
/// let borderless = SokobanRules::default().edge_is_wall(true);
/// let board = LevelSpec::new(&["@$."]).rules(borderless).size(Some(4), Some(2)).board()?;
/// assert_eq!(board.rows(), ["@$. ", "    "]);
/// # Ok::<(), pargate_solver::BoardError>(())
/// ```
#[derive(Debug, Clone)]
pub struct LevelSpec {
    rows: Vec<String>,
    kind: Option<Kind>,
    goal: Option<Vec<String>>,
    rules: SokobanRules,
    width: Option<usize>,
    height: Option<usize>,
}

impl LevelSpec {
    /// A level with these rows, in the notation of [`Board::sokoban`] or [`Board::tiles`]. A Sokoban
    /// may have a space between each two squares.
    pub fn new(rows: &[impl AsRef<str>]) -> Self {
        Self { rows: owned(rows), kind: None, goal: None, rules: SokobanRules::default(), width: None, height: None }
    }

    /// States the kind of puzzle. Without it, numbers that are all different are tiles.
    #[must_use]
    pub fn kind(self, kind: Option<Kind>) -> Self {
        Self { kind, ..self }
    }

    /// States the arrangement that wins a tile board. A Sokoban ignores it.
    #[must_use]
    pub fn goal(self, goal: &[impl AsRef<str>]) -> Self {
        Self { goal: Some(owned(goal)), ..self }
    }

    /// States the rules that a Sokoban is played by.
    #[must_use]
    pub fn rules(self, rules: SokobanRules) -> Self {
        Self { rules, ..self }
    }

    /// States a Sokoban's size. Where the edge stops the player, floor fills what the rows leave of it.
    #[must_use]
    pub fn size(self, width: Option<usize>, height: Option<usize>) -> Self {
        Self { width, height, ..self }
    }

    /// The kind of puzzle: as stated, or else as the rows show.
    pub fn puzzle(&self) -> Kind {
        let words = self.rows.iter().flat_map(|row| rows::words(row));
        self.kind.unwrap_or_else(|| if rows::are_tiles(words) { Kind::Tiles } else { Kind::Sokoban })
    }

    /// The board at the start of play.
    pub fn board(&self) -> Result<Board, BoardError> {
        match (self.puzzle(), &self.goal) {
            (Kind::Sokoban, _) => self.sokoban(),
            (Kind::Tiles, None) => Board::tiles(&without_blanks(&self.rows)),
            (Kind::Tiles, Some(goal)) => Board::tiles_with_goal(&without_blanks(&self.rows), &without_blanks(goal)),
        }
    }

    /// Where the rows show a square of the board, counted in characters for a Sokoban and in words for tiles.
    pub fn place_of(&self, square: Square) -> Square {
        match self.puzzle() {
            Kind::Sokoban => self.spacing().map_or(square, |first| Square { x: first + 2 * square.x, ..square }),
            Kind::Tiles => square,
        }
    }

    fn sokoban(&self) -> Result<Board, BoardError> {
        let closed_up = self.spacing().map(|first| self.every_other(first));
        let rows = closed_up.as_ref().unwrap_or(&self.rows);
        if !self.rules.edge_is_wall || self.width.or(self.height).is_none() {
            return Board::sokoban_with(rows, self.rules);
        }
        // Walls all round make the size moot, and then it may well count pixels or leave the walls out.
        match self.enclosed(rows) {
            Err(BoardError::NotEnclosed { .. }) => Board::sokoban_with(&self.filled(rows)?, self.rules),
            board_or_fault => board_or_fault,
        }
    }

    fn enclosed(&self, rows: &[String]) -> Result<Board, BoardError> {
        Board::sokoban_with(rows, self.rules.edge_is_wall(false))
    }

    /// The rows at the stated size. Only floor is added or taken away.
    fn filled(&self, rows: &[String]) -> Result<Vec<String>, BoardError> {
        let drawn_length = |row: &String| row.trim_end_matches(FLOORS).chars().count();
        let drawn_width = rows.iter().map(drawn_length).max().unwrap_or(0);
        let drawn_height = rows.iter().rposition(|row| drawn_length(row) > 0).map_or(0, |last| last + 1);
        let width = self.width.or(rows.iter().map(|row| row.chars().count()).max()).unwrap_or(0);
        let height = self.height.unwrap_or(rows.len());
        if width.max(height) > MAX_SIDE {
            return Err(BoardError::TooLarge { width, height });
        }
        if drawn_width > width || drawn_height > height {
            return Err(BoardError::WrongSize { stated: [width, height], drawn: [drawn_width, drawn_height] });
        }
        let fill = |y: usize| {
            let row = rows.get(y).map_or("", String::as_str);
            let stays_ragged = self.width.is_none() && !row.is_empty();
            if stays_ragged { row.into() } else { format!("{row:width$.width$}") }
        };
        Ok((0..height).map(fill).collect())
    }

    /// The column of the first square, if a space stands between each two.
    fn spacing(&self) -> Option<usize> {
        let mut marked = self.rows.iter().flat_map(|row| row.chars().enumerate()).filter(|&(_, tile)| tile != ' ');
        let first = marked.next()?.0 % 2;
        if !marked.all(|(x, _)| x % 2 == first) {
            return None;
        }
        // Read as they stand, such rows have no closed wall. That is a level only where the edge is a wall.
        let closed_up = self.every_other(first);
        let has_other_floor = closed_up.iter().any(|row| row.contains(['-', '_']));
        let shows_every_square = has_other_floor && closed_up.iter().all(|row| !row.trim_end().contains(' '));
        (!self.rules.edge_is_wall || shows_every_square || self.enclosed(&closed_up).is_ok()).then_some(first)
    }

    fn every_other(&self, first: usize) -> Vec<String> {
        self.rows.iter().map(|row| row.chars().skip(first).step_by(2).collect()).collect()
    }
}

fn owned(rows: &[impl AsRef<str>]) -> Vec<String> {
    rows.iter().map(|row| row.as_ref().into()).collect()
}

fn without_blanks(rows: &[String]) -> Vec<&String> {
    rows.iter().filter(|row| !row.trim().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn borderless(rows: &str) -> LevelSpec {
        LevelSpec::new(&Vec::from_iter(rows.split('|'))).rules(SokobanRules::default().edge_is_wall(true))
    }

    fn drawn(spec: LevelSpec) -> String {
        spec.board().map_or_else(|error| error.code().into(), |board| board.rows().join("|"))
    }

    #[test]
    fn a_stated_size_counts_only_where_the_player_can_reach_the_edge() {
        assert_eq!(drawn(borderless("|@$.").size(Some(4), Some(3))), "    |@$. |    ");
        assert_eq!(drawn(borderless("@$.  |#|  ").size(Some(3), Some(2))), "@$.|#  ");
        assert_eq!(drawn(borderless("@$.|#").size(None, Some(3))), "@$.|#|   ");
        assert_eq!(drawn(borderless("@$ .").size(Some(3), None)), "no-board");
        assert_eq!(drawn(borderless("@$.").size(Some(800), Some(600))), "too-large");
        assert_eq!(drawn(borderless("#####|#@$.#|#####").size(Some(800), Some(1))), "#####|#@$.#|#####");
        assert_eq!(drawn(LevelSpec::new(&["@$."]).size(Some(5), Some(5))), "not-enclosed");
    }

    #[test]
    fn spaced_squares_close_up_unless_the_spaces_may_be_floor() {
        let spaced = " # # # # #| # @ $ . #| # # # # #";
        assert_eq!(drawn(borderless(spaced).rules(SokobanRules::default())), "#####|#@$.#|#####");
        assert_eq!(drawn(borderless(spaced)), "#####|#@$.#|#####");
        assert_eq!(borderless(spaced).place_of(Square { x: 2, y: 1 }), Square { x: 5, y: 1 });
        assert_eq!(drawn(borderless("@ - $ .|- - - -")), "@ $.|    ");
        assert_eq!(drawn(borderless("# # #|@ $ .")), "# # #|@ $ .");
    }

    #[test]
    fn numbers_are_tiles_unless_a_few_of_them_repeat() {
        let puzzle = |rows| borderless(rows).puzzle();
        assert_eq!(["1,2|3,_", "1 2|2 _", "10 20"].map(puzzle), [Kind::Tiles; 3]);
        assert_eq!(["1 1 1|4 2 3|1 1 1", "11111|14231|11111", "1 x", ""].map(puzzle), [Kind::Sokoban; 4]);
        assert_eq!([" Tiles ", "boss"].map(str::parse), [Ok(Kind::Tiles), Err(BoardError::UnknownKind)]);
    }
}
