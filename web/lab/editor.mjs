// The editing mode: brushes, resizing and undo, with a verdict that follows each change.

import { toCells } from "../board.mjs";
import { line, painted, rectangular, resized, swapped } from "./edit-tools.mjs";
import { offerExport } from "./export.mjs";
import { buttonsIn, element, isInTextField } from "./dom.mjs";
import { isPrimaryPress, show, squareAt, surface } from "./board-view.mjs";
import { showVerdict } from "./verdict.mjs";
import { addSource, canRedo, canUndo, chosenSource, redo, saveDrawing, undo } from "./workspace.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("../board.mjs").Cells} Cells */

const EMPTY_ROOM = ["#########", "#@      #", ...Array(4).fill("#       #"), "#########"].join("\n");
const HELP = {
  sokoban: "Click or drag to draw. A box on a square with a cross can never reach a goal. Red frames mark what makes the level unsolvable or invalid.",
  tiles: "Drag a tile onto another square to swap the two. Red frames mark what makes the level unsolvable or invalid.",
};

let isEditing = false;
/**
 * The level being edited, or undefined if there is no board to draw on.
 * @type {Level | undefined}
 */
let level;
let brush = "#";
/**
 * The squares that the pointer has passed since it went down.
 * @type {import("../board.mjs").Square[] | undefined}
 */
let stroke;

export function stopEditing() {
  isEditing = false;
  level = undefined;
  stroke = undefined;
}

/** @param {Level | undefined} chosen */
export function edit(chosen) {
  isEditing = true;
  level = chosen?.rows.length ? chosen : undefined;
  stroke = undefined;
  for (const id of ["brushes", "sizes"]) element(id, HTMLElement).hidden = level?.kind !== "sokoban";
  element("drawing-help", HTMLElement).textContent = level ? HELP[level.kind] : "";
  element("undo-edit", HTMLButtonElement).disabled = !canUndo();
  element("redo-edit", HTMLButtonElement).disabled = !canRedo();
  preview(level);
}

/** @param {Level | undefined} shown */
async function preview(shown) {
  show(shown ? withCells(shown, cellsOf(shown)) : { kind: "sokoban", rows: [] });
  offerExport(shown, null);
  const answer = await showVerdict(shown, { isEditing: true });
  if (answer) offerExport(shown, answer);
}

/**
 * Returns the level's cells. A Sokoban's short rows are padded with whatever keeps the level the same: wall if the edge
 * counts as one, and otherwise space.
 * @param {Level} drawn
 */
function cellsOf(drawn) {
  return drawn.kind === "tiles" ? toCells(drawn) : rectangular(toCells(drawn), drawn.settings.edge ? "#" : " ");
}

/** @type {(drawn: Level, cells: Cells) => Level} */
function withCells(drawn, cells) {
  const separator = drawn.kind === "tiles" ? " " : "";
  return { ...drawn, rows: cells.map((row) => row.join(separator)), errors: [] };
}

/** @type {(drawn: Level, squares: NonNullable<typeof stroke>) => Cells} */
function afterStroke(drawn, squares) {
  const cells = cellsOf(drawn);
  return drawn.kind === "tiles" ? swapped(cells, squares) : painted(cells, squares, brush);
}

/**
 * Saves the edited cells. An edit that changes nothing makes no copy of the level and no undo step.
 * @param {Level} drawn
 * @param {Cells} cells
 */
function commit(drawn, cells) {
  if (JSON.stringify(cells) === JSON.stringify(cellsOf(drawn))) preview(drawn);
  else saveDrawing(withCells(drawn, cells));
}

surface.addEventListener("pointerdown", (event) => {
  if (!level || !isPrimaryPress(event)) return;
  surface.setPointerCapture(event.pointerId);
  stroke = [squareAt(event)];
  preview(withCells(level, afterStroke(level, stroke)));
});
surface.addEventListener("pointermove", (event) => {
  if (!level || !stroke || !event.isPrimary) return;
  const passed = line(stroke[stroke.length - 1], squareAt(event));
  stroke.push(...passed);
  if (passed.length > 0) preview(withCells(level, afterStroke(level, stroke)));
});
surface.addEventListener("pointerup", (event) => {
  if (!level || !stroke || !event.isPrimary) return;
  const cells = afterStroke(level, stroke);
  stroke = undefined;
  commit(level, cells);
});
// The browser cancels the pointer when a touch turns into a pinch, so discard the stroke.
surface.addEventListener("pointercancel", () => stroke && edit(level));

for (const button of buttonsIn("brushes")) {
  button.onclick = () => {
    brush = button.dataset.tile ?? brush;
    for (const other of buttonsIn("brushes")) other.ariaPressed = String(other === button);
  };
}
for (const button of buttonsIn("sizes")) {
  button.onclick = () => {
    const { axis = "x", change } = button.dataset;
    const isAtStart = element("at-start", HTMLInputElement).checked;
    if (level) commit(level, resized(cellsOf(level), { axis, grows: change === "grow", isAtStart }));
  };
}
element("new-room", HTMLElement).onclick = () => addSource({ text: EMPTY_ROOM, settings: chosenSource()?.settings ?? "", isDrawing: true });
element("undo-edit", HTMLElement).onclick = undo;
element("redo-edit", HTMLElement).onclick = redo;

document.addEventListener("keydown", (event) => {
  if (!isEditing || isInTextField(event) || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else return;
  event.preventDefault();
});
