//! What a format is, and what it gives.

use crate::config::settings::Settings;
use crate::input::doubt::Doubts;
use crate::input::limits::Limit;
use crate::input::slot::{NoSlot, Slot};
use crate::input::tree::{Node, Text};
use crate::source::Source;

pub(in crate::input) struct Format {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// What a file of it may start with.
    pub openings: &'static [&'static str],
    /// Whether a text that starts so can be nothing else, even though it does not parse.
    pub is_unmistakable: fn(&str) -> bool,
    pub parse: for<'a> fn(&'a Source, &Settings) -> Result<Document<'a>, SyntaxError>,
}

pub(in crate::input) enum SyntaxError {
    Malformed { at: usize, why: String },
    OverLimit(Limit),
}

pub(in crate::input) struct Document<'a> {
    pub root: Node<'a>,
    pub layout: Layout,
    /// The paragraphs of free text around the values, line by line.
    pub remarks: Vec<Vec<Text<'a>>>,
    /// Where the syntax itself may hide a level.
    pub doubts: Doubts,
    /// Or why nothing may be written into the file.
    pub editor: Result<Box<dyn Editor>, NoSlot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Layout {
    /// The game has chosen the names and the nesting.
    Free,
    /// A format of the Sokoban community. Each item of the root's `levels` is a Sokoban under the usual
    /// names, with a list of strings as `rows`, and with any number of members called `solution`.
    Collection { has_run_lengths: bool },
}

/// Writes in a format's own syntax.
pub(in crate::input) trait Editor {
    /// Where a new par goes, so that the keys of `path` lead to it from the map `holder`.
    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Slot;
}

impl<'a> Document<'a> {
    /// A tree that is all of its file.
    pub fn new(root: Node<'a>, layout: Layout, editor: Result<Box<dyn Editor>, NoSlot>) -> Self {
        Self { root, layout, remarks: Vec::new(), doubts: Doubts::default(), editor }
    }
}
