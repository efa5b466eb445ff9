//! JavaScript and TypeScript.

use super::built_ins::{BuiltIn, BuiltIns};
use super::expr::{Assignment, Entry, Expr, Form};
use super::lower::{Grammar, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::tree::{Tag, Value};

pub(super) const TSX: Grammar = Grammar {
    tree_sitter: || tree_sitter_typescript::LANGUAGE_TSX.into(),
    lower,
    built_ins: BUILT_INS,
    first_index: 0,
    privacy: Privacy::Unexported,
};
pub(super) const TYPESCRIPT: Grammar =
    Grammar { tree_sitter: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), ..TSX };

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
        (BuiltIn::Number, "Number"),
        (BuiltIn::Integer, "parseInt Number.parseInt"),
        (BuiltIn::Boolean, "Boolean"),
        (BuiltIn::Text, "String"),
        (BuiltIn::Add, "Object.assign Array.prototype.push.apply _.assign _.extend $.extend jQuery.extend"),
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
        (BuiltIn::Loop, "forEach flatMap some every reduce findIndex"),
        (BuiltIn::Pick, "find findLast at get"),
        (BuiltIn::Rearrange, "flat toSorted toReversed toSpliced with"),
        (BuiltIn::Add, "push unshift splice set add"),
        (BuiltIn::Mutate, "pop shift sort reverse fill copyWithin delete clear"),
    ],
    adds_lists: false,
};

fn lower<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "null" => code.literal(node, Value::Null),
        "undefined" => code.literal(node, Value::Null).tagged(Tag::Undefined),
        kind @ ("true" | "false") => code.literal(node, Value::Boolean(kind == "true")),
        "unary_expression" if node.child(0)?.kind() == "delete" => {
            code.assign_unknown(node, field("argument")?, Assignment::Sets)
        }
        "number" | "unary_expression" => code.number(node)?,
        "string" | "template_string" => string(code, node, Escapes::Digits(8)),
        "array" => code.of(node, Form::List(items(code, node))),
        "object" => code
            .of(node, Form::Map(children(node).into_iter().filter_map(|it| entry(code, it)).collect()))
            .tagged(Tag::Object),
        "spread_element" => code.of(node, Form::Spread(code.first(node)?.into())),
        "identifier" | "this" => code.name(node),
        "member_expression" => Expr::part(span, code.field(node, "object")?, code.word(field("property")?)),
        "subscript_expression" => Expr::part(span, code.field(node, "object")?, code.field(node, "index")?),
        "call_expression" | "new_expression" => call(code, node)?,
        "binary_expression" => code.sum(node, "+").or_else(|| code.operation(node))?,
        "parenthesized_expression" | "as_expression" | "satisfies_expression" | "non_null_expression" => {
            code.first(node)?
        }
        "type_assertion" => code.expr(children(node).pop()?),
        "assignment_expression" => code.assignment(node, Assignment::Sets)?,
        "augmented_assignment_expression" => code.assignment(node, Assignment::Adds)?,
        "update_expression" => Expr::assign(span, code.first(node)?, Expr::unknown(span), Assignment::Adds),
        "variable_declarator" if field("name")?.kind() != "identifier" => code.assign(
            node,
            field("name")?,
            code.field(node, "value").unwrap_or(Expr::unknown(span)),
            Assignment::Declares,
        ),
        "variable_declarator" | "public_field_definition" => {
            code.declared(node, code.field(node, "value").unwrap_or(code.literal(node, Value::Null)))
        }
        "for_in_statement" => code.each(node, field("left"), field("right"))?,
        "return_statement" => code.first(node)?.into_return(),
        "yield_expression" => code.yielded(node)?,
        "export_statement" => code.field(node, "value").map(Expr::into_return).or_else(|| exported(code, node))?,
        "function_expression" | "generator_function" | "arrow_function" => function(code, node)?,
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            code.declared(node, function(code, node)?)
        }
        "class" => code.of(node, Form::Class(code.inside(field("body")?))),
        "class_declaration" | "abstract_class_declaration" => {
            code.declared(node, code.of(node, Form::Class(code.inside(field("body")?))))
        }
        "enum_declaration" => {
            let member = |it| (Syntax::child_by_field_name(&it, "name").unwrap_or(it), it.child_by_field_name("value"));
            let members = children(field("body")?).into_iter().map(member).collect();
            code.declared(node, code.of(node, Form::Map(code.enumerators(members))))
        }
        "import_statement" => imports(code, node)?,
        "type_alias_declaration" | "interface_declaration" => Expr::unknown(span),
        _ => return None,
    })
}

/// `export const a = 1` declares `a`, and hands it out as `export default a` would.
fn exported<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    node.child_by_field_name("declaration")?;
    let mut parts = code.inside(node);
    let handed_out = |part: &Expr<'a>| {
        let Form::Assign { target, .. } = &part.form else { return None };
        let Form::Name(name) = target.form else { return None };
        Some(Expr::new(target.span, Form::Name(name)).into_return())
    };
    parts.extend(Vec::from_iter(parts.iter().filter_map(handed_out)));
    Some(code.of(node, Form::Other(parts)))
}

/// A default or a namespace import has its module's name, and any other has `module.name`.
fn imports<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let module = code.field(node, "source")?.as_key()?.to_owned();
    let mut bindings = Vec::new();
    let mut pending = children(node);
    while let Some(next) = pending.pop() {
        match (next.kind(), next.child_by_field_name("name")) {
            ("import_specifier", Some(name)) => {
                let local = next.child_by_field_name("alias").unwrap_or(name);
                bindings.push(code.import(local, format!("{module}.{}", code.source(name))));
            }
            ("identifier", _) => bindings.push(code.import(next, module.clone())),
            _ => pending.extend(children(next)),
        }
    }
    Some(code.of(node, Form::Other(bindings)))
}

fn string<'a>(code: &Lowerer<'a, '_>, node: Syntax, escapes: Escapes) -> Expr<'a> {
    strings::literal(code, node, strings::inside_quotes(code.source(node)), escapes)
}

/// A hole, as in `[1, , 2]`, keeps its place.
fn items<'a>(code: &Lowerer<'a, '_>, array: Syntax) -> Vec<Expr<'a>> {
    let mut items = Vec::new();
    let mut has_item = false;
    for child in array.children(&mut array.walk()).filter(|child| !child.is_extra()) {
        if child.kind() == "," && !has_item {
            items.push(code.literal(child, Value::Null).tagged(Tag::Undefined));
        }
        has_item = child.is_named();
        items.extend(has_item.then(|| code.expr(child)));
    }
    items
}

fn entry<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Entry<'a>> {
    let key = |field| {
        let key = node.child_by_field_name(field)?;
        match key.kind() {
            "computed_property_name" => code.first(key),
            "string" | "number" => Some(code.expr(key)),
            _ => Some(code.word(key)),
        }
    };
    Some(match node.kind() {
        "pair" => code.entry(node, Some(key("key")?), code.field(node, "value")?),
        "shorthand_property_identifier" => code.entry(node, Some(code.word(node)), code.name(node)),
        "method_definition" => {
            let is_getter = node.child(0).is_some_and(|word| word.kind() == "get");
            let tag = if is_getter { Tag::Opaque } else { Tag::Plain };
            code.entry(node, Some(key("name")?), function(code, node)?.tagged(tag))
        }
        _ => code.entry(node, None, code.first(node)?),
    })
}

fn call<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let callee = code.field(node, "function").or_else(|| code.field(node, "constructor"))?;
    let arguments = match node.child_by_field_name("arguments") {
        Some(template) if template.kind() == "template_string" => {
            if callee.path().is_some_and(|path| path == ["String", "raw"]) {
                return Some(string(code, template, Escapes::None));
            }
            vec![code.expr(template)]
        }
        Some(arguments) => code.all(arguments),
        None => Vec::new(),
    };
    Some(Expr::call(code.span(node), callee, arguments, Vec::new()))
}

fn function<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let listed = node.child_by_field_name("parameters").map(children);
    let parameters = listed.unwrap_or_else(|| node.child_by_field_name("parameter").into_iter().collect());
    let body = node.child_by_field_name("body")?;
    let body = if body.kind() == "statement_block" { code.inside(body) } else { vec![code.expr(body).into_return()] };
    Some(code.function(node, &parameters, body))
}
