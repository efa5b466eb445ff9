//! Works out how a level's squares are laid out: the width of a flat list, the width of a tab, or grids in layers.
//!
//! A wrong layout scatters the walls, so the right one is the one under which the boards are enclosed.

use pargate_levels::config::keys::Key;
use pargate_levels::inspect::{MIN_WALLED_SIDE, RawFile, RawSymbol};
use pargate_solver::MAX_SIDE;

use super::clues::SymbolTable;
use super::draft::{Draft, Setting};
use super::legend::{self, DegreeOfFit, Sample};
use super::question::{Choice, Inquiry, Question};
use super::trial::FileGroup;

const HOW_WIDE: &str = "Each board is one flat list. How many squares are in a row?";
const TAB_WIDTHS: [i64; 4] = [4, 8, 2, 1];

pub(super) fn infer(group: &FileGroup, tables: &[SymbolTable], inquiry: &mut Inquiry) {
    for alternatives in [widths, tab_widths, layers] {
        let Some(Question { text, choices, .. }) = alternatives(&group.raw(&inquiry.draft), &inquiry.draft) else {
            continue;
        };
        let scored = |choice: Choice| {
            let draft = inquiry.draft.with(choice.settings.clone());
            (legend::degree_of_fit(&Sample::new(&group.raw(&draft)), &draft, tables), choice)
        };
        let scored: Vec<_> = choices.into_iter().map(scored).collect();
        let Some(best) = scored.iter().filter_map(|(degree, _)| *degree).max() else { continue };
        // Without walls around the boards, a wrong layout may fit more levels than the right one.
        let is_rival =
            |degree: Option<DegreeOfFit>| if best.is_enclosed { degree == Some(best) } else { degree.is_some() };
        let mut rivals: Vec<_> = scored.into_iter().filter(|(degree, _)| is_rival(*degree)).map(|(_, it)| it).collect();
        // If the boards fit as the gate reads them, that stands. The gate itself refuses a second grid.
        if rivals.len() == 1 && best.is_enclosed || rivals[0].settings.is_empty() {
            inquiry.set(rivals.swap_remove(0).settings);
        } else {
            inquiry.ask(Question::new(text, rivals));
        }
    }
}

/// Sliding tiles have no walls, so their width is settled only if no other divides their flat lists into a board.
pub(super) fn infer_width_of_sliding_tiles(group: &FileGroup, inquiry: &mut Inquiry) {
    let raw = group.raw(&inquiry.draft);
    let Some(&length) = raw.iter().flat_map(|file| &file.flat_lengths).next() else { return };
    if inquiry.draft.has("keys.width") || group.read(&inquiry.draft).valid_count() > 0 {
        return;
    }
    let setting = |width: usize| Setting::new("keys.width", width as i64, "No other width gives a board of tiles.");
    let mut widths: Vec<_> = (2..=MAX_SIDE.min(length / 2)).filter(|&width| length.is_multiple_of(width)).collect();
    widths.sort_by_key(|&width| width.abs_diff(length / width));
    let is_sliding_tiles = |&width: &usize| group.read(&inquiry.draft.with([setting(width)])).is_sliding_tiles();
    match widths[..] {
        _ if !widths.first().is_some_and(is_sliding_tiles) => {}
        [only] => inquiry.set([setting(only)]),
        _ => inquiry.ask(Question::new(HOW_WIDE, widths.iter().map(|&it| Choice::new(vec![setting(it)])).collect())),
    }
}

fn widths(files: &[RawFile], draft: &Draft) -> Option<Question> {
    let lengths: Vec<_> = files.iter().flat_map(|file| &file.flat_lengths).collect();
    if lengths.is_empty() || draft.has("keys.width") {
        return None;
    }
    let divides_most = |width: &usize| {
        let is_whole = |length: &&&usize| length.is_multiple_of(*width) && **length / width >= MIN_WALLED_SIDE;
        2 * lengths.iter().filter(is_whole).count() > lengths.len()
    };
    let why = "No other width gives boards with walls around them.";
    let choice = |width: usize| Choice::new(vec![Setting::new("keys.width", width as i64, why)]);
    let as_written = files.iter().any(|file| !file.levels.is_empty()).then(|| Choice::new(Vec::new()));
    let choices = as_written.into_iter().chain((MIN_WALLED_SIDE..=MAX_SIDE).filter(divides_most).map(choice)).collect();
    Some(Question::new(HOW_WIDE, choices))
}

fn tab_widths(files: &[RawFile], draft: &Draft) -> Option<Question> {
    let is_tab = |symbol: &RawSymbol| matches!(symbol, RawSymbol::Cell { text, .. } if text == "\t");
    let has_tab = files.iter().flat_map(|file| &file.levels).any(|level| level.squares.keys().any(is_tab));
    let why = "No other width of a tab lines up the walls.";
    let choices = TAB_WIDTHS.map(|width| Choice::new(vec![Setting::new("tab-width", width, why)]));
    (has_tab && !draft.has("tab-width"))
        .then(|| Question::new("How many squares apart are the tab stops?", choices.into()))
}

fn layers(files: &[RawFile], draft: &Draft) -> Option<Question> {
    let file = files.iter().find(|file| !file.grid_keys.is_empty() && !draft.has("keys.layers"))?;
    let why = "Only the sum of these grids is a whole level.";
    let summed = Choice::new(vec![Setting::new("keys.layers", file.grid_keys.clone(), why)]);
    let alone = |key: &String| Choice::new(vec![Setting::key(Key::Rows, key, "Only this grid is a whole level.")]);
    let has_board = file.levels.iter().any(|level| level.position.is_some());
    let mut choices =
        if has_board { vec![Choice::new(Vec::new())] } else { file.grid_keys.iter().map(alone).collect() };
    choices.push(summed);
    Some(Question::new("Each level has several grids of one size. Which of them make up its board?", choices))
}
