// Makes Node load a game's imports as its bundler would: TypeScript by the game's own tsx, and the rest by hooks.mjs.

import { existsSync, readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as hooks from "./hooks.mjs";
import { stub } from "./stubs.mjs";

/** Bun and Deno load TypeScript themselves, and lack Node's hooks. */
const isNode = !process.versions.bun && !process.versions.deno;

export function installHooks() {
  if (!isNode) return;
  const registerHooks = Reflect.get(Module, "registerHooks");
  if (registerHooks) registerHooks({ resolve: hooks.resolve, load: hooks.load });
  else Module.register("./hooks.mjs", import.meta.url);
}

/** Does for `require` what the hooks do for `import`. */
export function patchRequire() {
  if (!isNode) return;
  const loadModule = Reflect.get(Module, "_load");
  /** @type {(this: unknown, specifier: string, parent?: {filename?: string}, ...rest: unknown[]) => unknown} */
  function load(specifier, parent, ...rest) {
    const parentUrl = pathToFileURL(parent?.filename ?? "./");
    // A compiler's wrapper for an ES import inherits from the module's prototype, so that must be the stub too.
    if (hooks.isStubbed(specifier, parentUrl.href)) return new Proxy(stub(specifier), wrapperOf(stub(specifier)));
    const hasOwnLoader = extname(specifier) in Reflect.get(Module, "_extensions");
    if (hooks.isAsset(specifier) && !hasOwnLoader) return hooks.assetValue(new URL(specifier, parentUrl));
    return loadModule.call(this, specifier, parent, ...rest);
  }
  Reflect.set(Module, "_load", load);
}

/** @type {(stub: any) => ProxyHandler<object>} */
const wrapperOf = (stub) => ({ getPrototypeOf: () => stub, get: (_, key) => stub[key], set: () => true });

/**
 * Returns the path of the game's own tsx, if it has one.
 * @param {string} modulePath
 */
export function findTsx(modulePath) {
  try {
    return isNode ? createRequire(modulePath).resolve("tsx") : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(tsx: string, modulePath: string) => Promise<void>} */
export async function installTsx(tsx, modulePath) {
  // Left to itself, tsx looks upward from the working folder, and so misses an app in a subfolder.
  const tsconfig = nearestTsconfig(dirname(modulePath));
  if (tsconfig) process.env.TSX_TSCONFIG_PATH ??= tsconfig;
  await import(pathToFileURL(tsx).href);
}

/** @type {(folder: string) => string | undefined} */
function nearestTsconfig(folder) {
  const path = ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)).find(existsSync);
  if (path === undefined) return dirname(folder) === folder ? undefined : nearestTsconfig(dirname(folder));
  // In Vite's templates, tsconfig.json only refers to the file with the app's settings, which tsx does not follow.
  const ofApp = join(folder, "tsconfig.app.json");
  return existsSync(ofApp) && !readFileSync(path, "utf8").includes('"paths"') ? ofApp : path;
}
