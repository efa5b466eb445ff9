//! Lowers Go to the AST, and lists its built-ins.

use super::declarations::Parameter;
use super::grammar::{Construct, Grammar, Lowering, Spelling};
use super::initializers::{Element, Key};
use super::types::{Survey, Type, all_fields};
use crate::source::ast::{Expr, ExprKind, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Syntax, children};

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_go::LANGUAGE.into(),
    directives: "",
    rewrite: |_| {},
    survey,
    lower,
    constructs: &[
        (Construct::Name, "identifier"),
        (Construct::Null, "nil"),
        (Construct::Boolean, "true false"),
        (Construct::Number, "int_literal float_literal"),
        (Construct::Character, "rune_literal"),
        (Construct::String, "interpreted_string_literal"),
        (Construct::Spread, "variadic_argument"),
        (Construct::First, "parenthesized_expression expression_statement literal_element"),
        (Construct::Member, "selector_expression"),
        (Construct::Subscript, "index_expression"),
        (Construct::Binary, "binary_expression"),
        (Construct::Unary, "unary_expression inc_statement dec_statement"),
        (Construct::Block, "block statement_list for_statement if_statement expression_switch_statement"),
        (Construct::Ignored, "import_declaration package_clause type_declaration iota"),
    ],
    choices: &[],
    functions: "function_declaration method_declaration",
    spelling: Spelling { has_octal: true, hex_digits: 2, continuation_skips_space: false },
    has_terminators: false,
    built_ins: BUILT_INS,
};

/// The methods here do not exist in Go. Conversions, slices and some uses of `append` are desugared to them.
const BUILT_INS: BuiltIns = BuiltIns {
    functions: &[
        (BuiltIn::ShallowCopy, "slices.Clone maps.Clone"),
        (BuiltIn::Join, "strings.Join"),
        (BuiltIn::Repeat, "strings.Repeat"),
        (BuiltIn::SplitAtText, "strings.Split"),
        (BuiltIn::Trim, "strings.TrimSpace strings.Trim"),
        (BuiltIn::TrimStart, "strings.TrimLeft"),
        (BuiltIn::TrimEnd, "strings.TrimRight"),
        (BuiltIn::ToText, "strconv.Itoa fmt.Sprint"),
        (BuiltIn::Vector, "image.Pt"),
        (BuiltIn::Rearrange, "make"),
        (BuiltIn::Mutate, "copy delete clear slices.Reverse slices.Sort slices.SortFunc sort.Slice sort.Strings"),
    ],
    methods: &[
        (BuiltIn::Bytes, "[]byte"),
        (BuiltIn::SameText, "[]rune"),
        (BuiltIn::View, "[:]"),
        (BuiltIn::Insert, "+append"),
        (BuiltIn::Mutate, "+overwrite"),
    ],
    adds_lists: false,
};

fn survey(survey: &mut Survey, node: Syntax) {
    match (node.kind(), survey.name(node)) {
        ("type_spec" | "type_alias", Some(name)) => survey.add_type(name, survey.declared_type(node)),
        ("function_declaration", Some(name)) => _ = survey.defined.insert(name),
        ("const_spec", Some(name)) => {
            survey.add_size(name, node.child_by_field_name("value").map_or("", |value| survey.source(value)));
        }
        ("unary_expression", _) => survey.add_borrow(node, "&"),
        _ => {}
    }
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let span = lowerer.span(node);
    let field = |name| node.child_by_field_name(name);
    Some(match node.kind() {
        "raw_string_literal" => lowerer.raw_string(node, "`")?,
        "composite_literal" => lowerer.typed(field("body")?, lowerer.file.survey.declared_type(node)),
        "literal_value" => {
            let of_type = lowerer.expected_type(node);
            let has_indices = matches!(lowerer.file.survey.resolve(&of_type), Type::List(..) | Type::Map(_));
            let elements: Vec<_> = children(node).into_iter().map(|it| element(it, has_indices)).collect();
            lowerer.initializer(node, &elements, &of_type)
        }
        "type_conversion_expression" => {
            Expr::method(span, lowerer.field(node, "operand")?, lowerer.source(field("type")?), Vec::new())
        }
        "slice_expression" if children(node).len() == 1 => lowerer.field(node, "operand")?,
        "slice_expression" => Expr::method(span, lowerer.field(node, "operand")?, "[:]", Vec::new()),
        "call_expression" => call(lowerer, node)?,
        "return_statement" => {
            let values = children(children(node).pop()?);
            lowerer.sequence(node, values.into_iter().map(|value| lowerer.expr(value).into_return()).collect())
        }
        "assignment_statement" => assignment(lowerer, node)?,
        "short_var_declaration" => variables(lowerer, node, children(field("left")?), field("right")),
        "var_spec" => variables(lowerer, node, all_fields(node, "name"), field("value")),
        "const_declaration" => constants(lowerer, node),
        "range_clause" => {
            let names = children(field("left")?);
            let index = lowerer.variable(*names.first()?, None, Type::Unknown, Modifiers::default());
            let list = field("right")?;
            let item = names.get(1).map_or_else(|| lowerer.expr(list), |&name| lowerer.bind_to_item(name, list));
            lowerer.make(node, ExprKind::Other(vec![index, item]))
        }
        "func_literal" => function(lowerer, node)?,
        // Go runs each `init` function at load time.
        "function_declaration" if lowerer.source(field("name")?) == "init" => {
            Expr::call(span, function(lowerer, node)?, Vec::new(), Vec::new())
        }
        "function_declaration" => lowerer.define(node, function(lowerer, node)?, Modifiers::default())?,
        // A method's name belongs to its type, so it goes into a class of its own.
        "method_declaration" => {
            let modifiers = Modifiers { is_qualified: true, ..Modifiers::default() };
            let method = lowerer.define(node, function(lowerer, node)?, modifiers)?;
            let receiver = children(field("receiver")?).pop();
            let name = if let Some(Type::Named(name)) = receiver.map(|it| lowerer.file.survey.declared_type(it)) {
                name
            } else {
                ""
            };
            let name = Expr::new(span.start_point(), ExprKind::Name(name));
            let class = lowerer.make(node, ExprKind::Class(vec![method]));
            lowerer.make(node, ExprKind::Class(vec![Expr::declare(span, name, class, modifiers)]))
        }
        _ => return None,
    })
}

fn element(node: Syntax, has_indices: bool) -> Element {
    let Some((key, value)) = node.child_by_field_name("key").zip(node.child_by_field_name("value")) else {
        return Element::positional(node);
    };
    let is_field = !has_indices && key.named_child(0).is_some_and(|name| name.kind() == "identifier");
    Element { node, key: if is_field { Key::Field(key) } else { Key::Index(key) }, value }
}

fn call<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let mut expr = lowerer.plain_call(node)?;
    if let ExprKind::Call(call) = &mut expr.kind
        && lowerer.is_standard(&call.callee, "append")
        && !call.arguments.is_empty()
    {
        let mut first = call.arguments.remove(0);
        // Appending to `list[:n]` overwrites the items that `list` has after those.
        if matches!(&first.kind, ExprKind::Call(slice) if slice.callee.last_name() == "[:]") {
            first = Expr::method(first.span, first, "+overwrite", Vec::new());
        }
        let first = Expr::new(first.span, ExprKind::Spread(first.into()));
        expr.kind = ExprKind::List(std::iter::once(first).chain(call.arguments.drain(..)).collect());
    }
    Some(expr)
}

fn assignment<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let targets = children(node.child_by_field_name("left")?);
    let values = children(node.child_by_field_name("right")?);
    // The list is lowered again for each item, so it must be short and must have no call in it.
    let is_simple = |list: &str| list.len() <= 100 && !list.contains('(');
    if let ([target], [value]) = (&targets[..], &values[..])
        && value.child_by_field_name("function").is_some_and(|callee| lowerer.source(callee) == "append")
        && let [list, added @ ..] = &children(value.child_by_field_name("arguments")?)[..]
        && lowerer.source(*list) == lowerer.source(*target)
        && is_simple(lowerer.source(*target))
    {
        let append =
            |&item| Expr::method(lowerer.span(node), lowerer.expr(*target), "+append", vec![lowerer.expr(item)]);
        return Some(lowerer.sequence(node, added.iter().map(append).collect()));
    }
    let mut values = values.into_iter().map(|value| lowerer.expr(value));
    let assign = |target| {
        let value = values.next().unwrap_or(Expr::unknown(lowerer.span(node)));
        lowerer.assigned(node, lowerer.expr(target), value)
    };
    Some(lowerer.sequence(node, targets.into_iter().map(assign).collect()))
}

/// Declares `names`. A name beyond the `values` gets a further result of a call, which is unknown.
fn variables<'a>(lowerer: &Lowering<'a, '_>, node: Syntax, names: Vec<Syntax>, values: Option<Syntax>) -> Expr<'a> {
    // Go initializes a package's variables in the order of their dependencies.
    let modifiers = Modifiers { is_hoisted: true, ..Modifiers::default() };
    let mut values = values.map(children).unwrap_or_default().into_iter();
    let declare = |name| lowerer.variable(name, values.next(), Type::Unknown, modifiers);
    lowerer.sequence(node, names.into_iter().map(declare).collect())
}

/// Lowers a group of constants. Those that `iota` numbers are an enum's members, which stand for their names.
fn constants<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    let mut is_enum = false;
    let declare = |spec: Syntax| {
        let values = spec.child_by_field_name("value");
        is_enum = values.map_or(is_enum, |values| lowerer.source(values) == "iota");
        match all_fields(spec, "name")[..] {
            [name] if is_enum => lowerer.named_enumerator(name, Modifiers::default()),
            ref names => variables(lowerer, spec, names.into(), values),
        }
    };
    lowerer.sequence(node, children(node).into_iter().map(declare).collect())
}

fn parameters(list: Syntax) -> Vec<Parameter> {
    let of_declaration = |declaration| {
        let is_rest = Syntax::kind(&declaration) == "variadic_parameter_declaration";
        all_fields(declaration, "name").into_iter().map(move |name| Parameter { is_rest, ..Parameter::named(name) })
    };
    children(list).into_iter().flat_map(of_declaration).collect()
}

fn function<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let field = |name| node.child_by_field_name(name);
    Some(lowerer.function_of(node, &parameters(field("parameters")?), Type::Unknown, || {
        // A receiver and a named result are variables too.
        let lists = ["receiver", "result"].into_iter().filter_map(field).filter(|it| it.kind() == "parameter_list");
        let declare = |it: Parameter| lowerer.variable(it.name, None, Type::Unknown, Modifiers::default());
        let mut body = Vec::from_iter(lists.flat_map(parameters).map(declare));
        body.extend(
            field("body").and_then(|block| children(block).pop()).into_iter().flat_map(|it| lowerer.statements(it)),
        );
        body
    }))
}
