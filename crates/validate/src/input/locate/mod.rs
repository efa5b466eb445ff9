//! From a tree to its levels, and to all that looks like a level and was not read.
//!
//! [`places`] finds the levels, and [`entry`] reads each. Then [`leftovers`] and [`remarks`] go over
//! everything else in the file, so a level that the first step misses is named and never passed over.
//! Under a game's own rules no board shows what a level is, and [`own_places`] does both steps.

mod census;
mod context;
mod draw;
mod entry;
mod fields;
mod frames;
mod inherited;
mod layers;
mod leftovers;
mod likeness;
mod own_places;
mod par;
mod picture;
mod places;
mod remarks;
mod scraps;
mod signs;
mod words;

use self::context::Context;
use self::entry::Reader;
use super::doubt::Doubts;
use super::file::File;
use super::level::Level;
use super::limits::{Limit, MAX_LEVELS, MAX_SQUARES};
use super::refusal::Refusal;
use super::slot::NoSlot;
use super::syntax::document::Document;
use crate::error::FileError;

/// Every square that is drawn is counted in `squares`.
pub(super) fn levels(document: Document, file: &File, squares: &mut usize) -> Result<(Vec<Level>, Doubts), FileError> {
    let Document { root, layout, remarks, mut doubts, editor } = document;
    let over = |limit| FileError::new(&file.source.path, Refusal::OverLimit(limit));
    let context = Context::new(file, layout);
    let has_own_rules = file.settings.rules.is_some();
    let places = if has_own_rules { own_places::find(&context, &root)? } else { places::find(&context, &root)? };
    if places.entries.len() > MAX_LEVELS {
        return Err(over(Limit::Levels));
    }
    let sweep = if has_own_rules { own_places::sweep } else { leftovers::sweep };
    sweep(&context, &root, &places, &mut doubts);
    remarks::sweep(&remarks, &context.legend, &mut doubts);

    let editor = if file.is_listed { Err(NoSlot::Listed) } else { editor };
    let editor = if doubts.is_empty() { editor } else { Err(NoSlot::FileInDoubt) };
    let reader = Reader::new(&context, &root, &places.entries, editor);
    let most_squares = *squares + MAX_SQUARES;
    let mut levels = Vec::with_capacity(places.entries.len());
    for place in 0..places.entries.len() {
        levels.push(reader.level(place, squares));
        if *squares > most_squares {
            return Err(over(Limit::Squares));
        }
    }
    Ok((levels, doubts))
}
