// A level is a graph. A state is a node and one of its copies, each of which has its own names for the same moves.

export const start = () => ({ node: 0, copy: 0 });
export const moves = ({ node, copy }, level) =>
  level.edges[node].map(([next, cost], place) => [`${copy}:${place}`, { node: next, copy: (copy + place) % 3 }, cost]);
export const won = ({ node }, level) => level.wins.includes(node);
export const key = ({ node }) => String(node);
export const lowerBound = ({ node }, level) => level.bounds[node] ?? Infinity;
