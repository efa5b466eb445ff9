// A game for the tests of own rules, in which a level is a directed graph with a cost on each edge.
// A state is one of three copies of a node. The copies share a key and play alike, but name their moves differently.
// A move uses the `mechanics` of its edge, and the `marks` of the node that it leads to.

export const start = () => ({ node: 0, copy: 0 });
export const moves = ({ node, copy }, level) =>
  level.edges[node].map(([next, cost], index) => [`${copy}:${index}`, { node: next, copy: (copy + index) % 3 }, cost]);
export const won = ({ node }, level) => level.wins.includes(node);
export const key = ({ node }) => String(node);
export const lowerBound = ({ node }, level) => level.bounds[node] ?? Infinity;
export const uses = ({ node }, name, next, level) =>
  level.mechanics[node][Number(name.slice(2))].concat(level.marks[next.node]);
