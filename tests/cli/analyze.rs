//! `pargate analyze`. These need `node`.

use serde_json::json;

use crate::assertions::{HALF_TURN, MAZES, TWO_ORDERS, maze};
use crate::game::{Game, THREE_STEPS, TOO_HARD};

#[test]
fn the_table_has_each_fact_whatever_the_pars_and_assertions() {
    let game = maze("max-solutions = 1\nrequires = ['door']\nexpect = 'invalid'", &MAZES.replace(": 7", ": 70"));
    insta::assert_snapshot!(game.pargate("analyze --allow-run"));
}

#[test]
fn json_has_the_moves_behind_each_fact() {
    let output = maze("", MAZES).pargate("analyze --allow-run --format json");
    let levels = &output.json()["analysis"];
    assert_eq!(output.code, 0);
    assert_eq!(levels[0]["mechanics"], json!([{"name": "door", "needed": true, "bypass": null}]));
    assert_eq!(levels[1]["mechanics"][0]["bypass"], json!(["d", "r", "r", "r", "r", "u"]));
    let pit = json!({
        "file": "levels.json", "id": "pit", "name": null, "verdict": "solvable", "shortest": 3, "solutions": 2,
        "positions": 6, "lost_positions": 1, "lost_share": 1.0 / 6.0, "has_dead_end": true,
        "dead_end": {"moves": ["d"], "length": 1, "nearest": true}, "mechanics": [], "limit": null,
    });
    assert_eq!(levels[2], pit);
}

#[test]
fn a_level_that_cannot_be_analyzed_says_why_and_hides_no_other() {
    let game = Game::with_levels(&[
        (r#""id": "shed""#, THREE_STEPS),
        (r#""id": "orders", "solution": "RlL""#, TWO_ORDERS),
        (r#""id": "turn""#, HALF_TURN),
        (r#""id": "corner""#, "#####|#$@ #|# . #|#####"),
        (r#""id": "twins""#, "######|#@$.@#|######"),
    ]);
    insta::assert_snapshot!(game.pargate("analyze"));
    assert_eq!(game.pargate("analyze --level shed --level turn").code, 0);
}

#[test]
fn a_needed_mechanic_is_listed_even_if_the_positions_are_not_all_counted() {
    let corridor = json!([{"rows": [format!("Sk{}DE", ".".repeat(40))]}]);
    let output = maze("", &corridor.to_string()).pargate("analyze --allow-run --budget 200 --format json");
    let level = &output.json()["analysis"][0];
    assert_eq!((&level["positions"], &level["mechanics"][0]["needed"]), (&json!(null), &json!(true)), "{output}");
}

#[test]
fn a_fact_that_the_budget_leaves_open_is_never_given() {
    let game = Game::with_levels(&[(r#""id": "hall""#, TOO_HARD)]).with("pargate.toml", "algorithm = 'any'");
    let output = game.pargate("analyze --budget 300000 --format json");
    let hall = &output.json()["analysis"][0];
    assert_eq!((output.code, &hall["verdict"], &hall["limit"]), (3, &json!("solvable"), &json!("budget")));
    assert!(["shortest", "solutions", "positions", "lost_share"].iter().all(|fact| hall[fact].is_null()), "{hall}");
    assert!(game.pargate("analyze --budget 300000").stdout.contains("Raise `--budget`"));
}
