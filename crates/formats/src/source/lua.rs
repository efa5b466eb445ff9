//! Lua.

use super::built_ins::{BuiltIn, BuiltIns};
use super::expr::{Assignment, Entry, Expr, Form};
use super::lower::{Grammar, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::string::Text;
use crate::tree::Value;

pub(super) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_lua::LANGUAGE.into(),
    lower,
    built_ins: BUILT_INS,
    first_index: 1,
    privacy: Privacy::Local,
};

const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::Identity, "setmetatable"),
        (BuiltIn::Rearrange, "ipairs pairs all"),
        (BuiltIn::Text, "tostring"),
        (BuiltIn::Join, "table.concat"),
        (BuiltIn::Repeat, "string.rep"),
        (BuiltIn::Integer, "tonumber"),
        (BuiltIn::Pick, "unpack table.unpack rawget"),
        (BuiltIn::Add, "table.insert add"),
        (BuiltIn::Mutate, "table.remove table.sort table.move rawset"),
    ],
    methods: &[(BuiltIn::Repeat, "rep")],
    adds_lists: false,
};

fn lower<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "nil" => code.literal(node, Value::Null),
        kind @ ("true" | "false") => code.literal(node, Value::Boolean(kind == "true")),
        "number" | "unary_expression" => code.number(node)?,
        "string" => string(code, node),
        "table_constructor" => code.of(node, table(code, node)),
        "identifier" => code.name(node),
        "dot_index_expression" | "method_index_expression" => {
            Expr::part(span, code.field(node, "table")?, code.word(field("field").or(field("method"))?))
        }
        "bracket_index_expression" => Expr::part(span, code.field(node, "table")?, code.field(node, "field")?),
        "function_call" => Expr::call(span, code.field(node, "name")?, code.all(field("arguments")?), Vec::new()),
        "binary_expression" => code.sum(node, "..").or_else(|| code.operation(node))?,
        "parenthesized_expression" => code.first(node)?,
        "variable_declaration" => assignments(code, *children(node).first()?, Assignment::Declares)?,
        "assignment_statement" => assignments(code, node, Assignment::Sets)?,
        "for_generic_clause" => code.each(node, node.named_child(0), node.named_child(1)?.named_child(0))?,
        "for_numeric_clause" => code.assign_unknown(node, field("name")?, Assignment::Declares),
        "return_statement" => match children(*children(node).first()?)[..] {
            [only] => code.expr(only).into_return(),
            _ => return None,
        },
        "function_definition" => function(code, node)?,
        "function_declaration" => {
            Expr::assign(span, code.field(node, "name")?, function(code, node)?, Assignment::Sets)
        }
        _ => return None,
    })
}

fn string<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Expr<'a> {
    let source = code.source(node);
    let Some(after_bracket) = source.strip_prefix('[') else {
        return strings::literal(code, node, strings::inside_quotes(source), Escapes::Digits(10));
    };
    // A long string leaves out a line end that it starts with.
    let bracket = after_bracket.find('[').unwrap_or(0) + 2;
    let content = source.get(bracket..).unwrap_or_default();
    let content = content.strip_prefix("\r\n").or(content.strip_prefix('\n')).unwrap_or(content);
    strings::literal(code, node, source.len() - content.len()..source.len().saturating_sub(bracket), Escapes::None)
}

/// A table with both items and keys, as in `{ "#####", "#@$.#", "#####", par = 1 }`, has its items as `rows`.
fn table<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Form<'a> {
    let mut items = Vec::new();
    let mut entries = Vec::new();
    for field in children(node) {
        let value = code.field(field, "value").unwrap_or(Expr::unknown(code.span(field)));
        let key = |name| if code.source(field).starts_with('[') { code.expr(name) } else { code.word(name) };
        let next_index = (items.len() + 1).to_string();
        let is_next_index = |key: &Expr| matches!(&key.form, Form::Literal(Value::Number(it)) if *it == next_index);
        match field.child_by_field_name("name").map(key).filter(|key| !is_next_index(key)) {
            Some(key) => entries.push(code.entry(field, Some(key), value)),
            None => items.push(value),
        }
    }
    if entries.is_empty() {
        return Form::List(items);
    }
    if let Some(span) = items.iter().map(|item| item.span).reduce(|one, other| one.join(other)) {
        // One or two items beside another table are no rows.
        let is_taken = items.len() < 3 && entries.iter().any(|entry| !matches!(entry.value.form, Form::Literal(_)));
        let key = Expr::text(Text::implied(if is_taken { "items" } else { "rows" }, span), span);
        entries.push(Entry { start: span.start(), key: Some(key), value: Expr::new(span, Form::List(items)) });
    }
    Form::Map(entries)
}

/// `node` is `a, b = 1, 2`, or only its names.
fn assignments<'a>(code: &Lowerer<'a, '_>, node: Syntax, how: Assignment) -> Option<Expr<'a>> {
    let sides = if node.kind() == "variable_list" { vec![node] } else { children(node) };
    let mut values = sides.get(1).map(|&values| code.all(values)).unwrap_or_default().into_iter();
    let mut parts = Vec::new();
    for target in children(*sides.first()?).into_iter().filter(|target| target.kind() != "attribute") {
        let absent =
            if sides.len() == 1 { code.literal(target, Value::Null) } else { Expr::unknown(code.span(target)) };
        parts.push(Expr::assign(code.span(node), code.expr(target), values.next().unwrap_or(absent), how));
    }
    parts.extend(values);
    Some(code.of(node, Form::Other(parts)))
}

fn function<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let body = node.child_by_field_name("body").map(|body| code.inside(body)).unwrap_or_default();
    Some(code.function(node, &children(node.child_by_field_name("parameters")?), body))
}
