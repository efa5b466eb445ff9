"""The game of misbehaving.mjs, as a Python module."""

import itertools
import os

calls = itertools.count()


def up(state):
    return "up", [state[0] + 1]


def mutate(state):
    state[0] += 1
    return [("up", list(state))]


def mutate_and_undo(state):
    state[0] += 1
    moves = [("up", state)]
    state[0] -= 1
    return moves


CORRECT = {
    "start": lambda _: [0],
    "moves": lambda state: [up(state)],
    "won": lambda state: state[0] == 3,
    "key": lambda state: str(state[0]),
    "lower_bound": lambda _: 0,
    "draw": lambda _: [],
}
FAULTS = {
    "prints": {"won": lambda state: print("::error::text") or state[0] == 3},
    "start-throws": {"start": lambda level: level["board"]},
    "no-start": {"start": lambda _: None},
    "moves-not-list": {"moves": lambda _: 1},
    "move-shape": {"moves": lambda _: ["up"]},
    "move-name": {"moves": lambda state: [(1, state)]},
    "negative-cost": {"moves": lambda state: [(*up(state), -1)]},
    "fraction-cost": {"moves": lambda state: [(*up(state), 0.5)]},
    "repeated-name": {"moves": lambda state: [up(state), up(state)]},
    "won-not-boolean": {"won": lambda _: 1},
    "key-not-text": {"key": lambda state: state},
    "bound-not-number": {"lower_bound": lambda _: "far"},
    "draw-not-rows": {"draw": lambda _: [1]},
    "throws": {"moves": lambda state: state.moves if state[0] == 2 else [up(state)]},
    "crashes": {"moves": lambda state: os._exit(3) if state[0] == 2 else [up(state)]},
    "mutates": {"moves": mutate},
    "mutates-and-undoes": {"moves": mutate_and_undo},
    "unrepeatable": {"start": lambda _: [-next(calls)]},
    "key-merges": {"key": lambda state: str(min(state[0], 2))},
    "bound-too-high": {"lower_bound": lambda state: 3 if state[0] == 1 else 0},
    "hangs": {"moves": lambda _: max(calls)},
}


def choose(name):
    return lambda state, level: (CORRECT | FAULTS.get(level.get("fault"), {}))[name](state)


def start(level):
    return choose("start")(level, level)


moves, won, key, lower_bound, draw = map(choose, ["moves", "won", "key", "lower_bound", "draw"])
