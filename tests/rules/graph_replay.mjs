// The game of graph.mjs with costs of 1, in globals. It uses up its level as it plays.

let node;
let previous;
let edges;

export const replay = true;
export function start(level) {
  node = 0;
  edges = level.edges.splice(0);
}
export const inputs = () => edges[node].map((_, index) => String(index));
export function step(_, input) {
  previous = node;
  [node] = edges[node][Number(input)];
}
export const won = (_, level) => level.wins.includes(node);
export const key = () => String(node);
export const uses = (_, input, __, level) => level.mechanics[previous][Number(input)].concat(level.marks[node]);
