// The text of the visitor's levels, their settings, and what the gate says of the two.

import { bring, desk } from "./desk.mjs";
import { element, make, paragraphOf } from "./page.mjs";

const MOST_PROBLEMS = 20;

const text = element("text", HTMLTextAreaElement);
const settings = element("settings", HTMLTextAreaElement);
const file = element("file", HTMLInputElement);

/** @param {import("./gate.mjs").Remark} remark */
function problem({ message, helps, line, isInSettings }) {
  const place = [isInSettings && "in the settings", line !== null && `line ${line}`].filter(Boolean).join(", ");
  return paragraphOf({ message: place ? `${place}: ${message}` : message, helps });
}

export function showSource() {
  // Setting a field that is being typed in could break off a composed character.
  if (text.value !== desk.text) text.value = desk.text;
  if (settings.value !== desk.settings) settings.value = desk.settings;
  if (desk.settings) element("settings-panel", HTMLDetailsElement).open = true;
  const unlisted = desk.problems.length - MOST_PROBLEMS;
  const rest = unlisted > 0 ? [make("p", `And ${unlisted} more.`)] : [];
  element("problems", HTMLElement).replaceChildren(...desk.problems.slice(0, MOST_PROBLEMS).map(problem), ...rest);
}

/** @param {string} pasted */
export const paste = (pasted) => bring(pasted, null, desk.settings);

/** @param {Event} event */
function readAgain(event) {
  const { inputType = "", data } = /** @type {InputEvent} */ (event);
  const isBulk = inputType.startsWith("insertFrom") || (data ?? "").length > 1;
  // What is pasted over a file's text need not be in that file's format.
  const fileName = isBulk && event.target === text ? null : desk.file;
  bring(text.value, fileName, settings.value, isBulk ? undefined : "typing");
}

text.oninput = readAgain;
settings.oninput = readAgain;
element("open", HTMLElement).onclick = () => file.click();
file.onchange = () => {
  const opened = file.files?.[0];
  if (opened) bring(opened, opened.name, settings.value);
  // So that the same file can be opened again, once it has changed.
  file.value = "";
};
