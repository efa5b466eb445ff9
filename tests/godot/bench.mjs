// Prints the table of docs/benchmarks.md. The peer is the demo's own rules, under a plain breadth-first search.
import { assertAgreement, bundledCases, figures, questionOf } from "./cases.mjs";
import { answer, engines } from "./engines.mjs";

const cases = bundledCases();
// The peer is slow, so it gets a sample.
const sokobans = cases.filter(({ kind }, index) => kind === "sokoban" && index % 10 === 0);
const table = {};

function measure(name, engine, asked, question) {
  const answers = answer(engine, asked.map(question));
  assertAgreement(asked, answers);
  table[name] = { ...figures(answers), Total: `${(answers.reduce((sum, { time }) => sum + time, 0) / 1e6).toFixed(1)} s` };
}

for (const engine of engines) measure(engine.name, engine, cases, questionOf);
measure("Sample", engines[0], sokobans, questionOf);
measure("Sample, plain BFS", engines[0], sokobans, ({ rows }) => ({ rules: "sokoban", level: rows }));
console.table(table);
