//! Shows one of `pargate init`'s questions in a terminal, with its choices side by side.

use pargate_levels::sanitize;
use pargate_levels::text::clip;

use crate::init::question::{Choice, Question};

/// Choices that do not fit in this width go below the others.
const LINE_CHARS: usize = 100;
const GAP: usize = 4;
const MAX_BOARD_ROWS: usize = 40;

pub(crate) fn render(question: &Question) -> String {
    let columns: Vec<_> = question.choices.iter().zip(1..).map(|(it, number)| column(it, number, question)).collect();
    let widest = columns.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0);
    let mut text = format!("{}\n", sanitize::line(&question.text));
    if question.choices.iter().any(|choice| !choice.board.is_empty()) {
        text += "Each choice shows the same level (# wall, @ player, $ box, . goal).\n";
    }
    for row in columns.chunks((LINE_CHARS / (widest + GAP)).max(1)) {
        text += "\n";
        for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |column: &Vec<String>| format!("{:1$}", column.get(line).map_or("", |it| it), widest + GAP);
            text += format!("  {}", row.iter().map(cell).collect::<String>()).trim_end();
            text += "\n";
        }
    }
    let otherwise = Some(&question.otherwise).filter(|advice| !advice.is_empty());
    text + "\n" + &otherwise.map(|advice| format!("{advice}\n")).unwrap_or_default()
}

pub(crate) fn prompt(question: &Question) -> String {
    let own_rules = if question.offers_own_rules { "r if the game has rules of its own, " } else { "" };
    match question.choices.len() {
        1 => format!("Type y for yes, {own_rules}or only Enter to leave it open: "),
        count => format!("Type the right choice, from 1 to {count}, {own_rules}or only Enter to leave it open: "),
    }
}

/// Returns the lines of one choice: its number, its board, and the settings in which it differs from the others.
fn column(choice: &Choice, number: usize, question: &Question) -> Vec<String> {
    let is_in_all = |line: &String| {
        let has_it = |other: &Choice| other.settings.iter().any(|setting| setting.to_string() == *line);
        question.choices.len() > 1 && question.choices.iter().all(has_it)
    };
    let settings = choice.settings.iter().map(ToString::to_string).filter(|line| !is_in_all(line));
    let board = choice.board.iter().take(MAX_BOARD_ROWS).cloned();
    let lines = [format!("{number}.")].into_iter().chain(board).chain(settings);
    lines.map(|line| sanitize::line(&clip(&line, LINE_CHARS))).collect()
}
