//! Follows a map literal through its file, to tell whether a key that is added to it would reach the game.
//!
//! It does if the map is only stored, copied, exported, or picked out by a function in play. A call or a loop that is
//! not known may drop the key or fail on it.

use std::collections::HashMap;

use super::built_ins::BuiltIn;
use super::expr::{Call, Expr, Form};
use super::outline::{Outline, SiteId};

/// A chain of names that is longer than this is not followed.
const MAX_STEPS: usize = 200;

/// Where a map ends up. Of several ways, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Unused,
    /// Only this file's own functions read it.
    ReadInFile,
    /// Other files get it as it is.
    HandedOut,
    /// Something may make another value of it.
    Remade,
}

pub(super) struct Flow<'o, 'e, 'a> {
    outline: &'o Outline<'e, 'a>,
    /// By the arguments of [`follow`](Self::follow).
    known: HashMap<(SiteId, usize), Fate>,
    steps: usize,
    /// Whether any call spreads a map into keyword arguments, which fails on a key that is no parameter.
    spreads_keywords: bool,
}

impl<'o, 'e, 'a> Flow<'o, 'e, 'a> {
    pub fn new(outline: &'o Outline<'e, 'a>) -> Self {
        let spreads =
            |call: &Call| call.callee.last_name() != "dict" && call.keywords.iter().any(|it| it.key.is_none());
        let spreads_keywords =
            outline.sites.iter().any(|site| matches!(&site.here.expr.form, Form::Call(call) if spreads(call)));
        Self { outline, known: HashMap::new(), steps: 0, spreads_keywords }
    }

    /// The fate of a map that is `depth` lists or maps deep in the value at `id`.
    pub fn follow(&mut self, id: SiteId, depth: usize) -> Fate {
        if let Some(&fate) = self.known.get(&(id, depth)) {
            return fate;
        }
        if self.steps == MAX_STEPS {
            return Fate::Remade;
        }
        // A name that leads back to itself adds nothing.
        self.known.insert((id, depth), Fate::Unused);
        self.steps += 1;
        let fate = self.in_parent(id, depth);
        self.steps -= 1;
        self.known.insert((id, depth), fate);
        fate
    }

    fn in_parent(&mut self, id: SiteId, depth: usize) -> Fate {
        let outline = self.outline;
        // A name by itself is in an `export { ... }`.
        let Some((parent, form)) = outline.parent(id) else { return Fate::HandedOut };
        let is_in_play = depth == 0 && outline.is_in_function(id) && outline.expr(id).is_reference();
        match form {
            _ if outline.is_target(id) => Fate::Unused,
            _ if is_in_play && self.spreads_keywords => Fate::Remade,
            Form::Return(_) => self.returned(parent, depth),
            _ if is_in_play => Fate::ReadInFile,
            Form::List(_) => self.follow(parent, depth + 1),
            Form::Map(entries) => {
                // Entries are in the order of the file, and a map of many levels must not be searched for each.
                let start = outline.expr(id).span.start();
                let entry = entries[..entries.partition_point(|entry| entry.start <= start)].last();
                self.follow(parent, depth + usize::from(entry.is_none_or(|entry| entry.key.is_some())))
            }
            Form::Spread(_) => self.follow(parent, depth.saturating_sub(1)),
            Form::Sum(_) => self.follow(parent, depth),
            Form::Assign { target, .. } => self.assigned(parent, target, depth),
            Form::Part { of, .. } if outline.is_at(id, of) => self.indexed(parent, depth),
            Form::Call(call) => self.passed(id, parent, call, depth),
            // A loop or a pattern declares names for the parts of the value.
            Form::Other(parts) if parts.iter().any(|part| matches!(part.form, Form::Assign { .. })) => Fate::Remade,
            Form::Other(_) | Form::Operation { .. } if outline.sites[parent].parent.is_some() => {
                self.follow(parent, depth)
            }
            _ => Fate::ReadInFile,
        }
    }

    /// A function stands for what it returns.
    fn returned(&mut self, statement: SiteId, depth: usize) -> Fate {
        let outline = self.outline;
        let mut around = std::iter::successors(Some(statement), |&id| outline.sites[id].parent);
        match around.find(|&id| matches!(outline.expr(id).form, Form::Function(_))) {
            Some(function) => self.follow(function, depth),
            None => Fate::HandedOut,
        }
    }

    /// After `pack.levels = ...`, the uses of `pack` lead to the map too.
    fn assigned(&mut self, assignment: SiteId, mut target: &'e Expr<'a>, mut depth: usize) -> Fate {
        let outline = self.outline;
        let mut fate = if outline.declares_private_name(assignment) { Fate::Unused } else { Fate::HandedOut };
        if outline.is_used_as_value(assignment) {
            fate = fate.max(self.follow(assignment, depth));
        }
        loop {
            for &used in outline.uses_of(outline.sites[assignment].here.with(target)) {
                fate = fate.max(self.follow(used, depth));
            }
            let Form::Part { of, .. } = &target.form else { return fate };
            target = of;
            depth += 1;
        }
    }

    /// `part` takes an item, a member or a method of the value.
    fn indexed(&mut self, part: SiteId, depth: usize) -> Fate {
        let outline = self.outline;
        if let Some((call_site, Form::Call(call))) = outline.parent(part)
            && outline.is_at(part, &call.callee)
        {
            return self.through_built_in(call_site, depth);
        }
        // A loop or a pattern takes its parts at another place than where the value is named.
        if matches!(&outline.expr(part).form, Form::Part { of, .. } if !outline.expr(part).span.contains(of.span)) {
            return Fate::Remade;
        }
        let value = outline.scopes.resolve(outline.sites[part].here);
        let is_other_constant = depth > 0 && value.is_some_and(|value| matches!(value.expr.form, Form::Literal(_)));
        match depth {
            _ if is_other_constant || outline.expr(part).last_name() == "length" => Fate::Unused,
            0 => Fate::Remade,
            _ => self.follow(part, depth - 1),
        }
    }

    fn passed(&mut self, id: SiteId, call_site: SiteId, call: &Call, depth: usize) -> Fate {
        let outline = self.outline;
        let starts_play = depth == 0
            && matches!(outline.expr(id).form, Form::Part { .. })
            && outline.parent(call_site).is_none()
            && !self.spreads_keywords;
        if outline.is_at(id, &call.callee) {
            self.follow(call_site, depth)
        } else if starts_play {
            Fate::ReadInFile
        } else {
            self.through_built_in(call_site, depth)
        }
    }

    /// The value is the call's receiver or one of its arguments.
    fn through_built_in(&mut self, call_site: SiteId, depth: usize) -> Fate {
        let here = self.outline.sites[call_site].here;
        let Form::Call(call) = &here.expr.form else { return Fate::Remade };
        match self.outline.scopes.built_in(here, call).map(|(built_in, _)| built_in) {
            _ if ["len", "size", "indexOf", "findIndex"].contains(&&*call.callee.last_name()) => Fate::Unused,
            Some(BuiltIn::Pick) if depth > 0 => self.follow(call_site, depth - 1),
            Some(BuiltIn::MapWithIndex) if depth == 1 && call.arguments.first().is_some_and(spreads_its_argument) => {
                self.follow(call_site, depth)
            }
            Some(BuiltIn::Identity | BuiltIn::ShallowCopy | BuiltIn::DeepCopy | BuiltIn::Concat | BuiltIn::Slice)
            | Some(
                BuiltIn::List | BuiltIn::Tuple | BuiltIn::Values | BuiltIn::Map | BuiltIn::Object | BuiltIn::Filter,
            ) => self.follow(call_site, depth),
            _ => Fate::Remade,
        }
    }
}

/// Whether it is a function such as `(level) => ({ ...level, world: 1 })`.
fn spreads_its_argument(function: &Expr) -> bool {
    let Form::Function(function) = &function.form else { return false };
    let [Expr { form: Form::Return(returned), .. }] = &function.body[..] else { return false };
    let Form::Map(entries) = &returned.form else { return false };
    let is_argument =
        |value: &Expr| matches!(value.form, Form::Name(name) if function.parameters.first() == Some(&name));
    entries.iter().any(|entry| entry.key.is_none() && is_argument(&entry.value))
}
