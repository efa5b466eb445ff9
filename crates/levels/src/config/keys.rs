//! The parts of a level, such as its board and its par. Each part has usual names, and the `[keys]` table can give a
//! dotted path to use in their place.

use std::fmt;

use pargate_solver::MAX_SIDE;
use serde::Deserialize;

use crate::text::clip;

const BOARD_NAMES: [&str; 9] = ["rows", "map", "grid", "lines", "data", "layout", "board", "level", "tiles"];
const PAR_NAMES: [&str; 6] = ["par", "optimalMoves", "minMoves", "optimal", "optimalPushes", "minPushes"];
const PLAYER_NAMES: [&str; 11] = [
    "player",
    "playerStart",
    "playerPos",
    "playerPosition",
    "start",
    "startPos",
    "startPosition",
    "spawn",
    "hero",
    "worker",
    "keeper",
];

/// The `[keys]` table. [`path`](Self::path) returns its entry for each [`Key`].
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    /// Where the levels are in a file.
    pub levels: Option<LevelPaths>,
    /// The paths of the values that are not level data.
    pub ignore: Vec<String>,
    /// The paths of the grids that add up to a level's board.
    layers: Option<Vec<String>>,
    rows: Option<String>,
    par: Option<String>,
    id: Option<String>,
    name: Option<String>,
    kind: Option<String>,
    goal: Option<String>,
    width: Option<Side>,
    height: Option<Side>,
    solution: Option<String>,
    stars: Option<String>,
    requires: Option<String>,
    player: Option<String>,
    boxes: Option<String>,
    goals: Option<String>,
}

/// The value of `keys.levels`.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "expected a path, or a list of paths")]
pub enum LevelPaths {
    /// A single path.
    One(String),
    /// A list of paths, in the order in which their levels are numbered.
    Several(Vec<String>),
}

/// The value of `keys.width` or `keys.height`.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
enum Side {
    /// Where each level states the side.
    Path(String),
    /// The number of squares, which is the same for every level.
    Constant(usize),
}

impl TryFrom<toml::Value> for Side {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(path) => Ok(Self::Path(path)),
            toml::Value::Integer(squares) if (1..=MAX_SIDE as i64).contains(&squares) => {
                Ok(Self::Constant(squares as usize))
            }
            _ => Err(format!("expected a path, or a number of squares from 1 to {MAX_SIDE}")),
        }
    }
}

impl Side {
    fn path(&self) -> Option<&str> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    fn constant(&self) -> Option<usize> {
        if let Self::Constant(squares) = self { Some(*squares) } else { None }
    }
}

/// A part of a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// The board.
    Rows,
    /// The par.
    Par,
    /// The id that reports, overrides and snapshots refer to.
    Id,
    /// The title.
    Name,
    /// The kind of puzzle.
    Kind,
    /// The solved arrangement of a sliding-tile puzzle.
    Goal,
    /// The number of columns.
    Width,
    /// The number of rows.
    Height,
    /// A stored solution.
    Solution,
    /// The move limits for a star rating, the smallest of which is the par.
    Stars,
    /// The mechanics that every solution must use.
    Requires,
    /// The player's position, if it is listed beside the grid.
    Player,
    /// The boxes' positions, if they are listed beside the grid.
    Boxes,
    /// The goals' positions, if they are listed beside the grid.
    Goals,
}

impl Key {
    /// Every key.
    pub const ALL: [Self; 14] = [
        Self::Rows,
        Self::Par,
        Self::Id,
        Self::Name,
        Self::Kind,
        Self::Goal,
        Self::Width,
        Self::Height,
        Self::Solution,
        Self::Stars,
        Self::Requires,
        Self::Player,
        Self::Boxes,
        Self::Goals,
    ];

    /// Returns the names under which this part is found when `[keys]` gives no path for it.
    pub fn usual_names(self) -> &'static [&'static str] {
        match self {
            Self::Rows => &BOARD_NAMES,
            Self::Par => &PAR_NAMES,
            Self::Id => &["id"],
            Self::Name => &["name", "title"],
            Self::Kind => &["kind"],
            Self::Goal => &["goal"],
            Self::Width => &["cols", "columns", "width"],
            Self::Height => &["rows", "height"],
            Self::Solution => &["solution"],
            Self::Stars | Self::Requires => &[],
            Self::Player => &PLAYER_NAMES,
            Self::Boxes => &["boxes", "box", "crates", "crate", "boxPositions", "blocks"],
            Self::Goals => &["goals", "goal", "targets", "target", "goalPositions", "targetPositions", "storages"],
        }
    }
}

impl Keys {
    /// Returns the dotted path that is configured for `key`.
    pub fn path(&self, key: Key) -> Option<&str> {
        let path = match key {
            Key::Rows => &self.rows,
            Key::Par => &self.par,
            Key::Id => &self.id,
            Key::Name => &self.name,
            Key::Kind => &self.kind,
            Key::Goal => &self.goal,
            Key::Width => return self.width.as_ref()?.path(),
            Key::Height => return self.height.as_ref()?.path(),
            Key::Solution => &self.solution,
            Key::Stars => &self.stars,
            Key::Requires => &self.requires,
            Key::Player => &self.player,
            Key::Boxes => &self.boxes,
            Key::Goals => &self.goals,
        };
        path.as_deref()
    }

    /// Returns the number of squares that is configured in place of a path, which a width or a height may be.
    pub fn constant(&self, key: Key) -> Option<usize> {
        match key {
            Key::Width => self.width.as_ref()?.constant(),
            Key::Height => self.height.as_ref()?.constant(),
            _ => None,
        }
    }

    /// Returns the entries of `keys.layers`.
    pub fn layers(&self) -> &[String] {
        self.layers.as_deref().unwrap_or_default()
    }

    /// Returns a copy that keeps only `ignore`, `requires` and a constant size, for formats whose other keys are fixed.
    pub fn without_paths(&self) -> Self {
        let [width, height] = [Key::Width, Key::Height].map(|key| self.constant(key).map(Side::Constant));
        Self { ignore: self.ignore.clone(), requires: self.requires.clone(), width, height, ..Self::default() }
    }

    /// Returns a copy without `levels`, for formats that keep their levels in a fixed place.
    pub fn without_levels(&self) -> Self {
        Self { levels: None, ..self.clone() }
    }

    /// Merges two tables. A path of `self` takes precedence, and the `ignore` lists are combined.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            levels: self.levels.or(weaker.levels),
            ignore: [weaker.ignore, self.ignore].concat(),
            layers: self.layers.or(weaker.layers),
            rows: self.rows.or(weaker.rows),
            par: self.par.or(weaker.par),
            id: self.id.or(weaker.id),
            name: self.name.or(weaker.name),
            kind: self.kind.or(weaker.kind),
            goal: self.goal.or(weaker.goal),
            width: self.width.or(weaker.width),
            height: self.height.or(weaker.height),
            solution: self.solution.or(weaker.solution),
            stars: self.stars.or(weaker.stars),
            requires: self.requires.or(weaker.requires),
            player: self.player.or(weaker.player),
            boxes: self.boxes.or(weaker.boxes),
            goals: self.goals.or(weaker.goals),
        }
    }
}

impl LevelPaths {
    /// Returns the paths as a list.
    pub fn paths(&self) -> &[String] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Returns the help text that tells the user to set `keys.KEY`, with `path` as the example.
pub fn set_key_help(key: impl fmt::Display, path: &str) -> String {
    format!("set `keys.{key}` in pargate.toml, as in `keys.{key} = {:?}`", clip(path, 60))
}

/// Returns the help text that tells the user to list `paths` in `keys.layers`.
pub(crate) fn set_layers_help(paths: &[String]) -> String {
    let paths: Vec<_> = paths.iter().map(|path| clip(path, 60)).collect();
    format!("if the grids add up to one board, set `keys.layers = {paths:?}` in pargate.toml")
}
