//! The programming languages that pargate has no reader for.
//!
//! The names only improve messages. A file with any other extension is scanned for boards in the same way.

use std::path::Path;

use pargate_formats::format::Format;
use pargate_formats::paths;

/// The advice on how to check levels that are in such a language.
pub const PIPE_LEVELS: &str = "have a small program print the levels, and pipe them in, as in \
    `./export-levels | pargate validate -` (see \"Other languages\" in docs/levels.md)";

/// Each language with its extensions.
const LANGUAGES: [(&str, &str); 44] = [
    ("ActionScript", "as"),
    ("Ada", "adb ads"),
    ("Arduino", "ino"),
    ("assembly", "asm s"),
    ("BASIC", "bas"),
    ("C++", "c++ cc cpp cppm cxx h++ hh hpp hxx inl ixx"),
    ("Clojure", "clj cljc cljs"),
    ("CoffeeScript", "coffee"),
    ("Crystal", "cr"),
    ("D", "d"),
    ("Dart", "dart"),
    ("Elixir", "ex exs"),
    ("Elm", "elm"),
    ("Erlang", "erl hrl"),
    ("F#", "fs fsx"),
    ("Fennel", "fnl"),
    ("Fortran", "f90 f95"),
    ("GameMaker Language", "gml"),
    ("Gleam", "gleam"),
    ("Groovy", "groovy"),
    ("Haskell", "hs lhs"),
    ("Haxe", "hx"),
    ("Julia", "jl"),
    ("Lisp", "el lisp lsp"),
    ("Nim", "nim"),
    ("Objective-C", "m mm"),
    ("OCaml", "ml"),
    ("Odin", "odin"),
    ("Pascal", "dpr pas"),
    ("Perl", "pl pm"),
    ("PHP", "php"),
    ("PICO-8", "p8"),
    ("PowerShell", "ps1"),
    ("Processing", "pde"),
    ("R", "r"),
    ("Racket", "rkt"),
    ("Ruby", "rb"),
    ("Scala", "sc scala"),
    ("Scheme", "scm"),
    ("shell script", "bash sh zsh"),
    ("Swift", "swift"),
    ("Tcl", "tcl"),
    ("Visual Basic", "vb"),
    ("Zig", "zig"),
];

/// Returns the name of the file's language, if its extension belongs to one without a reader.
pub fn name_of(path: &Path) -> Option<&'static str> {
    let extension = paths::extension(path);
    let language = LANGUAGES.iter().find(|(_, extensions)| extensions.split(' ').any(|known| known == extension));
    language.map(|&(name, _)| name).filter(|_| Format::by_extension(path).is_none())
}
