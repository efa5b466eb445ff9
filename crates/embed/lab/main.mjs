// Chooses what the lab shows: one of the project's levels, or the visitor's own.

import { parseBoard } from "../solver.mjs";
import { edit } from "./editor.mjs";
import { canvas, element } from "./page.mjs";
import { current, goTo, play } from "./play.mjs";
import { searchFrom } from "./search.mjs";

const FIRST_LEVEL = "switchback";

/** @type {(import("../solver.mjs").Level & {id: string, name?: string, par?: number})[]} */
const levels = await (await fetch(new URL("../../../levels/levels.json", import.meta.url))).json();
const picker = element("level", HTMLSelectElement);

/** @param {(typeof levels)[number]} level */
function offer({ id, name, par, kind }) {
  picker.add(new Option(`${kind === "tiles" ? "Tiles: " : ""}${name ?? id}${par ? ` (par ${par})` : ""}`, id));
}

function playChosen() {
  play(parseBoard(levels[picker.selectedIndex]));
  canvas.focus({ preventScroll: true });
}

/** @param {boolean} isEditing */
function setEditing(isEditing) {
  element("player", HTMLElement).hidden = element("search", HTMLElement).inert = isEditing;
  picker.disabled = element("edit", HTMLButtonElement).disabled = isEditing;
}

element("edit", HTMLElement).onclick = async () => {
  setEditing(true);
  searchFrom(undefined);
  const board = await edit(current());
  setEditing(false);
  if (!board) return goTo();
  const level = { ...board.level, id: `own-${levels.length}`, name: "Your level" };
  levels.push(level);
  offer(level);
  picker.value = level.id;
  playChosen();
};

levels.forEach(offer);
picker.selectedIndex = Math.max(0, levels.findIndex(({ id }) => id === FIRST_LEVEL));
picker.onchange = playChosen;
playChosen();
