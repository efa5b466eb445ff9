//! Parses every file format that pargate reads into one kind of tree, and works out where `--fix` can write a number.
//!
//! This is the first step of pargate's reader. The crate does not decide which values are levels or what a symbol
//! means: `pargate-levels` does that.
//!
//! # Terms
//!
//! - A [`Source`](source_text::Source) is a file's decoded text, and a [`Span`](source_text::Span) is a byte range in
//!   that text.
//! - A [`Format`](format::Format) is the syntax that a file is parsed as: plain text, JSON, TOML, YAML, CSV, XML, or a
//!   programming language. A file in a programming language is a *source file*.
//! - A [`Node`](tree::Node) is a null, a boolean, a number, a string, a list or a map, with its span. A list has
//!   *items*, and a map has *members*, each of which is a key and a node.
//! - A node of a source file may also be *computed*, which means that only running the file would give its value. This
//!   crate never runs a file.
//! - A value's *spelling* is its raw text in the file, with any quotes and escapes. A [`Text`](string::Text) is a
//!   decoded string that maps each of its characters back to that spelling, so that a diagnostic can point at one
//!   square of a board.
//! - A [`Document`](document::Document) is a file's tree, with the spans of its comments and an
//!   [`Editor`](edit::Editor).
//! - An editor returns a [`TextEdit`](edit::TextEdit), which says how to write a number in the format's own syntax
//!   without changing any other byte.
//! - A *tile map* is a map from the Tiled or LDtk editor. Its file is first parsed as JSON, XML or Lua, and [`tiled`]
//!   or [`ldtk`] then converts the tree to the common shape that [`tile_map`] describes.
//!
//! # Example
//!
//! This parses a level, finds its par, and writes another par in its place.
//!
//! ```
//! use pargate_formats::edit::TextEdit;
//! use pargate_formats::format::Format;
//! use pargate_formats::source_text::Source;
//!
//! let source = Source::new("level.yaml".as_ref(), "name: Shed\npar: 3 # a guess\n".into());
//! let document = Format::of(&source).parse(&source, &[]).unwrap();
//! let par = document.root.get("par").unwrap();
//! assert_eq!(par.whole_number(), Some(3));
//! assert_eq!(source.line(par.span.start()), 2);
//!
//! let edit = document.editor.change(&source, &document.root, par, TextEdit::replace(par.span)).unwrap();
//! let mut text = source.text.clone();
//! text.replace_range(edit.span.range(), &format!("{}{}{}", edit.before, 5, edit.after));
//! assert_eq!(text, "name: Shed\npar: 5 # a guess\n");
//! ```
//!
//! # Features
//!
//! `source`, which is on by default, adds the parsers for source files. Without it the crate has no C code, and parsing
//! a source file returns an error.

mod comments;
mod csv;
pub mod document;
pub mod edit;
pub mod encoding;
pub mod error;
pub mod format;
pub mod insertion;
mod json;
pub mod ldtk;
pub mod limits;
pub mod paths;
pub mod program;
mod slc;
#[cfg(feature = "source")]
pub mod source;
pub mod source_text;
pub mod string;
pub mod tile_map;
pub mod tiled;
mod toml;
pub mod tree;
mod unity;
mod yaml;
mod yaml_types;
