// The settings that the gate has written for this process.

import { readFileSync } from "node:fs";

/** @typedef {{src: string | null, code: string, line: number, isModule: boolean}} Script */
/** @typedef {{path: string, scripts: Script[], ids: string[]}} ScriptFile A page, or a plain script as a page. */

/** @type {{stubs: string[], stubValue?: number, scripts?: ScriptFile[]}} */
export const setup = JSON.parse(readFileSync(new URL("setup.json", import.meta.url), "utf8"));
