//! The first step of pargate's reader: bytes become text, and text becomes a tree of values.
//!
//! - A [`Source`](source_text::Source) is a file's decoded text, and a [`Span`](source_text::Span) is a range of it.
//! - A [`Node`](tree::Node) is a null, a boolean, a number, a string, a list or a map, with its span. In a source
//!   file it may also be *computed*, which means that only running the file would give its value.
//! - A [`Document`](document::Document) is a file's tree, with the spans of its comments and an
//!   [`Editor`](edit::Editor) that writes a number in the format's own syntax.
//!
//! The crate does not decide which values are levels or what a symbol means: `pargate-levels` does that.
//!
//! ```
//! use pargate_formats::format::Format;
//! use pargate_formats::source_text::Source;
//!
//! let source = Source::new("level.yaml".as_ref(), "name: Shed\npar: 3\n".into());
//! let document = Format::of(&source).parse(&source, &[]).unwrap();
//! let par = document.root.get("par").unwrap();
//! assert_eq!((par.whole_number(), source.line(par.span.start())), (Some(3), 2));
//! ```

#![allow(
    missing_docs,
    reason = "the crate is internal to pargate, so an item is documented where its name is not enough"
)]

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
#[cfg(not(target_family = "wasm"))]
mod source;
pub mod source_text;
pub mod string;
pub mod tile_map;
pub mod tiled;
mod toml;
pub mod tree;
mod yaml;
mod yaml_types;
