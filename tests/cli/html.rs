//! Tests of the HTML report's static markup. The tests in tests/web cover its script.

use serde_json::json;

use crate::game::{Game, THREE_STEPS};

/// Returns each board of the HTML report as the `[x, y]` of its marked squares, followed by its rows.
fn boards(game: &Game, flags: &str) -> Vec<String> {
    let page = game.validate(&format!("--format html {flags}")).stdout;
    let board = |rest: &str| rest.split_once("</pre>").unwrap().0.replace("\">\n", " ").replace('\n', "|");
    page.split("<pre class=board data-faults=\"").skip(1).map(board).collect()
}

#[test]
fn a_fault_is_marked_on_its_board() {
    for (level, marked) in [
        (json!({"rows": "#####|#X@X#|#$._#"}), "[[1, 1], [3, 1]] #####|#X@X#|#$. #"),
        (json!({"rows": "######|#@$.@#|######"}), "[[1, 1], [4, 1]] ######|#@$.@#|######"),
        (json!({"rows": "######|#@$.$#|######"}), "[[2, 1], [4, 1]] ######|#@$.$#|######"),
        (json!({"rows": "######|#+$.*#|######"}), "[[1, 1], [3, 1]] ######|#+$.*#|######"),
        (json!({"rows": "# # # # #|# @ $ . -|# # # # #"}), "[[8, 1]] # # # # #|# @ $ .  |# # # # #"),
        (json!({"rows": "######|#@$ .#|######", "solution": "ru"}), "[[2, 1]] ######|#@$ .#|######"),
        (json!({"rows": "02 01|03 00"}), "[[0, 0], [1, 0]] 2 1|3 _"),
        (json!({"rows": "1 1|3 _"}), "[[1, 0], [0, 0]] 1 1|3 _"),
    ] {
        assert_eq!(boards(&Game::new().with("levels.json", level.to_string()), ""), [marked], "{level}");
    }
}

#[test]
fn a_map_or_a_grid_of_numbers_with_an_unknown_tile_is_drawn() {
    let layer = json!({"type": "tilelayer", "name": "a", "width": 5, "height": 1, "data": [1, 2, 3, 9, 4]});
    let map = json!({"type": "map", "orientation": "orthogonal", "width": 5, "height": 1, "tilewidth": 8,
        "tileheight": 8, "tilesets": [], "layers": [layer]});
    let legend = "[legend]\n1 = 'wall'\n2 = 'player'\n3 = 'box'\n4 = 'goal'";
    let game = Game::new().with("a.tmj", map.to_string()).with("pargate.toml", legend);
    assert_eq!(boards(&game, "a.tmj"), ["[[3, 0]] #@$?."]);
    let game = game.with("a.json", json!({"rows": [[1, 1, 1, 1, 1], [1, 2, 3, 77, 4]]}).to_string());
    assert_eq!(boards(&game, "a.json"), ["[[3, 1]] #####|#@$?."]);
}

#[test]
fn a_goal_is_shown_in_standard_notation_with_its_own_faults() {
    let levels = r#"[{"par": 1, "rows": "01 02|00 03", "goal": "00 02|01 03"}, {"rows": "1 _", "goal": "1 7|_ 2"}]"#;
    let game = Game::new().with("levels.json", levels);
    assert_eq!(boards(&game, ""), ["[] 1 _", "[[1, 0]] 1 7|_ 2", "[] 1 2|_ 3", "[] _ 2|1 3"]);
}

#[test]
fn skipped_and_excluded_files_are_listed() {
    let game = Game::with_levels(&[(r#""par": 3"#, THREE_STEPS)])
        .with("notes.json", "{}")
        .with("drafts/a.xsb", "")
        .with("old.xsb", "")
        .with("old.png", b"\x89PNG\r\n\x1A\n\0\0\0\x01")
        .with("pargate.toml", "exclude = ['drafts', 'old.*']");
    let listed = |paths: &str| {
        let page = game.validate(&format!("--format html {paths}")).stdout;
        let item = |rest: &str| rest.split_once("</li>").unwrap().0.replace("<code>", "").replace("</code>", "");
        page.split("<li><code>").skip(1).map(item).collect::<Vec<_>>()
    };
    assert_eq!(
        listed("."),
        ["./notes.json was skipped: it holds no board", "./drafts is under exclude", "./old.xsb is under exclude"]
    );
    assert_eq!(listed("levels.json old.xsb ./old.xsb").len(), 1);
    assert_eq!(listed("levels.json old.xsb"), ["old.xsb is under exclude"]);
}

#[test]
fn the_heading_distinguishes_undecided_from_wrong() {
    let heading = |par: &str, flags: &str| {
        let page = Game::with_levels(&[(par, THREE_STEPS)]).validate(&format!("--format html {flags}")).stdout;
        page.split_once("<h1 ").unwrap().1.split_once("</h1>").unwrap().0.to_owned()
    };
    assert_eq!(heading(r#""par": 5"#, ""), r#"class="wrong">The gate fails"#);
    assert_eq!(
        heading(r#""par": 3"#, "--budget 1"),
        r#"class="undecided">The gate fails, because some levels are undecided"#
    );
}

#[test]
fn witnesses_are_readable_without_the_script() {
    let levels = r########"{"par": 3, "solution": "LrR", "rows": ["#######", "#.$@$.#", "#######"]}"########;
    let game = Game::new().with("levels.json", levels);
    let card = |flags: &str| {
        let page = game.validate(&format!("--format html {flags}")).stdout;
        page.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0.to_owned()
    };
    let failed = card("--max-solutions 1");
    assert!(failed.contains(r#"data-tags="assertion-failed failing many-solutions""#), "{failed}");
    for part in ["<li><mark>L</mark></li><li>r</li>", "<li><mark>R</mark></li><li>l</li>", "They part at move 1."] {
        assert!(failed.contains(part), "{part}: {failed}");
    }
    let counted = card("--count-solutions");
    assert!(counted.contains("par 3, shortest 3 moves, 2 shortest solutions<") && !counted.contains("<h3>"));
    assert!(card("").contains("par 3, shortest 3 moves<"));
    assert!(card("--count-solutions --budget 1").contains("number of shortest solutions undecided<"));
}

#[test]
fn a_witness_beyond_the_limit_on_an_animation_is_not_played() {
    const WIDTH: usize = 203;
    // The player has to walk more than 20,000 steps along a winding corridor before the first push.
    let wall = "#".repeat(WIDTH);
    let corridor = format!("#{}#", " ".repeat(WIDTH - 2));
    let with = |row: &str, at: usize, tiles: &str| format!("{}{tiles}{}", &row[..at], &row[at + tiles.len()..]);
    let mut rows = vec![wall.clone(), with(&corridor, 1, "@")];
    for turn in 0..101 {
        rows.extend([with(&wall, if turn % 2 == 0 { WIDTH - 2 } else { 1 }, " "), corridor.clone()]);
    }
    rows.extend([with(&wall, 3, " "), with(&wall, 1, ".$ $."), wall.clone()]);
    let game = Game::new().with("levels.json", json!({"rows": rows}).to_string());
    let page = game.validate("--format html --max-solutions 1 --algorithm bfs").stdout;
    assert!(page.contains("These moves are too many to play here.") && page.contains("They part at move 20"));
    assert!(!page.contains("data-changes=\"[[") && !page.contains("<ol"));
}
