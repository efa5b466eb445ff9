// Tests that a module or a request that breaks the contract gets an error and no hint, and does no harm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { createHinter } from "../../crates/embed/index.mjs";
import * as corridor from "../rules/corridor.mjs";
import misbehaving from "../rules/misbehaving.mjs";
import * as misbehavingSteps from "../rules/misbehaving_steps.mjs";
import { assertRefused, finish } from "./hints.mjs";

/** Checks the error for a hint from a state and from the moves, and that the state stays as it was. */
function checkFault(rules, level, message) {
  const state = rules.start(level);
  const look = () => inspect([state, state.b], { depth: Infinity });
  const before = look();
  assertRefused(() => finish(createHinter(rules, level).startHint(state)), "rules-failed", message);
  assert.equal(look(), before);
  assertRefused(() => finish(createHinter(rules, level).startHintAfter([])), "rules-failed", message);
}

const MOVES_FAULTS = {
  "moves-not-list": /`moves` must return a list of \[name, next\], and returned 1/,
  "move-shape": /a move must be .*, not 'up'/,
  "move-name": /not \[ 1, \{ n: 0 \} \]/,
  "negative-cost": /'up' costs -1/,
  "fraction-cost": /'up' costs 0.5/,
  "repeated-name": /two moves have the name "up"; give each/,
  "won-not-boolean": /`won` must return true or false/,
  "key-not-text": /`key` must return a string, and returned \[ 0 \]/,
  "bound-not-number": /`lowerBound` must return a number, and returned 'far'/,
  throws: /from the player's position: after `up up`, TypeError: .*null/,
  mutates: /a state was changed after it was made; `moves` must copy/,
  "mutates-and-undoes": /a state was changed after it was made/,
  "key-merges": /same key .*; `key` must include/,
  "bound-too-high": /the lower bound is 3, but a win costs only 2; `lowerBound` must/,
};
for (const [fault, message] of Object.entries(MOVES_FAULTS)) {
  test(`under \`moves\`: ${fault}`, () => checkFault(misbehaving, { fault }, message));
}

const STEP_FAULTS = {
  "nothing-to-change": /0 has nothing to change; export `replay = true`/,
  uncopyable: /private.*`replay = true`/,
  "shared-closure": /a copy of the state shares a part with the original.*`replay = true`/,
  global: /a copy of the state plays differently.*`replay = true`/,
  "inputs-not-names": /`inputs` must be a list of strings/,
  "returns-new-state": /returned a new one instead; .* export `moves`/,
  throws: /after `a a`, TypeError/,
  "key-omits": /same key .*; `key` must include/,
};
for (const [fault, message] of Object.entries(STEP_FAULTS)) {
  test(`under \`step\`: ${fault}`, () => checkFault(misbehavingSteps, { fault }, message));
}

test("the default key refuses a function", () =>
  checkFault(corridor, { length: 3, callback: true }, /engine\.dice\.roll/));

test("a `copy` that is too shallow is caught", () => {
  const rules = { ...corridor, copy: (state) => ({ ...state }) };
  checkFault(rules, { length: 3, counter: true }, /shares a part.*`copy` must copy all/);
});

test("a `start` that resets the player's own state is refused, and undone", () => {
  const game = { x: 0 };
  const hinter = createHinter({ ...corridor, start: () => Object.assign(game, { x: 0 }) }, { length: 5 });
  game.x = 3;
  assertRefused(() => finish(hinter.startHint(game)), "rules-failed", /resets one state.*`replay = true`/);
  assert.deepEqual(game, { x: 3 });
});

test("a function of the player's state is never called through a copy, unless it is a method or a constant", () => {
  const isOver = (x) => x === 5;
  const start = () => ({
    x: 0,
    isOver,
    won() {
      return this.isOver(this.x);
    },
  });
  const rules = { ...corridor, start, won: (state) => state.won(), key: ({ x }) => String(x) };
  assert.equal(finish(createHinter(rules, {}).startHint(start())).steps, 5);
  const state = { ...start(), onWin: () => assert.fail() };
  assertRefused(() => finish(createHinter(rules, {}).startHint(state)), "rules-failed", /its function `onWin`; export/);
});

test("what the rules throw is the error's cause, and the hinter goes on working", () => {
  const overflow = () => overflow() + 1;
  const cause = new Error("no floor");
  let fail;
  const step = (state, ...rest) => (state.x === 4 && fail ? fail() : corridor.step(state, ...rest));
  const hinter = createHinter({ ...corridor, step }, { length: 6 });

  fail = () => {
    throw cause;
  };
  const search = hinter.startHintAfter([]);
  assert.throws(() => finish(search), { name: "SolverError", cause });
  assert.throws(() => search.step(), { name: "SolverError", cause });
  fail = overflow;
  assertRefused(() => finish(hinter.startHintAfter([])), "rules-failed", /RangeError/);
  fail = undefined;
  assert.equal(finish(hinter.startHintAfter([])).steps, 6);
});

test("an unusable module, level or request is refused with its cause", () => {
  const run = (rules, level) => () => finish(createHinter(rules, level).startHintAfter([]));
  assertRefused(run(undefined, {}), "rules-failed", /does not export `start`, `won`, `moves` or `step`/);
  assertRefused(run({ ...corridor, inputs: undefined }, {}), "rules-failed", /`step` without `inputs`/);
  assertRefused(run({ ...corridor, start: async () => ({}) }, {}), "rules-failed", /`start` returned a promise/);
  assertRefused(run({ ...corridor, step: async () => {} }, {}), "rules-failed", /`step` returned a promise/);
  assertRefused(run(misbehaving, { fault: "no-start" }), "rules-failed", /returned undefined/);
  assertRefused(run(misbehaving, { fault: "start-throws" }), "rules-refused", /`start` refused the level: TypeError/);

  const hinter = createHinter(corridor, { length: 3 });
  assertRefused(() => hinter.startHint(), "bad-request", /needs the player's state/);
  assertRefused(() => hinter.startHintAfter("right"), "bad-request", /a list of move names/);
  assertRefused(() => hinter.startHintAfter([], { budget: -1 }), "bad-request", /the budget must be/);
  assertRefused(() => hinter.startHintAfter([]).step(NaN), "bad-request", /the slice must be/);
  assertRefused(() => hinter.startHintAfter(["right", "up"]).step(), "bad-moves", /move 2 of those played, 'up'/);
  assertRefused(() => hinter.startHintAfter(["left"]).step(), "bad-moves", /move 1/);
});
