//! From a tree to its levels, and to all that looks like a level and was not read.
//!
//! [`places`] finds the levels, and [`entry`] reads each. Then [`leftovers`] and [`remarks`] go over
//! everything else in the file, so a level that the first step misses is named and never passed over.
//! Under a game's own rules no board shows what a level is, and [`own_places`] does both steps. In a source
//! file, [`code_places`] finds the levels, and [`computed`] names those that only running it would give.

mod aliases;
mod arrangements;
mod beside;
mod boards;
mod census;
mod changes;
mod code_places;
mod computed;
mod context;
mod draw;
mod entry;
mod fields;
mod frames;
mod handover;
mod ignored;
mod inherited;
mod layers;
mod leftovers;
mod likeness;
mod own_places;
mod par;
mod picture;
mod pieces;
mod places;
mod remarks;
mod scraps;
mod sightings;
mod signs;
mod sketches;
mod tile_maps;
pub(super) mod traces;

use std::collections::{HashMap, HashSet};

use self::context::Context;
use self::entry::Reader;
use self::places::Places;
use super::doubt::Doubts;
use super::file::File;
use super::level::Level;
use super::limits::{Limit, MAX_LEVELS, MAX_SQUARES};
use super::refusal::Refusal;
use super::sketch::Sketch;
use super::slot::NoSlot;
use super::syntax::document::{Document, Layout};
use super::syntax::embedded;
use super::tree::{Node, Tag};
use crate::error::FileError;

/// With `needs_sign`, a document that shows none of a level has no levels and no doubts. Every square that is
/// drawn is counted in `squares`.
pub(super) fn levels(
    document: Document,
    file: &File,
    needs_sign: bool,
    squares: &mut usize,
) -> Result<(Vec<Level>, Doubts), FileError> {
    let mut found =
        Found { file, levels: Vec::new(), doubts: Doubts::default(), places: 0, most_squares: *squares + MAX_SQUARES };
    found.add(document, needs_sign, squares)?;
    let Found { mut levels, doubts, .. } = found;
    drop_taken_former_ids(&mut levels);
    withhold_slots(&mut levels, &doubts);
    Ok((levels, doubts))
}

fn drop_taken_former_ids(levels: &mut [Level]) {
    let ids: HashSet<_> = levels.iter().map(|level| level.id.clone()).collect();
    for level in levels {
        level.former_id.take_if(|former| ids.contains(former));
    }
}

/// Those that `--fix` must not write to, for what the rest of the file holds.
fn withhold_slots(levels: &mut [Level], doubts: &Doubts) {
    let mut sharers = HashMap::<_, usize>::new();
    for slot in levels.iter().filter_map(|level| level.par_slot.as_ref().ok()) {
        *sharers.entry(slot.span).or_default() += 1;
    }
    for level in levels {
        if !doubts.is_empty() {
            level.par_slot = Err(NoSlot::FileInDoubt);
        } else if level.par_slot.as_ref().is_ok_and(|slot| sharers[&slot.span] > 1) {
            level.par_slot = Err(NoSlot::Shared);
        }
    }
}

/// The symbols of the document's first boards, whatever they stand for.
pub(super) fn sketches(document: &Document, file: &File) -> Vec<Sketch> {
    let context = Context::new(file, document.layout);
    find(&context, &document.root).map(|places| sketches::of(&context, &places.entries)).unwrap_or_default()
}

fn find<'a>(context: &'a Context, root: &'a Node<'a>) -> Result<Places<'a>, FileError> {
    match context.layout {
        Layout::Code { .. } => code_places::find(context, root),
        _ if context.has_own_rules() => own_places::find(context, root),
        _ => places::find(context, root),
    }
}

/// Those of one file, which may have whole collections in its strings.
struct Found<'f> {
    file: &'f File,
    levels: Vec<Level>,
    doubts: Doubts,
    /// A level that is in doubt keeps its place.
    places: usize,
    most_squares: usize,
}

impl Found<'_> {
    fn add(&mut self, document: Document, needs_sign: bool, squares: &mut usize) -> Result<(), FileError> {
        let Document { mut root, layout, remarks, doubts, mut program, editor } = document;
        let file = self.file;
        let over = |limit| FileError::new(&file.source.path, Refusal::OverLimit(limit));
        let context = Context::new(file, layout);
        ignored::take_out(&context, &mut root, &mut program, find);
        remarks::sweep(&remarks, &context.legend, &mut self.doubts);
        // A source file's levels have to show what they are in any case.
        let is_other_data =
            needs_sign && !context.is_code() && !context.is_collection() && !sightings::in_tree(&context, &root);
        if !is_other_data || doubts.hides_level() {
            self.doubts.extend(doubts);
        }
        if is_other_data {
            return Ok(());
        }
        let places = find(&context, &root)?;
        if self.places + places.entries.len() > MAX_LEVELS {
            return Err(over(Limit::Levels));
        }
        if context.is_code() {
            computed::sweep(&context, &root, &places, &program, &mut self.doubts);
        }
        match (layout, context.has_own_rules()) {
            (Layout::TileMaps, _) | (Layout::Code { .. }, true) => {}
            (_, true) => own_places::sweep(&context, &root, &places, &mut self.doubts),
            (_, false) => leftovers::sweep(&context, &root, &places, &mut self.doubts),
        }

        let reader =
            Reader::new(&context, &root, &places.entries, if file.is_listed { Err(NoSlot::Listed) } else { editor });
        for (index, entry) in places.entries.iter().enumerate() {
            if entry.node.tag == Tag::Ignored {
                self.places += 1;
                continue;
            }
            if let Some(string) = sightings::collection(&context, entry.node) {
                let collection = embedded::collection(string, &file.settings).ok_or_else(|| over(Limit::Levels))?;
                let before = self.places;
                self.add(collection, false, squares)?;
                if self.places > before || !self.doubts.is_empty() {
                    continue;
                }
            }
            match reader.level(index, self.places, squares) {
                Ok(level) => self.levels.push(level),
                Err((at, doubt)) => self.doubts.add(at, doubt),
            }
            self.places += 1;
            if *squares > self.most_squares {
                return Err(over(Limit::Squares));
            }
        }
        Ok(())
    }
}
