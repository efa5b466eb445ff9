//! What only the GDScript host does. `RULES_RUNTIME` names the engine to use in place of `godot`.
//!
//! The tests that need an engine are ignored by default.

use std::process::Command;

use serde_json::json;

use super::results;
use crate::game::{Game, files_in};

/// From 1, reach the level's `goal` by adding 1 or doubling. A goal of 10 takes 4 moves.
const COUNTING: &str = "
func start(_level):
\treturn 1
func moves(number):
\treturn [['add', number + 1], ['double', number * 2]]
func won(number, level):
\treturn number == level.goal
";
const TEN: &str = r#"[{"id": "ten", "par": 4, "goal": 10}]"#;
/// An image of 32x16 pixels, which holds two tiles.
const TILES_SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16"><rect width="32" height="16"/></svg>"#;

fn engine() -> String {
    std::env::var("RULES_RUNTIME").unwrap_or("godot".into())
}

fn engine_version() -> String {
    let output = Command::new(engine()).arg("--version").output().expect("Godot is installed");
    String::from_utf8_lossy(&output.stdout).trim().into()
}

fn is_godot_4() -> bool {
    engine_version().starts_with('4')
}

/// Returns a project without levels, whose rules.gd has this source.
fn project(rules: &str) -> Game {
    let config = format!("rules = 'rules.gd'\nruntime = [{:?}]\n", engine());
    Game::new().with("pargate.toml", config).with("project.godot", "").with("rules.gd", rules)
}

/// Asserts that the run gives no verdict, and prints each phrase exactly once.
fn assert_fails(game: &Game, phrases: &[&str]) {
    let output = game.validate("--allow-run --timeout 60");
    let text = format!("{}{}", output.stdout, output.stderr);
    assert!(output.code == 2 && phrases.iter().all(|phrase| text.matches(phrase).count() == 1), "{output}");
}

#[test]
#[ignore = "it needs Godot"]
fn a_fresh_checkout_has_its_classes_and_autoloads_and_stays_unchanged() {
    // Godot 3 registers classes in project.godot. Godot 4 does so in its cache, which no checkout has.
    let settings = r#"
_global_script_classes=[{"base": "Reference", "class": "Position", "language": "GDScript", "path": "res://sums.gd"}]
[application]
run/main_scene="res://main.tscn"
run/disable_stdout=true
run/disable_stderr=true
[autoload]
Server="*res://server.gd"
[debug]
gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/untyped_declaration=2
"#;
    let rules = "extends Node
func start(_level):
\tprint('started caf\u{e9}')
\treturn get_node('/root/Server').first
func moves(number):
\treturn [['\u{e9}\\v', number + 1], ['double', Position.times(number, Server.factor)]]
func won(number, level):
\treturn number == level.goal and level.word == '\u{e9}'
";
    let scene = "[gd_scene format=2]\n[ext_resource path=\"res://main.gd\" type=\"Script\" id=1]\n\
                 [node name=\"Main\" type=\"Node\"]\nscript = ExtResource( 1 )\n";
    let levels = [10, 11, 12, 13].map(|goal| json!({"goal": goal, "par": 4 + goal % 2, "word": "\u{e9}"}));
    let game = project(rules)
        .with("project.godot", settings)
        .with("sums.gd", "class_name Position\nstatic func times(a, b):\n\treturn a * b\n")
        .with("server.gd", "extends Node\nvar factor = 2\nvar first = 0\nfunc _ready():\n\tfirst = 1\n")
        .with("main.gd", "extends Node\nfunc _init():\n\tprint('the main scene')\n")
        .with("main.tscn", scene)
        .with("levels.json", json!(levels).to_string());
    let before = files_in(&game.path(""));
    let output = game.validate("--allow-run --jobs 4");
    assert!(output.code == 0 && output.stdout.starts_with("4 levels ok"), "{output}");
    assert!(
        !output.stderr.is_empty() && output.stderr.lines().all(|line| line == "rules: started caf\u{e9}"),
        "{output}"
    );
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
#[ignore = "it needs Godot"]
fn a_script_error_gives_its_place_and_no_verdict() {
    let with_helper = |helper: &str| {
        let rules = COUNTING.replace("return number == level.goal", "check(number)\n\treturn number == level.goal");
        project(&format!("{helper}\n{rules}")).with("levels.json", TEN)
    };
    for helper in [
        "func check(number):\n\treturn number == 3 and {}.missing",
        "func check(number: int) -> bool:\n\treturn number == 3 and [][number]",
        "func check(number: int) -> void:\n\tassert(number != 3)",
    ] {
        assert_fails(&with_helper(helper), &["after `add`", "at check (rules.gd:2)"]);
    }
    assert_fails(&with_helper("func check(number):\n\tif number == 3: push_error('no three')"), &["no three"]);
    let hanging = "func check(_number):\n\tfail({})\n\twhile true: OS.delay_msec(9)\nfunc fail(a):\n\treturn a.b";
    assert_fails(&with_helper(hanging), &["at fail (rules.gd:5)"]);
    assert_fails(&with_helper("extends Node\nfunc check(_number):\n\tget_tree().quit()"), &["quit the engine"]);
    let harmless = with_helper("func check(_number):\n\tprinterr('ERROR: text')\n\tpush_warning('careful')");
    assert_eq!(results(&harmless, ""), ["ten ok 4"]);
}

#[test]
#[ignore = "it needs Godot"]
fn a_script_that_does_not_load_is_reported_once_with_its_place() {
    let broken = "extends Node\n\nfunc broken(:\n";
    assert_fails(&project(broken).with("levels.json", TEN), &["Parse Error", "at rules.gd:3"]);
    let preloading = project(&format!("const Game = preload('game.gd')\n{COUNTING}")).with("levels.json", TEN);
    assert_fails(&preloading.with("game.gd", broken), &["Parse Error", "at game.gd:3"]);
    let game = project(COUNTING)
        .with("levels.json", TEN)
        .with("project.godot", "[autoload]\nData=\"*res://data.gd\"\n")
        .with("data.gd", "extends Node\nvar table = {}\nfunc _ready():\n\ttable.a.b = 1\n");
    assert_fails(&game, &["at _ready (data.gd:4)"]);
}

#[test]
#[ignore = "it needs Godot"]
fn levels_can_come_from_scenes_with_tiles() {
    let (scene, cells) = if is_godot_4() {
        let scene = r#"[gd_scene format=3]
[ext_resource type="Texture2D" path="res://tiles.svg" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0 = 0
[sub_resource type="TileSet" id="tiles"]
sources/0 = SubResource("atlas")
[node name="Bridge" type="TileMapLayer"]
tile_map_data = PackedByteArray(0,0, 0,0,0,0,0,0,0,0,0,0,0,0, 1,0,0,0,0,0,0,0,0,0,0,0, 2,0,0,0,0,0,0,0,0,0,0,0)
tile_set = SubResource("tiles")
"#;
        (scene, "Vector2i")
    } else {
        let scene = r#"[gd_scene format=2]
[ext_resource path="res://tiles.svg" type="Texture" id=1]
[sub_resource type="TileSet" id=1]
0/texture = ExtResource( 1 )
[node name="Bridge" type="TileMap"]
tile_set = SubResource( 1 )
format = 1
tile_data = PoolIntArray( 0, 0, 0, 1, 0, 0, 2, 0, 0 )
"#;
        (scene, "Vector2")
    };
    let rules = format!(
        "func levels():
\tvar scene = load('res://bridge.tscn')
\tvar map = scene.instantiate() if scene.has_method('instantiate') else scene.instance()
\tvar level = load('res://level.gd').new()
\tlevel.id = map.name
\tlevel.cells = map.get_used_cells()
\tmap.free()
\treturn [level]
func start(level):
\treturn level.cells.min()
func moves(cell, level):
\treturn [['right', cell + {cells}.RIGHT]] if cell + {cells}.RIGHT in level.cells else []
func won(cell, level):
\treturn cell == level.cells.max()
"
    );
    let game = project(&rules)
        .with("bridge.tscn", scene)
        .with("tiles.svg", TILES_SVG)
        .with("level.gd", "extends Resource\nvar id\nvar par = 2.0\nvar cells\n");
    let before = files_in(&game.path(""));
    assert_eq!(results(&game, ""), ["Bridge ok 2"]);
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
#[ignore = "it needs Godot"]
fn a_level_has_the_types_that_the_games_own_loader_gives_it() {
    let checking = |test: &str| project(&COUNTING.replace("\treturn 1\n", &format!("\tassert({test})\n\treturn 1\n")));
    assert_eq!(results(&checking("_level.goal is float").with("levels.json", TEN), ""), ["ten ok 4"]);

    let whole_vector = if is_godot_4() { "Vector2i" } else { "Vector2" };
    let level = format!(
        "{{\"par\": 4, \"goal\": 10, \"speed\": 2.0, \"seed\": 9007199254740993, \"at\": Vector2(1, 2.5), \
         \"doors\": {{3: CORNER, {whole_vector}(0, 1): 1}}}}"
    );
    let source = format!("const CORNER = {whole_vector}(4, 5)\nconst LEVELS = [{level}]\n");
    let test = "var2str(_level) == var2str(preload('levels.gd').LEVELS[0])";
    let test = if is_godot_4() { test.replace("var2str", "var_to_str") } else { test.into() };
    let game = checking(&test).with("levels.gd", source);
    game.write("pargate.toml", game.read("pargate.toml") + "files = ['levels.gd']\n");
    assert_eq!(results(&game, ""), ["1 ok 4"]);

    game.write("levels.gd", "const LEVELS = [\n\t{\"par\": 4, \"goal\": 10, \"tint\": Color.RED},\n]\n");
    game.write("rules.gd", COUNTING);
    assert_eq!(results(&game, ""), ["1 ok 4"]);
    game.write("rules.gd", COUNTING.replace("\treturn 1\n", "\treturn 1 if _level.get('tint') else 2\n"));
    assert_fails(&game, &["cannot pass to them, at line 2"]);
}

#[test]
#[ignore = "it needs Godot"]
fn a_copy_keeps_classes_and_runs_no_code_of_theirs() {
    let (members, checks) = if is_godot_4() {
        ("var path: Array[Piece] = []\nvar bytes := PackedByteArray([0])", "path.is_typed()")
    } else {
        ("var path = []\nvar bytes = PoolByteArray([0])", "true")
    };
    let board = format!(
        "class Piece:
\tvar x = 0.0
\tvar board
\tvar twin
{members}
var names = {{}}
func _init(first):
\tpath.append(Piece.new())
\tpath[0].x = first
\tpath[0].board = weakref(self)
\tpath[0].twin = path[0]
\tnames[path[0]] = path
\tset_meta('piece', path[0])
func play():
\tvar piece = get_meta('piece')
\tassert({checks} and piece.board.get_ref() == self and piece.twin == piece and bytes[0] < 5)
\tnames[piece][0].x += 1e-12
\tbytes[0] += 1
"
    );
    let rules = "const inputs = ['play']
func start(_level):
\treturn preload('board.gd').new(1.0)
func step(board, _input):
\tboard.play()
func won(board):
\treturn board.path[0].x > 1 + 3.5e-12
";
    let game = project(rules).with("board.gd", board).with("levels.json", TEN);
    if engine_version().starts_with("3.2") {
        assert_fails(&game, &["`_init` takes arguments", "set `replay`"]);
    } else {
        assert_eq!(results(&game, ""), ["ten ok 4"]);
    }
}

#[test]
#[ignore = "it needs Godot"]
fn a_game_of_nodes_is_replayed_and_its_nodes_are_freed() {
    let rules = "extends Node
var inputs = ['take', 'wait']
var replay = true
func start(level):
\tassert(get_child_count() == 0 and Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT) < 9)
\tvar table = Node2D.new()
\tfor _index in int(level.par):
\t\ttable.add_child(Node2D.new())
\tif level.id == 'in the tree':
\t\tadd_child(table)
\treturn table
func step(table, input):
\tif input == 'take':
\t\ttable.get_child(0).queue_free()
func won(table):
\treturn table.get_child_count() == 0
func key(table):
\treturn table.get_child_count()
";
    let levels = json!([{"id": "in the tree", "par": 6}, {"id": "outside", "par": 7}]).to_string();
    let game = project(rules).with("levels.json", levels);
    assert_eq!(results(&game, "--jobs 1"), ["in the tree ok 6", "outside ok 7"]);
    game.write("rules.gd", rules.replace("var replay = true\n", ""));
    assert!(results(&game, "--jobs 1").concat().contains("an engine object of the class Node2D"));
    game.write("rules.gd", rules.replace("queue_free()", "call_deferred('free')"));
    assert!(results(&game, "--jobs 1").concat().contains("plays differently when time passes"));
}

#[test]
#[ignore = "it needs Godot"]
fn a_move_that_is_undone_in_a_shared_part_is_caught_in_godot_4() {
    let rules = "func start(_level):
\treturn {'turn': 0, 'boxes': [0]}
func moves(state):
\tstate.boxes[0] += 1
\tvar next = {'turn': 1 - state.turn, 'boxes': state.boxes.duplicate()}
\tstate.boxes[0] -= 1
\treturn [['push', next]]
func won(state):
\treturn state.boxes[0] == 4
";
    let game = project(rules).with("levels.json", TEN);
    assert_eq!(results(&game, ""), ["ten ok 4"]);
    if is_godot_4() {
        game.write("rules.gd", rules.replace(".duplicate()", ""));
        assert_fails(&game, &["a state was changed", "at moves (rules.gd:4)"]);
    }
}

#[test]
#[cfg(unix)]
fn an_unusable_engine_or_project_is_refused() {
    let with_version = |version: &str| {
        let config = format!("rules = 'rules.gd'\nruntime = ['sh', '-c', 'echo {version}']\n");
        Game::new().with("pargate.toml", config).with("rules.gd", COUNTING).with("levels.json", TEN)
    };
    assert_fails(&with_version("4.1.2.stable"), &["Godot 4.1", "use Godot 4.3"]);
    assert_fails(&with_version("hello"), &["gives no version of Godot"]);
    assert_fails(&with_version("4.6.stable"), &["there is no project.godot"]);
    assert_fails(&with_version("3.6.stable").with("project.godot", "config_version=5\n"), &["is for Godot 4"]);
}

#[test]
#[ignore = "it needs Godot"]
fn a_move_that_ends_later_gets_no_verdict() {
    let wait = match is_godot_4() {
        true => "await get_tree().create_timer(0.5).timeout",
        false => "yield(get_tree().create_timer(0.5), 'timeout')",
    };
    // Only the lever at the fourth square opens the door. A game that is busy ignores its inputs.
    let opens_door = format!("\tif x == 3:\n\t\t{wait}\n\t\tis_open = true");
    let stays_busy = format!("\tis_busy = true\n\t{wait}\n\tis_busy = false");
    let only_draws = format!("\t{wait}\n\tname = 'Drawn'");
    for (pull, is_refused) in [(opens_door, true), (stays_busy, true), (only_draws, false)] {
        let rules = format!(
            "extends Node\nvar replay = true\nvar inputs = ['pull', 'walk']\nvar x\nvar is_open\nvar is_busy\n\
             func start(_level):\n\tx = 0\n\tis_open = false\n\tis_busy = false\n\
             func pull():\n{pull}\n\
             func step(_state, input):\n\tif input == 'pull':\n\t\tpull()\n\telif not is_busy:\n\
             \t\tx = 7 if is_open else x + 1\n\
             func key(_state):\n\treturn str(x, is_open)\nfunc won(_state):\n\treturn x == 7\n"
        );
        let found = results(&project(&rules).with("levels.json", r#"[{"par": 7}]"#), "");
        assert_eq!(found[0], if is_refused { "1 undecided null" } else { "1 ok 7" }, "{pull}: {found:?}");
    }
}

#[test]
#[ignore = "it needs Godot"]
fn a_built_level_is_asked_for_its_mechanics() {
    let rules = format!(
        "class Level:\n\tvar par = 4\n\tvar goal = 10\n\
         \tfunc _get(name):\n\t\treturn ['double'] if name == 'teaches' else null\n\
         class Lesson extends Level:\n\tfunc teaches():\n\t\treturn ['double']\n\
         func levels():\n\treturn [Level.new(), {{'par': 4, 'goal': 10, 'teaches': self}}, \
         {{'par': 4, 'goal': 10}}, Lesson.new()]\n\
         func uses(_number, name, _next):\n\treturn [name]\n{COUNTING}"
    );
    let config = format!("rules = 'rules.gd'\nkeys.requires = 'teaches'\nruntime = [{:?}]\n", engine());
    let game = project(&rules).with("pargate.toml", config);
    assert_eq!(
        results(&game, ""),
        ["1 assertion-failed 4 bypass", "2 invalid null bad-requires", "3 ok 4", "4 invalid null bad-requires"]
    );
}
