// Runs the GDScript suites in scripts/ with each engine, and checks that every test in them ran.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { engines, project, run } from "./engines.mjs";

const folder = project({ "autoload.gd": "extends Node\n" });
// In a type annotation, Godot prefers a game's autoload to one of the addon's constants with the same name.
const autoloads = ["Game", "Objects", "Parts", "Replay"].map((name) => `${name}="*res://autoload.gd"\n`);
appendFileSync(join(folder, "project.godot"), `\n[autoload]\n${autoloads.join("")}`);
const suites = readdirSync(join(folder, "scripts")).filter((name) => name.endsWith("_test.gd"));

for (const engine of engines) {
  for (const suite of suites) {
    test(`${engine.name} passes ${suite}`, () => {
      const written = readFileSync(join(folder, "scripts", suite), "utf8").match(/(?<=^func )test_\w+/gm);
      const ran = run(engine, folder, ["-s", `scripts/${suite}`]).match(/(?<=^ran )\w+/gm);
      assert.deepEqual(new Set(ran), new Set(written));
    });
  }
}
