//! A crate's modules form no import circle, and each folder imports only those before it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const SOLVER: &str = "game search grid sokoban tiles board json";
const GATE: &str = "sanitize git sync interrupt schema rules gate explain lab init store report command properties";

type Module = Vec<String>;

/// Each module, with the source of its file up to its own tests.
fn modules(folder: &str) -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |path: &Path| {
        let steps = path.strip_prefix(&root).unwrap().with_extension("");
        steps.iter().map(|step| step.to_string_lossy().into_owned()).filter(|step| step != "mod").collect::<Module>()
    };
    let source = |path| std::fs::read_to_string(path).unwrap().split("\nmod tests {").next().unwrap().to_owned();
    let files = paths.filter(|path| path.is_file()).map(|path| (module(&path), source(path)));
    let is_layered = |step: &String| !["lib", "bin", "testing"].contains(&step.as_str()) && !step.ends_with("tests");
    files.filter(|(module, _)| module.iter().all(is_layered)).collect()
}

/// The modules that `module` declares, or names in its `use` lines.
fn imports(module: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let is_child = |other: &&Module| other.split_last().is_some_and(|(_, parent)| parent == module);
    let mut imports: BTreeSet<_> = all.keys().filter(is_child).cloned().collect();
    for statement in all[module].split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (stem, names) = statement.split_once('{').unwrap_or((statement, ""));
        for name in names.split([',', '}']).filter(|name| names.is_empty() || !name.trim().is_empty()) {
            let mut path = module.clone();
            for step in stem.split("::").chain([name.trim()]).filter(|step| !step.is_empty()) {
                match step {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(step.into()),
                }
            }
            let defining = (1..=path.len()).rev().map(|length| path[..length].to_vec()).find(|it| all.contains_key(it));
            imports.extend(defining.filter(|defining| defining != module));
        }
    }
    imports
}

#[test]
fn imports_flow_one_way() {
    assert_layered("crates/solver/src", SOLVER);
    assert_layered("crates/validate/src", GATE);
}

#[test]
fn the_reader_has_no_import_circle() {
    assert_no_circle("crates/formats/src");
    assert_no_circle("crates/levels/src");
}

/// Each module with those that it imports.
fn graph(folder: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let all = modules(folder);
    let graph: BTreeMap<_, _> = all.keys().map(|module| (module.clone(), imports(module, &all))).collect();
    assert!(graph.values().map(BTreeSet::len).sum::<usize>() > all.len(), "the imports were not understood");
    graph
}

fn assert_layered(folder: &str, order: &str) {
    let rank =
        |module: &Module| order.split(' ').position(|name| name == module[0]).expect("it has a place in the order");
    for (module, imports) in &graph(folder) {
        assert!(imports.iter().all(|import| rank(import) <= rank(module)), "{module:?} imports {imports:?}");
    }
    assert_no_circle(folder);
}

fn assert_no_circle(folder: &str) {
    let mut waiting = graph(folder);
    while let Some(leaf) = waiting.keys().find(|&it| waiting[it].iter().all(|it| !waiting.contains_key(it))).cloned() {
        waiting.remove(&leaf);
    }
    assert!(waiting.is_empty(), "these are in a circle, or import one: {:?}", waiting.keys());
}
