// Tests the lab's count of shortest solutions, its nearest dead end and its assertions, in a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, marked, project, screenshot, visit } from "./browser.mjs";
import { drag, paste, press, url, waitForText } from "./lab.mjs";
import { folder } from "./report.mjs";

const FORK = ["#########", "####@####", "####$####", "#.$   $.#", "####.####", "#########"];
const DARK_PHONE = { ...PHONE, colorScheme: "dark" };
const ROOM = ["#######", "#@    #", "# $ . #", "#     #", "#######"];

const framesOf = (page) => page.locator("#replay svg").evaluateAll((boards) => boards.map((board) => board.ariaLabel));
const linkTo = (level, settings) => `${url}#${new URLSearchParams({ settings, level: JSON.stringify(level) })}`;

/** Makes the workers' `analyze` requests use this budget, as if the level were too hard for the lab's own. */
const limitFacts = (page, budget) =>
  page.evaluate((budget) => {
    const isAnalysis = (part) => String(part).startsWith('{"op":"analyze"');
    const lower = (part) => (isAnalysis(part) ? JSON.stringify({ ...JSON.parse(part), budget }) : part);
    window.Blob = class extends Blob {
      constructor(parts) {
        super(parts.map(lower));
      }
    };
  }, budget);

test("two solutions can be compared at the move where they part", () => visit(url, DESKTOP, async (page) => {
  await paste(page, FORK.join("\n"));
  await waitForText(page, "solutions", "2, which differ in their pushes.");
  await waitForText(page, "dead-end", "None");
  await press(page, "Compare two");
  await press(page, "Go to move 3, where they part");
  const players = await Promise.all([0, 1].map((side) => marked(page.locator("#replay svg").nth(side), "hint")));
  assert.deepEqual(players.flat().sort(), ["3,3", "5,3"]);

  await paste(page, "_ 3 / 2 1");
  await waitForText(page, "solutions", /^2\.$/);
  await press(page, "Compare two");
  await page.locator("#replay").getByRole("slider").press("End");
  assert.deepEqual(await framesOf(page), ["1 2\n3 _", "1 2\n3 _"]);
}));

test("the way to a dead end plays, in the level's metric", () => visit(url, DARK_PHONE, async (page) => {
  await paste(page, ROOM.join("\n"));
  await waitForText(page, "solutions", "1, so it is unique.");
  await waitForText(page, "dead-end", "2 moves away.");
  await press(page, "Show the way");
  const replay = page.locator("#replay");
  assert.equal(await replay.getByText("Lost").isVisible(), false);
  await replay.getByLabel("Play").click();
  await replay.getByText("Lost after move 2").waitFor();
  assert.deepEqual(await marked(replay.locator("svg"), "fault"), ["2,3"]);
  await screenshot(page, "lab-dead-end");
  await page.click("summary");
  await page.fill("#settings", 'metric = "pushes"');
  await waitForText(page, "dead-end", "1 push away.");
}));

test("an edit removes the earlier facts and replay at once", () => visit(url, DESKTOP, async (page) => {
  await paste(page, FORK.join("\n"));
  await press(page, "Compare two");
  await page.evaluate(() => {
    const record = () => (window.afterEdit = document.getElementById("facts").innerText);
    document.addEventListener("pointerdown", record, { once: true });
  });
  await drag(page, [3, 3]);
  const afterEdit = await page.evaluate(() => window.afterEdit);
  assert.match(afterEdit, /^Shortest solutions\s+Searching…\s+Nearest dead end\s+Searching…\s*$/);
  await waitForText(page, "solutions", "the level cannot be won");
  await page.click("#undo-edit");
  await waitForText(page, "solutions", "2, which");
  assert.deepEqual(await framesOf(page), []);
}));

test("facts and assertions beyond the budget are undecided", () => visit(url, DESKTOP, async (page) => {
  await waitForText(page, "verdict", "Solved");
  await limitFacts(page, 1);
  await paste(page, ROOM.join("\n"));
  await page.click("summary");
  await page.fill("#settings", 'max-solutions = 1\ndead-ends = "forbid"');
  await waitForText(page, "verdict", /Solved in 3 moves.*leave max-solutions and dead-ends undecided/);
  assert.equal(await page.getAttribute("#verdict", "class"), "callout undecided");
  for (const id of ["solutions", "dead-end"]) assert.match(await page.textContent(`#${id}`), /^Undecided/);
}));

test("assertions get the verdict and the messages that the command gives", () => visit(url, DESKTOP, async (page) => {
  const both = 'max-solutions = 1\ndead-ends = "forbid"';
  for (const [level, settings, status, text] of [
    [{ par: 8, rows: FORK }, both, "assertion-failed", "2 shortest solutions, but max-solutions is 1"],
    [{ par: 8, rows: FORK }, 'max-solutions = 2\ndead-ends = "forbid"', "ok", "Its assertions hold"],
    [{ par: 3, rows: ROOM }, both, "assertion-failed", "cannot be won after 2 moves"],
    [{ par: 5, rows: ROOM }, both, "par-mismatch", /Par is 5.*cannot be won after 2 moves/],
    [{ par: 3, rows: ROOM }, 'requires = ["ice"]', "undecided", "the built-in rules have no mechanics"],
  ]) {
    writeFileSync(join(folder, "pargate.toml"), settings);
    const options = { cwd: folder, input: JSON.stringify(level) };
    const run = spawnSync(join(project, "target/release/validate"), ["--no-cache", "--format", "json", "-"], options);
    assert.equal(JSON.parse(run.stdout).levels[0].status, status);
    await page.goto(linkTo(level, settings));
    await waitForText(page, "verdict", text);
    assert.equal(await page.getAttribute("#verdict", "class"), run.status === 0 ? "callout ok" : "callout wrong");
  }
  // An assertion is about the level's start, so it is not checked from where a player stands.
  await page.keyboard.press("ArrowDown");
  await waitForText(page, "verdict", "Solved in 2 moves from here");
}));
