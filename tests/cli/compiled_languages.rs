//! Tests of reading and fixing levels in Java, Kotlin, C#, Go, Rust and C.

use crate::game::{Game, assert_fixes, assert_outcomes, outcome, with_boards};

/// The outcome of a file in which the boards `ONE` and `TWO` are both read and pass.
const BOTH_OK: &str = "1 ok 1, 2 ok 2";
const LEVEL: &str = "constructors = ['Level']";
const SOLVABLE: &str = "par-policy = 'solvable'";
const DIGITS: &str = "par-policy = 'solvable'\nlegend = {0 = 'floor', 1 = 'wall', 2 = 'player', 3 = 'box', 4 = 'goal'}";

/// Asserts that each of the `texts`, after `prelude` in the file `name`, has the `expected` outcome.
fn assert_all(config: &str, name: &str, prelude: &str, expected: &str, texts: &[&str]) {
    let texts: Vec<_> = texts.iter().map(|text| format!("{prelude}{text}\n")).collect();
    assert_outcomes(config, &Vec::from_iter(texts.iter().map(|text| (name, text.as_str(), expected))));
}

/// Asserts that the gate exits with 2 on each file, because of an unread level on its last line.
pub fn assert_refused(config: &str, files: &[(&str, &str)]) {
    let mut failures = String::new();
    for &(name, text) in files {
        let text = with_boards(text);
        let game = Game::new().with("pargate.toml", config).with(name, format!("{text}\n"));
        let found = outcome(&game, name);
        if !found.contains(&format!("unread-level@{}", text.lines().count())) {
            failures += &format!("{name}: {text}\n  gives {found}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn java_levels_are_read_with_their_pars() {
    let prelude = "record Level(int par, String... rows) {}\n";
    let texts = [
        "class A { static final Level[] ALL = {new Level(1, new String[] {ONE_ROWS}), new Level(2, TWO_ROWS)}; }",
        "class A { List<Level> all = List.of(new Level(1, ONE_ROWS), new Level(0x2, TWO_ROWS)); }",
        "class A { void f() { levels.add(new Level(1, ONE_ROWS)); levels.add(new Level(2, TWO_ROWS)); } }",
        "class A { static List<Level> levels = new ArrayList<>(9);
           static { levels.add(new Level(1, ONE_ROWS)); levels.add(new Level(2, TWO_ROWS)); } }",
        "class A { Object a = new ArrayList<Level>() {{ add(new Level(1, ONE_ROWS)); add(new Level(2, TWO_ROWS)); }}; }",
        "class A { Level f(int n) { switch (n) {
           case 1: return new Level(1, ONE_ROWS); case 2: return new Level(2, TWO_ROWS); default: return null; } } }",
        "class A { Level f(int n) { return switch (n) { case 1 -> new Level(1, ONE_ROWS);
           case 2 -> { yield new Level(2, TWO_ROWS); } default -> throw new Error(); }; } }",
        "class A { void f() { { String[] r = {ONE_ROWS}; all.add(new Level(1, r)); }
           { String[] r = {TWO_ROWS}; all.add(new Level(2, r)); } } }",
    ];
    assert_all(LEVEL, "A.java", prelude, BOTH_OK, &texts);
    let enumeration = "enum Level { A(1, ONE_ROWS), B(2, TWO_ROWS); Level(int par, String... rows) {} }";
    assert_all(LEVEL, "A.java", "", "A ok 1, B ok 2", &[enumeration]);
    let overloads = "class Level { Level(String[] rows, int par) {} Level(String name, int par, String[] rows) {} }
        class A { Level[] all = {new Level(new String[] {ONE_ROWS}, 1), new Level(\"b\", 2, new String[] {TWO_ROWS})}; }";
    assert_all(LEVEL, "A.java", "", BOTH_OK, &[overloads]);
}

#[test]
fn kotlin_levels_are_read_with_their_pars() {
    let prelude = "data class Level(val par: Int, val rows: Any)\n";
    let texts = [
        "val all = listOf(Level(1, listOf(ONE_ROWS)), Level(rows = arrayOf(TWO_ROWS), par = 2))",
        "object A { val all by lazy { listOf(Level(1, listOf(ONE_ROWS)), Level(2, listOf(TWO_ROWS))) } }",
        "fun f(n: Int) = when (n) {\n 1 -> Level(1, listOf(ONE_ROWS))\n else -> { Level(2, listOf(TWO_ROWS)) }\n}",
        "val levels = buildList {\n add(Level(1, listOf(ONE_ROWS)))\n add(Level(2, listOf(TWO_ROWS)))\n}",
        "fun f() {\n val all = mutableListOf<Level>()\n all += Level(1, listOf(ONE_ROWS))
           all.add(Level(2, listOf(TWO_ROWS)))\n}",
        "val all = listOf(mapOf(\"par\" to 1, \"rows\" to listOf(ONE_ROWS)), Level(2, \"\"\"\nTWO_TEXT\n\"\"\".trimIndent()))",
    ];
    assert_all(LEVEL, "A.kt", prelude, BOTH_OK, &texts);
}

#[test]
fn csharp_levels_are_read_with_their_pars() {
    let literals = [
        "class A { List<Level> all = new List<Level> {
           new Level { Par = 1, Rows = new[] {ONE_ROWS} }, new() { Par = 2, Rows = TWO } }; }",
        "var all = new[] { new { Par = 1, Rows = new[] {ONE_ROWS} }, new { Par = 2, Rows = new string[] {TWO_ROWS} } };",
        "namespace N; class A { static (int, string[])[] All => [(Par: 1, Rows: ONE), (Par: 2, Rows: TWO)]; }",
        "class A {\n#region Levels\n#if DEBUG\n L F() => new L { Par = 1, Rows = ONE };\n#else
           L F() => new L { Par = 2, Rows = TWO };\n#endif\n#endregion\n}",
    ];
    assert_all("", "A.cs", "", BOTH_OK, &literals);
    let calls = [
        "class A { Level[] all = { new(1, ONE), new Level(Rows: TWO, Par: 2) }; }",
        "class A { List<Level> levels = new(); void F() { levels.Add(new(1, ONE)); levels.Add(new(2, TWO)); } }",
        "class A { Level F(int n) => n switch { 1 => new(1, ONE), 2 => new(2, TWO), _ => throw new E() }; }",
    ];
    assert_all(LEVEL, "A.cs", "record Level(int Par, string[] Rows);\n", BOTH_OK, &calls);
}

#[test]
fn go_levels_are_read_with_their_pars() {
    let prelude = "package a\ntype Level struct {\n Par int\n Rows []string\n}\n";
    let texts = [
        "var all = []Level{{1, []string{ONE_ROWS}}, {Rows: []string{TWO_ROWS}, Par: two}}\nconst two = 2",
        "var all = [...]*Level{&Level{1, []string{ONE_ROWS}}, {2, strings.Split(`TWO_TEXT`, \"\\n\")}}",
        "var levels []Level\nfunc init() {
           levels = append(levels, Level{1, []string{ONE_ROWS}}, Level{2, []string{TWO_ROWS}})\n}",
        "func level(par int, rows ...string) Level { return Level{par, rows} }
           var all = []Level{level(1, ONE_ROWS), level(2, TWO_ROWS)}",
        "func f(n int) (Level, error) {\n switch n {\n case 1:\n return Level{1, []string{ONE_ROWS}}, nil\n }
           return Level{2, []string{TWO_ROWS}}, nil\n}",
    ];
    assert_all("", "a.go", prelude, BOTH_OK, &texts);
}

#[test]
fn rust_levels_are_read_with_their_pars() {
    let texts = [
        "pub const ALL: &[Level] = &[Level { par: 1u8, rows: &ONE }, Level { par: 2, rows: &TWO }];",
        "fn all() -> Vec<Level> { vec![Level { par: 1, rows: vec!ONE }, Level { par: 2, rows: vec!TWO }] }",
        "impl Level { fn new(par: u8, rows: &[&str]) -> Self { Self { par, rows: rows.to_vec() } } fn par(&self) {} }
           fn all() -> Vec<Level> { let mut all = Vec::new(); all.push(Level::new(1, &ONE)); all.push(Level::new(2, &TWO)); all }",
        "fn f(n: u8) -> Option<L> { match n { 1 => Some(L { par: 1, rows: ONE }), 2 => { Some(L { par: 2, rows: TWO }) } _ => None } }",
        "lazy_static! { static ref ALL: Vec<L> = vec![L { par: 1, rows: ONE }, L { par: 2, rows: TWO }]; }",
        "static ALL: LazyLock<Vec<L>> =
           LazyLock::new(|| [(1, ONE), (2, TWO)].iter().map(|&(par, rows)| L { par, rows }).collect());",
        "const BASE: L = L { par: 1, name: \"a\" }; const ALL: [L; 2] = [L { rows: ONE, ..BASE }, L { par: 2, rows: TWO, ..BASE }];",
    ];
    assert_all("", "a.rs", "", BOTH_OK, &texts);
}

#[test]
fn c_levels_are_read_with_their_pars() {
    let prelude = "#ifndef A_H\n#define A_H\n#include <stddef.h>\n#ifdef __cplusplus\nextern \"C\" {\n#endif
        typedef struct { int par; const char *rows[8]; } Level;\nAPI void CALL draw(Level *level);\n";
    let texts = [
        "const Level all[] PROGMEM = {{1, {ONE_ROWS, NULL}}, {.rows = {TWO_ROWS}, .par = 2}, {0}};\n}",
        "#define FIRST 1 // easy\n#define ROWS { \\\n TWO_ROWS }\nLevel all[9] = {{FIRST, {ONE_ROWS}}, {2, ROWS}};\n}",
        "#define LEVEL(par, rows) (Level){par, rows}\nchar *a[] = {ONE_ROWS}, *b[] = {TWO_ROWS};
           Level all[] = {LEVEL(1, a), LEVEL(2, b)};\n}",
        "/*\n#define P 5\n*/\n#define P 2\nLevel f(int n) { if (n) return (Level){1, {ONE_ROWS}}; return (Level){P, {TWO_ROWS}}; }\n}",
    ];
    assert_all("", "a.h", prelude, BOTH_OK, &texts);
}

#[test]
fn each_kind_of_string_gives_the_rows_that_its_language_builds() {
    let files = [
        (
            "a.java",
            "class A { String a = \"\"\"\r\n\t\t######\r\n\t\t#@$\\s.\\\r\n\t\t#  \r\n\t\t\\043\\u0023####\"\"\"; }",
        ),
        ("a.java", r########"class A { String a = "######\n" + '#' + "@$ .#\n" + "#".repeat(6); }"########),
        ("a.java", r########"class A { String a = String.join("\n", TWO_ROWS); }"########),
        ("a.kt", "val a = \"\"\"\n\t\t######\n\t\t#@${'$'} .#\n\t\t######\n\t\"\"\".trimIndent()"),
        ("a.kt", "val a = \"\"\"\n  |######\n      |#@$ .#\n |######\"\"\".trimMargin()"),
        ("a.kt", r########"const val W = '#'; val a = listOf("#####$W", "${W}@\$ .#", "\u0023#####")"########),
        ("a.cs", "class A { string a = \"\"\"\r\n\t\t######\r\n\t\t#@$ .#\r\n\t\t######\r\n\t\t\"\"\"; }"),
        ("a.cs", "class A { string a = @\"\r\nTWO_TEXT\".Trim(); }"),
        (
            "a.cs",
            r########"class A { const char W = '\x23'; string[] a = { "######", $"{W}@$ .#", $@"#####{W}" }; }"########,
        ),
        ("a.go", "package a\nvar a = \"\\x23#####\\n\" + `#@$ .#\r\n######`"),
        ("a.go", r########"package a; var a = [][]byte{[]byte("######"), []byte("#@$ .#"), []byte("######")}"########),
        ("a.rs", "const A: &str = \"\\\n    ######\\n\\\n    #@$\\x20.#\\n\\\n    \\u{23}#####\";"),
        ("a.rs", "const A: &str = r#\"\nTWO_TEXT\"#;"),
        ("a.rs", "const A: &str = indoc! {\"\n\t\t######\n\t\t#@$ .#\n\t\t######\n\t\"};"),
        ("a.rs", r########"const A: &str = concat!("######\n", "#@$ .#\n", "######");"########),
        ("a.rs", r########"const A: [[u8; 6]; 3] = [*b"######", *b"#@$ .#", *b"######"];"########),
        ("a.c", "#define W \"######\\n\"\nconst char *a = W \"#@$\\40.#\\n\" W;"),
        ("a.c", "char a[3][6] = {'#','#','#','#','#','#', '#','@','$',' ','.','#', '#','#','#','#','#','#'};"),
    ];
    let files = files.map(|(name, text)| (name, format!("{text}\n")));
    assert_outcomes(SOLVABLE, &files.each_ref().map(|(name, text)| (*name, text.as_str(), "a ok 2")));
}

#[test]
fn squares_may_be_numbers_or_the_members_of_an_enum() {
    let numbers = "{{1,1,1,1,1,1}, {1,2,3,0,4,1}, {1,1,1,1,1,1}}";
    let names = "{{W,W,W,W,W,W}, {W,PLAYER,BOX,FLOOR,GOAL,W}, {W,W,W,W,W,W}}";
    let in_brackets = |grid: &str, open: &str, close: &str| grid.replace('{', open).replace('}', close);
    let members = "FLOOR, WALL, PLAYER, BOX, GOAL";
    let qualify = |grid: String, member: &str| grid.replace(member, &format!("T.{member}"));
    let qualified = members.split(", ").fold(names.replace('W', "WALL"), qualify);
    let files = [
        ("a.java", format!("class A {{ int[][] a = new int[][] {numbers}; }}")),
        ("a.java", format!("enum T {{ {members} }} class A {{ T[][] a = {qualified}; }}")),
        ("a.kt", format!("val a = {}", in_brackets(numbers, "arrayOf(", ")"))),
        ("a.kt", format!("enum class T {{ {members} }}\nval a = {}", in_brackets(&qualified, "listOf(", ")"))),
        ("a.cs", format!("class A {{ int[,] a = new int[3, 6] {numbers}; }}")),
        ("a.cs", format!("enum T {{ {members} }} class A {{ T[,] a = {qualified}; }}")),
        (
            "a.go",
            format!(
                "package a\nconst (\nFLOOR = iota\nWALL\nPLAYER\nBOX\nGOAL\n)\nconst W = WALL\nvar a = [3][6]T{names}"
            ),
        ),
        (
            "a.rs",
            format!("use T::{{*, WALL as W}}; enum T {{ {members} }} const A: G = {};", in_brackets(names, "[", "]")),
        ),
        ("a.c", format!("enum {{ {members} }};\n#define W WALL\nint a[][6] = {names};")),
        ("a.c", format!("typedef enum {{ FLOOR = 0, W, PLAYER, BOX, GOAL }} T;\nT a[5][9] = {names};")),
    ];
    let files = files.map(|(name, text)| (name, text + "\n"));
    assert_outcomes(DIGITS, &files.each_ref().map(|(name, text)| (*name, text.as_str(), "a ok 2")));
}

#[test]
fn an_array_is_filled_with_zeros_up_to_its_size() {
    // The box can only be pushed from the row that is not written, and along a row that is written in part.
    let config = format!("{DIGITS}\nedge = 'wall'");
    let grid = "{{1, 4, 1, 1}, {1, 3, 1, 2}, {1}}";
    let c = format!("#define SIZE 4\nint level1[3][SIZE] = {grid};\n");
    let go = format!("package a\nconst size = 4\nvar level1 = [3][size]int{grid}\n");
    let large = "int a[50][50] = {{1, 1, 1, 1, 1}, {1, 2, 3, 4, 1}, {1, 1, 1, 1, 1}};\n";
    let huge = large.replace("50", "99999999999");
    assert_outcomes(DIGITS, &[("a.c", large, "a ok 1"), ("a.c", &huge, "unread-level@1")]);
    assert_outcomes(&config, &[("a.c", &c, "a ok 4"), ("a.go", &go, "a ok 4")]);
}

#[test]
fn a_value_that_the_file_does_not_determine_is_refused() {
    assert_refused(
        "",
        &[
            ("a.java", "class A { Level a = new Level(1, ONE_ROWS); }"),
            ("a.java", "enum Level { A(1, ONE_ROWS); Level(int par, String... rows) {} }"),
            ("a.kt", "val a = mirror(listOf(ONE_ROWS))"),
            ("a.kt", "val a = listOf(\"#####\", \"#@$b.#\", \"#@$.#\", \"#####\")"),
            ("a.cs", "class A { L a = new L { Par = hard ? 1 : 2, Rows = ONE }; }"),
            ("a.cs", "class A { L F() { int p = 1; Ease(ref p); return new L { Par = p, Rows = ONE }; } }"),
            ("a.go", "package a\nvar a = L{Par: other.Par, Rows: []string{ONE_ROWS}}"),
            ("a.rs", "fn f(o: Option<u8>) -> L { let par = 1; match o { Some(par) => L { par, rows: ONE } } }"),
            ("a.rs", "const A: L = L { #[cfg(easy)] par: 1, rows: ONE };"),
            ("a.rs", "impl A { const P: u8 = 1; const B: L = L { par: P, rows: ONE }; }"),
            ("a.rs", "fn f() { level!(1, ONE); }"),
            ("a.c", "#if EASY\n#define P 1\n#else\n#define P 2\n#endif\nL a = {.par = P, .rows = {ONE_ROWS}};"),
            ("a.c", "#define P 1\n#undef P\nL a = {.par = P, .rows = {ONE_ROWS}};"),
            ("a.c", "struct L { int par; char *rows[3]; };\nstruct L a = {1, ONE_ROWS};"),
            ("a.c", "char a[3][4] = {ONE_ROWS};"),
        ],
    );
    let conditional = "L a = {.rows = {ONE_ROWS}, .par = 1\n#if HARD\n + 1\n#endif\n};\n";
    let in_rows = "var a = new[] {ONE_ROWS,\n#if HARD\n \"#####\"\n#endif\n};\n";
    assert_outcomes("", &[("a.c", conditional, "unread-level@1"), ("a.cs", in_rows, "unread-level@1")]);
}

#[test]
fn a_write_through_the_levels_is_refused() {
    let java = "record Level(int par, String... rows) {}\nclass A { static Level[] all = {new Level(1, ONE_ROWS)};\n";
    let kotlin = "class Level(var par: Int, val rows: Any)\nval all = listOf(Level(1, mutableListOf(ONE_ROWS)))\n";
    let csharp = "class A { static List<L> all = new() { new L { Par = 1, Rows = ONE } };\n";
    let go = "package a\nvar all = []L{{Par: 1, Rows: []string{ONE_ROWS}}}\n";
    let rust = "fn f() { let mut all = vec![L { par: 1, rows: vec!ONE }];\n";
    let joined = "fun f(): String { val wall = \"#####\"; val rows = mutableListOf(wall, \"#@$.#\", wall)\n";
    let c = "L all[] = {{.par = 1, .rows = {ONE_ROWS}}};\n";
    let files = [
        ("a.java", java, "static { all[0].rows[1] = other; } }"),
        ("a.java", java, "static { for (Level level : all) Arrays.fill(level.rows, other); } }"),
        ("a.java", java, "static { all[0] = mirror(all[0]); } }"),
        ("a.java", java, "void f(Level level) { level.par++; } }"),
        ("a.kt", kotlin, "fun f() { all[0].apply { par = 2 } }"),
        ("a.kt", kotlin, "object A { init { all.forEach { it.rows.reverse() } } }"),
        ("a.cs", csharp, "static A() { all.Add(Generate()); } }"),
        ("a.cs", csharp, "static A() { foreach (var level in all) Array.Reverse(level.Rows); } }"),
        ("a.cs", csharp, "} class L { public int Par; void Ease() { Par += 2; } }"),
        ("a.go", go, "func init() { for _, level := range all { level.Rows[1] = other } }"),
        ("a.go", go, "func init() { all = append(all, generate()) }"),
        ("a.go", go, "func (l *L) ease() { l.Par += 2 }"),
        ("a.rs", rust, "for (i, level) in all.iter_mut().enumerate() { level.rows.pop(); } }"),
        ("a.rs", rust, "all[0].mirror(); }"),
        ("a.rs", rust, "} impl Ease for L { fn ease(&mut self) { self.par += 2; } }"),
        ("a.kt", joined, "rows.add(wall); return rows.joinToString(\"\\n\") }"),
        ("a.c", c, "void f(L *level) { level->par = 2; }"),
    ];
    let files = files.map(|(name, levels, write)| (name, format!("{levels}{write}")));
    assert_refused(LEVEL, &files.each_ref().map(|(name, text)| (*name, text.as_str())));
}

#[test]
fn code_that_only_plays_the_levels_is_allowed() {
    let java =
        "class Level { int par; String[] rows; Level(int par, String... rows) { this.par = par; this.rows = rows; } }
        class Game { static Level[] levels = {new Level(1, ONE_ROWS), new Level(2, TWO_ROWS)}; int par; char[][] grid;
          void load(int n) { Level level = levels[n]; par = level.par; grid = new char[9][];
            for (int y = 0; y < 3; y++) grid[y] = level.rows[y].toCharArray(); grid[1][1] = ' '; } }";
    let rust = "const LEVELS: [L; 2] = [L { par: 1, rows: ONE }, L { par: 2, rows: TWO }];
        impl Game { fn load(&mut self, n: usize) { self.par = 0; self.grid = parse(LEVELS[n].rows); LEVELS[n].draw(); } }";
    let c = "L levels[] = {{.par = 1, .rows = {ONE_ROWS}}, {.par = 2, .rows = {TWO_ROWS}}}; char map[9][9] = {0};
        void load(int n) { for (int y = 0; y < 3; y++) strcpy(map[y], levels[n].rows[y]); game.par = levels[n].par; }";
    assert_outcomes(LEVEL, &[("a.java", java, BOTH_OK), ("a.rs", rust, BOTH_OK), ("a.c", c, BOTH_OK)]);
}

#[test]
fn a_method_that_is_called_on_a_level_can_be_ignored() {
    let text = "fn main() { let level = L { par: 1, rows: ONE }; level.draw(); }";
    assert_refused("", &[("a.rs", text)]);
    assert_outcomes("keys.ignore = ['level.draw']", &[("a.rs", text, "a ok 1")]);
}

#[test]
fn fix_changes_only_the_digits_of_a_par() {
    let files = [
        ("a.java", "record Level(long par, String... rows) {} class A { Level a = new Level(9L, ONE_ROWS); }"),
        (
            "a.java",
            "class A { private static final int P = 9; Level a = new Level(P, ONE_ROWS); } record Level(int par, String... rows) {}",
        ),
        ("a.kt", "val a = Level(par = 9u, rows = listOf(ONE_ROWS))\n"),
        ("a.cs", "class A { L a = new L { Par = 9.0f, Rows = ONE }; }"),
        ("a.go", "package a\nvar a = L{Par: 9, Rows: []string{ONE_ROWS}}\n"),
        ("a.rs", "const P: u8 = 9_u8; pub const A: L = L { par: P, rows: ONE };"),
        ("a.c", "#define P 9 /* best */\nL a = {.par = P, .rows = {ONE_ROWS}};"),
    ];
    for (name, text) in files {
        let fixed = text.replace('9', "1");
        assert_fixes(LEVEL, &[(name, text, Ok(&fixed)), (name, &text.replace('9', "0"), Ok(&fixed))]);
    }
}

#[test]
fn fix_adds_a_par_only_to_a_struct_that_has_the_field() {
    let files = [
        ("a.cs", "class L { public int Par { get; set; } } class A { L a = new L { NEWRows = ONE }; }", "Par = 1, "),
        (
            "a.go",
            "package a\ntype L struct { Par int; Rows []string }\nvar a = L{NEWRows: []string{ONE_ROWS}}\n",
            "Par: 1, ",
        ),
        ("a.c", "struct L { int par; char *rows[3]; } a = {NEW.rows = {ONE_ROWS}};", ".par = 1, "),
    ];
    for (name, text, par) in files {
        assert_fixes("", &[(name, &text.replace("NEW", ""), Ok(&text.replace("NEW", par)))]);
    }
    assert_fixes(
        "",
        &[
            ("a.cs", "class L { public int Par { get; } } class A { L a = new L { Rows = ONE }; }", Err("a par of 0")),
            ("a.go", "package a\nvar a = L{Rows: []string{ONE_ROWS}}\n", Err("a par of 0")),
            (
                "a.go",
                "package a\nconst p = 9\nvar a = L{Par: p, Rows: []string{ONE_ROWS}}\n",
                Err("other code can use"),
            ),
            ("a.h", "#define P 9\nL a = {.par = P, .rows = {ONE_ROWS}};", Err("other code can use")),
            ("a.rs", "mod b; const P: u8 = 9; const A: L = L { par: P, rows: ONE };", Err("other code can use")),
        ],
    );
}

#[test]
fn a_file_that_is_refused_as_code_does_not_pass_as_text() {
    let go = "package a\nvar levels = []string{`\nONE_TEXT\n`}\n";
    let with_par = "package a\nvar levels = []string{`\nONE_TEXT\nPar: 1\n`}\n";
    assert_refused(SOLVABLE, &[("a.go", &format!("{go}func init() {{ levels[0] = mirror(levels[0]) }}"))]);
    assert_refused(SOLVABLE, &[("a.go", &format!("{go}func init() {{ levels = append(levels, generate()) }}"))]);
    assert_refused("", &[("a.go", &format!("{with_par}func ease(level *L) {{ level.Par = 9 }}"))]);
    let passed = "class A { Room a = Mirror(@\"\nONE_TEXT\nPar: 1\n\"); }\n";
    assert_outcomes("", &[("a.cs", passed, "unread-level@2")]);
}

#[test]
fn a_source_file_is_read_as_text_if_the_config_says_so() {
    let csharp =
        "class Levels {\n  Room a = Room.Parse(@\"\nONE_TEXT\n\");\n\n  Room b = Room.Parse(@\"\nTWO_TEXT\n\");\n}\n";
    let cpp = "const std::vector<std::string> levels = {\nR\"(\nONE_TEXT\n)\",\nR\"(\nTWO_TEXT\n)\"};\n";
    let in_comment = "/*\nONE_TEXT\n*/\nclass A { String a = \"\"\"\nTWO_TEXT\n\"\"\"; }\n";
    assert_outcomes(
        SOLVABLE,
        &[("A.cs", csharp, "unread-level@3"), ("a.h", cpp, "malformed@1"), ("A.java", in_comment, "A ok 2")],
    );
    assert_outcomes(
        &format!("{SOLVABLE}\nread-as-text = true"),
        &[
            ("A.cs", csharp, BOTH_OK),
            ("a.h", cpp, BOTH_OK),
            ("A.java", in_comment, BOTH_OK),
            ("a.json", r#"[{"id": "shed", "rows": ONE}]"#, "shed ok 1"),
        ],
    );
    assert_outcomes(&format!("{SOLVABLE}\nconstructors = ['Room.Parse']"), &[("A.cs", csharp, "a ok 1, b ok 2")]);
}

#[test]
fn the_only_board_of_a_file_has_the_stem_as_its_id_and_keeps_its_stored_position() {
    let snapshot = "format = 1\n[level.'Rooms.cs'.1]\nstatus = 'ok'\nshortest = 1\nsolution = 'R'\n";
    let game = Game::new()
        .with("Rooms.cs", with_boards("class A { const string Shed = @\"\nONE_TEXT\n\"; }\n"))
        .with("pargate.toml", "[level.1]\npar-policy = 'solvable'")
        .with("a.snap", snapshot);
    game.assert_gate("Rooms.cs --snapshot a.snap", 0, "Rooms ok 1");
    game.assert_gate("Rooms.cs --level 1", 2, "no-level@null");
}

#[test]
fn a_table_for_the_position_of_a_named_text_block_still_applies() {
    let config = "par-policy = 'solvable'\n[level.2]\nmetric = 'pushes'";
    let text = "class Levels {\n  const string Shed = @\"\nONE_TEXT\n\";\n\n  const string Yard = @\"\nTWO_TEXT\n\";
          string[] all = { Yard, Shed };\n}\n";
    assert_outcomes(config, &[("Levels.cs", text, "Shed ok 1, Yard ok 2")]);
}
