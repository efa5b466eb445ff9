//! Tests of Unity's text assets.

use crate::game::{Game, assert_fixes, assert_outcomes, project};

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
/// The shortest solution of this board is 2 moves.
const ROWS: &str = "  rows:\n  - '######'\n  - '#@$ .#'\n  - '######'\n";
/// The same board in the numbers of [`LEGEND`].
const CELLS: [i64; 18] = [1, 1, 1, 1, 1, 1, 1, 2, 3, 0, -1, 1, 1, 1, 1, 1, 1, 1];
const LEGEND: &str =
    "[legend]\n0 = 'floor'\n1 = 'wall'\n2 = 'player'\n3 = 'box'\n4 = 'goal'\n-1 = 'goal'\n255 = 'goal'";

/// Returns the document of one script. Its own `fields` start on line 9 of a file.
fn object(name: &str, fields: &str) -> String {
    format!(
        "--- !u!114 &11400000\nMonoBehaviour:\n  m_Enabled: 1\n  \
         m_Script: {{fileID: 11500000, guid: 0000000000000000e000000000000000, type: 3}}\n  \
         m_Name: {name}\n  m_EditorClassIdentifier: \n{fields}"
    )
}

fn asset(fields: &str) -> String {
    format!("{HEADER}{}", object("Shed", fields))
}

fn packed(numbers: &[i64], bytes: usize) -> String {
    let digits =
        |number: &i64| number.to_le_bytes()[..bytes].iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>();
    numbers.iter().flat_map(digits).collect()
}

#[track_caller]
fn assert_fields(config: &str, cases: &[(String, &str)]) {
    for (fields, outcome) in cases {
        assert_outcomes(&format!("{config}\n{LEGEND}"), &[("l.asset", &asset(fields), outcome)]);
    }
}

#[test]
fn a_board_is_read_in_each_form_that_unity_gives_a_string() {
    let boards = [
        ROWS,
        "  map: '######\n\n    #@$ .#\n\n    ######'\n",
        "  map: '######\n\n    #@$\n    .#\n\n    ######\n\n'\n  next: {fileID: 0}\n",
        "  map: \"######\\r\\n#@$\n    .#\\r\\n###\\\n    ###\"\n",
        "  rows:\n  - 111111\n  - 123041\n  - 111111\n",
        "  width: 6\n  height: 3\n  map: 111111123041111111\n",
    ];
    for board in boards {
        let text = asset(&format!("  title: \"Caf\\xE9 \u{e9}\"\n  par: 2\n{board}"));
        assert_outcomes(LEGEND, &[("l.asset", &text, "l ok 2"), ("l.asset", &text.replace('\n', "\r\n"), "l ok 2")]);
    }
}

#[test]
fn an_asset_may_hold_several_levels() {
    let item = "  - par: 2\n    map: '######\n\n      #@$ .#\n\n      ######\n\n'\n";
    let level = format!("  par: 2\n{ROWS}");
    let objects = [
        object("Pack", "  stages:\n  - {fileID: 1}\n  - {fileID: 2}\n"),
        "--- !u!4 &-17 stripped\nTransform:\n  m_PrefabInstance: {fileID: 0}\n".into(),
        object("Shed", &level),
        object("Barn", &level),
    ];
    let in_text_asset = "--- !u!49 &5\nTextAsset:\n  m_Script: \"#####\\n#@$.#\\n#####\"\n";
    assert_outcomes(
        "",
        &[
            ("l.asset", &asset(&format!("  levels:\n{item}{item}")), "1 ok 2, 2 ok 2"),
            ("l.asset", &format!("{HEADER}{}", objects.concat()), "Shed ok 2, Barn ok 2"),
            ("l.asset", &(asset(&level) + in_text_asset), "l ok 2, unread-level@16"),
        ],
    );
}

#[test]
fn a_packed_array_is_read_if_the_size_of_its_elements_is_known() {
    for bytes in [1, 2, 4, 8] {
        let flat = format!("  par: 2\n  width: 6\n  tiles: {}\n", packed(&CELLS, bytes));
        let rows: String = CELLS.chunks(6).map(|row| format!("  - cells: {}\n", packed(row, bytes))).collect();
        let setting = format!("packed-bytes = {bytes}");
        assert_fields(
            "",
            &[(format!("{flat}  height: 3\n"), "l ok 2"), (format!("  par: 2\n  width: 6\n  rows:\n{rows}"), "l ok 2")],
        );
        assert_fields("keys.height = 3", &[(flat.clone(), "l ok 2")]);
        assert_fields(&setting, &[(flat, "l ok 2"), (format!("  par: 2\n  rows:\n{rows}"), "l ok 2")]);
    }
}

#[test]
fn a_packed_array_that_may_affect_play_is_never_passed_over() {
    let mut ice = [0; 18];
    ice[9] = 1;
    let cases = [
        (format!("  width: 6\n  tiles: {}\n", packed(&CELLS, 4)), "`packed-bytes = 4`"),
        (format!("  par: 2\n  width: 6\n  tiles: {}\n", packed(&CELLS, 4)), "`packed-bytes = 4`"),
        (format!("  stuff: {}\n", packed(&CELLS, 1)), "`packed-bytes = 4`"),
        (format!("  lines:\n  - a: {0}\n  - a: {0}\n", packed(&CELLS[6..12], 4)), "`packed-bytes = 4`"),
        (format!("  par: 2\n{ROWS}  ice: {}\n", packed(&ice, 1)), "`packed-bytes = 4`"),
        (format!("  par: 2\n  width: 6\n  height: 3\n{ROWS}  ice: {}\n", packed(&ice, 1)), "`keys.layers"),
        (format!("  width: 6\n  height: 3\n  stuff: {}\n", packed(&CELLS, 4)), "`keys.rows`"),
    ];
    for (fields, advice) in cases {
        let game = Game::new().with("levels/l.asset", asset(&fields)).with("pargate.toml", LEGEND);
        game.write("levels/good.asset", asset(&format!("  par: 2\n{ROWS}")));
        let output = game.validate("");
        assert!(output.code == 2 && output.stdout.contains(advice), "{fields}: {output}");
    }
    let decor = format!("  par: 2\n{ROWS}  decor: {}\n  medals: {}\n", packed(&CELLS, 4), packed(&[2, 5, 9], 4));
    assert_fields("keys.ignore = ['decor']", &[(decor, "l ok 2")]);
}

#[test]
fn a_short_packed_array_under_the_key_of_a_piece_is_not_passed_over() {
    for pieces in ["boxes: 09000000", "goals: 0a", "walls: 10000000", "player: 0201", "crates: 0300000001000000"] {
        assert_fields("", &[(format!("  par: 2\n{ROWS}  {pieces}\n"), "unread-level@14")]);
    }
    let room = "  par: 2\n  rows:\n  - '######'\n  - '#    #'\n  - '######'\n";
    let points = format!("{room}  player: 0101\n  boxes: 0201\n  goals: 0401\n");
    assert_fields("", &[(points.clone(), "unread-level@14"), (format!("  par: 2\n{ROWS}  boxes: 1\n"), "l ok 2")]);
    assert_fields("packed-bytes = 1", &[(points, "l ok 2")]);

    let walls = packed(&CELLS.map(|cell| i64::from(cell == 1)), 1);
    let game = Game::new().with("levels/a.asset", asset(&format!("  par: 2\n{ROWS}")));
    game.write("levels/camera.asset", asset("  start: 10\n  target: 25\n"));
    game.assert_gate("", 0, "a ok 2");
    game.write("levels/b.asset", asset(&format!("  walls: {walls}\n  boxes: 08000000\n  goals: 0a000000\n")));
    game.assert_gate("", 2, "a ok 2, unread-level@9");
}

#[test]
fn star_limits_that_are_as_long_as_the_board_ask_for_the_size_of_their_elements() {
    let room = "  par: 2\n  rows:\n  - '######'\n  - '#@$ .#'\n  - '######'\n  - '######'\n";
    let size = "  width: 6\n  height: 4\n";
    let three = packed(&[2, 5, 9], 4);
    let six = packed(&[2, 3, 4, 5, 6, 7], 4);
    let cases = [
        ("", format!("{room}  stars: {three}\n")),
        ("", format!("{room}{size}  stars: {three}\n")),
        ("", format!("{room}{size}  stars: {six}\n")),
        ("keys.stars = 'stars'", format!("{room}{size}  stars: {three}\n")),
        ("keys.stars = 'stars'", format!("{room}  stars: {}\n", packed(&[2, 5], 4))),
    ];
    for (config, fields) in cases {
        let output = Game::new().with("pargate.toml", config).with("l.asset", asset(&fields)).validate("l.asset");
        assert!(output.code == 2 && output.stdout.contains("`packed-bytes = 4`"), "{fields}: {output}");
        assert_fields(&format!("{config}\npacked-bytes = 4"), &[(fields, "l ok 2")]);
    }
}

#[test]
fn syntax_that_unity_reads_differently_is_refused() {
    assert_fields(
        "",
        &[
            (format!("  par: 2 # or 3\n{ROWS}"), "malformed@9"),
            ("  par: 2\n  map: |\n    ######\n    #@$ .#\n    ######\n".into(), "malformed@10"),
        ],
    );
}

#[test]
fn other_assets_in_a_folder_are_skipped() {
    let settings = format!("{HEADER}--- !u!129 &1\nPlayerSettings:\n  m_StackTraceTypes: {}\n", packed(&CELLS, 4));
    let binary: Vec<u8> = (0..4000_u32).map(|index| if index % 3 == 0 { (index * 7) as u8 } else { 0 }).collect();
    let game = Game::new().with("levels/a.asset", asset(&format!("  par: 2\n{ROWS}")));
    game.write("levels/a.asset.meta", "fileFormatVersion: 2\nguid: 5f1c0a7be3d94c2a8e6b7d0c1f2a3b4c\n");
    game.write("levels/b.asset", settings);
    game.write("levels/c.asset", binary);
    game.write("levels/d.asset", asset("  volume: 0.5\n  hash: 5f1c0a7be3d94c2a8e6b7d0c1f2a3b4c\n"));
    game.assert_gate("", 0, "a ok 2");
}

#[test]
fn fix_changes_a_par_but_adds_no_field() {
    let with_par = |par: &str| asset(&format!("  title: \u{e9}\n  note: 'a\n\n'\n{par}{ROWS}"));
    assert_fixes(
        "",
        &[
            ("l.asset", &with_par("  par: 0\n"), Ok(&with_par("  par: 2\n"))),
            ("l.asset", &with_par(""), Err("public int par")),
        ],
    );
    let stars = with_par(&format!("  stars: {}\n", packed(&[1, 16, 300], 4)));
    assert_fixes("keys.stars = 'stars'\npacked-bytes = 4", &[("l.asset", &stars, Err("packed array"))]);
}

#[test]
fn the_asset_in_the_docs_passes() {
    let page = std::fs::read_to_string(project("docs/levels.md")).unwrap().replace('\r', "");
    let asset = page.split("```yaml\n").find(|block| block.starts_with("%YAML")).unwrap().split("```").next().unwrap();
    assert_outcomes("", &[("shed.asset", asset, "shed ok 3")]);
}
