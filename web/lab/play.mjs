// The playing mode: moves, undo, hints, and the score against par.

import { isWon, move, startHint } from "../../crates/embed/solver.mjs";
import { squaresWhere, toCells } from "../board.mjs";
import { fromPosition, lengthIn } from "./level.mjs";
import { boardOf } from "./rules.mjs";
import { element } from "./dom.mjs";
import { searchFrom } from "./search.mjs";
import { mark, show } from "./board-view.mjs";
import { showVerdict } from "./verdict.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("../../crates/embed/solver.mjs").Direction} Direction */
/** @typedef {import("../../crates/embed/solver.mjs").Position} Position */

/**
 * @typedef {object} Attempt
 * @property {Level} level
 * @property {import("../../crates/embed/solver.mjs").Board} board
 * @property {Position[]} positions every position from the start to the current one
 * @property {number | null} shortest the length of a shortest solution from the start, once it is proved
 */

/** The amount of hint search for each animation frame, which takes about half of the frame. */
const HINT_SLICE = 8000;
/** What to say, by verdict, for a hint that has no move. */
const NO_MOVE_MESSAGES = {
  solved: "You have won.",
  unsolvable: "No moves win from here. Undo or restart.",
  undecided: "No solution was found in the time that a hint may take.",
};

const progress = element("progress", HTMLElement);
/** @type {Attempt | undefined} */
let attempt;
/** @type {ReturnType<typeof startHint<"any">> | undefined} */
let pendingHint;

const currentPosition = (/** @type {Attempt} */ { positions }) => positions[positions.length - 1];

/** Returns the current position to draw, or undefined if no level is being played. */
export const currentView = () => attempt && { kind: attempt.level.kind, rows: currentPosition(attempt) };

/**
 * Returns the square of the piece that moves: the player, or the blank.
 * @param {import("../board.mjs").BoardView} shown
 */
export const moverIn = (shown) => squaresWhere(toCells(shown), (cell) => ["@", "+", "_"].includes(cell))[0];

export function stopPlaying() {
  attempt = undefined;
  stopHinting();
  searchFrom(undefined);
}

/** @param {Level | undefined} level */
export function play(level) {
  stopPlaying();
  const board = level && boardOf(level);
  element("player", HTMLFieldSetElement).disabled = !board;
  if (level && board) {
    attempt = { level, board, positions: [board.initial], shortest: null };
    showAttempt(attempt);
  } else {
    progress.textContent = "";
    show(level ?? { kind: "sokoban", rows: [] });
    showVerdict(level, {});
  }
}

/** @param {Attempt} shown */
async function showAttempt(shown) {
  const { level, board, positions } = shown;
  const isAtStart = positions.length === 1;
  const rows = currentPosition(shown);
  stopHinting();
  show({ ...level, rows });
  progress.textContent = score(shown);
  for (const id of ["undo", "restart"]) element(id, HTMLButtonElement).disabled = isAtStart;
  searchFrom({ board, position: rows });
  const fromHere = isAtStart ? { ...level, rows } : fromPosition(level, rows);
  const answer = await showVerdict(fromHere, { isInPlay: !isAtStart });
  if (answer && isAtStart) shown.shortest = answer.shortest;
}

/**
 * Counts the moves after which the boxes are on different squares.
 * @param {Position[]} positions
 */
function pushesIn(positions) {
  const boxes = positions.map((rows) => rows.join().replace(/[^$*]/g, " "));
  return boxes.filter((now, step) => step > 0 && now !== boxes[step - 1]).length;
}

/** @param {Attempt} scored */
function score(scored) {
  const { level, board, positions, shortest } = scored;
  const steps = level.settings.metric ? pushesIn(positions) : positions.length - 1;
  const length = lengthIn(steps, level);
  if (!isWon(board, currentPosition(scored))) return level.par === null ? `${length} so far.` : `${length} so far. Par is ${level.par}.`;
  const par = level.par ?? shortest;
  if (par === null) return `Won in ${length}.`;
  if (steps === par) return `Won in ${length}, which is par.`;
  return `Won in ${length}, ${Math.abs(steps - par)} ${steps > par ? "over" : "under"} the par of ${par}.`;
}

/** @param {Direction} direction */
export function step(direction) {
  if (!attempt || isWon(attempt.board, currentPosition(attempt))) return;
  const next = move(attempt.board, currentPosition(attempt), direction);
  if (!next) return;
  attempt.positions.push(next);
  showAttempt(attempt);
}

/** @param {number} steps */
export function undoMoves(steps) {
  if (!attempt || attempt.positions.length === 1) return;
  attempt.positions.length = Math.max(1, attempt.positions.length - steps);
  showAttempt(attempt);
}

function stopHinting() {
  pendingHint?.cancel();
  pendingHint = undefined;
}

export function giveHint() {
  if (!attempt) return;
  stopHinting();
  const { level, board } = attempt;
  const rows = currentPosition(attempt);
  const search = startHint(board, rows, { algorithm: "any", metric: level.settings.metric ?? "moves" });
  pendingHint = search;
  const poll = () => {
    if (search !== pendingHint) return;
    const hint = search.step(HINT_SLICE);
    if (!hint) {
      progress.textContent = "Thinking…";
      requestAnimationFrame(poll);
    } else if (hint.direction) {
      const verb = level.kind === "tiles" ? "Move the blank" : "Go";
      const qualifier = hint.verdict === "solvable" ? "at most " : "";
      const length = lengthIn(hint.steps ?? hint.upper_bound ?? 0, level);
      progress.textContent = `${verb} ${hint.direction}: a win is ${qualifier}${length} away.`;
      mark({ hint: [moverIn({ kind: level.kind, rows: move(board, rows, hint.direction) ?? rows })] });
    } else {
      progress.textContent = NO_MOVE_MESSAGES[/** @type {keyof typeof NO_MOVE_MESSAGES} */ (hint.verdict)];
    }
  };
  poll();
}
