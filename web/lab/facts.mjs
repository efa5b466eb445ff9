// The panel with a level's facts: its number of shortest solutions and its nearest dead end, each with a replay.

import { element } from "./dom.mjs";
import { lengthIn } from "./level.mjs";
import { createReplay } from "./replay.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("./gate.mjs").Facts} Facts */
/** @typedef {import("./replay.mjs").Witness} Witness */

/**
 * The search for one board's facts. Each board has its own, so that the panel can tell when the board has changed.
 * @typedef {{level: Level, facts: Facts | null, isFinished: boolean}} Analysis
 */

/** @typedef {{text: string, isUndecided?: boolean, witness?: Witness}} Fact */

/** @type {Fact} */
const SEARCHING = { text: "Searching…" };

/**
 * Describes a fact that is still open, which is undecided only once no larger budget will be tried.
 * @type {(isFinished: boolean, why: string) => Fact}
 */
const openFact = (isFinished, why) => (isFinished ? { text: `Undecided: ${why}.`, isUndecided: true } : SEARCHING);

const replay = element("replay", HTMLElement);
/**
 * What the replay shows. `key` is the witness as JSON.
 * @type {{analysis: Analysis, key: string} | undefined}
 */
let opened;

/** @type {(analysis: Analysis) => Fact} */
function describeSolutions({ level, facts, isFinished }) {
  if (!facts) return SEARCHING;
  const { count, isCapped, pair } = facts.solutions;
  if (count === null) return openFact(isFinished, "counting them is beyond the lab’s limits");
  const number = `${isCapped ? "At least " : ""}${count.toLocaleString("en")}`;
  if (!pair) return { text: `${number}, so it is unique.` };
  const difference = level.kind === "sokoban" ? ", which differ in their pushes" : "";
  return { text: `${number}${difference}.`, witness: pair };
}

/** @type {(analysis: Analysis) => Fact} */
function describeDeadEnds({ level, facts, isFinished }) {
  if (!facts) return SEARCHING;
  const { deadEnds } = facts;
  if (deadEnds.verdict === "none") return { text: "None: every position can still be won." };
  if (!("route" in deadEnds)) return openFact(isFinished, "neither found nor ruled out within the lab’s limits");
  const distance = lengthIn(deadEnds.length, level);
  const witness = { routes: [deadEnds.route], stuck: deadEnds.faults };
  if (deadEnds.verdict === "nearest") return { text: `${distance} away.`, witness };
  const nearer = isFinished ? "Whether there is a nearer one is undecided." : "Searching for a nearer one…";
  return { text: `At most ${distance} away. ${nearer}`, isUndecided: isFinished, witness };
}

/**
 * Shows one fact, with a button that opens or closes its replay. Returns whether that replay is open.
 * @param {string} id
 * @param {Fact} fact
 * @param {Analysis} analysis
 */
function showFact(id, { text, isUndecided, witness }, analysis) {
  const key = JSON.stringify(witness);
  const isOpen = opened?.analysis === analysis && opened.key === key;
  Object.assign(element(id, HTMLElement), { textContent: text, className: isUndecided ? "undecided" : "" });
  const button = element(`show-${id}`, HTMLButtonElement);
  button.hidden = !witness;
  button.ariaExpanded = String(isOpen);
  button.onclick = () => {
    if (!witness) return;
    opened = isOpen ? undefined : { analysis, key };
    if (opened) replay.replaceChildren(...createReplay(analysis.level, witness));
    showFacts(analysis);
    replay.scrollIntoView({ block: "nearest" });
  };
  return isOpen;
}

/**
 * Shows what is known so far, and closes a replay that is about another board or a route that has been improved on.
 * @param {Analysis | undefined} analysis undefined if there is no board
 * @param {string} [whyNot] why the facts are not searched for, if they are not
 */
export function showFacts(analysis, whyNot) {
  element("facts", HTMLElement).hidden = !analysis;
  const describers = Object.entries({ solutions: describeSolutions, "dead-end": describeDeadEnds });
  const areOpen = describers.map(
    ([id, describe]) => analysis && showFact(id, whyNot ? { text: whyNot } : describe(analysis), analysis),
  );
  replay.hidden = !areOpen.includes(true);
  if (!replay.hidden) return;
  opened = undefined;
  replay.replaceChildren();
}
