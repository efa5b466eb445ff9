"""The game of cube_steps.mjs, as a Python module."""

import itertools

steps = itertools.count(1)

replay = False
inputs = ["0", "1", "2"]


def start(_level):
    return [0, 0, 0]


def step(place, axis, level):
    if next(steps) == level["busy"]:
        print("busy")
    if place[int(axis)] < level["side"] - 1:
        place[int(axis)] += 1


def won(place, level):
    return min(place) == level["side"] - 1


def key(place):
    return str(place)
