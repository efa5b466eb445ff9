//! Tests of a number in place of a path for `keys.width` and `keys.height`.

use crate::game::{Game, assert_outcomes};

const LEGEND: &str =
    "par-policy = 'solvable'\nlegend = {0 = 'floor', 1 = 'wall', 2 = 'player', 3 = 'box', 4 = 'goal'}\n";
const FAR: &str = "1,1,1,1,1,1,1,2,3,0,4,1,1,1,1,1,1,1";
const NEAR: &str = "1,1,1,1,1,1,1,0,2,3,4,1,1,1,1,1,1,1";

#[test]
fn a_constant_width_splits_a_flat_board_into_rows() {
    let [far, near] = [FAR, NEAR].map(|cells| cells.replace(',', ""));
    assert_outcomes(
        &format!("{LEGEND}keys.width = 6"),
        &[
            ("l.json", &format!(r#"{{"width": 640, "map": [{FAR}]}}"#), "l ok 2"),
            ("l.json", &format!("[{FAR}]"), "l ok 2"),
            ("l.json", &format!("[[{FAR}], [{NEAR}]]"), "1 ok 2, 2 ok 1"),
            ("l.json", &format!(r#"["{far}", "{near}"]"#), "1 ok 2, 2 ok 1"),
            ("l.json", r#"[{"rows": TWO}, {"rows": ONE}]"#, "1 ok 2, 2 ok 1"),
            ("l.js", &format!("const all = [[{FAR}], [{NEAR}]];"), "1 ok 2, 2 ok 1"),
            ("l.lua", &format!("room = '{far}'"), "l ok 2"),
            ("l.txt", &format!("{far}\n{near}\n"), "1 ok 2, 2 ok 1"),
            ("l.csv", &format!("{FAR}\n{NEAR}\n"), "1 ok 2, 2 ok 1"),
        ],
    );
}

#[test]
fn a_flat_board_with_the_wrong_number_of_cells_is_invalid() {
    let long = format!("[{FAR},1,1,1,1,1,1]");
    let cases = [("l.json", &*format!("[{FAR},1]"), "l invalid null no-board"), ("l.json", &long, "l ok 2")];
    assert_outcomes(&format!("{LEGEND}keys.width = 6"), &cases);
    let cases = [("l.json", &*format!("[{FAR}]"), "l ok 2"), ("l.json", &long, "l invalid null no-board")];
    assert_outcomes(&format!("{LEGEND}keys.width = 6\nkeys.height = 3"), &cases);
    assert_outcomes(&format!("{LEGEND}keys.height = 3"), &cases[..1]);
}

#[test]
fn a_constant_size_fills_a_board_without_a_border() {
    let level = [("l.json", r#"{"rows": ["$@.", " "]}"#, "l unsolvable null")];
    assert_outcomes("par-policy = 'solvable'\nedge = 'wall'\nkeys.width = 3", &level);
    let config = "par-policy = 'solvable'\nedge = 'wall'\nkeys.width = 4\nkeys.height = 2";
    assert_outcomes(config, &[("l.json", r#"{"rows": [".@$", " "]}"#, "l ok 6")]);
}

#[test]
fn a_constant_must_be_a_possible_side() {
    for value in ["0", "-3", "257", "1.5", "true"] {
        Game::new().with("pargate.toml", format!("keys.width = {value}")).assert_gate("", 2, "bad-config@1");
    }
}
