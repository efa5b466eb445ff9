// Loads a rules module, which may be an ES module, CommonJS or TypeScript, after any scripts that it needs.

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { findTsx, installHooks, installTsx, patchRequire } from "./imports.mjs";
import { MisuseError } from "./misuse.mjs";
import { rulesOf } from "./rules.mjs";
import { runScripts } from "./scripts.mjs";
import { setup } from "./setup.mjs";
import { defineStubGlobal } from "./stubs.mjs";
import { settle, throwIfRejected, watchRejections } from "./timers.mjs";

const INSTALL_TSX = "install tsx in the game (`npm install --save-dev tsx`)";
const TYPESCRIPT = /\.[cm]?tsx?\b/i;
/** Node's error codes for an import that the hooks can handle. */
const NEEDS_HOOKS = /^ERR_(UNKNOWN_FILE_EXTENSION|IMPORT_(ASSERTION_TYPE|ATTRIBUTE)_MISSING|MODULE_NOT_FOUND)$/;
/** The environment variable that marks the process started by `retry`. */
const RETRY_VARIABLE = "PARGATE_RETRY";

/**
 * A module that Node can load alone gets neither tsx nor hooks, since both take time and can change how it loads.
 * @param {string} path
 */
export async function load(path) {
  const isRetry = process.env[RETRY_VARIABLE] === path;
  const isTypeScript = /\.[cm]?ts$/i.test(path);
  const tsx = findTsx(path);
  const usesTsx = tsx !== undefined && (isRetry || isTypeScript);
  const hasPageModules = setup.scripts?.some((file) => file.scripts.some((script) => script.isModule));
  const usesHooks = isRetry || usesTsx || hasPageModules || setup.stubs.length > 0;
  if (usesTsx) await installTsx(tsx, path);
  if (usesHooks) installHooks();
  patchRequire();
  for (const name of setup.stubs) if (/^[\w$]+$/.test(name)) defineStubGlobal(name);
  watchRejections();
  try {
    if (setup.scripts) await runScripts(setup.scripts);
    // In Node 20, tsx only compiles CommonJS TypeScript for `require`.
    const isRequired = usesTsx && /\.cts$/i.test(path);
    const module = isRequired ? createRequire(path)(path) : await import(pathToFileURL(path).href);
    if (setup.scripts) await settle(undefined).then(throwIfRejected);
    return rulesOf(module);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof MisuseError) throw error;
    const code = String(Reflect.get(error, "code"));
    if (!isRetry && ((tsx && !usesTsx) || (!usesHooks && NEEDS_HOOKS.test(code)))) retry(path);
    const help = importHelp(error, code, usesTsx);
    const message = error.message.split("\n")[0];
    throw help === undefined ? error : Object.assign(new MisuseError(message, help), { cause: error });
  }
}

/**
 * Returns the setting or the package that an import needs.
 * @type {(error: Error, code: string, usesTsx: boolean) => string | undefined}
 */
function importHelp({ message }, code, usesTsx) {
  if (code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") return `Node only strips types, so ${INSTALL_TSX}`;
  if (code === "ERR_UNKNOWN_FILE_EXTENSION") {
    if (TYPESCRIPT.test(message)) return `it needs a loader for TypeScript: ${INSTALL_TSX}, or use Node 22.18 or later`;
    return "if play does not depend on that file, add it to `stubs` in pargate.toml";
  }
  const missingPackage = /^Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(message)?.[1];
  if (missingPackage) {
    return `install it, or if it only draws or plays sound, add "${missingPackage}" to \`stubs\` in pargate.toml`;
  }
  if (code === "ERR_MODULE_NOT_FOUND" || code === "ERR_UNSUPPORTED_DIR_IMPORT") {
    if (usesTsx) return "a path alias must be in the tsconfig.json that is nearest to the module";
    return `for a path alias, or an import without its extension, ${INSTALL_TSX}`;
  }
  if (!/does not provide an export named|^Named export .* not found/.test(message)) return undefined;
  if (TYPESCRIPT.test(message) && !usesTsx) return `if that is a type, write \`import type\`, or ${INSTALL_TSX}`;
  return (
    "if that file is a plain script with no exports, add it to `scripts` in pargate.toml, " +
    "and use its globals without an import"
  );
}

/**
 * Runs the host again with tsx and the hooks, and exits with that process's status. A new process is needed because
 * Node caches a failed import.
 * @param {string} path
 */
function retry(path) {
  const { spawnSync } = createRequire(path)("node:child_process");
  const options = { stdio: "inherit", env: { ...process.env, [RETRY_VARIABLE]: path } };
  process.exit(spawnSync(process.execPath, [...process.execArgv, process.argv[1], path], options).status ?? 1);
}
