//! Parses the Sokoban community's text formats: XSB, SOK and Boxoban.
//!
//! These formats have no markup, so the grammar depends on the legend: a row is a line that is made of tiles.
//!
//! - A *gap* is the run of lines before, between or after the boards.
//! - A *label* is a `Key: value` line.
//! - A *heading* is a line above a board that names it, and a *caption* is such a line below it.

mod boards;
mod custom_boards;
mod editor;
pub(crate) mod embedded;
mod gaps;
mod labels;
mod line;
mod lines;
mod moves;
mod titles;

use pargate_formats::document::Document;
use pargate_formats::edit::{EditError, ReadOnly};
use pargate_formats::source_text::{Source, Span};
use pargate_formats::tree::{Member, Node, same_name, whole_number};
use pargate_solver::MAX_SIDE;

use self::editor::ParLines;
use self::labels::Label;
use self::line::Line;
use self::lines::Lines;
use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::context::Schema;
use crate::limits::{Limit, MAX_LEVELS};
use crate::parse::parsed::Parsed;
use crate::unread::UnreadLevel;

/// The labels that are not copied into a level, because the decoder would mistake them for its id, board and so on.
const RESERVED: [&str; 7] = ["id", "name", "title", "kind", "goal", "rows", "solution"];

pub(crate) fn parse<'a>(source: &'a Source, settings: &Settings) -> Result<Parsed<'a>, Limit> {
    let legend = settings.legend.with_sok_letters();
    let is_borderless = settings.allows_borderless();

    let par_label = labels::par_label(&source.text, settings.keys.path(Key::Par));
    let Lines { lines, comments, blocks } = lines::split(&source.text)?;
    let has_custom_rules = settings.rules.is_some();
    let pads_with_tabs = settings.tab_width.is_some() && !has_custom_rules;
    let lines: Vec<_> = lines.into_iter().map(|line| line.padding_with_tabs(pads_with_tabs)).collect();
    let flat_width = settings.keys.constant(Key::Width).filter(|_| !has_custom_rules);
    let find_boards = |lines: &[Line]| {
        if has_custom_rules {
            custom_boards::find(lines, par_label)
        } else {
            boards::find(lines, &legend, is_borderless, flat_width)
        }
    };
    let boards = find_boards(&lines);
    if boards.len() > MAX_LEVELS {
        return Err(Limit::Levels);
    }
    let gaps = gaps::around(&lines, &boards);
    let requires_label = settings.keys.path(Key::Requires);
    let data_labels = Vec::from_iter([par_label].into_iter().chain(requires_label));
    let headings: Vec<_> = gaps.iter().map(|gap| titles::heading(gap, &data_labels)).collect();
    let labels = labels::assign(&gaps, &headings, par_label);
    // In a file without any board, a par is not an error.
    let stray_pars =
        labels.stray_pars.iter().filter(|_| !boards.is_empty()).map(|par| (par.span(), UnreadLevel::StrayPar));
    // Prose can look like a custom board, but seldom has lines of equal length or a par.
    let is_plain_board = |block: &[Line], rows: &[Line]| {
        !has_custom_rules
            || rows.len() > 1 && rows.iter().all(|row| row.text.len() == rows[0].text.len())
            || block.iter().any(|line| line.value_of(par_label).is_some())
    };
    let in_block = |block: &Vec<Line>| {
        let rows =
            find_boards(block).into_iter().map(|board| &block[board]).find(|rows| is_plain_board(block, rows))?;
        Some((rows[0].span().join(block[block.len() - 1].span()), UnreadLevel::InCommentBlock))
    };
    let mut unread: Vec<_> = stray_pars.chain(blocks.iter().filter_map(in_block)).collect();
    if let Some(label) = requires_label.filter(|_| !boards.is_empty()) {
        let strays = labels.unassigned(&lines, label).into_iter();
        unread.extend(strays.map(|line| (line.span(), UnreadLevel::StrayRequires(label.into()))));
    }

    let titles = titles::choose(&gaps, &headings, par_label);
    let mut levels = Vec::with_capacity(boards.len());
    for (index, board) in boards.iter().enumerate() {
        let own = &lines[board.clone()];
        let rows = match (own, flat_width) {
            _ if has_custom_rules => custom_boards::rows(own),
            (&[line], Some(width)) if boards::is_flat(line, &legend, width) => flat_rows(line, width),
            _ => rows(own, is_borderless),
        };
        let span = rows.span;
        let mut members = vec![Member::new("rows", rows)];
        members.extend(metadata(&labels.by_board[index], titles[index], par_label));
        members.extend(mechanics(&labels.by_board[index], requires_label));
        let solutions = if has_custom_rules { custom_boards::solutions } else { moves::solutions };
        members.extend(solutions(gaps[index + 1]).into_iter().map(|moves| Member::new("solution", moves)));
        levels.push(Node::map(span, members));
    }

    let root = Node::map(Span::at(0), vec![Member::new("levels", Node::list(levels))]);
    let document = match editor::is_other_format(&source.path, &gaps) {
        true => Document::new(root, ReadOnly(EditError::InOtherFormat)),
        false => Document::new(root, ParLines::new(par_label, labels.par_leads)),
    };
    Ok(Parsed {
        document: Document { comments, ..document },
        schema: Schema::Collection { has_run_lengths: true },
        unread,
    })
}

/// Returns a board's rows. Where the edge may be a wall, trailing spaces are floor, except for those that only pad a
/// line up to its comment.
fn rows<'a>(lines: &[Line<'a>], is_borderless: bool) -> Node<'a> {
    let own_length = |line: &Line| if line.has_comment() { line.without_comment() } else { line.padded() }.text.len();
    let widest = lines.iter().map(own_length).max().unwrap_or(0);
    let row = |line: &Line<'a>| {
        let squares = if is_borderless { line.without_comment().padded_to(widest) } else { line.without_comment() };
        Node::text(squares.into_text())
    };
    let span = lines[0].span().join(lines[lines.len() - 1].span());
    // One row past the limit is enough to show that the board is too large.
    Node { span, ..Node::list(lines.iter().take(MAX_SIDE + 1).map(row).collect()) }
}

/// Returns the rows of a board that is one line of several times `width` squares.
fn flat_rows(line: Line<'_>, width: usize) -> Node<'_> {
    let rows = line.without_comment().chunks(width).into_iter().take(MAX_SIDE + 1);
    Node { span: line.span(), ..Node::list(rows.map(|row| Node::text(row.into_text())).collect()) }
}

/// Returns a member for each of a level's labels that is named `requires_label`.
fn mechanics<'a>(labels: &[Label<'a>], requires_label: Option<&str>) -> Vec<Member<'a>> {
    let listed = labels.iter().filter(|label| requires_label.is_some_and(|name| same_name(label.key, name)));
    listed.map(|label| Member::new(label.key, Node::text(label.value.without_comment().into_text()))).collect()
}

/// Returns a level's members other than its rows, mechanics and solutions: the title, the par, and labels with a
/// numeric value.
fn metadata<'a>(labels: &[Label<'a>], title: Option<Line<'a>>, par_label: &str) -> Vec<Member<'a>> {
    /// Once a level has this many members, further numeric labels are dropped. A par is always kept.
    const MAX_NUMBERS: usize = 32;
    let mut title = title;
    let mut members: Vec<Member> = Vec::new();
    for &Label { key, value } in labels {
        let number = value.without_comment();
        if same_name(key, par_label) {
            let par = if number.text.is_empty() { Node::null(number.span()) } else { Node::text(number.into_text()) };
            members.push(Member::new("par", par));
        } else if same_name(key, "title") {
            title = Some(value).filter(|value| !value.text.is_empty()).or(title);
        } else if whole_number(number.text).is_some() && members.len() < MAX_NUMBERS {
            // Other numbers are kept because any of them may be the par under another name. If `keys.par` names
            // another label, only the size is needed.
            let is_wanted = same_name(par_label, "par") || ["width", "height"].iter().any(|name| same_name(key, name));
            let is_reserved = RESERVED.iter().any(|name| same_name(key, name));
            if is_wanted && !is_reserved && !members.iter().any(|member| same_name(key, &member.key)) {
                members.push(Member::new(key, Node::text(number.into_text())));
            }
        }
    }
    members.extend(title.map(|title| Member::new("title", Node::text(title.into_text()))));
    members
}
