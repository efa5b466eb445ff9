//! Errors and warnings about one level.

use pargate_formats::source_text::Span;
use pargate_solver::{BoardError, GameError, Limit, MAX_SIDE, ReplayError, Square, run_length};

use crate::config::keys::Key;
use crate::text::{clip, quote};

/// The character that stands in a board for a symbol that is not a tile.
pub(crate) const UNKNOWN: char = '?';
/// The most distinct unknown symbols that one finding lists.
pub(crate) const MAX_UNKNOWN_SYMBOLS: usize = 8;

/// Whether a finding fails its level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The finding makes its level `invalid`.
    Error,
    /// The finding does not change its level's status.
    Warning,
}

/// A problem with a level, and where it is in the file.
#[derive(Debug, Clone)]
pub struct Finding {
    /// What is wrong.
    pub fault: Fault,
    /// The spans to highlight, with the main one first. The list is never empty.
    pub spans: Vec<Span>,
}

/// What is wrong with a level. The `Display` text is the message that users see.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    /// The level has no value that could be its board.
    #[error("it has no board {}", where_searched(path.as_deref()))]
    NoBoard {
        /// The path that `keys.rows` gives, if it is set.
        path: Option<String>,
        /// The key to suggest for `keys.rows`. It is `path` if that is set and the level has no likelier key.
        likely: String,
        /// Whether the level has no values at all, so that no setting could give it a board.
        is_empty: bool,
    },
    /// A level in an SLC file has no `<L>` elements.
    #[error("it has no rows")]
    NoRows,
    /// Two members could both be the same part of the level.
    #[error("{}", twice(*key, first, second))]
    AmbiguousKey {
        /// The part that is given twice.
        key: Key,
        /// The first member's key, as the file spells it.
        first: String,
        /// The second member's key, as the file spells it.
        second: String,
    },
    /// The level's `kind` names no built-in puzzle.
    #[error("its kind is {}, not `sokoban` or `tiles`", quote(.0))]
    UnknownKind(String),
    /// The board is a flat list of cells, and the level has no width.
    #[error("its cells are one flat list, and it has no `width`")]
    NoWidth,
    /// The number of cells in a flat board is not a multiple of its width.
    #[error("its {cells} cells do not fill rows of {width}")]
    UnevenCells {
        /// The number of cells.
        cells: usize,
        /// The stated width.
        width: usize,
    },
    /// A flat board does not have the number of rows that `keys.height` gives.
    #[error("its {cells} cells do not fill {height} rows{}", of_width(*width))]
    WrongHeight {
        /// The number of cells.
        cells: usize,
        /// The stated width, if there is one.
        width: Option<usize>,
        /// The constant height.
        height: usize,
    },
    /// The level lacks this entry of `keys.layers`.
    #[error("it has no layer {}, which `keys.layers` lists", quote(.0))]
    MissingLayer(String),
    /// The value at this entry of `keys.layers` does not have the shape of a board.
    #[error("its layer {} is not a grid", quote(.0))]
    LayerIsNoGrid(String),
    /// Two layers of one level differ in size.
    #[error("its layer {} is {}x{} squares, but {} is {}x{}", quote(&names[0]), sizes[0][0], sizes[0][1], quote(&names[1]), sizes[1][0], sizes[1][1])]
    LayerSizes {
        /// The layer that differs, and then the first layer.
        names: [String; 2],
        /// The width and the height of each.
        sizes: [[usize; 2]; 2],
    },
    /// The level has several grids of one size at these paths, and none of them is its board by itself.
    #[error("it has grids of the same size at {} and {}, and neither is known to be its board", quote(&.0[0]), quote(&.0[1]))]
    SeveralGrids(Vec<String>),
    /// A value in a list of points is not a point.
    #[error("this is not a point with whole numbers for `x` and `y`")]
    NotAPoint,
    /// Two layers put things on one square that cannot share it.
    #[error("this square is in two layers whose contents cannot share a square")]
    Overlap,
    /// A piece that is listed beside the grid is not on a free floor square.
    #[error("this piece is not on a free floor square: it is off the grid, in a wall, or on another piece")]
    PieceOffFloor,
    /// An object in a map is not an axis-aligned rectangle.
    #[error("this object is not an axis-aligned rectangle, so it is not clear which squares it covers")]
    Polygon,
    /// An LDtk level file and its project disagree on the par.
    #[error("its par is {}, but its LDtk project has {}", or_none(*own), or_none(*project))]
    ParCopiesDiffer {
        /// The par in the level's own file.
        own: Option<u32>,
        /// The par in the project's copy.
        project: Option<u32>,
    },
    /// A row's run-length encoding is malformed.
    #[error("this row's run lengths are wrong: {0}")]
    BadRunLengths(run_length::Error),
    /// The board has symbols that are not in the legend.
    #[error("{} at {square} is not a Sokoban tile{}", quote(&symbols[0]), other_symbols(&symbols[1..]))]
    UnknownTiles {
        /// The first square that has an unknown symbol.
        square: Square,
        /// The first few distinct unknown symbols. The list is never empty.
        symbols: Vec<String>,
        /// The board, for display. An unknown symbol appears as itself or as `?`.
        rows: Box<[String]>,
        /// The layer that has the symbols, if the level's layers may have legends of their own.
        layer: Option<Box<str>>,
    },
    /// The board is wider or taller than [`MAX_SIDE`].
    #[error("the board is over the limit of {MAX_SIDE}x{MAX_SIDE} squares")]
    TooLarge,
    /// The goal of a sliding-tile level does not have the shape of a board.
    #[error("its goal is not a grid of numbers")]
    GoalIsNoBoard,
    /// The solver rejects the board.
    #[error(transparent)]
    Board(BoardError),
    /// The solver rejects the board that `--position` gives.
    #[error("in `--position`, {0}")]
    Position(BoardError),
    /// The par, whose text this holds, is not a valid length.
    #[error("par is {}, which is not a whole number of steps", quote(.0))]
    BadPar(String),
    /// A value at `keys.requires` is neither a name nor a list of names.
    #[error("this is not the name of a mechanic, nor a list of such names")]
    BadRequires,
    /// A stored solution does not win under the built-in rules.
    #[error("the stored solution does not win: {0}")]
    BadSolution(ReplayError),
    /// A stored solution does not win under custom rules.
    #[error("the stored solution does not win: {}", clip(&.0.to_string(), 3000))]
    BadMoves(GameError),
    /// The custom rules reject the level.
    #[error("the rules refuse it: {}", clip(message, 1000))]
    Refused {
        /// The error message from the rules.
        message: String,
        /// The stack trace from the rules, which may be empty.
        stack: String,
        /// The cure, if the rules' host knows one.
        help: Option<String>,
    },
    /// An earlier level in the same file has the same id.
    #[error("{} has the id {} too", earlier_level(*line), quote(id))]
    DuplicateId {
        /// The repeated id.
        id: String,
        /// The line of the earlier level, unless code built it.
        line: Option<usize>,
    },
    /// The start position already wins.
    #[error("it starts solved")]
    StartsSolved,
    /// An earlier level in the run has the same board, or under custom rules the same data.
    #[error("it repeats level {}{}{}", quote(id), of_file(file.as_deref()), unless_exact(*is_exact))]
    DuplicateLevel {
        /// The id of the earlier level.
        id: String,
        /// The file of the earlier level, if that is a different file.
        file: Option<String>,
        /// Whether the two are known to be the same without rotating or mirroring either.
        is_exact: bool,
    },
    /// This limit ended a count of the shortest solutions that no assertion needs.
    #[error("its shortest solutions were not counted, because the search reached a limit: {0}")]
    NotCounted(Limit),
    /// The proof used most of the search budget.
    #[error("its proof took {work} of a budget of {budget}")]
    NearBudget {
        /// The work that the proof took.
        work: u64,
        /// The most work that was allowed.
        budget: u64,
    },
}

fn where_searched(path: Option<&str>) -> String {
    match path {
        Some(path) => format!("at {}, where `keys.rows` points", quote(path)),
        None => "under `rows`, `map`, `grid` or another of the usual keys".into(),
    }
}

fn twice(key: Key, first: &str, second: &str) -> String {
    if first == second {
        format!("{} is given twice", quote(first))
    } else {
        format!("both {} and {} could be its {key}", quote(first), quote(second))
    }
}

fn other_symbols(symbols: &[String]) -> String {
    let quoted: Vec<_> = symbols.iter().map(|symbol| quote(symbol)).collect();
    if quoted.is_empty() { String::new() } else { format!(", and neither is {}", quoted.join(" or ")) }
}

fn of_width(width: Option<usize>) -> String {
    width.map_or_else(String::new, |width| format!(" of {width}"))
}

fn or_none(par: Option<u32>) -> String {
    par.map_or("none".into(), |par| par.to_string())
}

fn earlier_level(line: Option<usize>) -> String {
    line.map_or("an earlier level".into(), |line| format!("the level on line {line}"))
}

fn unless_exact(is_exact: bool) -> &'static str {
    if is_exact { "" } else { ", perhaps turned or mirrored" }
}

fn of_file(file: Option<&str>) -> String {
    file.map_or_else(String::new, |file| format!(" of {file}"))
}

impl Fault {
    /// Returns a finding for this fault at `span`.
    pub fn at(self, span: Span) -> Finding {
        Finding { fault: self, spans: vec![span] }
    }

    /// Returns the stable code that identifies this kind of fault in reports.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Board(error) | Self::Position(error) => error.code(),
            Self::AmbiguousKey { key: Key::Par, .. } | Self::BadPar(_) | Self::ParCopiesDiffer { .. } => "bad-par",
            Self::AmbiguousKey { key: Key::Id, .. } | Self::DuplicateId { .. } => "duplicate-id",
            Self::AmbiguousKey { key: Key::Goal, .. } | Self::GoalIsNoBoard => "bad-tiles",
            Self::AmbiguousKey { key: Key::Solution, .. } | Self::BadSolution(_) | Self::BadMoves(_) => "bad-solution",
            Self::BadRequires => "bad-requires",
            Self::Refused { .. } => "rules-refused",
            Self::AmbiguousKey { .. } | Self::NoBoard { .. } | Self::NoRows | Self::UnknownKind(_) => "no-board",
            Self::NoWidth | Self::UnevenCells { .. } | Self::NotAPoint | Self::PieceOffFloor | Self::Polygon => {
                "no-board"
            }
            Self::WrongHeight { .. }
            | Self::MissingLayer(_)
            | Self::LayerIsNoGrid(_)
            | Self::LayerSizes { .. }
            | Self::SeveralGrids(_) => "no-board",
            Self::Overlap | Self::BadRunLengths(_) | Self::UnknownTiles { .. } => "unknown-tile",
            Self::TooLarge => "too-large",
            Self::StartsSolved => "starts-solved",
            Self::DuplicateLevel { .. } => "duplicate-level",
            Self::NotCounted(_) => "not-counted",
            Self::NearBudget { .. } => "near-budget",
        }
    }

    /// Whether the level's id is ambiguous, because it has two ids or shares one with an earlier level.
    pub fn is_duplicate_id(&self) -> bool {
        matches!(self, Self::AmbiguousKey { key: Key::Id, .. } | Self::DuplicateId { .. })
    }

    /// Returns whether the fault is an error or a warning.
    pub fn severity(&self) -> Severity {
        match self {
            Self::StartsSolved | Self::DuplicateLevel { .. } | Self::NotCounted(_) | Self::NearBudget { .. } => {
                Severity::Warning
            }
            _ => Severity::Error,
        }
    }
}
