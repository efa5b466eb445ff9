// Runs the long searches off the page's thread.

// Imported this way, so that the handler is in place before the module has loaded.
const loading = import("../solver.mjs");

onmessage = async ({ data: { board, position, budget } }) => {
  const { solve, solveBoard } = await loading;
  const astar = board.kind === "tiles" ? solve(board, position, { algorithm: "astar", budget }) : null;
  postMessage({ trace: solveBoard(board, position, budget), astar });
};
