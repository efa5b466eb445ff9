// Tests how the HTML report shows broken assertions, in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, marked, screenshot, visit } from "./browser.mjs";
import { bundledLevels, cardOf, folder, report, shownTitles } from "./report.mjs";

const ASSERTIONS = 'max-solutions = 1\ndead-ends = "forbid"\n';
/** Both solutions start with the same push, and then differ in which of the other two boxes comes first. */
const FORK = ["#########", "####@####", "####$####", "#.$   $.#", "####.####", "#########"];
const ROOM = ["#######", "#@    #", "# $ . #", "#     #", "#######"];
const MARKUP = "<img src=x onerror=alert(1)>";

const shownReplay = (card) => card.locator(".replay:visible");
const framesOf = (card) =>
  shownReplay(card).locator(".board").evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.textContent));
const choicesOf = (card) => card.getByRole("group").getByRole("button").allTextContents();
const choose = (card, name) => card.getByRole("button", { name, exact: true }).press("Enter");
const toEnd = (card) => card.getByRole("slider").press("End");

/** Writes rules in which 0 leads to 3 through 1, which uses the mechanic, or through 2. Nothing leaves 4. */
function writeRules(draw) {
  writeFileSync(join(folder, "rules.mjs"), `
    const NEXT = {
      start: [["in", 0]], 0: [["${MARKUP}", 1], ["round", 2], ["fall", 4]], 1: [["out", 3]], 2: [["on", 3]],
    };
    export const start = () => "start", won = (at) => at === 3, moves = (at) => NEXT[at] ?? [];
    export const uses = (at, name, next) => (next === 1 ? ["${MARKUP}"] : []);
    ${draw}`);
  return `rules = "rules.mjs"\nrequires = ["${MARKUP}"]\n${ASSERTIONS}`;
}

function boardReport() {
  const levels = [
    { id: "fork", par: 8, rows: FORK },
    { id: "room", par: 5, rows: ROOM },
    { id: "ring", par: 6, rows: ["1 2", "3 _"], goal: ["_ 3", "2 1"] },
    { id: "fine", par: 1, rows: ["#####", "#@$.#", "#####"] },
  ];
  return report(levels, `${ASSERTIONS}[level.ring]\nexpect = "assertion-failed"`);
}

test("two solutions play side by side, and a button goes to the move where they part", () =>
  visit(boardReport(), DESKTOP, async (page) => {
    const fork = cardOf(page, "fork");
    assert.match(await fork.locator(".facts").textContent(), /2 shortest solutions/);
    await choose(fork, "Go to move 3, where they part");
    const players = await Promise.all([0, 1].map((side) => marked(shownReplay(fork).locator("svg").nth(side), "hint")));
    assert.deepEqual(players.flat().sort(), ["3,3", "5,3"]);
    assert.deepEqual((await fork.locator("mark").allTextContents()).sort(), ["l", "r"]);
    await fork.getByRole("button", { name: "Previous step" }).click();
    assert.equal(new Set(await framesOf(fork)).size, 1);
    await toEnd(fork);
    for (const frame of await framesOf(fork)) assert.doesNotMatch(frame, /\$/);

    const ring = cardOf(page, "ring");
    await toEnd(ring);
    assert.deepEqual(await framesOf(ring), ["_ 3\n2 1", "_ 3\n2 1"]);
    assert.equal((await marked(shownReplay(ring).locator("svg").first(), "at-home")).length, 3);
  }));

test("the way to a dead end ends on a lost position, also where par is wrong", () =>
  visit(boardReport(), { ...PHONE, colorScheme: "dark" }, async (page) => {
    const room = cardOf(page, "room");
    const ending = room.getByText("Lost after move 2");
    assert.deepEqual(await choicesOf(room), ["Dead end", "Solution"]);
    assert.equal(await ending.isVisible(), false);
    await room.getByRole("button", { name: "Play" }).click();
    await ending.waitFor();
    assert.deepEqual(await marked(shownReplay(room).locator("svg"), "fault"), ["2,3"]);
    await screenshot(page, "report-dead-end");
    await choose(room, "Solution");
    await toEnd(room);
    assert.match((await framesOf(room))[0], /@\*/);
    assert.equal(await ending.isVisible(), false);
  }));

test("the status and each kind of violation have a filter, and the chart marks a failure", () =>
  visit(boardReport(), DESKTOP, async (page) => {
    const badges = await page.locator(".badge").allTextContents();
    assert.deepEqual(badges, ["assertion-failed", "par-mismatch", "assertion-failed, as expected", "ok"]);
    assert.match(await page.locator("body > header p").textContent(), /2 assertion-failed \(1 as expected\)/);
    const looks = await page.locator("#chart a").evaluateAll((bars) => bars.map((bar) => bar.classList[0]));
    assert.deepEqual(looks, ["ok", "known", "wrong", "wrong"]);
    const wanted = {
      "assertion-failed": ["fork", "ring"],
      failing: ["fork", "room"],
      "many-solutions": ["fork", "ring"],
      "dead-end": ["room"],
    };
    for (const [tag, titles] of Object.entries(wanted)) {
      await page.getByLabel("Status").selectOption(tag);
      assert.deepEqual(await shownTitles(page), titles, tag);
    }
  }));

test("each card of a pack plays by itself", () => {
  const levels = bundledLevels();
  levels.find(({ id }) => id === "spiral").par -= 2;
  const url = report(levels, 'level.switchback.dead-ends = "forbid"\nlevel.cellar.max-solutions = 1');
  return visit(url, { viewport: { width: 1240, height: 1140 } }, async (page) => {
    await toEnd(cardOf(page, "Switchback"));
    await cardOf(page, "Cellar").getByText("where they part").click();
    const counters = await page.locator("article.wrong output:visible").allTextContents();
    const parting = await cardOf(page, "Cellar").locator(".pair").getAttribute("data-parting");
    assert.deepEqual(counters, ["4/4", `${parting}/38`, "0/12"]);
    await screenshot(page, "report");
  });
});

test("each violation of a game's own rules plays through its drawings, which stay text", () => {
  const settings = writeRules(`export const draw = (at) => ["<b>" + at];`);
  return visit(report([{ id: "all", par: 3 }], settings), PHONE, async (page) => {
    const card = cardOf(page, "all");
    assert.deepEqual(await choicesOf(card), [`Bypass of ${MARKUP}`, "Two solutions", "Dead end", "Solution"]);
    await toEnd(card);
    assert.deepEqual(await shownReplay(card).locator(".played").allTextContents(), ["in", "round", "on"]);
    await card.getByText(`Won without ${MARKUP}.`, { exact: true }).waitFor();
    await choose(card, "Two solutions");
    await choose(card, "Go to move 2, where they part");
    assert.deepEqual(await framesOf(card), ["<b>1", "<b>2"]);
    await choose(card, "Dead end");
    await toEnd(card);
    assert.deepEqual(await framesOf(card), ["<b>4"]);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("without drawings, the moves are listed and the parting one is marked", async () => {
  const failing = 'export const draw = (at) => { if (at === 2) throw new Error("no ink"); return [String(at)]; };';
  for (const draw of ["", failing]) {
    await visit(report([{ id: "all", par: 3 }], writeRules(draw)), DESKTOP, async (page) => {
      const card = cardOf(page, "all");
      await choose(card, "Two solutions");
      assert.deepEqual(await card.locator("mark").allTextContents(), [MARKUP, "round"]);
      await card.getByText("They part at move 2.").waitFor();
      assert.equal(await card.getByRole("slider").count(), 0);
      assert.equal(await shownReplay(card).getByText(/could not be drawn.*no ink/).count(), draw ? 1 : 0);
      await choose(card, "Solution");
      assert.equal(await shownReplay(card).getByText("could not be drawn").count(), 0);
    });
  }
});
