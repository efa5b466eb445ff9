// The list of levels: the visitor's own, then the examples.

import { amend, desk, examples } from "./desk.mjs";
import { titleOf } from "./level.mjs";
import { element } from "./page.mjs";

/** @typedef {import("./level.mjs").Level} Level */

const picker = element("level", HTMLSelectElement);
const ownGroup = element("own", HTMLOptGroupElement);
/** @type {Level[] | undefined} */
let listed;

/**
 * @param {HTMLOptGroupElement} group
 * @param {Level[]} levels
 */
function fill(group, levels) {
  group.replaceChildren();
  group.hidden = levels.length === 0;
  levels.forEach((level, place) => {
    const kind = level.kind === "tiles" ? "Tiles: " : "";
    const par = level.par === null ? "" : ` (par ${level.par})`;
    const value = group === ownGroup ? `own-${place}` : (level.id ?? "");
    group.append(new Option(kind + titleOf(level, place).slice(0, 80) + par, value));
  });
}

export function showPicker() {
  if (listed !== desk.own) fill(ownGroup, desk.own);
  listed = desk.own;
  if (desk.shelf === "examples") picker.selectedIndex = desk.own.length + desk.place;
  else picker.selectedIndex = desk.own.length > 0 ? desk.place : -1;
}

fill(element("examples", HTMLOptGroupElement), examples);
picker.onchange = () => {
  const amongExamples = picker.selectedIndex - desk.own.length;
  amend(amongExamples < 0 ? { shelf: "own", place: picker.selectedIndex } : { shelf: "examples", place: amongExamples });
};
