//! Tests of how `pargate init` accounts for a repository's files.

use crate::game::{Game, column, files_in, with_boards};
use crate::init::{MOVES, init_settings, pack, with_pars};
use crate::init_questions::config_with_question;

#[test]
fn a_folder_or_a_glob_is_written_unless_it_would_take_in_something_else() {
    let files_of = |names: &[&str], other: &[(&str, &str)]| {
        let game = names.iter().fold(Game::new(), |game, name| game.with(name, with_boards("ONE_TEXT")));
        let game = other.iter().fold(game, |game, (name, text)| game.with(name, with_boards(text)));
        init_settings(&game, &vec!["1"; names.len()]).split(';').next().unwrap().to_owned()
    };
    assert_eq!(files_of(&["levels/a.txt"], &[]), "files = [levels]");
    assert_eq!(files_of(&["levels/easy/a.txt", "levels/hard/a.txt"], &[]), "files = [levels]");
    assert_eq!(files_of(&["data/a.txt", "data/b.txt"], &[]), "files = [data/*.txt]");
    assert_eq!(files_of(&["data/level1.txt"], &[]), "files = [data/level[0-9]*.txt]");
    assert_eq!(files_of(&["data/a.txt"], &[]), "files = [data/a.txt]");
    assert_eq!(files_of(&["maps/a.txt"], &[("maps/art.json", "{cut off")]), "files = [maps/*.txt]");
    let ignored = [(".gitignore", "old.txt"), ("maps/old.txt", "TWO_TEXT")];
    assert_eq!(files_of(&["maps/a.txt"], &ignored), "files = [maps/a.txt]");
}

#[test]
fn tests_and_documents_are_excluded_with_a_reason() {
    let game = with_pars("par", MOVES)
        .with("tests/a/one.json", with_boards("[ONE]"))
        .with("README.md", with_boards("ONE_TEXT"))
        .with("data/final-test.json", with_boards(r#"[{"par": 1, "rows": ONE}]"#));
    init_settings(&game, &["1", "3", "23", "6"]);
    let excluded = "exclude = [\n  \"tests\", # it looks like a test\n  \"README.md\", # it looks like a document\n]";
    assert!(game.read("pargate.toml").contains(excluded), "{}", game.read("pargate.toml"));
}

#[test]
fn the_boards_of_unit_tests_in_a_source_file_are_no_levels() {
    let code = "fn play() {}\n\n#[cfg(test)]\nmod tests {\n    fn check() { Board::parse(&ONE); }\n}";
    let game = with_pars("par", MOVES).with("src/board.rs", with_boards(code));
    assert!(init_settings(&game, &MOVES).contains("src/board.rs, # it looks like a test"));
}

#[test]
fn a_game_may_live_in_docs_but_levels_that_are_only_in_tests_are_a_question() {
    let site = Game::new().with("docs/rooms.txt", with_boards("ONE_TEXT")).with("test/a.txt", with_boards("TWO_TEXT"));
    assert!(init_settings(&site, &["1"]).starts_with("files = [docs/rooms.txt]"));
    let game = Game::new().with("test/a.txt", with_boards("TWO_TEXT"));
    assert!(game.pargate("init").stdout.contains("seem to be in tests"));
    game.assert_gate("", 2, "unanswered@3");
}

#[test]
fn levels_are_left_out_without_a_question_only_if_their_path_follows_a_convention() {
    let game_with = |name: &str| with_pars("par", MOVES).with(name, with_boards("ONE_TEXT"));
    for name in ["five-min-puzzles.xsb", "license-to-push.xsb", "levels/final-test.xsb"] {
        let game = game_with(name);
        assert_eq!(game.pargate("init").code, 0);
        assert_eq!(column(&game.report(""), "status"), ["ok"; 4], "{name}");
    }
    for name in ["levels/test-chambers/a.xsb", "levels/target/a.xsb", "levels/a.md", "test_rooms/a.xsb", "test.xsb"] {
        config_with_question(&game_with(name), "Does the game ship these levels?");
    }
    for name in ["unit_tests/a.xsb", "levels/README.md", "build/levels/a.xsb", "guide/rules.md"] {
        init_settings(&game_with(name), &MOVES);
    }
    let rooms = pack("# .$@", |_, rows| rows.join("\n") + "\n\n");
    let site = Game::new().with("docs/rooms.txt", rooms).with("template.txt", with_boards("ONE_TEXT"));
    config_with_question(&site, "has more levels than the rest");
}

#[test]
fn a_symbol_or_a_par_is_noticed_in_the_last_of_many_files() {
    let game_ending_with = |last: &str| {
        let name = |number: usize| format!("levels/{number}.json");
        let game = (1..70).fold(Game::new(), |game, it| game.with(&name(it), with_boards(r#"{"rows": TWO}"#)));
        game.with(&name(70), with_boards(last))
    };
    config_with_question(&game_ending_with(r#######"{"rows": ["######", "#@$T.#", "######"]}"#######), "Is `T`");
    let game = game_ending_with(r#"{"best": 7, "rows": TWO}"#);
    config_with_question(&game, "`best`");
}

#[test]
fn a_file_with_levels_that_cannot_be_read_stops_the_gate() {
    let scene = "[node name=\"Map\" type=\"TileMap\"]\nlayer_0/tile_data = PackedInt32Array(0, 0, 0)\n";
    for (name, text, advice) in [
        ("Rooms.swift", "let rooms = [ONE_ROWS]", "pargate validate -"),
        ("level_9.tscn", scene, "export its levels as JSON"),
        ("extra.yaml", "rows: [TWO_ROWS", "line 1"),
    ] {
        let game = with_pars("par", MOVES).with(name, with_boards(text)).with("title.tscn", scene);
        let output = game.pargate("init").stdout;
        assert!(output.contains(&format!("{name} may hold levels")) && output.contains(advice), "{output}");
        assert!(output.contains("Left out:\n  - title.tscn: it is a Godot scene"), "{output}");
        game.assert_gate("", 2, "unanswered@3");
    }
}

#[test]
fn a_named_file_is_the_only_one_proposed_and_the_whole_repository_explains_it() {
    let game = with_pars("par", MOVES)
        .with("art/room.dat", "WWWWW\nWPABW\nWWWWW")
        .with("src/tiles.py", "WALL = 'W'\nBOX = 'A'\nGOAL = 'B'");
    assert_eq!(game.pargate("init art/room.dat").code, 0);
    assert!(game.read("pargate.toml").contains("files = [\"art/room.dat\"]\n"));
    game.assert_gate("", 0, "1 ok 1");
}

#[test]
fn an_existing_legend_is_taken_as_given_and_the_proposal_is_only_printed() {
    let config = "exclude = ['old']\nbudget = 5000\n[file.'*.txt'.legend]\nA = 'goal'\nB = 'box'\n";
    let game = Game::new().with("pargate.toml", config).with("room.txt", "WWWWWW\nWP.BAW\nW....W\nWWWWWW");
    game.write("old/room.txt", with_boards("ONE_TEXT"));
    let before = files_in(&game.path(""));
    let output = game.pargate("init");
    assert!(output.code == 2 && files_in(&game.path("")) == before, "{output}");
    let (_, proposal) = output.stdout.split_once("present settings:\n").unwrap();
    assert!(proposal.contains("budget = 5000") && proposal.contains("\"old\""), "{proposal}");
    game.write("pargate.toml", proposal);
    game.assert_gate("", 0, "1 ok 2");
}

#[test]
fn a_small_pack_takes_the_legend_of_a_larger_one() {
    let levels = pack("W.BAP", |index, rows| format!("{{\"par\": {}, \"rows\": {rows:?}}},", MOVES[index]));
    let bonus = r#"[{"rows": ["WWWWWW", "WA..PW", "W.B..W", "W....W", "WWWWWW"]}]"#;
    let game = Game::new().with("main/a.json", format!("[{levels}]")).with("bonus/a.json", bonus);
    assert_eq!(game.pargate("init").code, 0);
    game.assert_gate("bonus/a.json", 1, "1 unsolvable null");
}

#[test]
fn an_ldtk_project_is_listed_with_its_level_files() {
    let game = Game::copy_of("tests/cases/coverage/ldtk-separate-files");
    assert_eq!(game.validate("g.ldtk --fix").code, 0);
    std::fs::remove_file(game.path("pargate.toml")).unwrap();
    let output = game.pargate("init");
    assert!(game.read("pargate.toml").contains("files = [\"g/Yard.ldtkl\", \"g.ldtk\"]\n"), "{output}");
    assert_eq!(game.validate("").code, 0, "{output}");
}
