//! The types that a file declares, as far as they decide what an initializer means.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::grammar::is_among;
use crate::source::lower::{Syntax, children};

/// A type that is nested more deeply, or has a longer chain of aliases, is unknown.
const MAX_DEPTH: usize = 12;

/// The generic C# types whose initializer lists their items.
const LISTS: &str = "List IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable Collection HashSet \
    ImmutableArray ImmutableList ReadOnlySpan";
/// The generic C# types whose initializer lists their keys and values.
const MAPS: &str = "Dictionary IDictionary IReadOnlyDictionary SortedDictionary SortedList";
const WHOLE_NUMBERS: &str = "int uint unsigned long ulong short ushort size_t int16 int32 int64 uint16 uint32 uint64 \
    int16_t int32_t int64_t uint16_t uint32_t uint64_t";

#[derive(Clone, Default, PartialEq)]
pub(super) enum Type<'a> {
    #[default]
    Unknown,
    Named(&'a str),
    /// An array or a list, with its size as the file spells it.
    List(Rc<Type<'a>>, Option<&'a str>),
    /// A map, with the type of its values.
    Map(Rc<Type<'a>>),
    Struct(Rc<[Field<'a>]>),
}

#[derive(PartialEq)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub of_type: Type<'a>,
    /// Whether a literal may give the field a value.
    pub is_settable: bool,
}

impl<'a> Type<'a> {
    /// Returns the type of an array with this many dimensions.
    pub fn in_arrays(self, dimensions: usize) -> Self {
        let wrapped = || (0..dimensions).fold(self, |item, _| Self::List(item.into(), None));
        if dimensions > MAX_DEPTH { Self::Unknown } else { wrapped() }
    }

    /// Returns the type of a list's items or of a map's values.
    pub fn item(&self) -> Self {
        if let Self::List(item, _) | Self::Map(item) = self { (**item).clone() } else { Self::Unknown }
    }

    pub fn is_whole_number(&self) -> bool {
        matches!(self, Self::Named(name) if name.split_whitespace().all(|word| is_among(WHOLE_NUMBERS, word)))
    }
}

/// What a pass over the whole file has found. Scopes are ignored, so a name that is declared in two different ways
/// has an unknown type.
#[derive(Default)]
pub(super) struct Survey<'a> {
    text: &'a str,
    types: HashMap<&'a str, Type<'a>>,
    variables: HashMap<&'a str, Type<'a>>,
    /// The constants that may be the size of an array.
    sizes: HashMap<&'a str, Option<&'a str>>,
    /// The names of the file's own functions and classes, which hide those of the standard library.
    pub defined: HashSet<&'a str>,
    /// The variables whose address is taken, so that they may change without an assignment.
    pub borrowed: HashSet<&'a str>,
    /// Whether another file may see the private names, as it does those of a C header or of a partial class.
    pub may_share_private_names: bool,
}

fn add<'a, T: Default + PartialEq>(table: &mut HashMap<&'a str, T>, name: &'a str, value: T) {
    let differs = table.get(name).is_some_and(|known| *known != value);
    table.insert(name, if differs { T::default() } else { value });
}

impl<'a> Survey<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn source(&self, node: Syntax) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// Returns the text of the node's field `name`.
    pub fn name(&self, node: Syntax) -> Option<&'a str> {
        node.child_by_field_name("name").map(|name| self.source(name))
    }

    pub fn add_type(&mut self, name: &'a str, definition: Type<'a>) {
        // In C, `typedef struct Level Level` says nothing new.
        if definition != Type::Named(name) {
            add(&mut self.types, name, definition);
        }
    }

    pub fn add_variable(&mut self, name: &'a str, of_type: Type<'a>) {
        add(&mut self.variables, name, of_type);
    }

    pub fn add_size(&mut self, name: &'a str, value: &'a str) {
        add(&mut self.sizes, name, Some(value));
    }

    /// Records the operand of `node` as borrowed if `node` starts with one of the `operators`.
    pub fn add_borrow(&mut self, node: Syntax, operators: &str) {
        if node.child(0).is_some_and(|operator| is_among(operators, operator.kind())) {
            self.borrowed.extend(children(node).pop().map(|operand| &self.text[operand.byte_range()]));
        }
    }

    pub fn variable(&self, name: &str) -> Type<'a> {
        self.variables.get(name).cloned().unwrap_or_default()
    }

    /// Follows a type's name to its definition, if the file has one.
    pub fn resolve(&self, of_type: &Type<'a>) -> Type<'a> {
        let definition = |it: &&Type<'a>| if let Type::Named(name) = it { self.types.get(name) } else { None };
        std::iter::successors(Some(of_type), definition).take(MAX_DEPTH).last().cloned().unwrap_or_default()
    }

    /// Returns the size of an array, if it is a number or a constant of this file.
    pub fn size(&self, of_type: &Type<'a>) -> Option<usize> {
        let Type::List(_, size) = of_type else { return None };
        let bare = |spelling: &'a str| spelling.trim().trim_matches(['(', ')']);
        let value = |name: &&str| self.sizes.get(name).copied().flatten().map(bare);
        let digits = std::iter::successors(size.map(bare), value).take(MAX_DEPTH).last()?;
        digits.parse().ok().filter(|_| !digits.starts_with('0'))
    }

    /// Returns the type that the node's field `type` names.
    pub fn declared_type(&self, node: Syntax) -> Type<'a> {
        self.type_of(node.child_by_field_name("type"))
    }

    pub fn type_of(&self, node: Option<Syntax>) -> Type<'a> {
        self.nested_type(node, 0)
    }

    fn nested_type(&self, node: Option<Syntax>, depth: usize) -> Type<'a> {
        let Some(node) = node.filter(|_| depth < MAX_DEPTH) else { return Type::Unknown };
        let inner = |child| self.nested_type(child, depth + 1);
        let field = |name| node.child_by_field_name(name);
        let count = |name, symbol| field(name).map_or(0, |it| self.source(it).matches(symbol).count());
        match node.kind() {
            "pointer_type" | "nullable_type" | "qualified_type" | "qualified_name" => inner(children(node).pop()),
            "array_type" if field("rank").is_some() => inner(field("type")).in_arrays(count("rank", ',') + 1),
            "array_type" if field("dimensions").is_some() => {
                inner(field("element")).in_arrays(count("dimensions", '['))
            }
            "array_type" | "slice_type" | "implicit_length_array_type" => {
                Type::List(inner(field("element")).into(), field("length").map(|length| self.source(length)))
            }
            "map_type" => Type::Map(inner(field("value")).into()),
            "generic_name" => {
                let name = self.source(node).split('<').next().unwrap_or_default().trim();
                let last_argument = inner(children(node).pop().and_then(|list| children(list).pop()));
                match name {
                    _ if is_among(LISTS, name) => last_argument.in_arrays(1),
                    _ if is_among(MAPS, name) => Type::Map(last_argument.into()),
                    _ => Type::Named(name),
                }
            }
            "struct_type" | "struct_specifier" => match children(node).pop() {
                Some(body) if body.kind() == "field_declaration_list" => self.fields(body, depth),
                name => inner(name),
            },
            "implicit_type" | "union_specifier" => Type::Unknown,
            _ => Type::Named(self.source(node)),
        }
    }

    /// Returns the type of a Go or C struct with this body.
    fn fields(&self, body: Syntax, depth: usize) -> Type<'a> {
        let mut fields = Vec::new();
        for declaration in children(body) {
            let base = self.nested_type(declaration.child_by_field_name("type"), depth + 1);
            let mut names = all_fields(declaration, "name");
            names.extend(all_fields(declaration, "declarator"));
            // Go names an embedded struct after its type, and an anonymous one in C has no name.
            if names.is_empty() {
                let name = if let Type::Named(name) = base { name } else { "" };
                fields.push(Field { name, of_type: Type::Unknown, is_settable: false });
            }
            for (name, of_type) in names.into_iter().map(|name| self.declarator(name, base.clone())) {
                fields.push(Field { name: self.source(name), of_type, is_settable: true });
            }
        }
        Type::Struct(fields.into())
    }

    /// Returns the name in a C declarator such as `*rows[8]`, and its type. The type of a pointer is unknown.
    pub fn declarator<'t>(&self, mut node: Syntax<'t>, mut of_type: Type<'a>) -> (Syntax<'t>, Type<'a>) {
        for _ in 0..MAX_DEPTH {
            let size = node.child_by_field_name("size").map(|size| self.source(size));
            let is_parenthesized = node.kind() == "parenthesized_declarator";
            of_type = match node.kind() {
                "array_declarator" | "abstract_array_declarator" => Type::List(of_type.into(), size),
                "pointer_declarator" | "abstract_pointer_declarator" | "function_declarator" => Type::Unknown,
                _ => of_type,
            };
            let inner = if is_parenthesized { children(node).pop() } else { node.child_by_field_name("declarator") };
            let Some(inner) = inner else { break };
            node = inner;
        }
        (node, of_type)
    }
}

/// Returns the named children that the grammar labels `name`.
pub(super) fn all_fields<'t>(node: Syntax<'t>, name: &str) -> Vec<Syntax<'t>> {
    node.children_by_field_name(name, &mut node.walk()).filter(Syntax::is_named).collect()
}

/// Returns the first child of this kind, which may also be a keyword.
pub(super) fn child_of_kind<'t>(node: Syntax<'t>, kind: &str) -> Option<Syntax<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// Returns the first named child after the token `token`, such as the value after `=`.
pub(super) fn child_after<'t>(node: Syntax<'t>, token: &str) -> Option<Syntax<'t>> {
    let end = child_of_kind(node, token)?.end_byte();
    children(node).into_iter().find(|child| child.start_byte() >= end)
}

/// Returns whether a declaration has one of the `words` among its modifiers.
pub(super) fn has_modifier(node: Syntax, words: &str) -> bool {
    let is_modifier = |it: &Syntax| it.kind().contains("modifier") || it.kind() == "storage_class_specifier";
    let has_word = |child: Syntax| is_among(words, child.kind()) || is_modifier(&child) && has_modifier(child, words);
    node.children(&mut node.walk()).any(has_word)
}
