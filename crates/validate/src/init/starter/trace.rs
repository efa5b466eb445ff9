//! Lists what a function does together with the functions that it calls, as if their bodies were inlined.

use pargate_formats::source::outline::{FunctionKind, Operand, Reference, THIS, Use};

use super::code::{Code, FileId, Routine};
use super::vocabulary;

const MAX_DEPTH: usize = 6;
/// No further call is followed once a trace is this long.
const MAX_USES: usize = 3000;

/// The uses, each with the file that it is written in. `this` and the parameters are those of the first function.
pub(super) type Trace = Vec<(FileId, Use)>;

/// Calls to `skipped`, and to functions that only draw or save, are not followed.
pub(super) fn of<'c>(code: &'c Code, routine: Routine<'c>, skipped: Option<Routine<'c>>) -> Trace {
    let arguments = routine.function.parameters.iter().map(|name| Some(Reference::new(name))).collect();
    let mut tracer = Tracer { code, skipped, inlined: Vec::new(), trace: Vec::new() };
    tracer.inline(Frame { routine, receiver: Some(Reference::new(THIS)), arguments }, 0);
    tracer.trace
}

struct Tracer<'c> {
    code: &'c Code,
    skipped: Option<Routine<'c>>,
    inlined: Vec<Frame<'c>>,
    trace: Trace,
}

/// One call, with what its object and its arguments refer to, where that is known.
#[derive(Clone, PartialEq)]
struct Frame<'c> {
    routine: Routine<'c>,
    receiver: Option<Reference>,
    arguments: Vec<Option<Reference>>,
}

impl Frame<'_> {
    fn translate(&self, reference: &Reference) -> Option<Reference> {
        let base = match self.routine.function.parameters.iter().position(|name| *name == reference.root) {
            Some(index) => self.arguments.get(index)?.as_ref()?,
            None if reference.root == THIS => self.receiver.as_ref()?,
            None => return Some(reference.clone()),
        };
        Some(base.then(&reference.steps))
    }

    fn translate_operand(&self, operand: &Operand) -> Operand {
        let Operand::Reference(reference) = operand else { return operand.clone() };
        self.translate(reference).map_or(Operand::Other, Operand::Reference)
    }

    fn translate_use(&self, used: &Use) -> Option<Use> {
        Some(match used {
            Use::Read(it) => Use::Read(self.translate(it)?),
            Use::Assign(it, value) => Use::Assign(self.translate(it)?, self.translate_operand(value)),
            Use::Update(it) => Use::Update(self.translate(it)?),
            Use::Call(it, arguments) => {
                Use::Call(self.translate(it)?, arguments.iter().map(|it| self.translate_operand(it)).collect())
            }
            Use::Lookup(table, key) => Use::Lookup(self.translate(table)?, self.translate(key)?),
            Use::Text(_) => used.clone(),
        })
    }
}

impl<'c> Tracer<'c> {
    fn inline(&mut self, frame: Frame<'c>, depth: usize) {
        if depth > MAX_DEPTH || self.trace.len() > MAX_USES || self.inlined.contains(&frame) {
            return;
        }
        self.inlined.push(frame.clone());
        for written in &frame.routine.function.uses {
            let Some(used) = frame.translate_use(written) else { continue };
            let callee = self.callee(frame.routine, written);
            let callee = callee.filter(|it| Some(*it) != self.skipped && !vocabulary::names_output(&it.function.name));
            let as_reference = |it: &Operand| if let Operand::Reference(it) = it { Some(it.clone()) } else { None };
            let arguments = if let Use::Call(_, all) = &used { all.iter().map(as_reference).collect() } else { vec![] };
            let receiver = used.reference().and_then(Reference::parent);
            self.trace.push((frame.routine.file, used));
            if let Some(routine) = callee {
                self.inline(Frame { routine, receiver, arguments }, depth + 1);
            }
        }
    }

    /// Returns the function that a use in `caller` runs. Types are unknown, so a method is found by its name.
    fn callee(&self, caller: Routine, used: &Use) -> Option<Routine<'c>> {
        let (reference, is_call) = match used {
            Use::Call(reference, _) => (reference, true),
            Use::Read(reference) if !reference.steps.is_empty() => (reference, false),
            _ => return None,
        };
        let mut found = self.code.named(reference.last_name(), caller.file);
        let is_imported = self.code.files[caller.file].outline.imports.iter().any(|it| it.local == reference.root);
        found.retain(|it| match it.function.owner {
            _ if (it.function.kind == FunctionKind::Getter) == is_call => false,
            None => reference.steps.is_empty() || is_imported,
            Some(_) => !reference.steps.is_empty(),
        });
        let is_on_this = reference.root == THIS && reference.steps.len() == 1;
        let is_in_own_class = |it: &Routine| it.file == caller.file && it.function.owner == caller.function.owner;
        found.into_iter().min_by_key(|it| is_in_own_class(it) != is_on_this)
    }
}
