//! The JSON Schema of levels.json in its standard spelling, for editors.

#![expect(dead_code, reason = "these types are only described, never made")]

use schemars::JsonSchema;

/// The levels of a puzzle game, for pargate to prove.
#[derive(JsonSchema)]
#[serde(untagged)]
enum LevelFile {
    List(Vec<Level>),
    Wrapped { levels: Vec<Level> },
}

/// One level. Other keys are the game's own.
#[derive(JsonSchema)]
struct Level {
    /// Unique within the file. The default is the level's position, counted from 1.
    id: Option<Id>,
    name: Option<String>,
    /// Without it, a board of numbers that are all different is tiles.
    kind: Option<Kind>,
    /// The length of the shortest solution. `null` or -1 states none.
    #[schemars(range(min = -1))]
    par: Option<i64>,
    /// Sokoban: `#` wall, `@` player, `+` player on goal, `$` box, `*` box on goal, `.` goal, space floor.
    /// Tiles: numbers, with `_` or 0 for the blank.
    rows: Vec<Row>,
    /// For tiles, the arrangement that wins. The default is 1 to n with the blank last.
    goal: Option<Vec<Row>>,
    /// Moves that win, as `lurd` in either case, with any run lengths.
    #[schemars(pattern(r"^[lurdLURD0-9()\s]*$"))]
    solution: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Id {
    Text(String),
    Number(f64),
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Sokoban,
    Tiles,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Row {
    Text(String),
    Cells(Vec<Id>),
}

pub(crate) fn levels() -> schemars::Schema {
    schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<LevelFile>()
}
