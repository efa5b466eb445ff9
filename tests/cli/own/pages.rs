//! Tests of `scripts`, which runs a page or plain scripts among stubs of the browser.

use super::{results, with_module};
use crate::game::Game;

/// A module for a page whose `load(level)` and `press(input)` play the counting game in the globals `total` and `goal`.
const MODULE: &str = "export const replay = true, inputs = ['add', 'double'];
    export const start = (level) => load(level), step = (_, input) => press(input);
    export const key = () => String(total), won = () => total === goal;";

const COUNTING: &str = "let total, goal;
    function load(level) { total = 1; goal = level.goal; }
    const next = (input) => Math.min(input === 'add' ? total + 1 : total * 2, 12);";

/// Returns the counting game with this markup after its first script. The level takes 4 moves.
fn page(markup: &str) -> Game {
    with_module("rules.mjs", MODULE, r#"[{"par": 4, "goal": 10}]"#)
        .with("pargate.toml", "rules = 'rules.mjs'\nscripts = ['www/index.html']")
        .with("www/index.html", format!("<!doctype html>\n<script>{COUNTING}</script>\n{markup}"))
}

fn script(code: &str) -> Game {
    page(&format!("<script>{code}</script>"))
}

fn assert_passes(game: &Game) {
    let output = game.validate("--allow-run");
    assert!(output.code == 0 && output.stdout.starts_with("1 level ok") && output.stderr.is_empty(), "{output}");
}

fn assert_says(game: &Game, code: i32, phrases: &[&str]) {
    let output = game.validate("--allow-run");
    let count = |phrase: &&str| output.to_string().matches(phrase).count();
    assert!(output.code == code && phrases.iter().all(|phrase| count(phrase) == 1), "{phrases:?}: {output}");
}

#[test]
fn a_page_runs_its_scripts_as_a_browser_would() {
    let game = page(
        "<body onload='order.push(\"onload\")'><canvas id=board></canvas>
         <script type=module>import { name } from './name.js'; order.push(name);</script>
         <script defer src='/deferred.js?v=2'></script>
         <SCRIPT src='js/first.js'></SCRIPT>
         <script src='https://example.invalid/library.js'></script>
         <script type='application/json'>not code</script><script nomodule>not code</script>
         <!-- <script>not code</script> -->
         <script>
           board.getContext('2d').fillRect(0, 0, innerWidth, window.innerHeight);
           const saved = JSON.parse(localStorage.getItem('saved') || '{}');
           document.addEventListener('DOMContentLoaded', async () => order.push(await (await fetch('word.json')).json()));
           function press(input) {
             if (order.join() !== 'first,module,deferred,onload,fetched') throw new Error(order.join());
             while (board.firstChild) board.removeChild(board.firstChild);
             total = next(input);
           }
         </script>",
    )
    .with("www/name.js", "export const name = 'module';")
    .with("www/package.json", r#"{"type": "module"}"#)
    .with("www/deferred.js", "order.push('deferred');")
    .with("www/js/first.js", "var order = ['first'];")
    .with("www/word.json", r#""fetched""#);
    assert_passes(&game);
    assert_eq!(game.report("--allow-run")["stubs"], serde_json::json!(["board"]));
}

#[test]
fn timers_and_promises_run_to_rest_after_each_input() {
    for code in [
        "function press(input) { setTimeout(() => requestAnimationFrame(() => (total = next(input))), 900); }",
        "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
         async function press(input) { await sleep(50); await new Audio('a.ogg').play(); total = next(input); }",
        "function press(input) {
           let left = 500;
           const id = setInterval(() => { if (--left === 0) { clearInterval(id); total = next(input); } }, 10);
         }",
        // A win that only lasts for part of a move is none.
        "function press(input) { const end = next(input); total = goal; setTimeout(() => (total = end), 1000); }",
    ] {
        assert_passes(&script(code));
    }
}

#[test]
fn an_endless_loop_finishes_each_move_and_then_stops() {
    let by_frames = "let move;
        function press(input) { move ??= { end: next(input), frames: 25 }; }
        (function frame() {
          if (move && --move.frames === 0) [total, move] = [move.end];
          requestAnimationFrame(() => frame());
        })();";
    let by_time = "let move;
        function press(input) { move ??= { end: next(input), due: Date.now() + 1500 }; }
        setInterval(() => { if (move && new Date() >= move.due) [total, move] = [move.end]; }, 100);";
    for code in [by_frames, by_time] {
        assert_eq!(results(&script(code), ""), ["1 ok 4"]);
    }
}

#[test]
#[cfg(unix)]
fn no_other_user_can_read_the_copy_of_a_pages_scripts() {
    let check = "import { statSync } from 'node:fs'; import { dirname } from 'node:path';
        if (statSync(dirname(process.argv[1])).mode & 0o077) throw new Error('the folder is not private');";
    let game = script("function press(input) { total = next(input); }");
    assert_passes(&game.with("rules.mjs", format!("{check}{MODULE}")));
}

#[test]
fn a_module_can_press_keys() {
    let press = "const press = (key) => void dispatchEvent(new KeyboardEvent('keydown', { key }));";
    for listen in ["addEventListener('keydown', onKey)", "document.onkeydown = onKey", "window.onkeydown = onKey"] {
        let on_key = "function onKey(event) { event.preventDefault(); total = next(event.key); }";
        assert_passes(&script(&format!("{press} {on_key} {listen}")));
    }
}

#[test]
fn a_timer_that_goes_on_to_the_next_level_is_pointed_out() {
    let code = "function press(input) { total = next(input); if (total === goal) setTimeout(load, 900, { goal }); }";
    assert_says(&script(code), 1, &["`won` was true until a timer ran"]);
}

#[test]
fn a_long_timer_runs_too_and_gets_a_warning() {
    let game = script("function press(input) { setTimeout(() => (total = next(input)), 30000); }");
    assert_says(&game, 0, &["warning: a timer of over a second changed the key"]);
}

#[test]
fn a_step_gets_its_timers_and_its_files_without_a_page() {
    let source = "import { readFile } from 'node:fs/promises';
        export const start = async () => ({ n: Number(await readFile('first', 'utf8')) }), inputs = ['up', 'leap'];
        export const step = (s, input) => void (input === 'up' ? s.n++ : setTimeout(() => (s.n = 4), 50));
        export const won = (s) => s.n === 4;";
    assert_eq!(results(&with_module("rules.mjs", source, r#"[{"par": 1}]"#).with("first", "0"), ""), ["1 ok 1"]);
}

#[test]
fn a_stub_that_is_only_tested_while_the_page_loads_is_named() {
    let code = "const isHard = document.getElementById('hard').checked, query = new URLSearchParams(location.search);
        function press(input) { total = next(input); }";
    assert_says(&script(code), 0, &["stubs read: document.getElementById().checked)"]);
}

#[test]
fn a_class_that_extends_a_stub_has_its_own_fields_unset_until_it_sets_them() {
    let source = "class Scene extends Phaser.Scene { play(input) {
          this.add.text(input);
          if (input === 'take') this.hasKey = true; else if (this.hasKey) this.isOut = true;
        } room = 1; }
        export const start = () => new Scene(), inputs = ['take', 'leave'], won = (scene) => Boolean(scene.isOut);
        export const step = (scene, input) => scene.play(input);";
    let game = with_module("rules.mjs", source, r#"[{"par": 2}]"#);
    assert_eq!(results(&game.with("pargate.toml", "rules = 'rules.mjs'\nstubs = ['Phaser']"), ""), ["1 ok 2"]);
}

#[test]
fn a_failure_in_a_page_has_its_line_and_its_cure() {
    assert_says(&script("\nlet = = 1;"), 2, &["SyntaxError", "www/index.html:6"]);
    assert_says(&script("new Phaser.Game();"), 2, &["add \"Phaser\" to `stubs`", "www/index.html:5"]);
    assert_says(&page("<script src=gone.js></script>"), 2, &["add \"gone.js\" to `stubs`"]);
    assert_says(&script("while (document.querySelector('p')) {}"), 2, &["a loop that never ends"]);
    let unseen = "function press(input) { total = next(input); (async () => null.sound)(); }";
    assert_says(&script(unseen), 2, &["TypeError"]);
    assert_says(&script("const press = () => new Promise(() => {});"), 2, &["still pending"]);
    assert_says(&script("").with("pargate.toml", "rules = 'rules.mjs'\nscripts = ['a.js']"), 2, &["the script `a.js`"]);

    let game =
        page("<script src=gone.js></script><script>new Phaser.Game(); press = (it) => total = next(it);</script>");
    let stubs = "stubs = ['gone.js', 'Phaser']";
    assert_passes(&game.with("pargate.toml", format!("rules = 'rules.mjs'\nscripts = ['www/index.html']\n{stubs}")));
}

#[test]
fn a_stub_that_silently_removes_a_move_is_caught() {
    let code = "const LIMIT = document.body.clientWidth / 16;
        function press(input) { if (input === 'add' || total < LIMIT) total = next(input); }";
    assert_says(&script(code), 2, &["play depends on the value of the stub `document.body.clientWidth`"]);
    let endless = "function press() { if (!(total >= innerWidth)) total -= 1; else total = goal; }";
    assert_says(&script(endless), 2, &["play depends on the value of the stub `innerWidth`"]);
    for tool in ["solve", "hint", "trace", "cases"] {
        let output = script(code).pargate(&format!("{tool} --allow-run levels.json"));
        assert!(output.code == 2 && output.to_string().contains("document.body.clientWidth"), "{tool}: {output}");
    }
}
