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
//! all of it.

mod branches;
mod constants;
mod ordinals;
mod prose;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
pub(super) mod vocabulary;

pub(super) use self::table::{Definition, Directness, SymbolTable};

/// A generated file could have any number of tables, and each one costs time later.
const MAX_TABLES_PER_FILE: usize = 40;

/// Returns the tables in the text of the file called `name`.
pub(super) fn find(name: &str, text: &str, is_document: bool) -> Vec<SymbolTable> {
    if !vocabulary::may_name_tiles(text) {
        return Vec::new();
    }
    let lines = tokens::lines(text);
    let counts_from_one = name.ends_with(".lua");
    let mut tables = constants::find(&lines);
    tables.extend(ordinals::find(&lines, counts_from_one));
    // The bars of a Markdown table would pass for the alternatives of a pattern.
    tables.extend(branches::find(if is_document { &[] } else { &lines }));
    tables.extend(prose::find(&lines, is_document));
    tables.retain(SymbolTable::names_anything);
    tables.sort_by_key(|table| std::cmp::Reverse(table.definitions.len()));
    tables.truncate(MAX_TABLES_PER_FILE);
    for table in &mut tables {
        table.place = format!("line {} of {name}", table.definitions[0].line);
    }
    tables
}
