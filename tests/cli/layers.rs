//! Tests of `keys.layers` and of each layer's own legend, and of levels that have a second grid without them.

use crate::game::{Game, assert_outcomes};

const LAYERS: &str = "par-policy = 'solvable'\nkeys.layers = ['ground', 'things']\n";
const LEGENDS: &str = "legend.0 = 'floor'\nlegend.1 = 'wall'\nlegend.2 = 'goal'\n\
    legend.things.1 = 'player'\nlegend.things.2 = 'box'\n";

/// Expands the placeholders for a room, for pieces that win it in two moves or in one, and for an empty layer.
fn grids(text: &str) -> String {
    text.replace("GROUND", "[[1,1,1,1,1,1], [1,0,0,0,2,1], [1,1,1,1,1,1]]")
        .replace("FAR", "[[0,0,0,0,0,0], [0,1,2,0,0,0], [0,0,0,0,0,0]]")
        .replace("NEAR", "[[0,0,0,0,0,0], [0,0,1,2,0,0], [0,0,0,0,0,0]]")
        .replace("EMPTY", "[[0,0,0,0,0,0], [0,0,0,0,0,0], [0,0,0,0,0,0]]")
}

#[track_caller]
fn assert_grids(config: &str, cases: &[(&str, &str, &str)]) {
    let texts: Vec<_> = cases.iter().map(|(_, text, _)| grids(text)).collect();
    let cases: Vec<_> = cases.iter().zip(&texts).map(|(&(name, _, outcome), text)| (name, &**text, outcome)).collect();
    assert_outcomes(config, &cases);
}

#[test]
fn a_square_may_be_a_list_of_one_cell() {
    let row = |row: &str| Vec::from_iter(row.chars().map(|tile| [tile.to_string()]));
    let rows = ["######", "#@$ .#", "######"].map(row);
    let game = Game::new().with("l.js", format!("var room = {{par: 2, mapGrid: {rows:?}}};"));
    game.with("pargate.toml", "keys.rows = 'mapGrid'").assert_gate("l.js", 0, "l ok 2");
}

#[test]
fn layers_add_up_in_any_format_and_shape() {
    assert_grids(
        &format!("{LAYERS}{LEGENDS}"),
        &[
            ("l.json", r#"[{"ground": GROUND, "things": FAR}, {"ground": GROUND, "things": NEAR}]"#, "1 ok 2, 2 ok 1"),
            ("l.json", r#"{"ground": "111111|100021|111111", "things": ["", " 12   ", ""]}"#, "l ok 2"),
            ("l.json", r#"{"width": 6, "ground": GROUND, "things": "000000012000000000"}"#, "l ok 2"),
            (
                "l.json",
                r#"{"ground": GROUND, "things": EMPTY, "player": {"x": 1, "y": 1}, "boxes": [{"x": 2, "y": 1}]}"#,
                "l ok 2",
            ),
            (
                "l.json",
                r#"{"ground": GROUND, "things": {"player": [1, 1], "boxes": [[2, 1]], "goals": [[4, 1]]}}"#,
                "l ok 2",
            ),
            ("l.json", r#"[{"rows": ONE}, {"ground": GROUND, "things": FAR}]"#, "1 ok 1, 2 ok 2"),
            ("l.yaml", "shed:\n  ground: GROUND\n  things: FAR\n", "shed ok 2"),
            ("l.toml", "[[levels]]\nground = GROUND\nthings = FAR\n", "1 ok 2"),
            ("l.py", "ground = GROUND\nthings = FAR\n", "l ok 2"),
            ("l.py", "PAR = 2\nGround = GROUND\nThings = FAR\n", "l ok 2"),
            (
                "l.js",
                "const room = GROUND;\nconst all = [{ground: room, things: FAR}, {ground: room, things: NEAR}];",
                "1 ok 2, 2 ok 1",
            ),
        ],
    );
}

#[test]
fn indices_name_the_grids_of_a_tuple() {
    let legends = "legend.0.0 = 'floor'\nlegend.0.1 = 'wall'\nlegend.0.2 = 'goal'\n\
        legend.1.0 = 'floor'\nlegend.1.1 = 'player'\nlegend.1.2 = 'box'";
    assert_grids(
        &format!("par-policy = 'solvable'\nkeys.layers = ['0', '1']\n{legends}"),
        &[
            ("l.py", "LEVELS = [(GROUND, FAR), (GROUND, NEAR)]", "1 ok 2, 2 ok 1"),
            ("l.json", "[[GROUND, FAR], [GROUND, NEAR]]", "1 ok 2, 2 ok 1"),
            ("l.json", "[[GROUND, FAR],\n[GROUND, FAR, NEAR]]", "1 ok 2, unread-level@2"),
        ],
    );
}

#[test]
fn layers_that_do_not_fit_together_are_refused() {
    assert_grids(
        &format!("{LAYERS}{LEGENDS}"),
        &[
            ("l.json", r#"{"ground": GROUND}"#, "l invalid null no-board"),
            ("l.json", r#"{"ground": GROUND, "things": 3}"#, "l invalid null no-board"),
            ("l.json", r#"{"ground": GROUND, "things": "000000|012000"}"#, "l invalid null no-board"),
            ("l.json", r#"{"ground": GROUND, "things": "00000|01200|00000"}"#, "l invalid null no-board"),
            ("l.json", r#"{"ground": GROUND, "things": "000000|012100|000000"}"#, "l invalid null many-players"),
            ("l.json", r#"{"ground": GROUND, "things": FAR, "more": NEAR}"#, "unread-level@1"),
            ("l.json", r#"{"ground": GROUND, "things": FAR, "bonus": ONE}"#, "l ok 2, unread-level@1"),
            ("l.js", "const all = [{ground: GROUND, things: load()}];", "unread-level@1"),
            ("l.py", "ground = GROUND\nthings = FAR\nthings[1][3] = 2\n", "l ok 2, unread-level@3"),
        ],
    );
}

#[test]
fn a_finding_points_at_the_cell_in_its_own_layer() {
    let finding = |things: &str| {
        let level = grids(&format!("{{\"ground\": GROUND,\n\"things\":\n\"{things}\"}}"));
        let game = Game::new().with("pargate.toml", format!("{LAYERS}{LEGENDS}")).with("levels.json", level);
        game.validate("").stdout
    };
    let in_wall = finding("020000|010000|000000");
    assert!(in_wall.contains("cannot share a square") && in_wall.contains("levels.json:3:3"), "{in_wall}");
    let unknown = finding("000000|012700|000000");
    assert!(unknown.contains(r#"legend.things."7""#) && unknown.contains("levels.json:3:12"), "{unknown}");
}

#[test]
fn a_legend_that_names_no_layer_is_one_error_in_the_config() {
    let level = grids(r#"{"ground": GROUND, "things": FAR}"#);
    let game = Game::new().with("levels/a.json", &level).with("levels/b.json", &level);
    game.write("pargate.toml", format!("{LAYERS}{LEGENDS}legend.thigns.3 = 'box'"));
    game.assert_gate("", 2, "bad-config@8");
    game.write("pargate.toml", LEGENDS);
    assert!(game.validate("levels/a.json").stdout.contains("`keys.layers`"));
}

#[test]
fn a_map_has_a_legend_for_each_layer() {
    let layer = |name: &str, data: &str| {
        format!(r#"<layer name="{name}" width="6" height="3"><data encoding="csv">{data}</data></layer>"#)
    };
    let ground = layer("Ground", "1,1,1,1,1,1,1,0,0,0,2,1,1,1,1,1,1,1");
    let things = layer("Things", "0,0,0,0,0,0,0,1,2,0,0,0,0,0,0,0,0,0");
    let map = |layers: &str| {
        format!(r#"<map orientation="orthogonal" width="6" height="3" tilewidth="8" tileheight="8">{layers}</map>"#)
    };
    let whole = map(&format!(r#"{ground}<group name="game">{things}</group>"#));
    let cases = [("m.tmx", &*whole, "m ok 2"), ("m.tmx", &*map(&ground), "bad-config@5")];
    assert_outcomes(&format!("par-policy = 'solvable'\n{LEGENDS}"), &cases);
    let config = format!("par-policy = 'solvable'\nkeys.layers = ['things', 'ice']\n{LEGENDS}");
    assert_outcomes(&config, &[("m.tmx", &whole, "m invalid null no-board")]);
}

#[test]
fn a_level_does_not_pass_on_one_of_its_grids() {
    let cases = [
        ("l.json", r#"[{"rows": TWO, "ice": NEAR}]"#),
        ("l.json", r#"[{"rows": TWO, "extra": [{"name": "ice", "data": [0,0,0,0,0,0, 0,0,0,1,0,0, 0,0,0,0,0,0]}]}]"#),
        ("l.json", r#"[{"rows": TWO, "ice": "......|...~..|......"}]"#),
        ("l.json", r#######"[{"map": "######|#   .#|######", "things": "------|-@$---|------"}]"#######),
        ("l.json", r#"[{"map": GROUND, "tiles": FAR}]"#),
        ("l.json", r#######"[{"par": 2, "ground": "######|#   .#|######", "things": "------|-@$---|------"}]"#######),
        ("l.json", r#"[{"ground": GROUND, "things": FAR}]"#),
        ("l.js", "const ROOM = TWO;\nconst ICE = [[0,0,0,0,0,0], [0,0,0,1,1,0], [0,0,0,0,0,0]];"),
    ];
    for (name, text) in cases {
        let game = Game::new().with(name, crate::game::with_boards(&grids(text)));
        let output = game.validate(&format!("--par-policy solvable {name}"));
        assert!(output.code != 0 && output.stdout.contains("keys.layers"), "{text}: {output}");
    }
    // In a source file each of these grids is taken for a level, and neither is a valid one.
    let unnamed = "const levels = [{ground: GROUND, things: FAR}];";
    let outcome = "ground invalid null unknown-tile, things invalid null unknown-tile";
    assert_grids("par-policy = 'solvable'", &[("l.js", unnamed, outcome)]);
    assert_grids(
        "par-policy = 'solvable'\nkeys.ignore = ['decor']",
        &[
            ("l.json", r#"[{"rows": TWO, "ice": EMPTY, "decor": NEAR}]"#, "1 ok 2"),
            (
                "l.json",
                r#######"[{"rows": TWO, "solved": "######|#  @*#|######", "hints": ["Go on", "Push!", "Thanks"]}]"#######,
                "1 ok 2",
            ),
        ],
    );
}

#[test]
fn a_second_grid_is_found_whatever_blanks_it_has_lost_or_gained() {
    let layers = [
        r#"["", "   $", ""]"#,
        r#"["", "   ~"]"#,
        r#""|   ~|""#,
        r#"["      ", "   .  ", "      "]"#,
        r#""\n   .\n""#,
        r#"["        ", "   ~    ", "        ", ""]"#,
        "[[], [0, 0, 0, 1], []]",
        "[[0], [0, 0, 0, 1]]",
        "[[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]]",
        "[0, 0, 0, 0, 0, 0, 0, 0, 0, 1]",
    ];
    for layer in layers {
        let in_level = format!(r#"[{{"par": 2, "rows": TWO, "extra": {layer}}}]"#);
        let beside_board = format!("const ROOM = TWO;\nconst EXTRA = {layer};");
        assert_outcomes("", &[("l.json", &in_level, "unread-level@1"), ("l.js", &beside_board, "unread-level@2")]);
    }
    let other_values = [
        r#"["easy", "intro"]"#,
        r#""\n  Push it\n""#,
        r#""/a/b""#,
        "[[0, 1], [2, 1], [3, 1]]",
        "[[0, 0, 255], [255, 0, 0]]",
        "[0, 3, 5]",
        r#"["", "  ", ""]"#,
        r#"["......", "......", "......"]"#,
    ];
    for value in other_values {
        assert_outcomes("", &[("l.json", &format!(r#"[{{"par": 2, "rows": TWO, "extra": {value}}}]"#), "1 ok 2")]);
    }
}
