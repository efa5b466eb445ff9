// Gives the global scope a browser's names, so that a game which draws can be loaded.

import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { defineStubGlobal, stub } from "./stubs.mjs";
import { installTimers } from "./timers.mjs";

/** The globals that games commonly use. `stubs` in pargate.toml adds any others. */
const STUBBED_GLOBALS = `
  document navigator history screen visualViewport customElements indexedDB speechSynthesis CSS
  innerWidth innerHeight outerWidth outerHeight devicePixelRatio scrollX scrollY pageXOffset pageYOffset
  alert confirm prompt open close focus blur scrollTo scrollBy postMessage matchMedia getComputedStyle getSelection
  requestIdleCallback createImageBitmap Image Audio Option AudioContext webkitAudioContext OfflineAudioContext
  OffscreenCanvas Path2D ImageData DOMMatrix DOMParser DOMRect FontFace FileReader XMLHttpRequest WebSocket Worker
  ResizeObserver MutationObserver IntersectionObserver CanvasRenderingContext2D Node Element SVGElement HTMLElement
  HTMLCanvasElement HTMLImageElement HTMLInputElement HTMLButtonElement HTMLDivElement HTMLAudioElement`;
const EVENT_CLASSES = ["Event", "CustomEvent", "KeyboardEvent", "MouseEvent", "PointerEvent", "TouchEvent"];

/** @type {Map<string, Set<any>>} The listeners of the window and of the document, by the type of their event. */
const listeners = new Map();
/** The URL of the page that was loaded last, which relative URLs start from. */
let pageUrl = pathToFileURL("./");

/** @type {Record<string, number>} */
const KEY_CODES = { Enter: 13, Escape: 27, " ": 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

/**
 * Returns the other fields by which a game may know a key.
 * @param {unknown} key
 */
function codesOfKey(key) {
  if (typeof key !== "string") return {};
  const capital = key.toUpperCase();
  const keyCode = KEY_CODES[key] ?? (key.length === 1 ? capital.charCodeAt(0) : 0);
  const code = key.replace(/^[a-z]$/i, `Key${capital}`).replace(/^\d$/, `Digit${key}`).replace(/^ $/, "Space");
  return { keyCode, which: keyCode, code };
}

class PageEvent {
  /** @type {string} */
  type;

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  constructor(type, fields) {
    this.type = type;
    Object.assign(this, { target: stub("document").body }, codesOfKey(Object(fields).key), fields);
  }

  preventDefault() {}
  stopPropagation() {}
  stopImmediatePropagation() {}
}

/** The methods that let a module press a key by sending the game an event. */
const eventMethods = {
  /** @type {(type: string, listener: unknown, options?: {once?: boolean}) => void} */
  addEventListener(type, listener, options) {
    const ofType = listeners.get(type) ?? new Set();
    listeners.set(type, ofType.add(listener));
    if (options?.once === true) onceOnly.add(listener);
  },
  /** @type {(type: string, listener: unknown) => void} */
  removeEventListener(type, listener) {
    listeners.get(type)?.delete(listener);
  },
  /** @param {PageEvent} event */
  dispatchEvent(event) {
    for (const listener of [...(listeners.get(event.type) ?? [])]) {
      if (onceOnly.delete(listener)) eventMethods.removeEventListener(event.type, listener);
      if (typeof listener === "function") listener(event);
      else listener.handleEvent(event);
    }
    for (const target of [stub("document"), globalThis]) target[`on${event.type}`]?.(event);
    return true;
  },
};
/** @type {Set<unknown>} */
const onceOnly = new Set();

/** The storage of a browser on its first visit. It keeps nothing, so that no level can affect another. */
const emptyStorage = () =>
  new Proxy(
    { length: 0, getItem: () => null, key: () => null, setItem() {}, removeItem() {}, clear() {} },
    { set: () => true },
  );

/**
 * Returns the file that a URL in the page names, or `undefined` if it is on another server.
 * @param {string} url
 */
export function localFile(url) {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(url) && !url.startsWith("file:")) return undefined;
  // A development server's root is usually the folder of the page.
  return fileURLToPath(new URL(url.replace(/^\//, ""), pageUrl));
}

/**
 * Reads the game's own files as its server would. Any other request is never answered.
 * @param {unknown} url
 */
async function fetchLocal(url) {
  const path = localFile(String(url));
  if (path === undefined) return new Promise(() => {});
  const ok = existsSync(path);
  const bytes = ok ? readFileSync(path) : Buffer.of();
  const text = async () => new TextDecoder().decode(bytes);
  const json = async () => JSON.parse(await text());
  const arrayBuffer = async () => new Uint8Array(bytes).buffer;
  return { ok, status: ok ? 200 : 404, text, json, arrayBuffer, blob: async () => new Blob([bytes]) };
}

export function installBrowser() {
  installTimers();
  for (const name of STUBBED_GLOBALS.trim().split(/\s+/)) defineStubGlobal(name);
  for (const name of ["localStorage", "sessionStorage"]) defineStubGlobal(name, emptyStorage());
  defineStubGlobal("location", Object.assign(new URL("http://localhost/"), { reload() {}, assign() {}, replace() {} }));
  const real = {
    ...eventMethods,
    ...Object.fromEntries(EVENT_CLASSES.map((name) => [name, PageEvent])),
    ...Object.fromEntries(["window", "self", "top", "parent"].map((name) => [name, globalThis])),
    fetch: fetchLocal,
  };
  for (const [name, value] of Object.entries(real)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  Object.assign(stub("document"), eventMethods);
  Object.assign(stub("document").body, eventMethods);
}

/**
 * Starts a page. As in a browser, each element's `id` becomes a global.
 * @type {(url: URL, ids: string[]) => void}
 */
export function openPage(url, ids) {
  pageUrl = url;
  for (const id of ids) if (!(id in globalThis)) defineStubGlobal(id);
}

/** Tells the game that its page has loaded. */
export function finishLoading() {
  for (const type of ["DOMContentLoaded", "load"]) eventMethods.dispatchEvent(new PageEvent(type));
}
