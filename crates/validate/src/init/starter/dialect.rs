//! Spells the parts of a module in each language.

use pargate_formats::source::outline::Step;
use pargate_host::gaps::MARKER;

use super::spelling;

/// A function of several statements goes on one line if the language allows that, and the line is at most this long.
const MAX_COLUMNS: usize = 120;
const LUA_KEYWORDS: [&str; 8] = ["and", "do", "end", "function", "goto", "repeat", "return", "until"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    JavaScript,
    /// JavaScript beside a game's globals. The module exports one object, so that its names hide none of the game's.
    BesideGlobals,
    TypeScript,
    Python,
    Lua,
    Godot3,
    Godot4,
}

/// One export of a module.
pub(super) struct Member {
    pub name: &'static str,
    /// What the user must check or fill in, which follows the marker.
    pub task: Option<String>,
    pub body: Body,
}

pub(super) enum Body {
    Value(String),
    /// A statement may start with tabs, each of which stands for one more level of indentation.
    Function {
        parameters: Vec<String>,
        statements: Vec<String>,
        result: Option<String>,
    },
}

impl Member {
    pub fn value(name: &'static str, value: String) -> Self {
        Self { name, task: None, body: Body::Value(value) }
    }

    pub fn function(
        name: &'static str,
        parameters: Vec<String>,
        statements: Vec<String>,
        result: Option<String>,
    ) -> Self {
        Self { name, task: None, body: Body::Function { parameters, statements, result } }
    }

    pub fn marked(self, task: String) -> Self {
        Self { task: Some(task), ..self }
    }
}

impl Dialect {
    pub fn is_javascript(self) -> bool {
        matches!(self, Self::JavaScript | Self::BesideGlobals | Self::TypeScript)
    }

    pub fn is_gdscript(self) -> bool {
        matches!(self, Self::Godot3 | Self::Godot4)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::JavaScript | Self::BesideGlobals => "mjs",
            Self::TypeScript => "ts",
            Self::Python => "py",
            Self::Lua => "lua",
            Self::Godot3 | Self::Godot4 => "gd",
        }
    }

    /// Returns the expression that stands in a gap. The gate refuses it as any function's result.
    pub fn blank(self) -> String {
        let blank = match self {
            Self::JavaScript | Self::BesideGlobals | Self::TypeScript => "undefined",
            Self::Python => "None",
            Self::Lua => "error(\"this is not filled in\")",
            Self::Godot3 | Self::Godot4 => "null",
        };
        blank.into()
    }

    pub fn truth(self) -> String {
        if self == Self::Python { "True" } else { "true" }.into()
    }

    pub fn first_index(self) -> usize {
        usize::from(self == Self::Lua)
    }

    pub fn list(self, items: &str) -> String {
        if self == Self::Lua { format!("{{ {items} }}") } else { format!("[{items}]") }
    }

    pub fn pair(self, items: &str) -> String {
        if self == Self::Python { format!("({items})") } else { self.list(items) }
    }

    /// Spells a map whose keys are identifiers.
    pub fn map(self, entries: impl Iterator<Item = (&'static str, String)>) -> String {
        let entry = |(key, value)| match self {
            Self::Lua => format!("{key} = {value}"),
            _ if self.is_javascript() => format!("{key}: {value}"),
            _ => format!("\"{key}\": {value}"),
        };
        let entries = Vec::from_iter(entries.map(entry)).join(", ");
        if self.is_javascript() || self == Self::Lua { format!("{{ {entries} }}") } else { format!("{{{entries}}}") }
    }

    /// Spells the two items of a pair as two arguments.
    pub fn spread(self, pair: &str) -> String {
        match self {
            Self::Python => format!("*{pair}"),
            _ if self.is_javascript() => format!("...{pair}"),
            _ => format!("{pair}[{}], {pair}[{}]", self.first_index(), self.first_index() + 1),
        }
    }

    /// Spells the steps after `base`. Returns `None` if one is an unknown index or is private.
    pub fn path(self, base: &str, steps: &[Step]) -> Option<String> {
        let step = |step: &Step| match step {
            Step::Member(name) => spelling::is_name(name).then(|| format!(".{name}")),
            Step::Key(name) => spelling::is_plain_text(name).then(|| format!("[\"{name}\"]")),
            Step::Item => None,
        };
        Some(base.to_owned() + &steps.iter().map(step).collect::<Option<String>>()?)
    }

    /// Returns the step to a level's field.
    pub fn field(self, name: &str) -> Step {
        let has_dots = self.is_javascript() || self == Self::Lua && !LUA_KEYWORDS.contains(&name);
        let is_word = !name.starts_with(char::is_numeric) && name.chars().all(|it| it.is_ascii_alphanumeric());
        if has_dots && is_word { Step::Member(name.into()) } else { Step::Key(name.into()) }
    }

    pub fn declare(self, name: &str, value: &str) -> String {
        match self {
            Self::Python => format!("{name} = {value}"),
            Self::Lua => format!("local {name} = {value}"),
            Self::Godot3 | Self::Godot4 => format!("var {name} = {value}"),
            _ => format!("const {name} = {value}"),
        }
    }

    pub fn marker(self, task: &str) -> String {
        let opening = match self {
            Self::Lua => "--",
            _ if self.is_javascript() => "//",
            _ => "#",
        };
        format!("{opening} {MARKER} {task}")
    }

    /// Returns a module's text. `head` has its imports and its constants.
    pub fn module(self, head: &[String], members: &[Member]) -> String {
        let (opening, closing) = match self {
            Self::BesideGlobals => (Some("export default {"), Some("};")),
            Self::Lua => (Some("return {"), Some("}")),
            _ => (None, None),
        };
        let mut lines = head.to_vec();
        lines.extend((!head.is_empty()).then(String::new));
        lines.extend(opening.map(String::from));
        let margin = if opening.is_some() { "\t" } else { "" };
        for member in members {
            let task = member.task.iter().map(|task| self.marker(task));
            lines.extend(task.chain(self.member(member)).map(|line| format!("{margin}{line}")));
        }
        lines.extend(closing.map(String::from));
        let indent = match self {
            Self::Python => "    ",
            Self::Godot3 | Self::Godot4 => "\t",
            _ => "  ",
        };
        lines.iter().map(|line| line.replace('\t', indent) + "\n").collect()
    }

    fn member(self, Member { name, body, .. }: &Member) -> Vec<String> {
        let value = match body {
            Body::Value(value) => value.clone(),
            Body::Function { parameters, statements, result } => {
                let lines = self.function(name, parameters, statements, result.as_deref());
                if self == Self::Python || self.is_gdscript() {
                    let blank_line = (lines.len() > 1).then(String::new);
                    return lines.into_iter().chain(blank_line).collect();
                }
                lines.join("\n")
            }
        };
        let definition = match self {
            Self::BesideGlobals => format!("{name}: {value},"),
            Self::Lua => format!("{name} = {value},"),
            _ if self.is_javascript() => format!("export const {name} = {value};"),
            _ => self.declare(name, &value),
        };
        definition.lines().map(String::from).collect()
    }

    fn function(self, name: &str, parameters: &[String], statements: &[String], result: Option<&str>) -> Vec<String> {
        let typed = |name: &String| match name.as_str() {
            _ if self != Self::TypeScript => name.clone(),
            "input" => format!("{name}: string"),
            _ => format!("{name}: any"),
        };
        let parameters = Vec::from_iter(parameters.iter().map(typed)).join(", ");
        let is_async = statements.iter().map(String::as_str).chain(result).any(|it| it.contains("await "));
        let (opening, closing) = match self {
            Self::Python => (format!("def {name}({parameters}):"), None),
            Self::Godot3 | Self::Godot4 => (format!("func {name}({parameters}):"), None),
            Self::Lua => (format!("function({parameters})"), Some("end")),
            _ => {
                let arrow = format!("{}({parameters}) =>", if is_async { "async " } else { "" });
                if let ([], Some(result)) = (statements, result) {
                    return vec![format!("{arrow} {result}")];
                }
                (arrow + " {", Some("}"))
            }
        };
        let end = if self.is_javascript() { ";" } else { "" };
        let all = statements.iter().cloned().chain(result.map(|result| format!("return {result}")));
        let body: Vec<_> = all.map(|statement| statement + end).collect();
        let separator = if self == Self::Lua { "; " } else { " " };
        let on_one_line = format!("{opening} {} {}", body.join(separator), closing.unwrap_or_default());
        let is_flat = closing.is_some() && !on_one_line.contains('\t');
        if body.len() == 1 || is_flat && "export const start = ;".len() + on_one_line.len() <= MAX_COLUMNS {
            return vec![on_one_line.trim_end().into()];
        }
        let indented = body.into_iter().map(|statement| format!("\t{statement}"));
        [opening].into_iter().chain(indented).chain(closing.map(String::from)).collect()
    }
}
