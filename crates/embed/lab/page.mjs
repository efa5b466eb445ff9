// The page's elements, and the board that all its parts draw on.

import { draw, layout, toCells } from "../../../web/board.mjs";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const canvas = element("board", HTMLCanvasElement);
/** @type {import("../../../web/board.mjs").Picture} */
let picture = { kind: "sokoban", cells: [] };
/** @type {import("../../../web/board.mjs").Mark[]} */
let marks = [];

/**
 * @param {string} kind
 * @param {readonly string[]} rows
 * @param {readonly string[]} [goal]
 */
export function show(kind, rows, goal) {
  picture = { kind, cells: toCells(kind, [...rows]), goal: goal && toCells(kind, [...goal]) };
  canvas.ariaLabel = rows.join("\n");
  tint([]);
}

/** @param {typeof marks} squares */
export function tint(squares) {
  marks = squares;
  draw(canvas, picture, marks);
}

/** The square of the player, or of the blank. */
export function mover() {
  /** @param {string} cell */
  const isMover = (cell) => ["@", "+", "_"].includes(cell);
  const y = picture.cells.findIndex((row) => row.some(isMover));
  return { x: picture.cells[y].findIndex(isMover), y };
}

/** @param {PointerEvent} event */
export function squareAt({ offsetX, offsetY }) {
  const { size, left, top } = layout(canvas, picture.cells);
  return { x: Math.floor((offsetX - left) / size), y: Math.floor((offsetY - top) / size) };
}

new ResizeObserver(() => tint(marks)).observe(canvas);
