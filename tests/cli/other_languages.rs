//! Tests of levels in languages that have no reader.

use crate::game::Game;

const CPP: &str = r#######"#include <string>
#include <vector>
struct Level { int par; std::vector<std::string> rows; };
const Level LEVELS[] = {
    {2, {"######",
         "#@$ .#",
         "######"}},
    {1, {"#####", "#@$.#", "#####"}},
};
"#######;

#[test]
fn the_message_names_the_language_and_the_way_to_pipe_levels_in() {
    let quoted = "\"#####\",\n  \"#@$.#\",\n  \"#####\"";
    let cases = [
        ("a.hpp", "C++", CPP.to_owned()),
        ("a.cc", "C++", "int map[3][5] = {\n  {1,1,1,1,1},\n  {1,2,3,4,1},\n  {1,1,1,1,1},\n};\n".into()),
        ("a.swift", "Swift", format!("let shed = Level(par: 1, rows: [\n  {quoted}\n])\n")),
        ("a.rb", "Ruby", format!("SHED = [\n  {}\n].freeze\n", quoted.replace('"', "'"))),
        ("a.php", "PHP", "<?php\n$shed = ['#####', '#@$.#', '#####'];\n".into()),
        ("a.dart", "Dart", "const shed = [r'#####', r'#@$.#', r'#####'];\n".into()),
        ("a.hs", "Haskell", "shed =\n  [ \"#####\"\n  , \"#@$.#\"\n  , \"#####\"\n  ]\n".into()),
        ("a.zig", "Zig", "const shed =\n    \\\\#####\n    \\\\#@$.#\n    \\\\#####\n;\n".into()),
        ("a.clj", "Clojure", "(def shed [\"#####\" \"#@$.#\" \"#####\"])\n".into()),
        ("a.GML", "GameMaker Language", "shed = \"#####\\n#@$.#\\n#####\";\n".into()),
    ];
    for (name, language, text) in cases {
        let game = Game::new().with(&format!("src/{name}"), text);
        for path in ["src".into(), format!("src/{name}")] {
            let output = game.validate(&path);
            let says = |text: &str| output.stdout.contains(text);
            let is_explained = says(&format!("no reader for {language}")) && says("| pargate validate -");
            assert!(output.code == 2 && says("unread-level") && is_explained && !says("legend"), "{path}: {output}");
        }
    }
}

#[test]
fn a_named_file_without_a_board_names_its_language_too() {
    let output = Game::new().with("a.swift", "let levels = generate()\n").validate("a.swift");
    assert!(output.code == 2 && output.stdout.contains("no reader for Swift"), "{output}");
}

#[cfg(unix)]
#[test]
fn the_recipe_in_the_docs_checks_the_levels() {
    use crate::game::{project, run};

    let page = std::fs::read_to_string(project("docs/levels.md")).unwrap();
    let section = page.split_once("\n## Other languages\n").unwrap().1;
    let block =
        |language: &str| section.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let game = Game::new().with("export-levels.cpp", block("cpp")).with("pargate.toml", block("toml"));
    let script = block("bash").replace("pargate ", "\"$PARGATE\" ");
    game.write("check.sh", script);
    let check = |levels: &str| {
        game.write("levels.hpp", levels);
        run(game.command("bash", "check.sh").env("PARGATE", env!("CARGO_BIN_EXE_pargate")), "")
    };
    let output = check(CPP);
    assert!(output.code == 0 && output.stdout.contains("2 levels ok"), "{output}");
    let output = check(&CPP.replace("{1, {", "{3, {"));
    assert!(output.code == 1 && output.stdout.contains("1 ok, 1 par-mismatch"), "{output}");
}
