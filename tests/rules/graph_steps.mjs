// The game of graph.mjs with costs of 1, as a class that changes itself. Its state has a reference cycle, a part that
// occurs twice, and a constant that it compares by identity.

const WALKING = { name: "walking" };

class Walk {
  constructor(level) {
    this.level = level;
    this.mode = WALKING;
    this.token = { node: 0, walk: this };
    this.pieces = [this.token];
  }

  follow(index) {
    const edge = this.level.edges[this.token.node][index];
    if (edge === undefined || this.mode !== WALKING) return false;
    this.pieces[0].node = edge[0];
    return true;
  }
}

export const start = (level) => new Walk(level);
export const inputs = ["wait", "0", "1", "2", "3", "4", "5"];
export const step = (walk, input) => input === "wait" || walk.follow(Number(input));
export const won = (walk, level) => level.wins.includes(walk.token.node);
export const key = (walk) => String(walk.token.node);
export const lowerBound = (walk, level) => level.bounds[walk.token.node] ?? Infinity;
export const uses = (walk, input, next, level) =>
  input !== "wait" && level.mechanics[walk.token.node][Number(input)].concat(level.marks[next.token.node]);
