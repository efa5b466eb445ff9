//! Lowers Kotlin to the AST, and lists its built-ins.

use super::declarations::{Parameter, lazy_value};
use super::grammar::{Construct, Grammar, Lowering, Results, Spelling};
use super::initializers::added_items;
use super::literals::Interpolation;
use super::types::{Survey, Type, child_after, child_of_kind, has_modifier};
use crate::source::ast::{Expr, ExprKind, MapEntry, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Syntax, children};
use crate::source_text::Span;
use crate::tree::{Tag, Value};

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_kotlin_ng::LANGUAGE.into(),
    directives: "",
    rewrite: break_before_closing_braces,
    survey,
    lower,
    constructs: &[
        (Construct::Name, "this_expression"),
        (Construct::Number, "number_literal float_literal"),
        (Construct::Character, "character_literal"),
        (Construct::Spread, "spread_expression"),
        (Construct::First, "parenthesized_expression as_expression"),
        (Construct::Last, "annotated_lambda annotated_expression callable_reference"),
        (Construct::Member, "navigation_expression"),
        (Construct::Subscript, "index_expression"),
        (Construct::Binary, "binary_expression"),
        (Construct::Unary, "unary_expression"),
        (Construct::Assignment, "assignment"),
        (Construct::Return, "return_expression"),
        (Construct::Block, "block"),
        (Construct::Pattern, "variable_declaration"),
        (Construct::Ignored, "import package_header type_alias"),
    ],
    choices: &[
        (Results::AfterFirst, "if_expression"),
        (Results::All, "when_expression"),
        (Results::Last, "when_entry block"),
    ],
    functions: "function_declaration secondary_constructor getter setter",
    spelling: Spelling { has_octal: false, hex_digits: 0, continuation_skips_space: false },
    has_terminators: false,
    built_ins: BUILT_INS,
};

const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::List, "String.toCharArray String.toList"),
        (BuiltIn::TrimIndent, "String.trimIndent"),
        (BuiltIn::Vector, "Vector2 GridPoint2 IntOffset"),
        (BuiltIn::Mutate, "with"),
        (BuiltIn::CopyInto, "System.arraycopy"),
    ],
    methods: &[
        (BuiltIn::ShallowCopy, "toTypedArray toIntArray toMap toMutableMap"),
        (BuiltIn::List, "toList toMutableList toCharArray"),
        (BuiltIn::Join, "joinToString"),
        (BuiltIn::Repeat, "repeat"),
        (BuiltIn::SplitAtText, "split"),
        (BuiltIn::SplitAtLineFeeds, "lines"),
        (BuiltIn::TrimAscii, "trim"),
        (BuiltIn::TrimIndent, "trimIndent"),
        (BuiltIn::TrimMargin, "trimMargin"),
        (BuiltIn::ParseInt, "toInt"),
        (BuiltIn::ToText, "toString"),
        (BuiltIn::MapItems, "map"),
        (BuiltIn::Filter, "filter"),
        (BuiltIn::Enumerate, "withIndex"),
        (BuiltIn::ForEach, "forEach onEach"),
        (BuiltIn::Pick, "get getOrNull getOrElse getValue first firstOrNull last find random"),
        (BuiltIn::Rearrange, "take drop reversed shuffled sortedBy copyOf copyOfRange"),
        (BuiltIn::View, "subList"),
        (BuiltIn::Insert, "add addAll put putAll set"),
        (BuiltIn::Mutate, "remove removeAt removeAll removeIf removeFirst removeLast retainAll replaceAll clear fill"),
        (BuiltIn::Mutate, "sort sortBy sortWith reverse shuffle apply also"),
    ],
    adds_lists: true,
};

const LIST_BUILDERS: &str = "listOf mutableListOf arrayListOf arrayOf intArrayOf charArrayOf byteArrayOf shortArrayOf \
    longArrayOf booleanArrayOf emptyList emptyArray";
const SET_BUILDERS: &str = "setOf mutableSetOf hashSetOf emptySet";
const MAP_BUILDERS: &str = "mapOf mutableMapOf hashMapOf linkedMapOf emptyMap";

/// The grammar needs a line break after the last member of a class, and so rejects `object A { val b = 1 }`. This
/// puts one before the braces that end a line.
fn break_before_closing_braces(text: &mut String) {
    let with_breaks = |line: &str| {
        let (code, braces) = line.split_at(line.trim_end_matches(['}', ' ', '\t', '\r', '\n']).len());
        [code, &braces.replace(" }", "\n}")].concat()
    };
    *text = text.split_inclusive('\n').map(with_breaks).collect();
}

fn survey(survey: &mut Survey, node: Syntax) {
    if matches!(node.kind(), "class_declaration" | "function_declaration") {
        survey.defined.extend(survey.name(node));
    }
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    Some(match node.kind() {
        "identifier" => match lowerer.source(node) {
            "null" => lowerer.literal(node, Value::Null),
            word @ ("true" | "false") => lowerer.literal(node, Value::Boolean(word == "true")),
            _ => lowerer.name(node),
        },
        "string_literal" | "multiline_string_literal" => string(lowerer, node).unwrap_or(Expr::unknown(span)),
        "call_expression" => call(lowerer, node)?,
        "constructor_invocation" | "constructor_delegation_call" => {
            let (arguments, keywords) = arguments(lowerer, node);
            Expr::call(span, lowerer.name(node.child(0)?), arguments, keywords)
        }
        "infix_expression" => {
            let [left, name, right] = children(node)[..] else { return None };
            let [left, right] = [left, right].map(|operand| lowerer.expr(operand));
            match lowerer.source(name) {
                "to" => lowerer.make(node, ExprKind::List(vec![left, right])).tagged(Tag::Tuple),
                name => Expr::method(span, left, name, vec![right]),
            }
        }
        "property_declaration" => property(lowerer, node)?,
        "for_statement" => {
            let single = child_of_kind(node, "variable_declaration").and_then(|it| child_of_kind(it, "identifier"));
            let pattern = single.or(child_of_kind(node, "multi_variable_declaration"));
            lowerer.loop_over(node, pattern, child_after(node, "in"))?
        }
        "lambda_literal" => lambda(lowerer, node),
        "anonymous_function" | "getter" | "setter" => function(lowerer, node),
        "function_declaration" => lowerer.define(node, function(lowerer, node), Modifiers::default())?,
        "secondary_constructor" => lowerer.constructor(function(lowerer, node)),
        "companion_object" => lowerer.make(node, ExprKind::Other(members(lowerer, node))),
        "object_literal" => lowerer.class(node, || members(lowerer, node)),
        "class_declaration" | "object_declaration" => {
            lowerer.define(node, lowerer.class(node, || members(lowerer, node)), Modifiers::default())?
        }
        _ => return None,
    })
}

fn string<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let is_raw = node.kind() == "multiline_string_literal";
    let content = lowerer.between(node, if is_raw { "\"\"\"" } else { "\"" })?;
    let decode = |text| if is_raw { Some(text) } else { lowerer.unescaped(text) };
    lowerer.interpolated(node, content, interpolations(lowerer, node, is_raw)?, decode)
}

/// Finds the interpolations of a string. The grammar misses `$name` in a one-line string, so the text is scanned.
fn interpolations<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, is_raw: bool) -> Option<Vec<Interpolation<'a>>> {
    let source = lowerer.source(node);
    let start = lowerer.span(node).start();
    let mut parts = children(node).into_iter();
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(offset) = source[at..].find(|it| it == '$' || it == '\\' && !is_raw) {
        let symbol = at + offset;
        let rest = &source[symbol + 1..];
        let next = rest.chars().next()?;
        at = symbol + 1;
        if source[symbol..].starts_with('\\') {
            at += next.len_utf8();
        } else if next == '{' || next == '`' {
            let part =
                parts.find(|it| it.kind() == "interpolation" && it.start_byte() == node.start_byte() + symbol)?;
            at = symbol + part.byte_range().len();
            found.push((symbol..at, lowerer.first_child(part)?));
        } else if next.is_alphabetic() || next == '_' {
            let name = &rest[..rest.find(|it: char| !it.is_alphanumeric() && it != '_')?];
            at += name.len();
            found.push((symbol..at, Expr::new(Span::new(start + symbol + 1..start + at), ExprKind::Name(name))));
        }
    }
    Some(found)
}

/// Lowers the positional and the named arguments of a call, including a lambda after the parentheses.
fn arguments<'a>(lowerer: &Lowering<'a, '_>, call: Syntax) -> (Vec<Expr<'a>>, Vec<MapEntry<'a>>) {
    let mut positional = Vec::new();
    let mut named = Vec::new();
    for argument in child_of_kind(call, "value_arguments").map(children).unwrap_or_default() {
        match children(argument)[..] {
            [name, value] => {
                named.push(lowerer.entry(argument, Some(lowerer.name_as_string(name)), lowerer.expr(value)))
            }
            [value] => positional.push(lowerer.expr(value)),
            _ => positional.push(Expr::unknown(lowerer.span(argument))),
        }
    }
    positional.extend(child_of_kind(call, "annotated_lambda").map(|lambda| lowerer.expr(lambda)));
    (positional, named)
}

fn call<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let callee = lowerer.first_child(node)?;
    let (mut arguments, keywords) = arguments(lowerer, node);
    let is = |names| keywords.is_empty() && lowerer.is_standard(&callee, names);
    let is_empty_list = |it: &Expr| matches!(&it.kind, ExprKind::List(items) if items.is_empty());
    let fills_list = is("buildList")
        || matches!(&callee.kind, ExprKind::Index { base, .. } if is_empty_list(base) && callee.last_name() == "apply");
    if let [Expr { kind: ExprKind::Function(lambda), .. }] = &mut arguments[..]
        && fills_list
        && let Some(items) = added_items(&mut lambda.body)
    {
        return Some(lowerer.make(node, ExprKind::List(items)));
    }
    let list = |items| lowerer.make(node, ExprKind::List(items));
    Some(match () {
        () if is(LIST_BUILDERS) || is("ArrayList") && arguments.is_empty() => list(arguments),
        () if is(SET_BUILDERS) => list(arguments).tagged(Tag::Set),
        () if is("Pair Triple") => list(arguments).tagged(Tag::Tuple),
        () if is(MAP_BUILDERS) => lowerer.make(node, ExprKind::Map(arguments.into_iter().map(map_entry).collect())),
        () if is("lazy") && arguments.len() == 1 => lazy_value(arguments.pop()?),
        () => Expr::call(lowerer.span(node), callee, arguments, keywords),
    })
}

/// Converts `key to value` to an entry. Any other pair has an unknown key.
fn map_entry(mut pair: Expr) -> MapEntry {
    let start = pair.span.start();
    match &mut pair.kind {
        ExprKind::List(parts) if parts.len() == 2 => MapEntry { start, value: parts.remove(1), key: parts.pop() },
        _ => MapEntry { start, key: Some(Expr::unknown(pair.span)), value: pair },
    }
}

fn property<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let delegate = child_of_kind(node, "property_delegate").and_then(|delegate| children(delegate).pop());
    let value = child_after(node, "=").or(delegate);
    if let Some(pattern) = child_of_kind(node, "multi_variable_declaration") {
        return Some(lowerer.bind(pattern, lowerer.expr(value?)));
    }
    let name = child_of_kind(child_of_kind(node, "variable_declaration")?, "identifier")?;
    let is_private = has_modifier(node, "private");
    let modifiers = Modifiers { is_private, is_hoisted: has_modifier(node, "const"), ..Modifiers::default() };
    // A delegate decides what each read gives, as a getter does.
    let of_value = Modifiers { is_accessor: delegate.is_some(), ..modifiers };
    let mut statements = vec![lowerer.variable(name, value, Type::Unknown, of_value)];
    // An accessor is a second value of the name, so that the property is no constant.
    let accessors = ["getter", "setter"].into_iter().filter_map(|kind| child_of_kind(node, kind));
    let with_body = accessors.filter(|&accessor| child_of_kind(accessor, "function_body").is_some());
    let of_accessor = Modifiers { is_accessor: true, ..modifiers };
    statements.extend(with_body.map(|accessor| lowerer.declare(name, lowerer.expr(accessor), of_accessor)));
    Some(lowerer.sequence(node, statements))
}

/// Returns the parameters of a function, whose modifiers and default values the grammar puts beside them.
fn parameters(list: Syntax) -> Vec<Parameter> {
    let mut parameters: Vec<Parameter> = Vec::new();
    let mut is_rest = false;
    for part in children(list) {
        match (part.kind(), parameters.last_mut()) {
            ("parameter_modifiers", _) => is_rest = has_modifier(part, "vararg"),
            ("parameter" | "class_parameter" | "variable_declaration" | "multi_variable_declaration", _) => {
                let name = child_of_kind(part, "identifier").unwrap_or(part);
                let is_rest = std::mem::take(&mut is_rest) || has_modifier(part, "vararg");
                parameters.push(Parameter { name, default: child_after(part, "="), is_rest });
            }
            (_, Some(last)) => last.default = Some(part),
            (_, None) => {}
        }
    }
    parameters
}

fn function<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    let of_setter = || child_of_kind(node, "identifier").map(Parameter::named).into_iter().collect();
    let parameters = child_of_kind(node, "function_value_parameters").map_or_else(of_setter, parameters);
    let body = child_of_kind(node, "function_body").and_then(|body| children(body).pop());
    lowerer.function_of(node, &parameters, Type::Unknown, || {
        let delegation = child_of_kind(node, "constructor_delegation_call").map(|call| lowerer.expr(call));
        delegation.into_iter().chain(lowerer.function_body(body.or(child_of_kind(node, "block")))).collect()
    })
}

fn lambda<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    let list = child_of_kind(node, "lambda_parameters");
    let mut statements = children(node);
    statements.retain(|&statement| Some(statement) != list);
    let last = statements.pop();
    let mut lambda = lowerer.function_of(node, &list.map(parameters).unwrap_or_default(), Type::Unknown, || {
        let mut body = Vec::from_iter(statements.into_iter().map(|statement| lowerer.expr(statement)));
        body.extend(last.into_iter().flat_map(|last| lowerer.returned(last)));
        body
    });
    if let (ExprKind::Function(function), None) = (&mut lambda.kind, list) {
        function.parameters.push("it");
        function.positional = 1;
    }
    lambda
}

/// Lowers the members of a class or an object, and the calls to its base classes.
fn members<'a>(lowerer: &Lowering<'a, '_>, class: Syntax) -> Vec<Expr<'a>> {
    let mut members = Vec::new();
    if let Some(list) = child_of_kind(class, "primary_constructor").and_then(|it| child_of_kind(it, "class_parameters"))
    {
        let properties = children(list).into_iter().filter(|&parameter| has_modifier(parameter, "val var"));
        let names = properties.filter_map(|property| child_of_kind(property, "identifier"));
        members = lowerer.primary_constructor(list, &parameters(list), || names.map(|it| lowerer.store(it)).collect());
    }
    if let Some(bases) = child_of_kind(class, "delegation_specifiers") {
        members.extend(lowerer.descendants(bases));
        members.extend(children(bases).into_iter().map(|base| lowerer.base_class(base)));
    }
    let body = child_of_kind(class, "class_body").or(child_of_kind(class, "enum_class_body"));
    for member in body.map(children).unwrap_or_default() {
        match class.child_by_field_name("name").zip(child_of_kind(member, "identifier")) {
            Some((enumeration, name)) if member.kind() == "enum_entry" => {
                members.extend(lowerer.enum_constant(enumeration, name, arguments(lowerer, member), member));
                let body = child_of_kind(member, "class_body");
                members.extend(body.map(|body| lowerer.class(body, || lowerer.all_children(body))));
            }
            _ => members.push(lowerer.expr(member)),
        }
    }
    members
}
