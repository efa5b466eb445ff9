//! Unpacks the arrays of a Unity asset.
//!
//! Unity writes an array of integers, enums or booleans as one run of hexadecimal digits, with the least significant
//! byte of each element first. The file does not say how many bytes an element has, so `01000000` may be one `int` or
//! four `byte`s. An array is therefore unpacked only if the board's stated size or the `packed-bytes` setting decides.

use std::cell::Cell;
use std::collections::HashSet;

use pargate_formats::limits::{FormatLimit, MAX_VALUES};
use pargate_formats::source_text::Span;
use pargate_formats::string::Text;
use pargate_formats::tree::{Node, Tag, Value};
use pargate_solver::MAX_SIDE;

use crate::config::keys::Key;
use crate::config::settings::{ELEMENT_SIZES, Settings};
use crate::coverage::SpanSet;
use crate::fields;
use crate::limits::MAX_AREA;
use crate::unread::UnreadLevel;

/// A shorter run of digits may be one number, unless it is a row of a grid.
const MIN_BYTES: usize = 8;
/// The most digits in a 64-bit number.
const MAX_NUMBER_DIGITS: usize = 20;
/// The fewest squares in a board that an unread array is suspected of being.
const MIN_SQUARES: usize = 9;
/// The keys of a reference to another object, whose values are hexadecimal or long, but are not arrays.
const REFERENCE_KEYS: [&str; 3] = ["guid", "fileID", "rid"];

/// The width and the height that apply to a value, where they are stated.
type Size = [Option<usize>; 2];

/// Turns the packed arrays below `root` into lists, and each list of row objects into a list of rows.
pub(super) fn unpack<'t>(text: &'t str, settings: &'t Settings, root: &mut Node<'t>) -> Result<(), FormatLimit> {
    let unpacker = Unpacker { text, settings, elements: Cell::new(0) };
    unpacker.visit(root, [Key::Width, Key::Height].map(|key| settings.keys.constant(key)));
    if unpacker.elements.get() > MAX_VALUES { Err(FormatLimit::Values) } else { Ok(()) }
}

struct Unpacker<'a> {
    text: &'a str,
    settings: &'a Settings,
    /// The number of elements so far. Past [`MAX_VALUES`], no more are created.
    elements: Cell<usize>,
}

impl<'t> Unpacker<'t> {
    fn visit(&self, node: &mut Node<'t>, around: Size) {
        let keys = &self.settings.keys;
        let side =
            |key| fields::all(node, keys, key).iter().find_map(|it| fields::positive_number(it.node).filter(is_side));
        let own = |key| keys.constant(key).or_else(|| side(key));
        let size = [own(Key::Width).or(around[0]), own(Key::Height).or(around[1])];
        let area = size[0].zip(size[1]).map(|(width, height)| width * height);
        self.unwrap_rows(node, size[0]);
        if let Value::Map(members) = &mut node.value {
            for member in members.iter_mut().filter(|member| !REFERENCE_KEYS.contains(&&*member.key)) {
                self.convert(&mut member.node, area);
            }
        }
        node.children_mut().filter(|child| child.is_container()).for_each(|child| self.visit(child, size));
    }

    /// Gives a field that is spelled in digits its type, as far as that is known. `area` is the board's.
    fn convert(&self, field: &mut Node<'t>, area: Option<usize>) {
        let digits = &self.text[field.span.range()];
        if digits.len() < MIN_SQUARES || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return;
        }
        let string = Node::text(Text::verbatim(digits, field.span.start()));
        // Unity puts no quotes around a string of digits, so one with a digit for each square is a flat board.
        if area == Some(digits.len()) {
            *field = string;
        } else if let Some(bytes) = packed_bytes(self.text, field).filter(|bytes| bytes.len() >= MIN_BYTES) {
            match self.to_list(&bytes, field.span, area) {
                Some(list) => *field = list,
                None if digits.len() > MAX_NUMBER_DIGITS || field.as_text().is_some() => {
                    *field = string.tagged(Tag::Packed)
                }
                None => {}
            }
        }
    }

    /// Unity cannot save an array of arrays, so a game wraps each row in an object with one field. This replaces such
    /// objects with their rows.
    fn unwrap_rows(&self, list: &mut Node, width: Option<usize>) {
        let row = |item: &Node| {
            let [only] = item.members() else { return None };
            let bytes = packed_bytes(self.text, &only.node).filter(|_| !REFERENCE_KEYS.contains(&&*only.key))?;
            let is_array =
                bytes.len() >= MIN_BYTES || width == Some(bytes.len()) || self.settings.packed_bytes == Some(1);
            self.to_list(&bytes, only.node.span, width).filter(|row| is_array && row.items().len() > 1)
        };
        let rows = list.items().iter().map(row).collect::<Option<Vec<_>>>();
        if let Some(rows) = rows.filter(|rows| rows.len() > 1) {
            list.value = Value::List(rows.into());
        }
    }

    /// Returns the elements of an array, if their size is known. `squares` is how many a board or a row would have.
    fn to_list<'n>(&self, bytes: &[u8], span: Span, squares: Option<usize>) -> Option<Node<'n>> {
        let by_squares = ELEMENT_SIZES.into_iter().find(|size| squares.is_some_and(|it| it * size == bytes.len()));
        let size = by_squares.or(self.settings.packed_bytes).filter(|&size| bytes.len().is_multiple_of(size))?;
        self.elements.set(self.elements.get() + bytes.len() / size);
        if self.elements.get() > MAX_VALUES {
            return None;
        }
        let element = |(index, bytes): (usize, &[u8])| {
            let start = span.start() + 2 * size * index;
            Node::new(Span::new(start..start + 2 * size), Value::Number(number(bytes).to_string().into()))
        };
        Some(Node::list(bytes.chunks(size).enumerate().map(element).collect()))
    }
}

fn is_side(squares: &usize) -> bool {
    *squares <= MAX_SIDE
}

/// Reads one element. A single byte is unsigned, as C#'s `byte` is, and the larger types are signed.
fn number(bytes: &[u8]) -> i64 {
    let is_negative = bytes.len() > 1 && bytes[bytes.len() - 1] >= 0x80;
    bytes.iter().rfold(if is_negative { -1 } else { 0 }, |number, &byte| number << 8 | i64::from(byte))
}

/// Returns the bytes of a value that is spelled like a packed array, and is not too long to be a board.
fn packed_bytes(text: &str, node: &Node) -> Option<Vec<u8>> {
    const MAX_DIGITS: usize = 2 * 8 * MAX_AREA;
    let digits = text.as_bytes().get(node.span.range()).filter(|digits| (1..=MAX_DIGITS).contains(&digits.len()))?;
    let digit = |digit: u8| char::from(digit).to_digit(16);
    digits.chunks(2).map(|pair| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8)).collect()
}

/// Finds the packed arrays outside `covered` that may be a board or a layer of one. The cover step cannot, because the
/// raw text of an array has no rows. An array with two values is a layer only if the file `has_levels`.
pub(crate) fn unread(text: &str, root: &Node, covered: &SpanSet, has_levels: bool) -> Vec<(Span, UnreadLevel)> {
    let mut finder = UnreadFinder { text, covered, min_values: if has_levels { 2 } else { 3 }, found: Vec::new() };
    finder.visit(root, &mut Vec::new());
    finder.found
}

struct UnreadFinder<'a> {
    text: &'a str,
    covered: &'a SpanSet,
    min_values: usize,
    found: Vec<(Span, UnreadLevel)>,
}

impl UnreadFinder<'_> {
    fn visit<'n>(&mut self, node: &'n Node<'n>, path: &mut Vec<&'n str>) {
        let Some(rows) = self.rows(node) else {
            for child in fields::children(node).filter(|child| !REFERENCE_KEYS.contains(&child.key)) {
                path.push(child.key);
                self.visit(child.node, path);
                path.pop();
            }
            return;
        };
        let is_unpacked = rows.iter().all(|(row, _)| row.is_list());
        let bytes: Vec<u8> = rows.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        let squares = if is_unpacked { rows.iter().map(|(row, _)| row.items().len()).sum() } else { bytes.len() };
        if squares >= MIN_SQUARES && self.may_be_tiles(&bytes, is_unpacked) && !self.covered.overlaps(node.span) {
            self.found.push((node.span, UnreadLevel::PackedArray { path: fields::dotted(path), is_unpacked }));
        }
    }

    /// Returns `node` if it is a packed array, or its rows if each is one, together with their bytes.
    fn rows<'n>(&self, node: &'n Node<'n>) -> Option<Vec<(&'n Node<'n>, Vec<u8>)>> {
        let with_bytes = |row: &'n Node<'n>| Some((row, packed_bytes(self.text, row)?));
        let row = |item: &'n Node<'n>| match item.members() {
            [only] if !REFERENCE_KEYS.contains(&&*only.key) => with_bytes(&only.node),
            _ => with_bytes(item).filter(|_| item.is_list()),
        };
        let of_items = || node.items().iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| rows.len() > 1);
        with_bytes(node).map(|whole| vec![whole]).or_else(of_items)
    }

    fn may_be_tiles(&self, bytes: &[u8], is_unpacked: bool) -> bool {
        // A hash has nearly as many values as bytes, and a board repeats its few tiles or pads them with zeros.
        let values = bytes.iter().collect::<HashSet<_>>().len();
        let is_repetitive = 3 * values <= 2 * bytes.len() || bytes.iter().all(|&byte| usize::from(byte) <= bytes.len());
        // A few `int`s, such as the limits for stars, would be a board of bytes with three empty squares in every four.
        let is_few_ints = bytes.len() < 4 * MIN_SQUARES && bytes.chunks(4).all(|int| int.get(2..) == Some(&[0, 0]));
        values >= self.min_values && is_repetitive && (is_unpacked || !is_few_ints)
    }
}
