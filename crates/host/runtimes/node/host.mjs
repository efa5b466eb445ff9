// Runs a game's JavaScript or TypeScript rules module for the gate, over the protocol of docs/protocol.md.
// ../README.md describes what every host does, and the terms that they share.

import { errorReply } from "./errors.mjs";
import { takeReadError } from "./level.mjs";
import { load } from "./load.mjs";
import { receive, send } from "./pipes.mjs";
import { Server } from "./requests.mjs";
import { exportsOf } from "./rules.mjs";
import { beginPlay, takeStubUse } from "./stubs.mjs";

const PROTOCOL = 1;

/** @type {import("./rules.mjs").Rules} */
let rules;
try {
  rules = await load(process.argv.splice(2)[0]);
} catch (thrown) {
  send(errorReply(thrown));
  process.exit(1);
}
beginPlay();
send({ protocol: PROTOCOL, exports: exportsOf(rules), stubs: takeStubUse() });

const server = new Server(rules);

/** @param {number} code */
function reportExit(code) {
  send({ error: `the module ended its process with the status ${code}`, at: server.progress });
}

process.on("exit", reportExit);
for (let request = receive(); request; request = receive()) {
  const reply = await server.answer(request);
  const readError = takeReadError();
  send({ ...(readError ? { ...errorReply(readError), at: server.progress } : reply), stubs: takeStubUse() });
}
process.off("exit", reportExit);
process.exit();
