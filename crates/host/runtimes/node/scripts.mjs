// Runs the pages and the plain scripts that `scripts` names, in the global scope that the module shares.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { finishLoading, installBrowser, localFile, openPage } from "./browser.mjs";
import { MisuseError } from "./misuse.mjs";
import { setup } from "./setup.mjs";
import { settle, throwIfRejected } from "./timers.mjs";

/** @param {import("./setup.mjs").ScriptFile[]} files */
export async function runScripts(files) {
  installBrowser();
  for (const file of files) {
    const url = pathToFileURL(file.path);
    if (/\.x?html?$/i.test(file.path)) openPage(url, file.ids);
    for (const [index, script] of file.scripts.entries()) await run(script, url, index);
  }
  finishLoading();
  await settle(undefined);
  await throwIfRejected();
}

/** @type {(script: import("./setup.mjs").Script, page: URL, index: number) => Promise<unknown>} */
async function run({ src, code, line, isModule }, page, index) {
  if (src === null) {
    // hooks.mjs gives the code of a module that is written in the page.
    if (isModule) return void (await import(`${page}?script=${index}`));
    return void runInThisContext(code, { filename: page.href, lineOffset: line - 1 });
  }
  const path = setup.stubs.includes(src) ? undefined : localFile(src);
  // A library on another server is left out, and `stubs` can name its globals.
  if (path === undefined) return undefined;
  const source = read(path, src);
  const filename = pathToFileURL(path).href;
  return void (isModule ? await import(filename) : runInThisContext(source, { filename }));
}

/** @type {(path: string, src: string) => string} */
function read(path, src) {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    const help = `if the game can do without it, add ${JSON.stringify(src)} to \`stubs\` in pargate.toml`;
    throw new MisuseError(`cannot read the page's script: ${/** @type {Error} */ (error).message}`, help);
  }
}
