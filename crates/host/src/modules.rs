//! Asks each rules module of a run what it exports, which decides how the run's files are read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pargate_levels::config::keys::Key;
use pargate_levels::config::rules::{Rules, RulesProgram};
use pargate_levels::discover::{Files, LevelModule};
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};

use crate::error::ModuleError;
use crate::gaps;
use crate::pool::ProcessPool;
use crate::process::{HostError, Process};
use crate::protocol::Request;

const REQUIRED_EXPORTS: [&str; 3] = ["start", "moves", "won"];

/// What a module provides.
struct Exports {
    /// Whether the module has rules. If not, it only builds levels, and the built-in rules play them.
    has_rules: bool,
    /// The levels that the module builds, if the run asked for them.
    levels: Option<BuiltLevels>,
}

struct BuiltLevels {
    json: String,
    /// Each level's value at `keys.requires`, if the host has looked it up.
    requires: Vec<serde_json::Value>,
}

/// Loads the run's rules modules, and adds the levels that they build to `files`.
///
/// A module that cannot be used adds an error, and the files that it would play are dropped. While any module has
/// [`gaps`], none is started.
pub fn load(files: &mut Files, processes: &ProcessPool) {
    // A module that cannot be used maps to `None`.
    let mut exports_by_rules: HashMap<Arc<Rules>, Option<Exports>> = HashMap::new();
    let level_modules = std::mem::take(&mut files.level_modules);
    let listed = level_modules.iter().map(|listing| (&listing.rules, Some(listing)));
    let played = files.files.iter().filter_map(|file| Some((file.settings.rules.as_ref()?, None)));
    let mut seen = HashSet::new();
    let modules: Vec<_> = listed.chain(played).filter(|&(rules, _)| seen.insert(rules)).collect();
    // Two configs may name one module with different settings.
    let mut paths = HashSet::new();
    let distinct = modules.iter().filter(|(rules, _)| paths.insert(&rules.path));
    let gaps: Vec<_> = distinct.flat_map(|(rules, _)| gaps::errors(rules)).collect();
    let is_unfinished = !gaps.is_empty();
    files.errors.extend(gaps);
    for (rules, asked_for_levels) in modules {
        files.other_inputs.push(rules.path.clone());
        let exports = (!is_unfinished).then(|| query(processes, rules, asked_for_levels)).transpose();
        let exports = exports.map_err(|error| files.errors.push(FileError::new(&rules.path, error)));
        exports_by_rules.insert(Arc::clone(rules), exports.ok().flatten());
    }

    for LevelModule { rules, settings, .. } in level_modules {
        let Some(Some(exports)) = exports_by_rules.get_mut(&rules) else { continue };
        // A module that builds levels does so from the source files around it, so those must not be read a second time.
        let is_its_source =
            |file: &File| file.origin == Origin::Scanned && file.settings.rules.as_ref() == Some(&rules);
        files.files.retain(|file| exports.levels.is_none() || !is_its_source(file));
        let into_file = |BuiltLevels { json, requires }| File::from_rules_levels(&rules, json, requires, settings);
        files.files.extend(exports.levels.take().map(into_file));
    }
    if exports_by_rules.values().all(Option::is_some) && files.files.is_empty() {
        files.errors.extend(files.error_if_no_levels.take());
    }
    files.files.retain_mut(|file| match file.settings.rules.as_ref().map(|rules| &exports_by_rules[rules]) {
        None => true,
        Some(Some(exports)) => {
            // The built-in rules play the levels of a module that has no rules.
            file.settings.rules.take_if(|_| !exports.has_rules);
            true
        }
        Some(None) => {
            files.other_inputs.push(file.source.path.clone());
            false
        }
    });
}

/// Starts a module, and checks what it exports.
///
/// `asked_for_levels` is `None` if the run only plays files by this module. Otherwise it says how the run came to list
/// the module as a source of levels. A module that the user named must export `levels`.
fn query(
    processes: &ProcessPool,
    rules: &Arc<Rules>,
    asked_for_levels: Option<&LevelModule>,
) -> Result<Exports, ModuleError> {
    let mut process = processes.take(rules)?;
    let has_levels = process.exports.has("levels");
    let has_rules = !has_levels || REQUIRED_EXPORTS.iter().any(|name| process.exports.has(name));
    if let Some(name) = REQUIRED_EXPORTS.into_iter().find(|name| has_rules && !process.exports.has(name)) {
        return Err(ModuleError::MissingExport(name));
    }
    if !has_levels && asked_for_levels.is_some_and(|listing| listing.origin == Origin::Named) {
        return Err(ModuleError::MissingExport("levels"));
    }
    process.set_limit_check(Some(processes.loading_limits()));
    let levels = asked_for_levels.filter(|_| has_levels).map(|listing| levels(&mut process, listing)).transpose();
    let levels = levels.map_err(|host_error| match host_error {
        HostError::Stopped(limit) => ModuleError::Stopped(limit),
        HostError::Refused(thrown) | HostError::Failed { thrown, .. } => ModuleError::NotListed(thrown),
    })?;
    if has_rules {
        processes.give_back(rules, process);
    }
    Ok(Exports { has_rules, levels })
}

fn levels(process: &mut Process, listing: &LevelModule) -> Result<BuiltLevels, HostError> {
    let has_built_in_host = matches!(listing.rules.program, RulesProgram::Module { .. });
    let path = listing.settings.keys.path(Key::Requires).filter(|_| has_built_in_host);
    let reply = process.ask(&Request::Levels { lookup: path.map(|path| path.split('.').collect()) })?;
    let levels = reply.levels.ok_or_else(|| process.protocol_error("it has no `levels`"))?;
    Ok(BuiltLevels { json: serde_json::to_string(&levels).expect("it is JSON already"), requires: reply.looked_up })
}
