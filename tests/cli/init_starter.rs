//! Tests of the starter module that `pargate init` writes for each way that a game may be written.
//!
//! Every game here is the same one: a piece on a grid must reach the exit.

use crate::game::Game;

const MARKER: &str = "TODO(pargate):";
const LEVELS: &str = r##"[
  {"id": "a", "par": 2, "map": ["@.E", "..#"]},
  {"id": "b", "par": 4, "map": ["@#E", "..."]}]"##;
const PROVED: &str = "a ok 2, b ok 4";

pub(crate) const CLASS: &str = r#"
export class Game {
  constructor(level) { this.map = level.map; this.x = 0; this.y = 0; this.moves = 0; }
  move(dx, dy) {
    if (!".E@".includes(this.map[this.y + dy]?.[this.x + dx])) return;
    this.x += dx; this.y += dy; this.moves++;
  }
  get won() { return this.map[this.y][this.x] === "E"; }
}"#;

pub(crate) fn game_with(files: &[(&str, &str)]) -> Game {
    files.iter().fold(Game::new().with("levels.json", LEVELS), |game, (name, text)| game.with(name, text))
}

/// Runs `init`, asserts that the gate refuses the module, and returns the settings and the module without comments.
pub(crate) fn init(game: &Game, module: &str) -> (String, String) {
    let output = game.pargate("init");
    assert!(output.code == 0 && output.stdout.contains(&format!("Wrote pargate.toml and {module}.")), "{output}");
    let gate = game.validate("--allow-run");
    assert!(gate.code == 2 && gate.stdout.contains("error[unfinished-rules]"), "{gate}");
    let config = game.read("pargate.toml");
    let settings: Vec<_> = config.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).collect();
    let text = game.read(module);
    let code = text.lines().filter(|line| !line.contains(MARKER)).map(|line| format!("{line}\n"));
    (settings.join("; ").replace('"', ""), code.collect())
}

/// Asserts that the module proves the levels once its markers are deleted, and returns the settings.
pub(crate) fn confirm(game: &Game, module: &str) -> String {
    let (settings, code) = init(game, module);
    game.write(module, &code);
    let output = game.validate("--allow-run");
    assert_eq!(output.code, 0, "{code}\n{output}");
    game.assert_gate("--allow-run", 0, PROVED);
    assert!(code.lines().filter(|line| !line.is_empty()).count() <= 10, "{code}");
    settings
}

#[test]
fn a_class_gets_inputs_and_a_key_without_its_move_counter() {
    let game = game_with(&[("src/game.mjs", CLASS)]);
    assert_eq!(confirm(&game, "rules.mjs"), "files = [levels.json]; rules = rules.mjs");
    assert!(game.read("rules.mjs").contains("JSON.stringify([state.x, state.y])"));
}

#[test]
fn modules_that_touch_the_page_or_play_sound_get_the_browser_and_stubs() {
    let screen = "import { Howl } from 'howler'; new Howl({}); export const hud = document.querySelector('p');";
    let unused = "import * as THREE from 'three';";
    let main = format!("import './screen.mjs';{CLASS}");
    let game = game_with(&[("game.mjs", &main), ("screen.mjs", screen), ("editor.mjs", unused)]);
    assert!(confirm(&game, "rules.mjs").ends_with("scripts = []; stubs = [howler]"));
}

#[test]
fn commonjs_functions_that_return_the_next_state_get_moves() {
    let code = r#"
const DIRS = { n: [0, -1], s: [0, 1], w: [-1, 0], e: [1, 0] };
function start(map) { return { map, x: 0, y: 0 }; }
function step(state, dir) {
  const x = state.x + DIRS[dir][0], y = state.y + DIRS[dir][1];
  return ".E@".includes(state.map[y]?.[x]) ? { ...state, x, y } : null;
}
const won = (state) => state.map[state.y][state.x] === "E";
module.exports = { start, step, won };"#;
    confirm(&game_with(&[("game.js", code)]), "rules.mjs");
}

#[test]
fn an_import_does_not_clash_with_the_name_of_an_export() {
    let code = r#"
export function start(level) { return { map: level.map, at: [0, 0] }; }
export function step(state, dir) {
  const x = state.at[0] + dir.x, y = state.at[1] + dir.y;
  if (".E@".includes(state.map[y]?.[x])) state.at = [x, y];
}
export const won = (state) => state.map[state.at[1]][state.at[0]] === "E";"#;
    confirm(&game_with(&[("game.mjs", code)]), "rules.mjs");
}

#[test]
fn a_list_of_levels_is_found_by_its_index_even_in_an_imported_file() {
    let code = r#"
import data from "./levels.json";
export let x, y, map;
export function loadLevel(i) { map = data[i].map; x = y = 0; }
export function movePlayer(dx, dy) { if (".E@".includes(map[y + dy]?.[x + dx])) { x += dx; y += dy; } }
export const checkWin = () => map[y][x] == "E";"#;
    confirm(&game_with(&[("game.mjs", code)]), "rules.mjs");
}

const GLOBALS: &str = r#"
var level, state, px, py, steps;
function start(n) { level = LEVELS[n]; state = "playing"; px = py = steps = 0; }
function go(dx, dy) {
  var tile = (level.map[py + dy] || "")[px + dx];
  if (!tile || tile == '#') return;
  px += dx; py += dy; steps++;
  if (tile == "E") state = "won";
}"#;

#[test]
fn plain_scripts_run_after_those_that_they_need_and_keep_their_globals() {
    let game = game_with(&[("a.js", GLOBALS), ("b.js", "var LEVELS = [];"), ("c.js", "throw 'unrelated';")]);
    assert!(confirm(&game, "rules.mjs").ends_with("scripts = [b.js, a.js]"));
}

#[test]
fn a_page_is_played_by_its_own_key_handler() {
    let page = r#"<script src="https://example.com/howler.js"></script><script src="js/game.js?v=2"></script><script>
const LEVELS = [], beep = new Howl({});
const KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
document.addEventListener("keydown", (event) => go(...KEYS[event.key]));
</script>"#;
    let game = game_with(&[("index.html", page), ("js/game.js", GLOBALS)]);
    assert!(confirm(&game, "rules.mjs").ends_with("scripts = [index.html]; stubs = [Howl]"));
    assert!(game.read("rules.mjs").contains("KeyboardEvent"));
}

#[test]
fn an_animation_loop_is_ended_only_if_no_move_depends_on_it() {
    let game = |frame: &str| {
        let main = format!(
            "var LEVELS = [], glow = 0; function frame() {{ {frame}; requestAnimationFrame(frame); }} frame();"
        );
        game_with(&[("game.js", &(main + GLOBALS))])
    };
    let drawing = game("glow++");
    confirm(&drawing, "rules.mjs");
    assert!(drawing.read("rules.mjs").contains("requestAnimationFrame = () => {};"));
    assert!(!init(&game("py++"), "rules.mjs").1.contains("requestAnimationFrame"));
}

#[test]
fn a_move_that_saves_or_starts_the_next_level_is_pointed_out() {
    let code = PYTHON_GLOBALS.replace("x, y = to_x, to_y", "x, y = to_x, to_y; save_score(); load_level(None)");
    let game = game_with(&[("game.py", &code)]);
    init(&game, "rules.py");
    let module = game.read("rules.py");
    assert!(module.contains("It may write a file") && module.contains("A move may call `load_level`"), "{module}");
}

#[test]
fn a_prototype_is_a_class_and_an_object_with_methods_is_replayed() {
    let body = r#"if (".E@".includes(this.map[this.y + dy]?.[this.x + dx])) { this.x += dx; this.y += dy; }"#;
    let (load, test) = ("this.map = rows; this.x = this.y = 0;", "return this.map[this.y][this.x] == 'E';");
    let prototype = format!(
        "function Board(rows) {{ {load} }}
        Board.prototype.slide = function (dy, dx) {{ {body} }};
        Board.prototype.isSolved = function () {{ {test} }};"
    );
    confirm(&game_with(&[("board.js", &prototype)]), "rules.mjs");
    let object = format!("const Game = {{ load(rows) {{ {load} }}, move(dx, dy) {{ {body} }}, won() {{ {test} }} }};");
    confirm(&game_with(&[("board.js", &object)]), "rules.mjs");
}

#[test]
fn typescript_goes_beside_the_nearest_tsconfig_and_private_fields_are_a_gap() {
    let code = r#"
export enum Way { Up, Down, Left, Right }
export class Game {
  #x = 0;
  constructor(readonly level: { map: string[] }) {}
  move(way: Way) { if (way === Way.Right && this.#x < 2) this.#x++; }
  isWon() { return this.#x === 2; }
}"#;
    let game = game_with(&[("tsconfig.json", "{}"), ("app/tsconfig.json", "{}"), ("app/src/game.ts", code)]);
    init(&game, "app/rules.ts");
    insta::assert_snapshot!(game.read("app/rules.ts"));
}

#[test]
fn a_python_class_in_a_package_gets_its_engine_stubbed() {
    let code = r#"
import pygame.mixer
from .data import LEVELS

class Game:
    def __init__(self):
        self.load(0)
    def load(self, n):
        self.map, self.at, self.history = LEVELS[n]["map"], (0, 0), []
    def move(self, dx, dy):
        x, y = self.at[0] + dx, self.at[1] + dy
        if 0 <= x < 3 and 0 <= y < 2 and self.map[y][x] != '#':
            self.history.append(self.at)
            self.at = (x, y)
    @property
    def solved(self):
        return self.map[self.at[1]][self.at[0]] == "E"
"#;
    let game =
        game_with(&[("src/maze/__init__.py", ""), ("src/maze/data.py", "LEVELS = [0]"), ("src/maze/game.py", code)]);
    assert!(confirm(&game, "src/rules.py").ends_with("rules = src/rules.py; stubs = [pygame]"));
}

const PYTHON_GLOBALS: &str = r#"
def load_level(level):
    global grid, x, y
    grid, x, y = level["map"], 0, 0
def move(direction):
    global x, y
    to_x = x + (direction == "right") - (direction == "left")
    to_y = y + (direction == "down") - (direction == "up")
    if 0 <= to_x < 3 and 0 <= to_y < 2 and grid[to_y][to_x] != '#':
        x, y = to_x, to_y
def has_won():
    return grid[y][x] == "E"
"#;

#[test]
fn python_globals_are_replayed_whatever_their_file_is_called() {
    for (file, module) in [("my-game.py", "rules.py"), ("rules.py", "gate_rules.py"), ("levels.py", "rules.py")] {
        confirm(&game_with(&[(file, PYTHON_GLOBALS)]), module);
    }
}

#[test]
fn a_python_loop_that_starts_on_import_is_marked() {
    let game = game_with(&[("game.py", &format!("{PYTHON_GLOBALS}\nwhile True:\n    pygame.event.get()\n"))]);
    init(&game, "rules.py");
    assert!(game.read("rules.py").starts_with("# TODO(pargate): importing game.py seems to start the game."));
}

#[test]
fn a_love_game_gets_its_engine_stubbed_and_its_runtime() {
    let code = r#"
local Game = {}
Game.__index = Game
function Game.new(level)
  return setmetatable({ map = level.map, x = 1, y = 1, moves = 0, best = love.filesystem.read("best") }, Game)
end
function Game:move(dx, dy)
  local tile = (self.map[self.y + dy] or ""):sub(self.x + dx, self.x + dx)
  if tile ~= "" and tile ~= '#' then self.x, self.y, self.moves = self.x + dx, self.y + dy, self.moves + 1 end
end
function Game:isWon() return self.map[self.y]:sub(self.x, self.x) == "E" end
return Game"#;
    let game = game_with(&[("app/main.lua", "function love.draw() end"), ("app/src/game.lua", code)]);
    let (settings, code) = init(&game, "app/rules.lua");
    assert!(settings.ends_with("runtime = [luajit]; stubs = [love]"), "{settings}");
    insta::assert_snapshot!(code);
}

#[test]
fn a_godot_script_gets_only_the_syntax_of_its_version() {
    let code = r#"extends Node2D
var map = []
var player = Vector2i(0, 0)
var moves = 0
func load_level(level):
	map = level["map"]
	player = Vector2i(0, 0)
func try_move(direction):
	var to = player + direction
	if to.x >= 0 and to.x < 3 and to.y >= 0 and to.y < 2 and map[to.y][to.x] != '#':
		player = to
		moves += 1
func is_won():
	return map[player.y][player.x] == "E"
"#;
    let module = |version: u8, code: &str| {
        let project = format!("config_version={version}\n");
        init(&game_with(&[("project.godot", &project), ("scripts/board.gd", code)]), "rules.gd").1
    };
    let of_godot_4 = module(5, code);
    assert_eq!(module(4, &code.replace("Vector2i", "Vector2")), of_godot_4.replace("Vector2i", "Vector2"));
    insta::assert_snapshot!(of_godot_4);

    let project = "config_version=5\n[autoload]\nBoard=\"*res://scripts/board.gd\"\n";
    let (_, of_autoload) = init(&game_with(&[("project.godot", project), ("scripts/board.gd", code)]), "rules.gd");
    assert!(of_autoload.contains("var state = Board\n") && !of_autoload.contains(".new()"), "{of_autoload}");
    let by_number = code.replace("(level)", "(n)").replace("level[", "LEVELS[n][") + "const LEVELS = []\n";
    assert!(module(5, &by_number).contains("state.load_level(BOARD_SCRIPT.LEVELS.find(level))"));
    assert!(module(4, &by_number).contains("var list = BOARD_SCRIPT.LEVELS\n\tlist[0] = level"));
}

#[test]
fn levels_that_code_builds_are_exported_and_no_file_is_listed() {
    let levels = "const make = (id, gap) => ({ id, par: 2 + 2 * gap, map: ['@' + '.#'.charAt(gap) + 'E', '...'] });
        export function buildLevels() {
          const all = []; for (const i of [0, 1]) all.push(make('ab'[i], i)); return all; }";
    let game = Game::new().with("game.mjs", CLASS).with("maker.mjs", levels);
    assert_eq!(confirm(&game, "rules.mjs"), "rules = rules.mjs");
}

#[test]
fn levels_without_boards_are_found_by_their_pars() {
    let code = "export const createGame = (level) => ({ total: 1, goal: level.goal });
        export const legalMoves = (game) => ['add', 'double'];
        export const play = (game, move) => ({ ...game, total: move == 'add' ? game.total + 1 : game.total * 2 });
        export const isSolved = (game) => game.total == game.goal;";
    let levels = r#"[{"id": "a", "par": 2, "goal": 4}, {"id": "b", "par": 4, "goal": 10}]"#;
    let game = Game::new().with("data/puzzles.json", levels).with("game.mjs", code);
    assert_eq!(confirm(&game, "rules.mjs"), "files = [data/puzzles.json]; rules = rules.mjs");
}
