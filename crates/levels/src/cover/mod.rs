//! The safety net: finds what looks like a board in the text that was not read.
//!
//! It works on raw text, so it needs no parser, and it shares no test with [`select`](crate::select), so the two have
//! no blind spot in common. It knows only shapes. No name and no word makes it pass over anything.
//!
//! [`rows`] cuts any text into candidate rows. Each detector then looks at runs of them for one shape:
//!
//! | Detector | Shape |
//! |---|---|
//! | [`walled`] | Rows between walls, with a player or a box, in the legend's tiles |
//! | [`borderless`] | Rows of nothing but the legend's tiles, with a player, a box and a goal |
//! | [`outline`] | A closed outline of any one symbol, with a few other symbols inside |
//! | [`permutation`] | Rows of numbers in which each of a sliding-tile board's numbers comes once |
//!
//! [`labels`] finds levels that have no rows, and [`fragments`] the remains of a damaged board in a text collection.

mod borderless;
mod detector;
mod fragments;
mod labels;
mod outline;
mod permutation;
mod rows;
#[cfg(test)]
mod tests;
mod walled;

use pargate_formats::source_text::Span;

use self::detector::Detector;
pub(crate) use self::detector::{Hints, Shape, Sighting};
use self::rows::HIDDEN;

/// A file with more of these fails in any case, so the search stops here.
const MAX_SIGHTINGS: usize = 1000;

/// Returns what looks like a board in `text` outside the `covered` spans, in the order of the text.
pub(crate) fn uncovered_boards(text: &str, covered: &[Span], hints: Hints) -> Vec<Sighting> {
    let hidden = (!covered.is_empty()).then(|| hide(text, covered));
    let text = hidden.as_deref().unwrap_or(text);
    let mut detectors: [&mut dyn Detector; 4] = [
        &mut walled::Walled::default(),
        &mut borderless::Borderless::new(hints),
        &mut outline::Outline::new(hints),
        &mut permutation::Permutation::new(hints),
    ];
    let mut sightings = Vec::new();
    rows::each(text, hints.legend, |row| {
        sightings.extend(detectors.iter_mut().filter_map(|detector| detector.push(row)));
        sightings.len() < MAX_SIGHTINGS
    });
    sightings.extend(detectors.iter_mut().filter_map(|detector| detector.finish()));
    sightings.extend(labels::point_lists(text).take(MAX_SIGHTINGS));
    sightings.extend(hints.par_key.into_iter().flat_map(|key| labels::pars(text, key)).take(MAX_SIGHTINGS));
    let fragments = hints.collections.iter().flat_map(|&collection| fragments::find(text, collection, hints.legend));
    sightings.extend(fragments.take(MAX_SIGHTINGS));
    without_overlaps(sightings)
}

/// Returns the text with each covered byte replaced, so that offsets and lines stay as they are.
fn hide(text: &str, covered: &[Span]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in covered {
        let start = (0..=span.start().min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let end = (span.end()..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        bytes[start..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = HIDDEN);
    }
    String::from_utf8(bytes).expect("whole characters were replaced by ASCII")
}

/// Two detectors may see the same board. The more exact description of it stays.
fn without_overlaps(mut sightings: Vec<Sighting>) -> Vec<Sighting> {
    sightings.sort_by_key(|sighting| sighting.span.start());
    sightings.dedup_by(|later, earlier| {
        let overlaps = later.span.start() < earlier.span.end();
        if overlaps {
            earlier.span = earlier.span.join(later.span);
            if earlier.shape == Shape::Fragment || matches!(later.shape, Shape::OtherSymbols(Some(_))) {
                earlier.shape = later.shape;
            }
        }
        overlaps
    });
    sightings
}
