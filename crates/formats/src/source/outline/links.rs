//! Reads the `import` and `export` statements from the concrete syntax tree. The AST drops those that bind no value.

use super::facts::{DEFAULT, Export, Import, Outline};
use crate::format::Language;
use crate::source::lower::{Syntax, children};
use crate::source::{javascript, parse, python};

pub(super) fn add(outline: &mut Outline, text: &str, language: Language) {
    let front_end = match language {
        Language::JavaScript => javascript::TSX,
        Language::TypeScript => javascript::TYPESCRIPT,
        Language::Python => python::FRONT_END,
        _ => return,
    };
    let Ok(tree) = parse::tree(text, 0, &(front_end.tree_sitter)(), &|_| true) else { return };
    let mut reader = Reader { text, outline };
    parse::visit_all(&tree, |node| match (language, node.kind()) {
        (Language::Python, "import_statement" | "import_from_statement") => reader.python_import(node),
        (_, "import_statement") => reader.javascript_import(node),
        (_, "export_statement") => reader.javascript_export(node),
        _ => {}
    });
}

struct Reader<'a> {
    text: &'a str,
    outline: &'a mut Outline,
}

impl<'a> Reader<'a> {
    fn text_of(&self, node: Syntax) -> &'a str {
        self.text[node.byte_range()].trim_matches(['"', '\''])
    }

    fn field(&self, node: Syntax, name: &str) -> Option<&'a str> {
        node.child_by_field_name(name).map(|child| self.text_of(child))
    }

    fn import(&mut self, module: &str, member: Option<&str>, local: &str) {
        let import = Import { module: module.into(), member: member.map(String::from), local: local.into() };
        self.outline.imports.push(import);
    }

    fn export(&mut self, name: &str, local: &str) {
        self.outline.exports.push(Export { name: name.into(), local: local.into() });
    }

    fn python_import(&mut self, node: Syntax) {
        let from = self.field(node, "module_name");
        from.into_iter().for_each(|module| self.import(module, None, ""));
        for imported in node.children_by_field_name("name", &mut node.walk()) {
            let name = self.field(imported, "name").unwrap_or(self.text_of(imported));
            let local = self.field(imported, "alias").unwrap_or(name);
            self.import(from.unwrap_or(name), from.and(Some(name)), local);
        }
    }

    fn javascript_import(&mut self, node: Syntax) {
        self.outline.is_es_module = true;
        let is_of_types = node.child(1).is_some_and(|word| word.kind() == "type");
        let Some(module) = self.field(node, "source").filter(|_| !is_of_types) else { return };
        self.import(module, None, "");
        let mut pending = children(node);
        while let Some(next) = pending.pop() {
            match (next.kind(), self.field(next, "name")) {
                ("import_specifier", Some(name)) => {
                    self.import(module, Some(name), self.field(next, "alias").unwrap_or(name));
                }
                ("namespace_import", _) => {
                    children(next).into_iter().for_each(|name| self.import(module, None, self.text_of(name)));
                }
                ("identifier", _) => self.import(module, Some(DEFAULT), self.text_of(next)),
                _ => pending.extend(children(next)),
            }
        }
    }

    fn javascript_export(&mut self, node: Syntax) {
        self.outline.is_es_module = true;
        let is_default = node.children(&mut node.walk()).any(|word| word.kind() == "default");
        if let Some(value) = node.child_by_field_name("value") {
            let name = Some(self.text_of(value)).filter(|_| value.kind() == "identifier");
            self.export(DEFAULT, name.unwrap_or(DEFAULT));
        }
        if let Some(declaration) = node.child_by_field_name("declaration") {
            let declarators = children(declaration).into_iter().filter(|it| it.kind() == "variable_declarator");
            let names: Vec<_> = declarators.chain([declaration]).filter_map(|it| self.field(it, "name")).collect();
            names.into_iter().for_each(|name| self.export(if is_default { DEFAULT } else { name }, name));
        }
        let from = self.field(node, "source");
        from.into_iter().for_each(|module| self.import(module, None, ""));
        for specifier in children(node).into_iter().filter(|it| it.kind() == "export_clause").flat_map(children) {
            let Some(name) = self.field(specifier, "name") else { continue };
            self.export(self.field(specifier, "alias").unwrap_or(name), name);
            from.into_iter().for_each(|module| self.import(module, Some(name), name));
        }
    }
}
