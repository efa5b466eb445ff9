// Tests the HTML report in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, marked, visit } from "./browser.mjs";
import { boardOf, bundledLevels, cardOf, folder, report, shownTitles } from "./report.mjs";

const SHUFFLED = ["17 1 20 9 16", "2 22 19 14 5", "15 21 _ 3 24", "23 18 13 12 7", "10 8 6 4 11"];
const corridor = (id, steps, par = steps) => ({ id, par, rows: ["#".repeat(steps + 4), `#@$${" ".repeat(steps - 1)}.#`, "#".repeat(steps + 4)] });

async function lastFrame(card) {
  await card.getByRole("slider").press("End");
  return boardOf(card).getAttribute("aria-label");
}

test("failures come first, and every kind of solution plays to a win", async () => {
  const levels = bundledLevels();
  levels.find(({ id }) => id === "cellar").par += 14;
  levels.find(({ id }) => id === "spiral").par -= 2;
  const url = report(levels);
  await visit(url, DESKTOP, async (page) => {
    assert.deepEqual((await page.locator(".badge").allTextContents()).slice(0, 3), ["par-mismatch", "par-mismatch", "ok"]);
    assert.equal(await page.locator("#chart a rect").count(), levels.length);
    const [cellar, spiral, first] = [0, 1, 2].map((place) => page.locator("article").nth(place));
    await cellar.getByLabel("Next step").click();
    assert.equal(await cellar.locator("output").textContent(), "1/38");
    assert.doesNotMatch(await lastFrame(cellar), /[$.]/);
    assert.equal(await lastFrame(spiral), "1 2 3\n8 _ 4\n7 6 5");
    await first.getByLabel("Play").click();
    await first.getByText("2/2").waitFor();
  });
});

test("faults are marked on their boards, and code in a message is formatted as code", () => {
  const jam = ["#######", "#@    #", "#  $ .#", "###$###", "### ###", "###$###", "###.###", "###.###", "#######"];
  const url = report([{ id: "jam", rows: jam }, { id: "strange", rows: ["######", "#@$X.#", "######"] }]);
  return visit(url, { ...PHONE, colorScheme: "dark" }, async (page) => {
    assert.deepEqual(await marked(boardOf(cardOf(page, "jam")), "fault"), ["3,3", "3,5"]);
    const strange = cardOf(page, "strange");
    assert.deepEqual(await marked(boardOf(strange), "fault"), ["3,1"]);
    assert.deepEqual(await strange.locator("svg text").allTextContents(), ["X"]);
    assert.equal(await strange.locator("code").first().textContent(), "X");
    assert.doesNotMatch(await page.locator("main").textContent(), /`/);
  });
});

test("tiles show their own goal and play to it, however their numbers are written", () =>
  visit(report([{ id: "own", par: 1, rows: ["01 02", "00 03"], goal: ["00 02", "01 03"] }]), DESKTOP, async (page) => {
    const card = cardOf(page, "own");
    assert.equal(await card.locator(".goal svg").getAttribute("aria-label"), "_ 2\n1 3");
    assert.deepEqual(await marked(boardOf(card), "at-home"), ["1,0", "1,1"]);
    assert.equal(await lastFrame(card), "_ 2\n1 3");
  }));

test("a stored or a found solution plays, and says which it is", () => {
  const levels = [{ ...corridor("stored", 2), solution: "rlrr" }, { id: "found", rows: SHUFFLED }];
  return visit(report(levels, 'par-policy = "solvable"\nalgorithm = "any"'), DESKTOP, async (page) => {
    assert.equal(await lastFrame(cardOf(page, "stored")), "######\n#  @*#\n######");
    assert.match(await lastFrame(cardOf(page, "found")), /^1 2 3 4 5\n[^]*24 _$/);
    await cardOf(page, "stored").getByText("the stored solution").waitFor();
    await cardOf(page, "found").getByText("was found").waitFor();
  });
});

test("the chart has axes and a key, distinguishes undecided from wrong, and points out a level far off the curve", () => {
  const ramp = [10, 11, 12, 13, 70, 15, 16, 17, 18, 19].map((steps) => corridor(`of ${steps}`, steps));
  const url = report([...ramp, corridor("wrong", 20, 24), { id: "open", par: 100, rows: SHUFFLED }], "[level.open]\nbudget = 1");
  return visit(url, DESKTOP, async (page) => {
    const texts = (selector) => page.locator(`#chart ${selector}`).allTextContents();
    assert.deepEqual(await texts(".axis"), ["moves", "level, in file order"]);
    assert.deepEqual(await texts(".length"), ["0", "20", "40", "60", "80", "100"]);
    assert.deepEqual(await texts("li"), ["✕ wrong", "? undecided", "ok", "the shortest solution, where it is not par", "▼far off the curve"]);
    const fillOf = (look) => page.locator(`#chart a.${look} rect`).evaluate((bar) => getComputedStyle(bar).fill);
    assert.match(await fillOf("undecided"), /hatch/);
    assert.match(await fillOf("wrong"), /^rgb/);
    assert.deepEqual(await texts("p"), ["Far off the curve: of 70 (70 moves, among levels of about 17)."]);
  });
});

test("levels can be searched, filtered and sorted, and a link to a hidden level clears the filter", () => {
  const url = report([corridor("room 10", 3), corridor("Room 9", 5, 7), { id: "empty", rows: ["#@#"] }, corridor("attic", 4)]);
  return visit(url, PHONE, async (page) => {
    for (const [order, titles] of Object.entries({
      place: ["room 10", "Room 9", "empty", "attic"],
      name: ["attic", "empty", "Room 9", "room 10"],
      longest: ["Room 9", "attic", "room 10", "empty"],
      shortest: ["room 10", "attic", "Room 9", "empty"],
      urgency: ["Room 9", "empty", "room 10", "attic"],
    })) {
      await page.getByLabel("Order").selectOption(order);
      assert.deepEqual(await shownTitles(page), titles, order);
    }
    for (const [words, titles] of Object.entries({ 1: [], 10: ["room 10"], "9 levels.json": ["Room 9"], "": ["Room 9", "empty", "room 10", "attic"] })) {
      await page.getByRole("searchbox").fill(words);
      assert.deepEqual(await shownTitles(page), titles, words);
    }
    await page.getByLabel("Status").selectOption("failing");
    assert.deepEqual(await shownTitles(page), ["Room 9", "empty"]);
    await page.getByRole("searchbox").fill("ROOM");
    assert.deepEqual(await shownTitles(page), ["Room 9"]);
    await page.getByLabel("Status").selectOption("invalid");
    await page.getByText("No level matches").waitFor();
    await page.locator('#chart a[href="#level-3"]').click();
    assert.equal(await page.locator("article:target:not([hidden]) h2").textContent(), "attic");
  });
});

test("a level's text is never markup", async () => {
  const name = '"></script></pre><img src=x onerror="document.title=1">';
  await visit(report([{ id: name, rows: ["#####", "#@$.#", "#####"] }, { kind: "tiles", rows: [name], goal: [name] }]), DESKTOP, async (page) => {
    assert.equal(await page.locator("h2").first().textContent(), name);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("each of a thousand boards is drawn, after quick paging and after the phone is rotated", async () => {
  const levels = bundledLevels();
  await visit(report(Array.from({ length: 1000 }, (_, id) => ({ ...levels[id % levels.length], id }))), PHONE, async (page) => {
    for (const key of [...Array(20).fill("PageDown"), "End"]) await page.keyboard.press(key);
    await page.waitForFunction(() => document.querySelectorAll(".boards > svg:has(path)").length === 1000);
    for (const size of [{ width: 844, height: 390 }, PHONE.viewport]) {
      await page.setViewportSize(size);
      const card = page.locator("#level-500");
      await card.scrollIntoViewIfNeeded();
      const frame = await card.locator(".boards").boundingBox();
      const ground = await card.locator("svg .wall").boundingBox();
      assert.ok(Math.max(ground.width / frame.width, ground.height / frame.height) > 0.9);
    }
  });
});

test("a game's own solution plays through its drawings, or is listed", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  writeFileSync(join(folder, "rules.mjs"), `
    export const start = () => 0, won = (n) => n === 2, moves = (n) => [["${markup}" + n, n + 1]];
    export const draw = (n, level) => (level.plain ? [] : ["🟥".repeat(n + 1), "${markup}", ...Array(n).fill("::")]);`);
  const levels = [{ par: 2 }, { par: 2, plain: true }, { par: 2, solution: [`${markup}0`, `${markup}1`] }];
  await visit(report(levels, 'rules = "rules.mjs"\npar-policy = "reachable"'), DESKTOP, async (page) => {
    const [drawn, plain, stored] = [0, 1, 2].map((place) => page.locator("article").nth(place));
    await stored.getByRole("slider").press("End");
    assert.equal(await stored.locator(".played").count(), 2);
    await drawn.getByRole("slider").press("End");
    assert.equal(await drawn.locator("pre").textContent(), `🟥🟥🟥\n${markup}\n::\n::`);
    await drawn.getByLabel("Previous step").click();
    assert.equal(await drawn.locator("pre").textContent(), `🟥🟥\n${markup}\n::`);
    assert.equal(await drawn.locator(".played").count(), 1);
    assert.deepEqual(await plain.locator("li").allTextContents(), [`${markup}0`, `${markup}1`]);
    assert.equal(await page.locator("img").count() + await plain.getByRole("slider").count(), 0);
  });
});
