//! Lowers JavaScript and TypeScript to the AST, and lists their built-ins.

use super::ast::{AssignMode, Expr, ExprKind, MapEntry};
use super::built_ins::{BuiltIn, BuiltIns};
use super::lower::{FrontEnd, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::tree::{Tag, Value};

pub(super) const TSX: FrontEnd = FrontEnd {
    tree_sitter: || tree_sitter_typescript::LANGUAGE_TSX.into(),
    lower,
    built_ins: BUILT_INS,
    first_index: 0,
    privacy: Privacy::Unexported,
};
pub(super) const TYPESCRIPT: FrontEnd =
    FrontEnd { tree_sitter: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), ..TSX };

const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::Identity, "Object.freeze Object.seal"),
        (BuiltIn::DeepCopy, "structuredClone lodash.cloneDeep _.cloneDeep"),
        (BuiltIn::Dedent, "dedent ts-dedent ts-dedent.dedent outdent strip-indent common-tags.stripIndent"),
        (BuiltIn::List, "Array.from"),
        (BuiltIn::ListOf, "Array Array.of"),
        (BuiltIn::Set, "Set"),
        (BuiltIn::Map, "Map"),
        (BuiltIn::Object, "Object.fromEntries"),
        (BuiltIn::Values, "Object.values"),
        (BuiltIn::Entries, "Object.entries"),
        (BuiltIn::ToNumber, "Number"),
        (BuiltIn::ParseInt, "parseInt Number.parseInt"),
        (BuiltIn::ToBoolean, "Boolean"),
        (BuiltIn::ToText, "String"),
        (BuiltIn::Insert, "Object.assign Array.prototype.push.apply _.assign _.extend $.extend jQuery.extend"),
        (BuiltIn::Mutate, "_.merge _.set lodash.merge lodash.set"),
        (BuiltIn::Mutate, "Object.defineProperty Object.defineProperties Reflect.set Reflect.deleteProperty"),
    ],
    methods: &[
        (BuiltIn::Join, "join"),
        (BuiltIn::Concat, "concat"),
        (BuiltIn::Repeat, "repeat"),
        (BuiltIn::Split, "split"),
        (BuiltIn::Trim, "trim"),
        (BuiltIn::TrimStart, "trimStart trimLeft"),
        (BuiltIn::TrimEnd, "trimEnd trimRight"),
        (BuiltIn::Slice, "slice"),
        (BuiltIn::Values, "values"),
        (BuiltIn::Entries, "entries"),
        (BuiltIn::MapWithIndex, "map"),
        (BuiltIn::Filter, "filter"),
        (BuiltIn::ForEach, "forEach flatMap some every reduce findIndex"),
        (BuiltIn::Pick, "find findLast at get"),
        (BuiltIn::Rearrange, "flat toSorted toReversed toSpliced with"),
        (BuiltIn::Insert, "push unshift splice set add"),
        (BuiltIn::Mutate, "pop shift sort reverse fill copyWithin delete clear"),
    ],
    adds_lists: false,
};

fn lower<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "null" => lowerer.literal(node, Value::Null),
        "undefined" => lowerer.literal(node, Value::Null).tagged(Tag::Undefined),
        kind @ ("true" | "false") => lowerer.literal(node, Value::Boolean(kind == "true")),
        "unary_expression" if node.child(0)?.kind() == "delete" => {
            lowerer.assign_unknown(node, field("argument")?, AssignMode::Set)
        }
        "number" | "unary_expression" => lowerer.number(node)?,
        "string" | "template_string" => string(lowerer, node, Escapes::Digits(8)),
        "array" => lowerer.make(node, ExprKind::List(items(lowerer, node))),
        "object" => {
            let entries = children(node).into_iter().filter_map(|child| entry(lowerer, child)).collect();
            lowerer.make(node, ExprKind::Map(entries)).tagged(Tag::Object)
        }
        "spread_element" => lowerer.make(node, ExprKind::Spread(lowerer.first_child(node)?.into())),
        "identifier" | "this" => lowerer.name(node),
        "member_expression" => {
            Expr::index(span, lowerer.field(node, "object")?, lowerer.name_as_string(field("property")?))
        }
        "subscript_expression" => Expr::index(span, lowerer.field(node, "object")?, lowerer.field(node, "index")?),
        "call_expression" | "new_expression" => call(lowerer, node)?,
        "binary_expression" => lowerer.concat(node, "+").or_else(|| lowerer.binary(node))?,
        "parenthesized_expression" | "as_expression" | "satisfies_expression" | "non_null_expression" => {
            lowerer.first_child(node)?
        }
        "type_assertion" => lowerer.expr(children(node).pop()?),
        "assignment_expression" => lowerer.assignment(node, AssignMode::Set)?,
        "augmented_assignment_expression" => lowerer.assignment(node, AssignMode::Compound)?,
        "update_expression" => {
            Expr::assign(span, lowerer.first_child(node)?, Expr::unknown(span), AssignMode::Compound)
        }
        "variable_declarator" if field("name")?.kind() != "identifier" => lowerer.assign(
            node,
            field("name")?,
            lowerer.field(node, "value").unwrap_or(Expr::unknown(span)),
            AssignMode::Declare,
        ),
        "variable_declarator" | "public_field_definition" => {
            lowerer.declare_if_named(node, lowerer.field(node, "value").unwrap_or(lowerer.literal(node, Value::Null)))
        }
        "for_in_statement" => lowerer.for_each(node, field("left"), field("right"))?,
        "return_statement" => lowerer.first_child(node)?.into_return(),
        "yield_expression" => lowerer.yielded(node)?,
        "export_statement" => {
            lowerer.field(node, "value").map(Expr::into_return).or_else(|| exported(lowerer, node))?
        }
        "function_expression" | "generator_function" | "arrow_function" => function(lowerer, node)?,
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            lowerer.declare_if_named(node, function(lowerer, node)?)
        }
        "class" => lowerer.make(node, ExprKind::Class(lowerer.descendants(field("body")?))),
        "class_declaration" | "abstract_class_declaration" => {
            lowerer.declare_if_named(node, lowerer.make(node, ExprKind::Class(lowerer.descendants(field("body")?))))
        }
        "enum_declaration" => {
            let member = |it| (Syntax::child_by_field_name(&it, "name").unwrap_or(it), it.child_by_field_name("value"));
            let members = children(field("body")?).into_iter().map(member).collect();
            lowerer.declare_if_named(node, lowerer.make(node, ExprKind::Map(lowerer.enumerators(members))))
        }
        "import_statement" => imports(lowerer, node)?,
        "type_alias_declaration" | "interface_declaration" => Expr::unknown(span),
        _ => return None,
    })
}

/// Lowers `export const a = 1` to a declaration of `a` and a return of `a`, as `export default a` is lowered.
fn exported<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    node.child_by_field_name("declaration")?;
    let mut parts = lowerer.descendants(node);
    let export = |part: &Expr<'a>| {
        let ExprKind::Assign { target, .. } = &part.kind else { return None };
        let ExprKind::Name(name) = target.kind else { return None };
        Some(Expr::new(target.span, ExprKind::Name(name)).into_return())
    };
    parts.extend(Vec::from_iter(parts.iter().filter_map(export)));
    Some(lowerer.make(node, ExprKind::Other(parts)))
}

/// Lowers an import statement. A default or a namespace import gets the dotted name `module`, and a named import gets
/// `module.name`.
fn imports<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let module = lowerer.field(node, "source")?.as_key()?.to_owned();
    let mut bindings = Vec::new();
    let mut pending = children(node);
    while let Some(next) = pending.pop() {
        match (next.kind(), next.child_by_field_name("name")) {
            ("import_specifier", Some(name)) => {
                let local = next.child_by_field_name("alias").unwrap_or(name);
                bindings.push(lowerer.import(local, format!("{module}.{}", lowerer.source(name))));
            }
            ("identifier", _) => bindings.push(lowerer.import(next, module.clone())),
            _ => pending.extend(children(next)),
        }
    }
    Some(lowerer.make(node, ExprKind::Other(bindings)))
}

fn string<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax, escapes: Escapes) -> Expr<'a> {
    strings::literal(lowerer, node, strings::inside_quotes(lowerer.source(node)), escapes)
}

/// Lowers an array's items. A hole, as in `[1, , 2]`, becomes `undefined`.
fn items<'a>(lowerer: &Lowerer<'a, '_>, array: Syntax) -> Vec<Expr<'a>> {
    let mut items = Vec::new();
    let mut has_item = false;
    for child in array.children(&mut array.walk()).filter(|child| !child.is_extra()) {
        if child.kind() == "," && !has_item {
            items.push(lowerer.literal(child, Value::Null).tagged(Tag::Undefined));
        }
        has_item = child.is_named();
        items.extend(has_item.then(|| lowerer.expr(child)));
    }
    items
}

fn entry<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<MapEntry<'a>> {
    let key = |field| {
        let key = node.child_by_field_name(field)?;
        match key.kind() {
            "computed_property_name" => lowerer.first_child(key),
            "string" | "number" => Some(lowerer.expr(key)),
            _ => Some(lowerer.name_as_string(key)),
        }
    };
    Some(match node.kind() {
        "pair" => lowerer.entry(node, Some(key("key")?), lowerer.field(node, "value")?),
        "shorthand_property_identifier" => lowerer.entry(node, Some(lowerer.name_as_string(node)), lowerer.name(node)),
        "method_definition" => {
            let is_getter = node.child(0).is_some_and(|word| word.kind() == "get");
            let tag = if is_getter { Tag::Opaque } else { Tag::Plain };
            lowerer.entry(node, Some(key("name")?), function(lowerer, node)?.tagged(tag))
        }
        _ => lowerer.entry(node, None, lowerer.first_child(node)?),
    })
}

fn call<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let callee = lowerer.field(node, "function").or_else(|| lowerer.field(node, "constructor"))?;
    let arguments = match node.child_by_field_name("arguments") {
        Some(template) if template.kind() == "template_string" => {
            if callee.path().is_some_and(|path| path == ["String", "raw"]) {
                return Some(string(lowerer, template, Escapes::None));
            }
            vec![lowerer.expr(template)]
        }
        Some(arguments) => lowerer.all_children(arguments),
        None => Vec::new(),
    };
    Some(Expr::call(lowerer.span(node), callee, arguments, Vec::new()))
}

fn function<'a>(lowerer: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let listed = node.child_by_field_name("parameters").map(children);
    let parameters = listed.unwrap_or_else(|| node.child_by_field_name("parameter").into_iter().collect());
    let body = node.child_by_field_name("body")?;
    let mut body = if body.kind() == "statement_block" {
        lowerer.descendants(body)
    } else {
        vec![lowerer.expr(body).into_return()]
    };
    // In TypeScript, a constructor stores each parameter that has a modifier, as in `constructor(public par: number)`.
    let is_property =
        |it: &&Syntax| it.child(0).is_some_and(|first| matches!(first.kind(), "accessibility_modifier" | "readonly"));
    let properties = parameters.iter().filter(is_property).filter_map(|it| it.child_by_field_name("pattern"));
    body.splice(..0, properties.map(|name| lowerer.store(name)));
    Some(lowerer.function(node, &parameters, body))
}
