//! Finds an arrangement of sliding tiles that was not read, under any key and in any shape. It may be the one that wins.

use std::collections::HashSet;

use pargate_formats::tree::{Node, Value};

use crate::fields::{self, ANY, Field};
use crate::level::Stated;

/// A board has no more squares than this, so a longer value is not looked at to its end.
const MAX_WORDS: usize = 256 * 256;

/// A value in which no tile comes twice.
pub(super) struct Arrangement {
    /// The number on each square in reading order, where 0 stands for the blank and for anything else.
    squares: Vec<usize>,
    has_rows: bool,
    is_text: bool,
}

impl Arrangement {
    /// The ways to read a value: with a word for each square, and with a character for each.
    pub fn readings(node: &Node) -> Vec<Self> {
        let mut scalars = Vec::new();
        if add_scalars(node, &mut scalars).is_none() {
            return Vec::new();
        }
        let is_separator = |character: char| character.is_whitespace() || ",;|/[]()".contains(character);
        let number = |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().unwrap_or(0);
        let words = scalars.iter().flat_map(|scalar| scalar.split(is_separator)).filter(|word| !word.is_empty());
        let characters =
            words.clone().flat_map(str::chars).map(|character| character.to_digit(10).unwrap_or(0) as usize);
        let has_rows = node.items().len() > 1
            && node.items().iter().all(|row| row.is_list() || row.as_text().is_some())
            || node.scalar().is_some_and(|text| text.trim().contains(['\n', '|', '/']));
        let is_text = scalars.len() < words.clone().count()
            || node.scalar().is_some()
            || node.items().iter().all(|row| row.as_text().is_some());
        let reading = |squares: Vec<usize>| {
            let mut tiles = HashSet::new();
            let are_different = squares.iter().all(|&tile| tile == 0 || tiles.insert(tile));
            are_different.then_some(Self { squares, has_rows, is_text })
        };
        let by_words = reading(words.map(number).take(MAX_WORDS + 1).collect());
        // One digit for each tile leaves room for ten squares.
        let by_characters =
            reading(characters.take(11).collect()).filter(|it| is_text && it.is_whole(it.squares.len()));
        by_words.into_iter().chain(by_characters).collect()
    }

    /// How many tiles of a board with this many squares it has.
    fn tiles(&self, squares: usize) -> usize {
        self.squares.iter().filter(|tile| (1..squares).contains(tile)).count()
    }

    fn is_whole(&self, squares: usize) -> bool {
        self.tiles(squares) + 1 >= squares
    }

    /// Whether it places every tile of a board with this many squares. The blank may be left out, or be a space.
    pub fn fills(&self, squares: usize) -> bool {
        let lacks_blank = (squares > 4 || self.is_text && squares > 3) && self.squares.len() + 1 == squares;
        (self.squares.len() == squares || lacks_blank) && self.is_whole(squares)
    }

    pub fn may_fill_a_board(&self) -> bool {
        self.squares.len() > 1 && self.is_whole(self.squares.len())
    }

    /// Whether it fills such a board, or places only some of its tiles, or fills a board of another size.
    fn may_be_goal(&self, squares: usize) -> bool {
        let own_squares = self.squares.len();
        let is_partial = own_squares == squares && self.tiles(squares) > if self.has_rows { 1 } else { squares / 2 };
        self.fills(squares) || is_partial || self.has_rows && own_squares > 3 && self.fills(own_squares)
    }

    /// Whether it is 1 to n with the blank last, in a board with this many squares.
    pub fn is_default_goal(&self, squares: usize) -> bool {
        self.squares.iter().copied().take(squares - 1).eq(1..squares)
    }
}

/// Returns `None` for a value that is too long, or holds something else than strings, numbers and nulls.
fn add_scalars<'a>(node: &'a Node<'a>, scalars: &mut Vec<&'a str>) -> Option<()> {
    match &node.value {
        Value::List(_) | Value::Map(_) => {
            fields::children(node).try_for_each(|child| add_scalars(child.node, scalars))?
        }
        Value::Boolean(_) | Value::Computed(..) => return None,
        _ => scalars.push(node.scalar().filter(|text| !text.trim().is_empty()).unwrap_or("_")),
    }
    (scalars.len() <= MAX_WORDS).then_some(())
}

/// Whether it gives each tile a square of its own, as `{"1": [0, 0], ...}` or `[{"tile": 1, "x": 0, "y": 0}, ...]` do.
fn places_each_tile(node: &Node, squares: usize) -> bool {
    let point = |child: Field| {
        let numbers: Option<Vec<_>> = fields::children(child.node).take(4).map(|it| it.node.whole_number()).collect();
        numbers.filter(|numbers| (2..=3).contains(&numbers.len()))
    };
    let points: Option<Vec<_>> = fields::children(node).map(point).collect();
    let has_each_once = |points: Vec<_>| {
        (squares - 1..=squares).contains(&points.len()) && HashSet::<_>::from_iter(&points).len() == points.len()
    };
    squares > 3 && points.is_some_and(has_each_once)
}

/// The path from `holder` of the first arrangement for a board of so many `squares`, apart from what `is_read`.
pub(super) fn find_unread(holder: &Node, squares: usize, is_read: &impl Fn(&Node) -> bool) -> Option<Stated<String>> {
    fields::children(holder).filter(|child| !is_read(child.node)).find_map(|Field { key, node }| {
        let step = if key.contains('.') { ANY } else { key };
        // The arrangement inside has the more exact path.
        if let Some(inner) = find_unread(node, squares, is_read) {
            let value = [step, &inner.value].join(".").trim_matches('.').to_owned();
            return Some(Stated { value, ..inner });
        }
        let is_arrangement = node.find(&|part| part.is_container() && is_read(part)).is_none()
            && (Arrangement::readings(node).iter().any(|it| it.may_be_goal(squares))
                || places_each_tile(node, squares));
        is_arrangement.then(|| Stated { value: step.into(), span: node.span })
    })
}
