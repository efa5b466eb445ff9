//! Tests of what only the Lua host does. They are ignored by default, since they need Lua. `RULES_RUNTIME` names the
//! program to use in place of the default.

mod loading;
mod states;
mod stubs;

use super::results;
use crate::game::Game;

/// The start of a module in which `up` counts from 0 to a goal of 3. A test's own code replaces parts of it.
const COUNT_TO_THREE: &str = r#"local rules = { inputs = { "up" } }
function rules.start() return { n = 0 } end
function rules.step(state) state.n = state.n + 1 end
function rules.won(state) return state.n == 3 end
"#;

fn config(settings: &str) -> String {
    let runtime = std::env::var("RULES_RUNTIME").map(|program| format!("runtime = [{program:?}]\n"));
    format!("{}{settings}\n", runtime.unwrap_or_default())
}

/// Returns a game with one level of par 3, whose module is [`COUNT_TO_THREE`] and then `code`, from line 5 on.
fn game(code: &str) -> Game {
    Game::new()
        .with("pargate.toml", config("rules = 'rules.lua'"))
        .with("rules.lua", format!("{COUNT_TO_THREE}{code}\nreturn rules\n"))
        .with("levels.json", r#"[{"par": 3}]"#)
}

#[track_caller]
fn assert_passes(game: &Game) {
    assert_eq!(results(game, ""), ["1 ok 3"], "{}", game.read("rules.lua"));
}

/// Asserts that the gate exits 2, and shows all the phrases and nothing of the host's own code.
#[track_caller]
fn assert_fails(game: &Game, phrases: &[&str]) {
    let output = game.validate("--allow-run");
    let text = format!("{}{}", output.stdout, output.stderr);
    assert!(output.code == 2 && phrases.iter().all(|phrase| text.contains(phrase)), "{phrases:?}: {output}");
    assert!(!text.contains("pargate/") && !text.contains("host.lua"), "{output}");
}
