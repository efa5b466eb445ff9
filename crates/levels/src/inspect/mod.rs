//! Shows `pargate init` what a file holds before its settings are known: its boards in their own symbols, and the
//! numbers beside them.
//!
//! This module is lenient, because `init` only proposes settings. No verdict rests on it.

mod ldtk;
mod raw_level;
mod text;
mod values;

use std::collections::BTreeSet;
use std::path::PathBuf;

use pargate_formats::format::Format;
use pargate_formats::source_text::Span;

pub use self::ldtk::LdtkProject;
pub use self::raw_level::{Number, Point, RawLevel, RawSymbol};
use crate::config::keys::Key;
use crate::config::legend::Legend;
use crate::config::pattern::Pattern;
use crate::context::{Context, Schema};
use crate::coverage::Coverage;
use crate::discover::walk;
use crate::file::{File, Origin};
pub use crate::grid::raw_grid::MIN_WALLED_SIDE;
use crate::select::{self, recognize};
use crate::{decode, parse, uncovered};

/// This many of a file's first levels are extracted, which is enough to show how all of them are written.
const MAX_FIRST_LEVELS: usize = 40;
/// A later level is extracted too if it has a new symbol or key, up to this total.
const MAX_LEVELS: usize = 60;

/// A sample of a file's levels.
#[derive(Debug, Default)]
pub struct RawFile {
    /// The first levels, and each later one that has a new symbol or key.
    pub levels: Vec<RawLevel>,
    /// What the reader would make of the symbols under the file's present settings.
    pub legend: Legend,
    /// Whether the file is a Tiled or LDtk map.
    pub is_map: bool,
    /// The number of squares in each list or line that may be a whole board without a width.
    pub flat_lengths: Vec<usize>,
    /// The keys of the first level's grids, if it has several of the same size.
    pub grid_keys: Vec<String>,
    /// The lists of numbers outside the levels that have one number for each level.
    pub parallel_lists: Vec<Number>,
}

/// Returns the place of the first board in the file's text, in any format.
pub fn first_board(file: &File) -> Option<Span> {
    uncovered::first_in_unparsed(file)
}

/// Whether the file's text contains a board or a par, in any format.
pub fn shows_level(file: &File) -> bool {
    uncovered::shows_level(file)
}

/// Returns a sample of the file's levels, which is empty if the file does not parse.
pub fn raw_file(file: &File) -> RawFile {
    let format = file.format();
    let mut raw = parsed_file(file, format);
    if matches!(format, Format::Text | Format::Csv) {
        raw.flat_lengths = text::flat_lengths(file.source.text.lines()).unwrap_or_default();
    }
    raw
}

fn parsed_file(file: &File, format: Format) -> RawFile {
    let Ok(mut parsed) = parse::file(file, format) else { return RawFile::default() };
    let context = Context::new(file, parsed.schema);
    select::ignored::remove_ignored(&context, &mut parsed.document, &mut Coverage::new(false));
    if context.is_source() {
        decode::name_unresolved_squares(&mut parsed.document.root);
    }
    let root = &parsed.document.root;
    let records = select::records(&context, root).map(|selection| selection.records).unwrap_or_default();
    let records: Vec<_> = records.iter().map(|record| record.node).collect();
    let mut raw =
        RawFile { legend: context.legend.clone(), is_map: context.schema == Schema::TileMaps, ..RawFile::default() };

    // The parser needs a legend to find the rows of a text file, so its result is used only if it found every board.
    let tab_width = file.settings.tab_width;
    let by_shape = match (format, file.settings.keys.constant(Key::Width)) {
        (Format::Text, Some(width)) => text::flat_boards(&file.source.text, width),
        (Format::Text, None) => text::boards(&file.source.text),
        _ => Vec::new(),
    };
    if by_shape.len() > records.len() || records.iter().any(|record| values::has_tab(record)) && !by_shape.is_empty() {
        raw.levels = sample(by_shape.iter().map(|board| board.level(tab_width)));
        return raw;
    }
    let levels =
        records.iter().zip(0..).flat_map(|(&record, position)| match recognize::collection(&context, record) {
            Some(string) => text::boards(string.as_str()).iter().map(|board| board.level(tab_width)).collect(),
            None => Vec::from_iter(values::of_record(&context, record, position)),
        });
    raw.levels = sample(levels);
    if raw.levels.is_empty() && !context.lists_levels() {
        raw.levels = sample(values::unselected(&context, root));
    }
    if !context.lists_levels() {
        raw.flat_lengths = values::flat_lengths(&context, root);
        raw.grid_keys = values::grid_keys(&context, root, &records);
        raw.parallel_lists = values::parallel_lists(root, records.len());
    }
    raw
}

/// Returns the files that the gate takes for this entry of `files`, or `None` if it would report an error about one.
pub fn matched_files(pattern: &Pattern) -> Option<Vec<(PathBuf, Origin)>> {
    let walked = walk::files(pattern, |_| false);
    let found = walked.files.into_iter().map(|(path, error)| error.is_none().then_some((path, Origin::Found)));
    found.chain(walked.scanned.into_iter().map(|path| Some((path, Origin::Scanned)))).collect()
}

fn sample(levels: impl IntoIterator<Item = RawLevel>) -> Vec<RawLevel> {
    let mut symbols = BTreeSet::new();
    let mut keys = BTreeSet::new();
    let is_wanted = |(index, level): &(usize, RawLevel)| {
        let known = symbols.len() + keys.len();
        symbols.extend(level.squares.keys().cloned());
        keys.extend(level.keys().cloned());
        *index < MAX_FIRST_LEVELS || symbols.len() + keys.len() > known
    };
    levels.into_iter().enumerate().filter(is_wanted).map(|(_, level)| level).take(MAX_LEVELS).collect()
}
