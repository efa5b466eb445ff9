//! Reads a CSV file of grids, in which each field is one square.

use pargate_formats::document::Document;
use pargate_formats::edit::OverwriteOnly;
use pargate_formats::string::Text;
use pargate_formats::tree::{Member, Node, Value};

use super::records::{CsvRecord, is_square, value};
use crate::config::keys::Key;
use crate::config::legend;
use crate::config::settings::Settings;
use crate::context::Schema;
use crate::parse::parsed::Parsed;
use crate::text::clip;
use crate::unread::UnreadLevel;

/// The rows of one grid, with the title and the par from the records around it.
#[derive(Default)]
struct CsvGrid<'r, 'a> {
    rows: Vec<&'r CsvRecord<'a>>,
    notes: Vec<Member<'a>>,
}

/// Splits the records into grids at empty lines and at records that are not rows. A title belongs to the grid below it.
/// Each par is on the same side of its grid as the first par is. Required mechanics belong to the grid above them if
/// they touch it and the first grid has none above it, and otherwise to the grid below.
pub(super) fn read<'a>(records: &[CsvRecord<'a>], settings: &Settings) -> Parsed<'a> {
    let par_label = settings.keys.path(Key::Par).unwrap_or("par");
    // In a board without walls that writes floor as an empty field, a record such as `,,,` is a row too.
    let is_blank_floor = settings.allows_borderless() && records.iter().any(CsvRecord::has_blank_square);
    let requires_label = settings.keys.path(Key::Requires);
    let mechanics = |record: &CsvRecord<'a>| requires_label.and_then(|label| Some((label, record.list(label)?)));
    let is_row = |record: &CsvRecord<'a>| {
        record.is_row() && (is_blank_floor || !record.is_empty()) && mechanics(record).is_none()
    };
    let par = |record: &CsvRecord<'a>| record.label(par_label).or_else(|| record.label("par"));
    let pars_lead = records.iter().take_while(|record| !is_row(record)).any(|record| par(record).is_some());
    let mechanics_lead = records.iter().take_while(|record| !is_row(record)).any(|record| mechanics(record).is_some());
    let is_one_grid = is_one_grid(records, settings);

    let mut grids: Vec<CsvGrid> = Vec::new();
    let mut next = CsvGrid::default();

    // A record with more squares than the constant width is a whole flat board.
    let width = settings.keys.constant(Key::Width).filter(|_| settings.rules.is_none());
    let is_flat = |record: &CsvRecord| width.is_some_and(|width| record.filled().count() > width);
    let mut starts_new_grid = true;
    let mut touches_grid_above = false;
    for record in records {
        touches_grid_above = is_row(record) || touches_grid_above && !record.follows_empty_line && !record.is_empty();
        starts_new_grid |= is_flat(record);
        starts_new_grid |= !is_one_grid && (record.follows_empty_line || !is_row(record));
        if is_row(record) {
            if std::mem::take(&mut starts_new_grid) {
                grids.push(std::mem::take(&mut next));
            }
            grids.last_mut().into_iter().for_each(|grid| grid.rows.push(record));
        } else if let Some(par) = par(record) {
            let owner = grids.last_mut().filter(|_| !pars_lead).unwrap_or(&mut next);
            owner.notes.push(Member::new("par", par));
        } else if let Some((label, names)) = mechanics(record) {
            let is_for_above = touches_grid_above && !mechanics_lead && next.notes.is_empty();
            let owner = grids.last_mut().filter(|_| is_for_above).unwrap_or(&mut next);
            owner.notes.extend(names.into_iter().map(|name| Member::new(label.to_owned(), name)));
        } else if !record.is_empty() {
            let title = record.label("title").or_else(|| record.label("name"));
            next.notes.push(Member::new("title", title.unwrap_or_else(|| value(&record.fields[0]))));
        }
    }
    let mut unread = Vec::new();
    if let Some(par) = next.notes.iter().find(|note| note.key == "par" && !grids.is_empty()) {
        unread.push((par.node.span, UnreadLevel::StrayPar));
    }
    if let Some(note) = next.notes.iter().find(|note| Some(&*note.key) == requires_label && !grids.is_empty()) {
        unread.push((note.node.span, UnreadLevel::StrayRequires(note.key.to_string())));
    }
    let mut squares = grids.iter().flat_map(|grid| &grid.rows).flat_map(|row| &row.fields);
    let is_typo = |field: &&Text| !is_square(field.as_str().trim()) && !legend::is_word(field.as_str().trim());
    if let Some(typo) = squares.find(is_typo).filter(|_| settings.rules.is_none()) {
        unread.push((typo.span_of(typo.as_str()), UnreadLevel::NotASquare(clip(typo.as_str(), 60).into())));
    }
    let mut levels: Vec<_> = grids.into_iter().map(|grid| grid.into_level(is_blank_floor, is_flat)).collect();
    let root = if levels.len() == 1 { levels.remove(0) } else { Node::list(levels) };
    let editor =
        OverwriteOnly("write `par,-1` on a line beside the grid, or set `par-policy = \"solvable\"` in pargate.toml");
    Parsed { document: Document::new(root, editor), schema: Schema::CsvGrids, unread }
}

/// Whether the empty lines do not separate grids: there is one between every two rows, or the file has only one player.
fn is_one_grid(records: &[CsvRecord], settings: &Settings) -> bool {
    let rows = || records.iter().filter(|record| record.is_row() && !record.is_empty());
    let is_player = |square: &&str| matches!(settings.legend.tile(square), Some('@' | '+'));
    // Two adjacent rows of solid wall are the bottom and top of two grids, even if one grid has lost its player.
    let is_solid = |row: &CsvRecord| row.filled().all(|square| settings.legend.tile(square) == Some('#'));
    let has_two_outlines = rows().zip(rows().skip(1)).any(|(row, next)| is_solid(row) && is_solid(next));
    let has_one_player = settings.rules.is_none() && rows().flat_map(CsvRecord::filled).filter(is_player).count() == 1;
    rows().skip(1).all(|row| row.follows_empty_line) || has_one_player && !has_two_outlines
}

impl<'a> CsvGrid<'_, 'a> {
    fn into_level(self, is_blank_floor: bool, is_flat: impl Fn(&CsvRecord) -> bool) -> Node<'a> {
        let row = |record: &&CsvRecord<'a>| {
            let mut squares: Vec<_> = record.fields.iter().map(value).collect();
            while !is_blank_floor && squares.last().is_some_and(Node::is_null) {
                squares.pop();
            }
            Node::new(record.span(), Value::List(squares.into()))
        };
        let rows = match &self.rows[..] {
            [only] if is_flat(only) => row(only),
            rows => Node::list(rows.iter().map(row).collect()),
        };
        let span = rows.span;
        Node::map(span, self.notes.into_iter().chain([Member::new("grid", rows)]).collect())
    }
}
