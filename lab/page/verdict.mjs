// The gate's verdict on what the board shows, in words and as marks.

import { check, stopChecking } from "./gate.mjs";
import { count, element, make, paragraphOf } from "./page.mjs";
import { mark, markGoal } from "./stage.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("./gate.mjs").Answer} Answer */

/** Each is tried if the last was too little, so that what is quick to know shows at once. */
const BUDGETS = [10_000, 1_000_000, 25_000_000];

const box = element("verdict", HTMLElement);

/** @type {(steps: number, level: Level) => string} */
export const lengthIn = (steps, { terms }) => (terms.metric ? count(steps, "push", "pushes") : count(steps, "move"));

/** @type {(status: string, title: string, ...details: Node[]) => void} */
function say(status, title, ...details) {
  box.className = `callout ${status}`;
  box.replaceChildren(make("strong", title), ...details);
}

/**
 * @param {Level | undefined} level
 * @param {{showsDeadSquares?: boolean, isInPlay?: boolean}} options a position in play gets no advice on its design
 * @returns {Promise<Answer | null>} the last answer, or null if there is no board or another level comes first
 */
export async function judge(level, { showsDeadSquares = false, isInPlay = false }) {
  if (!level?.rows.length) {
    stopChecking();
    say("", "No board", make("p", "Under “Paste or draw”, paste a level or start from an empty room. Any fault in the text is named there."));
    return null;
  }
  say("", "Searching…");
  /** @type {Answer | null} */
  let answer = null;
  for (const budget of BUDGETS) {
    answer = await check(level, budget);
    if (!answer) return null;
    mark({ fault: answer.faults, dead: showsDeadSquares ? answer.dead : [] });
    markGoal(answer.goalFaults);
    const remarks = answer.remarks.map(({ message, helps }) => paragraphOf({ message, helps: isInPlay ? [] : helps }));
    present(level, answer, remarks, budget === BUDGETS.at(-1));
    if (!answer.isCutShort) break;
  }
  return answer;
}

/**
 * @param {Level} level
 * @param {Answer} answer
 * @param {HTMLElement[]} remarks
 * @param {boolean} isLastTry
 */
function present(level, { verdict, shortest, lowerBound, upperBound }, remarks, isLastTry) {
  if (verdict === "invalid") return say("wrong", "Not a level yet", ...remarks);
  if (verdict === "unsolvable") return say("wrong", level.kind === "tiles" ? "Unsolvable, by its parity" : "Unsolvable", ...remarks);
  for (const remark of remarks) remark.className = "wrong";
  if (shortest !== null) {
    const par = shortest === level.par ? ", so its par holds" : "";
    return say("ok", `Solved in ${lengthIn(shortest, level)}`, make("p", `The fast search proved that no solution is shorter${par}.`), ...remarks);
  }
  const bound = `No solution has under ${lengthIn(lowerBound ?? 0, level)}.`;
  const ending = isLastTry ? "The fast search reached the lab’s limit, so the shortest is not known." : "The search for the shortest goes on.";
  const details = [make("p", `${bound} ${ending}`), ...remarks];
  if (verdict === "solvable") say("ok", upperBound === null ? "Solvable" : `Solvable in at most ${lengthIn(upperBound, level)}`, ...details);
  else if (isLastTry) say("undecided", "Undecided", make("p", `${bound} The fast search reached the lab’s limit, which proves nothing either way.`), ...remarks);
  else say("", "Searching…", ...details);
}
