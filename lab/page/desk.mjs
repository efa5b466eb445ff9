// What the visitor is working on, with its undo.

import { read, stopReading } from "./gate.mjs";
import { packToJson, settingsOf, toXsb } from "./level.mjs";
import { fetchBytes } from "./page.mjs";

/** @typedef {import("./level.mjs").Level} Level */

/**
 * Never changed in place.
 * @typedef {object} Desk
 * @property {string} text the visitor's levels, as they were pasted, or as drawing has rewritten them
 * @property {string | null} file the name of the file that it came from
 * @property {string} settings the pargate.toml that it is read by
 * @property {Level[]} own the levels in it
 * @property {import("./gate.mjs").Remark[]} problems what the gate says of it
 * @property {"own" | "examples"} shelf where the chosen level is
 * @property {number} place and which it is there
 */

const MOST_UNDOS = 500;

const bundled = await read(new Blob([await fetchBytes("../../levels/levels.json")]), "levels.json", "");
export const examples = bundled?.levels ?? [];

/** @type {Desk} */
export let desk = { text: "", file: null, settings: "", own: [], problems: [], shelf: "examples", place: 0 };
/** @type {Desk[]} */
let past = [];
/** @type {Desk[]} */
let future = [];
/** @type {string | undefined} */
let lastGesture;

/** Has a `change` event after each. */
export const changes = new EventTarget();

/** @returns {Level | undefined} */
export const chosenLevel = () => (desk.shelf === "own" ? desk.own : examples)[desk.place];
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/**
 * A change that undo does not stop at.
 * @param {Partial<Desk>} parts
 */
export function amend(parts) {
  desk = { ...desk, ...parts };
  changes.dispatchEvent(new Event("change"));
}

/**
 * Makes what follows a step to undo. A read that is under way would be of another text.
 * @param {string} [gesture] those in a row that name the same one, as typing does, are one step
 */
function beginStep(gesture) {
  stopReading();
  if (!gesture || gesture !== lastGesture) past = [...past.slice(-MOST_UNDOS), desk];
  future = [];
  lastGesture = gesture;
}

/** @type {(from: Desk[], to: Desk[]) => void} */
function travel(from, to) {
  const other = from.pop();
  if (!other) return;
  stopReading();
  to.push(desk);
  lastGesture = undefined;
  amend(other);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * Puts the levels that the gate finds in `content` in the place of the visitor's.
 * @param {string | Blob} content
 * @param {string | null} file
 * @param {string} settings
 * @param {string} [gesture]
 */
export async function bring(content, file, settings, gesture) {
  const isEmpty = typeof content === "string" && !content.trim();
  stopReading();
  const pack = isEmpty ? { text: null, levels: [], problems: [] } : await read(content, file, settings);
  if (!pack) return;
  const text = typeof content === "string" ? content : (pack.text ?? "");
  const isSameList = desk.shelf === "own" && desk.own.length === pack.levels.length;
  const choice = isEmpty && desk.shelf === "examples" ? {} : { shelf: /** @type {const} */ ("own"), place: isSameList ? desk.place : 0 };
  beginStep(gesture);
  amend({ text, file, settings, own: pack.levels, problems: pack.problems, ...choice });
}

/**
 * Puts `level` in the place of the chosen one, or for an example among the visitor's own. The text is written anew,
 * in standard notation, which needs none of the settings for a game's own keys and letters.
 * @param {Level} level
 * @param {string} [gesture]
 */
export function revise(level, gesture) {
  const isOwn = desk.shelf === "own";
  const place = isOwn ? desk.place : desk.own.length;
  const own = desk.own.toSpliced(place, 1, isOwn ? level : { ...level, id: null });
  const fitsXsb = own.every(({ id, kind, rows }) => id === null && kind === "sokoban" && rows.length > 0);
  const isJson = /^\s*[[{]/.test(desk.text);
  const text = fitsXsb && !isJson ? own.map(toXsb).join("\n\n") : packToJson(own);
  beginStep(gesture);
  amend({ text, file: null, settings: settingsOf(level), own, problems: [], shelf: "own", place });
}
