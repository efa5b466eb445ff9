// Holds the hints under a game's own rules to `pargate cases`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tsImport } from "tsx/esm/api";
import { createHinter } from "../../crates/embed/index.mjs";
import { casesOf, finish, pathOf, play, randomNumbers } from "./hints.mjs";

const SLICES = [0, 7, 300, undefined, Infinity];
const read = (path) => readFileSync(pathOf(path), "utf8");

/** Asks for each case both by its moves and by its state, of a new hinter and of one that has had the earlier cases. */
async function checkCases(path, levels, { hasLost = true } = {}) {
  const module = await (path.endsWith(".ts") ? tsImport(pathOf(path), import.meta.url) : import(pathOf(path)));
  const rules = module.default ?? module;
  const cases = casesOf(path, levels);
  assert.ok(cases.length > 2 * levels.length);
  assert.equal(cases.some(({ verdict }) => verdict === "unsolvable"), hasLost);
  const used = new Map(levels.map((level) => [level.id, createHinter(module, level)]));
  const levelsBefore = structuredClone(levels);

  for (const [index, expected] of cases.entries()) {
    const level = levels.find(({ id }) => id === expected.level);
    const searches = [createHinter(module, level), used.get(level.id)].flatMap((hinter) => [
      () => hinter.startHintAfter(expected.after, { restore() {} }),
      ...(rules.replay ? [] : [() => hinter.startHint(play(rules, level, expected.after))]),
    ]);
    // The order varies, since the second request to a hinter is answered from the first one's solution.
    for (const start of index % 2 === 0 ? searches : searches.reverse()) {
      const { verdict, steps, move } = finish(start(), SLICES[index % SLICES.length]);
      const context = `${JSON.stringify(expected)} got ${move}`;
      assert.deepEqual([verdict, steps], [expected.verdict, expected.steps], context);
      assert.ok(expected.moves.includes(move) || (move === null && expected.moves.length === 0), context);
    }
  }
  assert.deepEqual(levels, levelsBefore);
}

function randomGraphs({ seed, count, maxCost }) {
  const below = randomNumbers(seed);
  return Array.from({ length: count }, (_, index) => {
    const size = 3 + below(40);
    const edge = () => [below(size), maxCost ? below(maxCost + 1) : 1];
    const edges = Array.from({ length: size }, () => Array.from({ length: below(5) }, edge));
    const wins = [1 + below(size - 1)];
    // Each bound is a part of the true cost, and null where there is no way to win.
    const costs = edges.map((_, node) => (wins.includes(node) ? 0 : Infinity));
    for (let round = 0; round < size; round += 1) {
      for (const [node, out] of edges.entries()) {
        costs[node] = Math.min(costs[node], ...out.map(([next, cost]) => cost + costs[next]));
      }
    }
    const bounds = costs.map((cost) => (cost === Infinity ? [null, 0][below(2)] : below(cost + 1)));
    return { id: `graph-${index}`, edges, wins, bounds };
  });
}

test("graphs with costs, under `moves`", () =>
  checkCases("tests/rules/graph.mjs", randomGraphs({ seed: 1, count: 30, maxCost: 3 })));

test("graphs under `step`", () => checkCases("tests/rules/graph_steps.mjs", randomGraphs({ seed: 2, count: 10 })));

test("graphs under `replay`", () => checkCases("tests/rules/graph_replay.mjs", randomGraphs({ seed: 3, count: 30 })));

test("corridors under the default key", () =>
  checkCases("tests/rules/corridor.mjs", [
    { id: "plain", length: 9 },
    { id: "circle", length: 5, circle: true },
    { id: "walled", length: 4, walled: true },
    { id: "limited", length: 6, counter: true, limit: 8 },
  ]));

const firstLevels = (path, count) => {
  const file = JSON.parse(read(path));
  return (file.levels ?? file).slice(0, count);
};

test("the Rush Hour example", () =>
  checkCases("examples/rush-hour/rules.mjs", firstLevels("examples/rush-hour/levels.json", 3), { hasLost: false }));

test("the Klotski example", () =>
  checkCases("examples/klotski/rules.ts", firstLevels("examples/klotski/levels.json", 1), { hasLost: false }));

test("the ice Sokoban example", () => {
  const boards = read("examples/ice-sokoban/levels.txt").match(/(^ *#.*\n)+/gm).slice(0, 3);
  const levels = boards.map((board, index) => ({ id: `ice-${index}`, rows: board.trimEnd().split("\n") }));
  return checkCases("examples/ice-sokoban/rules.cjs", levels);
});
