//! Tests of notation that is easy to misread: borderless boards, shared goals, stored solutions, titles and labels.

use crate::game::{Game, THREE_STEPS, column, levels, verdicts};

/// Returns the verdicts for a file without an extension, under this config.
fn verdicts_of(content: impl AsRef<[u8]>, config: &str) -> Vec<String> {
    verdicts(&Game::new().with("pack", content).with("pargate.toml", config).report("pack"))
}

const BORDERLESS: &str = "edge = 'wall'\npar-policy = 'solvable'";

#[test]
fn trailing_floor_is_part_of_a_borderless_board() {
    // The player must stand on the empty row below the box to push it up, so dropping that row loses the level.
    for content in [
        "@. \n   \n $ \n   ",
        "A title\n\n@. \r\n   \r\n $ \r\n   \r\n\r\nTitle: A",
        "@. ; the goal\n   \n $      ; the box\n   \n",
        "@.\n--\n-$\nHeight: 4\nWidth: 3",
        "<Level><L>@. </L><L>   </L><L> $ </L><L>   </L></Level>",
        "<Level Width='3' Height='4'><L>@.</L><L></L><L> $</L></Level>",
        r#"{"rows": ["@. ", "   ", " $ ", "   "]}"#,
        r#"{"rows": "@. \n   \n $ \n   \n"}"#,
        r#"{"width": 3, "height": 4, "rows": ["@.", "", " $"]}"#,
        r#"{"cols": 3, "rows": 4, "width": 480, "map": ["@.", "", " $"]}"#,
        r#"{"size": [3, 4], "player": [0, 0], "boxes": [[1, 2]], "goals": [[1, 0]]}"#,
        r#"{"size": {"w": 3, "h": 4}, "levels": [{"player": [0, 0], "boxes": [[1, 2]], "goals": [[1, 0]]}]}"#,
    ] {
        assert!(
            verdicts_of(content, BORDERLESS)[0].ends_with(" ok 6"),
            "{content}: {:?}",
            verdicts_of(content, BORDERLESS)
        );
    }
    let keyed = r#"{"dims": {"down": 4}, "rows": ["@.", "  ", " $"]}"#;
    assert_eq!(verdicts_of(keyed, &format!("{BORDERLESS}\nkeys.height = 'dims.down'")), ["pack ok 6"]);
}

#[test]
fn a_stated_size_starts_at_0_and_must_hold_the_board() {
    let points = |size: &str| format!(r#"{{{size}"player": [3, 1], "boxes": [[1, 1]], "goals": [[2, 1]]}}"#);
    assert_eq!(verdicts_of(points(""), BORDERLESS), ["pack unsolvable null"]);
    assert_eq!(verdicts_of(points(r#""width": 4, "height": 2, "#), BORDERLESS), ["pack ok 6"]);
    assert_eq!(verdicts_of(points(r#""width": 2, "height": 2, "#), BORDERLESS), ["pack invalid null no-board"]);
    for pixels in [r#""size": 32"#, r#""width": 800, "height": 200"#] {
        assert_eq!(
            verdicts_of(format!(r#"{{{pixels}, "levels": [["@ .", " $ "]]}}"#), BORDERLESS),
            ["1 unsolvable null"]
        );
    }
    assert_eq!(verdicts_of(r#"{"height": 2, "width": 4, "rows": ["", " $.@"]}"#, BORDERLESS), ["pack ok 6"]);
}

#[test]
fn a_line_of_spaces_still_separates_two_boards() {
    assert_eq!(verdicts_of("@$.\n   \n@$ .\n \n#####\n#@$.#\n#####\n  \n", BORDERLESS), ["1 ok 1", "2 ok 2", "3 ok 1"]);
}

#[test]
fn tile_levels_inherit_a_goal_from_an_enclosing_object() {
    for (json, config) in [
        (r#"{"goal": ["_ 1", "2 3"], "levels": [{"id": 1, "rows": ["1 _", "2 3"]}]}"#, ""),
        (r#"{"goal": [[0, 1], [2, 3]], "stages": [["1 _", "2 3"]]}"#, ""),
        (r#"{"goal": "_ 1|2 3", "1": {"rows": ["1 _", "2 3"]}}"#, ""),
        (r#"{"goal": [0, 1, 2, 3], "levels": [{"width": 2, "tiles": [1, 0, 2, 3]}]}"#, ""),
        (r#"{"goal": "1 2|3 _", "worlds": [{"goal": "_ 1|2 3", "stages": [{"rows": "1 _|2 3"}]}]}"#, ""),
        (r#"{"goal": "1 2|3 _", "levels": [{"goal": "_ 1|2 3", "rows": "1 _|2 3"}]}"#, ""),
        (r#"{"target": "_ 1|2 3", "levels": [{"rows": "1 _|2 3"}]}"#, "keys.goal = 'target'"),
        (r#"{"goal": "Put the tiles in order.", "levels": [{"rows": "1 2|_ 3"}]}"#, ""),
    ] {
        assert_eq!(verdicts_of(json, &format!("par-policy = 'solvable'\n{config}")), ["1 ok 1"], "{json}");
    }
    for (around, path) in [
        (r#""goalState": [[0, 1], [2, 3]]"#, "goalState"),
        (r#""defaults": {"goal": "_ 1|2 3"}"#, "defaults.goal"),
        (r#""goal": {"rows": ["_ 1", "2 3"]}"#, "goal.rows"),
    ] {
        let json = format!(r#"{{{around}, "levels": [{{"par": 1, "rows": ["1 _", "2 3"]}}]}}"#);
        let output = Game::new().with("pack", &json).validate("pack");
        assert!(output.code > 0 && output.stdout.contains(&format!("goal = \"{path}\"")), "{output}");
        assert_eq!(verdicts_of(json, &format!("keys.goal = '{path}'")), ["1 ok 1"]);
    }
    assert_eq!(
        verdicts_of(r#"{"goal": "0123", "levels": [{"par": 1, "rows": "1 2|_ 3"}]}"#, ""),
        ["1 invalid null bad-tiles"]
    );
    let goal_with_typo = r#"{"goal": ["_ 1", "2 x"], "levels": [{"par": 1, "rows": ["1 2", "_ 3"]}]}"#;
    assert_eq!(verdicts_of(goal_with_typo, ""), ["1 invalid null bad-tiles"]);
}

#[test]
fn an_ambiguous_stored_solution_is_read_in_the_notation_that_solves_the_level() {
    let board = THREE_STEPS.replace('|', "\n");
    for notes in [
        "Solution: d1R2",
        "Solution: d(R)2",
        "Solution\ndR*R",
        "Solution\n*dR\nR",
        "Solution\n[]LL[ul]\n\nSolution\ndRR",
        "Reverse solution: LLu\nSolution 3/2\nd2R",
    ] {
        let game = Game::new().with("pack", format!("{board}\n{notes}\n\nNext\n{board}"));
        let report = game.report("pack --par-policy solvable");
        assert_eq!(verdicts(&report), ["1 ok null", "2 ok 3"], "{notes}");
        assert_eq!(column(&report, "name"), ["null", "Next"], "{notes}");
    }
    let stored =
        |moves: &str| verdicts_of(levels(&[(&format!(r#""par": 3, "solution": "{moves}""#), THREE_STEPS)]), "");
    assert_eq!(
        ["d1r2", "[]LL", "d1r3", "[1]x]"].map(stored).concat(),
        ["1 ok 3", "1 ok 3", "1 invalid null bad-solution", "1 ok 3"]
    );
}

#[test]
fn a_title_is_found_below_its_board_or_among_comments() {
    for (text, names) in [
        ("T\n; Shed\n\nT\n; Barn", ["Shed", "Barn"]),
        ("My pack\n\nT\nShed\nAuthor: A\n\nT\nBarn\nAuthor: A", ["Shed", "Barn"]),
        ("T\n\nLevel 7\n\nT\n\nLevel 8", ["Level 7", "Level 8"]),
        (";Nivel 4\n;de Ana\nT\n;Nivel 5\n;de Ana\nT", ["Nivel 4", "Nivel 5"]),
        ("; 1\n; by Ann\n\nT\n\n; 2 'Barn'\n; by Ann\n\nT", ["1", "2 'Barn'"]),
        (";Level 1\n;Moves 1\n;1998\nT\n;Level 2\n;Moves 2\nT", ["Level 1", "Level 2"]),
        ("; Pack\n; 2004\n\nT\n; 1\n\nT\n; 2", ["1", "2"]),
        ("Shed\nT\nBarn\nT\nThe end", ["Shed", "Barn"]),
        ("Shed\n\nT\nan easy one\n\nBarn\n\nT\na hard one", ["Shed", "Barn"]),
        ("T\nMoves 31\nTime 12\n\nT\nMoves 17\nTime 9\nTitle: Barn", ["null", "Barn"]),
        ("\0\nT\n\x0C\nT\n\x1A", ["null", "null"]),
    ] {
        let lines = text.split('\n').map(|line| if line == "T" { THREE_STEPS } else { line });
        let game = Game::new().with("pack", lines.collect::<Vec<_>>().join("\n"));
        assert_eq!(column(&game.report("pack"), "name"), names, "{text}");
    }
}

#[test]
fn squares_separated_by_spaces_are_read_and_findings_keep_their_column() {
    assert_eq!(verdicts_of("# # # # # #\n# @ $   . #\n# # # # # #\nPar: 2", ""), ["1 ok 2"]);
    let numbers = "legend = { 0 = 'floor', 1 = 'wall', 2 = 'box', 3 = 'goal', 4 = 'player' }";
    assert_eq!(verdicts_of(r#"{"par": 1, "rows": ["1 1 1 1 1", "1 4 2 3 1", "1 1 1 1 1"]}"#, numbers), ["pack ok 1"]);
    let report = Game::new().with("pack", "# # # # # #\n# @ $ . @ #\n# # # # # #").report("pack");
    assert_eq!(report["levels"][0]["findings"][0]["column"], 3);
}

#[test]
fn a_text_file_may_have_its_own_label_for_par() {
    let text = |notes: &str| format!("{THREE_STEPS}\n{notes}");
    assert_eq!(verdicts_of(text("best moves: 3\nPar: 9"), "keys.par = 'Best Moves'"), ["1 ok 3"]);
    assert_eq!(verdicts_of(text("Par: 3"), "keys.par = 'stars.gold'"), ["1 ok 3"]);
    assert_eq!(verdicts_of(text("Par = 4"), ""), ["1 par-mismatch 3"]);
}

#[test]
fn the_values_of_flags_and_settings_are_case_insensitive() {
    let game = Game::with_levels(&[(r#""par": 9, "kind": " Tiles ""#, "1 2|_ 3")]);
    game.validate("--par-policy REACHABLE --metric Moves --algorithm BFS --format JSON").assert_outcome(0, "1 ok 1");
    let config =
        "par-policy = 'EXACT'\nedge = ' Wall'\nlegend = { O = 'Box_On_Goal' }\n[level.1]\npar-policy = 'Reachable'";
    assert_eq!(verdicts_of(r#"[{"par": 9, "rows": ["@$.O"]}]"#, config), ["1 ok 1"]);
}

#[test]
fn a_row_of_only_floor_is_not_taken_for_a_title_under_any_legend() {
    // The player needs the first row to get behind the box.
    for floor in ['-', 'o', '0'] {
        let config = format!("{BORDERLESS}\n[legend]\n'{floor}' = 'floor'");
        let pack = "-----\n-$@#-\n-.###\n".replace('-', &floor.to_string());
        assert_eq!(verdicts_of(pack, &config), ["1 ok 3"], "{floor}");
    }
}

#[test]
fn a_cell_of_two_characters_is_a_symbol_of_the_legend() {
    let wall = r##"["#", "#", "#", "#", "#", "#"]"##;
    let level = format!(r##"[{{"par": 1, "rows": [{wall}, ["#", "$.", "@", "$", ".", "#"], {wall}]}}]"##);
    let game = Game::new().with("levels.json", level);
    game.assert_gate("", 1, "1 invalid null unknown-tile");
    game.write("pargate.toml", "legend.'$.' = 'box-on-goal'");
    game.assert_gate("", 0, "1 ok 1");
}
