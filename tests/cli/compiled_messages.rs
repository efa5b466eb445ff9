//! Tests that a message about a file in a compiled language names the real cause and a remedy that works.

use crate::game::{Game, assert_outcomes, with_boards};

const SOLVABLE: &str = "par-policy = 'solvable'";

/// Asserts that the gate fails on a file, and that its report has the `advice`.
#[track_caller]
fn assert_advice(config: &str, name: &str, text: &str, advice: &str) {
    let output = Game::new().with("pargate.toml", config).with(name, with_boards(text)).validate(name);
    assert!(output.code != 0 && output.stdout.contains(advice), "{text}: {output}");
}

#[test]
fn a_par_that_is_left_to_its_default_has_to_be_passed() {
    for arguments in ["listOf(ONE_ROWS)", "listOf(ONE_ROWS), name = \"a\""] {
        let class = "class Level(val rows: Any, val name: String = \"\", val par: Int = 1)";
        let text = format!("{class}\nval all = listOf(Level({arguments}))\n");
        assert_advice("constructors = ['Level']", "a.kt", &text, "pass `par` in the call");
    }
}

#[test]
fn the_advised_path_of_a_par_in_an_embedded_struct_reads_it() {
    let text = "package a\ntype L struct { Meta; Rows []string }\nvar a = L{Meta{Par: 1}, []string{ONE_ROWS}}\n";
    assert_advice("", "a.go", text, "`keys.par = \"Meta.Par\"`");
    assert_outcomes("keys.par = 'Meta.Par'", &[("a.go", text, "a ok 1")]);
    let unnamed = r#"{"rows": ONE, "": {"Par": 1}}"#;
    assert_advice("", "a.json", unnamed, "`keys.par = \"*.Par\"`");
    assert_outcomes("keys.par = '*.Par'", &[("a.json", unnamed, "a ok 1")]);
}

#[test]
fn a_box_before_a_letter_in_kotlin_is_explained_as_a_template() {
    let in_list = r#######"val a = listOf("######", "#@$_.#", "######")"#######;
    let in_block = "val a = \"\"\"\n######\n#@$_.#\n######\n\"\"\".trimIndent()";
    for text in [in_list, in_block] {
        assert_advice(SOLVABLE, "a.kt", text, "`$_` starts a string template");
        assert_outcomes(SOLVABLE, &[("a.kt", &text.replace('$', "${'$'}"), "a ok 2")]);
    }
}

#[test]
fn a_name_that_may_be_inherited_is_named() {
    let text = "class A { const int P = 1; class B : Imported { L a = new L { Par = P, Rows = ONE }; } }";
    assert_advice("", "a.cs", text, "`P` may be a member that its class inherits");
}

#[test]
fn a_header_that_is_not_c_points_to_the_recipe_for_other_languages() {
    assert_advice("", "a.h", "const std::vector<std::string> a = {ONE_ROWS};", "Other languages");
}

#[test]
fn a_split_without_empty_entries_is_read() {
    let calls = [
        "Split('\\n', StringSplitOptions.RemoveEmptyEntries)",
        "Split(new[] { '\\r', '\\n' }, System.StringSplitOptions.RemoveEmptyEntries)",
        "Split(new string[] { \"\\r\\n\", \"\\n\" }, StringSplitOptions.RemoveEmptyEntries)",
    ];
    let level = |call: &str| format!("class A {{ L a = new L {{ Par = 2, Rows = @\"\n\nTWO_TEXT\n\".{call} }}; }}");
    for call in calls {
        assert_outcomes("", &[("a.cs", &level(call), "a ok 2")]);
    }
    assert_outcomes("", &[("a.cs", &level("Split('\\n', options)"), "unread-level@1")]);
}

#[test]
fn flat_strings_ask_for_their_width() {
    for [first, second] in [["first", "second"], ["level1", "level2"]] {
        let text = format!("char *{first} = \"#####\" \"#@$.#\" \"#####\";\nchar *{second} = \"######.$@######\";\n");
        assert_advice(SOLVABLE, "a.c", &text, "`keys.width = ");
        assert_advice(SOLVABLE, "a.c", &text.replace("\" \"", ""), "`keys.width = ");
        let outcome = format!("{first} ok 1, {second} ok 1");
        assert_outcomes(&format!("{SOLVABLE}\nkeys.width = 5"), &[("a.c", &text, &outcome)]);
    }
}
