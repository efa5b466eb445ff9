//! GDScript.

use super::built_ins::{BuiltIn, BuiltIns};
use super::expr::{Assignment, Entry, Expr, Form};
use super::lower::{Grammar, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::limits::MAX_CODE_DEPTH;
use crate::tree::Value;

pub(super) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_gdscript::LANGUAGE.into(),
    lower,
    built_ins: BUILT_INS,
    first_index: 0,
    privacy: Privacy::Underscore,
};

const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::List, "Array PackedStringArray PackedInt32Array PackedByteArray PackedVector2Array"),
        (BuiltIn::List, "PoolStringArray PoolIntArray"),
        (BuiltIn::Length, "len"),
        (BuiltIn::Integer, "int"),
        (BuiltIn::Text, "str"),
        (BuiltIn::Pick, "get_node get_node_or_null"),
        (BuiltIn::Vector, "Vector2 Vector2i"),
    ],
    methods: &[
        (BuiltIn::ShallowCopy, "duplicate"),
        (BuiltIn::Join, "join"),
        (BuiltIn::Repeat, "repeat"),
        (BuiltIn::Split, "split"),
        (BuiltIn::Trim, "strip_edges"),
        (BuiltIn::TrimStart, "lstrip"),
        (BuiltIn::TrimEnd, "rstrip"),
        (BuiltIn::Dedent, "dedent"),
        (BuiltIn::Values, "values"),
        (BuiltIn::MapItems, "map"),
        (BuiltIn::Filter, "filter"),
        (BuiltIn::Pick, "get front back pick_random"),
        (BuiltIn::Rearrange, "slice"),
        (BuiltIn::Add, "append append_array push_back push_front insert merge"),
        (BuiltIn::Mutate, "pop_back pop_front pop_at remove remove_at erase clear fill resize set"),
        (BuiltIn::Mutate, "sort sort_custom shuffle reverse invert"),
    ],
    adds_lists: true,
};

fn lower<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "null" => code.literal(node, Value::Null),
        kind @ ("true" | "false") => code.literal(node, Value::Boolean(kind == "true")),
        "integer" | "float" | "unary_operator" => code.number(node)?,
        "string" | "string_name" => {
            strings::literal(code, node, strings::inside_quotes(code.source(node)), Escapes::Digits(8))
        }
        "array" => code.of(node, Form::List(code.all(node))),
        "dictionary" => code.of(node, Form::Map(children(node).into_iter().filter_map(|it| entry(code, it)).collect())),
        "identifier" => code.name(node),
        "attribute" => chain(code, node)?,
        "subscript" => Expr::part(span, code.first(node)?, code.first(field("arguments")?)?),
        "call" => Expr::call(span, code.first(node)?, code.all(field("arguments")?), Vec::new()),
        "binary_operator" if node.child(1).is_some_and(|it| it.kind() == "as") => code.field(node, "left")?,
        "binary_operator" => code.sum(node, "+").or_else(|| code.operation(node))?,
        "parenthesized_expression" => code.first(node)?,
        "const_statement" | "variable_statement" | "export_variable_statement" | "onready_variable_statement" => {
            code.declared(node, code.field(node, "value").unwrap_or(code.literal(node, Value::Null)))
        }
        "assignment" => code.assignment(node, Assignment::Sets)?,
        "augmented_assignment" => code.assignment(node, Assignment::Adds)?,
        "for_statement" => code.each(node, field("left"), field("right"))?,
        "return_statement" => code.first(node)?.into_return(),
        "function_definition" | "constructor_definition" | "lambda" => {
            let function = code.function(node, &children(field("parameters")?), code.inside(field("body")?));
            match node.children(&mut node.walk()).find(|child| child.kind() == "_init") {
                Some(name) => Expr::assign(span, code.name(name), function, Assignment::Declares),
                None => code.declared(node, function),
            }
        }
        "class_definition" => code.declared(node, code.of(node, Form::Class(code.inside(field("body")?)))),
        "enum_definition" => enumeration(code, node)?,
        _ => return None,
    })
}

/// In `{key = value}`, the key is a word.
fn entry<'a>(code: &Lowerer<'a, '_>, pair: Syntax) -> Option<Entry<'a>> {
    let key = pair.child_by_field_name("left")?;
    let is_word = key.kind() == "identifier" && pair.child(1).is_some_and(|it| it.kind() == "=");
    Some(code.entry(pair, Some(if is_word { code.word(key) } else { code.expr(key) }), code.field(pair, "value")?))
}

/// The grammar has `a.b(c).d[e]` as one node, with a child for each dot.
fn chain<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let links = children(node);
    if 2 * links.len() > MAX_CODE_DEPTH / 4 {
        return Some(code.refuse_depth(node));
    }
    let mut chain = code.expr(*links.first()?);
    for &link in &links[1..] {
        let span = chain.span.join(code.span(link));
        chain = Expr::part(span, chain, code.word(children(link).first().copied().unwrap_or(link)));
        chain = match (link.kind(), link.child_by_field_name("arguments")) {
            ("attribute_call", Some(arguments)) => Expr::call(span, chain, code.all(arguments), Vec::new()),
            ("attribute_subscript", Some(index)) => Expr::part(span, chain, code.first(index)?),
            _ => chain,
        };
    }
    Some(chain)
}

/// The members of one without a name are constants.
fn enumeration<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let member = |it| Some((Syntax::child_by_field_name(&it, "left")?, it.child_by_field_name("right")));
    let members: Vec<_> = children(node.child_by_field_name("body")?).into_iter().filter_map(member).collect();
    let entries = code.enumerators(members.clone());
    if node.child_by_field_name("name").is_some() {
        return Some(code.declared(node, code.of(node, Form::Map(entries))));
    }
    let constant = |((name, _), entry): (_, Entry<'a>)| {
        Expr::assign(code.span(name), code.name(name), entry.value, Assignment::Declares)
    };
    Some(code.of(node, Form::Other(members.into_iter().zip(entries).map(constant).collect())))
}
