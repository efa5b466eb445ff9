// A game for the tests of long searches: walk to the far corner of a cube with so many cells on each `side`.
// A state is one of some `copies` of a cell. The copies share a key and play alike, but name their moves differently.
// Each process prints once when it has listed the moves of many states. The level may make the `key` slow.

const BUSY_AT = 2000;
let expansions = 0;

export const start = () => ({ cell: 0, copy: 0 });

export function moves({ cell, copy }, { side, costs, copies = 3 }) {
  if (++expansions === BUSY_AT) console.log("busy");
  const strides = [1, side, side * side].filter((stride) => Math.floor(cell / stride) % side < side - 1);
  return [...strides, ...(cell % side > 0 ? [-1] : [])].map((stride, index) => [
    `${copy}:${index}`,
    { cell: cell + stride, copy: (copy + index) % copies },
    costs ? (cell + index) % 3 : 1,
  ]);
}

export const won = ({ cell }, { side }) => cell === side ** 3 - 1;

export function key({ cell }, { slow = 0 } = {}) {
  for (let count = 0; count < slow; count += 1) String(cell + count).repeat(9).indexOf("x");
  return String(cell);
}

export const estimate = ({ cell }, { guess }) => guess ?? -cell / 7;
