//! Tests of how a Lua module and its levels are loaded, and of the errors for its usual mistakes.

use super::{COUNT_TO_THREE, assert_fails, assert_passes, config, game, results};

#[test]
#[ignore = "it needs Lua"]
fn require_searches_the_folder_of_the_module_and_then_the_working_folder() {
    let sum = "require('json') + require('lib') + require('src.part') + require('rules')";
    let game = game("")
        .with("pargate.toml", config("rules = 'tools/rules.lua'\nfiles = ['levels.json']"))
        .with("tools/rules.lua", format!("{COUNT_TO_THREE}assert({sum} == 1111)\nreturn rules"))
        .with("tools/json.lua", "return 1")
        .with("json.lua", "return 0")
        .with("lib/init.lua", "return 10")
        .with("src/part.lua", "return 100")
        .with("rules.lua", "return 1000");
    assert_passes(&game);
}

#[test]
#[ignore = "it needs Lua"]
fn a_built_level_requires_the_mechanics_that_it_inherits() {
    let game = game(
        "function rules.uses() end
         function rules.levels()
           return { setmetatable({ par = 3 }, { __index = { teaches = { 'door' } } }), { par = 3, id = 'plain' } }
         end",
    );
    let game = game.with("pargate.toml", config("rules = 'rules.lua'\nkeys.requires = 'teaches'"));
    assert_eq!(results(&game, "rules.lua"), ["1 assertion-failed 3 bypass", "plain ok 3"]);
}

#[test]
#[ignore = "it needs Lua"]
fn the_globals_of_a_game_do_not_affect_the_host() {
    assert_passes(&game(
        "local G, setmetatable, error = _G, setmetatable, error
         for _, library in ipairs({ string, table, math, io, os, debug, G }) do
           for name in next, library do library[name] = nil end
         end
         setmetatable(G, { __index = function(_, name) error(name) end, __newindex = error })",
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn a_module_cannot_reach_the_pipes_of_the_gate() {
    let game = game(
        r#"function rules.start()
             assert(io.read() == nil and io.stdin:read("*a") == "" and io.lines()() == nil)
             print("@pargate {}", nil)
             io.write("@pargate ", 1, "\n")
             io.stdout:write("@pargate 2\n")
             return { n = 0 }
           end"#,
    );
    let output = game.validate("--allow-run");
    let printed = "rules: @pargate {}    nil\nrules: @pargate 1\nrules: @pargate 2\n";
    assert!(output.code == 0 && output.stderr.starts_with(printed), "{output}");
}

#[test]
#[ignore = "it needs Lua"]
fn each_usual_mistake_names_its_cause_and_its_cure() {
    let cases: &[(&str, &[&str])] = &[
        ("do return end", &["must return a table, and this one returned nil", "`return {"]),
        ("x = = 1", &["rules.lua:5:"]),
        ("function love.draw() end", &["rules.lua:5:", "add \"love\" to `stubs`"]),
        ("function rules.start() return love.timer.getTime() end", &["rules-failed", "add \"love\" to `stubs`"]),
        ("require('lib.anim8')", &["module 'lib.anim8' not found\n", "add \"lib.anim8\" to `stubs`"]),
        ("function rules:start(level) return { n = 0 } end", &["`start` is declared with `:`", "with `.`"]),
        ("function rules:step(state, input) end", &["`step` is declared with `:`"]),
        ("function rules:won(state) return false end", &["`won` is declared with `:`"]),
        ("function rules.won(state) return state.is_won end", &["returned nil", "`or false`"]),
        ("function rules.moves(state) return { nil, { 'up', state } } end", &["without gaps"]),
        ("function rules.moves(state) return { up = state } end", &["`moves` must return a list", "{up = {n = 0}}"]),
        (r"rules.inputs = { 'caf\233' }", &["a move's name must be UTF-8"]),
        ("function rules.step() pcall(os.exit, 0) end", &["called `os.exit`", "rules.lua:5"]),
        ("function rules.step() error({ code = 7 }) end", &["{code = 7}", "rules.lua:5"]),
        (r"function rules.step() error('caf\233') end", &["rules.lua:5: café"]),
        ("local function deep() return 1 + deep() end rules.step = deep", &["stack overflow"]),
    ];
    for (code, phrases) in cases {
        assert_fails(&game(code), phrases);
    }
}

#[test]
#[ignore = "it needs Lua"]
fn a_name_that_only_luajit_has_points_to_that_runtime() {
    let game = game("function rules.start() return { n = bit.band(4, 3) } end");
    if game.read("pargate.toml").contains("luajit") {
        assert_passes(&game);
    } else {
        assert_fails(&game, &["has no `bit`", r#"`runtime = ["luajit"]`"#]);
    }
}

#[test]
#[ignore = "it needs Lua"]
fn a_level_arrives_with_the_values_of_its_json() {
    let game = game(
        r#"function rules.start(level)
             assert(level.text == "\0\"\\/\n\195\169\240\159\152\128" and level.off == false and level.none == nil)
             assert(level.holes[2] == nil and level.holes[3] == -150 and next(level.empty) == nil)
             assert(tostring(level.par) == "3" and level.tenth == 0.1 and level.type == "set")
             return { n = 0 }
           end"#,
    );
    let level = r#"[{"par": 3, "text": "\u0000\"\\\/\n\u00e9\ud83d\ude00", "off": false, "none": null,
        "holes": [1, null, -1.5e2], "empty": [], "tenth": 0.1, "type": "set"}]"#;
    assert_passes(&game.with("levels.json", level));
}

#[test]
#[ignore = "it needs Lua"]
fn a_part_of_a_level_that_cannot_be_passed_fails_only_if_it_is_used() {
    let source = "return { { par = 3, doors = { [2] = 'red' }, seed = os.time(), on_win = function() end } }";
    let with_use = |code: &str| {
        game(&format!("function rules.start(level) {code} return {{ n = 0, level = level }} end"))
            .with("pargate.toml", config("rules = 'rules.lua'\nfiles = ['levels.lua']"))
            .with("levels.lua", source)
    };
    assert_passes(&with_use("assert(level.doors[2] == 'red' and level.on_win and not level.other)"));
    for code in ["local _ = level.seed", "pcall(level.on_win)", "for _ in pairs(level) do end"] {
        assert_fails(&with_use(code), &["a part of the level that pargate cannot pass", "export `levels`"]);
    }
}

#[test]
#[ignore = "it needs Lua"]
fn levels_may_hold_what_json_cannot() {
    let game = game(
        r#"local LEVEL = { id = "caf\233", par = 6 / 2, [0] = math.huge, third = 1 / 3, empty = {}, "row" }
           LEVEL.self = LEVEL
           function LEVEL.first() return 0 end
           function rules.levels() return { LEVEL } end
           function rules.start(level) return { n = level.self.first(), level = level } end"#,
    );
    std::fs::remove_file(game.path("levels.json")).unwrap();
    assert_eq!(results(&game, ""), ["café ok 3"]);
}

#[test]
#[ignore = "it needs Lua"]
fn a_game_that_plays_on_a_listed_level_is_told_to_copy_it() {
    let game = game(
        "function rules.levels() return { { par = 3, piece = { n = 0 } } } end
         function rules.start(level) return { piece = level.piece } end
         function rules.step(state) state.piece.n = state.piece.n + 1 end
         function rules.won(state) return state.piece.n == 3 end",
    );
    std::fs::remove_file(game.path("levels.json")).unwrap();
    assert_fails(&game, &["has changed a level that `levels()` returned"]);
}

#[test]
#[ignore = "it needs Lua"]
fn a_game_cannot_turn_on_the_compiler_of_luajit() {
    assert_passes(&game(
        r#"if jit then require("jit").on() end
           assert(not (jit and jit.status()), "the compiler is on")"#,
    ));
}
