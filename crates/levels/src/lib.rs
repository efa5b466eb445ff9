//! pargate's level reader. It finds a game's level files, and reads each level in them or says why it cannot.
//!
//! The reader is built to fail safely. A level that is skipped by mistake would pass the gate unchecked, so anything
//! that looks like a level and was not read is an error.
//!
//! # The five steps
//!
//! 1. **Discover** ([`discover`]) turns paths and globs into files in memory, each with its settings from [`config`].
//! 2. **Parse** turns a file's text into a tree of values with source spans. The file's extension or its first
//!    characters decide the format.
//! 3. **Select** finds the records in the tree.
//! 4. **Decode** turns each record into a [`Level`](level::Level), which is built-in, custom or invalid.
//! 5. **Cover** searches the text that was not decoded, commented out or ignored, and reports an
//!    [`UnreadLevel`](unread::UnreadLevel) for each board in it. It works on raw text and shares no predicate with the
//!    select step, so it catches what that step misses.
//!
//! [`read`] takes one file through steps 2 to 5, and [`load`] does so for all the files of a run. A key's name, such
//! as `rows`, can make the reader read a value, but no name makes it skip or trust one. Only the user's settings do.
//!
//! # Terms
//!
//! | Term | Meaning |
//! |---|---|
//! | Run | One invocation of a command, with all the files that it reads |
//! | Par | The length of the shortest solution, as a level states it |
//! | Record | A value in the tree that is one level, before it is decoded |
//! | Symbol | What a file writes for one square: a character, a number or a word |
//! | Tile | What a square is in Sokoban. The standard characters for tiles are `#@+$*.` and space |
//! | Sliding tiles | The other built-in kind of puzzle, such as the 15-puzzle. The solver calls it `Kind::Tiles` |
//! | Legend | The mapping from a game's symbols to tiles |
//! | Raw grid | A board in the game's own symbols |
//! | Tile grid | A board in standard notation: a [`TileGrid`](tile_grid::TileGrid) |
//! | Collection | A file of levels in a format of the Sokoban community: XSB, SOK, Boxoban or SLC |
//! | Source file | A program, such as a JavaScript or Python file, with levels among its literals. It is never run |
//! | Computed value | A value in a source file that only running the file would give |
//! | Custom rules | A game's own rules, which a separate program implements, in place of the built-in ones |
//! | Finding | An error or a warning about one level: a [`Finding`](finding::Finding) |
//! | Unread level | Something that looks like a level and was not read. It fails its file |
//!
//! # Example
//!
//! This file has one level, and a second board under a key that is not read.
//!
//! ```
//! use std::path::Path;
//!
//! use pargate_levels::config::settings::Settings;
//! use pargate_levels::file::{File, Origin};
//! use pargate_levels::read;
//!
//! let json = r#######"{
//!     "levels": [{"id": "first", "par": 1, "rows": ["#####", "#@$.#", "#####"]}],
//!     "bonus": ["######", "#@ $.#", "######"]
//! }"#######;
//! let file = File::new(Path::new("pack.json"), json.into(), Settings::default(), Origin::Named);
//! let content = read::levels(&file)?;
//!
//! let level = &content.levels[0];
//! assert_eq!(level.id, "first");
//! assert_eq!(level.par(), Some(1));
//! assert!(level.board().is_some());
//!
//! // The second board is reported, and not silently skipped.
//! assert_eq!(content.errors[0].cause.code(), "unread-level");
//! # Ok::<(), pargate_levels::error::FileError>(())
//! ```

pub mod advice;
pub mod config;
mod context;
mod cover;
mod coverage;
mod decode;
pub mod discover;
mod duplicates;
pub mod error;
mod fields;
pub mod file;
pub mod finding;
mod finding_help;
pub mod fix_error;
mod grid;
pub mod inspect;
mod layer_legends;
pub mod level;
mod limits;
pub mod load;
mod load_error;
pub mod migrate;
pub mod other_languages;
pub mod own_report;
mod parse;
pub mod read;
pub mod sanitize;
mod select;
pub mod table_names;
pub mod text;
pub mod tile_grid;
pub mod tile_names;
mod uncovered;
pub mod unread;
pub mod words;
