// Shows the gate's verdict on the current board, as text and as marks on the board. Once the verdict is final, a
// second search finds the level's facts, which settle its assertions.

import { analyze, check, stopAnalyzing, stopChecking } from "./gate.mjs";
import { showFacts } from "./facts.mjs";
import { hasAssertions, lengthIn } from "./level.mjs";
import { element, make, paragraphOf } from "./dom.mjs";
import { mark, markGoal } from "./board-view.mjs";

/** @typedef {import("./level.mjs").Level} Level */
/** @typedef {import("./gate.mjs").Answer} Answer */
/** @typedef {import("./facts.mjs").Analysis} Analysis */
/** @typedef {{level: Level, answer: Answer | null, isFinished: boolean, analysis: Analysis}} Progress */

/**
 * @typedef {object} DisplayOptions
 * @property {boolean} [isEditing] whether to show the dead squares and the facts
 * @property {boolean} [isInPlay] whether moves have been made, in which case design advice is left out
 */

/** The budgets to try in turn, so that an easy result shows at once while a harder one is still being searched. */
const BUDGETS = [10_000, 1_000_000, 25_000_000];
/** The budgets for the facts of a level without assertions. They are only advice, so they get less time. */
const ADVICE_BUDGETS = [10_000, 1_000_000, 5_000_000];
/** The search for the facts waits this long, so that it does not compete with the verdicts during a stroke. */
const FACTS_DELAY_MILLISECONDS = 150;

const box = element("verdict", HTMLElement);
/** @type {{key: string, progress: Progress, finalAnswer: Promise<Answer | null>, isAnalyzed?: boolean} | undefined} */
let currentCheck;
/** @type {DisplayOptions} */
let options = {};

/** @type {(status: string, title: string, ...details: Node[]) => void} */
function fillBox(status, title, ...details) {
  box.className = `callout ${status}`;
  box.replaceChildren(make("strong", title), ...details);
}

/**
 * Checks a level and shows its verdict, or keeps the running check if the board is the same.
 * @param {Level | undefined} level
 * @param {DisplayOptions} wanted
 * @returns {Promise<Answer | null>} the final answer, or null if there is no board or another level replaces it
 */
export function showVerdict(level, wanted) {
  options = wanted;
  if (!level?.rows.length) {
    currentCheck = undefined;
    stopChecking();
    stopAnalyzing();
    showFacts(undefined);
    const advice = make("p", "Under “Paste or draw”, paste a level or start a new room. Any error in the text is shown there.");
    fillBox("", "No board", ...(level?.errors.map(paragraphOf) ?? [advice]));
    return Promise.resolve(null);
  }
  // The key leaves out the id and the name, so that renaming a level, or ending a stroke, does not restart the search.
  const key = JSON.stringify({ ...level, id: null, name: null });
  if (currentCheck?.key !== key) {
    stopAnalyzing();
    const progress = { level, answer: null, isFinished: false, analysis: { level, facts: null, isFinished: false } };
    currentCheck = { key, progress, finalAnswer: checkWithRisingBudgets(progress) };
  }
  if (!currentCheck.isAnalyzed && (options.isEditing || hasAssertions(level))) {
    currentCheck.isAnalyzed = true;
    analyzeAfterVerdict(currentCheck.progress, currentCheck.finalAnswer);
  }
  showProgress(currentCheck.progress);
  return currentCheck.finalAnswer;
}

/** @param {Progress} progress */
async function checkWithRisingBudgets(progress) {
  const { level } = progress;
  for (const budget of BUDGETS) {
    const answer = await check(level, budget);
    if (!answer) return null;
    progress.answer =
      level.errors.length > 0
        ? { ...answer, verdict: "invalid", shortest: null, mayNeedMoreBudget: false, diagnostics: level.errors }
        : answer;
    progress.isFinished = !progress.answer.mayNeedMoreBudget || budget === BUDGETS.at(-1);
    showProgress(progress);
    if (progress.isFinished) break;
  }
  return progress.answer;
}

/** @param {Answer | null} answer */
const isSolvable = (answer) => answer?.verdict === "solved" || answer?.verdict === "solvable";

/**
 * @param {Progress} progress
 * @param {Promise<Answer | null>} finalAnswer
 */
async function analyzeAfterVerdict(progress, finalAnswer) {
  const { level, analysis } = progress;
  const answer = await finalAnswer;
  if (!isSolvable(answer)) return;
  await new Promise((resolve) => setTimeout(resolve, FACTS_DELAY_MILLISECONDS));
  const budgets = hasAssertions(level) ? BUDGETS : ADVICE_BUDGETS;
  for (const budget of budgets) {
    if (currentCheck?.progress !== progress) return;
    const facts = await analyze(level, budget);
    if (!facts || currentCheck?.progress !== progress) return;
    analysis.facts = facts;
    // A count cannot succeed where the search for the shortest solution has failed, so only the dead end is left then.
    const hasAllItCan = answer?.verdict === "solvable" && ["none", "nearest"].includes(facts.deadEnds.verdict);
    analysis.isFinished = hasAllItCan || !facts.mayNeedMoreBudget || budget === budgets.at(-1);
    showProgress(progress);
    if (analysis.isFinished) return;
  }
}

/** @param {Progress} progress */
function showProgress({ level, answer, isFinished, analysis }) {
  showFacts(analysis, whyNoFacts(answer, isFinished));
  if (!answer) return fillBox("", "Searching…");
  mark({ fault: answer.faults, dead: options.isEditing ? answer.dead : [] });
  markGoal(answer.goalFaults);
  const problems = [...answer.diagnostics, ...(analysis.facts?.violations ?? [])];
  const diagnostics = problems.map((problem) => paragraphOf(options.isInPlay ? { ...problem, helps: [] } : problem));
  const { status, title, proof } = describe(level, answer, isFinished);
  const assertions = hasAssertions(level) && isSolvable(answer) ? describeAssertions(analysis) : undefined;
  const remarks = [proof, assertions?.remark].flatMap((text) => (text ? [make("p", text)] : []));
  // A diagnostic on a solved level is about a wrong par or a broken assertion, so it makes the status wrong.
  fillBox(diagnostics.length > 0 ? "wrong" : (assertions?.status ?? status), title, ...remarks, ...diagnostics);
}

/**
 * Returns why the level's facts will not be searched for, if that is so.
 * @param {Answer | null} answer
 * @param {boolean} isFinished
 */
function whyNoFacts(answer, isFinished) {
  if (answer?.verdict === "undecided") return isFinished ? "Undecided, since no solution was found." : undefined;
  if (answer?.verdict === "unsolvable") return "Not searched, since the level cannot be won.";
  return !answer || isSolvable(answer) ? undefined : "Not searched, because of the error above.";
}

/**
 * Describes the assertions that are not broken. The box is green only once all of them are proved.
 * @param {Analysis} analysis
 * @returns {{status: string, remark?: string}}
 */
function describeAssertions({ facts, isFinished }) {
  if (facts?.openAssertions.length === 0) {
    return facts.violations.length > 0 ? { status: "wrong" } : { status: "ok", remark: "Its assertions hold." };
  }
  if (!facts || !isFinished) return { status: "", remark: "Checking its assertions…" };
  const open = facts.openAssertions.join(" and ");
  const remark = `The lab’s limits leave ${open} undecided, which proves nothing either way.`;
  return { status: "undecided", remark };
}

/**
 * @param {Level} level
 * @param {Answer} answer
 * @param {boolean} isFinished
 * @returns {{status: string, title: string, proof?: string}}
 */
function describe(level, { verdict, shortest, lowerBound, upperBound }, isFinished) {
  const from = options.isInPlay ? " from here" : "";
  if (verdict === "invalid") return { status: "wrong", title: "Not a level yet" };
  if (verdict === "refused") return { status: "wrong", title: "Not checked" };
  if (verdict === "unsolvable") return { status: "wrong", title: `Unsolvable${level.kind === "tiles" ? ", by its parity" : from}` };
  if (shortest === 0) return { status: "ok", title: options.isInPlay ? "Won" : "It starts solved" };
  if (shortest !== null) {
    const par = shortest === level.par ? ", so its par holds" : "";
    return { status: "ok", title: `Solved in ${lengthIn(shortest, level)}${from}`, proof: `The fast search proved that no solution is shorter${par}.` };
  }
  const bound = `Any solution takes at least ${lengthIn(lowerBound ?? 0, level)}.`;
  if (verdict === "solvable") {
    const within = upperBound === null ? "" : ` in at most ${lengthIn(upperBound, level)}`;
    const rest = isFinished ? "Finding the shortest needs more than the lab’s budget." : "The search for the shortest goes on.";
    return { status: "ok", title: `Solvable${within}${from}`, proof: `${bound} ${rest}` };
  }
  if (!isFinished) return { status: "", title: "Searching…", proof: bound };
  return { status: "undecided", title: "Undecided", proof: `${bound} The fast search used up the lab’s budget, which proves nothing either way.` };
}
