// Compares the JSON schemas, under a real validator, with the gate. An editor must flag only what the gate refuses.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import Ajv from "ajv";
import jsonc from "jsonc-parser";
import toml from "smol-toml";

const readSchema = (name) => JSON.parse(readFileSync(`docs/${name}.schema.json`));
const compile = (name) => new Ajv({ strict: false }).compile(readSchema(name));
const fitsLevels = compile("levels");
const fitsConfig = compile("config");

const scratch = mkdtempSync(join(tmpdir(), "pargate-schema-"));
after(() => rmSync(scratch, { recursive: true }));

function write(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function gate(...flags) {
  const run = spawnSync("target/release/validate", ["--no-cache", "--budget", "1000", "--format", "json", ...flags]);
  return JSON.parse(run.stdout);
}

function readsLevels(path) {
  const { levels, errors } = gate(path);
  const isFaulty = (level) => level.findings.some((finding) => finding.severity === "error");
  return errors.length === 0 && !levels.some(isFaulty);
}

const configErrors = (text) => gate("--config", write("config.toml", text)).errors.filter((it) => it.code === "bad-config");

function filesOf(extension) {
  const below = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return ["tests/cases", "tests/release", "levels", "examples"].flatMap(below).filter((path) => path.endsWith(extension));
}

const ROWS = ["#####", "#@$.#", "#####"];

test("every level file that the gate reads fits the schema", () => {
  const accepted = filesOf(".json").filter(readsLevels);
  assert.ok(accepted.length > 20);
  for (const path of accepted) {
    assert.ok(fitsLevels(jsonc.parse(readFileSync(path, "utf8"))), `${path}: ${JSON.stringify(fitsLevels.errors)}`);
  }
});

test("the schema and the gate agree on each spelling of a level", () => {
  const valid = [
    { par: "1" }, { par: " 1 " }, { par: "1e0" }, { par: null }, { par: -1 }, { Par: 1 }, { min_moves: 1 },
    { kind: "Sokoban" }, { KIND: "SOKOBAN" }, { id: 7 }, { title: "One" }, { stars: [1, 2] },
    { solution: "R" }, { solution: "1(r)" }, { solution: "r*" }, { solution: ["r"] },
  ];
  const invalid = [{ par: -2 }, { par: 1.5 }, { par: "one" }, { PAR: true }, { kind: "sokobon" }, { solution: "east" }];
  for (const [fields, isValid] of [...valid.map((it) => [it, true]), ...invalid.map((it) => [it, false])]) {
    for (const board of [{ rows: ROWS }, { Map: ROWS.join("\n") }, { GRID: ROWS.map((row) => [...row]) }]) {
      const file = { worlds: [{ stages: { first: { ...fields, ...board } } }] };
      const answers = [readsLevels(write("levels.json", JSON.stringify(file))), fitsLevels(file)];
      assert.deepEqual(answers, [isValid, isValid], JSON.stringify(file));
    }
  }
});

test("a game's other data is left alone", () => {
  const file = { kind: "pack", tiles: ["wall.png"], levels: [{ rows: ROWS }], intro: { kind: "talk", lines: ["Push it"] } };
  assert.deepEqual([readsLevels(write("levels.json", JSON.stringify(file))), fitsLevels(file)], [true, true]);
});

test("the schema and the gate agree on each config", () => {
  const documented = readFileSync("docs/config.md", "utf8").match(/```toml\n(.*?)```/s)[1];
  const stored = filesOf("pargate.toml").map((path) => readFileSync(path, "utf8"));
  const valid = [
    documented, ...stored.filter((text) => configErrors(text).length === 0),
    'par-policy = "Exact"', 'expect = "PAR_MISMATCH"', 'max-slack = "12.5 %"', "max-slack = 3", 'rules = "Rules.MJS"',
    'rules = "rules.lua"', 'rules = "rules.gd"', 'rules = "rules.cts"', 'scripts = ["index.html"]', 'stubs = ["love"]',
    'legend = { X = "Box on goal" }', 'keys = { levels = ["a", "b"] }', 'point-order = "YX"', "level.7.spare-goals = true",
  ];
  const invalid = [
    "policy = 1", 'metric = "shoves"', 'expect = "ok"', "budget = -1", 'max-slack = "lots"', 'rules = "rules.rb"',
    "runtime = []", 'file.a.files = ["b"]', 'level.7.encoding = "utf-8"', 'keys.board = "a"', 'legend.X = "door"',
  ];
  for (const [text, isValid] of [...valid.map((it) => [it, true]), ...invalid.map((it) => [it, false])]) {
    assert.deepEqual([configErrors(text).length === 0, fitsConfig(toml.parse(text))], [isValid, isValid], text);
  }
});

test("the config's schema has every key that the gate offers in place of an unknown one", () => {
  const schema = readSchema("config");
  const tables = { "": schema, "keys.": schema.properties.keys, "level.7.": schema.definitions.Level };
  for (const [prefix, table] of Object.entries(tables)) {
    const [{ message }] = configErrors(`${prefix}unknown = 1`);
    const offered = [...message.split("expected")[1].matchAll(/`(.*?)`/g)].map((match) => match[1]);
    assert.deepEqual(Object.keys(table.properties).sort(), offered.sort());
  }
});
