//! Lowers C# to the AST, and lists its built-ins.

use super::declarations::Parameter;
use super::grammar::{Construct, Grammar, Lowering, Results, Spelling};
use super::initializers::{Element, Key};
use super::literals::undoubled;
use super::types::{Field, Survey, Type, child_after, child_of_kind, has_modifier};
use crate::source::ast::{Expr, ExprKind, MapEntry, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Syntax, children};
use crate::source::margins;
use crate::tree::{Tag, Value};

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_c_sharp::LANGUAGE.into(),
    directives: "if elif else endif",
    rewrite: |_| {},
    survey,
    lower,
    constructs: &[
        (Construct::Name, "identifier predefined_type this base"),
        (Construct::Null, "null_literal"),
        (Construct::Boolean, "boolean_literal"),
        (Construct::Number, "integer_literal real_literal"),
        (Construct::Character, "character_literal"),
        (Construct::String, "string_literal"),
        (Construct::Spread, "spread_element"),
        (Construct::First, "parenthesized_expression expression_statement global_statement as_expression generic_name"),
        (Construct::First, "collection_element expression_element"),
        (Construct::Last, "cast_expression argument"),
        (Construct::Binary, "binary_expression"),
        (Construct::Unary, "prefix_unary_expression postfix_unary_expression"),
        (Construct::Assignment, "assignment_expression"),
        (Construct::Return, "return_statement"),
        (Construct::Block, "block for_statement switch_body"),
        (Construct::Pattern, "declaration_expression declaration_pattern catch_declaration"),
        (Construct::Ignored, "using_directive attribute_list delegate_declaration"),
    ],
    choices: &[
        (Results::AfterFirst, "switch_expression conditional_expression"),
        (Results::Last, "switch_expression_arm arrow_expression_clause"),
    ],
    functions: "method_declaration constructor_declaration local_function_statement accessor_declaration",
    spelling: Spelling { has_octal: false, hex_digits: 4, continuation_skips_space: false },
    has_terminators: false,
    built_ins: BUILT_INS,
};

/// The methods `[..]`, `ref` and `Split-empty` do not exist in C#. A range, a `ref` or `out` argument and a `Split`
/// that removes empty entries are desugared to them.
const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::Identity, "Array.AsReadOnly"),
        (BuiltIn::ShallowCopy, "List Dictionary"),
        (BuiltIn::JoinAll, "string.Join String.Join"),
        (BuiltIn::ParseInt, "int.Parse"),
        (BuiltIn::Vector, "Vector2 Vector2Int Vector2I"),
        (BuiltIn::Mutate, "Array.Reverse Array.Sort Array.Fill Array.Clear Array.Resize"),
        (BuiltIn::CopyInto, "Array.Copy"),
    ],
    methods: &[
        (BuiltIn::Identity, "AsReadOnly"),
        (BuiltIn::ShallowCopy, "Clone"),
        (BuiltIn::List, "ToArray ToList ToCharArray"),
        (BuiltIn::SplitAtText, "Split"),
        (BuiltIn::SplitWithoutEmpty, "Split-empty"),
        (BuiltIn::Trim, "Trim"),
        (BuiltIn::TrimStart, "TrimStart"),
        (BuiltIn::TrimEnd, "TrimEnd"),
        (BuiltIn::ToText, "ToString"),
        (BuiltIn::MapWithIndex, "Select ConvertAll"),
        (BuiltIn::Filter, "Where"),
        (BuiltIn::ForEach, "ForEach"),
        (BuiltIn::Pick, "First FirstOrDefault Last Find ElementAt"),
        (BuiltIn::Rearrange, "Skip Take OrderBy GetRange"),
        (BuiltIn::View, "[..]"),
        (BuiltIn::MutableBorrow, "ref"),
        (BuiltIn::Insert, "Add AddRange Insert InsertRange TryAdd"),
        (BuiltIn::Mutate, "Remove RemoveAt RemoveAll RemoveRange Clear Sort Reverse SetValue"),
        (BuiltIn::CopyInto, "CopyTo"),
    ],
    adds_lists: false,
};

fn survey(survey: &mut Survey, node: Syntax) {
    match node.kind() {
        "class_declaration" | "struct_declaration" | "record_declaration" => {
            let members = node.child_by_field_name("body").map(children).unwrap_or_default();
            let fields = members.into_iter().flat_map(|member| fields(survey, member)).collect();
            let name = survey.name(node).unwrap_or_default();
            survey.add_type(name, Type::Struct(fields));
            survey.defined.insert(name);
            survey.may_share_private_names |= has_modifier(node, "partial");
        }
        "field_declaration" | "local_declaration_statement" | "property_declaration" | "parameter" => {
            fields(survey, node).into_iter().for_each(|field| survey.add_variable(field.name, field.of_type));
        }
        "argument" => survey.add_borrow(node, "ref out"),
        _ => {}
    }
}

/// Returns the names that a member, a local declaration or a parameter declares.
fn fields<'a>(survey: &Survey<'a>, member: Syntax) -> Vec<Field<'a>> {
    let declaration = child_of_kind(member, "variable_declaration");
    let names = declaration.map_or(vec![member], declarators);
    let is_setter = |it: Syntax| has_modifier(it, "set init") && !has_modifier(it, "private protected");
    let has_setter = member.child_by_field_name("accessors").is_some_and(|it| children(it).into_iter().any(is_setter));
    let is_settable = has_modifier(member, "public")
        && !has_modifier(member, "static const readonly")
        && (declaration.is_some() || has_setter);
    let field = |declarator: Syntax| {
        let mut of_type = survey.declared_type(declaration.unwrap_or(member));
        // The type of a `var` is that of its value.
        if let (Type::Unknown, Some(value)) = (&of_type, child_after(declarator, "=")) {
            of_type = survey.declared_type(value);
        }
        Some(Field { name: survey.name(declarator)?, of_type, is_settable })
    };
    names.into_iter().filter_map(field).collect()
}

fn declarators(declaration: Syntax) -> Vec<Syntax> {
    children(declaration).into_iter().filter(|child| child.kind() == "variable_declarator").collect()
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let field = |name| node.child_by_field_name(name);
    let survey = &lowerer.file.survey;
    Some(match node.kind() {
        "verbatim_string_literal" | "interpolated_string_expression" | "raw_string_literal" => {
            string(lowerer, node).unwrap_or(Expr::unknown(span))
        }
        "member_access_expression" => {
            let name = field("name").map(|name| child_of_kind(name, "identifier").unwrap_or(name))?;
            Expr::index(span, lowerer.field(node, "expression")?, lowerer.name_as_string(name))
        }
        "element_access_expression" => {
            // `grid[y, x]` is read as `grid[y][x]`.
            let indices = children(field("subscript")?);
            if indices.len() > 3 {
                return None;
            }
            let select = |base, index| match child_of_kind(index, "range_expression") {
                Some(_) => Expr::method(span, base, "[..]", vec![lowerer.expr(index)]),
                None => Expr::index(span, base, lowerer.expr(index)),
            };
            indices.into_iter().fold(lowerer.field(node, "expression")?, select)
        }
        "initializer_expression" | "collection_expression" => {
            let of_type = lowerer.expected_type(node);
            lowerer.initializer(node, &elements(node, &of_type), &of_type)
        }
        "array_creation_expression" | "implicit_array_creation_expression" => {
            let Some(items) = child_of_kind(node, "initializer_expression") else { return Some(Expr::unknown(span)) };
            let of_type = field("type").map_or_else(|| lowerer.expected_type(node), |it| survey.type_of(Some(it)));
            lowerer.typed(items, of_type)
        }
        "object_creation_expression" => creation(lowerer, node, survey.declared_type(node)),
        "implicit_object_creation_expression" => creation(lowerer, node, lowerer.expected_type(node)),
        "anonymous_object_creation_expression" => anonymous_object(lowerer, node),
        "tuple_expression" => match arguments(lowerer, Some(node), &Type::Unknown) {
            (items, named) if named.is_empty() => lowerer.make(node, ExprKind::List(items)).tagged(Tag::Tuple),
            (items, named) if items.is_empty() => lowerer.make(node, ExprKind::Map(named)),
            _ => Expr::unknown(span),
        },
        "with_expression" => {
            let entry = |part: Syntax| match children(part)[..] {
                [name, value] if part.kind() == "with_initializer" => {
                    lowerer.entry(part, Some(lowerer.name_as_string(name)), lowerer.expr(value))
                }
                _ => lowerer.entry(part, None, lowerer.expr(part)),
            };
            lowerer.make(node, ExprKind::Map(children(node).into_iter().map(entry).collect()))
        }
        "invocation_expression" => invocation(lowerer, node)?,
        "constructor_initializer" => {
            let (arguments, keywords) = arguments(lowerer, child_of_kind(node, "argument_list"), &Type::Unknown);
            let callee = child_of_kind(node, "base").or(child_of_kind(node, "this"))?;
            Expr::call(span, lowerer.name(callee), arguments, keywords)
        }
        "yield_statement" => lowerer.make(node, ExprKind::Other(lowerer.returned(children(node).pop()?))),
        "foreach_statement" => lowerer.loop_over(node, field("left"), field("right"))?,
        _ => declaration(lowerer, node)?,
    })
}

fn invocation<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    const REMOVE_EMPTY: &str = "StringSplitOptions.RemoveEmptyEntries System.StringSplitOptions.RemoveEmptyEntries";
    let span = lowerer.span(node);
    let callee = lowerer.field(node, "function")?;
    let item_type = match &callee.kind {
        ExprKind::Index { base, .. } if callee.last_name() == "Add" => {
            lowerer.file.survey.variable(&base.last_name()).item()
        }
        _ => Type::Unknown,
    };
    let (mut arguments, keywords) = arguments(lowerer, node.child_by_field_name("arguments"), &item_type);
    let removes_empty = matches!(&arguments[..], [_, options] if lowerer.is_standard(options, REMOVE_EMPTY));
    let is_split = callee.last_name() == "Split" && keywords.is_empty();
    Some(match callee.kind {
        ExprKind::Index { base, .. } if is_split && removes_empty => {
            arguments.pop();
            Expr::method(span, *base, "Split-empty", arguments)
        }
        _ => Expr::call(span, callee, arguments, keywords),
    })
}

fn declaration<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let modifiers = || Modifiers {
        is_private: !has_modifier(node, "public internal protected"),
        is_hoisted: has_modifier(node, "const"),
        ..Modifiers::default()
    };
    Some(match node.kind() {
        "field_declaration" | "local_declaration_statement" | "variable_declaration" => {
            let declaration = child_of_kind(node, "variable_declaration").unwrap_or(node);
            let of_type = lowerer.file.survey.declared_type(declaration);
            let declare = |it: Syntax| {
                Some(lowerer.variable(
                    it.child_by_field_name("name")?,
                    child_after(it, "="),
                    of_type.clone(),
                    modifiers(),
                ))
            };
            lowerer.sequence(node, declarators(declaration).into_iter().map(declare).collect::<Option<_>>()?)
        }
        "property_declaration" => property(lowerer, node, modifiers())?,
        "method_declaration" | "local_function_statement" => {
            lowerer.define(node, function(lowerer, node), modifiers())?
        }
        "constructor_declaration" if has_modifier(node, "static") => lowerer.field(node, "body")?,
        "constructor_declaration" => lowerer.constructor(function(lowerer, node)),
        "lambda_expression" | "anonymous_method_expression" | "operator_declaration" | "indexer_declaration" => {
            function(lowerer, node)
        }
        "class_declaration" | "struct_declaration" | "record_declaration" | "interface_declaration" => {
            lowerer.define(node, lowerer.class(node, || members(lowerer, node)), modifiers())?
        }
        "enum_declaration" => {
            let body = node.child_by_field_name("body")?;
            lowerer.define(
                node,
                lowerer.class(node, || lowerer.enum_members(body, Modifiers::default())),
                modifiers(),
            )?
        }
        _ => return None,
    })
}

fn string<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let source = lowerer.source(node);
    let prefix = &source[..source.find('"')?];
    let quotes = source[prefix.len()..].bytes().take_while(|&byte| byte == b'"').count();
    if quotes >= 3 && !prefix.contains('@') {
        let content = lowerer.raw_text(node, lowerer.between(node, &"\"".repeat(quotes))?)?;
        let has_interpolation = !prefix.is_empty() && content.as_str().contains('{');
        return Some(Expr::text(margins::raw_string(&content).filter(|_| !has_interpolation)?, lowerer.span(node)));
    }
    let interpolation = |part: Syntax| {
        let start = part.start_byte() - node.start_byte();
        // Any further child is an alignment or a format.
        let [_, value, _] = children(part)[..] else { return None };
        Some((start..start + part.byte_range().len(), lowerer.expr(value)))
    };
    let parts = children(node).into_iter().filter(|part| part.kind() == "interpolation");
    let decode = |text| {
        let text = if prefix.contains('$') { undoubled(text, &['{', '}']) } else { text };
        if prefix.contains('@') { Some(undoubled(text, &['"'])) } else { lowerer.unescaped(text) }
    };
    lowerer.interpolated(node, lowerer.between(node, "\"")?, parts.map(interpolation).collect::<Option<_>>()?, decode)
}

/// Lowers the positional and the named arguments in `list`. The last of them has the type `last_type`.
fn arguments<'a>(
    lowerer: &Lowering<'a, '_>,
    list: Option<Syntax>,
    last_type: &Type<'a>,
) -> (Vec<Expr<'a>>, Vec<MapEntry<'a>>) {
    let mut positional = Vec::new();
    let mut named = Vec::new();
    let all = list.map(children).unwrap_or_default();
    for &argument in &all {
        let of_type = if all.last() == Some(&argument) { last_type.clone() } else { Type::Unknown };
        let value = lowerer.typed(children(argument).pop().unwrap_or(argument), of_type);
        let is_lent = has_modifier(argument, "ref out");
        let value = if is_lent { Expr::method(value.span, value, "ref", Vec::new()) } else { value };
        match argument.child_by_field_name("name") {
            Some(name) => named.push(lowerer.entry(argument, Some(lowerer.name_as_string(name)), value)),
            None => positional.push(value),
        }
    }
    (positional, named)
}

fn elements<'t>(initializer: Syntax<'t>, of_type: &Type) -> Vec<Element<'t>> {
    let element = |node: Syntax<'t>| match children(node)[..] {
        [key, value] if node.kind() == "initializer_expression" && matches!(of_type, Type::Map(_)) => {
            Element { node, key: Key::Index(key), value }
        }
        [target, value] if node.kind() == "assignment_expression" => match children(target)[..] {
            [index] => Element { node, key: Key::Index(index), value },
            _ => Element { node, key: Key::Field(target), value },
        },
        _ => Element::positional(node),
    };
    children(initializer).into_iter().map(element).collect()
}

/// Lowers `new`. It is a literal if it has no arguments, and its braces set members or fill a standard collection.
fn creation<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, of_type: Type<'a>) -> Expr<'a> {
    let (mut arguments, mut keywords) = arguments(lowerer, child_of_kind(node, "argument_list"), &Type::Unknown);
    let elements = child_of_kind(node, "initializer_expression").map(|it| elements(it, &of_type)).unwrap_or_default();
    let has_keys = elements.iter().any(|element| !matches!(element.key, Key::Position));
    let is_collection = matches!(of_type, Type::List(..) | Type::Map(_));
    // A number is only the collection's capacity.
    let has_capacity =
        is_collection && matches!(arguments[..], [Expr { kind: ExprKind::Literal(Value::Number(_)), .. }]);
    if (arguments.is_empty() || has_capacity) && keywords.is_empty() && (is_collection || has_keys) {
        return lowerer.initializer(node, &elements, &of_type);
    }
    if has_keys {
        let members = lowerer.keyed_entries(&elements, &lowerer.file.survey.resolve(&of_type));
        lowerer.file.late_members.borrow_mut().extend(members.iter().map(|member| member.start));
        keywords.extend(members);
    } else {
        arguments.extend(elements.iter().map(|element| lowerer.expr(element.value)));
    }
    let name = match of_type {
        Type::Named(name) => name,
        Type::List(..) if elements.is_empty() => "List",
        Type::Map(_) if elements.is_empty() => "Dictionary",
        _ => "new",
    };
    Expr::call(lowerer.span(node), lowerer.make(node, ExprKind::Name(name)), arguments, keywords)
}

/// Lowers `new { Par = 3, rows }`, whose names and values the grammar lists side by side.
fn anonymous_object<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    let parts = Vec::from_iter(node.children(&mut node.walk()).filter(|part| !part.is_extra()));
    let entry = |member: &[Syntax]| {
        let name = *member.iter().find(|part| part.is_named())?;
        let value = lowerer.expr(*member.iter().rfind(|part| part.is_named())?);
        Some(lowerer.entry(name, Some(lowerer.name_as_string(name.child_by_field_name("name").unwrap_or(name))), value))
    };
    lowerer.make(node, ExprKind::Map(parts.split(|part| part.kind() == ",").filter_map(entry).collect()))
}

fn property<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, modifiers: Modifiers) -> Option<Expr<'a>> {
    let name = node.child_by_field_name("name")?;
    let of_type = lowerer.file.survey.declared_type(node);
    let arrow = child_of_kind(node, "arrow_expression_clause");
    let value = arrow.map_or(node.child_by_field_name("value"), |arrow| children(arrow).pop());
    let of_accessor = Modifiers { is_accessor: true, ..modifiers };
    let of_value = if arrow.is_some() { of_accessor } else { modifiers };
    let mut statements = vec![lowerer.variable(name, value, of_type.clone(), of_value)];
    // An accessor with a body is a second value of the name, so that the property is no constant.
    for accessor in node.child_by_field_name("accessors").map(children).unwrap_or_default() {
        let Some(body) = accessor.child_by_field_name("body") else { continue };
        let mut method = lowerer.function_of(accessor, &[], of_type.clone(), || lowerer.function_body(Some(body)));
        if let ExprKind::Function(function) = &mut method.kind {
            function.parameters.push("value");
        }
        statements.push(lowerer.declare(name, method, of_accessor));
    }
    Some(lowerer.sequence(node, statements))
}

fn parameters(list: Syntax) -> Vec<Parameter> {
    if list.kind() == "implicit_parameter" {
        return vec![Parameter::named(list)];
    }
    let parameter = |node| {
        let name = Syntax::child_by_field_name(&node, "name")?;
        Some(Parameter { name, default: child_after(node, "="), is_rest: false })
    };
    let listed = children(list).into_iter().filter(|node| node.kind() == "parameter").filter_map(parameter);
    // The grammar puts the name of a `params` array directly in the list.
    let rest = list.child_by_field_name("name").map(|name| Parameter { is_rest: true, ..Parameter::named(name) });
    listed.chain(rest).collect()
}

fn function<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    let field = |name| node.child_by_field_name(name);
    let list = child_of_kind(node, "parameter_list").or(child_of_kind(node, "implicit_parameter"));
    let return_type = lowerer.file.survey.type_of(field("returns").or(field("type")));
    let body = field("body").or(field("value")).or(field("accessors")).or(child_of_kind(node, "block"));
    lowerer.function_of(node, &list.map(parameters).unwrap_or_default(), return_type, || {
        let initializer = child_of_kind(node, "constructor_initializer").map(|call| lowerer.expr(call));
        initializer.into_iter().chain(lowerer.function_body(body)).collect()
    })
}

/// Lowers the members of a class, and the arguments that it passes to its base class.
fn members<'a>(lowerer: &Lowering<'a, '_>, class: Syntax) -> Vec<Expr<'a>> {
    let mut members = Vec::new();
    if let Some(list) = child_of_kind(class, "parameter_list") {
        let parameters = parameters(list);
        let stored = parameters.iter().filter(|_| class.kind() == "record_declaration");
        members = lowerer.primary_constructor(list, &parameters, || stored.map(|it| lowerer.store(it.name)).collect());
    }
    if let Some(bases) = child_of_kind(class, "base_list") {
        let base = child_of_kind(bases, "primary_constructor_base_type").unwrap_or(bases);
        let (arguments, keywords) = arguments(lowerer, child_of_kind(base, "argument_list"), &Type::Unknown);
        members.extend(lowerer.first_child(base).map(|name| Expr::call(lowerer.span(base), name, arguments, keywords)));
        let types = children(bases).into_iter().filter(|base| base.kind() != "argument_list");
        members.extend(types.map(|base| lowerer.base_class(base)));
    }
    // Another file may give a partial class any member or base class.
    members.extend(has_modifier(class, "partial").then(|| lowerer.unknown_base_class(class)));
    members.extend(class.child_by_field_name("body").map(|body| lowerer.all_children(body)).unwrap_or_default());
    members
}
