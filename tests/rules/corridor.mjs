// A walk along a corridor from 0 to `length`, under the default key. A level may wall off the end, and may add to the
// state a `counter` of steps, a `history`, a `circle` of references or a `callback`.
// With a `limit`, the counter affects play. A `serial` differs in each start. At the square `lamp`, the walker
// picks up a constant, and with that in hand can leap to the end from the next square.

const LAMP = { name: "lamp" };
let starts = 0;

export function start(level) {
  const state = { x: 0 };
  if (level.counter) state.score = { steps: 0 };
  if (level.history) state.history = [];
  if (level.circle) state.self = { owner: state };
  if (level.callback) state.engine = { dice: { roll: () => 4 } };
  if (level.serial) state.serial = starts++;
  return state;
}

// This is not the export of that name, which is a function.
export const uses = 3;
export const inputs = ["left", "right"];

export function step(state, input, level) {
  const x = state.x + (input === "left" ? -1 : 1);
  if (x < 0 || (level.walled && x === level.length) || (level.limit && state.score.steps >= level.limit)) return false;
  state.x = state.held === LAMP && x === level.lamp + 2 ? level.length : x;
  if (x === level.lamp) state.held = LAMP;
  if (level.counter) state.score.steps += 1;
  if (level.history) state.history.push(0);
  return true;
}

export const won = (state, level) => state.x === level.length;
