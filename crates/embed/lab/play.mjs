// Playing a level: keys, touch, undo and hints.

import { isWon, move, parseBoard, startHint } from "../solver.mjs";
import { canvas, count, element, mover, show, squareAt, tint } from "./page.mjs";
import { searchFrom } from "./search.mjs";

/** @typedef {import("../solver.mjs").Direction} Direction */

/** @type {Record<Direction, [number, number]>} */
const OFFSETS = { left: [-1, 0], up: [0, -1], right: [1, 0], down: [0, 1] };
/** @type {Record<string, Direction>} */
const KEYS = { arrowleft: "left", arrowup: "up", arrowright: "right", arrowdown: "down", a: "left", w: "up", d: "right", s: "down" };
const SWIPE_PIXELS = 24;
/** Half a frame of searching. */
const HINT_SLICE = 8000;

const [panel, news] = ["player", "news"].map((id) => element(id, HTMLElement));
/** @type {import("../solver.mjs").Board} */
let board;
/** @type {import("../solver.mjs").Position[]} */
let history = [];
/** @type {ReturnType<typeof startHint> | undefined} */
let pendingHint;

const here = () => history[history.length - 1];

/** @param {import("../solver.mjs").Board} chosen */
export function play(chosen) {
  board = chosen;
  goTo([board.initial]);
}

/** The level being played. */
export const current = () => board;

/** @param {typeof history} positions */
export function goTo(positions = history) {
  history = positions;
  pendingHint?.cancel();
  pendingHint = undefined;
  const goal = board.kind === "tiles" && board.level.goal ? parseBoard({ rows: board.level.goal, kind: "tiles" }).initial : undefined;
  show(board.kind, here(), goal);
  const moves = count(history.length - 1, "move");
  news.textContent = isWon(board, here()) ? `Won in ${moves}.` : `${moves} so far.${goal ? ` The goal is ${goal.join(" / ")}.` : ""}`;
  for (const id of ["undo", "restart"]) element(id, HTMLButtonElement).disabled = history.length === 1;
  searchFrom({ board, position: here() });
}

/** @param {Direction} direction */
function step(direction) {
  const next = !isWon(board, here()) && move(board, here(), direction);
  if (next) goTo([...history, next]);
}

const undo = () => history.length > 1 && goTo(history.slice(0, -1));

function giveHint() {
  const search = (pendingHint = startHint(board, here()));
  const poll = () => {
    if (search !== pendingHint || panel.hidden) return;
    const hint = search.step(HINT_SLICE);
    if (!hint) {
      news.textContent = "Thinking…";
      requestAnimationFrame(poll);
    } else if (hint.direction) {
      const [{ x, y }, [dx, dy]] = [mover(), OFFSETS[hint.direction]];
      news.textContent = `${board.kind === "tiles" ? "Move the blank" : "Go"} ${hint.direction}: a win is ${count(hint.steps ?? 0, "move")} away.`;
      tint([{ x: x + dx, y: y + dy, color: "#f2c230cc" }]);
    } else {
      const words = { solved: "You have won.", unsolvable: "No moves win from here. Undo or restart.", undecided: "This position is too hard for a quick hint." };
      news.textContent = words[hint.verdict];
    }
  };
  poll();
}

element("undo", HTMLElement).onclick = undo;
element("restart", HTMLElement).onclick = () => play(board);
element("hint", HTMLElement).onclick = giveHint;
for (const button of element("pad", HTMLElement).querySelectorAll("button")) {
  button.onclick = () => step(/** @type {Direction} */ (button.dataset.direction));
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (panel.hidden || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in KEYS) step(KEYS[key]);
  else if (key === "z") undo();
  else if (key === "h") giveHint();
  else return;
  event.preventDefault();
});

/** @type {PointerEvent | undefined} */
let pressed;
canvas.addEventListener("pointerdown", (event) => {
  pressed = event;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointerup", (event) => {
  if (panel.hidden || !pressed) return;
  let [dx, dy] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
  if (Math.hypot(dx, dy) < SWIPE_PIXELS) {
    const [from, to] = [mover(), squareAt(event)];
    [dx, dy] = [to.x - from.x, to.y - from.y];
  } else if (board.kind === "tiles") {
    // A swipe drags a tile, so the blank goes the other way.
    [dx, dy] = [-dx, -dy];
  }
  if (Math.abs(dx) > Math.abs(dy)) step(dx < 0 ? "left" : "right");
  else if (dy !== 0) step(dy < 0 ? "up" : "down");
});
