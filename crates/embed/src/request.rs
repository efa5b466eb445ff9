//! What a host may ask, as JSON.

use pargate_solver::{Algorithm, Board, BoardError, Metric, SokobanRules};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    pub op: Op,
    pub level: Option<Level>,
    pub position: Option<Rows>,
    #[serde(default)]
    pub after: String,
    pub budget: Option<u64>,
    pub slice: Option<u64>,
    metric: Option<MetricName>,
    algorithm: Option<AlgorithmName>,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Op {
    Board,
    Solve,
    Trace,
    Hint,
    Cancel,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum MetricName {
    Moves,
    Pushes,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum AlgorithmName {
    Auto,
    Bfs,
    Astar,
}

impl Request {
    pub fn metric(&self) -> Metric {
        if matches!(self.metric, Some(MetricName::Pushes)) { Metric::Pushes } else { Metric::Moves }
    }

    pub fn algorithm(&self) -> Algorithm {
        match self.algorithm {
            None | Some(AlgorithmName::Auto) => Algorithm::Auto,
            Some(AlgorithmName::Bfs) => Algorithm::Bfs,
            Some(AlgorithmName::Astar) => Algorithm::AStar,
        }
    }
}

/// A level as levels.json spells it, with the rules that pargate.toml would give. Other keys are the game's own.
#[derive(Deserialize)]
pub(crate) struct Level {
    rows: Rows,
    kind: Option<KindName>,
    /// Read only for tiles, since a Sokoban game may have its own use for the key.
    goal: Option<Value>,
    edge: Option<String>,
    #[serde(default, alias = "spare-goals", alias = "spareGoals")]
    spare_goals: bool,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum KindName {
    #[serde(alias = "Sokoban", alias = "SOKOBAN")]
    Sokoban,
    #[serde(alias = "Tiles", alias = "TILES")]
    Tiles,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "rows are strings, arrays of characters or numbers, or one string with `|` or newlines")]
pub(crate) enum Rows {
    Joined(String),
    Lines(Vec<String>),
    Cells(Vec<Vec<Value>>),
}

impl Rows {
    pub fn lines(&self) -> Vec<String> {
        let lines: Vec<String> = match self {
            Self::Joined(text) => {
                text.trim_matches(['\r', '\n']).lines().flat_map(|line| line.split('|')).map(Into::into).collect()
            }
            Self::Lines(lines) => lines.clone(),
            Self::Cells(rows) => {
                // `_` is both the blank and a floor.
                let cell = |cell: &Value| match cell.as_str() {
                    None if !cell.is_null() => cell.to_string(),
                    None | Some("") => "_".into(),
                    Some(text) => text.into(),
                };
                let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
                let separator = if rows.iter().flatten().any(|cell| cell.parse::<u32>().is_ok()) { " " } else { "" };
                rows.iter().map(|row| row.join(separator)).collect()
            }
        };
        let has_numbers = |line: &str| line.contains(|character: char| character.is_ascii_digit());
        lines.into_iter().map(|line| if has_numbers(&line) { line.replace(',', " ") } else { line }).collect()
    }
}

impl Level {
    pub fn board(&self) -> Result<Board, BoardError> {
        let rows = self.rows.lines();
        let is_numbers =
            rows.iter().flat_map(|row| row.split_whitespace()).all(|word| word == "_" || word.parse::<u32>().is_ok());
        match &self.goal {
            _ if !self.kind.map_or(is_numbers, |kind| kind == KindName::Tiles) => {
                let rules = SokobanRules::default().edge_is_wall(self.edge.as_deref() == Some("wall"));
                Board::sokoban_with(&rows, rules.spare_goals(self.spare_goals))
            }
            Some(goal) => {
                Board::tiles_with_goal(&rows, &Rows::deserialize(goal).map(|goal| goal.lines()).unwrap_or_default())
            }
            None => Board::tiles(&rows),
        }
    }
}
