//! Works out the `scripts`, `stubs` and `runtime` under which the game's files load.

use std::collections::BTreeSet;

use pargate_formats::source::outline::{Reference, Use};
use pargate_levels::words::is_among;

use super::code::{Code, FileId, ModuleSystem};
use super::dialect::Dialect;
use crate::init::draft::Setting;

const PYTHON_PACKAGES: &str = "pygame pygame_gui pygame_menu pyglet arcade pyxel pgzero pgzrun tkinter turtle curses \
    raylib pyray ursina kivy PIL playsound simpleaudio sdl2 OpenGL";
const NPM_PACKAGES: &str = "howler tone zzfx jsfxr pixi.js @pixi phaser three p5 konva canvas-confetti gsap animejs \
    kaboom kaplay excalibur @tweenjs";
/// The globals of libraries that a page usually loads from another server.
const LIBRARY_GLOBALS: &str = "Howl Howler Tone PIXI Phaser THREE Konva confetti gsap anime createjs jQuery $";
const BROWSER_GLOBALS: &str = "document window localStorage sessionStorage navigator location Image Audio AudioContext \
    requestAnimationFrame addEventListener alert";

/// `used` has the files whose names the module uses.
pub(super) fn settings(code: &Code, dialect: Dialect, used: &[FileId]) -> Vec<Setting> {
    let Some(&first) = used.first() else { return Vec::new() };
    let loaded = code.with_dependencies(used);
    let mut settings = Vec::new();
    let mut stubs = BTreeSet::new();
    let imports = loaded.iter().flat_map(|&file| {
        code.files[file].outline.imports.iter().filter(move |import| code.imported(file, &import.module).is_none())
    });
    match dialect {
        Dialect::Python => {
            let packages = imports.filter_map(|import| import.module.split('.').next());
            stubs.extend(packages.filter(|package| is_among(package, PYTHON_PACKAGES)));
        }
        Dialect::Lua if code.siblings(first).any(|file| uses_love(code, file)) => {
            stubs.insert("love");
            settings.push(Setting::new(
                "runtime",
                vec!["luajit"],
                "LÖVE runs on LuaJIT, and other versions of Lua differ.",
            ));
        }
        Dialect::Lua | Dialect::Godot3 | Dialect::Godot4 => {}
        Dialect::JavaScript | Dialect::BesideGlobals | Dialect::TypeScript => {
            stubs.extend(imports.filter_map(|import| npm_package(&import.module)));
            let page = code.page_of(first);
            let in_page = code.siblings(first).filter(|&file| page.is_some() && code.page_of(file) == page);
            let files: Vec<_> = loaded.iter().copied().chain(in_page).collect();
            let globals = undeclared_names(code, &files);
            stubs.extend(globals.iter().filter(|name| is_among(name, LIBRARY_GLOBALS)));
            let is_plain = |&&file: &&FileId| code.module_system(file) == Some(ModuleSystem::Script);
            let scripts = page.map_or_else(|| loaded.iter().filter(is_plain).copied().collect(), |page| vec![page]);
            let scripts: Vec<_> = scripts.into_iter().map(|file| code.files[file].name.as_str()).collect();
            if !scripts.is_empty() {
                settings.push(Setting::new(
                    "scripts",
                    scripts,
                    "These run before the module, which uses their globals.",
                ));
            } else if globals.iter().any(|name| is_among(name, BROWSER_GLOBALS)) {
                settings.push(Setting::new(
                    "scripts",
                    scripts,
                    "The game uses a browser's globals, which this provides.",
                ));
            }
        }
    }
    let why = "The game draws or plays sound with these, so the gate replaces them with inert objects.";
    settings.extend((!stubs.is_empty()).then(|| Setting::new("stubs", Vec::from_iter(stubs), why)));
    settings
}

fn uses_love(code: &Code, file: FileId) -> bool {
    let outline = &code.files[file].outline;
    outline.functions.iter().any(|function| function.owner.as_deref() == Some("love"))
        || outline.uses().filter_map(Use::reference).any(|reference| reference.root == "love")
}

/// Returns the package that an import is from, if it only draws or plays sound.
fn npm_package(module: &str) -> Option<&str> {
    let parts = if module.starts_with('@') { 2 } else { 1 };
    let end = module.match_indices('/').nth(parts - 1).map_or(module.len(), |(slash, _)| slash);
    is_among(module.split('/').next()?, NPM_PACKAGES).then(|| &module[..end])
}

/// Returns the names that these files use, and that none of them declares or imports.
fn undeclared_names<'c>(code: &'c Code, files: &[FileId]) -> BTreeSet<&'c str> {
    let outlines = || files.iter().map(|&file| &code.files[file].outline);
    let references = outlines().flat_map(|outline| outline.uses()).filter_map(Use::reference);
    let mut names: BTreeSet<_> = references.map(|it: &Reference| it.root.as_str()).collect();
    for outline in outlines() {
        let imported = outline.imports.iter().map(|import| import.local.as_str());
        for name in outline.names().map(|(name, _)| name).chain(imported) {
            names.remove(name);
        }
    }
    names
}

/// Returns the task for a Python file that starts its game loop when it is imported.
pub(super) fn loop_on_import(code: &Code, used: &[FileId]) -> Option<String> {
    let starts_loop = |&file: &FileId| {
        let mut references = code.files[file].outline.load_time.iter().filter_map(Use::reference);
        let is_loop = |it: &Reference| {
            is_among(it.last_name(), "main mainloop run flip")
                || it.parent().is_some_and(|it| it.last_name() == "event")
        };
        !references.clone().any(|it| it.root == "__name__") && references.any(is_loop)
    };
    let name = &code.files[code.with_dependencies(used).into_iter().find(starts_loop)?].name;
    Some(format!("importing {name} seems to start the game. Put its loop under `if __name__ == \"__main__\":`."))
}
