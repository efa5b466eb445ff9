//! Tells a text file's boards from its other lines.

use std::ops::Range;
use std::sync::Arc;

use crate::input::legend::Legend;
use crate::input::{FileError, Source, Span};

const MAX_LINES: usize = 2_000_000;

/// A line without trailing white space, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Line<'a> {
    pub fn span(self) -> Span {
        Span::new(self.start..self.start + self.text.len())
    }

    /// `part` must be a slice of this line's text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn without_comment(self) -> Self {
        self.part(self.text.split(';').next().unwrap_or(self.text).trim_end())
    }

    /// What it says, without the `;` that marks it as a comment.
    pub fn words(self) -> Self {
        self.part(self.text.trim_start().trim_start_matches(';').trim_start())
    }

    /// The two sides of `Key: value`.
    pub fn field(self) -> Option<(&'a str, Self)> {
        let (key, value) = self.words().text.split_once(':')?;
        Some((key.trim_end(), self.part(value.trim_start())))
    }

    pub fn value_of(self, wanted: &str) -> Option<Self> {
        self.field().filter(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }
}

/// The lines, without `::` comments, and with each `Comment:` block cut down to its first line.
pub(super) fn split(source: &Arc<Source>) -> Result<Vec<Line<'_>>, FileError> {
    // Old editors end a file with Control-Z.
    let whole = Line { text: source.text.trim_end_matches('\x1A'), start: 0 };
    let (mut lines, mut open_comment) = (Vec::new(), None);
    for line in whole.text.lines().map(|text| whole.part(text.trim_end())) {
        if lines.len() == MAX_LINES {
            return Err(FileError::at(
                source,
                line.span().head(),
                format!("it is over the limit of {MAX_LINES} lines"),
            ));
        }
        let key = line.field().map_or(line.text, |(key, _)| key);
        if ["comment-end", "comment_end"].iter().any(|end| key.eq_ignore_ascii_case(end)) {
            lines.truncate(open_comment.take().map_or(lines.len(), |(start, _)| start));
        } else if !line.text.trim_start().starts_with("::") {
            lines.push(line);
            // `Comment: text` is often the whole comment, so it holds only to the end of its paragraph.
            let is_sure = open_comment.is_some_and(|(_, is_bare)| is_bare);
            match line.value_of("comment").map(|rest| rest.text.is_empty()) {
                Some(is_bare) if is_bare || !is_sure => open_comment = Some((lines.len(), is_bare)),
                None if line.text.is_empty() && !is_sure => open_comment = None,
                _ => {}
            }
        }
    }
    Ok(lines)
}

/// How much a line looks like a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Text,
    /// A row only between others: `-`, or words that start with `#`.
    Inner,
    /// A row only beside others: one with a slip in it, or with pieces but no wall.
    Doubtful,
    Row,
}

/// What a line has besides walls and floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pieces {
    None,
    Some,
    /// So plainly a level's that its block must be reported, however broken.
    Unmistakable,
}

fn look(line: Line, legend: &Legend, borderless: bool) -> (Look, Pieces) {
    let text = line.without_comment().text;
    let tile = |character: char| legend.tile(&super::standard((&*character.encode_utf8(&mut [0; 4])).into(), legend));
    let (mut walls, mut pieces, mut floors, mut strange) = (0, 0, 0, 0);
    for character in text.chars() {
        match tile(character) {
            Some('#') => walls += 1,
            Some(' ') => floors += 1,
            Some(_) => pieces += 1,
            None if character.is_ascii_digit() || "()|".contains(character) => {}
            None => strange += 1 + 2 * usize::from(character == ':') - usize::from(character.is_whitespace()),
        }
    }
    let starts_with_wall =
        text.chars().find_map(|it| tile(it).or(it.is_alphabetic().then_some(it)).filter(|&it| it != ' ')) == Some('#');
    // A title such as `#12` or `1.2` ends in what would be a count.
    let is_numbered = text.ends_with(|last: char| last.is_ascii_digit() && tile(last).is_none()) && !text.contains('|');
    let is_play = text.contains(['@', '+']) && text.contains(['$', '*']);
    let is_unmistakable = is_play && (strange <= 2 || starts_with_wall && walls >= 2)
        || strange == 0 && walls >= 2 && text.contains(['@', '$']);
    let look = match strange {
        0 if !is_numbered && (walls > 0 || borderless && pieces + floors > 0) => Look::Row,
        0 if !is_numbered && text.contains(['*', '$', '@']) => Look::Doubtful,
        0 if !is_numbered && pieces + floors > 0 => Look::Inner,
        ..=2 if starts_with_wall && walls >= 2 => Look::Doubtful,
        _ if is_unmistakable => Look::Doubtful,
        _ if starts_with_wall => Look::Inner,
        _ => Look::Text,
    };
    let pieces = if pieces > 0 && look >= Look::Doubtful { Pieces::Some } else { Pieces::None };
    (look, if is_unmistakable { Pieces::Unmistakable } else { pieces })
}

/// The lines of each board.
pub(super) fn boards(lines: &[Line], legend: &Legend, borderless: bool) -> Vec<Range<usize>> {
    let looks: Vec<_> = lines.iter().map(|&line| look(line, legend, borderless)).collect();
    let (mut boards, mut start) = (Vec::new(), 0);
    for block in looks.split(|&(look, _)| look == Look::Text) {
        let is_edge = |&(look, _): &(Look, Pieces)| look >= Look::Doubtful;
        let rows = block.iter().filter(|&&(look, _)| look == Look::Row).count();
        // A banner or a rule of `#` has no pieces, and a lone row has no room for a level.
        let is_level = match block.iter().map(|&(_, pieces)| pieces).max() {
            Some(Pieces::Unmistakable) => true,
            Some(Pieces::Some) => {
                rows >= 2
                    || rows == 1
                        && (borderless || lines[start..][..block.len()].iter().any(|line| line.text.contains('|')))
            }
            _ => rows >= 3,
        };
        if let (true, Some(first), Some(last)) =
            (is_level, block.iter().position(is_edge), block.iter().rposition(is_edge))
        {
            boards.push(start + first..start + last + 1);
        }
        start += block.len() + 1;
    }
    boards
}
