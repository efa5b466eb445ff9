// Tests how a hint under a game's own rules shares its time and its objects with the running game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { _internal, createHinter, hint, parseBoard } from "../../crates/embed/index.mjs";
import * as corridor from "../rules/corridor.mjs";
import * as cube from "../rules/cube.mjs";
import * as replayed from "../rules/graph_replay.mjs";
import { assertRefused, finish, play } from "./hints.mjs";

const solved = (steps, move) => ({ verdict: "solved", steps, move });
const LOST = { verdict: "unsolvable", steps: null, move: null };
const UNDECIDED = { verdict: "undecided", steps: null, move: null };

/** The corridor under `moves`. A next state shares `room` with its parent. */
const pureCorridor = {
  start: ({ length }) => ({ x: 0, room: { ends: [length] } }),
  moves: (state) => [["left", { ...state, x: Math.max(state.x - 1, 0) }], ["right", { ...state, x: state.x + 1 }]],
  won: ({ x, room }) => x === room.ends[0],
};

// This test is first, since the memory that another test has freed would hide a leak.
test("hints that fail or are cancelled leave no memory behind", () => {
  const padding = " ".repeat(1 << 16);
  const moves = (state) => (state.x === 12 ? null.moves : pureCorridor.moves(state));
  const hinter = createHinter({ ...pureCorridor, moves, key: ({ x }) => x + padding }, { length: 99 });
  const round = () => {
    const cancelled = hinter.startHintAfter([]);
    assert.equal(cancelled.step(1), null);
    cancelled.cancel();
    assertRefused(() => finish(hinter.startHintAfter([])), "rules-failed", /TypeError/);
  };
  round();
  const bytes = _internal.wasm.memory.buffer.byteLength;
  for (let count = 0; count < 30; count += 1) round();
  assert.equal(_internal.wasm.memory.buffer.byteLength, bytes);
});

test("winnable, lost and out of budget are three answers", () => {
  const ask = (level, budget) => finish(createHinter(corridor, level).startHint(corridor.start(level), { budget }));
  assert.deepEqual(ask({ length: 50 }), solved(50, "right"));
  assert.deepEqual(ask({ length: 0 }), solved(0, null));
  assert.deepEqual(ask({ length: 50, walled: true }), LOST);
  assert.deepEqual(ask({ length: 50, walled: true }, 20), UNDECIDED);
  assert.deepEqual(ask({ length: 5, walled: true, counter: true }, 3000), UNDECIDED);

  const hinter = createHinter(corridor, { length: 50 });
  assert.deepEqual(finish(hinter.startHintAfter([], { budget: 20 })), UNDECIDED);
  assert.deepEqual(finish(hinter.startHintAfter([], { budget: Infinity })), solved(50, "right"));
});

test("a search whose keys outgrow the memory limit is undecided", () => {
  const padding = " ".repeat(1 << 20);
  const rules = { start: () => 0, moves: (n) => [["on", n + 1]], won: (n) => n === 1000, key: (n) => n + padding };
  assert.deepEqual(finish(createHinter(rules, {}).startHintAfter([]), Infinity), UNDECIDED);
});

test("a hint runs in slices, can be cancelled, and needs no new search while it is followed", () => {
  for (const rules of [corridor, pureCorridor]) {
    const level = { length: 600 };
    const hinter = createHinter(rules, level);
    const cancelled = hinter.startHint(rules.start(level));
    assert.equal(cancelled.step(50), null);
    cancelled.cancel();
    assert.equal(cancelled.step(Infinity), null);

    let slices = 0;
    assert.deepEqual(finish(hinter.startHint(rules.start(level)), 50, () => (slices += 1)), solved(600, "right"));
    assert.ok(slices > 10);
    for (const x of [1, 2, 300, 299, 599]) {
      const moves = Array(x).fill("right");
      assert.deepEqual(hinter.startHint(play(rules, level, moves)).step(0), solved(600 - x, "right"));
      assert.deepEqual(hinter.startHintAfter(moves).step(0), solved(600 - x, "right"));
    }
  }
});

test("several hints run at once, even if the module keeps its level to itself", () => {
  let end;
  const start = (level) => ((end = level.length), { x: 0 });
  const rules = { ...corridor, start, won: ({ x }) => x === end };
  const [near, far] = [200, 300].map((length) => createHinter(rules, { length }));
  const searches = [near.startHint({ x: 5 }), far.startHint({ x: 5 }), near.startHint({ x: 250 })];
  const rounds = Array.from({ length: 400 }, () => searches.map((search) => search.step(20)));
  assert.deepEqual(rounds.at(-1), [solved(195, "right"), solved(295, "right"), solved(50, "left")]);
});

test("the game may change its state and its level during a search, and sees no change from it", () => {
  for (const rules of [corridor, pureCorridor]) {
    const level = { length: 90 };
    const extras = () => ({ set: new Set([1]), map: new Map([[1, [2]]]), bytes: new Int16Array(2), list: [1] });
    const state = { ...rules.start(level), x: 10, ...extras() };
    const search = createHinter(rules, level).startHint(state);
    let expected;
    const change = () => {
      if (expected) assert.deepEqual({ state, level }, expected);
      state.x += 1;
      state.room?.ends.unshift(state.x);
      state[`field${state.x}`] = state.set.add(state.x).size;
      state.map.set(state.x, state.bytes[1]++);
      delete state.list;
      level.length += 1;
      expected = structuredClone({ state, level });
    };
    change();
    assert.deepEqual(finish(search, 10, change), solved(80, "right"));
    assert.deepEqual({ state, level }, expected);
  }
});

test("a frozen state and a frozen level will do under `moves`", () => {
  const level = Object.freeze({ length: 4 });
  const state = Object.freeze(pureCorridor.start(level));
  assert.deepEqual(finish(createHinter(pureCorridor, level).startHint(state)), solved(4, "right"));
});

test("a constant keeps its identity, however late it enters the state", () => {
  const LAMP = { name: "lamp" };
  const rules = {
    start: () => ({ x: 0, held: null }),
    inputs: ["on"],
    step(state) {
      if (state.x === 2005 && state.held !== LAMP) return false;
      state.x += 1;
      if (state.x === 2000) state.held = LAMP;
      return true;
    },
    won: ({ x }) => x === 2010,
  };
  const ask = (state, budget) => finish(createHinter(rules, {}).startHint(state, { budget }), Infinity);
  assert.deepEqual(ask({ x: 1990, held: null }), solved(20, "on"));
  assert.deepEqual(ask({ x: 2002, held: LAMP }), solved(8, "on"));
  assert.deepEqual(ask({ x: 2002, held: LAMP }, 1500), UNDECIDED);
});

test("a search starts again if it finds that it has copied a constant", () => {
  const EAST = { dx: 1 };
  const rules = {
    start: () => ({ x: 0, facing: { dx: 0 } }),
    inputs: ["on", "turn"],
    step(state, input) {
      if (input === "turn" && state.x >= 3000) state.facing = EAST;
      else if (input === "on" && (state.x < 3000 || state.facing === EAST)) state.x += 1;
    },
    won: ({ x }) => x === 3005,
    key: ({ x, facing }) => `${x} ${facing.dx}`,
  };
  assert.deepEqual(finish(createHinter(rules, {}).startHint({ x: 3001, facing: EAST }), Infinity), solved(4, "on"));
});

test("a position is not lost until the constants in it are known", () => {
  const EAST = { dx: 1 };
  const rules = {
    start: () => ({ x: 0, facing: { dx: 0 } }),
    inputs: ["on"],
    step(state) {
      if (state.x < 3000 || state.facing === EAST) state.x += 1;
      if (state.x === 2000) state.facing = EAST;
    },
    won: ({ x }) => x === 3005,
  };
  const hinter = createHinter(rules, {});
  const ask = (budget) => finish(hinter.startHint({ x: 3001, facing: EAST }, { budget }), Infinity);
  assert.deepEqual([ask(1500), ask(1500), ask()], [UNDECIDED, UNDECIDED, solved(4, "on")]);
});

test("a private field works with `copy`, and under `moves`", () => {
  class Walker {
    #x;
    constructor(x) {
      this.#x = x;
    }
    get x() {
      return this.#x;
    }
    walk() {
      return (this.#x += 1), this;
    }
  }
  const common = { start: () => new Walker(0), won: ({ x }) => x === 9, key: ({ x }) => String(x) };
  const copy = ({ x }) => new Walker(x);
  const stepping = createHinter({ ...common, inputs: ["on"], step: (walker) => walker.walk(), copy }, {});
  const moving = createHinter({ ...common, moves: (walker) => [["on", copy(walker).walk()]] }, {});
  const walker = new Walker(2);
  assert.deepEqual(finish(moving.startHint(walker)), solved(7, "on"));
  const searches = [stepping.startHint(walker), moving.startHint(walker)];
  walker.walk();
  assert.deepEqual(finish(searches[0]), solved(7, "on"));
  assertRefused(() => finish(searches[1]), "rules-failed", /cannot see; pass a copy of the state/);
  assert.equal(walker.x, 3);
});

test("under `replay`, the game is put back after each slice", () => {
  const level = { edges: Array.from({ length: 60 }, (_, node) => [[(node + 1) % 60, 1]]), wins: [59] };
  const hinter = createHinter(replayed, level);
  const played = ["0", "0"];
  const restore = () => play(replayed, structuredClone(level), played);
  assertRefused(() => hinter.startHint({}), "bad-request", /startHintAfter/);
  assertRefused(() => hinter.startHintAfter(played), "bad-request", /pass `restore`/);

  const goOn = () => {
    assert.equal(replayed.key(), String(played.length));
    replayed.step(undefined, "0");
    played.push("0");
  };
  assert.deepEqual(finish(hinter.startHintAfter(played, { restore }), 20, goOn), solved(57, "0"));
  assert.ok(played.length > 3);
  assert.equal(replayed.key(), String(played.length));
});

test("names and keys may be any text", () => {
  const keys = ["\ud800", "\ud801", "\ufffd", "~1u;", "é\0"];
  const rules = { start: () => 0, moves: (n) => [["#0 $& \ud800", n + 1]], won: (n) => n === 4, key: (n) => keys[n] };
  assert.deepEqual(finish(createHinter(rules, {}).startHint(0)), solved(4, "#0 $& \ud800"));
});

test("the rules may use the solver, and may cancel their own hint", () => {
  const board = parseBoard({ rows: "#####|#@$.#|#####" });
  const inner = createHinter(corridor, { length: 30 });
  let search;
  const won = (state) => {
    assert.equal(hint(board, board.initial).steps + finish(inner.startHintAfter([])).steps, 31);
    assertRefused(() => search.step(), "bad-request", /called `step`/);
    if (state.x === 20) search.cancel();
    return pureCorridor.won(state);
  };
  search = createHinter({ ...pureCorridor, won }, { length: 9 }).startHintAfter([]);
  assert.deepEqual(search.step(Infinity), solved(9, "right"));
  search = createHinter({ ...pureCorridor, won }, { length: -1 }).startHintAfter([]);
  assert.equal(search.step(Infinity), null);
});

test("with `any`, a level that is too big to prove gets hints that win", () => {
  const level = { side: 60 };
  const hinter = createHinter(cube, level);
  assert.deepEqual(finish(hinter.startHintAfter([], { budget: 5000 })), UNDECIDED);
  const played = [];
  for (let left = 177; left > 0; left -= 1) {
    const { move, ...rest } = finish(hinter.startHint(play(cube, level, played), { algorithm: "any", budget: 5000 }));
    assert.deepEqual(rest, { verdict: "solvable", steps: null, upper_bound: left });
    played.push(move);
  }
  assert.ok(cube.won(play(cube, level, played), level));
  const easy = createHinter(corridor, { length: 5 }).startHintAfter([], { algorithm: "any" });
  assert.deepEqual(finish(easy), { ...solved(5, "right"), upper_bound: 5 });
  assertRefused(() => hinter.startHintAfter([], { algorithm: "bfs" }), "bad-request", /"auto" or "any"/);
});
