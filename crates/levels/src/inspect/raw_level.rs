//! A level whose symbols have not been translated by a legend.

use std::collections::{BTreeMap, BTreeSet};

use pargate_solver::MAX_SIDE;

/// A column and a row.
pub type Point = [i32; 2];

/// A level whose symbols have not been translated by a legend.
#[derive(Debug, Default)]
pub struct RawLevel {
    /// The squares of each symbol.
    pub squares: BTreeMap<RawSymbol, Vec<Point>>,
    /// Whether any listed point is a bare pair, whose order is unknown.
    pub has_pairs: bool,
    /// In a map, each tile's number with the name of each layer that has it.
    pub tile_layers: BTreeSet<(String, String)>,
    /// The numbers and the short lists of numbers that the level has besides its board.
    pub numbers: Vec<Number>,
    /// The keys whose value is `true`.
    pub flags: Vec<String>,
    /// The level's position in its file, if the reader selected it.
    pub position: Option<usize>,
}

/// Something that a level puts on squares.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum RawSymbol {
    /// A character, a number or a word of a grid, or the number of a map's tile.
    Cell {
        /// The grid's entry in `keys.layers`, which is empty without that setting.
        layer: String,
        /// The symbol as a legend would spell it.
        text: String,
    },
    /// A tile that the names in a map already identify, as its standard character.
    Named(char),
    /// A map's object with this name, which is not that of a tile.
    Object(String),
    /// A piece that is listed under a known key, as its standard character. Its points are as the file writes them.
    ListedPiece(char),
    /// The list of points under this unknown key. Its points are as the file writes them.
    List(String),
}

/// A number or a list of numbers, which may be a par or the limits for stars.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number {
    /// The dotted path from the level to the value.
    pub path: String,
    /// The numbers, of which there is at least one.
    pub values: Vec<u32>,
}

impl RawLevel {
    /// Returns the paths of the level's numbers and flags.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.numbers.iter().map(|number| &number.path).chain(&self.flags)
    }

    pub(super) fn add(&mut self, symbol: RawSymbol, point: [i64; 2]) {
        let point = point.map(|coordinate| coordinate.clamp(i16::MIN.into(), i16::MAX.into()) as i32);
        self.squares.entry(symbol).or_default().push(point);
    }

    /// Adds rows of cells. An empty cell counts as a space.
    pub(super) fn add_grid<S: AsRef<str>>(&mut self, layer: &str, rows: &[Vec<S>]) {
        let mut squares = BTreeMap::<&str, Vec<Point>>::new();
        for (row, y) in rows.iter().take(MAX_SIDE).zip(0..) {
            for (cell, x) in row.iter().take(MAX_SIDE).zip(0..) {
                squares.entry(Some(cell.as_ref()).filter(|it| !it.is_empty()).unwrap_or(" ")).or_default().push([x, y]);
            }
        }
        let symbol = |text: &str| RawSymbol::Cell { layer: layer.into(), text: text.into() };
        self.squares.extend(squares.into_iter().map(|(text, points)| (symbol(text), points)));
    }

    /// Adds rows of text. As in the reader, a space between every two squares is not itself a square.
    pub(super) fn add_lines(&mut self, layer: &str, lines: &[&str], tab_width: Option<usize>) {
        let mut rows: Vec<_> = lines.iter().map(|line| characters(line, tab_width)).collect();
        let is_gap = |first: usize| rows.iter().all(|row| row.iter().skip(first).step_by(2).all(|&it| it == " "));
        if let Some(first) = [1, 0].into_iter().find(|&first| is_gap(first)) {
            rows = rows.iter().map(|row| row.iter().copied().skip(1 - first).step_by(2).collect()).collect();
        }
        self.add_grid(layer, &rows);
    }
}

fn characters(line: &str, tab_width: Option<usize>) -> Vec<&str> {
    let mut row = Vec::new();
    for character in line.split("").filter(|character| !character.is_empty()).take(2 * MAX_SIDE) {
        match tab_width.filter(|_| character == "\t") {
            Some(width) => row.resize((row.len() + 1).next_multiple_of(width), " "),
            None => row.push(character),
        }
    }
    row
}
