//! Lays out a few drawings of a level side by side, each under its caption.

use pargate_levels::sanitize;
use unicode_width::UnicodeWidthStr;

/// Drawings are left out until the rest fit in this many columns.
const MAX_COLUMNS: usize = 100;
const GAP: usize = 4;

/// A drawing, with the words to put above it.
pub(super) struct Panel {
    pub caption: String,
    pub rows: Vec<String>,
}

/// Returns the lines of the strip, or none if nothing is drawn. The last `essential` panels are always kept, and then
/// the first. If even the essential ones do not fit side by side, each is put below the one before it.
pub(super) fn lines(panels: Vec<Panel>, essential: usize) -> Vec<String> {
    if panels.iter().all(|panel| panel.rows.is_empty()) {
        return Vec::new();
    }
    let column = |Panel { caption, rows }| [caption].iter().chain(&rows).map(|row| sanitize::line(row)).collect();
    let mut columns: Vec<Vec<String>> = panels.into_iter().map(column).collect();
    let width = |column: &Vec<String>| column.iter().map(|row| row.width()).max().unwrap_or(0) + GAP;
    while columns.iter().map(width).sum::<usize>() > MAX_COLUMNS + GAP {
        let optional = columns.len().saturating_sub(essential);
        if optional == 0 {
            return columns.concat();
        }
        columns.remove(optional / 2);
    }
    let mut lines = vec![String::new(); columns.iter().map(Vec::len).max().unwrap_or(0)];
    for column in &columns {
        let column_width = width(column);
        for (index, line) in lines.iter_mut().enumerate() {
            let row = column.get(index).map_or("", String::as_str);
            *line += row;
            *line += &" ".repeat(column_width - row.width());
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn panel(caption: &str, rows: &[&str]) -> Panel {
        Panel { caption: caption.into(), rows: rows.iter().map(|&row| row.into()).collect() }
    }

    #[test]
    fn wide_characters_and_uneven_rows_stay_aligned() {
        let strip = lines(vec![panel("a", &["箱箱", "#"]), panel("b", &["x", "y", "z"])], 1);
        assert_eq!(strip, ["a       b", "箱箱    x", "#       y", "        z"]);
    }

    #[test]
    fn the_middle_panels_give_way_first() {
        let captions = |width| {
            let panels = ["a", "b", "c", "d"].map(|caption| panel(caption, &[&"#".repeat(width)]));
            lines(panels.into(), 1).remove(0).replace(' ', "")
        };
        assert_eq!([22, 40, 90].map(captions), ["abcd", "ad", "d"]);
    }

    #[test]
    fn essential_panels_that_are_too_wide_are_stacked() {
        let row = "#".repeat(60);
        let panels = ["a", "b", "c"].map(|caption| panel(caption, &[&row]));
        assert_eq!(lines(panels.into(), 2), ["b", &row, "c", &row]);
    }
}
