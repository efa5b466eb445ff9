//! Tests of `pargate init`, which finds a game's levels and writes a pargate.toml for them.

use crate::game::{Game, column, files_in, with_boards};

/// Three levels whose shortest solutions take 3, 23 and 6 moves, and 1, 4 and 2 pushes.
const BOARDS: [&str; 3] = [
    "#######|#  .  #|# #$  #|#@    #|#######",
    "########|#@ #   #|#  $ $ #|## . . #|########",
    "#######|#.  # #|# $   #|#  #@ #|#######",
];

/// Returns the rows of each of [`BOARDS`], with the five `symbols` in place of wall, floor, goal, box and player.
pub(crate) fn boards_in(symbols: &str) -> [Vec<String>; 3] {
    let symbol = |tile| "# .$@".find(tile).and_then(|index| symbols.chars().nth(index)).unwrap();
    BOARDS.map(|board| board.split('|').map(|row| row.chars().map(symbol).collect()).collect())
}

/// Concatenates the text that `level` makes of the index and the rows of each board from [`boards_in`].
pub(crate) fn pack(symbols: &str, level: impl Fn(usize, Vec<String>) -> String) -> String {
    boards_in(symbols).into_iter().enumerate().map(|(index, rows)| level(index, rows)).collect()
}

/// Returns a game whose data/rooms.json has [`BOARDS`], each with its value from `pars` under `key`.
pub(crate) fn with_pars(key: &str, pars: [&str; 3]) -> Game {
    let levels = pack("# .$@", |index, rows| format!(r#"{{"{key}": {}, "rows": {rows:?}}},"#, pars[index]));
    Game::new().with("data/rooms.json", format!("[{levels}]"))
}

/// Runs `init`, and asserts that the gate then passes with these shortest lengths. Returns the settings that `init`
/// wrote, on one line and without quotes or comments.
pub(crate) fn init_settings(game: &Game, lengths: &[&str]) -> String {
    let output = game.pargate("init");
    assert!(output.code == 0 && game.path("pargate.toml").exists(), "{output}");
    let config = game.read("pargate.toml");
    let gate = game.validate("");
    assert_eq!(gate.code, 0, "{config}\n{gate}");
    let report = game.report("");
    assert_eq!(column(&report, "status"), vec!["ok"; lengths.len()], "{config}");
    assert_eq!(column(&report, "shortest"), lengths, "{config}");
    let settings = config.lines().filter(|line| !line.starts_with('#') && !line.is_empty());
    Vec::from_iter(settings).join("; ").replace('"', "")
}

/// The length in moves of the shortest solution of each of [`BOARDS`].
pub(crate) const MOVES: [&str; 3] = ["3", "23", "6"];

#[test]
fn init_prints_what_it_found_and_writes_a_short_config() {
    let levels =
        pack("X-oBP", |index, rows| format!("  {{title: 'Room {index}', best: {}, plan: {rows:?}}},\n", MOVES[index]));
    let game = Game::new()
        .with("src/rooms.js", format!("export const ROOMS = [\n{levels}];\n"))
        .with("src/main.js", "import {ROOMS} from './rooms.js';\nconst WAYS = [[0, 1], [1, 0], [0, -1], [-1, 0]];")
        .with("test/rooms.test.js", with_boards("check(ONE);"))
        .with("cache/old.json", with_boards("[ONE]"))
        .with(".gitignore", "cache/\n")
        .with("package.json", r#"{"name": "shed"}"#);
    insta::assert_snapshot!(format!("{}\n{}", game.pargate("init").stdout, game.read("pargate.toml")));
    game.assert_gate("", 0, "1 ok 3, 2 ok 23, 3 ok 6");
}

#[test]
fn init_chooses_the_policy_and_metric_that_fit_the_pars() {
    let files = "files = [data/rooms.json]";
    assert_eq!(init_settings(&with_pars("par", MOVES), &MOVES), format!("{files}; par-policy = exact"));
    assert_eq!(init_settings(&with_pars("par", ["5", "30", "6"]), &MOVES), format!("{files}; par-policy = reachable"));
    assert_eq!(
        init_settings(&with_pars("theme", ["1", "1", "2"]), &MOVES),
        format!("{files}; par-policy = solvable; algorithm = any")
    );
    let pushes = ["1", "4", "2"];
    assert_eq!(
        init_settings(&with_pars("par", pushes), &pushes),
        format!("{files}; metric = pushes; par-policy = exact")
    );
    let stars = with_pars("stars", ["[9, 3]", "[40, 23]", "[9, 6]"]);
    assert_eq!(init_settings(&stars, &MOVES), format!("{files}; par-policy = exact; keys.stars = stars"));
}

#[test]
fn a_legend_is_found_for_letters_and_numbers_in_each_kind_of_file() {
    let text = pack("X .*@", |index, rows| format!("; Level {index}\n{}\n\n", rows.join("\n")));
    let legend = "par-policy = solvable; algorithm = any; legend.* = box; legend.X = wall";
    assert_eq!(init_settings(&Game::new().with("maps.txt", &text), &MOVES), format!("files = [maps.txt]; {legend}"));
    let letters = pack("W-oBP", |_, rows| rows.join("\n") + "\n\n");
    assert!(
        init_settings(&Game::new().with("maps.txt", letters), &MOVES).contains("legend.B = box; legend.P = player")
    );
    let in_string = Game::new().with("maps.py", format!("DATA = \"\"\"\n{text}\"\"\"\n"));
    assert_eq!(init_settings(&in_string, &MOVES), format!("files = [maps.py]; {legend}"));

    let cells = |rows: Vec<String>| {
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars().map(String::from)).join(",")))
    };
    let grids = Game::new();
    for (index, rows) in boards_in("51937").into_iter().enumerate() {
        grids.write(&format!("levels/{index}.csv"), cells(rows).join("\n"));
    }
    let numbers = "par-policy = solvable; algorithm = any; legend.1 = floor; legend.3 = box; legend.5 = wall; legend.7 = player; legend.9 = goal";
    assert_eq!(init_settings(&grids, &MOVES), format!("files = [levels]; {numbers}"));
    let tables = pack("51937", |_, rows| format!("{{{{{}}}}},\n", cells(rows).join("}, {")));
    assert_eq!(
        init_settings(&Game::new().with("maps.lua", format!("return {{{tables}}}")), &MOVES),
        format!("files = [maps.lua]; {numbers}")
    );

    let tiled = Game::new().with("shed.tmx", Game::copy_of("tests/cases/tiled").read("zstd.tmx"));
    assert_eq!(
        init_settings(&tiled, &["3"]),
        "files = [shed.tmx]; par-policy = exact; legend.1 = wall; legend.2 = box"
    );
}

#[test]
fn keys_and_rules_are_proposed_where_most_levels_need_them() {
    let elsewhere = with_boards(r#"{"easy": [{"par": 1, "plan": ONE}], "bonus": [{"par": 2, "plan": TWO}]}"#);
    assert_eq!(
        init_settings(&Game::new().with("a.json", elsewhere), &["1", "2"]),
        "files = [a.json]; par-policy = exact; keys.rows = plan; keys.levels = [easy, bonus]"
    );
    let borderless = r#"[{"par": 1, "rows": ["@$.", "--."]}]"#;
    assert_eq!(
        init_settings(&Game::new().with("a.json", borderless), &["1"]),
        "files = [a.json]; spare-goals = true; edge = wall; par-policy = exact"
    );
    let beside = "par: 1\ngrid: ['111111', '100001', '111111']\nme: [3, 2]\nbarrels: [[4, 2]]\npads: [[5, 2]]";
    let settings = init_settings(&Game::new().with("a.yaml", beside), &["1"]);
    assert!(settings.contains("point-origin = 1") && settings.contains("boxes = barrels"), "{settings}");
}

#[test]
fn files_that_need_different_settings_get_their_own_tables() {
    let game = Game::new().with("a.toml", with_boards("par = 1\nrows = ONE")).with("b.xsb", with_boards("TWO_TEXT"));
    assert_eq!(
        init_settings(&game, &["1", "2"]),
        "files = [a.toml, b.xsb]; [file.a.toml]; par-policy = exact; [file.b.xsb]; par-policy = solvable; algorithm = any"
    );
}

#[test]
fn numbered_source_files_share_a_glob_and_a_legend() {
    let game = Game::new().with("src/index.js", "import one from './room1.js';\nexport const levels = [one];");
    for (index, rows) in boards_in("10234").into_iter().enumerate() {
        game.write(&format!("src/room{index}.js"), format!("export default {{par: {}, map: {rows:?}}};", MOVES[index]));
    }
    let legend = "legend.0 = floor; legend.1 = wall; legend.2 = goal; legend.3 = box; legend.4 = player";
    assert_eq!(init_settings(&game, &MOVES), format!("files = [src/room[0-9]*.js]; par-policy = exact; {legend}"));
}

#[test]
fn a_wrong_level_fails_the_gate_until_its_expect_is_uncommented() {
    let game = with_pars("par", ["3", "25", "6"]);
    assert!(game.pargate("init").stdout.contains("level 2 of data/rooms.json: par-mismatch"));
    let outcome = "1 ok 3, 2 par-mismatch 23, 3 ok 6";
    game.assert_gate("", 1, outcome);
    game.write("pargate.toml", game.read("pargate.toml").replace("# [file", "[file").replace("# expect", "expect"));
    game.assert_gate("", 0, outcome);
    assert_eq!(column(&game.report(""), "expected"), ["false", "true", "false"]);
}

#[test]
fn no_setting_is_proposed_that_would_hide_a_broken_level() {
    let assert_fails_after_init = |files: &[(&str, &str)], code: i32, outcome: &str| {
        let game = files.iter().fold(Game::new(), |game, (name, text)| game.with(name, with_boards(text)));
        let output = game.pargate("init");
        assert!(output.code == 0 && game.path("pargate.toml").exists(), "{output}");
        game.assert_gate("", code, outcome);
    };
    let gap_in_wall = r#######"[{"rows": ["######", "#@$. ", "######"]}, {"rows": ONE}]"#######;
    assert_fails_after_init(&[("a.json", gap_in_wall)], 1, "1 invalid null not-enclosed, 2 ok 1");
    let named_numbers =
        "const FLOOR = 0, WALL = 1, GOAL = 2, BOX = 3, PLAYER = 4, frames = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        const levels = [[[1,1,1,1,1,1],[1,2,3,0,4,1],[1,1,1,1,1,1]], [[1,1,1,1,1,1],[1,4,2,0,3,1],[1,1,1,1,1,1]]];";
    assert_fails_after_init(&[("a.js", named_numbers)], 1, "1 ok 2, 2 unsolvable null");
    assert_fails_after_init(&[("a.txt", "WWWWWW\nW.B.PW\nW...GW\nWWWWWW")], 2, "unanswered@3");
    assert_fails_after_init(&[("1.yaml", "rows: ONE"), ("2.yaml", "rows: [TWO_ROWS")], 2, "1 ok 1, malformed@1");
    let added_later = [("a.js", "var levels = [ONE];"), ("b.js", "levels.push(TWO);")];
    assert_fails_after_init(&added_later, 2, "unanswered@3");
}

#[test]
fn a_level_file_that_is_too_large_to_read_is_reported() {
    let game = with_pars("par", MOVES).with("data/huge.json", "");
    std::fs::File::options().write(true).open(game.path("data/huge.json")).unwrap().set_len(100 << 20).unwrap();
    let output = game.pargate("init");
    assert!(output.stdout.contains("Left out:\n  - data/huge.json: "), "{output}");
}

#[test]
fn init_never_overwrites_a_config_and_writes_none_without_levels() {
    let game = with_pars("par", MOVES).with("other/notes.txt", "Nothing yet.");
    assert_eq!(game.pargate("init data").code, 0);
    assert!(game.read("data/pargate.toml").contains(r#"files = ["rooms.json"]"#));
    game.assert_gate("--config data/pargate.toml", 0, "1 ok 3, 2 ok 23, 3 ok 6");
    let before = files_in(&game.path(""));
    for (folder, why) in
        [("data", "never overwrites"), ("other", "`pargate init --own-rules`"), ("absent", "neither a folder")]
    {
        let output = game.pargate(&format!("init {folder}"));
        assert!(output.code == 2 && output.stderr.contains(why), "{output}");
    }
    assert_eq!(files_in(&game.path("")), before);
}

#[test]
fn a_setting_can_be_added_at_the_end_of_the_config() {
    let levels = pack("X-oBP", |index, rows| format!("{{best: {}, plan: {rows:?}}},\n", MOVES[index]));
    let game = Game::new().with("rooms.js", format!("export default [\n{levels}];\n"));
    assert!(init_settings(&game, &MOVES).contains("legend.X = wall"));
    let added = "budget = 0\nlegend.W = 'wall'\nkeys.ignore = ['preview']\n";
    game.write("pargate.toml", game.read("pargate.toml") + added);
    assert_eq!(column(&game.report("--no-cache"), "status"), ["undecided"; 3]);
}
