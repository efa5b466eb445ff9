//! Asks each module of a run what it offers, which decides how the run's files are read.

use std::collections::HashMap;
use std::sync::Arc;

use pargate_levels::config::rules::Rules;
use pargate_levels::discover::{Files, Listing};
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};

use super::failure::Unusable;
use super::hosts::Hosts;
use super::process::{Mishap, Process};
use super::protocol::Request;

const NEEDED: [&str; 3] = ["start", "moves", "won"];

struct Offer {
    /// If not, its levels are for the built-in rules.
    has_rules: bool,
    /// As a JSON list, if they were asked for.
    levels: Option<String>,
}

/// Adds the levels that modules build. A module that cannot be used adds an error, and its files are dropped.
pub(crate) fn complete(files: &mut Files, hosts: &Hosts) {
    let mut offers: HashMap<Arc<Rules>, Option<Offer>> = HashMap::new();
    let listings = std::mem::take(&mut files.listings);
    let listed = listings.iter().map(|listing| (&listing.rules, Some(listing.origin)));
    let played = files.files.iter().filter_map(|file| Some((file.settings.rules.as_ref()?, None)));
    for (rules, asked_for_levels) in listed.chain(played) {
        offers.entry(Arc::clone(rules)).or_insert_with(|| {
            files.other_inputs.push(rules.path.clone());
            let offer = ask(hosts, rules, asked_for_levels);
            offer.map_err(|unusable| files.errors.push(FileError::new(&rules.path, unusable))).ok()
        });
    }

    for Listing { rules, settings, .. } in listings {
        let Some(Some(offer)) = offers.get_mut(&rules) else { continue };
        // The source files around such a module are what it builds its levels from.
        let is_its_source =
            |file: &File| file.origin == Origin::Scanned && file.settings.rules.as_ref() == Some(&rules);
        files.files.retain(|file| offer.levels.is_none() || !is_its_source(file));
        files.files.extend(offer.levels.take().map(|json| File::listed(&rules, json, settings)));
    }
    if offers.values().all(Option::is_some) && files.files.is_empty() {
        files.errors.extend(files.if_nothing_is_listed.take());
    }
    files.files.retain_mut(|file| match file.settings.rules.as_ref().map(|rules| &offers[rules]) {
        None => true,
        Some(Some(offer)) => {
            file.settings.rules.take_if(|_| !offer.has_rules);
            true
        }
        Some(None) => {
            files.other_inputs.push(file.source.path.clone());
            false
        }
    });
}

fn ask(hosts: &Hosts, rules: &Arc<Rules>, asked_for_levels: Option<Origin>) -> Result<Offer, Unusable> {
    let mut process = hosts.take(rules)?;
    let has_levels = process.exports("levels");
    let has_rules = !has_levels || NEEDED.iter().any(|name| process.exports(name));
    if let Some(name) = NEEDED.into_iter().find(|name| has_rules && !process.exports(name)) {
        return Err(Unusable::Lacks(name));
    }
    if !has_levels && asked_for_levels == Some(Origin::Named) {
        return Err(Unusable::Lacks("levels"));
    }
    process.set_guard(Some(hosts.loading_guard()));
    let levels = (has_levels && asked_for_levels.is_some()).then(|| levels(&mut process)).transpose();
    let levels = levels.map_err(|mishap| match mishap {
        Mishap::Stopped(limit) => Unusable::Stopped(limit),
        Mishap::Refused { message, stack } | Mishap::Failed { message, stack, .. } => {
            Unusable::NotListed { message, stack }
        }
    })?;
    if has_rules {
        hosts.give_back(rules, process);
    }
    Ok(Offer { has_rules, levels })
}

fn levels(process: &mut Process) -> Result<String, Mishap> {
    let levels = process.ask(&Request::Levels)?.levels.ok_or_else(|| process.misfit("it has no `levels`"))?;
    Ok(serde_json::to_string(&levels).expect("it is JSON already"))
}
