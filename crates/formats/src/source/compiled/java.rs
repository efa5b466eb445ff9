//! Lowers Java to the AST, and lists its built-ins.

use super::declarations::Parameter;
use super::grammar::{Construct, Grammar, Lowering, Results, Spelling, is_among};
use super::initializers::added_items;
use super::types::{Survey, Type, all_fields, child_of_kind, has_modifier};
use crate::source::ast::{Expr, ExprKind, MapEntry, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Syntax, children};
use crate::source::margins;
use crate::tree::Value;

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_java::LANGUAGE.into(),
    directives: "",
    rewrite: |_| {},
    survey,
    lower,
    constructs: &[
        (Construct::Name, "identifier type_identifier this super"),
        (Construct::Null, "null_literal"),
        (Construct::Boolean, "true false"),
        (Construct::Number, "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"),
        (Construct::Number, "decimal_floating_point_literal"),
        (Construct::Character, "character_literal"),
        (Construct::List, "array_initializer"),
        (Construct::First, "parenthesized_expression expression_statement generic_type"),
        (Construct::Last, "cast_expression"),
        (Construct::Member, "field_access scoped_type_identifier"),
        (Construct::Subscript, "array_access"),
        (Construct::Binary, "binary_expression"),
        (Construct::Unary, "unary_expression update_expression"),
        (Construct::Assignment, "assignment_expression"),
        (Construct::Return, "return_statement yield_statement"),
        (Construct::Block, "block for_statement switch_block"),
        (Construct::Pattern, "type_pattern record_pattern catch_formal_parameter"),
        (Construct::Ignored, "import_declaration package_declaration annotation_type_declaration"),
    ],
    choices: &[
        (Results::AfterFirst, "switch_expression ternary_expression"),
        (Results::All, "switch_block"),
        (Results::Last, "switch_rule expression_statement"),
    ],
    functions: "method_declaration constructor_declaration",
    spelling: Spelling { has_octal: true, hex_digits: 0, continuation_skips_space: false },
    has_terminators: false,
    built_ins: BUILT_INS,
};

/// The method `[]` does not exist in Java. `List.of(value)` is desugared to it if the type of the value is unknown.
const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::Identity, "Collections.unmodifiableList Collections.unmodifiableMap Objects.requireNonNull"),
        (BuiltIn::Identity, "Arrays.stream"),
        (BuiltIn::ShallowCopy, "ArrayList LinkedList HashMap LinkedHashMap List.copyOf Map.copyOf"),
        (BuiltIn::JoinAll, "String.join"),
        (BuiltIn::List, "String.toCharArray"),
        (BuiltIn::ParseInt, "Integer.parseInt Integer.valueOf"),
        (BuiltIn::ToText, "String.valueOf Integer.toString"),
        (BuiltIn::Vector, "Vector2 GridPoint2"),
        (BuiltIn::Insert, "Collections.addAll"),
        (
            BuiltIn::Mutate,
            "Collections.reverse Collections.shuffle Collections.swap Collections.sort Collections.rotate",
        ),
        (BuiltIn::Mutate, "Collections.fill Collections.replaceAll Arrays.fill Arrays.sort Arrays.setAll"),
        (BuiltIn::CopyInto, "System.arraycopy"),
    ],
    methods: &[
        (BuiltIn::OnlyItem, "[]"),
        (BuiltIn::Identity, "stream"),
        (BuiltIn::ShallowCopy, "clone toList toArray"),
        (BuiltIn::Concat, "concat"),
        (BuiltIn::Repeat, "repeat"),
        (BuiltIn::SplitAtPattern, "split"),
        (BuiltIn::SplitLines, "lines"),
        (BuiltIn::TrimAscii, "trim strip"),
        (BuiltIn::StripIndent, "stripIndent"),
        (BuiltIn::List, "toCharArray"),
        (BuiltIn::Length, "size length"),
        (BuiltIn::Values, "values"),
        (BuiltIn::MapItems, "map"),
        (BuiltIn::ForEach, "forEach"),
        (BuiltIn::Pick, "get getFirst getLast getOrDefault"),
        (BuiltIn::Rearrange, "filter"),
        (BuiltIn::View, "subList reversed iterator"),
        (BuiltIn::Insert, "add addAll addFirst addLast put putAll putIfAbsent set"),
        (BuiltIn::Mutate, "remove removeIf removeAll removeFirst removeLast retainAll replaceAll clear sort"),
    ],
    adds_lists: false,
};

const LIST_BUILDERS: &str = "List.of Arrays.asList asList Stream.of ImmutableList.of java.util.List.of \
    java.util.Arrays.asList";
const COLLECTIONS: &str = "ArrayList LinkedList HashMap LinkedHashMap TreeMap";
const PRIMITIVES: &str = "int char byte short long boolean float double";

fn survey(survey: &mut Survey, node: Syntax) {
    match node.kind() {
        "class_declaration" | "record_declaration" | "method_declaration" => survey.defined.extend(survey.name(node)),
        "field_declaration" | "local_variable_declaration" | "constant_declaration" => {
            for declarator in all_fields(node, "declarator") {
                let of_type = survey.declared_type(node).in_arrays(dimensions(survey, declarator));
                survey.add_variable(survey.name(declarator).unwrap_or_default(), of_type);
            }
        }
        _ => {}
    }
}

fn dimensions(survey: &Survey, node: Syntax) -> usize {
    node.child_by_field_name("dimensions").map_or(0, |brackets| survey.source(brackets).matches('[').count())
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "string_literal" => string(lowerer, node).unwrap_or(Expr::unknown(span)),
        "array_creation_expression" => lowerer.field(node, "value").unwrap_or(Expr::unknown(span)),
        "method_invocation" => invocation(lowerer, node)?,
        "object_creation_expression" => creation(lowerer, node)?,
        "explicit_constructor_invocation" => {
            Expr::call(span, lowerer.field(node, "constructor")?, lowerer.all_children(field("arguments")?), Vec::new())
        }
        "method_reference" => {
            let name = node.children(&mut node.walk()).last()?;
            Expr::index(span, lowerer.first_child(node)?, lowerer.name_as_string(name))
        }
        "field_declaration" | "local_variable_declaration" | "constant_declaration" => {
            let modifiers = Modifiers { is_private: has_modifier(node, "private"), ..Modifiers::default() };
            let declare = |it: Syntax| {
                let name = it.child_by_field_name("name")?;
                Some(lowerer.variable(name, it.child_by_field_name("value"), Type::Unknown, modifiers))
            };
            lowerer.sequence(node, all_fields(node, "declarator").into_iter().filter_map(declare).collect())
        }
        "enhanced_for_statement" => lowerer.loop_over(node, field("name"), field("value"))?,
        "method_declaration" => lowerer.define(node, function(lowerer, node)?, Modifiers::default())?,
        "constructor_declaration" => lowerer.constructor(function(lowerer, node)?),
        "lambda_expression" => function(lowerer, node)?,
        "class_declaration" | "interface_declaration" | "record_declaration" | "enum_declaration" => {
            let class = lowerer.class(node, || members(lowerer, node).unwrap_or_default());
            lowerer.define(node, class, Modifiers::default())?
        }
        _ => return None,
    })
}

fn string<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let source = lowerer.source(node);
    if !source.starts_with("\"\"\"") {
        return lowerer.quoted(node, "\"");
    }
    // A text block starts on the line after its quotes, and loses its margin before its escapes are replaced.
    let content = lowerer.raw_text(node, source.find('\n')? + 1..lowerer.between(node, "\"\"\"")?.end)?;
    Some(Expr::text(lowerer.unescaped(margins::strip_indent(&content)?)?, lowerer.span(node)))
}

fn invocation<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let name = node.child_by_field_name("name")?;
    let list = node.child_by_field_name("arguments")?;
    let callee = match lowerer.field(node, "object") {
        Some(object) => Expr::index(object.span.join(lowerer.span(name)), object, lowerer.name_as_string(name)),
        None => lowerer.name(name),
    };
    let mut arguments = lowerer.all_children(list);
    if lowerer.is_standard(&callee, "Map.of java.util.Map.of") {
        let mut arguments = arguments.into_iter();
        let next_entry = || {
            let key = arguments.next()?;
            Some(MapEntry { start: key.span.start(), key: Some(key), value: arguments.next()? })
        };
        return Some(lowerer.make(node, ExprKind::Map(std::iter::from_fn(next_entry).collect())));
    }
    if !lowerer.is_standard(&callee, LIST_BUILDERS) {
        return Some(Expr::call(lowerer.span(node), callee, arguments, Vec::new()));
    }
    if let [only] = children(list)[..]
        && node.child_by_field_name("type_arguments").is_none()
    {
        match is_array_of_objects(lowerer, only, &arguments[0]) {
            Some(true) => return arguments.pop(),
            Some(false) => {}
            None => return Some(Expr::method(lowerer.span(node), arguments.pop()?, "[]", Vec::new())),
        }
    }
    Some(lowerer.make(node, ExprKind::List(arguments)))
}

/// Returns whether an argument is an array that `List.of` takes for its items, or `None` if its type is unknown.
fn is_array_of_objects(lowerer: &Lowering, node: Syntax, value: &Expr) -> Option<bool> {
    let survey = &lowerer.file.survey;
    let of_type = match (node.kind(), &value.kind) {
        ("array_creation_expression", _) => survey.declared_type(node).in_arrays(dimensions(survey, node)),
        ("identifier", ExprKind::Name(name)) => survey.variable(name),
        ("object_creation_expression", _) | ("method_invocation", ExprKind::List(_)) => return Some(false),
        (_, ExprKind::Call(call)) if call.callee.last_name() == "split" => return Some(true),
        _ => Type::Unknown,
    };
    match of_type {
        Type::Unknown | Type::Named("var") => None,
        Type::List(item, _) => Some(!matches!(*item, Type::Named(name) if is_among(PRIMITIVES, name))),
        _ => Some(false),
    }
}

fn creation<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let class = lowerer.field(node, "type")?;
    let arguments = lowerer.all_children(node.child_by_field_name("arguments")?);
    // A number is only the collection's capacity.
    let is_empty = matches!(arguments[..], [] | [Expr { kind: ExprKind::Literal(Value::Number(_)), .. }]);
    let name = class.last_name();
    let is_collection = is_empty && is_among(COLLECTIONS, &name) && !lowerer.file.survey.defined.contains(&*name);
    let created = match is_collection {
        true => lowerer.make(node, ExprKind::List(Vec::new())),
        false => Expr::call(lowerer.span(node), class, arguments, Vec::new()),
    };
    let Some(body) = child_of_kind(node, "class_body") else { return Some(created) };
    let mut subclass = lowerer.class(body, || lowerer.all_children(body));
    if let ExprKind::Class(members) = &mut subclass.kind
        && let [Expr { kind: ExprKind::Other(statements), .. }] = &mut members[..]
        && is_collection
        && let Some(items) = added_items(statements)
    {
        return Some(lowerer.make(node, ExprKind::List(items)));
    }
    if let ExprKind::Class(members) = &mut subclass.kind {
        members.push(lowerer.base_class(node.child_by_field_name("type")?));
    }
    // An anonymous subclass may change what its arguments say.
    Some(lowerer.make(node, ExprKind::Other(vec![created, subclass])))
}

fn parameters(list: Syntax) -> Vec<Parameter> {
    let parameter = |node| {
        let declarator = child_of_kind(node, "variable_declarator");
        let name = declarator.unwrap_or(node).child_by_field_name("name").unwrap_or(node);
        Parameter { is_rest: declarator.is_some(), ..Parameter::named(name) }
    };
    if list.kind() == "identifier" {
        vec![parameter(list)]
    } else {
        children(list).into_iter().map(parameter).collect()
    }
}

fn function<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let parameters = parameters(node.child_by_field_name("parameters")?);
    let body = || lowerer.function_body(node.child_by_field_name("body"));
    Some(lowerer.function_of(node, &parameters, Type::Unknown, body))
}

/// Lowers the members of a class, an interface, a record or an enum.
fn members<'a>(lowerer: &Lowering<'a, '_>, class: Syntax) -> Option<Vec<Expr<'a>>> {
    let body = class.child_by_field_name("body")?;
    let mut members = Vec::new();
    if let Some(list) = class.child_by_field_name("parameters") {
        let parameters = parameters(list);
        let compact = child_of_kind(body, "compact_constructor_declaration");
        members = lowerer.primary_constructor(list, &parameters, || {
            let mut statements = lowerer.function_body(compact.and_then(|it| it.child_by_field_name("body")));
            statements.extend(parameters.iter().map(|parameter| lowerer.store(parameter.name)));
            statements
        });
    }
    let clauses = ["superclass", "super_interfaces", "extends_interfaces"].map(|kind| child_of_kind(class, kind));
    for part in clauses.into_iter().flatten().flat_map(children) {
        let types = if part.kind() == "type_list" { children(part) } else { vec![part] };
        members.extend(types.into_iter().map(|base| lowerer.base_class(base)));
    }
    for member in children(body) {
        match member.kind() {
            "compact_constructor_declaration" => {}
            "enum_body_declarations" => members.extend(lowerer.all_children(member)),
            "enum_constant" => {
                let field = |name| member.child_by_field_name(name);
                let arguments = (field("arguments").map(|it| lowerer.all_children(it)).unwrap_or_default(), Vec::new());
                let enumeration = class.child_by_field_name("name")?;
                members.extend(lowerer.enum_constant(enumeration, field("name")?, arguments, member));
                members.extend(field("body").map(|body| lowerer.class(body, || lowerer.all_children(body))));
            }
            _ => members.push(lowerer.expr(member)),
        }
    }
    Some(members)
}
