//! What every detector is given, and what it reports.

use pargate_formats::source_text::Span;

use super::rows::Row;
use crate::config::legend::Legend;

/// A place in the text that looks like a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub span: Span,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Sokoban,
    /// A board in symbols that the legend lacks. This is the first of them, if it is one character.
    OtherSymbols(Option<char>),
    SlidingTiles,
    /// Lists of coordinates.
    Points,
    /// A par, which is all that shows a level of a game with its own rules.
    Par,
    Fragment,
}

/// What is known of the game, which makes some weaker shapes count too.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub legend: &'a Legend,
    pub allows_borderless: bool,
    pub has_tile_levels: bool,
    /// Whether an outline counts without as many boxes as goals in it.
    pub allows_any_pieces: bool,
    /// The key of a par, if a par alone shows a level.
    pub par_key: Option<&'a str>,
    /// The parts of the text that are collections of boards, in which a line of tiles can only be meant as a row.
    pub collections: &'a [Span],
}

/// Recognizes one shape in a stream of rows.
pub(super) trait Detector {
    /// Takes the next row, and returns the board that ends with it or before it.
    fn push(&mut self, row: &Row) -> Option<Sighting>;

    /// Returns the board that ends with the text.
    fn finish(&mut self) -> Option<Sighting> {
        None
    }
}
