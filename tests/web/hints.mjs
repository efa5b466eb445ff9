// Helpers for the tests of hints under a game's own rules.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const pathOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Returns what `pargate cases` says of some levels under a rules module. */
export function casesOf(rulesPath, levels, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "pargate-"));
  try {
    writeFileSync(join(folder, "levels.json"), JSON.stringify(levels));
    writeFileSync(join(folder, "pargate.toml"), `rules = ${JSON.stringify(pathOf(rulesPath))}`);
    const args = ["cases", "--allow-run", ...flags, "levels.json"];
    return JSON.parse(execFileSync(pathOf("target/release/pargate"), args, { cwd: folder, encoding: "utf8" })).cases;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Steps a search to its end, and calls `between` after each slice that does not end it. */
export function finish(search, slice, between = () => {}) {
  for (;;) {
    const hint = search.step(slice);
    if (hint !== null) return hint;
    between();
  }
}

/** Plays moves from a level's start as a game would, and returns the state. */
export function play(rules, level, names) {
  let state = rules.start(level);
  for (const name of names) {
    if (rules.step) rules.step(state, name, level);
    else [, state] = [...rules.moves(state, level)].find((move) => move[0] === name);
  }
  return state;
}

/** Checks that a call throws a `SolverError` with this code and a matching message. */
export const assertRefused = (call, code, message) => assert.throws(call, { name: "SolverError", code, message });

/** Returns a seeded generator of whole numbers below a limit. */
export function randomNumbers(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
