"""The game of corridor.mjs, as a Python module."""

import itertools

LAMP = {"name": "lamp"}
starts = itertools.count()
# This is not the export of that name, which is a function.
uses = 3
inputs = ["left", "right"]


def start(level):
    state = {"x": 0}
    if "counter" in level:
        state["score"] = {"steps": 0}
    if "history" in level:
        state["history"] = []
    if "circle" in level:
        state["self"] = {"owner": state}
    if "callback" in level:
        state["engine"] = {"dice": {"roll": lambda: 4}}
    if "serial" in level:
        state["serial"] = next(starts)
    return state


def step(state, name, level):
    x = state["x"] + (-1 if name == "left" else 1)
    is_walled = "walled" in level and x == level["length"]
    if x < 0 or is_walled or ("limit" in level and state["score"]["steps"] >= level["limit"]):
        return False
    state["x"] = level["length"] if state.get("held") is LAMP and x == level["lamp"] + 2 else x
    if x == level.get("lamp"):
        state["held"] = LAMP
    if "counter" in level:
        state["score"]["steps"] += 1
    if "history" in level:
        state["history"].append(0)
    return True


def won(state, level):
    return state["x"] == level["length"]
