//! Tests of blame: the boxes that make a Sokoban level unsolvable.

use serde_json::json;

use crate::game::{Game, THREE_STEPS, TOO_HARD, column};

/// An unsolvable level: two boxes block each other in a shaft, and a third box is free.
const JAM: &str = "#########|#       #|# $  .  #|#  @    #|###$#####|### #####|###$#####|###.#####|###.#####|#########";

#[test]
fn the_boxes_to_blame_are_marked_with_an_edit_that_frees_them() {
    let game = Game::with_levels(&[(r#""id": "jam""#, JAM)]).with("jam.xsb", JAM.replace('|', "\n"));
    insta::assert_snapshot!(game.validate("jam.xsb levels.json"));
    assert_eq!(game.pargate("solve jam.xsb --format json").json()["blame"], json!([[3, 4], [3, 6]]));
    assert!(game.validate("--format html").stdout.contains(r#"data-faults="[[3, 4], [3, 6]]""#));
}

#[test]
fn blame_needs_no_search_of_a_large_level_and_is_null_without_a_budget() {
    let cornered = TOO_HARD.replacen("#@   ", "#$ @ ", 1).replacen("#             #", "#           . #", 1);
    let game = Game::with_levels(&[(r#""id": "hall""#, &cornered), (r#""id": "fine""#, THREE_STEPS)]);
    assert_eq!(column(&game.report("--budget 1"), "blame"), ["[[1,1]]", "null"]);
    let game = Game::with_levels(&[(r#""id": "jam""#, JAM)]);
    let work = game.report("")["levels"][0]["work"].as_u64().unwrap();
    let level = &game.report(&format!("--budget {}", work + 1))["levels"][0];
    assert_eq!((&level["status"], &level["blame"]), (&json!("unsolvable"), &json!(null)));
}

#[test]
fn an_edit_is_suggested_for_a_level_too_big_to_prove() {
    let cornered = TOO_HARD.replacen("#@   ", "#$ @ ", 1).replacen("#             #", "#           . #", 1);
    let output = Game::with_levels(&[(r#""id": "hall""#, &cornered)]).validate("");
    assert!(output.stdout.contains("to make it solvable, move the box at row 2, column 2 to"), "{output}");
}
