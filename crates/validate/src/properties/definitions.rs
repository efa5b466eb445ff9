//! Checks which definitions count as only storing their arguments, in every language.

use std::path::Path;

use pargate_formats::format::Format;
use pargate_formats::source::{self, Definition};
use pargate_formats::source_text::Source;

/// Returns the first definition of `Level` or `level` in a file with this extension.
fn level_in(extension: &str, text: &str) -> Option<Definition> {
    let name = format!("level.{extension}");
    let Some(Format::Source(language)) = Format::by_extension(Path::new(&name)) else { return None };
    let definitions = source::definitions(&Source::new(Path::new(&name), format!("{text}\n")), language);
    definitions.into_iter().find(|definition| definition.name.eq_ignore_ascii_case("level"))
}

#[test]
fn a_definition_that_only_stores_its_arguments_is_recognized() {
    let files = [
        ("js", "class Level { constructor(par, rows) { this.par = par; this.rows = rows; this.moves = 0; } }"),
        ("js", "function Level(par, rows) { this.par = par; this.rows = rows; }"),
        ("js", "const level = (par, rows) => ({par, rows});"),
        ("ts", "class Level { constructor(public par: number, readonly rows: string[]) {} }"),
        (
            "py",
            "class Level:\n    def __init__(self, par, rows):\n        'A level.'\n        self.par = par\n        self.rows = rows",
        ),
        ("py", "@dataclass(frozen=True)\nclass Level:\n    par: int\n    rows: list"),
        ("py", "class Level(NamedTuple):\n    par: int\n    rows: list"),
        ("py", "Level = namedtuple('Level', 'par rows')"),
        (
            "lua",
            "function Level.new(par, rows)\n local self = setmetatable({}, Level)\n self.par = par\n self.rows = rows\n return self\nend",
        ),
        ("gd", "class_name Level\nvar par\nvar rows\nfunc _init(par, rows):\n\tself.par = par\n\tself.rows = rows"),
        ("java", "record Level(int par, String... rows) {}"),
        (
            "java",
            "class Level { int p; String[] r; Level(int par, String[] rows) { super(); p = par; this.r = rows.clone(); } }",
        ),
        ("kt", "data class Level(val par: Int = 0, val rows: List<String>)"),
        ("kt", "class Level(par: Int, rows: String) {\n val par = par\n val rows = rows\n}"),
        ("cs", "record Level(int par, string[] rows);"),
        (
            "cs",
            "class Level { public int Par { get; } string[] _rows; Level(int par, string[] rows) { Par = par; _rows = rows; } }",
        ),
        ("go", "package a\nfunc level(par int, rows []string) *L { return &L{Par: par, Rows: rows} }"),
        ("rs", "impl Level { fn new(par: u8, rows: &str) -> Self { Self { par, rows: rows.to_string() } } }"),
        ("c", "L level(int par, char **rows) { L made; made.par = par; made.rows = rows; return made; }"),
        ("c", "#define LEVEL(par, rows) {par, rows}"),
    ];
    let is_recognized = |&&(extension, text): &&(&str, &str)| {
        level_in(extension, text).is_some_and(|level| level.stores_arguments && level.parameters == ["par", "rows"])
    };
    assert_eq!(Vec::from_iter(files.iter().filter(|file| !is_recognized(file))), Vec::<&(&str, &str)>::new());
}

#[test]
fn a_definition_that_may_do_more_is_not_trusted() {
    let files = [
        ("js", "class Level { constructor(par, rows) { this.par = par + 1; this.rows = rows; } }"),
        ("js", "class Level { constructor(par, rows) { this.par = rows; this.rows = par; } }"),
        ("js", "class Level { constructor(par, rows) { this.rows = rows; } }"),
        ("js", "class Level { constructor(par, rows) { this.par = par; this.rows = rows; this.mirror(); } }"),
        ("js", "class Level { constructor(par) { if (hard) this.par = par; } }"),
        ("js", "class Level { constructor(par) { this.par = par; } set par(value) { this.p = value + 1; } }"),
        ("js", "class Level extends Base { constructor(par) { super(par); this.par = par; } }"),
        ("js", "function Level(par) { this.par = par; rows[0] = 1; }"),
        ("ts", "class Level { constructor(public par: number, rows: string[]) {} }"),
        ("py", "@dataclass\nclass Level:\n    par: int\n    def __post_init__(self):\n        self.par += 1"),
        ("py", "class Level(Base):\n    par: int"),
        ("py", "class Level:\n    par: int"),
        ("py", "@mirrored\n@dataclass\nclass Level:\n    par: int"),
        (
            "py",
            "class Level:\n    def __init__(self, par):\n        self.par = par\n    def __setattr__(self, key, value):\n        pass",
        ),
        ("py", "@cached\ndef level(par):\n    return {'par': par}"),
        ("lua", "function level(par, rows)\n table.remove(rows)\n return {par = par, rows = rows}\nend"),
        ("gd", "var par:\n\tset(value):\n\t\tpar = value + 1\nfunc _init(p):\n\tpar = p"),
        ("java", "record Level(int par) { Level { par = par + 1; } }"),
        ("java", "record Level(int par) { public int par() { return par + 1; } }"),
        ("java", "class Level { int par; Level(int par) { this.par = par; } Level(String s) { this(s.length()); } }"),
        ("java", "class Level { Level(int par) { this.par = par; new Thread().start(); } }"),
        ("kt", "class Level(var par: Int) {\n init { par += 1 }\n}"),
        ("kt", "class Level(val rows: MutableList<String>) {\n init { mirror() }\n}"),
        ("kt", "class Level(par: Int) {\n val par = par * 2\n}"),
        ("cs", "class Level { int Par { get => p + 1; set => p = value; } Level(int par) { Par = par; } }"),
        ("cs", "record Level(int Par) { public int Par { get; } = Par + 1; }"),
        ("go", "package a\nfunc level(rows []string) L { return L{Rows: mirror(rows)} }"),
        ("rs", "impl Level { fn new(par: u8) -> Self { if par > 0 { Self { par } } else { Self { par: 1 } } } }"),
        ("c", "L level(int par) { L made; made.par = par; ease(&made); return made; }"),
    ];
    let is_doubted =
        |&&(extension, text): &&(&str, &str)| level_in(extension, text).is_some_and(|it| !it.stores_arguments);
    assert_eq!(Vec::from_iter(files.iter().filter(|file| !is_doubted(file))), Vec::<&(&str, &str)>::new());
}
