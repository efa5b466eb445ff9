//! Python.

use super::expr::{Assignment, Entry, Expr, Form};
use super::lower::{Language, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::input::tree::{Tag, Value};

pub(super) const LANGUAGE: Language =
    Language { grammar: || tree_sitter_python::LANGUAGE.into(), lower, first_index: 0, privacy: Privacy::Underscore };

fn lower<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "none" => code.literal(node, Value::Null),
        kind @ ("true" | "false") => code.literal(node, Value::Boolean(kind == "true")),
        "integer" | "float" | "unary_operator" => code.number(node)?,
        "string" => string(code, node),
        "concatenated_string" => code.of(node, Form::Sum(code.all(node))),
        "list" => code.of(node, Form::List(code.all(node))),
        "tuple" | "expression_list" => code.of(node, Form::List(code.all(node))).tagged(Tag::Tuple),
        "set" => code.of(node, Form::List(code.all(node))).tagged(Tag::Set),
        "dictionary" => code.of(node, Form::Map(children(node).into_iter().filter_map(|it| entry(code, it)).collect())),
        "list_splat" => code.of(node, Form::Spread(code.first(node)?.into())),
        "identifier" => code.name(node),
        "attribute" => Expr::part(span, code.field(node, "object")?, code.word(field("attribute")?)),
        "subscript" => subscript(code, node)?,
        "call" => call(code, node)?,
        "list_comprehension" | "generator_expression" => comprehension(code, node)?,
        "binary_operator" => code.sum(node, "+").or_else(|| repetition(code, node))?,
        "parenthesized_expression" => code.first(node)?,
        "assignment" => assignment(code, node)?,
        "augmented_assignment" => code.assignment(node, Assignment::Adds)?,
        "for_statement" | "for_in_clause" => code.each(node, field("left"), field("right"))?,
        "return_statement" | "yield" => code.first(node)?.into_return(),
        "function_definition" => {
            code.declared(node, code.function(node, &children(field("parameters")?), body(code, field("body")?)))
        }
        "lambda" => {
            let parameters = field("parameters").map(children).unwrap_or_default();
            code.function(node, &parameters, vec![code.field(node, "body")?.into_return()])
        }
        "class_definition" => code.declared(node, class(code, node)?),
        _ => return None,
    })
}

fn string<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Expr<'a> {
    let source = code.source(node);
    let content = strings::inside_quotes(source);
    let is_bytes = source[..content.start].contains(['b', 'B']);
    strings::literal(code, node, content, Escapes::Digits(8)).tagged(if is_bytes { Tag::Opaque } else { Tag::Plain })
}

/// A base class may turn the constants of a class into other objects, as `Enum` does.
fn class<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let mut statements = body(code, node.child_by_field_name("body")?);
    let has_base = node.child_by_field_name("superclasses").is_some_and(|bases| !children(bases).is_empty());
    for statement in statements.iter_mut().filter(|_| has_base) {
        if let Form::Assign { value, .. } = &mut statement.form {
            value.tag = Tag::EnumMember;
        }
    }
    Some(code.of(node, Form::Class(statements)))
}

/// Without its docstring.
fn body<'a>(code: &Lowerer<'a, '_>, block: Syntax) -> Vec<Expr<'a>> {
    code.inside(block).into_iter().skip_while(|statement| statement.as_key().is_some()).collect()
}

fn entry<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Entry<'a>> {
    Some(match node.kind() {
        "pair" => code.entry(node, Some(code.field(node, "key")?), code.field(node, "value")?),
        "keyword_argument" => {
            code.entry(node, Some(code.word(node.child_by_field_name("name")?)), code.field(node, "value")?)
        }
        _ => code.entry(node, None, code.first(node)?),
    })
}

/// A name that is assigned to is the function's own. One with only a type is a field of a dataclass.
fn assignment<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let left = node.child_by_field_name("left")?;
    let how = match left.kind() {
        "identifier" => Assignment::Declares,
        "attribute" | "subscript" => Assignment::Sets,
        _ => return code.with_variables(node, Some(left)),
    };
    Some(Expr::assign(span, code.expr(left), code.field(node, "right").unwrap_or(Expr::unknown(span)), how))
}

fn call<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let list = node.child_by_field_name("arguments")?;
    let all = if list.kind() == "argument_list" { children(list) } else { vec![list] };
    let (keywords, arguments): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| matches!(it.kind(), "keyword_argument" | "dictionary_splat"));
    let arguments = arguments.into_iter().map(|argument| code.expr(argument)).collect();
    let keywords = keywords.into_iter().filter_map(|keyword| entry(code, keyword)).collect();
    Some(Expr::call(code.span(node), code.field(node, "function")?, arguments, keywords))
}

/// `"#" * 7`, or the other way round.
fn repetition<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let sides = [node.child_by_field_name("left")?, node.child_by_field_name("right")?];
    let repeated = sides.iter().position(|side| matches!(side.kind(), "string" | "list"))?;
    let is_product = node.child_by_field_name("operator")?.kind() == "*";
    is_product.then(|| {
        Expr::method(code.span(node), code.expr(sides[repeated]), "repeat", vec![code.expr(sides[1 - repeated])])
    })
}

fn subscript<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let index = node.child_by_field_name("subscript")?;
    let of = code.field(node, "value")?;
    if index.kind() != "slice" {
        return Some(Expr::part(code.span(node), of, code.expr(index)));
    }
    let source = code.source(index);
    let mut ends = code.all(index);
    if source.starts_with(':') {
        ends.insert(0, code.literal(index, Value::Number("0".into())));
    }
    Some(Expr::method(code.span(node), of, if source.matches(':').count() == 1 { "slice" } else { "reverse" }, ends))
}

/// `[f(x) for x in xs if g(x)]` is `xs.filter(g).map(f)`.
fn comprehension<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let (body, clause, condition) = match children(node)[..] {
        [body, clause] => (body, clause, None),
        [body, clause, condition] if condition.kind() == "if_clause" => (body, clause, Some(condition)),
        _ => return None,
    };
    let variable = clause.child_by_field_name("left")?;
    let parameters = if variable.kind() == "identifier" { vec![variable] } else { children(variable) };
    let mut source = code.field(clause, "right")?;
    if let Some(condition) = condition {
        source = Expr::method(
            code.span(node),
            source,
            "filter",
            vec![code.function(condition, &parameters, code.inside(condition))],
        );
    }
    let function = code.function(body, &parameters, vec![code.expr(body).into_return()]);
    Some(Expr::method(code.span(node), source, if parameters.len() == 1 { "map" } else { "starmap" }, vec![function]))
}
