//! The facts that an [`Outline`] records about a source file.

/// The root of a [`Reference`] to a method's own object, however the language spells it.
pub const THIS: &str = "this";
/// The name of a file's default export, which in Lua and CommonJS is the value of the whole module.
pub const DEFAULT: &str = "default";

/// What a file defines, imports and exports, and what its code uses.
#[derive(Debug, Default)]
pub struct Outline {
    /// The top-level functions, and the methods of top-level classes and objects.
    pub functions: Vec<Function>,
    /// The other top-level names, and the other members of top-level classes and objects.
    pub variables: Vec<Variable>,
    /// The file's imports, including calls of `require`.
    pub imports: Vec<Import>,
    /// The file's exports. A Python or GDScript file lists none, since all its names are visible.
    pub exports: Vec<Export>,
    /// Whether the file has an `import` or an `export` statement of JavaScript.
    pub is_es_module: bool,
    /// What the code outside `functions` uses, including the callbacks that are written there.
    pub load_time: Vec<Use>,
}

/// A function or a method.
#[derive(Debug)]
pub struct Function {
    /// The class or the object that has the function. The name is empty for a GDScript file's own class.
    pub owner: Option<String>,
    /// The function's name.
    pub name: String,
    /// The line that the function starts on, counted from 1.
    pub line: usize,
    /// The names of the parameters, without `self`. A destructuring pattern has its whole text as its name.
    pub parameters: Vec<String>,
    /// How the function is called.
    pub kind: FunctionKind,
    /// Whether Lua's `local` hides the function from other files.
    pub is_local: bool,
    /// Whether the function is declared `async`.
    pub is_async: bool,
    /// Whether the function returns or yields a value anywhere.
    pub returns_value: bool,
    /// What the body uses, in order.
    pub uses: Vec<Use>,
}

/// The way that a function is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FunctionKind {
    /// The function has no object of its own.
    Plain,
    /// The function is called on an object.
    Method,
    /// The function is called by reading a member of an object.
    Getter,
}

/// A name that is bound to something other than a function.
#[derive(Debug)]
pub struct Variable {
    /// The class or the object that has the member.
    pub owner: Option<String>,
    /// The variable's name.
    pub name: String,
    /// The first value.
    pub value: Operand,
    /// Whether Lua's `local` hides the variable from other files.
    pub is_local: bool,
}

/// One imported name, or an import that binds none.
#[derive(Debug)]
pub struct Import {
    /// The module as the file spells it.
    pub module: String,
    /// The export that is imported, or `None` for the whole module.
    pub member: Option<String>,
    /// The name that the import binds, which may be empty.
    pub local: String,
}

/// One exported name.
#[derive(Debug)]
pub struct Export {
    /// The name that other files use.
    pub name: String,
    /// The name within the file.
    pub local: String,
}

/// One thing that code does. A local variable appears as the reference that it was bound to, or not at all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Use {
    /// The value is read, other than to compute its own next value.
    Read(Reference),
    /// The target gets a new value.
    Assign(Reference, Operand),
    /// The target changes in place, or gets a value that depends on its old one.
    Update(Reference),
    /// A function is called with these arguments.
    Call(Reference, Vec<Operand>),
    /// The first reference is indexed by the second.
    Lookup(Reference, Reference),
    /// A string literal occurs.
    Text(String),
}

/// The outermost form of an expression.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operand {
    /// A string literal.
    Text(String),
    /// A number literal.
    Number(String),
    /// Any other literal that has no parts.
    Scalar,
    /// A name or a member.
    Reference(Reference),
    /// The result of calling this function or class.
    Call(Reference),
    /// A map or an enum, with those of its keys that are strings.
    Keys(Vec<String>),
    /// A class.
    Class,
    /// Anything else.
    Other,
}

/// A name, and the steps from it to one of its parts.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    /// A parameter, a name outside the function, or [`THIS`].
    pub root: String,
    /// The steps, from the outermost.
    pub steps: Vec<Step>,
}

/// One step of a [`Reference`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    /// `.name`
    Member(String),
    /// `["name"]`
    Key(String),
    /// An index that is a number or is computed.
    Item,
}

impl Step {
    /// Returns the name of the member or the key.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Member(name) | Self::Key(name) => Some(name),
            Self::Item => None,
        }
    }
}

impl Reference {
    /// Returns a reference without steps.
    pub fn new(root: &str) -> Self {
        Self { root: root.into(), steps: Vec::new() }
    }

    /// Returns the reference with these steps added.
    pub fn then(&self, steps: &[Step]) -> Self {
        Self { root: self.root.clone(), steps: [&self.steps, steps].concat() }
    }

    /// Returns the reference with at most its first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        Self { root: self.root.clone(), steps: self.steps.iter().take(length).cloned().collect() }
    }

    /// Returns the reference without its last step, or `None` if it has no step.
    pub fn parent(&self) -> Option<Self> {
        Some(self.prefix(self.steps.len().checked_sub(1)?))
    }

    /// Returns the reference up to its first [`Step::Item`].
    pub fn before_items(&self) -> Self {
        self.prefix(self.steps.iter().take_while(|step| **step != Step::Item).count())
    }

    /// Returns the `c` in `a.b.c`, or an empty string if the reference ends in an item.
    pub fn last_name(&self) -> &str {
        self.steps.last().map_or(&self.root, |step| step.name().unwrap_or_default())
    }

    /// Returns whether this refers to `whole` or to a part of it.
    pub fn is_within(&self, whole: &Self) -> bool {
        self.root == whole.root && self.steps.starts_with(&whole.steps)
    }
}

impl Use {
    /// Returns the reference that is read, changed or called.
    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Read(it) | Self::Assign(it, _) | Self::Update(it) | Self::Call(it, _) | Self::Lookup(it, _) => {
                Some(it)
            }
            Self::Text(_) => None,
        }
    }

    /// Returns the reference that is changed.
    pub fn target(&self) -> Option<&Reference> {
        self.reference().filter(|_| matches!(self, Self::Assign(..) | Self::Update(_)))
    }
}

impl Outline {
    /// Returns what the whole file uses.
    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.functions.iter().flat_map(|function| &function.uses).chain(&self.load_time)
    }

    /// Returns the top-level variable with this name.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.owner.is_none() && variable.name == name)
    }

    /// Returns the top-level names, each with whether it is local to the file.
    pub fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        let functions = self.functions.iter().filter(|it| it.owner.is_none()).map(|it| (&*it.name, it.is_local));
        functions.chain(self.variables.iter().filter(|it| it.owner.is_none()).map(|it| (&*it.name, it.is_local)))
    }
}
