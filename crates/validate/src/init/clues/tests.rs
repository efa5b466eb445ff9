use super::vocabulary::{self, Meaning};

/// Returns the largest table in `text`, with each symbol followed by its possible tiles, or by `!` for a mechanic.
fn largest_table(name: &str, text: &str) -> String {
    let describe = |table: &super::SymbolTable| {
        let entries = table.definitions.iter().filter(|definition| definition.meaning != Meaning::Unknown);
        Vec::from_iter(entries.map(|definition| format!("{}={}", definition.symbol, tiles(definition.meaning))))
    };
    let tables = super::Clues::of_file(name, text, name.ends_with(".md")).tables;
    tables.iter().map(describe).rev().max_by_key(Vec::len).unwrap_or_default().join(" ")
}

fn tiles(meaning: Meaning) -> String {
    let standard = meaning.tiles().tiles().map(|tile| tile.standard()).collect::<String>().replace(' ', "_");
    if meaning == Meaning::Mechanic { "!".into() } else { standard }
}

#[test]
fn constants_are_found_in_each_syntax() {
    for (name, text) in [
        ("a.js", "const WALL = 1, BOX = 2, GOAL = 3;"),
        ("a.js", "export const Tile = {\n  wall: 1,\n  crate: 2,\n  target: 3,\n};"),
        ("a.h", "#define WALL 1\n#define BOX 2\n#define TARGET 3"),
        ("a.rs", "const TILE_WALL: u8 = 0x01;\nconst TILE_BOX: u8 = 0x02;\nconst TILE_GOAL: u8 = 0x03;"),
        ("a.go", "const (\n\tWall Cell = 1\n\tBox Cell = 2\n\tGoal Cell = 3\n)"),
        ("A.java", "enum Tile {\n  WALL('1'), BOX('2'), GOAL('3');\n}"),
        ("a.py", "WALL, BOX, GOAL = 1, 2, 3"),
        ("a.py", "WALL, BOX, GOAL = range(1, 4)"),
        ("a.py", "class Tile(IntEnum):\n  WALL = auto()\n  BOX = auto()\n  GOAL = enum.auto()"),
        ("a.js", "let i, WALL = 1, BOX = 2, GOAL = 3;"),
        ("a.py", "QIANG = 1  # 墙\nXIANG = 2  # 箱子\nMUBIAO = 3  # 目标"),
    ] {
        assert_eq!(largest_table(name, text), "1=# 2=$ 3=.", "{text}");
    }
}

#[test]
fn bit_flags_combine() {
    let text = "enum { WALL = 0b0001, BOX = 0b0010, GOAL = 0b0100, PLAYER = 0b1000 };";
    assert_eq!(largest_table("a.c", text), "1=# 2=$ 4=. 8=@ 6=* 12=+");
}

#[test]
fn the_order_of_names_gives_their_numbers() {
    assert_eq!(largest_table("a.ts", "enum Tile { Floor, Wall, Box = 5, Goal }"), "0=_ 1=# 5=$ 6=.");
    assert_eq!(largest_table("a.go", "const (\n\tFloor = iota\n\tWall\n\tBox\n)"), "0=_ 1=# 2=$");
    assert_eq!(largest_table("a.lua", "local art = { floor, wall, box }"), "1=_ 2=# 3=$");
    assert_eq!(largest_table("a.js", "const row = [WALL, FLOOR, BOX, WALL];"), "");
}

#[test]
fn branches_for_the_same_piece_leave_open_which_has_a_goal_under_it() {
    let cases =
        "switch (c) {\n  case 'X': walls.add(p); break;\n  case 'o': case 'O':\n    boxes.add(p);\n    break;\n}";
    assert_eq!(largest_table("a.js", cases), "X=# o=$* O=$*");
    let tests = "if cell == 3:\n    goals.append(p)\nelif cell == 9:\n    portals.append(p)\n";
    assert_eq!(largest_table("a.py", tests), "3=. 9=!");
}

#[test]
fn a_check_for_a_win_does_not_name_its_square() {
    for check in ["if (t == 2 && !hasBox(p)) fail();", "if (t == 2) boxesLeft++;", "if t == 2:\n  if p in boxes: go()"]
    {
        assert_eq!(largest_table("a.js", &format!("if (t == 1) drawWall();\n{check}")), "1=#", "{check}");
    }
}

#[test]
fn comments_and_documents_explain_symbols() {
    assert_eq!(largest_table("a.js", "// 0 = floor, 1 = wall, 2 = box on goal"), "0=_ 1=# 2=*");
    assert_eq!(largest_table("a.lua", "-- tiles: 0 floor 1 wall 7 ice"), "0=_ 1=# 7=!");
    assert_eq!(largest_table("README.md", "| `W` | Wall |\n| `o` | A goal for a box |"), "W=# o=.");
    assert_eq!(largest_table("README.md", "- Wall: `W`\n- Crate: `c`"), "W=# c=$");
    assert_eq!(largest_table("README.md", "A box is pushed onto a goal. I wall off the rest."), "");
}

#[test]
fn a_name_stands_for_every_tile_that_games_use_it_for() {
    for (name, expected) in [
        ("crateOnTarget", "*"),
        ("PLAYER_ON_GOAL", "+"),
        ("BOX_NOT_ON_TARGET", "$"),
        ("boxTarget", ".*"),
        ("BLOCK", "#$"),
        ("empty", "#_"),
        ("redFloor", "_."),
        ("icyFloor", "!"),
        ("playerPushesBox", ""),
        ("score", ""),
    ] {
        assert_eq!(tiles(vocabulary::meaning(name)), expected, "{name}");
    }
}
