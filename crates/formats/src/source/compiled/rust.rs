//! Lowers Rust to the AST, and lists its built-ins.

use super::declarations::{Parameter, lazy_value};
use super::grammar::{Construct, Grammar, Lowering, Results, Spelling};
use super::types::{Survey, Type, all_fields, child_of_kind};
use crate::source::ast::{Expr, ExprKind, Function, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Syntax, children};
use crate::source::margins;
use crate::tree::{Tag, Value};

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_rust::LANGUAGE.into(),
    directives: "",
    rewrite: expand_macros,
    survey,
    lower,
    constructs: &[
        (Construct::Name, "self super crate"),
        (Construct::Boolean, "boolean_literal"),
        (Construct::Number, "integer_literal float_literal"),
        (Construct::Character, "char_literal"),
        (Construct::String, "string_literal"),
        (Construct::Tuple, "tuple_expression"),
        (Construct::First, "parenthesized_expression expression_statement type_cast_expression try_expression"),
        (Construct::First, "generic_function generic_type generic_type_with_turbofish"),
        (Construct::Member, "field_expression scoped_identifier scoped_type_identifier"),
        (Construct::Binary, "binary_expression"),
        (Construct::Unary, "unary_expression"),
        (Construct::Assignment, "assignment_expression compound_assignment_expr"),
        (Construct::Return, "return_expression"),
        (Construct::Block, "block match_arm if_expression while_expression"),
        (Construct::Pattern, "match_pattern"),
        (Construct::Ignored, "attribute_item inner_attribute_item macro_definition type_item function_signature_item"),
    ],
    choices: &[
        (Results::AfterFirst, "match_expression if_expression"),
        (Results::All, "match_block"),
        (Results::Last, "match_arm else_clause block"),
        (Results::LastWithoutSemicolon, "expression_statement"),
    ],
    functions: "function_item",
    spelling: Spelling { has_octal: false, hex_digits: 2, continuation_skips_space: true },
    has_terminators: false,
    built_ins: BUILT_INS,
};

/// The methods `[;]`, `[..]` and `&mut` do not exist in Rust. `[item; count]`, a range and a borrow are desugared
/// to them.
const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::SameText, "String.from String.to_string ToString.to_string"),
        (BuiltIn::ShallowCopy, "Vec.from"),
        (BuiltIn::Map, "HashMap.from BTreeMap.from"),
        (BuiltIn::Vector, "IVec2.new UVec2.new ivec2 uvec2"),
        (BuiltIn::Mutate, "mem.swap mem.replace mem.take std.mem.swap std.mem.replace std.mem.take"),
    ],
    methods: &[
        (BuiltIn::Identity, "iter into_iter as_slice as_str as_ref"),
        (BuiltIn::MutableBorrow, "&mut iter_mut as_mut as_mut_slice"),
        (BuiltIn::View, "[..]"),
        (BuiltIn::ShallowCopy, "to_vec to_owned collect copied"),
        (BuiltIn::DeepCopy, "clone cloned"),
        (BuiltIn::SameText, "to_string into"),
        (BuiltIn::Bytes, "as_bytes"),
        (BuiltIn::List, "chars"),
        (BuiltIn::Join, "join"),
        (BuiltIn::Repeat, "repeat [;]"),
        (BuiltIn::SplitAtText, "split"),
        (BuiltIn::SplitLines, "lines"),
        (BuiltIn::Trim, "trim"),
        (BuiltIn::TrimStart, "trim_start"),
        (BuiltIn::TrimEnd, "trim_end"),
        (BuiltIn::Length, "len"),
        (BuiltIn::Enumerate, "enumerate"),
        (BuiltIn::MapItems, "map"),
        (BuiltIn::ForEach, "for_each"),
        (BuiltIn::Pick, "get get_mut first first_mut last last_mut nth find"),
        (BuiltIn::Rearrange, "rev skip take filter values values_mut"),
        (BuiltIn::Insert, "push insert extend extend_from_slice append"),
        (BuiltIn::Mutate, "pop remove swap_remove swap clear truncate retain drain dedup fill resize reverse push_str"),
        (BuiltIn::Mutate, "sort sort_by sort_by_key rotate_left rotate_right copy_from_slice replace_range"),
    ],
    adds_lists: false,
};

/// The functions whose result stands for their one argument.
const WRAPPERS: &str = "Some Ok Box.new Rc.new Arc.new";
const EMPTY_COLLECTIONS: &str = "Vec.new Vec.with_capacity HashMap.new BTreeMap.new";

/// Replaces the macros that the grammar would read as bare tokens with plain syntax of the same length.
fn expand_macros(text: &mut String) {
    const EXPANSIONS: [(&str, &str); 5] = [
        ("vec![", "    ["),
        ("vec! [", "     ["),
        ("lazy_static::lazy_static! {", "extern                    {"),
        ("lazy_static! {", "extern       {"),
        ("static ref ", "static     "),
    ];
    for (name, plain) in EXPANSIONS {
        let starts_word = |&at: &usize| !text[..at].ends_with(|it: char| it.is_alphanumeric() || "_:".contains(it));
        let starts: Vec<_> = text.match_indices(name).map(|(at, _)| at).filter(starts_word).collect();
        starts.into_iter().for_each(|at| text.replace_range(at..at + name.len(), plain));
    }
}

fn survey(survey: &mut Survey, node: Syntax) {
    let body = node.child_by_field_name("body").map(|body| body.kind());
    match (node.kind(), body) {
        ("enum_item" | "function_item", _) | ("struct_item", Some("ordered_field_declaration_list")) => {
            survey.defined.extend(survey.name(node));
        }
        // A module in another file sees the private names of its parent.
        ("mod_item", None) => survey.may_share_private_names = true,
        ("reference_expression", _) if child_of_kind(node, "mutable_specifier").is_some() => {
            survey.add_borrow(node, "&")
        }
        _ => {}
    }
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "identifier" | "type_identifier" => match (lowerer.source(node), lowerer.file.self_type.get()) {
            ("None", _) => lowerer.literal(node, Value::Null),
            ("Self", Some(name)) => lowerer.make(node, ExprKind::Name(name)),
            _ => lowerer.name(node),
        },
        "raw_string_literal" => lowerer.raw_string(node, "\"")?,
        "array_expression" => match lowerer.field(node, "length") {
            Some(length) => {
                let item = lowerer.make(node, ExprKind::List(vec![lowerer.first_child(node)?]));
                Expr::method(span, item, "[;]", vec![length])
            }
            None => lowerer.make(node, ExprKind::List(lowerer.all_children(node))),
        },
        "index_expression" => {
            let [base, index] = children(node)[..] else { return None };
            let base = lowerer.expr(base);
            match index.kind() {
                "range_expression" if lowerer.source(index) == ".." => base,
                "range_expression" => Expr::method(span, base, "[..]", vec![lowerer.expr(index)]),
                _ => Expr::index(span, base, lowerer.expr(index)),
            }
        }
        "reference_expression" => {
            let value = lowerer.field(node, "value")?;
            let is_mutable = child_of_kind(node, "mutable_specifier").is_some();
            if is_mutable { Expr::method(span, value, "&mut", Vec::new()) } else { value }
        }
        "struct_expression" => struct_literal(lowerer, node)?,
        "call_expression" => call(lowerer, node)?,
        "macro_invocation" => string_macro(lowerer, node).unwrap_or(Expr::unknown(span)),
        "for_expression" => lowerer.loop_over(node, field("pattern"), field("value"))?,
        "let_declaration" if field("pattern")?.kind() == "identifier" => {
            lowerer.variable(field("pattern")?, field("value"), Type::Unknown, Modifiers::default())
        }
        "let_declaration" | "let_condition" => {
            let bound = lowerer.bind(field("pattern")?, lowerer.field(node, "value")?);
            lowerer.sequence(node, std::iter::once(bound).chain(lowerer.field(node, "alternative")).collect())
        }
        "closure_expression" => function(lowerer, node)?,
        _ => item(lowerer, node, false)?,
    })
}

/// Lowers an item. One in an `impl` block is *qualified*: it is reached only through its type.
fn item<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, is_qualified: bool) -> Option<Expr<'a>> {
    let field = |name| node.child_by_field_name(name);
    let modifiers = || {
        let is_private = child_of_kind(node, "visibility_modifier").is_none();
        Modifiers { is_private, is_hoisted: true, is_qualified, ..Modifiers::default() }
    };
    Some(match node.kind() {
        "const_item" | "static_item" => lowerer.variable(field("name")?, field("value"), Type::Unknown, modifiers()),
        "function_item" => lowerer.define(node, function(lowerer, node)?, modifiers())?,
        "use_declaration" => lowerer.make(node, ExprKind::Other(renamed_imports(lowerer, node))),
        "mod_item" | "trait_item" => {
            let body = field("body")?;
            lowerer.define(node, lowerer.class(node, || lowerer.all_children(body)), modifiers())?
        }
        "enum_item" => {
            let body = field("body")?;
            let of_variants = Modifiers { is_qualified: true, ..Modifiers::default() };
            lowerer.define(node, lowerer.class(node, || lowerer.enum_members(body, of_variants)), modifiers())?
        }
        "struct_item" => tuple_struct(lowerer, node).unwrap_or(Expr::unknown(lowerer.span(node))),
        "impl_item" => implementation(lowerer, node)?,
        _ => return None,
    })
}

/// Lowers the imports that have a name of their own, as in `use Tile::{Wall as W}`.
fn renamed_imports<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Vec<Expr<'a>> {
    let Some(argument) = node.child_by_field_name("argument") else { return Vec::new() };
    let list = argument.child_by_field_name("list");
    let import = |clause: Syntax| {
        let alias = clause.child_by_field_name("alias")?;
        let path = clause.child_by_field_name("path")?;
        let value = match list {
            Some(_) => Expr::index(lowerer.span(path), lowerer.field(argument, "path")?, lowerer.name_as_string(path)),
            None => lowerer.expr(path),
        };
        Some(lowerer.declare(alias, value, Modifiers { is_hoisted: true, ..Modifiers::default() }))
    };
    list.map_or(vec![argument], children).into_iter().filter_map(import).collect()
}

fn struct_literal<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let entry = |part: Syntax| {
        let name = part.child_by_field_name("field").or(children(part).pop())?;
        let value = match child_of_kind(part, "attribute_item") {
            Some(_) => Expr::unknown(lowerer.span(part)),
            None => lowerer.expr(children(part).pop()?),
        };
        let key = (part.kind() != "base_field_initializer").then(|| lowerer.name_as_string(name));
        Some(lowerer.entry(part, key, value))
    };
    let mut entries: Vec<_> =
        children(node.child_by_field_name("body")?).into_iter().map(entry).collect::<Option<_>>()?;
    // The fields override those of `..base`, although that comes last.
    entries.sort_by_key(|entry| entry.key.is_some());
    let literal = lowerer.make(node, ExprKind::Map(entries));
    let name = node.child_by_field_name("name").map(|name| type_name(lowerer, name))?;
    lowerer.record_struct(&literal, &Type::Named(name), true);
    Some(literal)
}

/// Returns the name of a type, without its path or its arguments.
fn type_name<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> &'a str {
    let path = lowerer.source(node).split('<').next().unwrap_or_default().trim_end_matches("::");
    match path.rsplit("::").next().unwrap_or_default() {
        "Self" => lowerer.file.self_type.get().unwrap_or_default(),
        name => name,
    }
}

fn call<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let ExprKind::Call(mut call) = lowerer.plain_call(node)?.kind else { return None };
    let is = |names| lowerer.is_standard(&call.callee, names);
    if call.arguments.len() == 1 && is(WRAPPERS) {
        return call.arguments.pop();
    }
    if call.arguments.len() == 1 && is("LazyLock.new Lazy.new std.sync.LazyLock.new") {
        return call.arguments.pop().map(lazy_value);
    }
    if is(EMPTY_COLLECTIONS) {
        return Some(lowerer.make(node, ExprKind::List(Vec::new())));
    }
    match call.callee.kind {
        ExprKind::Index { base, key } if matches!(key.as_key(), Some("unwrap" | "expect")) => Some(*base),
        _ => Some(lowerer.make(node, ExprKind::Call(call))),
    }
}

/// Lowers `concat!` and `indoc!`.
fn string_macro<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let tokens = children(child_of_kind(node, "token_tree")?);
    let literal = |&token: &Syntax| token.kind().ends_with("string_literal").then(|| lowerer.expr(token));
    match (type_name(lowerer, node.child_by_field_name("macro")?), &tokens[..]) {
        ("concat", _) => Some(lowerer.make(node, ExprKind::Concat(tokens.iter().map(literal).collect::<Option<_>>()?))),
        ("indoc", &[token]) if token.kind().ends_with("string_literal") => {
            // The macro removes the margin before the escapes are replaced.
            let text = margins::unindent(&lowerer.raw_text(token, lowerer.between(token, "\"")?)?)?;
            let text = if token.kind() == "string_literal" { lowerer.unescaped(text)? } else { text };
            Some(Expr::text(text, lowerer.span(token)))
        }
        _ => None,
    }
}

fn function<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let pattern = |it| Syntax::child_by_field_name(&it, "pattern").or(child_of_kind(it, "self")).unwrap_or(it);
    // `|&row|` binds the same value as `|row|`.
    let plain = |it| if Syntax::kind(&it) == "reference_pattern" { children(it).pop().unwrap_or(it) } else { it };
    let names =
        children(node.child_by_field_name("parameters")?).into_iter().filter(|it| it.kind() != "attribute_item");
    let parameters: Vec<_> = names.map(pattern).map(plain).map(Parameter::named).collect();
    let body = node.child_by_field_name("body")?;
    let mut function = lowerer.function_of(node, &parameters, Type::Unknown, || lowerer.returned(body));
    if let ExprKind::Function(inner) = &mut function.kind {
        // A method's arguments do not match its parameters in the call `Level::par(level)`.
        inner.returns_directly = inner.parameters.first() != Some(&"self");
        let unpack = |it: &Parameter| unpacked(lowerer, node, it.name);
        inner.prologue.extend(parameters.iter().filter(|it| it.name.named_child_count() > 0).flat_map(unpack));
    }
    Some(function)
}

/// Binds the names in a parameter such as `(par, rows)` to its items. In any other pattern they are unknown.
fn unpacked<'a>(lowerer: &Lowering<'a, '_>, function: Syntax, pattern: Syntax) -> Vec<Expr<'a>> {
    let parts = children(pattern);
    let is_tuple_of_names = pattern.kind() == "tuple_pattern"
        && parts.iter().all(|part| part.kind() == "identifier")
        && child_of_kind(pattern, "_").is_none();
    let item = |(index, &name): (usize, &Syntax)| {
        let key = lowerer.literal(name, Value::Number(index.to_string().into()));
        lowerer.declare(name, Expr::index(lowerer.span(name), lowerer.name(pattern), key), Modifiers::default())
    };
    lowerer.in_block(function, || match is_tuple_of_names {
        true => parts.iter().enumerate().map(item).collect(),
        false => vec![lowerer.bind(pattern, Expr::unknown(lowerer.span(pattern)))],
    })
}

/// Lowers a tuple struct to the function that builds it. A struct of one field stands for that field.
fn tuple_struct<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    const POSITIONS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
    let body = child_of_kind(node, "ordered_field_declaration_list")?;
    let parameters = POSITIONS.get(..all_fields(body, "type").len())?;
    let mut fields: Vec<_> = parameters.iter().map(|name| lowerer.make(body, ExprKind::Name(name))).collect();
    let value = match fields.len() {
        1 => fields.pop()?,
        _ => lowerer.make(body, ExprKind::List(fields)).tagged(Tag::Tuple),
    };
    let function = lowerer.make(node, ExprKind::Function(Function::returning(parameters.into(), value).into()));
    lowerer.define(node, function, Modifiers::default())
}

/// Lowers an `impl` block to a class with the name of its type.
fn implementation<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let file = lowerer.file;
    let of_type = node.child_by_field_name("type")?;
    let name = type_name(lowerer, of_type);
    let items = children(node.child_by_field_name("body")?);
    let outer = file.self_type.replace(Some(name));
    let member = |it| item(lowerer, it, true).unwrap_or_else(|| lowerer.expr(it));
    let class = lowerer.class(node, || items.into_iter().map(member).collect());
    file.self_type.set(outer);
    // A name with two values would not resolve, so every block but a type's first is hidden in a class of its own.
    let is_first = node.child_by_field_name("trait").is_none()
        && !file.survey.defined.contains(name)
        && file.implemented.borrow_mut().insert(name);
    let modifiers = Modifiers { is_qualified: !is_first, ..Modifiers::default() };
    let declaration = Expr::declare(lowerer.span(node), lowerer.make(of_type, ExprKind::Name(name)), class, modifiers);
    Some(if is_first { declaration } else { lowerer.make(node, ExprKind::Class(vec![declaration])) })
}
