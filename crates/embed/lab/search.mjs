// The search panel: the budget, the verdict, the ripple and its chart.

import { count, element, tint } from "./page.mjs";

/** @typedef {ReturnType<typeof import("../solver.mjs").solveBoard>} Trace */
/** @typedef {{board: import("../solver.mjs").Board, position: import("../solver.mjs").Position}} Question */
/** @typedef {ReturnType<typeof import("../solver.mjs").solve>} Solved */

const [budget, depth] = ["budget", "depth"].map((id) => element(id, HTMLInputElement));
const [verdict, chart, ripple] = ["verdict", "chart", "ripple"].map((id) => element(id, HTMLElement));

/** @type {Question | undefined} */
let question;
/** @type {Trace["layers"]} */
let layers = [];
/** @type {Worker | undefined} */
let worker;
let isBusy = false;
let timer = 0;

/** The slider goes 1, 3, 10, 30 and so on. */
const work = () => 10 ** Math.floor(budget.valueAsNumber / 2) * (budget.valueAsNumber % 2 ? 3 : 1);

/** @param {Question | undefined} asked */
export function searchFrom(asked) {
  question = asked;
  clearInterval(timer);
  element("budget-text", HTMLElement).textContent = work().toLocaleString("en");
  say("", "Searching…", "");
  ripple.toggleAttribute("disabled", (depth.disabled = true));
  // Ending the worker is the only way to stop a search whose answer nobody wants any more.
  if (isBusy) worker?.terminate();
  if (isBusy || !worker) worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
  isBusy = Boolean(question);
  worker.onmessage = ({ data }) => {
    isBusy = false;
    present(data.trace, data.astar);
  };
  if (question) worker.postMessage({ ...question, budget: work() });
  else say("", "", "");
}

/** @type {(status: string, title: string, detail: string) => void} */
function say(status, title, detail) {
  verdict.className = status;
  [verdict.children[0].textContent, verdict.children[1].textContent] = [title, detail];
}

/**
 * @param {Trace} trace
 * @param {Solved | null} astar
 */
function present(trace, astar) {
  const seen = count(trace.visited, "position");
  layers = trace.layers;
  if (trace.budgetExceeded) {
    say("undecided", "Undecided", `The budget ran out after ${seen}. That proves nothing either way: a solution may lie further out. Raise the budget.`);
  } else if (trace.steps < 0) {
    say("wrong", "Unsolvable", `The search saw all ${seen} that can be reached from here, and none is a win. No budget would change that.`);
  } else {
    say("ok", `Solved in ${count(trace.steps, "move")}`, `The search saw ${seen}, nearest first, so no solution can be shorter.`);
  }
  const most = Math.max(...layers.map((layer) => layer.states));
  chart.replaceChildren(...layers.map((layer) => bar("height", layer.states / most)));
  depth.max = String(layers.length - 1);
  ripple.toggleAttribute("disabled", (depth.disabled = false));
  select(layers.length - 1);

  element("race", HTMLElement).hidden = !astar;
  if (!astar) return;
  /** @type {(name: string, visited: number, isCut: boolean) => Node[]} */
  const row = (name, visited, isCut) => [
    Object.assign(document.createElement("span"), { textContent: name }),
    bar("width", visited / Math.max(trace.visited, astar.visited)),
    Object.assign(document.createElement("span"), { textContent: visited.toLocaleString("en") + (isCut ? ", undecided" : "") }),
  ];
  element("bars", HTMLElement).replaceChildren(...row("BFS", trace.visited, trace.budgetExceeded), ...row("A*", astar.visited, astar.verdict === "undecided"));
}

/** @type {(side: "width" | "height", share: number) => HTMLElement} */
function bar(side, share) {
  const bar = document.createElement("div");
  bar.style[side] = `${100 * share}%`;
  return bar;
}

/** @param {number} chosen */
function select(chosen) {
  depth.valueAsNumber = chosen;
  [...chart.children].forEach((bar, place) => (bar.className = place === chosen ? "now" : place < chosen ? "past" : ""));
  const { states, players } = layers[chosen];
  const who = question?.board.kind === "tiles" ? "blank" : "player";
  element("layer", HTMLElement).textContent =
    `Layer ${chosen}: ${count(states, "position")} first reached in ${count(chosen, "move")}, with the ${who} on ${count(players.length, "square")}.`;
}

/**
 * Also marks the layer's squares on the board, over a fainter trail of the earlier ones.
 * @param {number} chosen
 */
function showLayer(chosen) {
  select(chosen);
  tint(layers.slice(0, chosen + 1).flatMap((layer) => layer.players.map(([x, y]) => ({ x, y, color: layer.depth === chosen ? "#2f5fd088" : "#2f5fd022" }))));
}

budget.oninput = () => {
  tint([]);
  searchFrom(question);
};
depth.oninput = () => {
  clearInterval(timer);
  showLayer(depth.valueAsNumber);
};
ripple.onclick = () => {
  clearInterval(timer);
  showLayer(0);
  element("board", HTMLElement).scrollIntoView({ block: "nearest", behavior: "smooth" });
  const next = () => (depth.valueAsNumber + 1 < layers.length ? showLayer(depth.valueAsNumber + 1) : clearInterval(timer));
  timer = window.setInterval(next, Math.max(120, Math.min(500, 8000 / layers.length)));
};
