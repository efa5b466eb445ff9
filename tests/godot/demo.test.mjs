// Gates the demo's levels, and plays the demo through its own buttons.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { engines, pargate, project, run } from "./engines.mjs";

/** Gates a copy of the demo by its own rules, which run in the engine. */
function gate(engine, folder) {
  appendFileSync(join(folder, "pargate.toml"), `runtime = [${JSON.stringify(engine.command)}]\n`);
  return pargate(["validate", "--allow-run", "--format", "json"], folder).levels;
}

/** Runs the actions with scripts/player.gd, and returns the demo's title and notice at each "look". */
function play(engine, actions) {
  const folder = project({ "actions.cfg": `[test]\nactions=${JSON.stringify(actions)}\n` });
  appendFileSync(join(folder, "project.godot"), '\n[autoload]\nPlayer="*res://scripts/player.gd"\n');
  const shown = run(engine, folder, ["--fixed-fps", "60"]).match(/(?<=^shows\t).*/gm);
  return shown.map((line) => line.replace(/\s+/g, " "));
}

for (const engine of engines) {
  const levels = gate(engine, project());

  test(`${engine.name}: the gate proves the demo's levels, and fails one when the game's rules change`, () => {
    assert.deepEqual(levels.map(({ status }) => status), ["ok", "ok", "ok", "ok"]);
    const folder = project();
    const file = join(folder, "demo/game.gd");
    writeFileSync(file, readFileSync(file, "utf8").replace('ICE := "~"', 'ICE := "_"'));
    // The audit of a level that fails is slow, so only the first level is checked.
    const levelsFile = join(folder, "demo/levels.gd");
    writeFileSync(levelsFile, readFileSync(levelsFile, "utf8").replace(/(?<=\n\t},\n).*/s, "]\n"));
    assert.deepEqual(gate(engine, folder).map(({ status }) => status), ["par-mismatch"]);
  });

  test(`${engine.name}: the hint button wins every level of the demo at its par`, () => {
    const shown = play(engine, levels.flatMap(() => ["follow", "look", "Next"]));
    assert.deepEqual(shown, levels.map(({ name, par }) => `${name} Moves: ${par} Par: ${par} Solved!`));
  });

  test(`${engine.name}: the demo says that a position is lost, until the move is undone`, () => {
    const pastTheGoal = ["ui_right", "ui_right", "ui_right", "tap 5,2", "wait", "look"];
    const shown = play(engine, [...pastTheGoal, "Undo", "Hint", "wait", "look", "Restart", "wait", "look"]);
    assert.match(shown[0], /Moves: 4 .* This position is lost/);
    assert.match(shown[1], /Moves: 3 .* Moves to go: 4/);
    assert.match(shown[2], /Moves: 0 .* Push each crate/);
  });
}
