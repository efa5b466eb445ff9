// Node's module hooks for the imports that a bundler or a browser would handle: assets, JSON, the modules in a page,
// and the packages that `stubs` names. Older versions of Node run these in a thread of their own.

import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { setup } from "./setup.mjs";

/** @typedef {{parentURL?: string, conditions?: Iterable<string>, importAttributes?: {type?: string}}} Context */

const ASSET = new RegExp(
  String.raw`\.(png|jpe?g|gif|webp|avif|svg|bmp|ico|mp3|ogg|oga|opus|wav|m4a|aac|flac|mp4|webm` +
    String.raw`|css|scss|sass|less|styl|woff2?|ttf|otf|glb)$`,
  "i",
);
const STUBS_URL = new URL("stubs.mjs", import.meta.url).href;
/** The query of an import that `stubs` names. */
const STUB_QUERY = `${STUBS_URL}?`;

/**
 * Whether an import is a package that `stubs` names or a file in one, or is a file of the game that it names.
 * @type {(specifier: string, parentUrl?: string) => boolean}
 */
export function isStubbed(specifier, parentUrl) {
  const withoutExtension = (/** @type {URL} */ url) => url.href.replace(/\.[cm]?[jt]sx?$/, "");
  const file = specifier.startsWith(".") && parentUrl?.startsWith("file:") && new URL(specifier, parentUrl);
  const names = (/** @type {string} */ name) =>
    specifier === name ||
    specifier.startsWith(`${name}/`) ||
    (file && withoutExtension(file) === withoutExtension(pathToFileURL(name)));
  return setup.stubs.some(names);
}

/**
 * Whether an import gives a path or a text, and no code.
 * @param {string} specifier
 */
export const isAsset = (specifier) => ASSET.test(specifier.split("?")[0]) || /\?(url|raw)$/.test(specifier);

/**
 * Returns what the import of an asset gives, as in Vite.
 * @param {URL} url
 */
export function assetValue(url) {
  if (url.search === "?raw") return readFileSync(url, "utf8");
  return url.pathname.startsWith(pathToFileURL("./").pathname)
    ? decodeURIComponent(url.pathname.slice(pathToFileURL("./").pathname.length))
    : fileURLToPath(url);
}

/** @type {(specifier: string, context: Context, next: (specifier: string, context: Context) => any) => any} */
export function resolve(specifier, context, next) {
  const { parentURL } = context;
  if (parentURL === undefined || parentURL.startsWith(STUB_QUERY)) return next(specifier, context);
  if (isStubbed(specifier, parentURL)) {
    return { url: STUB_QUERY + new URLSearchParams({ name: specifier, parent: parentURL }), shortCircuit: true };
  }
  // Only the bundler knows where an alias leads, and a path need not lead anywhere.
  if (isAsset(specifier) && !(specifier.endsWith("?raw") && !specifier.startsWith("."))) {
    const base = specifier.startsWith(".") ? parentURL : pathToFileURL("./");
    return { url: new URL(specifier.replace(/^\//, ""), base).href, shortCircuit: true };
  }
  return next(specifier, context);
}

/** @type {(url: string, context: Context, next: (url: string, context: Context) => any) => any} */
export function load(url, context, next) {
  const source = url.startsWith("file:") ? sourceOf(new URL(url), context) : undefined;
  return source === undefined ? next(url, context) : { format: "module", source, shortCircuit: true };
}

/** @type {(url: URL, context: Context) => string | undefined} */
function sourceOf(url, context) {
  const query = url.searchParams;
  if (url.href.startsWith(STUB_QUERY)) return stubModule(String(query.get("name")), String(query.get("parent")));
  if (isAsset(url.href)) return `export default ${JSON.stringify(assetValue(url))};`;
  const page = setup.scripts?.find(({ path }) => path === fileURLToPath(url));
  const script = query.has("script") ? page?.scripts[Number(query.get("script"))] : undefined;
  // The blank lines give the code the line numbers that it has in the page.
  if (script) return "\n".repeat(script.line - 1) + script.code;
  const isImportedJson = url.pathname.endsWith(".json") && context.importAttributes && !context.importAttributes.type;
  if (!isImportedJson || new Set(context.conditions).has("require")) return undefined;
  const data = JSON.parse(new TextDecoder().decode(readFileSync(url)));
  const names = Array.isArray(data) ? [] : Object.keys(data ?? {});
  return `const value = JSON.parse(${JSON.stringify(JSON.stringify(data))});\n${exportsOfValue(names)}`;
}

/**
 * An ES module must list its exports, so a stub exports every word of the file that imports it.
 * @type {(name: string, parentUrl: string) => string}
 */
function stubModule(name, parentUrl) {
  const words = parentUrl.startsWith("file:") ? readFileSync(new URL(parentUrl), "utf8").match(/[\w$]+/g) : null;
  const definition = `import { stub } from ${JSON.stringify(STUBS_URL)};\nconst value = stub(${JSON.stringify(name)});`;
  return `${definition}\n${exportsOfValue([...new Set(words)].filter((word) => word !== "then"))}`;
}

/**
 * Returns the code that exports the constant `value` as the default, and these members of it by name.
 * @param {string[]} names
 */
function exportsOfValue(names) {
  const members = names.filter((name) => name !== "default").map((name) => JSON.stringify(name));
  const lines = members.map((name, index) => `const _${index} = value[${name}]; export { _${index} as ${name} };`);
  return ["export default value;", ...lines].join("\n");
}
