//! The advice that goes with each finding.

use pargate_solver::BoardError;

use crate::advice::{self, Advice};
use crate::config::keys::Key;
use crate::config::legend::layer_table;
use crate::config::points::{PointOrder, PointOrigin, PointSettings};
use crate::finding::Fault;
use crate::level::LevelInfo;
use crate::text::clip;

impl Fault {
    /// Returns advice on how to fix the fault, which fits the settings of its `level`.
    pub fn help(&self, level: &LevelInfo) -> Option<String> {
        let advice = Advice(&level.file_settings);
        let keys = &level.file_settings.keys;
        let if_misread = |key, example| {
            format!("if the game uses that key for something else, {}", advice.set_or_check_key(key, example))
        };
        Some(match self {
            Self::NoBoard { is_empty: true, .. } => {
                "give it a board; if it is only a placeholder, list it under `expect` as `invalid`".into()
            }
            Self::NoBoard { likely, .. } => {
                advice.point_key_at(Key::Rows, likely).unwrap_or_else(|| advice.set_or_check_key(Key::Rows, likely))
            }
            Self::NoRows => "give it an `<L>` for each row".into(),
            Self::AmbiguousKey { key, first, second } if first == second => {
                format!("remove one; or, to use another key, {}", advice.set_or_check_key(*key, "other"))
            }
            Self::AmbiguousKey { key, first, .. } => {
                advice.point_key_at(*key, first).unwrap_or("remove or rename one of them".into())
            }
            Self::UnknownKind(_) => if_misread(Key::Kind, "puzzle"),
            Self::NoWidth => format!(
                "{}, or {}`keys.width = 16` if every level is that wide",
                advice.set_or_check_key(Key::Width, "size.x"),
                if keys.path(Key::Width).is_some() { "make it a number such as " } else { "" }
            ),
            Self::UnevenCells { .. } => {
                format!("add or remove cells; if the width is wrong, {}", advice.set_or_check_key(Key::Width, "size.x"))
            }
            Self::WrongHeight { .. } => {
                format!("add or remove cells, or {}", advice.set_or_check_key(Key::Height, "size.y"))
            }
            Self::MissingLayer(_) => {
                "give every level each layer, even an empty one, or correct `keys.layers` in pargate.toml".into()
            }
            Self::LayerSizes { .. } => {
                "give every layer the same number of rows and columns, and keep the spaces at the end of its rows"
                    .into()
            }
            Self::SeveralGrids(paths) => advice::join([
                advice.set_layers(paths),
                advice.point_key_at(Key::Rows, &paths[0]).map(|set| format!("if only one affects play, {set}")),
            ]),
            Self::PieceOffFloor => points_help(level.file_settings.points),
            Self::Polygon => "draw it with rectangles or tiles".into(),
            Self::ParCopiesDiffer { .. } => "save the project in LDtk, or run `validate --fix`".into(),
            Self::Overlap => "a wall may only cover floor, and the player cannot stand on a box".into(),
            Self::UnknownTiles { symbols, layer, .. } => unknown_tile_help(advice, &symbols[0], layer.as_deref()),
            Self::GoalIsNoBoard => if_misread(Key::Goal, "target"),
            Self::Board(error) => board_help(advice, error)?.into(),
            Self::BadPar(_) => "write the length of the shortest solution, or -1 and then run `validate --fix`".into(),
            Self::BadRequires => "write it as a list of strings, or correct `keys.requires` in pargate.toml".into(),
            Self::BadSolution(_) => "if the board has changed, record the solution again or remove it".into(),
            Self::Refused { help: Some(help), .. } => clip(help, 1000).into(),
            Self::Refused { stack, .. } => {
                format!("if the level is right, the fault is {}", clip(stack.lines().next()?.trim(), 300))
            }
            Self::BadMoves(_) => {
                format!("write it as a list of the moves' names, or remove it; {}", if_misread(Key::Solution, "moves"))
            }
            Self::DuplicateId { .. } => "give each level its own id".into(),
            Self::DuplicateLevel { .. } => "remove or change one of them".into(),
            Self::NotCounted(_) => "raise that limit, or set `count-solutions = false` for this level".into(),
            Self::NearBudget { .. } => {
                "raise the budget now, so that a small edit does not leave the level undecided".into()
            }
            _ => return None,
        })
    }
}

/// Suggests the conventions for points that are not in use.
fn points_help(points: PointSettings) -> String {
    let origin = points.origin.map_or(0, |PointOrigin(first)| first);
    let other_order = if points.order == Some(PointOrder::Yx) { "xy" } else { "yx" };
    format!(
        "points count from {origin} at the top left; if the game writes them differently, \
         set `point-order = \"{other_order}\"` or `point-origin = {}` in pargate.toml",
        1 - origin
    )
}

fn unknown_tile_help(advice: Advice, symbol: &str, layer: Option<&str>) -> String {
    let table = layer.map_or("legend".into(), layer_table);
    match symbol {
        "\t" if advice.0.tab_width.is_some() => "`tab-width` applies to rows of text, and not to cells: use a space".into(),
        "\t" => "a tab has no fixed width: use spaces, or set `tab-width = 4` in pargate.toml, with the width that the game uses".into(),
        "\u{A0}" => "this is a no-break space: use a plain one".into(),
        _ => format!(
            "the tiles are `#@+$*.` and space; name others in pargate.toml, as in `{table}.{:?} = \"wall\"` \
             (or floor, goal, box, box-on-goal, player, player-on-goal)",
            clip(symbol, 20)
        ),
    }
}

fn board_help(Advice(settings): Advice, error: &BoardError) -> Option<&'static str> {
    let has_legend = !settings.legend.is_empty();
    let has_size_setting = [Key::Width, Key::Height]
        .into_iter()
        .any(|key| settings.keys.path(key).is_some() || settings.keys.constant(key).is_some());
    Some(match error {
        BoardError::NoPlayer if has_legend => "add a player, or check that `legend` in pargate.toml has its symbol",
        BoardError::ManyPlayers { .. } if has_legend => {
            "keep one player, or check that `legend` in pargate.toml makes no other tile a player"
        }
        BoardError::NoBoxes if has_legend => {
            "add a box and a goal, or check that `legend` in pargate.toml has their symbols"
        }
        BoardError::WrongSize { .. } | BoardError::TooLarge { .. } if has_size_setting => {
            "where the edge is a wall, a stated size counts squares, and points count from 0; \
             check `keys.width` and `keys.height` in pargate.toml"
        }
        BoardError::NoPlayer => "add one `@`, or `+` for a player on a goal",
        BoardError::ManyPlayers { .. } => "keep one `@` or `+`",
        BoardError::NoBoxes => "add a box `$` and a goal `.`",
        BoardError::BoxGoalCount { boxes, goals } if goals > boxes => {
            "each goal needs one box; if the game allows more goals, set `spare-goals = true` in pargate.toml"
        }
        BoardError::BoxGoalCount { .. } => {
            "each box needs one goal; a box on a goal counts as both, and a player on a goal as a goal"
        }
        BoardError::NotEnclosed { .. } => {
            "close the wall, and check that no row has lost its leading spaces; \
             if the game's edge stops the player, set `edge = \"wall\"` at the top of pargate.toml"
        }
        BoardError::BadTiles { .. } | BoardError::BadGoal(_) => {
            "use each number from 1 up once, and `_` for the blank, in rows of equal length"
        }
        BoardError::WrongSize { .. } | BoardError::TooLarge { .. } => {
            "where the edge is a wall, a stated size counts squares, and points count from 0; \
             if the game uses that size for something else, \
             set `keys.width` and `keys.height` to other keys in pargate.toml"
        }
        _ => return None,
    })
}
