//! What static analysis found out about a source file's code: the statements that may change its values, and the calls
//! that may build new values from them.
//!
//! `pargate-levels` uses these facts to report a level whose value at run time may differ from its literal. *Load time*
//! is when the file's top-level code runs. An *unknown call* is a call that is neither a built-in nor a declared
//! constructor.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use crate::source_text::Span;
use crate::tree::Node;

/// The facts about one source file's code.
#[derive(Default)]
pub struct CodeFacts<'a> {
    /// The assignments and the mutating calls.
    pub writes: Vec<Write<'a>>,
    /// The unknown calls that have an argument other than a variable or a member, such as a literal board.
    pub calls: Vec<CallSite<'a>>,
    /// The unknown calls whose result may be a new level.
    pub derivations: Vec<Derivation<'a>>,
    /// The outermost functions that do not run at load time, in file order.
    pub functions: Vec<Span>,
    /// The index of a list's first item in this language.
    pub first_index: usize,
    /// The name of each struct literal's type, by the offset of the literal's first field.
    pub struct_types: HashMap<usize, &'a str>,
    /// The names of the classes that each class extends or implements, in a compiled language.
    pub base_classes: HashMap<&'a str, Vec<Cow<'a, str>>>,
    /// The offsets of the members that C# sets after a constructor has run, as in `new Level(rows) { Par = 3 }`.
    pub late_members: HashSet<usize>,
    /// The values that are unknown for a reason that their text does not make plain, in file order.
    pub unknown_names: Vec<UnknownName<'a>>,
}

/// A name that keeps a value from being evaluated.
pub struct UnknownName<'a> {
    /// The name, or the string that has it as a template.
    pub value: Span,
    /// The name as the file spells it.
    pub name: &'a str,
    /// Why the name has no known value.
    pub cause: UnknownCause,
}

/// Why an [`UnknownName`] has no known value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnknownCause {
    /// The name follows a `$` in a Kotlin string, and the file does not declare it.
    Template,
    /// The name is a constant of an outer scope, but may also be a member that a class inherits.
    Inheritance,
}

/// A call to a function or a class.
pub struct CallSite<'a> {
    /// The whole call, with its arguments.
    pub span: Span,
    /// The name of the function or class, which is empty if it has none.
    pub callee: Cow<'a, str>,
}

/// An unknown call that runs at load time and whose result may be a new level, as in `[mirror(SHED)]`.
pub struct Derivation<'a> {
    /// The call as a computed node, whose inputs are the constants that the result may be built from.
    pub call: Node<'a>,
    /// Whether the result is an item of a list literal.
    pub is_listed: bool,
    /// The keys that are given a nonzero number, either in the call's arguments or in the map that holds its result.
    /// One of these may be a par.
    pub numbered_keys: Vec<String>,
}

/// An assignment or a mutating call, such as `levels[0].par = 3` or `levels.push(level)`.
pub struct Write<'a> {
    /// The whole assignment or call.
    pub statement: Span,
    /// The left side of the assignment, or the object that the call changes.
    pub target: Span,
    /// The key that is written, if the statement has it as a literal, such as `par` in `level.par = 3`.
    pub member: Option<Cow<'a, str>>,
    /// How the target changes.
    pub kind: WriteKind,
    /// When the statement runs.
    pub timing: Timing,
    /// The literals and calls whose value may be the object that changes.
    pub objects: Vec<Span>,
    /// The values that the target may have held before the assignment.
    pub replaced: Vec<Span>,
    /// The value that is assigned or added. It is not evaluated: a literal becomes a null with the literal's span, and
    /// anything else a computed node.
    pub value: Node<'a>,
    /// Where the assigned value comes from.
    pub value_origin: ValueOrigin,
    /// Whether the target is a member of `this` or `self`.
    pub is_member_of_this: bool,
    /// Whether the statement is inside a function or a class that was declared as a constructor.
    pub is_in_constructor: bool,
    /// The name of the innermost class around the statement.
    pub class: Option<&'a str>,
    /// Whether the tree has the value if it is a level, so that the statement may only define a level. That holds in
    /// the compiled languages, for a statement such as `levels.add(level)`.
    pub may_define_level: bool,
}

/// How a [`Write`] changes its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WriteKind {
    /// The target is assigned a value.
    Assign,
    /// A list or a map gains an item or a member.
    Add,
    /// The object is changed in place in some other way.
    Mutate,
    /// A class works out one of its members, and so may not keep the value that an object was given for it.
    Derive {
        /// Whether this is a property's getter or setter, which runs wherever the game names the member.
        is_accessor: bool,
    },
}

/// When a [`Write`] runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// The statement runs at load time.
    Load,
    /// The statement runs as part of the function that contains the literal of the object that it changes.
    InFunctionOfLiteral,
    /// The statement is in a function that may be called, directly or not, at load time or by that function.
    InHelper,
    /// The statement runs only when the game calls its function.
    Later,
}

/// Where an assigned value comes from, as far as the statement shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueOrigin {
    /// The value is a parameter of the enclosing function. If a parameter has the same name as the target's key, only
    /// that parameter counts.
    Parameter,
    /// The value is the member with this key of some object, as `level.par` is.
    Member(String),
    /// The value comes from anywhere else.
    Other,
}

impl CodeFacts<'_> {
    /// Returns an unknown name whose value overlaps `span`, or contains it if it is empty.
    pub fn unknown_name_at(&self, span: Span) -> Option<&UnknownName<'_>> {
        let end = span.end().max(span.start() + 1);
        let started = self.unknown_names.partition_point(|name| name.value.start() < end);
        self.unknown_names[..started].last().filter(|name| span.start() < name.value.end())
    }

    /// Returns whether `offset` is inside a function that does not run at load time.
    pub fn is_in_function(&self, offset: usize) -> bool {
        let started = self.functions.partition_point(|function| function.start() <= offset);
        self.functions[..started].last().is_some_and(|function| offset < function.end())
    }
}
