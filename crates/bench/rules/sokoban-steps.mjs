// Sokoban as a game would write it: one step for each input, and no knowledge of deadlocks.

/** @typedef {{rows: string[]}} Level */
/** @typedef {{width: number, walls: boolean[], goals: boolean[], boxes: boolean[], player: number}} Room */

/** @type {(level: Level) => Room} */
export function start({ rows }) {
  const width = Math.max(...rows.map((row) => row.length));
  const tiles = rows.flatMap((row) => [...row.padEnd(width)]);
  const having = (/** @type {string} */ symbols) => tiles.map((tile) => symbols.includes(tile));
  return { width, walls: having("#"), goals: having(".*+"), boxes: having("$*"), player: having("@+").indexOf(true) };
}

export const inputs = ["u", "d", "l", "r"];

/** @type {(room: Room, input: string) => boolean} */
export function step(room, input) {
  const offset = { u: -room.width, d: room.width, l: -1, r: 1 }[input] ?? 0;
  const target = room.player + offset;
  const beyond = target + offset;
  if (room.walls[target]) return false;
  if (room.boxes[target]) {
    if (room.walls[beyond] || room.boxes[beyond]) return false;
    room.boxes[target] = false;
    room.boxes[beyond] = true;
  }
  room.player = target;
  return true;
}

/** @type {(room: Room) => number} */
export const estimate = (room) => room.boxes.filter((hasBox, square) => hasBox && !room.goals[square]).length;

/** @type {(room: Room) => boolean} */
export const won = (room) => estimate(room) === 0;
