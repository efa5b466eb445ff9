// The game of graph.mjs as a `rules-command` program that exports `uses`. With the argument `forgets`, its replies lack
// that list.

import { createInterface } from "node:readline";
import * as graph from "./graph.mjs";

const slots = [];
let level;
let namesMechanics;
let lastMoves;

const send = (reply) => console.log(`@pargate ${JSON.stringify(reply)}`);
const movesOf = (state) => graph.moves(state, level).map(([name, next, cost]) => ({ state, name, next, cost }));

function replyWith(moves) {
  lastMoves = moves;
  const mechanicsOf = ({ state, name, next }) => (state ? graph.uses(state, name, next, level) : []);
  return {
    names: moves.map(({ name }) => name),
    keys: moves.map(({ next }) => graph.key(next)),
    costs: moves.map(({ cost }) => cost),
    won: [...moves.keys()].filter((index) => graph.won(moves[index].next, level)),
    uses: namesMechanics ? moves.map(mechanicsOf) : undefined,
  };
}

function play(request) {
  level = request.level;
  namesMechanics = request.uses && !process.argv.includes("forgets");
  const played = [{ name: "", next: graph.start(), cost: 0 }];
  for (const name of request.moves) {
    const move = movesOf(played.at(-1).next).find((candidate) => candidate.name === name);
    if (!move) break;
    played.push(move);
  }
  return replyWith(played);
}

function expand(request) {
  for (const [index, slot] of request.keep) {
    slots[slot] = lastMoves[index].next;
    // A program in C++ or Rust may move the state into its slot, so the gate must never keep one twice.
    lastMoves[index] = undefined;
  }
  const lists = request.slots.map((slot) => movesOf(slots[slot]));
  return { ...replyWith(lists.flat()), counts: lists.map((moves) => moves.length) };
}

send({ protocol: 1, exports: ["start", "moves", "won", "uses"] });
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  send(request.op === "play" ? play(request) : expand(request));
}
