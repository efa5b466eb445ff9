//! What a format is, and what it gives.

use std::borrow::Cow;

use crate::config::settings::Settings;
use crate::input::doubt::Doubts;
use crate::input::limits::Limit;
use crate::input::slot::{NoSlot, Slot};
use crate::input::string::Text;
use crate::input::tree::Node;
use crate::source::{Source, Span};

pub(in crate::input) struct Format {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    pub purpose: Purpose,
    /// What a file of it may start with, under any name.
    pub openings: &'static [&'static str],
    /// Whether a text that starts so can be nothing else, even though it does not parse.
    pub is_unmistakable: fn(&str) -> bool,
    pub parse: for<'a> fn(&'a Source, &Settings) -> Result<Document<'a>, SyntaxError>,
}

/// What files of a format are for, which decides what a folder's search does with one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Among levels, such a file is taken to be meant for them. If it is malformed, that is an error.
    Levels,
    /// Any data. A file that shows no sign of a level is passed over, malformed or not.
    Data,
    /// The same, but it is only looked at, and named if it holds boards.
    Code,
}

pub(in crate::input) enum SyntaxError {
    Malformed { at: usize, why: String },
    OverLimit(Limit),
}

impl SyntaxError {
    pub fn malformed(at: usize, why: impl ToString) -> Self {
        Self::Malformed { at, why: why.to_string() }
    }

    pub fn too_deep(at: usize) -> Self {
        Self::malformed(at, "it is nested too deeply")
    }
}

pub(in crate::input) struct Document<'a> {
    pub root: Node<'a>,
    pub layout: Layout,
    /// The paragraphs of free text around the values, line by line.
    pub remarks: Vec<Vec<Text<'a>>>,
    /// Where the syntax itself may hide a level.
    pub doubts: Doubts,
    /// Empty for any but a source file.
    pub program: Program<'a>,
    /// Or why nothing may be written into the file.
    pub editor: Result<Box<dyn Editor>, NoSlot>,
}

/// What a source file has beside its values.
#[derive(Default)]
pub(in crate::input) struct Program<'a> {
    pub changes: Vec<Change<'a>>,
    /// Those of one line that are in no list or map, in order. A board may be built of them, row by row.
    pub loose_strings: Vec<Text<'a>>,
}

/// A statement such as `levels.push(level)` or `levels[0].par = 3`.
pub(in crate::input) struct Change<'a> {
    pub at: Span,
    /// The last key of what it changes, as far as that is a literal or a list of levels by its name.
    pub name: Cow<'a, str>,
    /// The span of that literal, if the file has it.
    pub target: Option<Span>,
    /// The keys from there on, each `None` if it is computed.
    pub steps: Vec<Option<Cow<'a, str>>>,
    /// Whether it stands beside the literal, and so is a part of defining it rather than of playing.
    pub is_at_load: bool,
    pub value: Node<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Layout {
    /// The game has chosen the names and the nesting.
    Free,
    /// A format of the Sokoban community. Each item of the root's `levels` is a Sokoban under the usual
    /// names, with a list of strings as `rows`, and with any number of members called `solution`.
    Collection { has_run_lengths: bool },
    /// The root has a member for each outermost value of a source file, under the name that it is given
    /// there. A constant stands there, and again wherever it is used.
    Code { counts_from_one: bool },
    /// Like `Free`, but the format has chosen the names.
    Grids,
    /// Each item of the root's `levels` is a Sokoban as [`tile_map`](super::tile_map) makes it.
    TileMaps,
}

/// Writes in a format's own syntax.
pub(in crate::input) trait Editor {
    /// Where a new par goes, so that the keys of `path` lead to it from the map `holder`.
    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<Slot, NoSlot>;

    /// The slot of a par that `level` has, for a format in which it takes more than writing over `old`.
    fn change(&self, _source: &Source, _level: &Node, _old: &Node, slot: Slot) -> Result<Slot, NoSlot> {
        Ok(slot)
    }
}

/// For where a new field or line might upset the game's own reader. It has the advice to give instead.
pub(in crate::input) struct OnlyChanges(pub &'static str);

impl Editor for OnlyChanges {
    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<Slot, NoSlot> {
        Err(NoSlot::ByHand(self.0))
    }
}

impl<'a> Document<'a> {
    /// A tree that is all of its file.
    pub fn new(root: Node<'a>, layout: Layout, editor: Result<Box<dyn Editor>, NoSlot>) -> Self {
        Self { root, layout, remarks: Vec::new(), doubts: Doubts::default(), program: Program::default(), editor }
    }
}
