// Turns each card of the HTML report, as it scrolls into view, into a drawing with a player for its solution.

import { draw, toCells } from "./board.mjs";

const STEP_MILLISECONDS = 160;
/** @type {Record<string, [number, number]>} */
const OFFSETS = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };

/**
 * The cells after `moves`, which the gate has already replayed by the rules.
 * @param {string} kind
 * @param {string[][]} start
 * @param {string} moves
 */
function after(kind, start, moves) {
  const cells = start.map((row) => [...row]);
  /** @param {string} cell */
  const isMover = (cell) => ["@", "+", "_"].includes(cell);
  let y = cells.findIndex((row) => row.some(isMover));
  let x = cells[y]?.findIndex(isMover);
  /** @type {(x: number, y: number, plain: string, onGoal: string) => void} */
  const put = (x, y, plain, onGoal) => {
    cells[y][x] = ".*+".includes(cells[y][x]) ? onGoal : plain;
  };
  for (const move of moves) {
    const [dx, dy] = OFFSETS[move.toLowerCase()];
    if (kind === "tiles") {
      [cells[y][x], cells[y + dy][x + dx]] = [cells[y + dy][x + dx], "_"];
    } else {
      put(x, y, " ", ".");
      put(x + dx, y + dy, "@", "+");
      if (move !== move.toLowerCase()) put(x + 2 * dx, y + 2 * dy, "$", "*");
    }
    [x, y] = [x + dx, y + dy];
  }
  return cells;
}

/**
 * Back, play, forward and a slider.
 * @param {number} steps
 * @param {(step: number) => void} show
 */
function controls(steps, show) {
  const slider = Object.assign(document.createElement("input"), { type: "range", max: steps, ariaLabel: "Step" });
  const counter = document.createElement("output");
  let timer = 0;
  /** @param {number} step */
  const goTo = (step) => {
    slider.valueAsNumber = step;
    counter.value = `${slider.value}/${steps}`;
    show(slider.valueAsNumber);
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    Object.assign(play, { textContent: "▶", ariaLabel: "Play" });
  };
  /** @param {number} change */
  const stepBy = (change) => {
    pause();
    goTo(slider.valueAsNumber + change);
  };
  /** @type {(textContent: string, ariaLabel: string, onclick: () => void) => HTMLButtonElement} */
  const button = (textContent, ariaLabel, onclick) => Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick });
  const play = button("▶", "Play", () => {
    if (timer) return pause();
    goTo(slider.valueAsNumber % steps);
    Object.assign(play, { textContent: "❚❚", ariaLabel: "Pause" });
    timer = window.setInterval(() => (slider.valueAsNumber < steps ? goTo(slider.valueAsNumber + 1) : pause()), STEP_MILLISECONDS);
  });
  slider.oninput = () => stepBy(0);
  goTo(0);

  const bar = Object.assign(document.createElement("div"), { className: "controls" });
  bar.append(button("‹", "Previous step", () => stepBy(-1)), play, button("›", "Next step", () => stepBy(1)), slider, counter);
  return bar;
}

/** @param {HTMLElement} card */
function enliven(card) {
  const text = card.querySelector("pre.board");
  if (!text?.textContent) return;
  const { kind = "", goal, moves = "" } = card.dataset;
  const start = toCells(kind, text.textContent.split("\n"));
  const canvas = Object.assign(document.createElement("canvas"), { className: "board", role: "img", ariaLabel: text.textContent });
  text.replaceWith(canvas);
  /** @param {number} step */
  const show = (step) => {
    const cells = after(kind, start, moves.slice(0, step));
    canvas.ariaLabel = cells.map((row) => row.join(kind === "tiles" ? " " : "")).join("\n");
    draw(canvas, { kind, cells, goal: goal ? toCells(kind, goal.split("|")) : undefined });
  };
  if (moves) canvas.after(controls(moves.length, show));
  else show(0);
}

const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    observer.unobserve(target);
    enliven(/** @type {HTMLElement} */ (target));
  }
}, { rootMargin: "400px" });
document.querySelectorAll("article").forEach((card) => observer.observe(card));
