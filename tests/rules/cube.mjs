// A game for the tests of long searches: walk to the far corner of a cube with so many cells on each `side`.
// A state is one of some `copies` of a cell. The copies share a key and play alike, but name their moves differently.
// Each process prints once when it has listed the moves of many states. The level may make the `key` slow, and
// may make `moves` take so many `milliseconds` on any machine. With `freeEvery`, one move in so many is free, and
// the others cost 1 or 2.

const BUSY_AT = 2000;
let expansions = 0;

function spin(milliseconds) {
  const endTime = performance.now() + milliseconds;
  while (performance.now() < endTime) continue;
}

const unequalCost = (number, freeEvery) => (number % freeEvery === 0 ? 0 : 1 + (number % 2));

export const start = () => ({ cell: 0, copy: 0 });

export function moves({ cell, copy }, { side, freeEvery, copies = 3, milliseconds = 0 }) {
  if (++expansions === BUSY_AT) console.log("busy");
  spin(milliseconds);
  const strides = [1, side, side * side].filter((stride) => Math.floor(cell / stride) % side < side - 1);
  return [...strides, ...(cell % side > 0 ? [-1] : [])].map((stride, index) => [
    `${copy}:${index}`,
    { cell: cell + stride, copy: (copy + index) % copies },
    freeEvery ? unequalCost(cell + index, freeEvery) : 1,
  ]);
}

export const won = ({ cell }, { side }) => cell === side ** 3 - 1;

export function key({ cell }, { slow = 0 } = {}) {
  for (let count = 0; count < slow; count += 1) String(cell + count).repeat(9).indexOf("x");
  return String(cell);
}

export const estimate = ({ cell }, { guess }) => guess ?? -cell / 7;
