// A game that counts from 0 to 3. A level's `fault` names the way in which the rules break their contract on it.

let calls = 0;
const up = (state) => ["up", { n: state.n + 1 }];

const correct = {
  start: () => ({ n: 0 }),
  moves: (state) => [up(state)],
  won: (state) => state.n === 3,
  key: (state) => String(state.n),
  lowerBound: () => 0,
  draw: () => [],
};

const faults = {
  prints: { won: (state) => (console.log("::error::text"), correct.won(state)) },
  "start-throws": { start: () => null.board },
  "no-start": { start() {} },
  "moves-not-list": { moves: () => 1 },
  "move-shape": { moves: () => ["up"] },
  "move-name": { moves: (state) => [[1, state]] },
  "negative-cost": { moves: (state) => [[...up(state), -1]] },
  "fraction-cost": { moves: (state) => [[...up(state), 0.5]] },
  "repeated-name": { moves: (state) => [up(state), up(state)] },
  "won-not-boolean": { won: () => 1 },
  "key-not-text": { key: (state) => [state.n] },
  "bound-not-number": { lowerBound: () => "far" },
  "draw-not-rows": { draw: () => [1] },
  throws: { moves: (state) => (state.n === 2 ? null.moves : [up(state)]) },
  crashes: { moves: (state) => (state.n === 2 ? process.kill(process.pid, "SIGKILL") : [up(state)]) },
  mutates: { moves: (state) => ((state.n += 1), [["up", { ...state }]]) },
  "mutates-and-undoes": {
    moves(state) {
      state.n += 1;
      const moves = [["up", state]];
      state.n -= 1;
      return moves;
    },
  },
  unrepeatable: { start: () => ({ n: -calls++ }) },
  "key-merges": { key: (state) => String(Math.min(state.n, 2)) },
  "bound-too-high": { lowerBound: (state) => (state.n === 1 ? 3 : 0) },
  hangs: {
    moves() {
      for (;;) calls += 1;
    },
  },
};

const choose = (name) => (...given) => (faults[given.at(-1).fault]?.[name] ?? correct[name])(...given);
export default Object.fromEntries(Object.keys(correct).map((name) => [name, choose(name)]));
