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
use pargate_formats::tree::{Node, Tag, Value, same_name};
use pargate_solver::MAX_SIDE;

use crate::config::keys::{Key, Keys};
use crate::config::settings::{ELEMENT_SIZES, Settings};
use crate::coverage::SpanSet;
use crate::fields::{self, Field};
use crate::grid::pieces;
use crate::limits::MAX_AREA;
use crate::unread::UnreadLevel;

/// A shorter run of digits may be one number, unless it is a row of a grid or its key calls for a list.
const MIN_BYTES: usize = 8;
/// The most digits in a 64-bit number.
const MAX_NUMBER_DIGITS: usize = 20;
/// The fewest squares in a board that an unread array is suspected of being.
const MIN_SQUARES: usize = 9;
/// The size of C#'s `int`.
const INT_BYTES: usize = 4;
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
                // Star limits are never a board, so the board's size says nothing about them.
                let is_stars = self.is_stars(&member.key, &member.node);
                self.convert(&mut member.node, area.filter(|_| !is_stars));
                if is_stars || self.settings.rules.is_none() && pieces::is_key_of_list(&member.key, keys) {
                    self.convert_short(&mut member.node, area.filter(|_| !is_stars));
                }
            }
        }
        node.children_mut().filter(|child| child.is_container()).for_each(|child| self.visit(child, size));
    }

    /// Whether a field is where `keys.stars` points, and has more than one plain number.
    fn is_stars(&self, key: &str, field: &Node) -> bool {
        let last_step = self.settings.keys.path(Key::Stars).and_then(|path| fields::steps(path).last());
        last_step.is_some_and(|step| same_name(step, key)) && !is_plain_number(self.text, field)
    }

    /// Treats a field whose key calls for a list as an array, however few its digits are. Taking it for a number would
    /// leave its pieces off the board.
    fn convert_short(&self, field: &mut Node<'t>, area: Option<usize>) {
        let digits = &self.text[field.span.range()];
        let is_settled = field.is_container() || area == Some(digits.len());
        let Some(bytes) = packed_bytes(self.text, field).filter(|_| !is_settled) else { return };
        let string = Node::text(Text::verbatim(digits, field.span.start()));
        *field = self.to_list(&bytes, field.span, area).unwrap_or(string.tagged(Tag::Packed));
    }

    /// Gives a field that is spelled in digits its type, as far as that is known. `area` is the board's.
    fn convert(&self, field: &mut Node<'t>, area: Option<usize>) {
        let digits = &self.text[field.span.range()];
        if digits.len() < MIN_SQUARES || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return;
        }
        // A few limits may be as long as the board by chance, so for them the setting overrules the board's size.
        let area = area.filter(|_| self.settings.packed_bytes != Some(INT_BYTES) || !may_be_limits(self.text, field));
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

/// Whether a value is spelled as Unity writes a small number, which an array of `int`s never is.
fn is_plain_number(text: &str, node: &Node) -> bool {
    let digits = &text[node.span.range()];
    digits.len() < 2 * INT_BYTES && !digits.starts_with('0') && digits.bytes().all(|digit| digit.is_ascii_digit())
}

/// Whether `bytes` may be a few small `int`s. As a board of bytes, they would have two empty squares in every four.
fn is_few_ints(bytes: &[u8]) -> bool {
    bytes.len() < INT_BYTES * MIN_SQUARES && bytes.chunks(INT_BYTES).all(|int| int.get(2..) == Some(&[0, 0]))
}

/// Whether a value is spelled like a few positive `int`s, such as the limits for stars.
pub(crate) fn may_be_limits(text: &str, node: &Node) -> bool {
    packed_bytes(text, node)
        .is_some_and(|bytes| is_few_ints(&bytes) && bytes.chunks(INT_BYTES).all(|int| number(int) > 0))
}

/// Finds the packed arrays outside `covered` that may be a board or a layer of one. The cover step cannot, because the
/// raw text of an array has no rows. An array with two values is a layer only if the file `has_levels`.
pub(crate) fn unread(
    text: &str,
    keys: &Keys,
    root: &Node,
    covered: &SpanSet,
    has_levels: bool,
) -> Vec<(Span, UnreadLevel)> {
    let min_values = if has_levels { 2 } else { 3 };
    let mut finder = UnreadFinder { text, keys, covered, min_values, found: Vec::new() };
    finder.visit(root, &mut Vec::new());
    finder.found
}

struct UnreadFinder<'a> {
    text: &'a str,
    keys: &'a Keys,
    covered: &'a SpanSet,
    min_values: usize,
    found: Vec<(Span, UnreadLevel)>,
}

impl UnreadFinder<'_> {
    fn visit<'n>(&mut self, node: &'n Node<'n>, path: &mut Vec<&'n str>) {
        if let Some(list) = self.first_list_of_pieces(node) {
            let path = fields::dotted(&[&path[..], &[list.key]].concat());
            return self
                .found
                .push((list.node.span, UnreadLevel::PackedArray { path, is_unpacked: list.node.is_list() }));
        }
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

    /// Returns the first unread array under a piece's key, if `node` has several. Together they may be a whole level,
    /// although none is long or varied enough to be a board.
    fn first_list_of_pieces<'n>(&self, node: &'n Node<'n>) -> Option<Field<'n>> {
        let is_unread_list = |field: &Field| {
            pieces::is_key_of_list(field.key, self.keys)
                && packed_bytes(self.text, field.node).is_some()
                && !is_plain_number(self.text, field.node)
                && !self.covered.overlaps(field.node.span)
        };
        let mut lists = fields::members(node).filter(is_unread_list);
        lists.next().filter(|_| lists.next().is_some())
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
        values >= self.min_values && is_repetitive && (is_unpacked || !is_few_ints(bytes))
    }
}
