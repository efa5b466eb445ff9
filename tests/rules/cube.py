"""The game of cube.mjs, as a Python module."""

import itertools

BUSY_AT = 2000
expansions = itertools.count(1)


def start(level):
    return 0, 0


def moves(state, level):
    if next(expansions) == BUSY_AT:
        print("busy")
    cell, copy = state
    side = level["side"]
    strides = [stride for stride in (1, side, side * side) if cell // stride % side < side - 1]
    for index, stride in enumerate(strides + [-1] * (cell % side > 0)):
        yield f"{copy}:{index}", (cell + stride, (copy + index) % level.get("copies", 3))


def won(state, level):
    return state[0] == level["side"] ** 3 - 1


def key(state, level):
    for count in range(level.get("slow", 0)):
        str(count)
    return str(state[0])


def estimate(state, level):
    return level.get("guess", -state[0] / 7)
