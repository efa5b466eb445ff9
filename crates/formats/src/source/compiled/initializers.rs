//! Lowers the braces that initialize an array, a map or a struct.

use super::grammar::Lowering;
use super::types::{Field, Type};
use crate::source::ast::{Expr, ExprKind, MapEntry};
use crate::source::lower::{StructLiteral, Syntax};
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Tag, Value};

/// A board with a wall around it has at least this many squares in a row.
const MIN_WIDTH: usize = 3;
/// Only this many fields of a struct are searched, which keeps the time linear.
const MAX_FIELDS: usize = 256;

/// One element between the braces.
pub(super) struct Element<'t> {
    pub node: Syntax<'t>,
    pub key: Key<'t>,
    pub value: Syntax<'t>,
}

#[derive(Clone, Copy)]
pub(super) enum Key<'t> {
    /// The element has no key.
    Position,
    Field(Syntax<'t>),
    /// An expression that gives an index or a map's key.
    Index(Syntax<'t>),
}

impl<'t> Element<'t> {
    pub fn positional(value: Syntax<'t>) -> Self {
        Self { node: value, key: Key::Position, value }
    }
}

impl<'a> Lowering<'a, '_> {
    /// Lowers the initializer `node` of a value of type `declared`. The result is unknown if only some elements have
    /// keys, or if they do not fit the type.
    pub(super) fn initializer(&self, node: Syntax, elements: &[Element], declared: &Type<'a>) -> Expr<'a> {
        let of_type = self.file.survey.resolve(declared);
        let keyed = elements.iter().filter(|element| !matches!(element.key, Key::Position)).count();
        let kind = match &of_type {
            _ if keyed > 0 && keyed < elements.len() => None,
            Type::Struct(fields) if keyed == 0 => self.fields_in_order(elements, fields).map(ExprKind::Map),
            Type::Map(_) => Some(ExprKind::Map(self.keyed_entries(elements, &of_type))),
            _ if keyed > 0 => Some(ExprKind::Map(self.keyed_entries(elements, &of_type))),
            _ => self.array(node, elements, &of_type).map(ExprKind::List),
        };
        let expr = kind.map_or(Expr::unknown(self.span(node)), |kind| self.make(node, kind));
        if matches!(of_type, Type::Struct(_) | Type::Named(_)) {
            self.record_struct(&expr, declared, keyed > 0);
        }
        expr
    }

    /// Notes the type of a struct literal, and the fields that `--fix` could add to it.
    pub(super) fn record_struct(&self, literal: &Expr<'a>, declared: &Type<'a>, has_keys: bool) {
        let ExprKind::Map(entries) = &literal.kind else { return };
        let Some(first) = entries.first() else { return };
        let is_set = |name| entries.iter().any(|entry| entry.key.as_ref().and_then(Expr::as_key) == Some(name));
        let can_add = |field: &&Field<'a>| field.is_settable && field.of_type.is_whole_number() && !is_set(field.name);
        let omitted = match self.file.survey.resolve(declared) {
            Type::Struct(fields) if has_keys => {
                fields.iter().take(MAX_FIELDS).filter(can_add).map(|it| it.name).collect()
            }
            _ => Vec::new(),
        };
        let type_name = if let Type::Named(name) = declared { name } else { "" };
        self.file.structs.borrow_mut().push(StructLiteral { type_name, first_field: first.start, omitted });
    }

    /// Lowers elements that all have keys.
    pub(super) fn keyed_entries(&self, elements: &[Element], of_type: &Type<'a>) -> Vec<MapEntry<'a>> {
        let fields = if let Type::Struct(fields) = of_type { &fields[..] } else { &[] };
        let entry = |element: &Element| {
            let (key, value_type) = match element.key {
                Key::Field(name) => {
                    let field = fields.iter().take(MAX_FIELDS).find(|field| field.name == self.source(name));
                    (self.name_as_string(name), field.map(|field| field.of_type.clone()).unwrap_or_default())
                }
                Key::Index(index) => (self.expr(index), of_type.item()),
                Key::Position => (Expr::unknown(self.span(element.node)), Type::Unknown),
            };
            self.entry(element.node, Some(key), self.typed(element.value, value_type))
        };
        elements.iter().map(entry).collect()
    }

    /// Gives the elements the names of a struct's fields.
    fn fields_in_order(&self, elements: &[Element], fields: &[Field<'a>]) -> Option<Vec<MapEntry<'a>>> {
        let entry = |(element, field): (&Element, &Field<'a>)| {
            let value = self.typed(element.value, field.of_type.clone());
            let key = Expr::text(Text::synthetic(field.name, value.span), value.span);
            (!self.lacks_braces(&value, &field.of_type)).then(|| self.entry(element.node, Some(key), value))
        };
        elements.iter().zip(fields.get(..elements.len())?).map(entry).collect()
    }

    /// Returns whether `value` is only the first part of an array or a struct, whose braces C lets a file leave out.
    fn lacks_braces(&self, value: &Expr, of_type: &Type<'a>) -> bool {
        let survey = &self.file.survey;
        let of_type = survey.resolve(of_type);
        let is_string = matches!(value.kind, ExprKind::Literal(Value::Text(_))) && value.tag != Tag::Character;
        match (&value.kind, &of_type) {
            // A string fills an array of characters, and is cut off if it is longer.
            (_, Type::List(item, _)) if is_string => {
                let is_cut = survey.size(&of_type).zip(value.as_key()).is_some_and(|(size, text)| text.len() > size);
                is_cut || !matches!(survey.resolve(item), Type::Named(_))
            }
            (ExprKind::Literal(Value::Number(_) | Value::Text(_)), Type::List(..) | Type::Struct(_)) => true,
            _ => false,
        }
    }

    fn array(&self, node: Syntax, elements: &[Element], of_type: &Type<'a>) -> Option<Vec<Expr<'a>>> {
        let survey = &self.file.survey;
        let row_type = survey.resolve(&of_type.item());
        let mut items: Vec<_> = elements.iter().map(|element| self.typed(element.value, of_type.item())).collect();
        if self.file.grammar.has_terminators
            && matches!(of_type, Type::List(..))
            && ends_with_terminator(&items, &row_type)
        {
            items.pop();
        }
        let has_scalar_cells = matches!(survey.resolve(&row_type.item()), Type::Named(_));
        let width = survey.size(&row_type).filter(|_| has_scalar_cells);
        if items.iter().any(|item| self.lacks_braces(item, &row_type)) {
            items = in_rows(items, width?)?;
        }
        let holds_numbers = |row: &Expr| match &row.kind {
            ExprKind::List(cells) => !cells.iter().any(|cell| matches!(cell.kind, ExprKind::Literal(Value::Text(_)))),
            _ => false,
        };
        if let Some(width) = width.filter(|&width| width >= MIN_WIDTH && items.len() > 1)
            && items.iter().all(holds_numbers)
        {
            let height = survey.size(of_type).unwrap_or(0).max(items.len());
            let cells_left = &self.file.cells_left;
            cells_left.set(cells_left.get().checked_sub(width.checked_mul(height)?)?);
            fill_with_zeros(&mut items, width, height, Span::at(self.span(node).end() - 1));
        }
        Some(items)
    }
}

/// Returns whether the last item only marks the end of an array of pointers or structs, as `NULL` and `{NULL, 0}` do.
fn ends_with_terminator(items: &[Expr], item_type: &Type) -> bool {
    fn is_zeroed(value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Literal(Value::Null) => true,
            ExprKind::Literal(Value::Number(number)) => number == "0",
            ExprKind::List(_) | ExprKind::Map(_) => value.children().into_iter().all(is_zeroed),
            _ => false,
        }
    }
    // A struct of numbers may be the point (0, 0).
    let has_pointer_or_array = match item_type {
        Type::Struct(fields) => fields.iter().take(MAX_FIELDS).any(|field| !matches!(field.of_type, Type::Named(_))),
        other => *other == Type::Unknown,
    };
    let is_null = |value: &Expr| matches!(value.kind, ExprKind::Literal(Value::Null));
    let [_, .., last] = items else { return false };
    is_zeroed(last) && (has_pointer_or_array || is_null(last) || last.children().into_iter().any(is_null))
}

/// Groups the cells of a two-dimensional array whose rows have no braces.
fn in_rows(cells: Vec<Expr>, width: usize) -> Option<Vec<Expr>> {
    let is_cell = |it: &Expr| {
        it.tag == Tag::Character || !matches!(it.kind, ExprKind::List(_) | ExprKind::Literal(Value::Text(_)))
    };
    if width == 0 || !cells.iter().all(is_cell) {
        return None;
    }
    let mut cells = cells.into_iter();
    let next_row = || {
        let row = Vec::from_iter(cells.by_ref().take(width));
        Some(Expr::new(row.first()?.span.join(row.last()?.span), ExprKind::List(row)))
    };
    Some(std::iter::from_fn(next_row).collect())
}

/// Fills a grid up to its declared size, as C and Go do. The zeros get the empty span `at`.
fn fill_with_zeros(rows: &mut Vec<Expr>, width: usize, height: usize, at: Span) {
    rows.resize_with(height, || Expr::new(at, ExprKind::List(Vec::new())));
    for row in rows {
        if let ExprKind::List(cells) = &mut row.kind {
            cells.resize_with(width.max(cells.len()), || Expr::new(at, ExprKind::Literal(Value::Number("0".into()))));
        }
    }
}

/// Returns the items of a list that the `statements` fill, if each of them is `add(item)`.
pub(super) fn added_items<'a>(statements: &mut [Expr<'a>]) -> Option<Vec<Expr<'a>>> {
    fn arguments<'s, 'a>(statement: &'s mut Expr<'a>) -> Option<&'s mut Vec<Expr<'a>>> {
        match &mut statement.kind {
            ExprKind::Return(call) => arguments(call),
            ExprKind::Call(call) if matches!(call.callee.kind, ExprKind::Name("add")) && call.arguments.len() == 1 => {
                Some(&mut call.arguments)
            }
            _ => None,
        }
    }
    let lists: Vec<_> = statements.iter_mut().map(arguments).collect::<Option<_>>()?;
    Some(lists.into_iter().flat_map(std::mem::take).collect())
}
