//! Rows of numbers to a valid sliding-tile board.

use std::sync::Arc;

use super::Tray;
use crate::board::rows::{number, words};
use crate::grid::{Grid, Index};
use crate::rules::Position;
use crate::{Board, BoardError, Square};

impl Board {
    /// Reads a sliding-tile level whose goal is the numbers in order, with the blank last. A row is
    /// numbers with white space or commas between them, and the blank is `_` or `0`.
    ///
    /// ```
    /// let board = pargate_solver::Board::tiles(&["1 2 3", "4 _ 5"])?;
    /// assert!(board.after("r")?.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tiles(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let (grid, start) = numbers(rows)?;
        Ok(board(grid, &start, grid.indices().skip(1).chain([0]).collect()))
    }

    /// Reads a sliding-tile level with a goal of its own, which is written like the board.
    pub fn tiles_with_goal(rows: &[impl AsRef<str>], goal: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let (grid, start) = numbers(rows)?;
        let goal = numbers(goal).and_then(|(Grid { width, height }, goal)| {
            let reason = || format!("it is {width}x{height}, and the board is {}x{}", grid.width, grid.height);
            if grid == (Grid { width, height }) { Ok(goal) } else { Err(bad_tiles(reason(), &[])) }
        });
        Ok(board(grid, &start, goal.map_err(|fault| BoardError::BadGoal(Box::new(fault)))?))
    }
}

fn board(grid: Grid, start: &[u16], goal: Vec<u16>) -> Board {
    let position = arrange(start, &goal);
    let blank_home = position.pieces[usize::from(position.mover)];
    Board { rules: Arc::new(Tray { grid, numbers: goal, blank_home }), position }
}

pub(super) fn position(tray: &Tray, rows: &[&str]) -> Result<Position, BoardError> {
    let (grid, numbers) = numbers(rows)?;
    if grid == tray.grid { Ok(arrange(&numbers, &tray.numbers)) } else { Err(BoardError::OtherLevel) }
}

fn arrange(numbers: &[u16], goal: &[u16]) -> Position {
    let mut homes = vec![0; goal.len()];
    goal.iter().enumerate().for_each(|(square, &number)| homes[usize::from(number)] = square as Index);
    let blank = numbers.iter().position(|&number| number == 0).expect("a board has been checked for its blank");
    Position { mover: blank as Index, pieces: numbers.iter().map(|&number| homes[usize::from(number)]).collect() }
}

fn bad_tiles(reason: String, squares: &[Square]) -> BoardError {
    BoardError::BadTiles { reason, squares: squares.into() }
}

/// The numbers in reading order. Each of 0 up to the area is there exactly once.
fn numbers(rows: &[impl AsRef<str>]) -> Result<(Grid, Vec<u16>), BoardError> {
    let lines = || rows.iter().map(|row| words(row.as_ref()));
    let grid = Grid::of_rows(lines().map(Iterator::count))?;
    if let Some((y, length)) = lines().map(Iterator::count).enumerate().find(|&(_, length)| length < grid.width) {
        let reason = format!("row {} fills {length} of the {} columns", y + 1, grid.width);
        return Err(bad_tiles(reason, &[Square { x: 0, y }]));
    }
    if grid.area() < 2 {
        return Err(bad_tiles("a board needs a tile and a blank".into(), &[]));
    }

    let last = grid.area() - 1;
    let has_blank = lines().flatten().any(|word| number(word) == Some(0));
    let mut places: Vec<Option<Square>> = vec![None; grid.area()];
    let read = |(word, index): (&str, Index)| {
        let square = grid.square(index);
        match number(word) {
            None => Err(bad_tiles(format!("the tile at {square} is neither a number nor `_`"), &[square])),
            Some(_) if !has_blank => Err(bad_tiles("there is no blank: write it as `_` or `0`".into(), &[])),
            Some(number) if number > last => {
                Err(bad_tiles(format!("tile {number} is at {square}, but the tiles are 1 to {last}"), &[square]))
            }
            Some(number) => match places[number].replace(square) {
                Some(first) if number == 0 => Err(bad_tiles("there are two blanks".into(), &[square, first])),
                Some(first) => Err(bad_tiles(format!("tile {number} is there twice"), &[square, first])),
                None => Ok(number as u16),
            },
        }
    };
    Ok((grid, lines().flatten().zip(grid.indices()).map(read).collect::<Result<_, _>>()?))
}
