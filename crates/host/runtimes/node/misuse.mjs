// The error for a rules module that breaks its contract.

import { inspect } from "node:util";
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

const BRIEFLY = { depth: 1, breakLength: Infinity, maxArrayLength: 5, maxStringLength: 60 };

/**
 * Formats a value briefly, for an error message.
 * @param {unknown} value
 */
export const show = (value) => placeholders.get(/** @type {object} */ (value)) ?? inspect(value, BRIEFLY);

/**
 * Returns the path of a part of a state, such as `boxes[0].x`.
 * @param {(string | number)[]} steps
 */
export const pathOf = (steps) =>
  steps.map((step, index) => (typeof step === "number" ? `[${step}]` : index === 0 ? step : `.${step}`)).join("");
