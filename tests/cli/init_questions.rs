//! Tests of what `pargate init` takes as evidence, and of the questions that it asks without any.

use crate::game::{Game, run, with_boards};
use crate::init::{MOVES, boards_in, init_settings, pack, with_pars};

/// Runs `init`, asserts that it leaves a question which stops the gate, and returns the config.
pub(crate) fn config_with_question(game: &Game, words: &str) -> String {
    let output = game.pargate("init");
    assert!(output.code == 0 && output.stdout.contains(words), "{output}");
    let gate = game.validate("");
    assert!(gate.code == 2 && gate.stdout.contains("error[unanswered]") && gate.stdout.contains(words), "{gate}");
    game.read("pargate.toml")
}

/// Runs `init`, asserts that it writes a starter module which stops the gate, and returns the config.
fn config_with_starter(game: &Game, words: &str) -> String {
    let output = game.pargate("init");
    assert!(output.code == 0 && output.stdout.contains(words), "{output}");
    let gate = game.validate("");
    assert!(gate.code == 2 && gate.stdout.contains("error[unfinished-rules]"), "{gate}");
    game.read("pargate.toml")
}

/// Does as a user would: deletes `unanswered`, and uncomments the settings that come first after `heading`.
fn answer(game: &Game, heading: &str) {
    let config = game.read("pargate.toml");
    let (_, settings) = config.split_once("\n]\n").unwrap();
    let (before, choice) = settings.split_once(heading).unwrap();
    let is_setting = |line: &&str| line.contains(" = ");
    let lines = choice.lines().skip_while(|line| !is_setting(line)).take_while(is_setting);
    let uncommented: String = lines.map(|line| format!("\n{}", &line[2..])).collect();
    game.write("pargate.toml", format!("{before}{uncommented}\n"));
}

/// Returns a game in which any of the numbers 2, 3 and 4 could be the box.
fn ambiguous_game() -> Game {
    let rows = ["1111111", "1000001", "1020301", "1000001", "1004001", "1000001", "1111111"];
    Game::new().with("a.json", format!(r#"[{{"grid": {rows:?}}}]"#))
}

#[test]
fn without_a_terminal_the_readings_are_comments_and_uncommenting_one_answers_the_question() {
    let game = ambiguous_game();
    insta::assert_snapshot!(config_with_question(&game, "Is `2`"));
    answer(&game, "# Choice 1");
    assert_eq!(game.validate("").code, 0);
}

#[cfg(unix)]
#[test]
fn in_a_terminal_the_readings_are_side_by_side_until_one_is_chosen() {
    let answered = |answers: &str| {
        let game = ambiguous_game();
        let mut command = game.command("python3", "-c");
        command.args(["import pty, sys; pty.spawn(sys.argv[1:])", env!("CARGO_BIN_EXE_pargate"), "init"]);
        (run(&mut command, answers).stdout, game.read("pargate.toml"))
    };
    let (_, first) = answered("1\n");
    let (shown, second) = answered("9\n2\n");
    assert_eq!(shown.matches("Type the right choice").count(), 2, "{shown}");
    assert!(shown.lines().any(|line| line.matches("#######").count() > 2), "{shown}");
    assert!(!second.contains("unanswered") && second.contains("\nlegend.\"2\"") && first != second, "{second}");
    assert!(answered("\n").1.contains("unanswered"));
}

#[test]
fn the_code_decides_between_box_and_goal_even_if_a_level_is_then_unsolvable() {
    let board = "WWWWWW\nWA..PW\nW.B..W\nW....W\nWWWWWW";
    for (name, code) in [
        ("tiles.h", "#define BOX 'A'\n#define GOAL 'B'"),
        ("README.md", "- `A`: a box\n- `B`: a goal"),
        ("game.py", "if c == 'W':\n  walls.add(p)\nelif c == 'A':\n  boxes.add(p)\nelif c == 'B':\n  goals.add(p)"),
    ] {
        let game = Game::new().with("room.txt", board).with(name, code);
        let output = game.pargate("init");
        assert!(output.stdout.contains(&format!("According to line 1 of {name}")), "{output}");
        game.assert_gate("", 1, "1 unsolvable null");
    }
}

/// Asserts that `init` takes these files to say that 2 is a box and 3 a goal.
fn assert_two_is_a_box(files: &[(&str, &str)]) {
    let game = files.iter().fold(ambiguous_game(), |game, (name, text)| game.with(name, text));
    let output = game.pargate("init");
    let config = game.read("pargate.toml");
    assert!(config.contains("\nlegend.\"2\" = \"box\"") && !config.contains("unanswered"), "{files:?}\n{output}");
}

#[test]
fn numbers_that_are_named_for_something_else_count_only_if_the_code_uses_them_on_squares() {
    for (name, table, used) in [
        ("a.ts", "enum Sound { Floor, Wall, Box, Goal, Player }", "if (grid[y][x] === Sound.Wall) stop();"),
        (
            "a.js",
            "const preload = ['floor.png', 'wall.png', 'box.png', 'goal.png', 'player.png'];",
            "drawBox(preload[m[y][x]])",
        ),
        ("a.js", "const Z = Object.freeze({\n wall: 1,\n box: 2,\n goal: 3,\n player: 4,\n});", "tile == Z.wall"),
        ("a.py", "class Z(IntEnum):\n  WALL = 1\n  BOX = 2\n  GOAL = 3\n  PLAYER = 4", "if cell != Z.WALL: go()"),
        (
            "a.c",
            "#define COLOR_WALL 1\n#define COLOR_BOX 2\n#define COLOR_GOAL 3\n#define COLOR_PLAYER 4",
            "switch (map[y][x]) {\n  case COLOR_WALL: break;\n}",
        ),
    ] {
        let config = config_with_question(&ambiguous_game().with(name, table), "Is `2` a box");
        assert!(!config.contains("\nlegend"), "{table}");
        assert_two_is_a_box(&[(name, table), (&format!("use.{name}"), used)]);
    }
    assert_two_is_a_box(&[("a.ts", "enum TileType { Floor, Wall, Box, Goal, Player }")]);
    assert_two_is_a_box(&[("a.py", "FLOOR, WALL, BOX, GOAL, PLAYER = range(5)")]);
}

#[test]
fn places_that_contradict_each_other_raise_a_question() {
    let constants = "const WALL = 1, BOX = 2, GOAL = 3, PLAYER = 4;";
    assert_two_is_a_box(&[("a.js", constants)]);
    for (name, text) in [
        ("README.md", "1 = wall, 2 = goal, 3 = box, 4 = player"),
        ("load.py", "if c == 1:\n  walls.add(p)\nelif c == 2:\n  goals.add(p)\nelif c == 3:\n  boxes.add(p)"),
    ] {
        config_with_question(&ambiguous_game().with("a.js", constants).with(name, text), "Is `2`");
    }
}

#[test]
fn a_folder_with_its_own_code_and_boards_does_not_explain_other_levels() {
    let constants = "const WALL = 1, BOX = 2, GOAL = 3, PLAYER = 4;";
    assert_two_is_a_box(&[("main.js", "start();"), ("old/tiles.js", constants)]);
    let old_levels = pack("10324", |_, rows| format!("{{\"grid\": {rows:?}}},"));
    let game = ambiguous_game().with("main.js", "start();").with("old/tiles.js", constants);
    config_with_question(&game.with("old/a.json", format!("[{old_levels}]")), "a.json: Is `2`");
}

#[test]
fn a_sign_of_other_rules_raises_a_question() {
    config_with_question(&with_pars("ice", ["false", "true", "false"]), "the flag `ice`");
    init_settings(&with_pars("tutorial", ["true", "false", "false"]), &MOVES);
    let falling = || with_pars("par", MOVES).with("game.js", "const GRAVITY = 9.8;");
    config_with_question(&falling(), "has gravity, at line 1 of game.js");
    init_settings(&falling().with("README.md", "A Sokoban game."), &MOVES);
    let rooms = pack("#-.$@", |_, rows| rows.join("\n") + "\n\n");
    let game = Game::new().with("rooms.txt", rooms).with("game.js", "// # wall\n// $ box\n// - lava");
    config_with_starter(&game, "`-` is `lava`");
}

#[test]
fn code_that_the_levels_contradict_raises_a_question() {
    let rooms = pack("W.BAP", |_, rows| rows.join("\n") + "\n\n");
    let game = Game::new().with("rooms.txt", rooms).with("old.js", "const BOX = 'P', PLAYER = 'B', GOAL = 'A';");
    assert!(!config_with_question(&game, "rooms.txt: Is").contains("\nlegend"));
}

#[test]
fn a_symbol_that_nothing_explains_is_not_taken_for_floor() {
    let rooms = pack("# .$@", |_, rows| rows.join("\n").replacen(' ', "T", 1) + "\n\n");
    let game = Game::new().with("rooms.txt", &rooms);
    assert!(!config_with_question(&game, "Is `T`").contains("\nlegend"));
    let game = Game::new().with("rooms.txt", &rooms).with("game.lua", "local ICE = 'T'");
    assert!(!config_with_starter(&game, "`T` is `ICE`").contains("legend"));
}

#[test]
fn a_hole_that_works_as_a_goal_is_offered_as_one() {
    let rooms = pack("# OBP", |_, rows| rows.join("\n") + "\n\n");
    let game = Game::new().with("rooms.txt", rooms).with("game.py", "WALL = '#'\nHOLE = 'O'\nBOX = 'B'\nPLAYER = 'P'");
    assert!(!config_with_question(&game, "only the game's name for a goal?").contains("\nlegend"));
    answer(&game, "name for a goal?");
    game.assert_gate("", 0, "1 ok 3, 2 ok 23, 3 ok 6");
}

#[test]
fn run_lengths_are_not_taken_for_tiles() {
    let game = Game::new().with("a.sok", "7#\n#2-.2-#\n#-#$2-#\n#@4-#\n7#\n\n6#|#@$-.#|6#\n");
    assert_eq!(init_settings(&game, &["3", "2"]), "files = [a.sok]; par-policy = solvable; algorithm = any");
}

#[test]
fn flat_sliding_tiles_get_a_width_if_only_one_is_possible() {
    let game = |tiles: &str| Game::new().with("levels.json", format!(r#"[{{"par": 1, "tiles": [{tiles}]}}]"#));
    assert!(init_settings(&game("1, 2, 3, 4, 5, 6, 7, 0, 8"), &["1"]).ends_with("keys.width = 3"));
    let config = config_with_question(&game("1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11"), "How many squares");
    assert!(!config.contains("own rules"), "{config}");
}

#[test]
fn boards_that_fit_no_reading_get_no_legend() {
    let game = Game::new().with("maze.txt", "#######\n#o o o#\n# ###o#\n#o   k#\n##k####\n#   kk#\n#######");
    assert!(!config_with_question(&game, "its own rules").contains("legend"));
}

#[test]
fn a_constructor_is_declared_only_if_it_just_stores_its_arguments() {
    let game_with = |body: &str| {
        let class = format!("export class Level {{ constructor(rows, par) {{ this.rows = rows; {body} }} }}");
        let levels = "import {Level} from './level.js';\nexport default [new Level([ONE_ROWS], 1)];";
        Game::new().with("level.js", class).with("rooms.js", with_boards(levels))
    };
    let output = game_with("this.par = par;").pargate("init");
    assert!(output.stdout.contains("constructors = [\"Level\"]. By their definitions"), "{output}");
    let game = game_with("this.par = par + 2;");
    assert!(!config_with_question(&game, "more than store them, at line 1 of level.js").contains("\nconstructors"));
}

#[test]
fn the_pars_of_a_constructor_that_is_in_question_are_still_found() {
    let levels = pack("# .$@", |index, rows| format!("makeLevel({rows:?}, {}),\n", MOVES[index]));
    let game = Game::new().with("rooms.js", format!("export default [\n{levels}];"));
    let config = config_with_question(&game, "whose definition was not found");
    assert!(config.contains("\npar-policy = \"exact\"\n") && config.contains("\nkeys.par = \"1\"\n"), "{config}");
}

#[test]
fn a_number_that_cannot_be_compared_until_the_legend_is_known_is_a_question_too() {
    let game_with = |member: &str| {
        let game = ambiguous_game();
        game.write("a.json", game.read("a.json").replace("[{", &format!("[{{{member}, ")));
        game
    };
    assert!(!config_with_question(&game_with(r#""n": 6"#), "`n` may be a par").contains("\npar-policy"));
    for member in [r#""id": 1"#, r#""width": 7"#] {
        assert!(!config_with_question(&game_with(member), "Is `2`").contains("may be a par"), "{member}");
    }
}

#[test]
fn numbers_that_may_be_pars_are_read_if_they_are_confirmed_and_otherwise_pointed_out() {
    let settings = init_settings(&with_pars("n", MOVES), &MOVES);
    assert!(settings.ends_with("par-policy = exact; keys.par = n"), "{settings}");
    config_with_question(&with_pars("medals", ["[1, 9]", "[2, 9]", "[1, 9]"]), "`medals` looks like a par");
    config_with_question(&with_pars("optimal", ["5", "30", "9"]), "`optimal` is above the shortest solution");
    config_with_question(&with_pars("limit", ["50", "50", "50"]), "`limit` may be a par or a limit");
    config_with_question(&with_pars("n", ["5", "30", "9"]), "`n` may be a par or a limit");
    init_settings(&with_pars("score", ["100", "300", "200"]), &MOVES);
    let best = MOVES.map(|moves| format!(r#"{{"moves": {moves}, "time": 30}}"#));
    let settings = init_settings(&with_pars("best", best.each_ref().map(String::as_str)), &MOVES);
    assert!(settings.ends_with("keys.par = best.moves"), "{settings}");

    let boards = pack("# .$@", |_, rows| format!("{rows:?},"));
    let game = Game::new().with("a.js", format!("const LEVELS = [{boards}], PARS = [3, 23, 6];"));
    assert!(game.pargate("init").stdout.contains("`PARS` looks like the levels' pars"));
}

#[test]
fn a_second_arrangement_of_tiles_is_the_goal_only_if_the_pars_say_so() {
    let level = |par| format!(r#"[{{"par": {par}, "board": [[1, 0], [2, 3]], "end": [[0, 1], [2, 3]]}}]"#);
    let settings = init_settings(&Game::new().with("a.json", level(1)), &["1"]);
    assert!(settings.ends_with("keys.goal = end"), "{settings}");
    config_with_question(&Game::new().with("a.json", level(4)), "Is `end` the arrangement");
}

#[test]
fn the_layout_is_the_one_under_which_walls_enclose_the_boards() {
    let digits = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(", ");
    let [first, _, third] = boards_in("10234");
    let flat = |rows: &[String]| format!("[{}]", Vec::from_iter(rows.iter().map(digits)).join(", "));
    let constants = "const FLOOR = 0, WALL = 1, GOAL = 2, BOX = 3, PLAYER = 4;";
    let code = format!("{constants}\nconst LEVELS = [{{map: {}}}];", flat(&first));
    assert!(init_settings(&Game::new().with("a.js", code), &["3"]).contains("keys.width = 7"));

    let three = format!("{constants}\nconst LEVELS = [{0}, {1}, {0}];", flat(&first), flat(&third));
    assert!(init_settings(&Game::new().with("a.js", three), &["3", "6", "3"]).contains("keys.width = 7"));

    let lines = Game::new().with("a.txt", first.concat() + "\n").with("a.js", constants);
    assert!(init_settings(&lines, &["3"]).contains("keys.width = 7"));
    let string = Game::new().with("a.js", format!("{constants}\nconst ROOM = '{}';", first.concat()));
    assert!(init_settings(&string, &["3"]).contains("keys.width = 7"));

    let with_own_width = |rows: &[String]| format!("{{width: 7, squares: '{}'}}", rows.concat());
    let [one, _, other] = boards_in("# .$@").map(|rows| with_own_width(&rows));
    let game = Game::new().with("a.js", format!("const ROOMS = [{one}, {other}];"));
    assert!(init_settings(&game, &["3", "6"]).ends_with("keys.rows = squares"));

    let tabs = "########\n#@ $ . #\n#####  #\n\t####\n";
    assert!(init_settings(&Game::new().with("a.xsb", tabs), &["3"]).contains("tab-width = 4"));

    let layer = |keep: &str| Vec::from_iter(third.iter().map(|row| row.replace(|it| !keep.contains(it), "0")));
    let code = format!("{constants}\nconst LEVELS = [{{base: {:?}, things: {:?}}}];", layer("12"), layer("34"));
    assert!(init_settings(&Game::new().with("a.js", code), &["6"]).contains("keys.layers = [base, things]"));
}

#[test]
fn previews_and_layers_of_decoration_are_ignored() {
    let levels = with_boards(r#"{"levels": [{"par": 1, "rows": ONE}], "preview": TWO}"#);
    assert!(init_settings(&Game::new().with("a.json", levels), &["1"]).ends_with("keys.ignore = [preview]"));

    let map = Game::copy_of("tests/cases/init/two-floor-tiles").read("a.tmx").replace("\"ground\"", "\"decor\"");
    assert!(init_settings(&Game::new().with("a.tmx", &map), &["3"]).ends_with("keys.ignore = [decor]"));

    for name in ["Decorative Walls (collision)", "Shadow Portals"] {
        let game = Game::new().with("a.tmx", map.replace("decor", name));
        assert_eq!(game.pargate("init").code, 0);
        assert!(!game.read("pargate.toml").contains("keys.ignore"), "{name}");
    }
}
