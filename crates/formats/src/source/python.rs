//! Python.

use super::built_ins::{BuiltIn, BuiltIns};
use super::expr::{Assignment, Entry, Expr, Form};
use super::lower::{Grammar, Lowerer, Privacy, Syntax, children};
use super::strings::{self, Escapes};
use crate::tree::{Tag, Value};

pub(super) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_python::LANGUAGE.into(),
    lower,
    built_ins: BUILT_INS,
    first_index: 0,
    privacy: Privacy::Underscore,
};

/// The methods `*`, `[:]`, `for` and `if` are what repetition, slices and comprehensions are lowered to.
const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::Identity, "types.MappingProxyType"),
        (BuiltIn::ShallowCopy, "copy.copy"),
        (BuiltIn::DeepCopy, "copy.deepcopy"),
        (BuiltIn::Dedent, "textwrap.dedent"),
        (BuiltIn::Length, "len"),
        (BuiltIn::List, "list"),
        (BuiltIn::Tuple, "tuple"),
        (BuiltIn::Set, "set"),
        (BuiltIn::FrozenSet, "frozenset"),
        (BuiltIn::Dict, "dict"),
        (BuiltIn::Enumerate, "enumerate"),
        (BuiltIn::Zip, "zip"),
        (BuiltIn::Integer, "int"),
        (BuiltIn::Boolean, "bool"),
        (BuiltIn::Text, "str"),
        (BuiltIn::Vector, "Vector2 pygame.Vector2 pygame.math.Vector2"),
        (BuiltIn::MapItems, "map"),
        (BuiltIn::Filter, "filter"),
        (BuiltIn::Pick, "next min max random.choice getattr"),
        (BuiltIn::Rearrange, "sorted reversed iter itertools.chain random.sample"),
        (BuiltIn::Mutate, "setattr delattr random.shuffle operator.setitem"),
    ],
    methods: &[
        (BuiltIn::ShallowCopy, "copy"),
        (BuiltIn::Join, "join"),
        (BuiltIn::Repeat, "*"),
        (BuiltIn::Split, "split"),
        (BuiltIn::SplitLines, "splitlines"),
        (BuiltIn::Trim, "strip"),
        (BuiltIn::TrimStart, "lstrip"),
        (BuiltIn::TrimEnd, "rstrip"),
        (BuiltIn::Slice, "[:]"),
        (BuiltIn::Rearrange, "[::]"),
        (BuiltIn::Values, "values"),
        (BuiltIn::Entries, "items"),
        (BuiltIn::MapItems, "for"),
        (BuiltIn::Filter, "if"),
        (BuiltIn::Pick, "get"),
        (BuiltIn::Add, "append extend insert update setdefault add"),
        (BuiltIn::Mutate, "pop popitem remove discard clear sort reverse __setitem__ __delitem__"),
    ],
    adds_lists: true,
};

fn lower<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = code.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "none" => code.literal(node, Value::Null),
        kind @ ("true" | "false") => code.literal(node, Value::Boolean(kind == "true")),
        "integer" | "float" | "unary_operator" => code.number(node)?,
        "string" => string(code, node),
        "concatenated_string" => code.of(node, Form::Sum(code.all(node))),
        "list" => code.of(node, Form::List(items(code, children(node)))),
        "tuple" | "expression_list" => code.of(node, Form::List(items(code, children(node)))).tagged(Tag::Tuple),
        "set" => code.of(node, Form::List(items(code, children(node)))).tagged(Tag::Set),
        "dictionary" => code.of(node, Form::Map(children(node).into_iter().filter_map(|it| entry(code, it)).collect())),
        "list_splat" => code.first(node)?,
        "identifier" => code.name(node),
        "attribute" => Expr::part(span, code.field(node, "object")?, code.word(field("attribute")?)),
        "subscript" => subscript(code, node)?,
        "call" => call(code, node)?,
        "list_comprehension" | "generator_expression" => comprehension(code, node)?,
        "binary_operator" => code.sum(node, "+").or_else(|| operation(code, node))?,
        "comparison_operator" | "boolean_operator" => code.operation(node)?,
        "parenthesized_expression" => code.first(node)?,
        "named_expression" => code.assign(node, field("name")?, code.field(node, "value")?, Assignment::Declares),
        "as_pattern_target" => code.assign_unknown(node, children(node).pop()?, Assignment::Declares),
        "delete_statement" => code.assign_unknown(node, children(node).pop()?, Assignment::Sets),
        "global_statement" | "nonlocal_statement" => {
            let reopen = |name| code.assign_unknown(node, name, Assignment::Reopens);
            code.of(node, Form::Other(children(node).into_iter().map(reopen).collect()))
        }
        "import_statement" | "import_from_statement" => imports(code, node),
        "decorated_definition" => decorated(code, node)?,
        "assignment" => assignment(code, node)?,
        "augmented_assignment" => code.assignment(node, Assignment::Adds)?,
        "for_statement" | "for_in_clause" => code.each(node, field("left"), field("right"))?,
        "return_statement" => code.first(node)?.into_return(),
        "yield" => code.yielded(node)?,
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
    let value = code.field(node, "right").unwrap_or(Expr::unknown(code.span(node)));
    Some(code.assign(node, node.child_by_field_name("left")?, value, Assignment::Declares))
}

fn imports<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Expr<'a> {
    let module = node.child_by_field_name("module_name").map(|module| code.source(module));
    let binding = |imported: Syntax| {
        let name = imported.child_by_field_name("name").unwrap_or(imported);
        let alias = imported.child_by_field_name("alias");
        // `import a.b` binds only `a`.
        let name = if alias.is_none() { *children(name).first()? } else { name };
        let dotted = module.map_or(code.source(name).into(), |module| format!("{module}.{}", code.source(name)));
        Some(code.import(alias.unwrap_or(name), dotted))
    };
    code.of(node, Form::Other(node.children_by_field_name("name", &mut node.walk()).filter_map(binding).collect()))
}

/// The grammar may put a star on the first name alone, as in `(*world).levels`. So an item's text decides whether it is
/// spread, and the star's own node is passed over.
fn items<'a>(code: &Lowerer<'a, '_>, nodes: Vec<Syntax>) -> Vec<Expr<'a>> {
    let item = |node| {
        let value = code.expr(node);
        if code.source(node).starts_with('*') { code.of(node, Form::Spread(value.into())) } else { value }
    };
    nodes.into_iter().map(item).collect()
}

/// A decorator may replace a function with any other.
fn decorated<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let mut definition = code.field(node, "definition")?;
    let is_harmless = |decorator: &Syntax| ["@staticmethod", "@classmethod"].contains(&code.source(*decorator).trim());
    if let Form::Assign { value, .. } = &mut definition.form
        && let Form::Function(function) = &mut value.form
    {
        function.is_plain &= children(node).iter().filter(|it| it.kind() == "decorator").all(is_harmless);
    }
    Some(definition)
}

fn call<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let list = node.child_by_field_name("arguments")?;
    let all = if list.kind() == "argument_list" { children(list) } else { vec![list] };
    let (keywords, arguments): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| matches!(it.kind(), "keyword_argument" | "dictionary_splat"));
    let arguments = items(code, arguments);
    let keywords = keywords.into_iter().filter_map(|keyword| entry(code, keyword)).collect();
    Some(Expr::call(code.span(node), code.field(node, "function")?, arguments, keywords))
}

/// Lowers `"#" * 7`, which may be either way round, and `level | {"par": 2}`.
fn operation<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let operation = code.operation(node)?;
    let is_dict = |side: &Expr| matches!(side.form, Form::Map(_));
    Some(match operation.form {
        Form::Operation { operator: "*", sides } => {
            let [left, right] = *sides;
            Expr::method(code.span(node), left, "*", vec![right])
        }
        Form::Operation { operator: "|", sides } if sides.iter().any(is_dict) => {
            code.of(node, Form::Map(sides.map(|side| code.entry(node, None, side)).into()))
        }
        _ => operation,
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
    Some(Expr::method(code.span(node), of, if source.matches(':').count() == 1 { "[:]" } else { "[::]" }, ends))
}

/// Lowers `[f(x) for x in xs if g(x)]` to a filter and then a map.
fn comprehension<'a>(code: &Lowerer<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let (body, clause, condition) = match children(node)[..] {
        [body, clause] => (body, clause, None),
        [body, clause, condition] if condition.kind() == "if_clause" => (body, clause, Some(condition)),
        _ => return None,
    };
    let variable = clause.child_by_field_name("left")?;
    let parameters = [variable];
    let mut source = code.field(clause, "right")?;
    if let Some(condition) = condition {
        source = Expr::method(
            code.span(node),
            source,
            "if",
            vec![code.function(condition, &parameters, vec![code.first(condition)?.into_return()])],
        );
    }
    let function = code.function(body, &parameters, vec![code.expr(body).into_return()]);
    Some(Expr::method(code.span(node), source, "for", vec![function]))
}
