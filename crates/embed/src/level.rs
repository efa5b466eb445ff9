//! A level as a request spells it. What it means is left to [`LevelSpec`], as in the gate.

use pargate_solver::{Board, BoardError, LevelSpec, SokobanRules, rows};
use serde::Deserialize;
use serde_json::Value;

/// A level as levels.json spells it, with the rules that pargate.toml would give. Other keys are the
/// game's own, and so may these be where they hold something else.
#[derive(Deserialize)]
pub(crate) struct Level {
    rows: Rows,
    kind: Option<Value>,
    goal: Option<Value>,
    width: Option<Value>,
    height: Option<Value>,
    edge: Option<String>,
    #[serde(default, alias = "spare-goals", alias = "spareGoals")]
    spare_goals: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "rows are strings, arrays of characters or numbers, or one string with `|` or newlines")]
pub(crate) enum Rows {
    Joined(String),
    Lines(Vec<String>),
    Cells(Vec<Vec<Value>>),
}

impl Level {
    pub fn board(&self) -> Result<Board, BoardError> {
        let kind = self.kind.as_ref().and_then(word).map(|name| name.parse()).transpose()?;
        let edge_is_wall = self.edge.as_ref().is_some_and(|edge| edge.trim().eq_ignore_ascii_case("wall"));
        let rules = SokobanRules::default().edge_is_wall(edge_is_wall).spare_goals(self.spare_goals);
        let spec = LevelSpec::new(&self.rows.lines()).kind(kind).rules(rules);
        let spec = spec.size(side(&self.width), side(&self.height));
        match &self.goal {
            Some(goal) => spec.goal(&Rows::deserialize(goal).map(|goal| goal.lines()).unwrap_or_default()).board(),
            None => spec.board(),
        }
    }
}

impl Rows {
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Joined(text) => rows::split(text).map(String::from).collect(),
            Self::Lines(lines) => lines.iter().map(|line| line.trim_end_matches(['\r', '\n']).into()).collect(),
            Self::Cells(cells) => {
                let squares: Vec<Vec<String>> = cells.iter().map(|row| row.iter().map(square).collect()).collect();
                let has_numbers = squares.iter().flatten().any(|square| square.parse::<u32>().is_ok());
                squares.iter().map(|row| row.join(if has_numbers { " " } else { "" })).collect()
            }
        }
    }
}

/// A string's value, or a number in its shortest spelling.
fn word(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_f64().map(|number| number.to_string()))
}

/// `_` is both the blank and a floor.
fn square(cell: &Value) -> String {
    match word(cell) {
        Some(word) if !matches!(word.as_str(), "" | " ") => word,
        None if !cell.is_null() => cell.to_string(),
        _ => "_".into(),
    }
}

fn side(stated: &Option<Value>) -> Option<usize> {
    word(stated.as_ref()?)?.trim().parse().ok().filter(|&squares| squares > 0)
}
