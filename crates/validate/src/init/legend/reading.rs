//! One way to read a pack's symbols, and the boards that it gives.

use pargate_levels::config::legend::Tile;
use pargate_levels::inspect::Point;
use pargate_solver::{Board, SokobanRules};

use super::sample::{Sample, SampleLevel, SymbolIndex};

// What is on a square, as a set of bits. A square without any is not part of the board.
const FLOOR: u8 = 1;
const WALL: u8 = 2;
const GOAL: u8 = 4;
const BOX: u8 = 8;
const PLAYER: u8 = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Reading {
    /// The tile of each symbol. It is `None` for a list of points that places nothing.
    pub tiles: Vec<Option<Tile>>,
    pub points: PointConvention,
    pub variant: Variant,
}

/// How the pieces that are listed beside a grid give their squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PointConvention {
    pub has_row_first: bool,
    pub origin: i32,
}

/// The departures from standard Sokoban that the gate has settings for. The order is from the fewest to the most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variant {
    pub has_spare_goals: bool,
    pub edge_is_wall: bool,
}

impl Variant {
    pub const STANDARD: Self = Self { has_spare_goals: false, edge_is_wall: false };
    pub const ALL: [Self; 4] = [
        Self::STANDARD,
        Self { has_spare_goals: false, edge_is_wall: true },
        Self { has_spare_goals: true, edge_is_wall: false },
        Self { has_spare_goals: true, edge_is_wall: true },
    ];
}

/// A level under one reading, if that gives it one player and puts no piece in a wall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Room {
    width: usize,
    /// Each square in the standard notation. Whatever cannot affect play is a wall, so that two readings that play
    /// alike give equal rooms.
    squares: Vec<u8>,
    boxes: usize,
    goals: usize,
    /// Whether the player cannot walk off the board.
    is_enclosed: bool,
    /// Whether no wall separates the player from a box or a goal that is still free.
    pub is_connected: bool,
}

fn content(tile: Tile) -> u8 {
    match tile {
        Tile::Wall => WALL,
        Tile::Floor => FLOOR,
        Tile::Goal => GOAL,
        Tile::Box => BOX,
        Tile::BoxOnGoal => BOX | GOAL,
        Tile::Player => PLAYER,
        Tile::PlayerOnGoal => PLAYER | GOAL,
    }
}

/// Returns the standard character for a square, or `None` if its contents cannot share one.
fn character(content: u8) -> Option<u8> {
    let on_goal = usize::from(content & GOAL != 0);
    match content & !(FLOOR | GOAL) {
        0 => Some(b" ."[on_goal]),
        BOX => Some(b"$*"[on_goal]),
        PLAYER => Some(b"@+"[on_goal]),
        WALL if on_goal == 0 => Some(b'#'),
        _ => None,
    }
}

impl SampleLevel {
    /// Returns the index of the square at `point`, if that is on the grid.
    fn square(&self, [x, y]: Point) -> Option<usize> {
        let x = usize::try_from(x - self.corner[0]).ok().filter(|&x| x < self.width)?;
        let y = usize::try_from(y - self.corner[1]).ok().filter(|&y| y < self.height)?;
        Some(y * self.width + x)
    }
}

/// Returns the four squares beside `square`. One that is off the grid is `None`.
fn neighbors(square: usize, width: usize, area: usize) -> [Option<usize>; 4] {
    let column = square % width;
    [
        (column > 0).then(|| square - 1),
        (column + 1 < width).then_some(square + 1),
        square.checked_sub(width),
        Some(square + width).filter(|&below| below < area),
    ]
}

impl Reading {
    pub fn rooms(&self, sample: &Sample) -> Vec<Option<Room>> {
        sample.levels.iter().map(|level| self.room(sample, level)).collect()
    }

    fn room(&self, sample: &Sample, level: &SampleLevel) -> Option<Room> {
        let contents = self.contents(sample, level)?;
        let count = |piece: u8| contents.iter().filter(|&&content| content & piece != 0).count();
        let player = contents.iter().position(|content| content & PLAYER != 0).filter(|_| count(PLAYER) == 1)?;

        let mut is_reached = vec![false; contents.len()];
        is_reached[player] = true;
        let mut is_enclosed = true;
        let mut pending = vec![player];
        while let Some(square) = pending.pop() {
            for next in neighbors(square, level.width, contents.len()) {
                match next.filter(|&next| contents[next] != 0) {
                    None => is_enclosed = false,
                    Some(next) if contents[next] & WALL != 0 || is_reached[next] => {}
                    Some(next) => {
                        is_reached[next] = true;
                        pending.push(next);
                    }
                }
            }
        }
        let is_free_piece = |content: u8| matches!(content & (BOX | GOAL), BOX | GOAL);
        let squares = || contents.iter().copied().zip(is_reached.iter().copied());
        let in_play = |(content, is_reached)| {
            character(content).map(|character| if is_reached || is_free_piece(content) { character } else { b'#' })
        };
        Some(Room {
            width: level.width,
            squares: squares().map(in_play).collect::<Option<_>>()?,
            boxes: count(BOX),
            goals: count(GOAL),
            is_enclosed,
            is_connected: squares().all(|(content, is_reached)| is_reached || !is_free_piece(content)),
        })
    }

    /// Adds up what the symbols put on each square. Returns `None` if a listed piece is off the grid.
    fn contents(&self, sample: &Sample, level: &SampleLevel) -> Option<Vec<u8>> {
        let mut contents = vec![0; level.width * level.height];
        for (index, tile) in self.tiles.iter().enumerate() {
            let Some(tile) = *tile else { continue };
            for &point in &level.points[index] {
                let point = if sample.symbols[index].is_listed() { self.points.apply(point) } else { point };
                contents[level.square(point)?] |= content(tile);
            }
        }
        Some(contents)
    }
}

impl PointConvention {
    fn apply(self, [first, second]: Point) -> Point {
        let point = if self.has_row_first { [second, first] } else { [first, second] };
        point.map(|coordinate| coordinate - self.origin)
    }
}

impl Room {
    /// Returns whether the gate would accept the board under these rules.
    pub fn is_valid(&self, variant: Variant) -> bool {
        let has_its_goals = self.goals == self.boxes || variant.has_spare_goals && self.goals > self.boxes;
        self.boxes > 0 && has_its_goals && (self.is_enclosed || variant.edge_is_wall)
    }

    /// Returns whether there are so many goals that their symbol is more likely to be floor.
    pub fn has_too_many_goals(&self) -> bool {
        self.goals > 2 * self.boxes + 1
    }

    /// Returns the rows to show. A room without walls gets some, since its size would otherwise not be seen.
    pub fn picture(&self) -> Vec<String> {
        if self.is_enclosed {
            return self.rows();
        }
        let border = "#".repeat(self.width + 2);
        let rows = self.rows().into_iter().map(|row| format!("#{row}#"));
        [border.clone()].into_iter().chain(rows).chain([border]).collect()
    }

    fn rows(&self) -> Vec<String> {
        self.squares.chunks(self.width).map(|row| row.iter().copied().map(char::from).collect()).collect()
    }

    pub fn board(&self, variant: Variant) -> Option<Board> {
        let rules = SokobanRules::default().edge_is_wall(true).spare_goals(variant.has_spare_goals);
        // A visible floor keeps a narrow room from being taken for one with a space between its squares.
        let rows: Vec<_> = self.rows().iter().map(|row| row.replace(' ', "_")).collect();
        Board::sokoban_with(&rows, rules).ok().filter(|_| self.is_valid(variant))
    }

    /// Returns whether the player can step on a square of this symbol.
    pub fn reaches(&self, level: &SampleLevel, symbol: SymbolIndex) -> bool {
        level.points[symbol].iter().filter_map(|&point| level.square(point)).any(|square| self.squares[square] != b'#')
    }

    /// Returns whether the player can step on a square of this symbol, or next to one.
    pub fn touches(&self, level: &SampleLevel, symbol: SymbolIndex) -> bool {
        let squares = level.points[symbol].iter().filter_map(|&point| level.square(point));
        let mut nearby = squares.flat_map(|square| neighbors(square, self.width, self.squares.len())).flatten();
        nearby.any(|square| self.squares[square] != b'#')
    }
}
