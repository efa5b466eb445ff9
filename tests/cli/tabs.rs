//! Tests of `tab-width`.

use crate::game::{Game, assert_outcomes};

/// The tabs reach columns 4 and 8 if they are 4 wide, which closes the room.
const ROOM: &str = "#########\n#@\t$ .\t#\n#########\n";

#[test]
fn a_tab_expands_to_the_next_tab_stop() {
    let indented = format!("const room = `\n\t\t{}\t\t\t#####\n\t`;", "#########\n\t\t#@\t$ .\t#\n\t\t#####   #\n");
    assert_outcomes(
        "par-policy = 'solvable'\ntab-width = 4",
        &[
            ("l.xsb", ROOM, "1 ok 4"),
            ("l.xsb", "9#|#@\t$-.\t#|9#", "1 ok 4"),
            ("l.json", &format!("{{\"rows\": {:?}}}", Vec::from_iter(ROOM.lines())), "l ok 4"),
            ("l.js", &indented, "l ok 4"),
        ],
    );
}

#[test]
fn a_trailing_tab_is_floor_where_the_edge_is_a_wall() {
    let config = "par-policy = 'solvable'\nedge = 'wall'\ntab-width = 4";
    assert_outcomes(config, &[("l.xsb", ".@$\t\n\t\n", "1 ok 6")]);
}

#[test]
fn without_a_width_a_tab_is_an_error_that_names_the_setting() {
    let game = Game::new().with("levels/a.xsb", ROOM).with("levels/b.xsb", ROOM);
    game.write("pargate.toml", "par-policy = 'solvable'\n[file.'levels/a.xsb']\ntab-width = 4");
    game.assert_gate("", 1, "1 ok 4, 1 invalid null unknown-tile");
    assert!(game.validate("").stdout.contains("`tab-width = 4`"));
    game.write("pargate.toml", "tab-width = 0");
    game.assert_gate("", 2, "bad-config@1");
}
