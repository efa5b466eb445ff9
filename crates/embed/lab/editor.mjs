// Pasting and drawing a level. The text is the level, and drawing edits the text.

import { SolverError, parseBoard } from "../solver.mjs";
import { canvas, element, show, squareAt } from "./page.mjs";

const EMPTY_ROOM = ["#########", "#@      #", ...Array(4).fill("#       #"), "#########"];
/** The most rows and columns that are drawn of text that is not yet a level. */
const MAX_SIDE = 256;

const [panel, fault, brushes] = ["editor", "fault", "brushes"].map((id) => element(id, HTMLElement));
const [text, use] = [element("text", HTMLTextAreaElement), element("use", HTMLButtonElement)];
let brush = "#";

const lines = () => text.value.replace(/^\n+|\s+$/g, "").split("\n");
const isJson = () => /^\s*[[{]/.test(text.value);

function read() {
  if (!isJson()) return parseBoard({ rows: lines() });
  const json = JSON.parse(text.value);
  const level = json.levels?.[0] ?? (typeof json[0] === "object" && !Array.isArray(json[0]) ? json[0] : json);
  return parseBoard(Array.isArray(level) ? { rows: level } : level);
}

function preview() {
  try {
    const board = read();
    show(board.kind, board.initial);
    fault.textContent = "";
  } catch (error) {
    if (!(error instanceof SolverError || error instanceof SyntaxError)) throw error;
    const rows = isJson() ? [] : lines().slice(0, MAX_SIDE).map((row) => row.slice(0, MAX_SIDE));
    show(/\d/.test(text.value) && !text.value.includes("#") ? "tiles" : "sokoban", rows);
    fault.textContent = `Not a level yet: ${error.message}.`;
  }
  use.disabled = fault.textContent !== "";
}

/**
 * A goal stays under a box or the player, and there is only ever one player.
 * @param {PointerEvent} event
 */
function paint(event) {
  const { x, y } = squareAt(event);
  if (panel.hidden || event.buttons !== 1 || isJson() || /\d/.test(text.value)) return;
  const cleared = lines().map((row) => (brush === "@" ? row.replaceAll("@", " ").replaceAll("+", ".") : row));
  const width = Math.max(...cleared.map((row) => row.length));
  if (x < 0 || x >= width || !(y in cleared)) return;
  const row = [...cleared[y].padEnd(x + 1)];
  /** @type {Record<string, string>} */
  const combined = { "$.": "*", "$*": "*", "$+": "*", "@.": "+", "@*": "+", ".$": "*", ".*": "*", ".@": "+", ".+": "+" };
  row[x] = combined[brush + row[x]] ?? brush;
  cleared[y] = row.join("");
  text.value = cleared.join("\n");
  preview();
}

/**
 * Opens the editor on a level.
 * @param {import("../solver.mjs").Board} board
 * @returns {Promise<import("../solver.mjs").Board | null>} null if the user cancels
 */
export async function edit({ level, initial }) {
  text.value = level.goal || level.edge || level.spare_goals ? JSON.stringify(level, null, 1) : initial.join("\n");
  panel.hidden = false;
  preview();
  const board = await new Promise((resolve) => {
    use.onclick = () => resolve(read());
    element("discard", HTMLElement).onclick = () => resolve(null);
  });
  panel.hidden = true;
  return board;
}

text.oninput = preview;
canvas.addEventListener("pointerdown", paint);
canvas.addEventListener("pointermove", paint);
element("clear", HTMLElement).onclick = () => {
  text.value = EMPTY_ROOM.join("\n");
  preview();
};
const buttons = [...brushes.querySelectorAll("button")].filter((button) => button.dataset.tile);
for (const button of buttons) {
  button.onclick = () => {
    brush = button.dataset.tile ?? brush;
    buttons.forEach((other) => (other.ariaPressed = String(other === button)));
  };
}
