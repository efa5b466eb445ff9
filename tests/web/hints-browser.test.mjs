// Plays a level by its hints in Chromium, with one slice for each animation frame.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, visit } from "./browser.mjs";
import { pathOf } from "./hints.mjs";

test("a page wins in par by following the hints", () =>
  visit("about:blank", DESKTOP, async (page) => {
    // The test answers the page's requests itself, from the repository.
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === "/") return route.fulfill({ contentType: "text/html", body: "<!doctype html>" });
      return route.fulfill({ path: pathOf(pathname.slice(1)), contentType: "text/javascript" });
    });
    await page.goto("http://localhost/");
    const levels = JSON.parse(readFileSync(pathOf("examples/rush-hour/levels.json"), "utf8"));
    const level = (levels.levels ?? levels).at(-1);

    const { moves, waits, walled } = await page.evaluate(async (level) => {
      const { createHinter } = await import("/crates/embed/index.mjs");
      const rules = await import("/examples/rush-hour/rules.mjs");
      const corridor = await import("/tests/rules/corridor.mjs");
      const waits = [];
      const finish = async (search) => {
        for (let frames = 0; ; frames += 1) {
          const hint = search.step();
          if (hint) return waits.push(frames), hint;
          await new Promise(requestAnimationFrame);
        }
      };
      const hinter = createHinter(rules, level);
      let moves = 0;
      for (let state = rules.start(level); !rules.won(state); moves += 1) {
        const { move } = await finish(hinter.startHint(state));
        [, state] = rules.moves(state).find(([name]) => name === move);
      }
      const walled = await finish(createHinter(corridor, { length: 9, walled: true }).startHint({ x: 3 }));
      return { moves, waits, walled };
    }, level);

    assert.equal(moves, level.par);
    assert.ok(waits[0] > 0);
    assert.deepEqual(waits.slice(1, moves), Array(moves - 1).fill(0));
    assert.equal(walled.verdict, "unsolvable");
  }));
