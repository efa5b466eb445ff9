//! Collects what a game's code and documents say about its symbols, as in `WALL = 1` or `// o: goal`.
//!
//! The search works on the text of any file, so it needs no parser for the game's language. It finds four forms:
//!
//! | Module | Form |
//! |---|---|
//! | [`constants`] | `const WALL = 1`, `#define BOX '$'`, `{wall: 1}`, `WALL('#')` |
//! | [`ordinals`] | `enum Tile { Floor, Wall }`, and a list of sprites that a tile's number indexes |
//! | [`branches`] | `case '#': addWall()`, `if cell == 3: boxes.append(...)`, `{'#': Tile.Wall}` |
//! | [`prose`] | `// 0 = floor, 1 = wall`, and a table in a README |
//!
//! Much of what matches is about something else, such as `enum Layer { Wall, Box, Player }`. Definitions are therefore
//! kept together in the [`SymbolTable`] that they were found in, and a table counts as evidence only if the levels fit
//! all of it. A table of numbers must also be about [`squares`].

mod branches;
mod constants;
mod ordinals;
mod owners;
mod prose;
mod squares;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
pub(super) mod vocabulary;

use self::squares::Uses;
pub(super) use self::table::{Definition, Directness, SymbolTable};
use self::tokens::{Line, Token};

/// A generated file could have any number of tables, and each one costs time later.
const MAX_TABLES_PER_FILE: usize = 40;
const GRAVITY: &str = "gravity";

/// What one file or all the files say about the game.
#[derive(Default)]
pub(super) struct Clues {
    pub tables: Vec<SymbolTable>,
    uses: Uses,
    pub names_sokoban: bool,
    /// Where the code first gives gravity a strength.
    pub place_of_gravity: Option<String>,
}

impl Clues {
    /// Finds the clues in the text of the file called `name`.
    pub fn of_file(name: &str, text: &str, is_document: bool) -> Self {
        let lowercase = text.to_lowercase();
        let may_have_clues = vocabulary::may_name_tiles(&lowercase) || lowercase.contains(GRAVITY);
        let lines = if may_have_clues { tokens::lines(text) } else { Vec::new() };
        Self {
            tables: tables(name, &lines, is_document),
            uses: Uses::find(&lines),
            names_sokoban: [&lowercase, &name.to_lowercase()].into_iter().any(|text| vocabulary::names_sokoban(text)),
            place_of_gravity: lines.iter().find(|line| sets_gravity(line)).map(|line| place(line.number, name)),
        }
    }

    /// Combines the clues of several files, since one file may use what another defines.
    pub fn of_all(files: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        for file in files {
            all.tables.extend(file.tables);
            all.uses.extend(file.uses);
            all.names_sokoban |= file.names_sokoban;
            all.place_of_gravity = all.place_of_gravity.or(file.place_of_gravity);
        }
        all.tables.iter_mut().for_each(|table| all.uses.confirm(table));
        all
    }
}

fn place(line: usize, file: &str) -> String {
    format!("line {line} of {file}")
}

fn sets_gravity(line: &Line) -> bool {
    let mut tokens = line.tokens.iter().filter(|token| !token.is_any("= : := -"));
    tokens.any(|token| matches!(token, Token::Word(name) if name.eq_ignore_ascii_case(GRAVITY)))
        && matches!(tokens.next(), Some(Token::Number(_)))
}

fn tables(name: &str, lines: &[Line], is_document: bool) -> Vec<SymbolTable> {
    let counts_from_one = name.ends_with(".lua");
    let mut tables = constants::find(lines);
    tables.extend(ordinals::find(lines, counts_from_one));
    // The bars of a Markdown table would pass for the alternatives of a pattern.
    tables.extend(branches::find(if is_document { &[] } else { lines }));
    tables.extend(prose::find(lines, is_document));
    tables.retain(SymbolTable::names_anything);
    tables.sort_by_key(|table| std::cmp::Reverse(table.definitions.len()));
    tables.truncate(MAX_TABLES_PER_FILE);
    for table in &mut tables {
        table.file = name.into();
        table.place = place(table.definitions[0].line, name);
    }
    tables
}
