// Prints the Godot table of docs/benchmarks.md. The baseline is rules/sokoban.gd under a plain breadth-first
// search.
import { assertAgreement, bundledCases, figures, questionOf } from "./cases.mjs";
import { answer, engines } from "./engines.mjs";

const cases = bundledCases();
// The baseline is slow, so it is compared on every tenth case only.
const sokobans = cases.filter(({ kind }, index) => kind === "sokoban" && index % 10 === 0);
const table = {};

function measure(name, engine, asked, question) {
  const answers = answer(engine, asked.map(question));
  assertAgreement(asked, answers);
  const seconds = answers.reduce((sum, { time }) => sum + time, 0) / 1e6;
  table[name] = { ...figures(answers), Total: `${seconds.toFixed(1)} s` };
}

for (const engine of engines) measure(engine.name, engine, cases, questionOf);
measure("Sample", engines[0], sokobans, questionOf);
measure("Sample, plain BFS", engines[0], sokobans, ({ rows }) => ({ rules: "sokoban", level: rows }));
console.table(table);
