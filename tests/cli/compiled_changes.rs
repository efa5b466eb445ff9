//! Tests of code in a compiled language that makes a level differ from its literal in an indirect way: through a
//! helper, a view of a list, the level's own class, or an inherited name.

use crate::compiled_languages::assert_refused;
use crate::game::assert_outcomes;

const LEVEL: &str = "constructors = ['Level']";

const JAVA: (&str, &str) = (
    "a.java",
    "record Level(int par, String... rows) {}\nclass A { static List<Level> all = Arrays.asList(new Level(1, ONE_ROWS), new Level(2, TWO_ROWS));\n",
);
const KOTLIN: (&str, &str) = (
    "a.kt",
    "class Level(val par: Int, val rows: Any)\nval all = mutableListOf(Level(1, arrayOf(ONE_ROWS)), Level(2, arrayOf(TWO_ROWS)))\n",
);
const CSHARP: (&str, &str) =
    ("a.cs", "class A { static L[] all = { new L { Par = 1, Rows = ONE }, new L { Par = 2, Rows = TWO } };\n");
const GO: (&str, &str) =
    ("a.go", "package a\nvar all = []L{{Par: 1, Rows: []string{ONE_ROWS}}, {Par: 2, Rows: []string{TWO_ROWS}}}\n");
const RUST: (&str, &str) =
    ("a.rs", "fn f() { let mut all = vec![L { par: 1, rows: vec!ONE }, L { par: 2, rows: vec!TWO }];\n");
const C: (&str, &str) = ("a.c", "L all[] = {{.par = 1, .rows = {ONE_ROWS}}, {.par = 2, .rows = {TWO_ROWS}}};\n");
const JAVASCRIPT: (&str, &str) = ("a.js", "const all = [{par: 1, rows: ONE}, {par: 2, rows: TWO}];\n");

/// A file's name and its first lines, which define two levels that pass, and then its last line.
type Case<'a> = ((&'a str, &'a str), &'a str);

fn assert_last_line_refused(cases: &[Case]) {
    let texts: Vec<_> = cases.iter().map(|&((name, levels), last)| (name, format!("{levels}{last}"))).collect();
    assert_refused(LEVEL, &Vec::from_iter(texts.iter().map(|(name, text)| (*name, text.as_str()))));
}

fn assert_last_line_allowed(cases: &[Case]) {
    for &((name, levels), last) in cases {
        assert_outcomes(LEVEL, &[(name, &format!("{levels}{last}\n"), "1 ok 1, 2 ok 2")]);
    }
}

#[test]
fn a_helper_that_changes_the_levels_while_they_load_is_refused() {
    assert_last_line_refused(&[
        (JAVA, "static { harden(); } static void harden() { log(); all.get(0).rows[1] = other; } }"),
        (JAVA, "static { a(); } static void a() { log(); A.b(); } static void b() { all.get(0).rows[1] = other; } }"),
        (JAVA, "static { cut(all); } static void cut() {} static void cut(List<Level> l) { l.get(0).rows[1] = x; } }"),
        (JAVA, "static { new B().run(all); } } class B { void run(List<Level> l) { l.get(0).rows[1] = other; } }"),
        (JAVA, "static { new B(); } static class B { B() { all.get(0).rows[1] = other; } } }"),
        (JAVA, "static { once(A::harden); } static void harden() { all.get(0).rows[1] = other; } }"),
        (JAVA, "static { all.stream().peek(level -> { level.rows[1] = other; }).count(); } }"),
        (KOTLIN, "object A { init { all.forEachIndexed { index, level -> level.rows[1] = other } } }"),
        (KOTLIN, "fun MutableList<Level>.harden() { this[0].rows[1] = other }; val done = all.harden()"),
        (CSHARP, "static A() { Harden(); } static void Harden() { all[0].Rows[1] = other; } }"),
        (CSHARP, "static A() { Other.Harden(ref all); } }"),
        (CSHARP, "static A() { Swap(ref all); } static void Swap(ref L[] levels) { levels = Load(); } }"),
        (C, "__attribute__((constructor)) static void harden(void) { all[0].rows[1] = other; }"),
        (GO, "func init() { harden() }; func harden() { all[0].Rows[1] = other }"),
        (GO, "var done = harden(); func harden() bool { all[0].Rows[1] = other; return true }"),
        (GO, "func init() { once.Do(func() { all[0].Rows[1] = other }) }"),
        (RUST, "harden(&mut all); } fn harden(levels: &mut Vec<L>) { levels[0].rows[1] = other; }"),
        (RUST, "other::harden(&mut all); }"),
        (RUST, "other::harden(&mut all[0].rows); }"),
        (RUST, "let levels = &mut all; other::harden(levels); }"),
        (JAVASCRIPT, "function harden() { log(); all[0].rows.pop(); } harden();"),
    ]);
}

#[test]
fn a_helper_that_leaves_the_boards_alone_or_runs_only_in_play_is_allowed() {
    assert_last_line_allowed(&[
        (JAVA, "static { show(); } static void show() { log(all.size()); } void edit() { all.get(0).rows[1] = x; } }"),
        (GO, "func init() { reset() }; func reset() { all[0].Best = 0; grid[1] = all[0].Rows[1] }"),
        (RUST, "show(&all); count(&mut all); } fn count(levels: &mut Vec<L>) { levels[0].visits += 1; }"),
        (JAVASCRIPT, "function load() { grid = all[0].rows.map((row) => [...row]); grid[1][1] = ' '; } load();"),
    ]);
}

#[test]
fn a_write_through_a_view_of_the_levels_is_refused() {
    assert_last_line_refused(&[
        (GO, "func init() { all[1:][0].Par = 9 }"),
        (GO, "func init() { s := all[:2]; s[0] = other }"),
        (GO, "func init() { all[0].Rows[1:][0] = other }"),
        (GO, "func init() { _ = append(all[:1], other) }"),
        (GO, "func init() { copy(all[1:], others) }"),
        (JAVA, "static { all.subList(0, 1).set(0, other); } }"),
        (JAVA, "static { Collections.fill(all.subList(0, 1), other); } }"),
        (JAVA, "static { all.listIterator().next().rows[1] = other; } }"),
        (KOTLIN, "object A { init { all.subList(0, 1)[0] = other } }"),
        (KOTLIN, "object A { init { all.asReversed()[0] = other } }"),
        (CSHARP, "static A() { all.AsSpan()[0] = other; } }"),
        (CSHARP, "static A() { all[1..][0].Rows[1] = other; } }"),
        (RUST, "all[1..][0].rows.pop(); }"),
        (RUST, "all.as_mut_slice()[0] = other; }"),
    ]);
    assert_last_line_allowed(&[
        (GO, "var easy = all[:1]"),
        (JAVA, "static List<Level> easy = all.subList(0, 1); }"),
        (KOTLIN, "object A { init { val grid = all[0].rows.copyOf(); grid[1] = other } }"),
    ]);
}

const KOTLIN_CALLS: (&str, &str) =
    ("a.kt", "val all = listOf(Level(1, listOf(ONE_ROWS)), Level(2, listOf(TWO_ROWS)))\n");
const JAVA_CALLS: (&str, &str) =
    ("a.java", "class A { Level[] all = {new Level(1, ONE_ROWS), new Level(2, TWO_ROWS)}; }\n");
const CSHARP_CALLS: (&str, &str) = ("a.cs", "class A { Level[] all = { new Level(1, ONE), new Level(2, TWO) }; }\n");

#[test]
fn a_class_that_changes_the_par_of_its_level_is_refused() {
    assert_last_line_refused(&[
        (KOTLIN_CALLS, "class Level(par: Int, val rows: Any) { val par = par + 1 }"),
        (KOTLIN_CALLS, "class Level(par: Int, val rows: Any) { val par = 9 }"),
        (KOTLIN_CALLS, "class Level(val _par: Int, val rows: Any) { val par: Int get() = _par + 1 }"),
        (KOTLIN_CALLS, "class Level(par: Int, val rows: Any) : Base(par + 1)"),
        (JAVA_CALLS, "record Level(int par, String... rows) { public int par() { return par + 1; } }"),
        (JAVA_CALLS, "record Level(int par, String... rows) { int getPar() { return par + 1; } }"),
        (JAVA_CALLS, "record Level(int par, String... rows) { Level { par++; } }"),
        (JAVA_CALLS, "class Level extends Base { Level(int par, String... rows) { super(par + 1, rows); } }"),
        (
            JAVA_CALLS,
            "class Level extends B { Level(int par, String... rows) { super(par); } } class B { int par; B(int par) { this.par = 2 * par; } }",
        ),
        (CSHARP_CALLS, "class Level(int par, string[] rows) { public int Par { get; } = par + 1; }"),
        (CSHARP_CALLS, "class Level(int par, string[] rows) { public int Par => par + 1; }"),
        (CSHARP_CALLS, "record Level(int Par, string[] Rows) { public int Par { get; } = Par + 1; }"),
        (CSHARP_CALLS, "record Level(int Par, string[] Rows) { public int Par { get; } = 9; }"),
        (CSHARP, "} class L { int _par; public int Par { get { return _par + 1; } set { _par = value; } } }"),
        (CSHARP, "} class L { int best; public int Par { get => best; set => best = value + 1; } }"),
        (CSHARP, "} class L { string[] rows; public string[] Rows { get => Mirror(rows); set => rows = value; } }"),
        (GO, "func (l L) GetPar() int { return l.Par + 1 }"),
        (RUST, "} impl L { fn par(&self) -> u8 { self.par + 1 } }"),
    ]);
}

#[test]
fn a_class_that_only_stores_the_par_is_allowed() {
    assert_last_line_allowed(&[
        (KOTLIN_CALLS, "class Level(par: Int, rows: List<String>) { val par = par; val rows = parse(rows) }"),
        (KOTLIN_CALLS, "class Level(par: Int, val rows: Any) : Base(par)\nclass Hud { val par = best + 1 }"),
        (
            JAVA_CALLS,
            "class Level { int par = 0; Level(int par, String... rows) { this.par = par; } int getPar() { return par; } }",
        ),
        (CSHARP_CALLS, "class Level(int par, string[] rows) { public int Par { get; } = par; }"),
        (CSHARP, "} class L { public int Par { get; set; } = 5; }"),
        (CSHARP, "} class L { public int Par; public char[][] Grid => Parse(Rows); }"),
        (CSHARP, "} class L { int _par; public int Par { get { return _par; } set { _par = value; } } }"),
        (GO, "func (l L) GetPar() int { return l.Par }"),
        (RUST, "} impl L { fn par(&self) -> u8 { self.par } fn rows(&self) -> usize { self.rows.len() } }"),
    ]);
}

#[test]
fn an_object_initializer_that_overrides_an_argument_is_refused() {
    let overridden = "class A { Level a = new Level(1, ONE) { Par = 9 }; }";
    let defined = format!("class Level {{ Level(int par, string[] rows) {{}} }}\n{overridden}");
    assert_refused(&format!("{LEVEL}\nkeys.par = '0'"), &[("a.cs", overridden)]);
    assert_refused(&format!("{LEVEL}\nkeys.par = 'par'"), &[("a.cs", &defined)]);
    let other_board = "class A { Level a = new Level(1, ONE) { Rows = other }; }";
    assert_refused(&format!("{LEVEL}\nkeys.par = '0'\nkeys.rows = '1'"), &[("a.cs", other_board)]);
    assert_outcomes(LEVEL, &[("a.cs", "class A { Level a = new Level(ONE) { Par = 1, Name = \"b\" }; }", "a ok 1")]);
}

#[test]
fn a_name_that_a_class_may_inherit_is_not_taken_from_the_outer_scope() {
    let java = "record Level(int par, String... rows) {}\nclass A { static final int P = 1;\n";
    let kotlin = "class Level(val par: Int, val rows: Any)\nconst val P = 1\n";
    let csharp = "class A { const int P = 1;\n";
    assert_last_line_refused(&[
        (
            ("a.java", java),
            "class B { static final int P = 9; } class C extends B { Level a = new Level(P, ONE_ROWS); } }",
        ),
        (
            ("a.java", java),
            "interface I { int P = 9; } class B implements I {} class C extends B { Level a = new Level(P, ONE_ROWS); } }",
        ),
        (("a.java", java), "class C extends Imported { Level a = new Level(P, ONE_ROWS); } }"),
        (("a.java", java), "Object o = new Imported() { Level a = new Level(P, ONE_ROWS); }; }"),
        (("a.kt", kotlin), "open class B { val P = 9 }\nobject C : B() { val a = Level(P, listOf(ONE_ROWS)) }"),
        (
            ("a.cs", csharp),
            "class B { public const int P = 9; } class C : B { L a = new L { Par = P, Rows = ONE }; } }",
        ),
    ]);
    let in_java = |rest: &str| format!("{java}{rest}");
    let unrelated_base = in_java("class B {} class C extends B { Level a = new Level(P, ONE_ROWS); } }");
    let qualified = in_java("class C extends Imported { Level a = new Level(A.P, ONE_ROWS); } }");
    let only_inherited =
        in_java("class B { final int Q = 1; } class C extends B { Level a = new Level(Q, ONE_ROWS); } }");
    for text in [unrelated_base, qualified, only_inherited] {
        assert_outcomes(LEVEL, &[("a.java", &text, "a ok 1")]);
    }
    assert_last_line_refused(&[(JAVA, "} class B extends A { static { all.get(0).rows[1] = other; } }")]);
}
