//! Tests of the imports that only a bundler or the game's engine would otherwise load.

use super::{results, with_module};
use crate::game::Game;

const TEN: &str = r#"[{"par": 4, "goal": 10}]"#;
const MOVES: &str = "(n) => [['add', n + 1], ['double', 2 * n]]";

/// Returns the counting game as an ES module, which runs `prelude` first.
fn es_module(prelude: &str) -> Game {
    let rules = format!("export const start = () => 1, moves = {MOVES}, won = (n, level) => n === level.goal;");
    with_module("src/rules.mjs", &format!("import assert from 'node:assert';\n{prelude}\n{rules}"), TEN)
}

#[test]
fn an_asset_gives_its_path_and_data_gives_its_content() {
    let game = es_module(
        "import hero from './art/hero.PNG'; import tune from '/tune.ogg?url'; import './style.css';
         import text from './rows.txt?raw'; import data, { size } from './data.json';
         assert.deepEqual([hero, tune, text, data, size], ['src/art/hero.PNG', 'tune.ogg', '#@', { size: 2 }, 2]);",
    );
    let game = game.with("src/rows.txt", "#@").with("src/data.json", r#"{"size": 2}"#);
    assert_eq!(results(&game, ""), ["1 ok 4"]);

    let source = format!(
        "require('node:assert').equal(require('./hero.png'), 'hero.png');
         module.exports = {{ start: () => 1, moves: {MOVES}, won: (n) => n === 10 }};"
    );
    assert_eq!(results(&with_module("rules.cjs", &source, TEN).with("hero.png", "\u{89}PNG"), ""), ["1 ok 4"]);
}

#[test]
fn stubs_replace_packages_and_the_games_own_files() {
    let game = es_module(
        "import { Howl } from 'howler'; import * as pixi from 'pixi.js/legacy'; import { beep } from './audio.js';
         new Howl().play(); pixi.Sprite.from('hero').x = 1; beep();",
    );
    let config = "rules = 'src/rules.mjs'\nstubs = ['howler', 'pixi.js', 'src/audio.js']";
    assert_eq!(results(&game.with("pargate.toml", config), ""), ["1 ok 4"]);

    let source = format!(
        "const {{ Howl }} = require('howler'); new Howl().play();
         module.exports = {{ start: () => 1, moves: {MOVES}, won: (n) => n === 10 }};"
    );
    let game = with_module("rules.cjs", &source, TEN).with("pargate.toml", "rules = 'rules.cjs'\nstubs = ['howler']");
    assert_eq!(results(&game, ""), ["1 ok 4"]);
}

#[test]
fn a_stubs_constants_can_name_keys_in_python() {
    let source = "import pygame\nfrom pygame.locals import *\nBUTTONS = {K_a: 1, K_b: 2}\n\
        inputs = {'add': pygame.K_a, 'double': pygame.K_b}\nstart = lambda _: [1]\nwon = lambda state: state == [10]\n\
        def step(state, name):\n state[0] += 1 if BUTTONS[inputs[name]] == 1 else state[0]\n";
    let game = with_module("rules.py", source, TEN).with("pargate.toml", "rules = 'rules.py'\nstubs = ['pygame']");
    assert_eq!(results(&game, ""), ["1 ok 4"]);
}

#[test]
fn an_import_that_fails_names_its_cure_once() {
    let plain = |game: Game| game.with("src/game.js", "function play() {}");
    let python = |source: &str| with_module("rules.py", source, TEN);
    let main_loop = "import pygame\nwhile True:\n pygame.display.flip()";
    for (game, cause, cure) in [
        (plain(es_module("import { play } from './game.js';")), "'play'", "add it to `scripts`"),
        (plain(es_module("import './game.js'; play();")), "play is not defined", "add that to `scripts`"),
        (plain(es_module("import './game';")), "Cannot find module", "install tsx"),
        (es_module("import 'howler';"), "Cannot find package", "add \"howler\" to `stubs`"),
        (es_module("document.title = 'Game';"), "document is not defined", "set `scripts`"),
        (es_module("export const = 1;"), "SyntaxError", "src/rules.mjs:2"),
        (python("import no_such_engine.mixer"), "No module named", "add \"no_such_engine\" to `stubs`"),
        (python(main_loop).with("pargate.toml", "rules = 'rules.py'\nstubs = ['pygame']"), "never ends", "__name__"),
        (python("").with("pargate.toml", "rules = 'rules.py'\nscripts = []"), "`scripts` is set", "remove that"),
        (python("import os, sys\nprint('last words', file=sys.stderr)\nos._exit(1)"), "without a reply", "last words"),
    ] {
        let output = game.validate("--allow-run");
        let text = output.to_string();
        assert!(output.code == 2 && [cause, cure].iter().all(|it| text.matches(it).count() == 1), "{cause}: {output}");
    }
}
