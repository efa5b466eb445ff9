//! Tests of configuring a rules module, allowing it to run with `--allow-run`, and loading it.

use super::{COUNTING, counting, results, with_module};
use crate::game::{Game, THREE_STEPS, column, levels};

/// A levels.json for the counting game, with one level that passes.
const TEN: &str = r#"[{"par": 4, "goal": 10}]"#;

#[test]
fn no_module_runs_without_allow_run() {
    let game = with_module("rules.cjs", "require('node:fs').writeFileSync('ran', '')", TEN);
    let tools = ["solve", "hint", "trace", "cases"].map(|tool| game.pargate(&format!("{tool} levels.json")));
    for output in tools.into_iter().chain([game.validate(""), game.validate("--fix levels.json")]) {
        assert!(output.code == 2 && output.to_string().contains("`--allow-run`"), "{output}");
    }
    assert!(!game.path("ran").exists());
}

#[test]
fn every_kind_of_module_loads() {
    let functions = "start: () => 0, moves: (n) => [['up', n + 1]], won(n) { return n === this.goal; }, goal: 4";
    for (name, source) in [
        ("rules.mjs", COUNTING.to_owned()),
        ("my rules/a #1.mjs", format!("await 0; export default {{ {functions} }};")),
        ("rules.js", format!("module.exports = {{ {functions} }};")),
        ("rules.cjs", format!("exports.__esModule = true; exports.default = {{ {functions} }};")),
        (
            "rules.py",
            "start = lambda level: 0\nmoves = lambda n, up=1: [('up', n + up)]\nwon = (4).__eq__\nkey = str".into(),
        ),
    ] {
        assert_eq!(results(&with_module(name, &source, TEN), ""), ["1 ok 4"], "{name}");
    }
}

#[test]
fn a_module_runs_in_the_folder_of_its_config_and_leaves_nothing_there() {
    let rules = "from . import steps\nimport engine\nstart = lambda _: int(open('first').read())\n\
        moves = steps.moves\nwon = engine.won";
    let game = Game::new()
        .with("game/pargate.toml", "rules = 'tools/rules.py'")
        .with("game/tools/__init__.py", "")
        .with("game/tools/rules.py", rules)
        .with("game/tools/steps.py", "moves = lambda n: [('up', n + 1)]")
        .with("game/engine.py", "won = lambda n, level: n == level['goal']")
        .with("game/token.py", "")
        .with("game/first", "6")
        .with("game/levels.json", TEN);
    assert_eq!(results(&game, "game/levels.json"), ["1 ok 4"]);
    assert!(!game.path("game/__pycache__").exists());
}

#[test]
fn files_may_have_different_rules_or_none() {
    let game = counting(TEN)
        .with("b.json", r#"[{"par": 2}]"#)
        .with("b.py", "start = lambda _: 0\nmoves = lambda n: [('up', n + 1)]\nwon = lambda n: n == 2")
        .with("c.json", levels(&[(r#""par": 3"#, THREE_STEPS)]))
        .with("pargate.toml", "[file.'levels.json']\nrules = 'rules.mjs'\n[file.'b.*']\nrules = 'b.py'");
    let report = game.report("--allow-run levels.json b.json c.json");
    assert_eq!([column(&report, "kind"), column(&report, "status")], [["custom", "custom", "sokoban"], ["ok"; 3]]);
    game.assert_gate("c.json", 0, "1 ok 3");

    game.write("pargate.toml", "rules = 'rules.mjs'\nruntime = ['env', 'node']\n[file.'b.*']\nrules = 'b.py'");
    assert_eq!(results(&game, "levels.json b.json"), ["1 ok 4", "1 ok 2"]);
    game.write("b.py", "import gone");
    assert_eq!(results(&game, "levels.json b.json")[0], "1 ok 4");
}

#[test]
fn the_reason_why_a_module_cannot_load_is_reported() {
    let assert_error = |game: Game, words: &str| {
        let output = game.validate("--allow-run");
        assert!(output.code == 2 && output.stdout.contains(words), "{words}: {output}");
    };
    let configured = |setting: &str| counting(TEN).with("pargate.toml", setting);
    assert_error(configured("rules = 'gone.mjs'"), "gone.mjs: cannot read it");
    assert_error(configured("rules = 'rules.rb'"), "any other language needs `rules-command`");
    assert_error(configured("rules = 'rules.mjs'\nruntime = []"), "expected a program");
    assert_error(configured("rules = 'rules.mjs'\nruntime = ['no-such-runtime']"), "cannot run `no-such-runtime`");
    assert_error(configured("rules = 'rules.mjs'\nrules-command = ['a']"), "one table cannot have both");
    assert_error(configured("rules-command = ['./gate-rules']"), "build or install it");
    assert_error(configured("rules-command = ['true']"), "ended without a reply");
    assert_error(
        configured(r#"rules-command = ['echo', '@pargate {"protocol": 2}']"#),
        "speaks version 2 of the protocol",
    );
    assert_error(configured("rules-command = ['echo', '@pargate {']"), "breaks the protocol");
    assert_error(
        with_module("rules.mjs", "export const start = () => 0, won = start;", TEN),
        "does not export `moves`",
    );
    assert_error(with_module("rules.mjs", &format!("{COUNTING} export const key = 1;"), TEN), "must be a function");
    assert_error(with_module("rules.mjs", "\n\nexport const = 1;", TEN), "rules.mjs:3");
    assert_error(with_module("rules.mjs", "document.title;", TEN), "ReferenceError: document is not defined");
    assert_error(with_module("rules.py", "\ndef start(:", TEN), "rules.py, line 2");

    for (name, install) in [("rules.mjs", "install Node.js"), ("rules.py", "install Python")] {
        let output = crate::game::run(with_module(name, "", TEN).gate("--allow-run").env("PATH", "/nowhere"), "");
        assert!(output.code == 2 && output.stdout.contains(install), "{output}");
    }
}

#[test]
fn typescript_loads_by_itself_or_says_what_to_install() {
    let game = with_module("rules.mts", &COUNTING.replace("(level) =>", "(level: {goal: number}) =>"), TEN);
    let strips_types = crate::game::run(&mut game.command("node", "-p !!process.features.typescript"), "").stdout;
    let expected = if strips_types.trim() == "true" { "1 level ok" } else { "npm install --save-dev tsx" };
    assert!(game.validate("--allow-run").stdout.contains(expected));
}

#[test]
fn a_reply_that_does_not_fit_its_request_is_an_error() {
    let greeting = r#"echo '@pargate {"protocol": 1, "exports": ["start", "moves", "won"]}'"#;
    let start = r#"{"names": [""], "keys": ["a"]}"#;
    for (first, second) in [
        ("{}", "{}"),
        (r#"{"names": [""], "keys": ["a"], "won": [1]}"#, "{}"),
        (start, "{}"),
        (start, r#"{"counts": [2], "names": ["x"], "keys": ["b"]}"#),
        (start, r#"{"counts": [1], "names": ["x"], "keys": ["b"], "costs": [-1]}"#),
        (start, r#"{"counts": [0], "omitted": [1]}"#),
    ] {
        let script =
            format!("{greeting}; read -r _; echo '@pargate {first}'; read -r _; echo '@pargate {second}'; read -r _");
        let game = counting(TEN).with("pargate.toml", "rules-command = ['sh', 'rules.sh']").with("rules.sh", script);
        let found = results(&game, "");
        assert!(found[0] == "1 undecided null" && found[1].contains("breaks the protocol"), "{second}: {found:?}");
    }
}
