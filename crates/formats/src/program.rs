//! What a source file has beside its values: the statements that may change them, and the calls around them.

use std::borrow::Cow;

use crate::source_text::Span;
use crate::tree::Node;

#[derive(Default)]
pub struct Program<'a> {
    pub writes: Vec<Write<'a>>,
    /// The calls that have a list, a map or a string written among their arguments.
    pub calls: Vec<CallSite<'a>>,
    pub derivations: Vec<Derivation<'a>>,
    /// The functions that do not run while the file loads, in the order of the file. None is inside another.
    pub functions: Vec<Span>,
    /// The index of a list's first item in this language.
    pub first_index: usize,
}

pub struct CallSite<'a> {
    pub span: Span,
    pub callee: Cow<'a, str>,
}

/// An unknown call that runs while the file loads, and whose result may be a new level.
pub struct Derivation<'a> {
    /// This is computed, and its inputs are the constants that it uses.
    pub call: Node<'a>,
    /// Whether the result is an item of a list.
    pub is_listed: bool,
    /// The keys that are given a number in its arguments, or in the map that its result goes into.
    pub numbered_keys: Vec<String>,
}

/// An assignment or a mutating call, such as `levels[0].par = 3` or `levels.push(level)`.
pub struct Write<'a> {
    pub statement: Span,
    /// The left side of the assignment, or the object of the call.
    pub target: Span,
    /// The last key of the target, where that is written out.
    pub member: Option<Cow<'a, str>>,
    pub kind: WriteKind,
    pub timing: Timing,
    /// The literals and the calls whose values may be the object that changes.
    pub objects: Vec<Span>,
    /// The values that the target may have had before.
    pub replaced: Vec<Span>,
    /// What is assigned or added. A list, a map or a string is left as a null with its span.
    pub value: Node<'a>,
    pub value_origin: ValueOrigin,
    /// Whether the target is a member of `this` or `self`.
    pub is_of_this: bool,
    /// Whether the statement is inside a function or a class that was declared as a constructor.
    pub is_in_constructor: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WriteKind {
    Assign,
    /// A list or a map gains something.
    Add,
    /// The object is changed in place in some other way.
    Mutate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// The statement runs while the file loads.
    Load,
    /// The statement is in the function that also writes out the object.
    BesideLiteral,
    Later,
}

/// Where an assigned value comes from, as far as the statement shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueOrigin {
    /// A parameter that the target is named after, or any parameter if none has that name.
    Parameter,
    /// A member with this key, of any object.
    Member(String),
    Other,
}

impl Program<'_> {
    pub fn is_in_function(&self, offset: usize) -> bool {
        let passed = self.functions.partition_point(|function| function.start() <= offset);
        self.functions[..passed].last().is_some_and(|function| offset < function.end())
    }
}
