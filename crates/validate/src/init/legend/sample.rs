//! The few levels of a pack that readings are tried on, with their symbols numbered.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pargate_levels::config::legend::Tile;
use pargate_levels::inspect::{Point, RawFile, RawLevel, RawSymbol};
use pargate_solver::MAX_SIDE;

use crate::init::pars;
use crate::init::tile_set::tile_of;

/// The sample has this many levels, and beyond that only those with a new symbol.
const USUAL_LEVELS: usize = 24;
const MAX_LEVELS: usize = 48;
/// Further levels are added only while the sample has fewer squares than this, since each reading visits them all.
const USUAL_SQUARES: usize = 8_000;

/// The position of a symbol in [`Sample::symbols`].
pub(super) type SymbolIndex = usize;

pub(in crate::init) struct Sample {
    pub(super) symbols: Vec<Symbol>,
    pub(super) levels: Vec<SampleLevel>,
    /// Whether some listed point is a bare pair, whose order is unknown.
    pub(super) has_pairs: bool,
    pub(super) is_map: bool,
}

pub(super) struct Symbol {
    pub raw: RawSymbol,
    /// The tile that the gate reads the symbol as without further settings.
    pub default: Option<Tile>,
    /// The names of the layers that have the symbol.
    pub layers: BTreeSet<String>,
    /// The number of squares with the symbol, and how many of those are at an end of their row or column.
    pub total: usize,
    pub on_outline: usize,
}

pub(super) struct SampleLevel {
    /// The points of each symbol, by its index.
    pub points: Vec<Vec<Point>>,
    /// The top left square of the grid.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    /// The numbers that may be the level's par.
    pub pars: Vec<u32>,
}

impl Symbol {
    /// Returns the symbol as a legend would spell it, if it is a square of a grid.
    pub fn text(&self) -> Option<&str> {
        if let RawSymbol::Cell { text, .. } = &self.raw { Some(text) } else { None }
    }

    /// Returns the symbol's entry in `keys.layers`, which is empty without that setting.
    pub fn layer(&self) -> &str {
        if let RawSymbol::Cell { layer, .. } = &self.raw { layer } else { "" }
    }

    /// Returns the key or the name of points that no setting has yet made pieces.
    pub fn list_name(&self) -> Option<&str> {
        if let RawSymbol::List(name) | RawSymbol::Object(name) = &self.raw { Some(name) } else { None }
    }

    pub fn is_listed(&self) -> bool {
        is_listed(&self.raw)
    }
}

fn is_listed(symbol: &RawSymbol) -> bool {
    matches!(symbol, RawSymbol::List(_) | RawSymbol::ListedPiece(_))
}

impl Sample {
    pub fn new(files: &[RawFile]) -> Self {
        let chosen = choose(files);
        let mut symbols = BTreeMap::new();
        for (level, file) in &chosen {
            for (raw, points) in &level.squares {
                let symbol = symbols.entry(raw).or_insert_with(|| Symbol::new(raw, file));
                symbol.total += points.len();
                let in_layers = level.tile_layers.iter().filter(|(number, _)| Some(&**number) == symbol.text());
                let layers: Vec<_> = in_layers.map(|(_, layer)| layer.clone()).collect();
                symbol.layers.extend(layers);
            }
            for raw in outline(level) {
                symbols.entry(raw).and_modify(|symbol| symbol.on_outline += 1);
            }
        }
        let symbols: Vec<_> = symbols.into_values().collect();
        Self {
            levels: chosen.iter().filter_map(|(level, _)| SampleLevel::new(level, &symbols)).collect(),
            has_pairs: chosen.iter().any(|(level, _)| level.has_pairs),
            is_map: files.iter().any(|file| file.is_map),
            symbols,
        }
    }

    pub fn len(&self) -> usize {
        self.levels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub(super) fn indices(&self) -> std::ops::Range<SymbolIndex> {
        0..self.symbols.len()
    }

    pub(super) fn area(&self) -> usize {
        self.levels.iter().map(|level| level.width * level.height).sum()
    }
}

/// Chooses the first levels, and any later ones that have a new symbol.
fn choose(files: &[RawFile]) -> Vec<(&RawLevel, &RawFile)> {
    let mut chosen = Vec::new();
    let mut seen = BTreeSet::new();
    let mut squares = 0;
    for (level, file) in files.iter().flat_map(|file| file.levels.iter().map(move |level| (level, file))) {
        let known = seen.len();
        seen.extend(level.squares.keys());
        let has_room = chosen.len() < USUAL_LEVELS && squares < USUAL_SQUARES;
        if (has_room || seen.len() > known) && chosen.len() < MAX_LEVELS {
            squares += level.squares.values().map(Vec::len).sum::<usize>();
            chosen.push((level, file));
        }
    }
    chosen
}

/// Returns the symbol at each end of each row and column, not counting spaces.
fn outline(level: &RawLevel) -> Vec<&RawSymbol> {
    let is_drawn =
        |symbol: &RawSymbol| !is_listed(symbol) && !matches!(symbol, RawSymbol::Cell { text, .. } if text == " ");
    // The key is an axis and a coordinate along it. The value holds the first and the last square of that line.
    let mut ends = HashMap::<_, [(i32, &RawSymbol); 2]>::new();
    for (symbol, points) in level.squares.iter().filter(|(symbol, _)| is_drawn(symbol)) {
        for (&point, axis) in points.iter().flat_map(|point| [(point, 0), (point, 1)]) {
            let square = (point[1 - axis], symbol);
            let [first, last] = ends.entry((axis, point[axis])).or_insert([square; 2]);
            *first = square.min(*first);
            *last = square.max(*last);
        }
    }
    ends.into_values().flatten().map(|(_, symbol)| symbol).collect()
}

impl Symbol {
    fn new(raw: &RawSymbol, file: &RawFile) -> Self {
        let default = match raw {
            RawSymbol::Cell { layer, text } => {
                file.legend.of_layer(layer).tile(text).or((file.is_map && text == "0").then_some(' '))
            }
            RawSymbol::Named(tile) | RawSymbol::ListedPiece(tile) => Some(*tile),
            RawSymbol::Object(_) | RawSymbol::List(_) => None,
        };
        Self { raw: raw.clone(), default: default.map(tile_of), layers: BTreeSet::new(), total: 0, on_outline: 0 }
    }
}

impl SampleLevel {
    pub fn has(&self, symbol: SymbolIndex) -> bool {
        !self.points[symbol].is_empty()
    }

    /// Returns `None` if the level has no grid, or is larger than any board.
    fn new(level: &RawLevel, symbols: &[Symbol]) -> Option<Self> {
        let on_grid = level.squares.iter().filter(|(symbol, _)| !is_listed(symbol)).flat_map(|(_, points)| points);
        let extent = |axis: usize| {
            let coordinates = on_grid.clone().map(|point| point[axis]);
            let first = coordinates.clone().min()?;
            let length = usize::try_from(coordinates.max()? - first + 1).ok()?;
            (length <= MAX_SIDE).then_some((first, length))
        };
        let (left, width) = extent(0)?;
        let (top, height) = extent(1)?;
        let pars = level.numbers.iter().filter(|number| pars::is_named_like_par(&number.path));
        Some(Self {
            points: symbols.iter().map(|symbol| level.squares.get(&symbol.raw).cloned().unwrap_or_default()).collect(),
            corner: [left, top],
            width,
            height,
            pars: pars.filter_map(|number| number.values.iter().copied().min()).collect(),
        })
    }
}
