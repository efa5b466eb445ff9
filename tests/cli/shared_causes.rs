//! Tests of the advice on a failure that most levels share.

use crate::game::Game;

const BLAME: &str = "the settings are the likely cause";
/// The shortest solutions have 3, 4 and 5 moves, and 1, 2 and 3 pushes.
const HALLS: [&str; 3] = ["#@  $.#", "#@  $ .#", "#@  $  .#"];

fn level(row: &str, par: i32) -> String {
    let wall = "#".repeat(row.len());
    format!(r#"{{"par": {par}, "rows": ["{wall}", "{row}", "{wall}"]}}"#)
}

/// Returns a game with the three halls, in each of which `from` is replaced with `to`.
fn halls(config: &str, [from, to]: [&str; 2], pars: [i32; 3]) -> Game {
    let levels: Vec<_> = HALLS.iter().zip(pars).map(|(row, par)| level(&row.replace(from, to), par)).collect();
    Game::new().with("levels.json", format!("[{}]", levels.join(",\n"))).with("pargate.toml", config)
}

#[test]
fn the_setting_is_named_once_in_place_of_advice_on_each_level() {
    const AS_IS: [&str; 2] = ["@", "@"];
    const RIGHT: [i32; 3] = [3, 4, 5];
    let cases = [
        ("", ["@", " "], RIGHT, "`keys.player", "add one"),
        ("keys.player = 'hero'", ["@", " "], RIGHT, "`keys.player` in pargate.toml, which is `hero`", "add one"),
        ("", ["$", " "], RIGHT, "`keys.boxes", "add a box"),
        ("", ["@ ", "@@"], RIGHT, "several players", "keep one"),
        ("", ["@", "P"], RIGHT, "`legend` lacks `P`", "change the board"),
        ("", [" ", "."], RIGHT, r#"`legend."." = "floor"`"#, "each goal needs"),
        ("", ["@ ", "@$"], RIGHT, "`keys.goals", "each box needs"),
        ("", ["#@", " @"], RIGHT, r#"`edge = "wall"`"#, "close the wall"),
        ("legend.'$' = 'goal'\nlegend.'.' = 'box'", AS_IS, RIGHT, "swapped", "to make it solvable"),
        ("", AS_IS, [1, 2, 3], r#"`metric = "pushes"`"#, "set par to"),
        ("par-policy = 'reachable'", AS_IS, [1, 2, 3], r#"`metric = "pushes"`"#, "reachable"),
        ("metric = 'pushes'", AS_IS, RIGHT, r#"`metric = "moves"`"#, "set par to"),
        ("", AS_IS, [5, 9, 20], r#"`par-policy = "reachable"`"#, "set par to"),
        ("", AS_IS, [-7, -7, -7], "`keys.par", "write the length"),
    ];
    for (config, change, pars, setting, absent) in cases {
        let output = halls(config, change, pars).validate("");
        let count = |text: &str| output.stdout.matches(text).count();
        let counts = [count(BLAME), count("see level `1` of levels.json"), count(absent)];
        assert!(output.code == 1 && counts == [1, 2, 0] && count(setting) > 0, "{config} {change:?}: {output}");
    }
}

#[test]
fn missing_pars_get_one_piece_of_advice() {
    let output = halls("", ["@", "@"], [-1; 3]).validate("");
    for advice in ["3 of this file's 3 levels have no par", "`keys.par =", "\"solvable\"", "validate --fix"] {
        assert_eq!(output.stdout.matches(advice).count(), 1, "{advice}: {output}");
    }
}

#[test]
fn the_settings_are_not_blamed_for_what_they_do_not_explain() {
    // One par is wrong; the pars err both ways; the pars are placeholders; the failures are known.
    for (config, pars) in [("", [3, 4, 3]), ("", [9, 3, 8]), ("", [0, 0, 0]), ("expect = 'par-mismatch'", [1, 2, 3])] {
        let output = halls(config, ["@", "@"], pars).validate("");
        let says = |text: &str| output.stdout.contains(text);
        assert!(says("par is") && !says(BLAME) && !says("see level"), "{pars:?}: {output}");
    }
}

#[test]
fn files_of_one_level_count_together_and_json_has_the_same_advice() {
    let game = Game::new();
    for (index, row) in HALLS.iter().enumerate() {
        game.write(&format!("levels/{index}.json"), level(&row.replace("#@", " @"), 3));
    }
    let report = game.report("");
    let help = |index: usize| report["levels"][index]["findings"][0]["help"].as_str().unwrap();
    assert!(help(0).starts_with("3 of this folder's 3 levels") && help(0).contains("edge"), "{report}");
    assert_eq!(help(2), "see level `0` of levels/0.json, which fails in the same way");
}
