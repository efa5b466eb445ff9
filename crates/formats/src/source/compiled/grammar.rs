//! The description of a compiled language, and the state for lowering one of its files.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};

use super::types::{Survey, Type};
use crate::source::ast::Expr;
use crate::source::built_ins::BuiltIns;
use crate::source::lower::{Lowerer, StructLiteral, Syntax};
use crate::source_text::Span;

/// A file's grids are filled with zeros up to this many cells in all. Any further grid of a fixed size is computed.
const MAX_FILLED_CELLS: usize = 1 << 20;

/// The lowerer of a compiled language.
pub(super) type Lowering<'a, 'l> = Lowerer<'a, 'l, File<'a>>;

/// Everything that is specific to one compiled language. A string of names has them separated by spaces.
pub(in crate::source) struct Grammar {
    pub(super) tree_sitter: fn() -> tree_sitter::Language,
    /// The keywords of the preprocessor's directives.
    pub(super) directives: &'static str,
    /// Rewrites what the parser cannot read, without moving any byte. Values are still read from the original text.
    pub(super) rewrite: fn(&mut String),
    /// Records what one node declares.
    pub(super) survey: fn(&mut Survey, Syntax),
    /// Lowers a node whose kind is not in `constructs`. Returns `None` if the AST has no counterpart for it.
    pub(super) lower: for<'a> fn(&Lowering<'a, '_>, Syntax) -> Option<Expr<'a>>,
    pub(super) constructs: &'static [(Construct, &'static str)],
    /// The kinds of node that choose their value among their children.
    pub(super) choices: &'static [(Results, &'static str)],
    /// The kinds of node that are functions.
    pub(super) functions: &'static str,
    pub(super) spelling: Spelling,
    /// Whether a null at the end of an array only marks that end, because arrays do not know their length.
    pub(super) has_terminators: bool,
    pub built_ins: BuiltIns,
}

/// A construct that has the same shape in several languages. A node's children are its named ones.
#[derive(Clone, Copy)]
pub(super) enum Construct {
    Name,
    Null,
    Boolean,
    Number,
    Character,
    /// A string in double quotes, with escapes.
    String,
    /// A list of the children.
    List,
    Tuple,
    /// The child, spread into a list or into arguments.
    Spread,
    /// A wrapper that has the value of its first child, as parentheses do.
    First,
    /// A wrapper that has the value of its last child, as a cast does.
    Last,
    /// The member of the first child that the last child names.
    Member,
    /// The item of the first child at the index that the second gives.
    Subscript,
    /// An operator with two operands, where `+` may concatenate.
    Binary,
    /// An operator with one operand.
    Unary,
    /// An assignment with the fields `left` and `right`.
    Assignment,
    Return,
    /// A node whose local variables are not visible outside it.
    Block,
    /// A pattern whose names get unknown values.
    Pattern,
    /// A node that holds no value, such as an import.
    Ignored,
}

/// Which children of a node may be its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Results {
    All,
    /// The children after the first, which is the condition.
    AfterFirst,
    Last,
    /// The last child, unless a semicolon follows it.
    LastWithoutSemicolon,
}

/// The points on which the languages' literals differ.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    /// Whether a number with a leading 0 is octal, and so is an escape of digits.
    pub has_octal: bool,
    /// The most digits that `\x` takes.
    pub hex_digits: usize,
    /// Whether an escaped line break also removes the white space after it.
    pub continuation_skips_space: bool,
}

/// The state for lowering one file.
pub(super) struct File<'a> {
    pub grammar: &'static Grammar,
    pub constructs: HashMap<&'static str, Construct>,
    pub survey: Survey<'a>,
    pub constructors: Vec<String>,
    /// The offsets of the directives such as `#if` that no lowered node contains yet.
    pub conditions: RefCell<BTreeSet<usize>>,
    /// The innermost block around the node that is being lowered.
    pub block: Cell<Option<Span>>,
    /// The id of the node that is about to be lowered, and the type that its context gives it.
    pub expected: RefCell<(usize, Type<'a>)>,
    /// The return type of the enclosing function.
    pub return_type: RefCell<Type<'a>>,
    /// The type that Rust's `Self` stands for.
    pub self_type: Cell<Option<&'a str>>,
    /// The types that already have a Rust `impl` block.
    pub implemented: RefCell<HashSet<&'a str>>,
    /// What is left of [`MAX_FILLED_CELLS`].
    pub cells_left: Cell<usize>,
    pub structs: RefCell<Vec<StructLiteral<'a>>>,
    /// The offsets of the members that are set after a constructor has run.
    pub late_members: RefCell<HashSet<usize>>,
}

impl<'a> File<'a> {
    pub fn new(
        grammar: &'static Grammar,
        survey: Survey<'a>,
        constructors: &[String],
        conditions: BTreeSet<usize>,
    ) -> Self {
        let by_kind = |&(construct, kinds): &(_, &'static str)| kinds.split(' ').map(move |kind| (kind, construct));
        Self {
            grammar,
            constructs: grammar.constructs.iter().flat_map(by_kind).collect(),
            survey,
            constructors: constructors.into(),
            conditions: conditions.into(),
            block: Cell::default(),
            expected: RefCell::default(),
            return_type: RefCell::default(),
            self_type: Cell::default(),
            implemented: RefCell::default(),
            cells_left: Cell::new(MAX_FILLED_CELLS),
            structs: RefCell::default(),
            late_members: RefCell::default(),
        }
    }
}

/// Returns whether `name` is one of the `names`, which are separated by spaces.
pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}
