//! Games with their own rules. These need `node` and `python3`.

mod audits;
mod default_keys;
mod every_host;
mod every_host_assertions;
mod every_host_searches;
mod finder;
mod godot;
mod graph_assertions;
mod graph_program;
mod graphs;
mod helpers;
mod imports;
mod level_values;
mod levels;
mod likely_causes;
mod limits;
mod loading;
mod lua;
mod misbehaving;
mod pages;
mod reports;
mod subcommands;

use serde_json::Value;

use crate::game::{Game, verdicts};

/// A rules module for a counting game: from 1, reach the level's `goal` by adding 1 or doubling. A goal of 10 takes 4
/// moves, and a goal of 0 is unsolvable.
const COUNTING: &str = r#"
export const start = (level) => {
  if (typeof level.goal !== "number") throw new Error("it has no goal");
  return 1;
};
export const moves = (number, level) => [["add", number + 1], ["double", 2 * number]].filter(([, next]) => next <= level.goal);
export const won = (number, level) => number === level.goal;
export const draw = (number, level) => ["*".repeat(number).padEnd(level.goal, "."), `at ${number}`];
"#;

/// Returns a game whose `rules` setting names a module with this source, and whose levels.json has this text.
fn with_module(name: &str, source: &str, levels: &str) -> Game {
    Game::new().with("pargate.toml", format!("rules = {name:?}\n")).with(name, source).with("levels.json", levels)
}

/// Returns a game with the [`COUNTING`] rules and this levels.json.
fn counting(levels: &str) -> Game {
    with_module("rules.mjs", COUNTING, levels)
}

/// Runs the gate with `--allow-run`. Returns each level as `id status shortest`, and then each error's message.
fn results(game: &Game, arguments: &str) -> Vec<String> {
    let report = game.report(&format!("--allow-run {arguments}"));
    let message = |error: &Value| error["message"].as_str().unwrap().to_owned();
    verdicts(&report).into_iter().chain(report["errors"].as_array().unwrap().iter().map(message)).collect()
}
