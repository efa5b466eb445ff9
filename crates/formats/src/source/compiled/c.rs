//! Lowers C to the AST, and lists its built-ins.

use super::constructs;
use super::declarations::Parameter;
use super::directives::Macro;
use super::grammar::{Construct, File, Grammar, Lowering, Results, Spelling};
use super::initializers::{Element, Key};
use super::types::{Survey, Type, all_fields, has_modifier};
use crate::error::SyntaxError;
use crate::source::ast::{Expr, ExprKind, Function, Modifiers};
use crate::source::built_ins::{BuiltIn, BuiltIns};
use crate::source::lower::{Lowerer, Syntax, children};
use crate::source::parse;
use crate::source_text::Span;

pub(in crate::source) const GRAMMAR: Grammar = Grammar {
    tree_sitter: || tree_sitter_c::LANGUAGE.into(),
    directives: "if ifdef ifndef elif elifdef elifndef else endif include embed define undef pragma",
    // Arduino's `PROGMEM` only says where an array is stored.
    rewrite: |text| *text = text.replace(" PROGMEM", "        "),
    survey,
    lower,
    constructs: &[
        (Construct::Name, "identifier"),
        (Construct::Null, "null"),
        (Construct::Boolean, "true false"),
        (Construct::Number, "number_literal"),
        (Construct::Character, "char_literal"),
        (Construct::String, "string_literal"),
        (Construct::First, "parenthesized_expression expression_statement"),
        (Construct::Last, "cast_expression"),
        (Construct::Member, "field_expression"),
        (Construct::Subscript, "subscript_expression"),
        (Construct::Unary, "unary_expression update_expression pointer_expression"),
        (Construct::Assignment, "assignment_expression"),
        (Construct::Return, "return_statement"),
        (Construct::Block, "compound_statement for_statement"),
        (Construct::Ignored, "sizeof_expression"),
    ],
    choices: &[(Results::AfterFirst, "conditional_expression")],
    functions: "function_definition",
    spelling: Spelling { has_octal: true, hex_digits: usize::MAX, continuation_skips_space: false },
    has_terminators: true,
    built_ins: BuiltIns {
        functions: &[(BuiltIn::Mutate, "memcpy memmove memset strcpy strncpy strcat sprintf snprintf qsort")],
        methods: &[],
        adds_lists: false,
    },
};

fn survey(survey: &mut Survey, node: Syntax) {
    match (node.kind(), survey.name(node)) {
        ("struct_specifier", Some(name)) => survey.add_type(name, survey.type_of(Some(node))),
        ("type_definition", _) => {
            let base = survey.declared_type(node);
            for declarator in all_fields(node, "declarator") {
                let (name, definition) = survey.declarator(declarator, base.clone());
                survey.add_type(survey.source(name), definition);
            }
        }
        ("enumerator", Some(name)) => {
            survey.add_size(name, node.child_by_field_name("value").map_or("", |value| survey.source(value)));
        }
        ("pointer_expression", _) => survey.add_borrow(node, "&"),
        _ => {}
    }
}

fn lower<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Option<Expr<'a>> {
    let field = |name| node.child_by_field_name(name);
    let survey = &lowerer.file.survey;
    Some(match node.kind() {
        "concatenated_string" => lowerer.make(node, ExprKind::Concat(lowerer.all_children(node))),
        // In C, `+` never concatenates.
        "binary_expression" => lowerer.binary(node)?,
        "call_expression" => lowerer.plain_call(node)?,
        "initializer_list" => match children(node).into_iter().map(element).collect::<Option<Vec<_>>>() {
            Some(elements) => lowerer.initializer(node, &elements, &lowerer.expected_type(node)),
            None => Expr::unknown(lowerer.span(node)),
        },
        "compound_literal_expression" => {
            let descriptor = field("type")?;
            lowerer.typed(field("value")?, survey.declarator(descriptor, survey.declared_type(descriptor)).1)
        }
        "enum_specifier" => {
            lowerer.make(node, ExprKind::Other(lowerer.enum_members(field("body")?, Modifiers::default())))
        }
        "declaration" => declaration(lowerer, node),
        "function_definition" => {
            let declarator = field("declarator")?;
            let mut nested = std::iter::successors(Some(declarator), |it| it.child_by_field_name("declarator"));
            let list = nested.find_map(|it| it.child_by_field_name("parameters")).map(children).unwrap_or_default();
            let name_in = |declarator| survey.declarator(declarator, Type::Unknown).0;
            let names = list.iter().filter_map(|it| it.child_by_field_name("declarator")).map(name_in);
            let parameters: Vec<_> = names.map(Parameter::named).collect();
            let function =
                lowerer.function_of(node, &parameters, Type::Unknown, || lowerer.function_body(field("body")));
            let name = || lowerer.name(name_in(declarator));
            let definition = Expr::declare(lowerer.span(node), name(), function, Modifiers::default());
            // GCC and Clang run a function with the attribute `constructor` at load time.
            let is_run =
                |it: &Syntax| it.kind().starts_with("attribute") && lowerer.source(*it).contains("constructor");
            let call =
                children(node).iter().any(is_run).then(|| Expr::call(name().span, name(), Vec::new(), Vec::new()));
            lowerer.sequence(node, std::iter::once(definition).chain(call).collect())
        }
        _ => return None,
    })
}

/// Returns `None` for an element with several designators or a range, such as `[1][2] = WALL`.
fn element(node: Syntax) -> Option<Element> {
    let Some(value) = node.child_by_field_name("value").filter(|_| node.kind() == "initializer_pair") else {
        return Some(Element::positional(node));
    };
    let key = match all_fields(node, "designator")[..] {
        [field] if field.kind() == "field_designator" => Key::Field(children(field).pop()?),
        [index] if index.kind() == "subscript_designator" => Key::Index(children(index).pop()?),
        _ => return None,
    };
    Some(Element { node, key, value })
}

fn declaration<'a>(lowerer: &Lowering<'a, '_>, node: Syntax) -> Expr<'a> {
    // A declaration that does not parse has no value, or else the file or its function is rejected anyway.
    if node.has_error() {
        return Expr::unknown(lowerer.span(node));
    }
    let survey = &lowerer.file.survey;
    let base = survey.declared_type(node);
    let modifiers = Modifiers { is_private: has_modifier(node, "static"), ..Modifiers::default() };
    let declare = |declarator: Syntax| {
        let value = declarator.child_by_field_name("value");
        let (name, of_type) = survey.declarator(declarator, base.clone());
        // Outside functions, a declaration without a value may only announce a later definition.
        (value.is_some() || lowerer.file.block.get().is_some())
            .then(|| lowerer.variable(name, value, of_type, modifiers))
    };
    let enumeration = node.child_by_field_name("type").filter(|it| it.kind() == "enum_specifier");
    let variables = all_fields(node, "declarator").into_iter().filter_map(declare);
    lowerer.sequence(node, enumeration.map(|it| lowerer.expr(it)).into_iter().chain(variables).collect())
}

/// Lowers a `#define` to a constant, or to a function if it has parameters. A body that is not one whole value is
/// unknown.
pub(super) fn lower_macro<'a>(text: &'a str, definition: &Macro, file: &File<'a>) -> Result<Expr<'a>, SyntaxError> {
    let Macro { start, name, parameters, body } = definition;
    let name_span = Span::new(name.clone());
    let mut value = macro_body(text, definition, file)?.unwrap_or(Expr::unwritten(name_span));
    let span = Span::new(*start..body.end);
    if let Some(list) = parameters.clone() {
        let names = text[list].split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        value = Expr::new(span, ExprKind::Function(Function::returning(names, value).into()));
    }
    let is_private = !file.survey.may_share_private_names;
    let modifiers = Modifiers { is_private, is_hoisted: true, ..Modifiers::default() };
    Ok(Expr::declare(span, Expr::new(name_span, ExprKind::Name(&text[name.clone()])), value, modifiers))
}

/// Parses a macro's body as the value of a declaration, which takes the place of the text before the body.
fn macro_body<'a>(text: &'a str, definition: &Macro, file: &File<'a>) -> Result<Option<Expr<'a>>, SyntaxError> {
    const PREFIX: &str = "int x=";
    let Macro { start, body, .. } = definition;
    let padding = " ".repeat(body.start - start - PREFIX.len());
    let declaration = [PREFIX, &padding, &text[body.clone()], "\n;"].concat();
    let Ok(tree) = parse::tree(&declaration, *start, &(GRAMMAR.tree_sitter)(), &|_| false) else { return Ok(None) };
    let root = tree.root_node_with_offset(*start, tree_sitter::Point::default());
    let [statement] = children(root)[..] else { return Ok(None) };
    let [declarator] = all_fields(statement, "declarator")[..] else { return Ok(None) };
    let lowerer = Lowerer::new(text, 0, constructs::lower, file);
    let value = lowerer.field(declarator, "value");
    lowerer.check_depth().map(|()| value)
}
