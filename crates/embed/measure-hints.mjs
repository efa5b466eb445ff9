// Prints how long the default slices of a hint take, for the last level of a game. docs/embedding.md has the results.
// Usage: npx tsx crates/embed/measure-hints.mjs RULES LEVELS.json

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createHinter } from "./index.mjs";

const [rulesPath, levelsPath] = process.argv.slice(2);
const rules = await import(pathToFileURL(rulesPath).href);
const level = JSON.parse(readFileSync(levelsPath, "utf8")).at(-1);

const search = createHinter(rules, level).startHint(rules.start(level));
/** @type {number[]} */
const times = [];
let hint = null;
while (hint === null) {
  const before = performance.now();
  hint = search.step();
  times.push(performance.now() - before);
}
times.sort((one, other) => one - other);
const [median, high, longest] = [0.5, 0.95, 1].map((rank) => times[Math.floor(rank * (times.length - 1))].toFixed(1));
console.log(hint, `${times.length} slices: median ${median} ms, 95th percentile ${high} ms, longest ${longest} ms`);
