// A walk from 0 to 3 under `replay`. A move uses "ice" if it leaves the square `ice`, and with `jump` the first move
// can skip square 1. The level's `style` says where the game keeps its position:
//
// - `new`: each `start` makes a new game.
// - `reset`: each `start` resets the same game, whose walker refers back to it.
// - `part`: each new game has the same walker.
// - `hidden`: the state is a view that reads a variable of the module.
//
// A level with an `answer` gets that one of ANSWERS from `uses`. A test renames `snapshot` to give the module a `copy`.

const FLOOR = { name: "floor" };
const ICE = { name: "ice" };
const ANSWERS = {
  list: () => ["sun", "ice"],
  collection: () => new Set(["ice"]),
  name: () => "ice",
  empty: () => [],
  "empty-name": () => "",
  nothing: () => null,
  false: () => false,
  true: () => true,
  number: () => 7,
  mixed: () => ["ice", 7],
  flags: () => ({ ice: false }),
  nested: () => [["ice"]],
  throws: () => FLOOR.missing.name,
};

class Game {
  constructor(walker) {
    this.walkers = [walker];
  }
}

const lasting = new Game({});
lasting.walkers[0].game = lasting;
const lastingWalker = {};
let current;

class View {
  get walkers() {
    return current.walkers;
  }
}

export const replay = true;
export const inputs = ["jump", "walk"];

export function start(level) {
  current = level.style === "reset" ? lasting : new Game(level.style === "part" ? lastingWalker : {});
  Object.assign(current.walkers[0], { x: 0, tile: FLOOR });
  return level.style === "hidden" ? new View() : current;
}

export function step({ walkers: [walker] }, input, level) {
  if (input === "jump" && !(level.jump && walker.x === 0)) return false;
  walker.x += input === "jump" ? 2 : 1;
  walker.tile = walker.x === level.ice ? ICE : FLOOR;
  return true;
}

export const won = (game) => game.walkers[0].x === 3;
export const key = (game) => String(game.walkers[0].x);
export const snapshot = (game) => ({ walkers: [{ tile: game.walkers[0].tile }] });

export function uses(game, _input, _next, level) {
  if (level.answer) return ANSWERS[level.answer]();
  return game.walkers[0].tile !== FLOOR && "ice";
}
