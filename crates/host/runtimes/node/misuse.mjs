// The error for a rules module that breaks its contract. Browsers load this file too, so it uses nothing of Node.

import { placeholders } from "./placeholders.mjs";

/** The module has broken its contract. The message explains how, so no stack is shown. */
export class MisuseError extends Error {
  /**
   * @param {string} message
   * @param {string} [help] the cure
   */
  constructor(message, help) {
    super(message);
    this.help = help;
  }
}

const MAX_SHOWN_DEPTH = 1;
const MAX_SHOWN_PARTS = 5;
const MAX_SHOWN_CHARACTERS = 60;

/**
 * Formats a value briefly, for an error message.
 * @param {unknown} value
 */
export const show = (value) => showAt(value, 0);

/** @type {(value: any, depth: number) => string} */
function showAt(value, depth) {
  const placeholder = placeholders.get(value);
  if (placeholder !== undefined) return placeholder;
  if (typeof value === "string") {
    const escaped = JSON.stringify(value.slice(0, MAX_SHOWN_CHARACTERS)).slice(1, -1).replaceAll('\\"', '"');
    return `'${escaped}'${value.length > MAX_SHOWN_CHARACTERS ? "..." : ""}`;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function: ${value.name || "anonymous"}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name || "Object";
  if (depth > MAX_SHOWN_DEPTH) return `[${kind}]`;
  const isList = Array.isArray(value);
  const names = Object.keys(value);
  const parts = names.slice(0, MAX_SHOWN_PARTS).map((name) => {
    // A getter is not called, since it might throw.
    const property = Object.getOwnPropertyDescriptor(value, name);
    const part = property?.get ? "[Getter]" : showAt(property?.value, depth + 1);
    return isList ? part : `${name}: ${part}`;
  });
  if (names.length > parts.length) parts.push("...");
  const inside = parts.length > 0 ? ` ${parts.join(", ")} ` : "";
  return isList ? `[${inside}]` : `${kind === "Object" ? "" : `${kind} `}{${inside}}`;
}

/**
 * Returns the path of a part of a state, such as `boxes[0].x`.
 * @param {(string | number)[]} steps
 */
export const pathOf = (steps) =>
  steps.map((step, index) => (typeof step === "number" ? `[${step}]` : index === 0 ? step : `.${step}`)).join("");
