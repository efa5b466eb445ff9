//! The schema of pargate.toml.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use pargate_levels::config::keys::Key;
use pargate_levels::config::legend::Tile;
use pargate_levels::config::level_settings::{AlgorithmName, DeadEndPolicy, Edge, KnownFailure, MetricName, Policy};
use pargate_levels::config::points::PointOrder;
use pargate_levels::config::settings::ELEMENT_SIZES;
use pargate_solver::{MAX_SIDE, MAX_SOLUTIONS};
use serde_json::{Map, Value, json};

use super::dialect::DRAFT;
use super::spelling;

/// A key, the description that an editor shows for it, and the schema of its value.
type Setting = (&'static str, &'static str, Value);

pub(crate) fn schema() -> Value {
    let mut schema = table([settings_of_run(), settings_of_file(), settings_of_level()].concat());
    schema["$schema"] = DRAFT.into();
    schema["title"] = "pargate.toml".into();
    schema["definitions"] = json!({
        "File": table([settings_of_file(), settings_of_level()].concat()),
        "Level": table(settings_of_level()),
    });
    schema
}

fn settings_of_run() -> Vec<Setting> {
    vec![
        ("files", "Files, folders and globs to check when no path is given.", strings(0)),
        ("exclude", "Files, folders and globs to leave out, even when the command line names them.", strings(0)),
        ("unanswered", "Questions from `pargate init`. No level is checked until they are deleted.", strings(0)),
        ("file", "Settings for the files that a path or a glob names.", tables_of("File")),
    ]
}

fn settings_of_file() -> Vec<Setting> {
    let module = json!({"type": "string", "pattern": r"\.([mcMC]?[jJtT][sS]|[pP][yY]|[lL][uU][aA]|[gG][dD])$"});
    let of_layer = json!({"type": "object", "additionalProperties": word::<Tile>()});
    let legend = json!({"type": "object", "additionalProperties": {"anyOf": [word::<Tile>(), of_layer]}});
    let tab_width = json!({"type": "integer", "minimum": 1, "maximum": MAX_SIDE});
    vec![
        ("encoding", "Any label of the WHATWG Encoding Standard, such as `shift_jis`.", json!({"type": "string"})),
        ("constructors", "Calls in a source file that keep a board and its par as they are written.", strings(0)),
        (
            "read-as-text",
            "Whether a source file is read as text, with no check of its code.",
            json!({"type": "boolean"}),
        ),
        ("tab-width", "The number of squares from one tab stop to the next, in a board's rows.", tab_width),
        ("packed-bytes", "The size of one element in a Unity asset's packed arrays.", json!({"enum": ELEMENT_SIZES})),
        ("rules", "A JavaScript, TypeScript, Python, Lua or GDScript module with the game's own rules.", module),
        ("runtime", "The program that runs that module, with any arguments.", strings(1)),
        ("scripts", "Pages or plain scripts to run in the global scope before a JavaScript module.", strings(0)),
        ("stubs", "Imports or globals to replace by inert objects while that module runs.", strings(0)),
        ("rules-command", "In place of `rules`: a program that speaks the protocol, with any arguments.", strings(1)),
        ("point-order", "Whether a piece beside a grid has its column or its row first.", word::<PointOrder>()),
        ("point-origin", "The number of the first row and column in such a point.", json!({"enum": [0, 1]})),
        ("level", "Settings for the level with this id, or with this name if it has no id.", tables_of("Level")),
        ("keys", "Dotted paths to use in place of the usual names.", keys()),
        ("legend", "The game's own symbols for Sokoban tiles. A table in it is one layer's legend.", legend),
    ]
}

fn settings_of_level() -> Vec<Setting> {
    // The pattern accepts a number of steps such as "3", or a percentage such as "12.5%".
    let slack = json!({"type": ["integer", "string"], "minimum": 0, "pattern": r"^\s*\+?(\d+|(\d+\.?|\d*\.\d+)([eE][-+]?\d+)?\s*%)\s*$"});
    let max_solutions = json!({"type": ["integer", "string"], "minimum": 1, "maximum": MAX_SOLUTIONS - 1, "pattern": r"^\s*([aA][nN][yY]|\+?0*[1-9]\d*)\s*$"});
    vec![
        ("budget", "Search work allowed for each level.", json!({"type": "integer", "minimum": 0})),
        ("algorithm", "How to search.", word::<AlgorithmName>()),
        ("metric", "What par counts.", word::<MetricName>()),
        ("par-policy", "What par has to be.", word::<Policy>()),
        ("max-slack", "Under `reachable`, how far par may be above the shortest: steps, or a percentage.", slack),
        ("requires", "The mechanics that every solution must use.", strings(0)),
        ("max-solutions", "The most shortest solutions that a level may have, or `any`.", max_solutions),
        ("dead-ends", "With `forbid`, a win must be reachable from every position.", word::<DeadEndPolicy>()),
        (
            "count-solutions",
            "Adds the number of shortest solutions to reports and snapshots.",
            json!({"type": "boolean"}),
        ),
        ("expect", "The status of a known failure.", word::<KnownFailure>()),
        ("edge", "With `wall`, the board's edge stops the player.", word::<Edge>()),
        ("spare-goals", "Allows more goals than boxes.", json!({"type": "boolean"})),
    ]
}

fn keys() -> Value {
    let path = |key: Key| (key.to_string(), json!({"type": "string"}));
    let mut paths = Map::from_iter(Key::ALL.map(path));
    paths.insert("levels".into(), json!({"type": ["string", "array"], "items": {"type": "string"}}));
    paths.insert("ignore".into(), strings(0));
    paths.insert("layers".into(), strings(0));
    for key in [Key::Width, Key::Height] {
        paths.insert(key.to_string(), json!({"type": ["string", "integer"], "minimum": 1, "maximum": MAX_SIDE}));
    }
    closed(paths)
}

fn table(settings: Vec<Setting>) -> Value {
    let described = |(key, description, mut value): Setting| {
        value["description"] = description.into();
        (key.into(), value)
    };
    closed(settings.into_iter().map(described).collect())
}

/// Returns the schema of an object that allows no other properties.
fn closed(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn tables_of(definition: &str) -> Value {
    json!({"type": "object", "additionalProperties": {"$ref": format!("#/definitions/{definition}")}})
}

fn strings(at_least: usize) -> Value {
    json!({"type": "array", "items": {"type": "string"}, "minItems": at_least})
}

fn word<T: ValueEnum>() -> Value {
    let values = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
    spelling::word(&Vec::from_iter(values.iter().map(PossibleValue::get_name)))
}
